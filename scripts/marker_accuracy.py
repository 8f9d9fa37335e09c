#!/usr/bin/env python3
"""Measure the calls on circular plasmids, whole and damaged, and on long pieces that hold no relaxase."""
import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from measuring import Plasmob, Row, as_fasta, read_fasta, read_set, read_table, reverse_complement, show

CIRCULAR = "circular=true"
PIECES_PER_PLASMID = 10


def measure_whole(plasmob: Plasmob, plasmids: list[Row]) -> None:
    circles = as_fasta((one["bases"] for one in plasmids), CIRCULAR)
    pairs = list(zip(plasmids, plasmob.rows(circles, "classify")))
    mobile = [(plasmid, call) for plasmid, call in pairs if plasmid["mob"] != "non-mob"]
    show("whole plasmids that are not `plasmid`", (call["origin"] != "plasmid" for _, call in pairs))
    show("plasmids with a relaxase that get a right family",
         (call["mob"] in plasmid["mob"].split(",") for plasmid, call in mobile))
    show("plasmids with a relaxase that are called non-mob", (call["mob"] == "non-mob" for _, call in mobile))
    show("non-mob plasmids with a relaxase reported",
         (call["relaxases"] != "NA" for plasmid, call in pairs if plasmid["mob"] == "non-mob"))
    # The labels know nothing of oriTs.
    answers = [(plasmid["mobility"].replace("non-mobilizable", "no-relaxase"),
                call["mobility"].replace("oriT-only", "no-relaxase")) for plasmid, call in pairs]
    show("mobility right", (truth == called for truth, called in answers))
    for (truth, called), count in Counter(pair for pair in answers if pair[0] != pair[1]).most_common():
        print(f"  {truth} called {called}: {count}")


def from_gene(bases: str, gene: Row) -> tuple[str, range]:
    """The circle read from the start of a gene's open frame, and the bases of its domain."""
    start, end = int(gene["start"]), int(gene["end"])
    origin = (start if gene["strand"] == "+" else end) % len(bases)
    turned = bases[origin:] + bases[:origin]
    return (turned if gene["strand"] == "+" else reverse_complement(turned),
            range(3 * int(gene["domain_start"]), 3 * int(gene["domain_end"])))


def measure_damaged(plasmob: Plasmob, plasmids: list[Row], relaxases: dict[str, list[Row]]) -> None:
    rng = random.Random(1)
    single = [(one, relaxases[one["id"]][0]) for one in plasmids if len(relaxases[one["id"]]) == 1]

    def cut_open(bases: str, middle: int, _: int) -> str:
        turned = bases[middle:] + bases[:middle]
        return turned + turned[:rng.randint(55, 141)]

    def lose_base(bases: str, middle: int, _: int) -> str:
        return bases[:middle] + bases[middle + 1:]

    def use_code_4(bases: str, _: int, frame: int) -> str:
        codons = (bases[place:min(place + 3, frame)] for place in range(0, frame, 3))
        return "".join("TGA" if codon == "TGG" else codon for codon in codons) + bases[frame:]

    def add_indels(bases: str, _: int, __: int) -> str:
        return "".join(base if rng.random() >= 0.01 else rng.choice(("", base + rng.choice("ACGT")))
                       for base in bases)

    def calls_after(damage: Callable[[str, int, int], str]) -> list[tuple[str, str]]:
        damaged = []
        for plasmid, gene in single:
            bases, domain = from_gene(plasmid["bases"], gene)
            damaged.append(damage(bases, domain[len(domain) // 2], int(gene["end"]) - int(gene["start"])))
        calls = plasmob.rows(as_fasta(damaged, CIRCULAR), "mob")
        return [(gene["gene"], call["class"]) for (_, gene), call in zip(single, calls)]

    for what, damage in (("origin in mid-relaxase with a terminal repeat of 55 to 141 bp", cut_open),
                         ("one base deleted in mid-relaxase", lose_base),
                         ("TGG to TGA throughout the relaxase", use_code_4)):
        show(f"right family, {what}", (truth == called for truth, called in calls_after(damage)))
    noisy = calls_after(add_indels)
    show("right family, with 1% indels", (truth == called for truth, called in noisy))
    show("called non-mob, with 1% indels", (called == "non-mob" for _, called in noisy))


def measure_pieces(plasmob: Plasmob, plasmids: list[Row], relaxases: dict[str, list[Row]]) -> None:
    rng = random.Random(1)
    pieces: list[tuple[str, str]] = []
    for plasmid in plasmids:
        bases = plasmid["bases"]
        if plasmid["mobility"] != "conjugative" or "," in plasmid["mob"] or len(bases) < 20_000:
            continue
        taken = [place % len(bases) for gene in relaxases[plasmid["id"]]
                 for place in range(int(gene["start"]), int(gene["end"]))]
        for _ in range(PIECES_PER_PLASMID):
            length = rng.randint(20_000, min(100_000, len(bases)))
            start = rng.randint(0, len(bases) - length)
            if not any(start <= place < start + length for place in taken):
                pieces.append((plasmid["mob"], bases[start:start + length]))
    print(f"{len(pieces)} pieces of 20 to 100 kb of conjugative plasmids, without the relaxase:")
    for task in ("trans", "mob"):
        rows = plasmob.rows(as_fasta(bases for _, bases in pieces), task)
        calls = Counter("right family" if row["class"] == family else
                        "other family" if row["class"].startswith("MOB") else row["class"]
                        for (family, _), row in zip(pieces, rows))
        print(f"  {task}:", ", ".join(f"{name} {n / len(pieces):.3f}" for name, n in calls.most_common()))


def measure_genes(plasmob: Plasmob, path: Path) -> None:
    families = [line[1:].partition("|")[0] for line in path.read_text().splitlines() if line.startswith(">")]
    for options in ((), ("--no-screen",)):
        calls = plasmob.rows("", "mob", str(path), *options)
        show(" ".join(("known relaxases found in the right family", *options)),
             (call["relaxases"].split(",")[0] == family for family, call in zip(families, calls)))


def measure_chromosomes(plasmob: Plasmob, paths: list[Path]) -> None:
    chromosomes = [bases for path in paths for header, bases in read_fasta(path).items()
                   if len(bases) > 1_000_000 and "plasmid" not in header]
    for options in ((), ("--complete",)):
        show(" ".join(("closed chromosomes that are `chromosome`", *options)),
             (call["origin"] == "chromosome"
              for call in plasmob.rows(as_fasta(chromosomes), "classify", *options)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", help="of PREFIX.fa.*, PREFIX.tsv and PREFIX.genes.tsv")
    parser.add_argument("--relaxases", type=Path, help="a FASTA file of genes, each named FAMILY|ACCESSION")
    parser.add_argument("--genomes", type=Path, nargs="+", help="closed genomes, in FASTA")
    Plasmob.add_options(parser)
    options = parser.parse_args()
    plasmob = Plasmob(options)
    plasmids = read_set(options.prefix)
    relaxases = defaultdict(list)
    for gene in read_table(Path(f"{options.prefix}.genes.tsv").read_text()):
        if gene["gene"].startswith("MOB"):
            relaxases[gene["id"]].append(gene)
    if options.relaxases:
        measure_genes(plasmob, options.relaxases)
    if options.genomes:
        measure_chromosomes(plasmob, options.genomes)
    measure_whole(plasmob, plasmids)
    measure_damaged(plasmob, plasmids, relaxases)
    measure_pieces(plasmob, plasmids, relaxases)


if __name__ == "__main__":
    main()
