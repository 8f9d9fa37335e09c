// Figures. Each is one SVG with its title, axes and legend, so that a saved copy stands alone.

const FONT = 'system-ui, "Liberation Sans", Arial, sans-serif';
const LINE_HEIGHT = 15;
const PAGE_WIDTH = 980;

const ruler = html("canvas").getContext("2d");
function textWidth(text, weight = "normal") {
  ruler.font = `${weight} 12px ${FONT}`;
  return ruler.measureText(text).width;
}

/** Lines no wider than `width`, broken at spaces where there are any. */
function wrapped(text, width, weight) {
  if (textWidth(text, weight) <= width) return [text];
  const lines = [""];
  for (const letter of text) {
    let line = lines.pop();
    if (textWidth(line + letter, weight) > width && letter !== " ") {
      const end = line.lastIndexOf(" ") + 1 || line.length;
      lines.push(line.slice(0, end));
      line = line.slice(end);
    }
    lines.push(line + letter);
  }
  return lines;
}

const rule = (x1, y1, x2, y2, opacity = 0.15) =>
  svg("line", { x1, y1, x2, y2, stroke: "currentColor", opacity });
const caption = (x, y, anchor, text, attributes) =>
  svg("text", { x, y, "text-anchor": anchor, ...attributes }, text);
const paragraph = (x, y, lines, attributes) =>
  lines.map((text, i) => caption(x, y + i * LINE_HEIGHT, "start", text, attributes));
const tooltip = (text) => svg("title", {}, text);
const BOLD = { "font-weight": "bold" };

/** Keys in lines from `top` down, from pairs of a name and a colour. */
function legendOf(keys, left, top, width) {
  let [x, y] = [0, 0];
  const parts = keys.map(([name, colour]) => {
    const size = 15 + textWidth(name);
    if (x > 0 && x + size > width) [x, y] = [0, y + LINE_HEIGHT + 2];
    const part = svg(
      "g",
      { class: "legend", transform: `translate(${left + x} ${top + y})` },
      svg("rect", { width: 10, height: 10, y: 2, rx: 2, fill: colour }),
      caption(15, 11, "start", name),
    );
    x += size + 12;
    return part;
  });
  return { parts, height: keys.length > 0 ? y + LINE_HEIGHT + 2 : 0 };
}
const classKeys = (names) => names.map((name) => [name, COLOURS.get(name)]);

/**
 * `draw(width)` gives a `title`, the `parts` and their `height`. It is called for the width that the figure has,
 * so that text keeps its size on any screen. A tall figure also has `pages()`, which gives such a function for
 * each sheet of paper.
 */
function figure(name, draw, pages = () => [draw]) {
  const frame = html("div", { class: "frame" });
  let shownWidth = 0;
  function picture(drawPart, outerWidth) {
    const margin = 4;
    const width = outerWidth - 2 * margin;
    const { title, parts, height } = drawPart(width);
    const lines = wrapped(title, width, "bold");
    const top = lines.length * LINE_HEIGHT + 10;
    const size = { width: outerWidth, height: Math.ceil(top + height + margin) };
    return svg(
      "svg",
      {
        ...size,
        viewBox: `0 0 ${size.width} ${size.height}`,
        role: "img",
        "aria-label": title,
        fill: "currentColor",
        "font-family": FONT,
        "font-size": 12,
      },
      paragraph(margin, LINE_HEIGHT, lines, BOLD),
      svg("g", { transform: `translate(${margin} ${top})` }, parts),
    );
  }
  function redraw() {
    shownWidth = frame.clientWidth;
    if (shownWidth > 0) refill(frame, picture(draw, shownWidth));
  }
  const button = (format, saver) =>
    html("button", { onclick: () => saver(name, frame.firstChild) }, `Save ${format}`);
  function onrelayout(event) {
    if (event.detail.printing) {
      shownWidth = 0;
      refill(
        frame,
        pages().map((page) => picture(page, PAGE_WIDTH)),
      );
    } else if (frame.clientWidth !== shownWidth) {
      redraw();
    }
  }
  const node = html(
    "figure",
    { onrelayout },
    frame,
    html("div", { class: "savers" }, button("SVG", saveSvg), button("PNG", savePng)),
  );
  return { node, redraw };
}

/** Fits the parts that `selector` finds to the screen, or to paper. */
function relayout(selector = "figure", printing = false) {
  for (const node of document.querySelectorAll(selector))
    node.dispatchEvent(new CustomEvent("relayout", { detail: { printing } }));
}
