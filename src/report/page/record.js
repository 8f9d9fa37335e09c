// Everything about one contig, bin or plasmid.

const ORIGINS = ["plasmid", "chromosome", "virus", "eukaryote"];
const FAMILIES = [..."BCFHLMPQTV"].map((letter) => `MOB${letter}`).concat("non-mob");

const markerTexts = (row) => row.markers?.map(([name, confidence]) => `${name}:${decimal(confidence)}`);
const relaxasesOf = (row) =>
  distinct(
    (row.markers ?? [])
      .filter(([name, confidence]) => FAMILIES.includes(name) && confidence >= 0.5)
      .map(([name]) => name),
  );

/** A column of plasmob's tables, with its heading and meaning. */
function termColumn(name, options) {
  const [title, meaning] = COLUMN_TERMS[name];
  return { name, title, meaning, value: (row) => row[name], ...options };
}
const amountColumn = (name, format) =>
  termColumn(name, { kind: "number", show: (row) => !isMissing(row[name]) && format(row[name]) });
const listColumn = (name, value = (row) => row[name]) =>
  termColumn(name, { kind: "list", value, show: (row) => value(row)?.join(", ") });
const classColumn = (name) => termColumn(name, { menu: true, show: (row) => row[name] && key(row[name]) });

/** Highest first, each under its own name, and without those that round to 0. */
function scoresColumn(name, classes) {
  const scored = (row) =>
    classes.map((each, i) => [each, row[name][i]]).filter(([, score]) => score !== null);
  function show(row) {
    const shown = scored(row).filter(([, score], _, all) => score >= 0.005 || all.length === 1);
    return shown
      .sort((a, b) => b[1] - a[1])
      .map(([each, score]) => `${each} ${decimal(score)}`)
      .join(", ");
  }
  const fields = classes.map((each, i) => ({
    name: `${each.toLowerCase()}_score`,
    value: (row) => row[name]?.[i],
  }));
  return termColumn(name, { show, fields });
}

const RECORD_COLUMNS = [
  termColumn("id", { kind: "name" }),
  termColumn("sample", { kind: "name", menu: true }),
  amountColumn("length", count),
  termColumn("topology"),
  amountColumn("depth", decimal),
  amountColumn("contigs", count),
  amountColumn("copy_number", (value) => value.toFixed(1)),
  ...LEVELS.map(classColumn),
  termColumn("mobility", { menu: true }),
  termColumn("evidence", { menu: true }),
  listColumn("genes"),
  listColumn("replicons"),
  listColumn("relaxases", relaxasesOf),
  listColumn("mpf"),
  listColumn("orit"),
  { ...listColumn("markers", markerTexts), words: (row) => row.markers?.map(([name]) => name) },
  termColumn("nearest"),
  amountColumn("nearest_distance", (value) => value.toFixed(4)),
  termColumn("host"),
  termColumn("deciding_contig", { kind: "name" }),
  scoresColumn("originScores", ORIGINS),
  amountColumn("trans_score", decimal),
  scoresColumn("mobScores", FAMILIES),
  amountColumn("known", decimal),
  termColumn("note", { kind: "prose" }),
];

function answerList(row) {
  const given = RECORD_COLUMNS.slice(1).filter((column) => !isMissing(column.value(row)));
  const pairs = given.map((column) => {
    const meaning = column.menu && VALUE_TERMS[column.name]?.[column.value(row)];
    const term = html("span", { title: column.meaning }, column.title);
    return [term, [(column.show ?? column.value)(row), meaning && html("small", {}, meaning)]];
  });
  if (row.signatureOnly) pairs.push(["marker genes", "not searched for (--signature-only)"]);
  return definitions(pairs);
}

function featureList(row) {
  const remarks = (feature) =>
    [
      feature.kind
        ? `${percent(feature.identity)} identical over ${percent(feature.coverage)} of the reference`
        : `confidence ${decimal(feature.confidence)}`,
      isWeak(feature) && "weak, so drawn hollow",
      feature.mpf && `mating-pair type ${feature.mpf}`,
      feature.broken && "broken by a frameshift or a stop",
    ].filter(Boolean);
  const place = (feature) => `${featurePlace(row, feature)} (${feature.reverse ? "\u2212" : "+"})`;
  return definitions(
    row.features.map((feature) => [
      featureLabel(feature),
      [featureKind(feature), place(feature), ...remarks(feature)].join(", "),
    ]),
  );
}

function recordView(report, row) {
  if (!row) return [html("h2", {}, "No row matches"), hint("Change the search or the menus.")];
  const draw = row.topology === "circular" ? circularMap : linearMap;
  const map =
    (row.features || row.windows) && figure(`map-${row.id}`, (width) => draw(report, row, width)).node;
  const noMap =
    row.contigs > 1
      ? "There is no map of a row that is made of several contigs."
      : "No map: the report was given no genes, sites (--genes) or windows (--windows) for this row.";
  return [
    html("h2", {}, row.id),
    html(
      "div",
      { class: map ? "halves" : undefined },
      html("div", { class: "answers" }, answerList(row)),
      html("div", { class: "features" }, map || hint(noMap), row.features && featureList(row)),
    ),
  ];
}
