// Score against length, from rows counted on a grid.

const SCORE_NAMES = {
  origin: "score for plasmid",
  trans: "score for transmissible",
  mob: "score of the leading family",
};

/** One path for each class, since there may be many thousands of points. */
function scatterPlot(report, unit, level, width) {
  const points = unit.plots[level].map(([length, score, label, rows]) => ({
    decade: length / report.grid.length,
    score: score / report.grid.score,
    name: report.labels[level][label],
    rows,
  }));
  const [left, right, top, bottom] = [52, width - 24, 8, 218];
  const low = Math.floor(-largest(points.map((point) => -point.decade)));
  const high = Math.max(low + 1, Math.ceil(largest(points.map((point) => point.decade))));
  const x = (decade) => left + ((right - left) * (decade - low)) / (high - low);
  const y = (score) => bottom - (bottom - top) * score;

  const parts = [0, 0.25, 0.5, 0.75, 1].map((score) => [
    rule(left, y(score), right, y(score)),
    caption(left - 6, y(score) + 4, "end", String(score)),
  ]);
  const step = Math.ceil((50 * (high - low)) / (right - left));
  for (let decade = low; decade <= high; decade += step) {
    parts.push(
      rule(x(decade), top, x(decade), bottom),
      caption(x(decade), bottom + 18, "middle", bases(10 ** decade)),
    );
  }
  parts.push(
    caption((left + right) / 2, bottom + 35, "middle", "length"),
    caption(0, 0, "middle", SCORE_NAMES[level], { transform: `translate(10 ${y(0.5)}) rotate(-90)` }),
  );

  const most = Math.max(20, largest(points.map((point) => point.rows)));
  const smallest = points.length > 2000 ? 0.9 : 1.6;
  function disc(point) {
    const radius = Number((smallest + 3 * Math.sqrt(point.rows / most)).toFixed(1));
    const half = (across) => `a${radius} ${radius} 0 1 0 ${across} 0`;
    return `M${(x(point.decade) - radius).toFixed(1)} ${y(point.score).toFixed(1)}${half(2 * radius)}${half(-2 * radius)}`;
  }
  const classes = grouped(points, (point) => point.name);
  // The commonest class goes first, so that a rare one is not hidden under it.
  for (const [name, members] of [...classes].sort((a, b) => b[1].length - a[1].length)) {
    parts.push(
      svg("path", { class: "points", d: members.map(disc).join(""), fill: COLOURS.get(name), opacity: 0.8 }),
    );
  }
  const legend = legendOf(
    classKeys(report.labels[level].filter((name) => classes.has(name))),
    0,
    bottom + 44,
    width,
  );
  return {
    title: `${capitalised(SCORE_NAMES[level])} against length; larger points stand for more ${unit.name}`,
    parts: [parts, legend.parts],
    height: bottom + 44 + legend.height,
  };
}
