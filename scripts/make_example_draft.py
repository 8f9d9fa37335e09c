#!/usr/bin/env python3
"""Prints examples/draft.gfa, before compression: SPAdes's graph of reads simulated from a toy isolate.

The isolate is a piece of the chromosome of Klebsiella pneumoniae HS11286 and three of its plasmids.
It needs Debian's packages kleborate-examples and spades.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from make_example import GENOMES, read_records

# Accession, bases to take from its start (None for the whole circle), copies for each chromosome.
REPLICONS: list[tuple[str, int | None, float]] = [
    ("CP003200.1", 100_000, 1),
    ("CP003224.1", None, 2.5),
    ("CP003225.1", None, 1.4),
    ("CP003226.1", None, 8),
]
CHROMOSOME_DEPTH = 25
READ = 150
INSERT = 400
COMPLEMENT = str.maketrans("ACGT", "TGCA")


def main() -> None:
    records = read_records()
    if not records:
        sys.exit(f"No genomes in {GENOMES}: install Debian's kleborate-examples.")
    draw = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/reads.fa", "w") as reads:
            for accession, bases, copies in REPLICONS:
                whole = records[accession]
                sequence = whole[:bases] if bases else whole + whole[:INSERT]
                starts = len(sequence) - INSERT
                for pair in range(int(starts * copies * CHROMOSOME_DEPTH / (2 * READ))):
                    start = draw.randrange(starts)
                    insert = sequence[start:start + INSERT]
                    for read in (insert[:READ], insert[-READ:].translate(COMPLEMENT)[::-1]):
                        reads.write(f">{accession}.{pair}\n{read}\n")
        subprocess.run(["spades.py", "--only-assembler", "-k", "77", "-t", "1", "--12", f"{folder}/reads.fa",
                        "-o", f"{folder}/out"], check=True, stdout=sys.stderr)
        print(Path(folder, "out/assembly_graph_with_scaffolds.gfa").read_text(), end="")


if __name__ == "__main__":
    main()
