// The view of the contigs, bins or plasmids: a row for each, and all about the one that is picked.

/** The rest are in the view of one row, and in the saved file. */
const TABLE_COLUMNS = {
  contigs: "id sample length origin trans mob mobility evidence genes replicons relaxases",
  bins: "id sample length contigs origin trans mob mobility evidence genes replicons relaxases",
  plasmids: "id sample length contigs copy_number mob mobility evidence genes replicons nearest",
};
const EVIDENCE_KEYS = [
  ["relaxase", "#0b7f68"],
  ["no-relaxase", "#7cc7b4"],
  ["homology", "#dba35a"],
  ["signature", "#f3e2c3"],
];

function evidenceCard(report, unit) {
  const level = ["mob", "trans"].find((each) => unit.groups.some((group) => group[each]));
  if (!level) return null;
  const classes = grouped(unit.groups, (group) => group[level]);
  const lines = report.labels[level]
    .filter((label) => label && classes.has(label))
    .map((label) => ({
      name: `${label} (${count(rowsIn(classes.get(label)))})`,
      groups: classes.get(label),
    }));
  const panel = {
    title: `Share of ${unit.name}`,
    keys: EVIDENCE_KEYS,
    sharesOf: ({ groups }) =>
      EVIDENCE_KEYS.map(
        ([kind]) => rowsIn(groups.filter((group) => group.evidence === kind)) / rowsIn(groups),
      ),
  };
  const draw = (width) => ({
    title: `Evidence by ${COLUMN_TERMS[level][0]}`,
    ...stackedBars(lines, [panel], width),
  });
  return card(
    "evidence",
    "What the calls rest on",
    hint("Green calls rest on a gene search; the others are predictions."),
    figure(`${unit.name}-evidence`, draw).node,
  );
}

function scoreCard(report, unit) {
  const levels = ["trans", "mob", "origin"].filter((level) => unit.plots[level].length > 0);
  if (levels.length === 0) return null;
  let level = levels[0];
  const plot = figure(`${unit.name}-scores`, (width) => scatterPlot(report, unit, level, width));
  const chooser = menu(
    "show",
    levels.map((each) => SCORE_NAMES[each]),
    (index) => {
      level = levels[index];
      plot.redraw();
    },
  );
  return card(
    "scores",
    "How sure the calls are",
    levels.length > 1 && html("div", { class: "controls" }, chooser),
    plot.node,
  );
}

/** Gives the view, and `reveal(row)` to open it on a row. */
function rowsView(report, unit) {
  const used = RECORD_COLUMNS.filter(
    (column) =>
      column.name === "id" ||
      [unit.rows, unit.groups].some((rows) => rows.some((row) => !isMissing(column.value(row)))),
  );
  const names = TABLE_COLUMNS[unit.name].split(" ");
  const record = html("section", { class: "card record wide" });
  const table = dataTable({
    name: unit.name,
    columns: used.filter((column) => names.includes(column.name)),
    fields: used.flatMap((column) => column.fields ?? column),
    searched: used,
    rows: unit.rows,
    groups: unit.groups,
    pageSize: 10,
    onPick(row, byReader) {
      refill(record, recordView(report, row));
      relayout();
      if (byReader) record.scrollIntoView({ block: "nearest" });
    },
  });
  const nodes = [
    unitHeadline(unit),
    card(
      "rows wide",
      capitalised(unit.name),
      hint(
        shortlistHint(
          unit.rows.length,
          rowsIn(unit.groups),
          "plasmids first, then by resistance genes, relaxase and length",
        ),
        html("span", { class: "on-screen" }, "Pick a row to see all its answers below. A heading sorts."),
      ),
      table.node,
      explanation(used.map((column) => termOf(column.name))),
    ),
    record,
    evidenceCard(report, unit),
    scoreCard(report, unit),
  ];
  return { nodes, reveal: table.reveal };
}
