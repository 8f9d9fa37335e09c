// Codon entropy as a heat map.

/** Real entropies crowd near 1, so the colours span only the upper part of the scale. */
const DARKEST_ENTROPY = 0.4;

function heat(entropy) {
  const bias = Math.min(1, (1 - entropy) / (1 - DARKEST_ENTROPY));
  return { colour: `hsl(215 70% ${97 - 67 * bias}%)`, dark: bias > 0.66 };
}

function heatColumn(name, i, fewCodons) {
  return {
    name: `iea_${name}`,
    title: name,
    kind: "heat",
    value: (row) => row.entropies[i],
    show: (row) => decimal(row.entropies[i]),
    attributes(row) {
      const codons = row.codons[i] ?? 0;
      const title = `${name}: ${count(codons)} codons`;
      if (codons < fewCodons) return { title, class: "heat few" };
      const { colour, dark } = heat(row.entropies[i]);
      return { title, style: `background:${colour};color:${dark ? "white" : "#10161d"}` };
    },
  };
}

function entropyView(entropy) {
  const columns = [
    numberColumn("length", "length", (row) => row.length, bases),
    ...entropy.aminoAcids.map((name, i) => heatColumn(name, i, entropy.fewCodons)),
  ];
  const scaleKey = (value) =>
    key(value === DARKEST_ENTROPY ? `${value} or less` : String(value), heat(value).colour);
  const scale = () => html("div", { class: "scale" }, [1, 0.8, 0.6, DARKEST_ENTROPY].map(scaleKey));
  const sample = nameColumn("sample", "sample");
  return [
    card(
      "by-sample wide",
      "Codon entropy by sample",
      hint(
        "A column for each amino acid, by its letter. 1 is even use of its codons, and 0 is one codon alone. ",
        `Each value is the mean over the sample's records that have ${entropy.fewCodons} such codons or more, `,
        "weighted by their codons.",
      ),
      dataTable({
        name: "sample-entropies",
        columns: [sample, ...columns],
        rows: entropy.samples,
        pageSize: 10,
      }).node,
      scale(),
    ),
    card(
      "rows wide",
      "Codon entropy by record",
      hint(
        shortlistHint(entropy.rows.length, entropy.records, "the longest"),
        `A value from fewer than ${entropy.fewCodons} codons is biased low, and is left uncoloured.`,
      ),
      dataTable({
        name: "entropies",
        columns: [nameColumn("id", "record"), sample, ...columns],
        rows: entropy.rows,
        pageSize: 25,
      }).node,
      scale(),
    ),
  ];
}
