#!/usr/bin/env python3
"""Time plasmob on real assemblies beside Prodigal, and beside an earlier release of its own."""
import argparse
from pathlib import Path

from run import Run, in_turn, once, plasmob, table

COMMANDS = ["classify", "mob", "trans", "iea"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assemblies", type=Path, nargs="+", help="uncompressed FASTA files")
    parser.add_argument("--earlier", type=Path, help="the program of an earlier release")
    arguments = parser.parse_args()
    earlier = ["mob", "trans"] if arguments.earlier else []
    rows = []
    for path in arguments.assemblies:
        with open(path) as fasta:
            megabases = sum(len(line.strip()) for line in fasta if not line.startswith(">")) / 1e6
        prodigal = once(Run(["prodigal", "-q", "-p", "meta", "-i", path]))
        times = in_turn(*(Run(plasmob(words, path)) for words in COMMANDS),
                        *(Run([arguments.earlier, words, "--quiet", path]) for words in earlier))
        now = dict(zip(COMMANDS, times))
        rows.append([path.stem, f"{megabases:.1f}", f"{prodigal:.1f}", f"{now['classify']:.2f}",
                     *(f"{prodigal / seconds:.0f}" for seconds in now.values()),
                     *(f"{then / now[words]:.2f}" for words, then in zip(earlier, times[len(COMMANDS):]))])
    header = ["Input", "Mbp", "Prodigal, s", "`classify`, s", *(f"`{words}`" for words in COMMANDS),
              *(f"`{words}`, against the earlier" for words in earlier)]
    print(table(header, rows))


if __name__ == "__main__":
    main()
