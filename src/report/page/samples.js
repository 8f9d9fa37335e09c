// The opening view: samples by origin, transmissibility and family.

const isPlasmid = (row) => row.origin === "plasmid" || row.origin === "assumed plasmid";
const rowsIn = (groups) => sum(groups.map((group) => group.rows));
const MOST_CHARTED_SAMPLES = 500;
const SAMPLES_ON_A_SHEET = 12;

/** Each sample's rows and bases by level and class, as `profile` counts them: past origin, only plasmids. */
function countedSamples(unit) {
  return [...grouped(unit.groups, (group) => group.sample)].map(([sample, groups]) => {
    const levels = LEVELS.map((level) => {
      const classes = {};
      for (const group of groups.filter((each) => each[level] && (level === "origin" || isPlasmid(each)))) {
        classes[group[level]] ??= { rows: 0, bases: 0 };
        classes[group[level]].rows += group.rows;
        classes[group[level]].bases += group.bases;
      }
      return [level, classes];
    });
    return { sample, ...Object.fromEntries(levels) };
  });
}

const totalOf = (sample, level, field) => sum(Object.values(sample[level]).map((each) => each[field]));

/** The ways to put a number on a class. `value` is what the table shows, and `share` what the chart does. */
function measuresOf(report) {
  const estimate = (name, field, about) => {
    const value = (sample, level, label) => sample[level][label]?.[field];
    return {
      name,
      about,
      unit: "contigs",
      samples: report.profiles,
      value,
      share: value,
      format: percent,
      suffix: field === "share" ? "share" : "depth_share",
      of: "DNA",
    };
  };
  const counts = (unit, samples) => {
    const tally = (field) => (sample, level, label) =>
      totalOf(sample, level, "rows") > 0 ? (sample[level][label]?.[field] ?? 0) : null;
    const share = (field) => (sample, level, label) =>
      totalOf(sample, level, field) > 0
        ? tally(field)(sample, level, label) / totalOf(sample, level, field)
        : null;
    const common = { unit, samples, about: `Counts the calls on ${unit} as they stand.` };
    return [
      {
        ...common,
        name: `Share of bases in ${unit}`,
        value: share("bases"),
        share: share("bases"),
        format: percent,
        suffix: "share",
        of: "bases",
      },
      {
        ...common,
        name: `Number of ${unit}`,
        value: tally("rows"),
        share: share("rows"),
        format: count,
        suffix: unit,
        of: unit,
      },
      {
        ...common,
        name: `Bases in ${unit}`,
        value: tally("bases"),
        share: share("bases"),
        format: bases,
        suffix: "bases",
        of: "bases",
      },
    ];
  };
  const called = report.units.flatMap((unit) => counts(unit.name, countedSamples(unit)));
  if (report.profiles.length === 0) return called;
  if (called[0]?.unit !== "contigs") called.unshift(...counts("contigs", report.profiles));
  const estimates = [
    {
      ...estimate(
        "Estimated share",
        "share",
        "Weighs every contig by its scores. The small print is the 95% interval.",
      ),
      intervals: true,
    },
    estimate(
      "Estimated share by depth",
      "depthShare",
      "Weighs every contig by its scores and its read depth.",
    ),
  ].filter((measure) =>
    measure.samples.some((sample) => !isMissing(measure.value(sample, "origin", "plasmid"))),
  );
  // The first is what the page opens on, and must not leave samples out.
  return report.profiles.length >= called[0].samples.length
    ? [...estimates, ...called]
    : [...called, ...estimates];
}

/** The levels that a measure has, each with its classes that occur. */
function levelsOf(report, measure) {
  const occurs = (level, label) => measure.samples.some((sample) => measure.value(sample, level, label) > 0);
  return LEVELS.map((level) => ({
    level,
    labels: report.labels[level].filter((label) => label && occurs(level, label)),
    title: `${LEVEL_TITLES[level]}, of ${level === "origin" ? "all" : "plasmid"} ${measure.of === "plasmids" ? "rows" : measure.of}`,
  })).filter(({ labels }) => labels.length > 0);
}

function shareColumn(measure, { level, title }, label) {
  const value = (sample) => measure.value(sample, level, label);
  const column = numberColumn(
    `${level}_${label.replace(" ", "_")}_${measure.suffix}`,
    label,
    value,
    measure.format,
  );
  const bound = (end) => ({
    name: `${level}_${label}_${end}`,
    value: (sample) => sample[level][label]?.[end],
  });
  const bounds = measure.intervals ? [bound("low"), bound("high")] : [];
  const range = (sample) => {
    const [low, high] = bounds.map((each) => 100 * each.value(sample));
    // Rounded outwards.
    const steps = high < 10 ? 10 : 1;
    return `${Math.floor(low * steps + 1e-6) / steps}\u2013${Math.ceil(high * steps - 1e-6) / steps}`;
  };
  return {
    ...column,
    kind: "number share",
    group: title,
    meaning: VALUE_TERMS[level][label],
    heading: [html("i", { style: `background:${COLOURS.get(label)}` }), label],
    fields: [column, ...bounds],
    show: (sample) => [
      column.show(sample),
      measure.intervals && !isMissing(bounds[0].value(sample)) && html("small", {}, range(sample)),
    ],
    attributes(sample) {
      const share = measure.share(sample, level, label);
      const opacity = Math.round(100 * share)
        .toString(16)
        .padStart(2, "0");
      return share >= 0.001
        ? { style: `background:${COLOURS.get(label)}${opacity}` }
        : { class: "number share faint" };
    },
  };
}

