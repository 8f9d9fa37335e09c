// What every column and value means, for a reader who has no manual.

const LEVELS = ["origin", "trans", "mob"];
const LEVEL_TITLES = { origin: "Origin", trans: "Transmissibility", mob: "Relaxase family" };

/** By the name that the column has in plasmob's tables: its heading, and its meaning. */
const COLUMN_TERMS = {
  id: ["id", "The name of the contig, bin or plasmid."],
  sample: ["sample", "The input that the row came from: a metagenome, a genome or an isolate."],
  length: ["length", "In base pairs."],
  topology: ["topology", "Circular or linear, where the file or a repeat at the ends says so."],
  depth: ["depth", "Read depth, as the assembler gave it."],
  origin: [
    "origin",
    "What kind of molecule the DNA is from. Tables of plasmob 0.1.0 tell only chromosomes apart.",
  ],
  trans: [
    "transmissibility",
    "Whether the plasmid that this DNA is from can move between bacteria. A contig need not hold the genes itself.",
  ],
  mob: ["family", "The MOB family of that plasmid's relaxase, the enzyme that starts transfer."],
  mobility: [
    "mobility",
    "How it moves, by the genes found. All but conjugative are given only for a whole plasmid.",
  ],
  evidence: ["evidence", "What transmissibility and family rest on: a gene search, or a prediction."],
  replicons: ["replicons", "Replication regions found, by PlasmidFinder's names: the Inc or rep types."],
  relaxases: ["relaxases", "The families of the relaxase genes found with a confidence of 0.5 or more."],
  markers: [
    "marker genes",
    "Every hit to a transfer gene, with its confidence from 0 to 1. Below 0.5 a hit is weak.",
  ],
  mpf: [
    "mating pair",
    "The type of the mating-pair formation (MPF) system, which joins donor and recipient.",
  ],
  orit: ["oriT", "Origins of transfer found, by the relaxase family that cuts each."],
  genes: [
    "resistance genes",
    "From the table that was given to --amr. Empty if that lists none here, or if none was given.",
  ],
  nearest: ["nearest plasmid", "The most similar reference plasmid."],
  nearest_distance: [
    "distance",
    "Mash distance to the nearest plasmid: 0 is identical, and 0.05 about 95% identical.",
  ],
  host: [
    "host",
    "The lowest taxon that holds the hosts of the near reference plasmids; not a tested host range.",
  ],
  known: [
    "known",
    "The share of its protein fragments that the training plasmids hold. Below about 0.1 it is novel, and predictions are weak.",
  ],
  contigs: ["contigs", "How many contigs it is made of."],
  copy_number: ["copy number", "Its read depth over the chromosome's."],
  deciding_contig: ["deciding contig", "The contig whose genes settled the call."],
  trans_score: [
    "score for transmissible",
    "From 0 to 1: the probability of being transmissible, if it is a plasmid. Under --signature-only it is no probability.",
  ],
  originScores: ["scores for origin", "The probability of each origin."],
  mobScores: [
    "scores for family",
    "The probability of each family, if it is a plasmid. Under --signature-only they are no probabilities.",
  ],
  note: ["note", "Why an answer is missing, or what to beware of."],
};

const VALUE_TERMS = {
  origin: {
    plasmid: "Plasmid DNA.",
    "assumed plasmid": "Taken for plasmid DNA without a check, as under --no-screen or --signature-only.",
    chromosome: "From a bacterial or archaeal chromosome.",
    virus: "From a phage or another virus.",
    eukaryote: "From a eukaryote, such as the host.",
    uncertain: "No origin is likely enough to call.",
    "no score": "Too short, or with too many unknown bases, to be scored.",
  },
  trans: {
    transmissible:
      "From a plasmid that has a relaxase, and so can move by conjugation, alone or with a helper.",
    "non-transmissible": "From a plasmid without a relaxase.",
    uncertain: "The evidence is too weak to call either way.",
  },
  mob: {
    MOBB: "Typical of Bacteroides and its relatives.",
    MOBC: "Found in small mobilizable plasmids such as CloDF13, and in some large ones.",
    MOBF: "Typical of large conjugative plasmids, such as IncF, IncN and IncW.",
    MOBH: "Typical of very large conjugative plasmids, such as IncH and IncA/C.",
    MOBL: "Typical of Firmicutes. MOB-suite and older work count it as MOBP.",
    MOBM: "A rare family, known from Clostridium.",
    MOBP: "The most varied family: IncP, IncI and IncX, and ColE1-like plasmids.",
    MOBQ: "Typical of small mobilizable plasmids, such as IncQ.",
    MOBT: "Typical of integrated elements of Firmicutes, such as Tn916.",
    MOBV: "Typical of small mobilizable plasmids of Firmicutes, such as pMV158.",
    "non-mob": "From a plasmid without a relaxase.",
    uncertain: "No family leads clearly.",
  },
  mobility: {
    conjugative: "Has a relaxase, a coupling protein and VirB4, so it can probably move by itself.",
    mobilizable: "Has a relaxase, but needs the transfer system of another element.",
    "oriT-only": "Has an origin of transfer but no relaxase, so another element's relaxase may move it.",
    "no-relaxase": "A whole plasmid in which no relaxase or origin of transfer was found.",
  },
  evidence: {
    relaxase: "A relaxase gene was found. Trust it as you would an annotation.",
    "no-relaxase": "The plasmid is whole, and no relaxase was found in it.",
    homology: "A prediction from genes shared with known plasmids. Trust it as far as its score says.",
    signature: "A guess from base composition alone.",
  },
  markers: {
    T4CP: "The coupling protein, which brings the relaxase and its DNA to the secretion system.",
    VirB4: "The ATPase of the type IV secretion system, through which the DNA leaves.",
  },
};

const GENERAL_TERMS = [
  ["contig", "One sequence of an assembly. It may be a small part of a plasmid."],
  ["bin", "Contigs that another program grouped together, called as one."],
  ["isolate", "One strain, whose draft assembly plasmob recon sorted into plasmids."],
  ["NA", "Unknown, or it does not apply. The same goes for an empty cell."],
  [
    "estimated share",
    "From plasmob profile. It weighs every contig by its scores, uncertain ones too, so it suits comparing samples better than counting calls does.",
  ],
  [
    "95% interval",
    "The range in which the true share probably lies. It is the small print under an estimate.",
  ],
  [
    "share by depth",
    "The estimate with each contig weighed by its read depth too: nearer to the share of DNA in the sample than in the assembly.",
  ],
  ["window", "A stretch of a contig that was scored on its own."],
  ["codon entropy", "How evenly an amino acid's codons are used: 1 is evenly, and 0 is one codon alone."],
];

const definitions = (pairs) =>
  html(
    "dl",
    { class: "terms" },
    pairs.map(([term, meaning]) => html("div", {}, html("dt", {}, term), html("dd", {}, meaning))),
  );

/** A column's heading and meaning, with those of its values. */
function termOf(name) {
  const [title, meaning] = COLUMN_TERMS[name];
  return [title, [meaning, VALUE_TERMS[name] && definitions(Object.entries(VALUE_TERMS[name]))]];
}

const explanation = (pairs) =>
  html("details", {}, html("summary", {}, "What the columns and values mean"), definitions(pairs));

const termsView = () => [
  card("wide", "Words", definitions(GENERAL_TERMS)),
  card("wide", "Columns and their values", definitions(Object.keys(COLUMN_TERMS).map(termOf))),
];
