// Small parts that every view shares. Text enters the page only as text nodes and attribute values.

const COLOURS = new Map(
  Object.entries({
    MOBB: "#9c755f",
    MOBC: "#17b3c4",
    MOBF: "#1f5fbf",
    MOBH: "#8e44ad",
    MOBL: "#9aa812",
    MOBM: "#f28ec0",
    MOBP: "#e8710a",
    MOBQ: "#1a9850",
    MOBT: "#d7263d",
    MOBV: "#f2c12e",
    "non-mob": "#66768a",
    transmissible: "#e8710a",
    "non-transmissible": "#1f5fbf",
    uncertain: "#bcc4ce",
    chromosomal: "#23272d",
    viral: "#5b2c6f",
    eukaryotic: "#6e4b1f",
    "no score": "#e4e7eb",
  }),
);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const sum = (values) => values.reduce((total, value) => total + value, 0);
const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);
const count = (value) => value.toLocaleString("en-US");
const decimal = (value) => (value === null || value === undefined ? "NA" : value.toFixed(2));
/** Only none is 0%, and only all is 100%. */
function percent(part, whole) {
  const rounded = Math.round((100 * part) / whole);
  return `${Math.min(Math.max(rounded, part > 0 ? 1 : 0), part < whole ? 99 : 100)}%`;
}

function bases(value) {
  const rounded = Number(value.toPrecision(3));
  const power = Math.min(4, Math.floor(Math.log10(Math.max(rounded, 1)) / 3));
  return `${Number((rounded / 1000 ** power).toPrecision(3))} ${["bp", "kb", "Mb", "Gb", "Tb"][power]}`;
}

function card(name, title, hint, ...content) {
  return html(
    "section",
    { class: `card ${name}` },
    html("h2", {}, title),
    html("p", { class: "hint" }, hint),
    content,
  );
}

function key(name, colour = COLOURS.get(name)) {
  return html("span", { class: "key" }, html("i", { style: `background:${colour}` }), name);
}

const legend = (keys) => html("div", { class: "legend" }, keys);

/** A bar of `parts`, each with a value, colour and title, whose full width stands for `whole`. */
function bar(parts, whole) {
  return html(
    "div",
    { class: "bar" },
    parts
      .filter((part) => part.value > 0)
      .map((part) =>
        html("span", {
          style: `width:${(100 * part.value) / whole}%;background:${part.colour}`,
          title: part.title,
        }),
      ),
  );
}
