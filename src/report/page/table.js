// A table to sort, filter and page through. Only one page of it is ever in the document.

const byText = new Intl.Collator("en", { numeric: true }).compare;

/** Unknown values come last in both directions. */
function sortedBy(rows, value, direction) {
  return rows.slice().sort((first, second) => {
    const [a, b] = [value(first) ?? "", value(second) ?? ""];
    if (a === "" || b === "") return (a === "") - (b === "");
    return direction * (typeof a === "number" ? a - b : byText(a, b));
  });
}

/**
 * A column has a `title`, a `value(row)` to sort and search by, and optionally `show(row)` for the content,
 * `attributes(row)` for the cell, a `kind` (its CSS class) and `menu` to offer its values as a filter.
 * `onPick(row)` makes rows selectable.
 */
function dataTable({ columns, rows, pageSize, onPick }) {
  const state = { order: rows, sorted: null, direction: 1, page: 0, picked: onPick && rows[0] };
  const refilter = () => {
    state.page = 0;
    draw();
  };
  const turn = (step) => () => {
    state.page += step;
    draw();
  };

  const search = html("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter",
    oninput: refilter,
  });
  const menus = columns
    .filter((column) => column.menu)
    .map((column) => {
      const values = [...new Set(rows.map(column.value))].filter(Boolean).sort(byText);
      const options = [`${column.title}: all`, ...values].map((text) => html("option", {}, text));
      return {
        column,
        values,
        node: html("select", { "aria-label": column.title, onchange: refilter }, options),
      };
    })
    .filter((menu) => menu.values.length > 1);
  const status = html("span", { class: "status", role: "status" });
  const previous = html("button", { onclick: turn(-1), "aria-label": "Previous page" }, "\u2039");
  const next = html("button", { onclick: turn(1), "aria-label": "Next page" }, "\u203a");
  const body = html("tbody");
  const headings = columns.map((column) =>
    html(
      "th",
      { class: column.kind, scope: "col" },
      html("button", { onclick: () => sort(column) }, column.title),
    ),
  );

  function sort(column) {
    const firstDirection = rows.some((row) => typeof column.value(row) === "number") ? -1 : 1;
    state.direction = state.sorted === column ? -state.direction : firstDirection;
    state.sorted = column;
    state.order = sortedBy(rows, column.value, state.direction);
    headings.forEach((heading, i) =>
      heading.setAttribute(
        "aria-sort",
        columns[i] !== column ? "none" : state.direction > 0 ? "ascending" : "descending",
      ),
    );
    refilter();
  }

  function matchingRows() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = menus.filter((menu) => menu.node.selectedIndex > 0);
    const holds = (row, word) =>
      columns.some((column) => {
        const value = column.value(row);
        return typeof value === "string" && value.toLowerCase().includes(word);
      });
    return state.order.filter(
      (row) =>
        words.every((word) => holds(row, word)) &&
        chosen.every((menu) => menu.column.value(row) === menu.values[menu.node.selectedIndex - 1]),
    );
  }

  function rowNode(row) {
    const cells = columns.map((column) =>
      html(
        "td",
        {
          class: column.kind,
          title: column.kind === "name" ? column.value(row) : undefined,
          ...column.attributes?.(row),
        },
        (column.show ?? column.value)(row),
      ),
    );
    if (!onPick) return html("tr", {}, cells);
    const pick = () => {
      state.picked = row;
      for (const other of body.children) other.setAttribute("aria-selected", other === node);
      onPick(row);
    };
    const node = html(
      "tr",
      {
        class: "pickable",
        tabindex: 0,
        "aria-selected": row === state.picked,
        onclick: pick,
        onkeydown: (event) => event.key === "Enter" && pick(),
      },
      cells,
    );
    return node;
  }

  function draw() {
    const matching = matchingRows();
    const first = state.page * pageSize;
    const page = matching.slice(first, first + pageSize);
    body.replaceChildren(...page.map(rowNode));
    status.textContent =
      page.length > 0
        ? `${count(first + 1)}\u2013${count(first + page.length)} of ${count(matching.length)}`
        : "no rows";
    previous.disabled = first === 0;
    next.disabled = first + pageSize >= matching.length;
  }

  draw();
  return [
    html(
      "div",
      { class: "controls" },
      search,
      menus.map((menu) => menu.node),
      status,
      previous,
      next,
    ),
    html("div", { class: "scroll" }, html("table", {}, html("thead", {}, html("tr", {}, headings)), body)),
  ];
}

const textColumn = (title, field, options) => ({
  title,
  value: (row) => row[field],
  kind: "name",
  ...options,
});
const numberColumn = (title, value, format) => ({
  title,
  value,
  show: (row) => format(value(row)),
  kind: "number",
});

/** Says so when a table lists only some of the rows. */
function shortlistHint(listed, total, which) {
  return listed < total
    ? `${count(listed)} of ${count(total)} rows are listed: ${which}. --max-rows lists more. `
    : "";
}
