// The tabs and the theme. A view is built when it is first shown, and then keeps its state.

/** Gives groups the fields that rows have, so that the same columns serve both. */
function unpack(report) {
  for (const unit of report.units) {
    for (const row of unit.rows) row.features?.sort((a, b) => a.begin - b.begin);
    unit.groups = unit.groups.map(
      ([sample, labels, mobility, evidence, hasRelaxase, signatureOnly, rows, bases]) => ({
        sample: unit.samples[sample],
        ...Object.fromEntries(LEVELS.map((level, i) => [level, report.labels[level][labels[i]]])),
        ...{ mobility, evidence, hasRelaxase, signatureOnly, rows, bases },
      }),
    );
  }
  report.samples = distinct([
    ...report.units.flatMap((unit) => unit.samples),
    ...report.profiles.map((profile) => profile.sample),
  ]);
  return report;
}

function viewsOf(report, show) {
  const views = [];
  if (report.samples.length > 0) views.push({ title: "Samples", build: () => samplesView(report) });
  for (const unit of report.units) {
    let rows;
    const view = { title: capitalised(unit.name), build: () => (rows = rowsView(report, unit)).nodes };
    function open(row) {
      show(view);
      rows.reveal(row);
    }
    if (unit.name === "plasmids") views.unshift({ title: "Isolates", build: () => isolatesView(unit, open) });
    views.push(view);
  }
  if (report.entropy.records > 0)
    views.push({ title: "Codon entropy", build: () => entropyView(report.entropy) });
  if (views.length === 0)
    return [{ title: "Results", build: () => card("wide", "No results", hint("The tables have no rows.")) }];
  return [...views, { title: "Terms", build: termsView }];
}

function setUpTheme() {
  const button = document.getElementById("theme");
  function setDark(dark) {
    document.documentElement.classList.toggle("dark", dark);
    button.textContent = dark ? "Light theme" : "Dark theme";
    button.onclick = () => setDark(!dark);
  }
  const preference = matchMedia("(prefers-color-scheme: dark)");
  preference.onchange = () => setDark(preference.matches);
  setDark(preference.matches);
}

/** Paper has no pager and nothing to unfold, so it gets more rows and the explanations. */
function setUpPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("details:not([open])")];
    for (const details of folded) details.open = true;
    relayout("figure, .table", true);
  });
  addEventListener("afterprint", () => {
    for (const details of folded) details.open = false;
    relayout("figure, .table");
  });
}

function showReport(report) {
  const views = viewsOf(report, show);
  function show(view) {
    view.nodes ??= view.build();
    refill(document.getElementById("view"), view.nodes);
    for (const other of views) other.tab.setAttribute("aria-current", other === view);
    relayout();
  }
  for (const view of views) view.tab = html("button", { onclick: () => show(view) }, view.title);

  document.title = document.getElementById("title").textContent = report.title;
  document.getElementById("tabs").append(...views.map((view) => view.tab));
  document.getElementById("footer").textContent =
    `Made by plasmob ${report.version}. Charts and menus count all rows.`;
  setUpTheme();
  setUpPrinting();
  addEventListener("resize", () => matchMedia("print").matches || relayout());
  show(views[0]);
}

showReport(unpack(JSON.parse(document.getElementById("data").textContent)));
