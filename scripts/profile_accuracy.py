#!/usr/bin/env python3
"""Measure `plasmob profile` on plasmid fragments, alone and as 5% of a made-up metagenome.

The metagenome is the contigs of a file of chromosomal DNA, and viral fragments that are 5% of it too.
Fragments are 1 to 10 kb long, and drawn evenly over groups.
"""
import argparse
import math
import random
from collections import defaultdict
from pathlib import Path

from measuring import Plasmob, Row, as_fasta, read_fasta, read_set

SHARE = 0.05


def draw(records: list[Row], bases: float, rng: random.Random) -> list[Row]:
    by_group = defaultdict(list)
    for record in records:
        if len(record["bases"]) >= 1000:
            by_group[record["group"]].append(record)
    groups = list(by_group.values())
    fragments: list[Row] = []
    while bases > 0:
        record = rng.choice(rng.choice(groups))
        length = min(len(record["bases"]), round(1000 * math.pow(10, rng.random())))
        start = rng.randint(0, len(record["bases"]) - length)
        fragments.append(record | {"bases": record["bases"][start:start + length]})
        bases -= length
    return fragments


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plasmids", help="the prefix of a labelled set")
    parser.add_argument("viruses", help="the prefix of a labelled set that has some")
    parser.add_argument("chromosomes", type=Path, help="a FASTA file")
    parser.add_argument("--draws", type=int, default=20)
    Plasmob.add_options(parser)
    options = parser.parse_args()
    plasmob = Plasmob(options)
    plasmids = [one for one in read_set(options.plasmids) if one["source"] != "elements"]
    viruses = [one for one in read_set(options.viruses) if one["mob"] == "virus"]
    chromosomes = list(read_fasta(options.chromosomes).values())
    chromosomal_bases = sum(map(len, chromosomes))
    wanted = chromosomal_bases * SHARE / (1 - 2 * SHARE)

    def profile(sequences: list[str]) -> dict[str, Row]:
        return {row["class"]: row for row in plasmob.rows(as_fasta(sequences), "profile")}

    def with_interval(row: Row) -> str:
        return f"{row['share']} ({row['low']}-{row['high']})"

    print("transmissible\talone\tin the metagenome\tplasmid\tin the metagenome")
    for seed in range(options.draws):
        rng = random.Random(seed)
        fragments = draw(plasmids, wanted, rng)
        own = [one["bases"] for one in fragments]
        metagenome = own + chromosomes + [one["bases"] for one in draw(viruses, wanted, rng)]
        mobile = sum(len(one["bases"]) for one in fragments if one["mob"] != "non-mob")
        alone, mixed = profile(own), profile(metagenome)
        print(f"{mobile / sum(map(len, own)):.4f}", with_interval(alone["transmissible"]),
              with_interval(mixed["transmissible"]), f"{sum(map(len, own)) / sum(map(len, metagenome)):.4f}",
              with_interval(mixed["plasmid"]), sep="\t")


if __name__ == "__main__":
    main()
