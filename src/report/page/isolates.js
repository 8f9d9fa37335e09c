// For the tables of `recon`: each isolate's plasmids, and where each resistance gene is.

const MOBILITIES = Object.keys(VALUE_TERMS.mobility);

function plasmidLine(row, open) {
  const size = [bases(row.length), row.topology, row.copy_number && `${row.copy_number.toFixed(1)} copies`];
  const moves = row.mobility ?? (row.trans === "uncertain" ? "mobility uncertain" : row.trans);
  return html(
    "div",
    { class: "plasmid" },
    html(
      "span",
      {},
      html("button", { class: "link", onclick: () => open(row) }, row.id),
      html("small", {}, size.filter(Boolean).join(", ")),
    ),
    html("span", {}, moves, html("small", {}, row.mob && key(row.mob))),
    html("span", {}, row.replicons?.join(", ") ?? html("span", { class: "faint" }, "no replicon found")),
    row.genes
      ? html("b", {}, row.genes.join(", "))
      : html("span", { class: "faint" }, "no resistance gene listed"),
  );
}

function isolateCard(unit, open) {
  const listed = grouped(unit.rows, (row) => row.sample);
  const rows = [...grouped(unit.groups, (group) => group.sample)].map(([sample, groups]) => ({
    sample,
    groups,
    plasmids: listed.get(sample) ?? [],
  }));
  const all = (name) => ({
    name,
    value: (row) => distinct(row.plasmids.flatMap((plasmid) => plasmid[name] ?? [])),
  });
  const columns = [
    nameColumn("sample", "isolate"),
    numberColumn("plasmids", "plasmids", (row) => rowsIn(row.groups), count),
    {
      title: "each with its mobility, replicons and resistance genes",
      kind: "stretch",
      value: (row) => all("genes").value(row).length,
      words: (row) => ["id", "mobility", "mob", "replicons", "genes"].flatMap((name) => all(name).value(row)),
      show: (row) => row.plasmids.map((plasmid) => plasmidLine(plasmid, open)),
    },
  ];
  const fields = [...columns.slice(0, 2), ...["id", "replicons", "genes"].map(all)];
  return card(
    "isolates wide",
    "The plasmids of each isolate",
    hint(
      shortlistHint(unit.rows.length, rowsIn(unit.groups), "first those with resistance genes"),
      "An isolate in which no plasmid was found is not here.",
    ),
    dataTable({ name: "isolates", columns, fields, rows, pageSize: 10 }).node,
    explanation(["mobility", "trans", "mob", "replicons", "genes", "copy_number"].map(termOf)),
  );
}

function resistanceCard(unit) {
  const pairs = unit.rows.flatMap((plasmid) => (plasmid.genes ?? []).map((gene) => ({ gene, plasmid })));
  if (pairs.length === 0) return null;
  const rows = [...grouped(pairs, (pair) => pair.gene)]
    .map(([gene, found]) => ({ gene, plasmids: found.map((pair) => pair.plasmid) }))
    .sort((a, b) => b.plasmids.length - a.plasmids.length || byText(a.gene, b.gene));
  const mobilityColumn = (name) => ({
    ...numberColumn(
      name,
      name,
      (row) => row.plasmids.filter((plasmid) => (plasmid.mobility ?? "unknown") === name).length,
      count,
    ),
    group: "Plasmids that carry it, by mobility",
    meaning: VALUE_TERMS.mobility[name],
  });
  const columns = [
    nameColumn("gene", "gene"),
    numberColumn(
      "isolates",
      "isolates",
      (row) => distinct(row.plasmids.map((plasmid) => plasmid.sample)).length,
      count,
    ),
    ...[...MOBILITIES, "unknown"].map(mobilityColumn),
  ];
  return card(
    "resistance wide",
    "Can each resistance gene move?",
    hint(
      "Counts the listed plasmids. Mobility is unknown for one that may not be whole. Copies of a gene on the chromosome are not here.",
    ),
    dataTable({ name: "resistance-genes", columns, rows, pageSize: 15 }).node,
  );
}

const isolatesView = (unit, open) => [unitHeadline(unit), isolateCard(unit, open), resistanceCard(unit)];
