// Files that the reader saves: tables as TSV, and figures as SVG or PNG.

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", {
    href,
    download: name.replace(/[^\w.-]+/g, "_").replace(/^(.{100}).+(\.\w+)$/, "$1$2"),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * A spreadsheet runs text that starts as a formula does, unless an apostrophe comes first. It may also part
 * cells at commas and semicolons, unless they are quoted.
 */
function tsvCell(value) {
  if (isMissing(value)) return "NA";
  if (typeof value === "number") return String(value);
  const text = String(value)
    .replace(/[\t\r\n]/g, " ")
    .replace(/^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]/, "'$&");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** `fields` have a `name` and a `value(row)`. */
function saveTable(name, fields, rows) {
  const lines = [
    fields.map((field) => field.name),
    ...rows.map((row) => fields.map((field) => field.value(row))),
  ];
  const text = lines.map((cells) => `${cells.map(tsvCell).join("\t")}\n`);
  save(`${name}.tsv`, new Blob(text, { type: "text/tab-separated-values" }));
}

/** Dark on white, whatever the theme, and without the characters that XML forbids. */
function standaloneSvg(picture) {
  const copy = picture.cloneNode(true);
  copy.setAttribute("color", "#1c2530");
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: "white" }));
  return new XMLSerializer()
    .serializeToString(copy)
    .replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
}

const saveSvg = (name, picture) =>
  save(`${name}.svg`, new Blob([standaloneSvg(picture)], { type: "image/svg+xml" }));

async function savePng(name, picture) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(standaloneSvg(picture))}` });
  await image.decode();
  const tallestCanvas = 16000;
  const scale = Math.min(3, tallestCanvas / image.height);
  const canvas = html("canvas", {
    width: Math.round(image.width * scale),
    height: Math.round(image.height * scale),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => save(`${name}.png`, blob));
}
