// Genes, sites and windows along a linear sequence.

const FEATURE_COLOURS = new Map([
  ["coupling protein", "#a9762f"],
  ["secretion ATPase", "#75609a"],
  ["replicon", "#0b7f68"],
  ["oriT", "#e377a8"],
]);

/** What a feature is, in the words of the legend. */
function featureKind(feature) {
  if (feature.kind) return feature.kind;
  return (
    new Map([
      ["T4CP", "coupling protein"],
      ["VirB4", "secretion ATPase"],
    ]).get(feature.name) ?? `${feature.name} relaxase`
  );
}
const featureColour = (feature) =>
  FEATURE_COLOURS.get(featureKind(feature)) ?? COLOURS.get(feature.name) ?? "#66768a";
const featureLabel = (feature) => (feature.kind === "oriT" ? `oriT (${feature.name})` : feature.name);
const isWeak = (feature) => !feature.kind && feature.confidence < 0.5;
const span = (begin, end) => `${count(begin + 1)}\u2013${count(end)}`;
/** The end of a feature across the origin is counted from the start again. */
const featurePlace = (row, { begin, end }) => span(begin, end > row.length ? end - row.length : end);

const featureShape = (row, feature, d) =>
  svg(
    "path",
    {
      class: "feature",
      d,
      stroke: featureColour(feature),
      fill: isWeak(feature) ? "none" : featureColour(feature),
    },
    tooltip(`${featureLabel(feature)}, ${featurePlace(row, feature)}`),
  );

/** The levels that have windows with an answer. */
const lanesOf = (row) => LEVELS.filter((level) => row.windows?.[level].some(([, , label]) => label > 0));

function windowsOf(report, row, level) {
  return row.windows[level]
    .filter(([, , label]) => label > 0)
    .map(([begin, end, label, score]) => {
      const name = report.labels[level][label];
      const text = `${span(begin, end)}: ${name}${score === null ? "" : `; ${SCORE_NAMES[level]} ${decimal(score)}`}`;
      return { begin, end, name, score, text };
    });
}

function mapLegend(report, row, lanes, top, width) {
  const features = new Map(
    (row.features ?? []).map((feature) => [featureKind(feature), featureColour(feature)]),
  );
  const classes = distinct(lanes.flatMap((level) => windowsOf(report, row, level).map((each) => each.name)));
  const keys = [...features, ...classKeys(classes)];
  return legendOf(keys, 0, top, width);
}

/** Round places, at most `most` steps apart from end to end. */
function ticksOf(length, most) {
  const decade = 10 ** Math.floor(Math.log10(Math.max(length, 1)));
  const step = Math.max(
    1,
    [0.1, 0.2, 0.5, 1, 2, 5, 10].map((factor) => factor * decade).find((size) => length / size <= most),
  );
  return Array.from({ length: Math.floor(length / step) + 1 }, (_, i) => i * step);
}

/** A feature across the origin is drawn in two parts. */
function featureArrows(row, x, middle) {
  const half = 6;
  return row.features.flatMap((feature) => {
    const { begin, end, reverse } = feature;
    const pieces =
      end > row.length
        ? [
            [begin, row.length],
            [0, end - row.length],
          ]
        : [[begin, end]];
    return pieces.map(([from, to]) => {
      const ends = [x(from), Math.max(x(to), x(from) + half)];
      const [tail, tip] = reverse ? ends.reverse() : ends;
      const neck = feature.kind ? tip : tip + (reverse ? half : -half);
      return featureShape(
        row,
        feature,
        `M${tail} ${middle - half}H${neck}L${tip} ${middle}L${neck} ${middle + half}H${tail}Z`,
      );
    });
  });
}

/** A name that would run into the one before it moves down a line, or is left to the list of features. */
function featureNames(row, x, top, width) {
  const mostLines = 5;
  const lineEnds = [];
  const parts = row.features.map((feature) => {
    const size = textWidth(featureLabel(feature));
    const middle = x((feature.begin + Math.min(feature.end, row.length)) / 2);
    const left = Math.max(0, Math.min(middle - size / 2, width - size));
    const line = [...lineEnds, -Infinity].findIndex((end) => left > end + 6);
    if (line >= mostLines) return null;
    lineEnds[line] = left + size;
    return caption(left, top + LINE_HEIGHT * line, "start", featureLabel(feature), { class: "feature-name" });
  });
  return { parts, height: lineEnds.length * LINE_HEIGHT };
}

function linearMap(report, row, width) {
  const [left, right, laneHeight] = [18, width - 20, 34];
  const x = (place) => left + ((right - left) * place) / row.length;
  const parts = [rule(left, 18, right, 18, 0.5)];
  for (const place of ticksOf(row.length, width / 75)) {
    parts.push(rule(x(place), 14, x(place), 18, 0.5), caption(x(place), 10, "middle", bases(place)));
  }
  let y = 22;
  if (row.features) {
    const names = featureNames(row, x, y + 32, width);
    parts.push(rule(left, y + 10, right, y + 10), featureArrows(row, x, y + 10), names.parts);
    y += 22 + names.height;
  }
  const lanes = lanesOf(row);
  for (const level of lanes) {
    const windows = windowsOf(report, row, level);
    const scored = windows.some((each) => each.score !== null);
    const floor = y + 22 + (scored ? laneHeight : 8);
    parts.push(
      caption(
        left,
        y + 15,
        "start",
        scored ? `${LEVEL_TITLES[level]}: ${SCORE_NAMES[level]}` : LEVEL_TITLES[level],
      ),
    );
    for (const score of scored ? [0, 1] : []) {
      const level = floor - score * laneHeight;
      parts.push(rule(left, level, right, level), caption(left - 5, level + 4, "end", String(score)));
    }
    for (const { begin, end, name, score, text } of windows) {
      const height = scored ? Math.max(3, laneHeight * score) : 8;
      const box = { x: x(begin), y: floor - height, width: x(end) - x(begin), height };
      parts.push(
        svg(
          "rect",
          { class: `window ${level}`, ...box, fill: COLOURS.get(name), "shape-rendering": "crispEdges" },
          tooltip(text),
        ),
      );
    }
    y = floor + 4;
  }
  const legend = mapLegend(report, row, lanes, y + 8, width);
  return { title: `${row.id} (${row.sample})`, parts: [parts, legend.parts], height: y + 8 + legend.height };
}
