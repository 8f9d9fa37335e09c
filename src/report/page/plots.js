// Score against length, and the track along a contig.

const line = (x1, y1, x2, y2) => svg("line", { x1, y1, x2, y2, stroke: "#dfe4ea" });
const caption = (x, y, anchor, text, attributes) =>
  svg("text", { x, y, "text-anchor": anchor, ...attributes }, text);

/** The axes are SVG and the points are on a canvas, since there may be tens of thousands. */
function scorePlot(calls) {
  const [width, height, left, right, top, bottom] = [640, 270, 36, 616, 10, 246];
  const decades = calls.points.map(([length]) => length / calls.grid.length);
  const low = Math.floor(-largest(decades.map((decade) => -decade)));
  const high = Math.max(low + 1, Math.ceil(largest(decades)));
  const x = (decade) => left + ((right - left) * (decade - low)) / (high - low);
  const y = (score) => bottom - (bottom - top) * score;

  const axes = svg("svg", {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": "Score against length",
  });
  for (const score of [0, 0.25, 0.5, 0.75, 1]) {
    axes.append(line(left, y(score), right, y(score)), caption(left - 6, y(score) + 4, "end", String(score)));
  }
  for (let decade = low; decade <= high; ++decade) {
    axes.append(
      line(x(decade), top, x(decade), bottom),
      caption(x(decade), bottom + 18, "middle", bases(10 ** decade)),
    );
  }

  const sharpness = 3;
  const canvas = html("canvas", { width: width * sharpness, height: height * sharpness });
  const pen = canvas.getContext("2d");
  pen.scale(sharpness, sharpness);
  pen.globalAlpha = 0.7;
  // The fullest points go first, so that a rare class is not hidden under a common one.
  const points = calls.points.slice().sort((a, b) => b[3] - a[3]);
  const most = Math.max(20, points[0][3]);
  const smallest = points.length > 3000 ? 0.6 : 1.6;
  for (const [length, score, label, rows] of points) {
    pen.fillStyle = COLOURS.get(calls.labels[label]);
    pen.beginPath();
    pen.arc(
      x(length / calls.grid.length),
      y(score / calls.grid.score),
      smallest + 3 * Math.sqrt(rows / most),
      0,
      2 * Math.PI,
    );
    pen.fill();
  }
  return html("div", { class: "plot" }, axes, canvas);
}

const hasTrack = (row) => row.segments.length + row.genes.length > 0;

/** Each window is a bar as high as its score, standing on `floor`. */
function windowBars(calls, row, x, floor, height) {
  return row.segments.map(([begin, end, label, score]) => {
    const size = Math.max(height / 30, height * score);
    return svg(
      "rect",
      {
        class: "window",
        x: x(begin),
        y: floor - size,
        width: x(end) - x(begin),
        height: size,
        fill: COLOURS.get(calls.labels[label]),
        "shape-rendering": "crispEdges",
      },
      svg("title", {}, `${count(begin + 1)}\u2013${count(end)}: ${calls.labels[label]}, ${decimal(score)}`),
    );
  });
}

/** A gene across the origin is drawn in two parts. Weak hits are hollow. */
function geneArrows(row, x, middle, half) {
  return row.genes.flatMap(([begin, end, reverse, name, confidence]) => {
    const parts =
      end > row.length
        ? [
            [begin, row.length],
            [0, end - row.length],
          ]
        : [[begin, end]];
    const colour = COLOURS.get(name) ?? "#23272d";
    return parts.map(([from, to]) => {
      const ends = [x(from), Math.max(x(to), x(from) + half)];
      const [tail, tip] = reverse ? ends.reverse() : ends;
      const neck = reverse ? tip + half : tip - half;
      const corners = [
        tail,
        middle - half,
        neck,
        middle - half,
        tip,
        middle,
        neck,
        middle + half,
        tail,
        middle + half,
      ];
      return svg(
        "polygon",
        {
          class: "gene",
          points: corners.join(" "),
          stroke: colour,
          fill: confidence >= 0.5 ? colour : "white",
        },
        svg(
          "title",
          {},
          `${name}, ${count(begin + 1)}\u2013${count(end)}, confidence ${decimal(confidence)}`,
        ),
      );
    });
  });
}

/** A name that would run into the one before it moves down a line, or is left to the tooltip. */
function geneNames(row, x, top) {
  const taken = [-Infinity, -Infinity];
  return row.genes.map(([begin, end, , name]) => {
    const middle = x((begin + Math.min(end, row.length)) / 2);
    const free = taken.findIndex((last) => middle - last > 44);
    if (free < 0) return null;
    taken[free] = middle;
    return caption(middle, top + 13 * free, "middle", name, { class: "gene" });
  });
}

function trackThumbnail(calls, row) {
  const x = (place) => (160 * place) / row.length;
  return (
    hasTrack(row) &&
    svg(
      "svg",
      { class: "thumbnail", viewBox: "0 0 160 20" },
      windowBars(calls, row, x, 12, 12),
      geneArrows(row, x, 16.5, 2.5),
    )
  );
}

function trackPlot(calls, row) {
  const title = html(
    "div",
    { class: "track-title" },
    `${row.id} \u00b7 ${row.sample} \u00b7 ${calls.labels[row.label]}`,
  );
  if (!hasTrack(row))
    return [title, html("p", { class: "hint" }, "No windows or genes were given for this contig.")];
  const [width, left, right, top, floor] = [1300, 30, 1270, 24, 84];
  const x = (place) => left + ((right - left) * place) / row.length;
  const decade = 10 ** Math.floor(Math.log10(row.length));
  const step = Math.max(
    1,
    [0.2, 0.5, 1].map((factor) => factor * decade).find((size) => row.length / size <= 12),
  );
  const ticks = [];
  for (let place = 0; place <= row.length; place += step) {
    ticks.push(line(x(place), top - 4, x(place), floor), caption(x(place), top - 8, "middle", bases(place)));
  }
  return [
    title,
    svg(
      "svg",
      { viewBox: `0 0 ${width} 134`, role: "img", "aria-label": "Scores and genes along the contig" },
      ticks,
      [0, 0.5, 1].map((score) => {
        const y = floor - (floor - top) * score;
        return [line(left, y, right, y), caption(left - 6, y + 4, "end", String(score))];
      }),
      windowBars(calls, row, x, floor, floor - top),
      line(left, floor + 13, right, floor + 13),
      geneArrows(row, x, floor + 13, 6),
      geneNames(row, x, floor + 33),
    ),
    legend([...new Set(row.segments.map(([, , label]) => calls.labels[label]))].map((name) => key(name))),
  ];
}
