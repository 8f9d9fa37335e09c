// One tab for each kind of table. A view is built when it is first shown, and then keeps its state.

function showReport(report) {
  const views = report.calls.map((calls) => ({ title: calls.title, build: () => callsView(calls) }));
  if (report.entropy.records > 0)
    views.push({ title: "Codon entropy", build: () => entropyView(report.entropy) });

  function show(view) {
    view.nodes ??= view.build().filter(Boolean);
    document.getElementById("view").replaceChildren(...view.nodes);
    for (const other of views) other.tab.setAttribute("aria-current", other === view);
  }
  for (const view of views) view.tab = html("button", { onclick: () => show(view) }, view.title);

  document.title = document.getElementById("title").textContent = report.title;
  document.getElementById("tabs").append(...views.map((view) => view.tab));
  document.getElementById("footer").textContent =
    `Made by plasmob ${report.version}. Every chart counts all rows.`;
  if (views.length > 0) show(views[0]);
  else document.getElementById("view").append(card("wide", "No results", "The tables have no rows."));
}

showReport(JSON.parse(document.getElementById("data").textContent));
