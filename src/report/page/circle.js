// The map of a circular sequence: features on the circle, and a ring inside it for each level of windows.

/** Names stand in a column on each side, each as near to its feature as the others allow. */
function circleNames(row, pointAt, radius, centre, width) {
  const items = row.features.map((feature) => ({
    text: featureLabel(feature),
    from: pointAt((feature.begin + feature.end) / 2, radius + 8),
    to: pointAt((feature.begin + feature.end) / 2, radius + 20),
  }));
  const lowest = 2 * centre.y - 4;
  return [-1, 1].map((side) => {
    const names = items
      .filter(({ to }) => to[0] >= centre.x === side > 0)
      .sort((a, b) => a.to[1] - b.to[1])
      .slice(0, lowest / LINE_HEIGHT);
    let above = -5;
    return names.map(({ text, from, to }, i) => {
      const y = (above = Math.min(
        Math.max(to[1], above + LINE_HEIGHT),
        lowest - LINE_HEIGHT * (names.length - 1 - i),
      ));
      const reach = Math.sqrt(Math.max(0, (radius + 22) ** 2 - (y - centre.y) ** 2));
      const x = centre.x + side * Math.min(Math.max(reach, 8), width / 2 - textWidth(text) - 3);
      return [
        rule(...from, x, y, 0.5),
        caption(x + 3 * side, y + 4, side > 0 ? "start" : "end", text, { class: "feature-name" }),
      ];
    });
  });
}

function circularMap(report, row, width) {
  const radius = Math.min(135, width / 2 - 70);
  const centre = { x: width / 2, y: radius + 34 };
  function pointAt(place, distance) {
    const angle = (2 * Math.PI * place) / row.length;
    return [centre.x + distance * Math.sin(angle), centre.y - distance * Math.cos(angle)];
  }
  // In two halves, since one arc cannot be a whole circle.
  const arc = (from, to, distance) =>
    [(from + to) / 2, to]
      .map((place) => `A${distance} ${distance} 0 0 ${Number(to > from)} ${pointAt(place, distance)}`)
      .join("");
  const band = (tail, neck, tip, middle, half) =>
    `M${pointAt(tail, middle + half)}${arc(tail, neck, middle + half)}L${pointAt(tip, middle)}L${pointAt(neck, middle - half)}${arc(neck, tail, middle - half)}Z`;

  const parts = [
    svg("circle", {
      cx: centre.x,
      cy: centre.y,
      r: radius,
      fill: "none",
      stroke: "currentColor",
      opacity: 0.5,
    }),
  ];
  const lanes = lanesOf(row);
  lanes.forEach((level, i) => {
    for (const { begin, end, name, text } of windowsOf(report, row, level)) {
      const d = band(begin, end, end, radius - 15 - 8 * i, 3);
      parts.push(svg("path", { class: `window ${level}`, d, fill: COLOURS.get(name) }, tooltip(text)));
    }
  });
  const inner = radius - 11 - 8 * lanes.length;
  for (const place of ticksOf(row.length, radius < 120 ? 4 : 8).filter((each) => each < 0.9 * row.length)) {
    const [x, y] = pointAt(place, inner - 13);
    const shift = ((centre.x - x) / inner) * (textWidth(bases(place)) / 2 - 4);
    parts.push(
      rule(...pointAt(place, inner), ...pointAt(place, inner - 4), 0.5),
      caption(x + shift, y + 4, "middle", bases(place)),
    );
  }
  const head = (6 * row.length) / (2 * Math.PI * radius);
  for (const feature of row.features ?? []) {
    const ends = [feature.begin, Math.max(feature.end, feature.begin + head)];
    const [tail, tip] = feature.reverse ? ends.reverse() : ends;
    const neck = feature.kind ? tip : tip + (feature.reverse ? head : -head);
    parts.push(featureShape(row, feature, band(tail, neck, tip, radius, 6)));
  }
  if (row.features) parts.push(circleNames(row, pointAt, radius, centre, width));

  const rings = lanes.map((level) => LEVEL_TITLES[level].toLowerCase()).join(", ");
  const note = rings ? wrapped(`Rings of windows, from outside in: ${rings}`, width) : [];
  const top = 2 * centre.y + note.length * LINE_HEIGHT + 4;
  const legend = mapLegend(report, row, lanes, top, width);
  return {
    title: `${row.id} (${row.sample}), circular, ${count(row.length)} bp`,
    parts: [parts, paragraph(0, 2 * centre.y + 11, note), legend.parts],
    height: top + legend.height,
  };
}
