// Small parts that every view shares. Text enters the page only as text nodes and attribute values.

/** Each is legible on white and on the dark theme. */
const COLOURS = new Map(
  Object.entries({
    plasmid: "#0b7f68",
    "assumed plasmid": "#7cc7b4",
    chromosome: "#75609a",
    virus: "#e377a8",
    eukaryote: "#c79a52",
    transmissible: "#f08a24",
    "non-transmissible": "#66768a",
    MOBB: "#8c6450",
    MOBC: "#17b3c4",
    MOBF: "#2a6fd6",
    MOBH: "#9b4fbb",
    MOBL: "#9aa812",
    MOBM: "#f5a9d0",
    MOBP: "#c2500a",
    MOBQ: "#46b968",
    MOBT: "#d7263d",
    MOBV: "#f2c12e",
    "non-mob": "#66768a",
    uncertain: "#bcc4ce",
    "no score": "#e4e7eb",
  }),
);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
function refill(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

const isMissing = (value) => value === null || value === undefined || value === "" || value.length === 0;
const distinct = (values) => [...new Set(values)];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);
const byText = new Intl.Collator("en", { numeric: true }).compare;

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

const count = (value) => value.toLocaleString("en-US");
const decimal = (value) => (isMissing(value) ? "NA" : value.toFixed(2));
const noun = (number, plural) => (number === 1 ? plural.slice(0, -1) : plural);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** Only none is 0%, and only all is 100%. */
function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share < 0.001) return "<0.1%";
  if (share >= 0.995) return ">99%";
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

function bases(value) {
  const rounded = Number(value.toPrecision(3));
  const power = Math.min(4, Math.floor(Math.log10(Math.max(rounded, 1)) / 3));
  return `${Number((rounded / 1000 ** power).toPrecision(3))} ${["bp", "kb", "Mb", "Gb", "Tb"][power]}`;
}

/** Lets a long name wrap after its underscores. */
const breakable = (name) => name.split(/(?<=_)/).flatMap((part, i) => (i > 0 ? [html("wbr"), part] : part));

const hint = (...text) => html("p", { class: "hint" }, text);
const card = (name, title, ...content) =>
  html("section", { class: `card ${name}` }, html("h2", {}, title), content);

/** Large numbers, from pairs of a value and what it counts. */
const headline = (pairs) =>
  html(
    "div",
    { class: "headline wide" },
    pairs.filter(Boolean).map(([value, name]) => html("div", {}, html("b", {}, value), name)),
  );

const key = (name, colour = COLOURS.get(name)) =>
  html("span", { class: "key" }, html("i", { style: `background:${colour}` }), name);

/** A labelled menu of `names`. `onChange` gets the index of the one chosen. */
function menu(label, names, onChange) {
  const options = names.map((name) => html("option", {}, name));
  const select = html("select", { name: label, onchange: () => onChange(select.selectedIndex) }, options);
  return html("label", {}, html("span", {}, label), select);
}
