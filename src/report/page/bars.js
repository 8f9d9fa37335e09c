// Stacked bars: a line for each name, and a panel for each question.

function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((place) => parseInt(colour.slice(place, place + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "#10161d" : "white";
}

/** `parts` have a name, a colour and a share, which is written on those with room for it. */
function stackedBar(parts, x, y, width, height) {
  return parts
    .filter((part) => part.share > 0)
    .map(({ name, colour, share }) => {
      const [left, size] = [x, width * share];
      x += size;
      const text = [`${name} ${percent(share)}`, percent(share)].find((each) => textWidth(each) + 6 < size);
      return [
        svg(
          "rect",
          { class: "share", x: left, y, width: size, height, fill: colour },
          tooltip(`${name}: ${percent(share)}`),
        ),
        text && caption(left + size / 2, y + height - 4.5, "middle", text, { fill: inkOn(colour) }),
      ];
    });
}

/** A panel has a `title`, its `keys`, and `sharesOf(line)`: a share for each key. A line has a `name`. */
function stackedBars(lines, panels, width) {
  const [gap, barHeight, narrowest] = [18, 18, 170];
  const nameWidth = Math.max(0, largest(lines.map((line) => textWidth(line.name)))) + 12;
  // A name is never cut, since its telling part may be anywhere. A long one gets a line to itself.
  const namesAbove = nameWidth > 0.3 * width;
  const left = namesAbove ? 0 : nameWidth;
  const across = width - left >= panels.length * narrowest ? panels.length : 1;
  const panelWidth = (width - left - gap * (across - 1)) / across;
  const parts = [];
  let y = 0;
  for (let first = 0; first < panels.length; first += across) {
    const shown = panels
      .slice(first, first + across)
      .map((panel, i) => ({ ...panel, x: left + i * (panelWidth + gap) }));
    const heads = shown.map((panel) => {
      const title = wrapped(panel.title, panelWidth);
      const legend = legendOf(panel.keys, panel.x, y + title.length * LINE_HEIGHT + 3, panelWidth);
      parts.push(paragraph(panel.x, y + 11, title), legend.parts);
      return title.length * LINE_HEIGHT + legend.height;
    });
    y += largest(heads) + 8;
    for (const line of lines) {
      const name = wrapped(line.name, width);
      parts.push(paragraph(0, y + 13, name));
      if (namesAbove) y += name.length * LINE_HEIGHT + 2;
      for (const panel of shown) {
        const shares = panel.sharesOf(line);
        const bar = panel.keys.map(([name, colour], i) => ({ name, colour, share: shares[i] }));
        parts.push(
          shares.some(Boolean)
            ? stackedBar(bar, panel.x, y, panelWidth, barHeight)
            : caption(panel.x, y + 13, "start", "NA"),
        );
      }
      y += barHeight + 4;
    }
    for (const { x } of shown) {
      parts.push(rule(x, y, x + panelWidth, y, 0.5));
      ["start", "middle", "end"].forEach((anchor, i) => {
        const tick = x + (i * panelWidth) / 2;
        parts.push(rule(tick, y, tick, y + 4, 0.5), caption(tick, y + 16, anchor, percent(i / 2)));
      });
    }
    y += 30;
  }
  return { parts, height: y - 8 };
}
