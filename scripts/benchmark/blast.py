#!/usr/bin/env python3
"""Time `classify --complete` beside the BLAST searches that type the same plasmids."""
import argparse
import tempfile
from pathlib import Path

from inputs import read_sequences, write_fasta
from run import Run, in_turn, once, plasmob, table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plasmids", type=Path)
    parser.add_argument("--probes", type=Path, nargs="+", required=True, help="replicons and oriTs, in FASTA")
    parser.add_argument("--proteins", type=Path, required=True, help="relaxases, in FASTA")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fasta = Path(folder, "plasmids.fa")
        megabases = write_fasta(fasta, read_sequences(arguments.plasmids)) / 1e6
        once(Run(["makeblastdb", "-dbtype", "nucl", "-in", fasta]))
        options = ["-db", fasta, "-outfmt", 6, "-evalue", "1e-5", "-max_target_seqs", 100_000]
        blastn = sum(once(Run(["blastn", "-task", "blastn", "-query", probes, *options]))
                     for probes in arguments.probes)
        tblastn = once(Run(["tblastn", "-query", arguments.proteins, *options]))
        own, = in_turn(Run(plasmob("classify --complete", fasta)))
    cells = [f"{value:.1f}" for value in (megabases, blastn, tblastn, own)]
    print(table(["Mbp", "`blastn`, s", "`tblastn`, s", "plasmob, s", "Times as fast"],
                [[*cells, f"{(blastn + tblastn) / own:.0f}"]]))


if __name__ == "__main__":
    main()
