// The view of one task's calls, for contigs or for bins.

const EVIDENCE = [
  { id: "relaxase", name: "relaxase found", colour: "#0b5345", gene: true },
  { id: "no-relaxase", name: "none in a whole plasmid", colour: "#2fa386", gene: true },
  { id: "homology", name: "guess from homology", colour: "#e3b778" },
  { id: "signature", name: "guess from signature", colour: "#f3e2c3" },
];

/** The classes that occur, with their totals over all samples. */
function classTotals(calls) {
  return calls.labels
    .map((name, label) => ({
      name,
      label,
      colour: COLOURS.get(name),
      records: sum(calls.samples.map((sample) => sample.records[label])),
      bases: sum(calls.samples.map((sample) => sample.bases[label])),
    }))
    .filter((total) => total.records > 0);
}

function headlineFigures(calls, totals) {
  const figure = (value, name) => html("div", { class: "figure" }, html("b", {}, value), name);
  return html(
    "div",
    { class: "figures wide" },
    figure(count(sum(totals.map((total) => total.records))), calls.unit),
    figure(bases(sum(totals.map((total) => total.bases))), "of sequence"),
    figure(count(calls.samples.length), calls.samples.length === 1 ? "sample" : "samples"),
    figure(count(sum(calls.evidence.relaxase.records)), "with a relaxase"),
    figure(count(calls.conjugative), "conjugative"),
  );
}

const barHeadings = (...names) => names.map((name) => html("span", { class: "heading" }, name));

function classCard(calls, totals) {
  const measure = (total, field, format) => [
    bar([{ value: total[field], colour: total.colour }], largest(totals.map((other) => other[field]))),
    html("span", { class: "number" }, format(total[field])),
  ];
  return card(
    "by-class",
    "Calls by class",
    `How many ${calls.unit} each class has, and how much sequence.`,
    html(
      "div",
      { class: "bars classes" },
      barHeadings("", calls.unit, "", "bases", ""),
      totals.map((total) => [
        key(total.name),
        measure(total, "records", count),
        measure(total, "bases", bases),
      ]),
    ),
  );
}

function evidenceCard(calls, totals) {
  const rows = totals.map((total) => {
    const parts = EVIDENCE.map((kind) => {
      const value = calls.evidence[kind.id].records[total.label];
      return { ...kind, value, title: `${kind.name}: ${count(value)}` };
    });
    const genes = sum(parts.filter((part) => part.gene).map((part) => part.value));
    return (
      parts.some((part) => part.value > 0) && [
        key(total.name),
        bar(parts, total.records),
        html("span", { class: "number" }, `${count(genes)} (${percent(genes, total.records)})`),
      ]
    );
  });
  return card(
    "by-evidence",
    "What the calls rest on",
    "Green calls rest on a gene search; the others are predictions.",
    html("div", { class: "bars evidence" }, barHeadings("", `share of ${calls.unit}`, "by genes"), rows),
    legend(EVIDENCE.map((kind) => key(kind.name, kind.colour))),
  );
}

function sampleCard(calls, totals) {
  const columnsFor = (field, title, format) => [
    numberColumn(title, (sample) => sum(sample[field]), format),
    {
      title: "by class",
      kind: "stretch",
      value: (sample) => sum(sample[field]),
      show: (sample) =>
        bar(
          totals.map(({ name, label, colour }) => ({
            value: sample[field][label],
            colour,
            title: `${name}: ${format(sample[field][label])}`,
          })),
          sum(sample[field]),
        ),
    },
  ];
  const columns = [
    textColumn("sample", "name"),
    ...columnsFor("records", calls.unit, count),
    ...columnsFor("bases", "bases", bases),
  ];
  return card(
    "by-sample",
    "Calls by sample",
    "Each class's share of the sample.",
    dataTable({ columns, rows: calls.samples, pageSize: 8 }),
    legend(totals.map((total) => key(total.name))),
  );
}

function scoreCard(calls) {
  const score = calls.task === "mob" ? "The best class's score" : "The score for transmissible";
  return card(
    "by-length",
    "Score against length",
    `${score}. Larger points stand for more ${calls.unit}.`,
    calls.points.length > 0 ? scorePlot(calls) : "No row has a score.",
  );
}

function callColumns(calls) {
  const bins = calls.unit === "bins";
  const used = (field) => calls.rows.some((row) => row[field]);
  return [
    textColumn(bins ? "bin" : "contig", "id"),
    textColumn("sample", "sample", { menu: true }),
    numberColumn("length", (row) => row.length, count),
    bins && numberColumn("contigs", (row) => row.contigs, count),
    {
      title: "class",
      value: (row) => calls.labels[row.label],
      show: (row) => key(calls.labels[row.label]),
      menu: true,
    },
    numberColumn("score", (row) => row.score, decimal),
    textColumn("evidence", "evidence", { menu: true }),
    used("known") && numberColumn("known", (row) => row.known, decimal),
    used("mobility") && textColumn("mobility", "mobility", { menu: true }),
    used("markers") && textColumn("markers", "markers"),
    used("deciding") && textColumn("deciding contig", "deciding"),
    calls.rows.some(hasTrack) && {
      title: "track",
      value: (row) => row.genes.length,
      show: (row) => trackThumbnail(calls, row),
    },
    used("note") && textColumn("note", "note", { kind: "prose" }),
  ].filter(Boolean);
}

function callsView(calls) {
  const totals = classTotals(calls);
  const track = html("div");
  const onPick = calls.rows.some(hasTrack)
    ? (row) => track.replaceChildren(...trackPlot(calls, row))
    : undefined;
  onPick?.(calls.rows[0]);
  const hint = shortlistHint(
    calls.rows.length,
    sum(totals.map((total) => total.records)),
    "those with a relaxase, then the longest",
  );
  return [
    headlineFigures(calls, totals),
    classCard(calls, totals),
    evidenceCard(calls, totals),
    sampleCard(calls, totals),
    scoreCard(calls),
    onPick &&
      card(
        "track wide",
        "Along the contig",
        "Bars are the scores of windows and arrows are marker genes, hollow if weak. Pick a contig in the table.",
        track,
      ),
    card(
      "rows wide",
      calls.unit === "bins" ? "Bins" : "Contigs",
      `${hint}Click a heading to sort.`,
      dataTable({ columns: callColumns(calls), rows: calls.rows, pageSize: 20, onPick }),
    ),
  ];
}