function sampleCards(report, measure, chooser) {
  const levels = levelsOf(report, measure);
  const sizes = [
    numberColumn(measure.unit, measure.unit, (sample) => totalOf(sample, "origin", "rows"), count),
    numberColumn("bases", "bases", (sample) => totalOf(sample, "origin", "bases"), bases),
  ];
  const columns = [
    nameColumn("sample", "sample"),

    ...levels.flatMap((level) => level.labels.map((label) => shareColumn(measure, level, label))),
    ...sizes.map((column) => ({ ...column, group: "Size" })),
  ];
  const panels = levels.map(({ level, labels, title }) => ({
    title,
    keys: classKeys(labels),
    sharesOf: (line) => labels.map((label) => measure.share(line.sample, level, label)),
  }));
  let shown = [];
  const drawPart = (first, most) => (width) => {
    const lines = shown.slice(first, first + most).map((sample) => ({ name: sample.sample, sample }));
    const part =
      lines.length < shown.length ? `: ${span(first, first + lines.length)} of ${count(shown.length)}` : "";
    return { title: `${measure.name}, by sample${part}`, ...stackedBars(lines, panels, width) };
  };
  function pages() {
    const length = Math.ceil(Math.min(shown.length, PRINTED_ROWS) / SAMPLES_ON_A_SHEET);
    return Array.from({ length }, (_, page) => drawPart(page * SAMPLES_ON_A_SHEET, SAMPLES_ON_A_SHEET));
  }
  const chart = figure("samples", drawPart(0, MOST_CHARTED_SAMPLES), pages);
  const table = dataTable({
    name: "samples",
    columns,
    fields: columns.flatMap((column) => column.fields ?? column),
    rows: measure.samples,
    pageSize: 10,
    onFilter(samples) {
      shown = samples;
      chart.redraw();
    },
  });
  table.node.firstChild.prepend(chooser);
  const absent = report.samples.length - measure.samples.length;
  return [
    card(
      "samples wide",
      "What each sample holds",
      hint(
        `${measure.about} Transmissibility and family are of the plasmid part alone. `,
        absent > 0 && `Left out, for lack of such a table: ${count(absent)} ${noun(absent, "samples")}.`,
      ),
      table.node,
      explanation([
        ...levels.map(({ level }) => termOf(level)),
        ...GENERAL_TERMS.slice(0, measure.of === "DNA" ? 7 : 4),
      ]),
    ),
    card(
      "chart wide",
      "Samples side by side",
      hint("The chart follows the table's search and order."),
      chart.node,
    ),
  ];
}

/** Counts of genes are only of the rows in which genes were searched for. */
function unitHeadline(unit) {
  const { groups } = unit;
  const unsearched = rowsIn(groups.filter((group) => group.signatureOnly));
  const searched = groups.filter((group) => !group.signatureOnly && group.origin !== "no score");
  const among = unsearched > 0 ? `, of ${count(rowsIn(searched))} searched` : "";
  const genes = [
    [count(rowsIn(searched.filter((group) => group.hasRelaxase))), `with a relaxase${among}`],
    [count(rowsIn(searched.filter((group) => group.mobility === "conjugative"))), `conjugative${among}`],
  ];
  const screened = unit.name !== "plasmids" && groups.some((group) => ORIGINS.includes(group.origin));
  return headline([
    [count(unit.samples.length), noun(unit.samples.length, "samples")],
    [
      count(rowsIn(groups)),
      `${noun(rowsIn(groups), unit.name)}, ${bases(sum(groups.map((group) => group.bases)))}`,
    ],
    screened && [count(rowsIn(groups.filter((group) => group.origin === "plasmid"))), "called plasmid"],
    ...(unsearched > 0 && searched.length === 0
      ? [["not searched", "for relaxases (--signature-only)"]]
      : genes),
  ]);
}

function samplesView(report) {
  const measures = measuresOf(report);
  const body = html("div", { class: "contents" });
  const chooser = menu(
    "show",
    measures.map((measure) => measure.name),
    (index) => {
      show(measures[index]);
      chooser.control.focus();
      relayout();
    },
  );
  function show(measure) {
    const unit = report.units.find((each) => each.name === measure.unit);
    const matches = unit && unit.samples.length === measure.samples.length;
    refill(body, matches && unitHeadline(unit), sampleCards(report, measure, chooser));
  }
  show(measures[0]);
  return body;
}
