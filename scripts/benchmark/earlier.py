#!/usr/bin/env python3
"""Time plasmob beside an earlier release of its own, on inputs of every shape and on real assemblies."""
import argparse
import tempfile
from pathlib import Path

from inputs import Inputs
from run import Run, in_turn, plasmob, table

# A command, and the one of the earlier release that it is held against.
PAIRS = [("mob", "mob"), ("trans", "trans"), ("classify", "mob"), ("classify", "trans")]


def row_for(title: str, path: Path, earlier: Path) -> list[str]:
    times = in_turn(*(Run([earlier, words, "--quiet", path]) for words in ("mob", "trans")),
                    *(Run(plasmob(words, path)) for words in ("mob", "trans", "classify")), seconds=20)
    then, now = dict(zip(("mob", "trans"), times)), dict(zip(("mob", "trans", "classify"), times[2:]))
    return [title, *(f"{then[old] / now[new]:.2f}" for new, old in PAIRS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="the program of that release, which has its own models")
    parser.add_argument("plasmids", type=Path, help="plasmids that the models were not trained on")
    parser.add_argument("assemblies", type=Path, nargs="*", help="uncompressed FASTA files")
    arguments = parser.parse_args()
    rows = [row_for(path.stem, path, arguments.earlier) for path in arguments.assemblies]
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(arguments.plasmids, Path(folder), scale=0.05)
        rows += [row_for(inputs.title(shape), inputs.path(shape), arguments.earlier)
                 for shape in ("plasmids", "contigs", "reads", "contig")]
    print(table(["Input", *(f"`{new}` against `{old}`" for new, old in PAIRS)], rows))


if __name__ == "__main__":
    main()
