// A table to sort, filter, page through and save. Only one page of it is ever in the document.

const PRINTED_ROWS = 200;

/** Unknown values come last in both directions. */
function sortedBy(rows, value, direction) {
  return rows.slice().sort((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (isMissing(a) || isMissing(b)) return isMissing(a) - isMissing(b);
    return direction * (typeof a === "number" ? a - b : byText(a, b));
  });
}

/** Menus for the columns that have one. They count `groups`, which stand for unlisted rows too. */
function columnMenus(columns, groups, onChange) {
  return columns
    .filter((column) => column.menu)
    .map((column) => {
      const members = grouped(groups, column.value);
      const values = [...members.keys()].filter(Boolean).sort(byText);
      const names = values.map(
        (value) => `${value} (${count(sum(members.get(value).map((group) => group.rows)))})`,
      );
      const node = menu(column.title, ["all", ...names], onChange);
      const admits = (row) =>
        node.control.selectedIndex === 0 || column.value(row) === values[node.control.selectedIndex - 1];
      return members.size > 1 && { node, admits };
    })
    .filter(Boolean);
}

/** A heading over each run of columns that share a `group`. */
function groupHeadings(columns) {
  const runs = [...grouped(columns, (column) => column.group ?? "")];
  const cell = ([title, run]) =>
    title
      ? html("th", { colspan: run.length, scope: "colgroup", class: "group" }, title)
      : html("td", { colspan: run.length });
  return runs.length > 1 && html("tr", {}, runs.map(cell));
}

/**
 * A column has a `name` for the saved file, a `title`, and a `value(row)` to sort and search by. It may have
 * `show(row)` for the content, `words(row)` to search instead, `attributes(row)` for the cell, a `kind` (its
 * CSS class), a `meaning`, a `group` and a `menu`.
 *
 * `fields` are saved, and `searched` searched, in place of the columns.
 * `onPick(row, byReader)` makes rows selectable, and
 * `onFilter(rows)` is told what the filter leaves.
 */
function dataTable({
  name,
  columns,
  fields = columns,
  searched = columns,
  rows,
  groups = [],
  pageSize,
  onPick,
  onFilter,
}) {
  const state = { order: rows, matching: rows, sorted: null, direction: 1, page: 0, picked: null };
  const search = html("input", { type: "search", oninput: refilter });
  const menus = columnMenus(columns, groups, refilter);
  const status = html("span", { class: "status", role: "status" });
  const previous = html("button", { onclick: () => turn(-1), "aria-label": "Previous page" }, "\u2039");
  const next = html("button", { onclick: () => turn(1), "aria-label": "Next page" }, "\u203a");
  const download = html("button", { onclick: () => saveTable(name, fields, state.matching) }, "Save TSV");
  const body = html("tbody");
  const headings = columns.map((column) =>
    html(
      "th",
      { class: column.kind, scope: "col" },
      html("button", { onclick: () => sort(column), title: column.meaning }, column.heading ?? column.title),
    ),
  );
  const admitted = (row) => menus.every((each) => each.admits(row));

  function turn(step) {
    state.page += step;
    draw();
    // A button that is disabled would drop the keyboard's place.
    if ((step > 0 ? next : previous).disabled) (step > 0 ? previous : next).focus();
  }

  function sort(column) {
    const firstDirection = rows.some((row) => typeof column.value(row) === "number") ? -1 : 1;
    state.direction = state.sorted === column ? -state.direction : firstDirection;
    state.sorted = column;
    state.order = sortedBy(rows, column.value, state.direction);
    const direction = state.direction > 0 ? "ascending" : "descending";
    headings.forEach((heading, i) =>
      heading.setAttribute("aria-sort", columns[i] === column ? direction : "none"),
    );
    refilter();
  }

  function refilter() {
    state.matching = found(state.order.filter(admitted), searched, search.value);
    state.page = 0;
    state.picked = state.matching[0];
    draw();
    onFilter?.(state.matching);
    onPick?.(state.picked, false);
  }

  function pick(row, byReader) {
    state.picked = row;
    const place = state.matching.indexOf(row);
    state.page = Math.floor(place / pageSize);
    draw();
    body.children[place % pageSize].querySelector("button").focus({ preventScroll: byReader });
    onPick(row, byReader);
  }

  function rowNode(row) {
    const cells = columns.map((column, i) => {
      const text = column.kind === "name" && column.value(row) && breakable(column.value(row));
      const content = text || (column.show ?? column.value)(row);
      const attributes = { class: column.kind, ...column.attributes?.(row) };
      return html(
        "td",
        attributes,
        onPick && i === 0 ? html("button", { class: "link" }, content || "(no id)") : content,
      );
    });
    if (!onPick) return html("tr", {}, cells);
    function onkeydown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const neighbour = step && state.matching[state.matching.indexOf(row) + step];
      if (!neighbour) return;
      event.preventDefault();
      pick(neighbour, false);
    }
    return html(
      "tr",
      { class: "pickable", "aria-current": row === state.picked, onclick: () => pick(row, true), onkeydown },
      cells,
    );
  }

  function draw(first = state.page * pageSize, size = pageSize) {
    const page = state.matching.slice(first, first + size);
    body.replaceChildren(...page.map(rowNode));
    const listed = state.matching.length;
    const all = search.value.trim() ? listed : sum(groups.filter(admitted).map((group) => group.rows));
    const range =
      listed > 0 ? `${count(first + 1)}\u2013${count(first + page.length)} of ${count(listed)}` : "no rows";
    status.textContent = all > listed ? `${range} listed; ${count(all)} in all` : range;
    previous.disabled = first === 0;
    next.disabled = first + size >= listed;
    download.disabled = listed === 0;
  }

  /** Clears the filter, and picks `row`. */
  function reveal(row) {
    search.value = "";
    for (const each of menus) each.node.control.selectedIndex = 0;
    refilter();
    pick(row, true);
  }

  refilter();
  const node = html(
    "div",
    { class: "table", onrelayout: (event) => (event.detail.printing ? draw(0, PRINTED_ROWS) : draw()) },
    html(
      "div",
      { class: "controls" },
      html("label", {}, html("span", {}, "search"), search),
      menus.map((each) => each.node),
      html("div", { class: "pager" }, status, rows.length > pageSize && [previous, next], download),
    ),
    html(
      "div",
      { class: "scroll", tabindex: 0, role: "region", "aria-label": `Table of ${name}` },
      html("table", {}, html("thead", {}, groupHeadings(columns), html("tr", {}, headings)), body),
    ),
  );
  return { node, reveal };
}

const nameColumn = (name, title, options) => ({
  name,
  title,
  value: (row) => row[name],
  kind: "name",
  ...options,
});
const numberColumn = (name, title, value, format) => ({
  name,
  title,
  value,
  show: (row) => (isMissing(value(row)) ? "NA" : format(value(row))),
  kind: "number",
});

/** Says so when a table lists only some of the rows. */
const shortlistHint = (listed, total, which) =>
  listed < total &&
  `${count(listed)} of ${count(total)} rows are listed, and can be searched and saved: ${which}. --max-rows lists more. `;
