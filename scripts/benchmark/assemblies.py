#!/usr/bin/env python3
"""Time plasmob on real assemblies beside Prodigal. A GFA file is timed with `recon` too."""
import argparse
import tempfile
from pathlib import Path

from inputs import read_sequences, write_fasta
from run import Run, in_turn, once, plasmob, table

COMMANDS = ["classify", "mob", "trans", "iea"]


def row_for(path: Path, fasta: Path) -> list[str]:
    megabases = write_fasta(fasta, read_sequences(path)) / 1e6
    prodigal = once(Run(["prodigal", "-q", "-p", "meta", "-i", fasta]))
    is_graph = path.suffix == ".gfa"
    times = in_turn(*(Run(plasmob(words, path)) for words in COMMANDS + ["recon"] * is_graph))
    return [path.stem, f"{megabases:.1f}", f"{prodigal:.1f}", f"{times[0]:.2f}",
            *(f"{prodigal / seconds:.0f}" for seconds in times), *[""] * (not is_graph)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assemblies", type=Path, nargs="+", help="uncompressed FASTA or GFA files")
    with tempfile.TemporaryDirectory() as folder:
        rows = [row_for(path, Path(folder, "contigs.fa")) for path in parser.parse_args().assemblies]
    ratios = [f"`{words}`" for words in [*COMMANDS, "recon"]]
    print(table(["Input", "Mbp", "Prodigal, s", "`classify`, s", *ratios], rows))


if __name__ == "__main__":
    main()
