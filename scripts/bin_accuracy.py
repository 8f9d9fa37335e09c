#!/usr/bin/env python3
"""Measure how often `plasmob bin` gives a bin of pieces the MOB class of the plasmid they were cut from.

Each plasmid of 20 kb or more with one class is cut, end to end, into pieces of 1 to 10 kb on random strands.
A bin that is called uncertain or chromosomal counts as wrong.
"""
import argparse
import random
import tempfile
from collections.abc import Iterator

from measuring import Plasmob, as_fasta, read_set, reverse_complement

SHORTEST_PLASMID = 20_000
SHORTEST_PIECE, LONGEST_PIECE = 1000, 10_000


def pieces(bases: str, rng: random.Random) -> Iterator[str]:
    while bases:
        left = len(bases)
        size = left if left <= LONGEST_PIECE else rng.randint(SHORTEST_PIECE,
                                                              min(LONGEST_PIECE, left - SHORTEST_PIECE))
        piece, bases = bases[:size], bases[size:]
        yield piece if rng.random() < 0.5 else reverse_complement(piece)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", help="PREFIX.fa.*, and PREFIX.tsv with the columns id and mob")
    Plasmob.add_options(parser)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    rng = random.Random(options.seed)
    truth, contigs = {}, []
    for plasmid in read_set(options.prefix):
        if len(plasmid["bases"]) >= SHORTEST_PLASMID and "," not in plasmid["mob"]:
            truth[plasmid["id"]] = plasmid["mob"]
            contigs += [(plasmid["id"], piece) for piece in pieces(plasmid["bases"], rng)]
    rng.shuffle(contigs)

    plasmob = Plasmob(options)
    calls = plasmob.text(as_fasta(piece for _, piece in contigs), "mob")
    with tempfile.NamedTemporaryFile("w") as bins:
        bins.write("contig\tbin\n" + "".join(f"s{i}\t{name}\n" for i, (name, _) in enumerate(contigs)))
        bins.flush()
        print("options\tbins of\tright\tbins\tshare")
        for flags in (("--complete",), ()):
            found = {row["id"]: row["class"] for row in plasmob.rows(calls, "bin", "-b", bins.name, *flags)}
            with_relaxase = [name for name in truth if truth[name] != "non-mob"]
            for group, names in (("all plasmids", list(truth)), ("plasmids with a relaxase", with_relaxase)):
                right = sum(found[name] == truth[name] for name in names)
                share = f"{right / len(names):.3f}" if names else "NA"
                print(" ".join(flags) or "default", group, right, len(names), share, sep="\t")


if __name__ == "__main__":
    main()
