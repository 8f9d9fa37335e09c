#!/usr/bin/env python3
"""Measure how often `plasmob bin` gives a bin of pieces the MOB class of the plasmid they were cut from.

Each plasmid of 20 kb or more with one class is cut, end to end, into pieces of 1 to 10 kb on random strands.
A bin that is called uncertain or chromosomal counts as wrong.
"""
import argparse
import csv
import gzip
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

SHORTEST_PLASMID = 20_000
SHORTEST_PIECE, LONGEST_PIECE = 1000, 10_000
COMPLEMENT = str.maketrans("ACGT", "TGCA")


def plasmids(prefix: str) -> Iterator[tuple[str, str, str]]:
    """Yield the id, class and bases of each plasmid that counts."""
    with open(f"{prefix}.tsv") as table:
        classes = {row["id"]: row["mob"] for row in csv.DictReader(table, delimiter="\t")}
    with gzip.open(f"{prefix}.fa.gz", "rt") as fasta:
        for record in fasta.read()[1:].split("\n>"):
            header, *lines = record.splitlines()
            name, bases = header.split()[0], "".join(lines).upper()
            if len(bases) >= SHORTEST_PLASMID and "," not in classes[name]:
                yield name, classes[name], bases


def pieces(bases: str, rng: random.Random) -> Iterator[str]:
    while bases:
        left = len(bases)
        size = left if left <= LONGEST_PIECE else rng.randint(SHORTEST_PIECE,
                                                              min(LONGEST_PIECE, left - SHORTEST_PIECE))
        piece, bases = bases[:size], bases[size:]
        yield piece if rng.random() < 0.5 else piece.translate(COMPLEMENT)[::-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", help="PREFIX.fa.gz, and PREFIX.tsv with the columns id and mob")
    parser.add_argument("--plasmob", default=Path(__file__).resolve().parent.parent / "build/plasmob")
    parser.add_argument("--models", help="a folder of other models than the shipped ones")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    rng = random.Random(options.seed)
    truth, contigs = {}, []
    for name, label, bases in plasmids(options.prefix):
        truth[name] = label
        contigs += [(name, piece) for piece in pieces(bases, rng)]
    rng.shuffle(contigs)

    def plasmob(text: str, *arguments: str) -> str:
        models = ["--models", options.models] if options.models else []
        return subprocess.run([options.plasmob, *arguments, "--quiet", *models], input=text, text=True,
                              stdout=subprocess.PIPE, check=True).stdout

    calls = plasmob("".join(f">c{i}\n{piece}\n" for i, (_, piece) in enumerate(contigs)), "mob")
    with tempfile.NamedTemporaryFile("w") as bins:
        bins.write("contig\tbin\n" + "".join(f"c{i}\t{name}\n" for i, (name, _) in enumerate(contigs)))
        bins.flush()
        print("options\tbins of\tright\tbins\tshare")
        for flags in (("--complete",), ()):
            rows = csv.DictReader(plasmob(calls, "bin", "-b", bins.name, *flags).splitlines(), delimiter="\t")
            found = {row["id"]: row["class"] for row in rows}
            with_relaxase = [name for name in truth if truth[name] != "non-mob"]
            for group, names in (("all plasmids", list(truth)), ("plasmids with a relaxase", with_relaxase)):
                right = sum(found[name] == truth[name] for name in names)
                share = f"{right / len(names):.3f}" if names else "NA"
                print(" ".join(flags) or "default", group, right, len(names), share, sep="\t")


if __name__ == "__main__":
    main()
