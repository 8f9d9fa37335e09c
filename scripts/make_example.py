#!/usr/bin/env python3
"""Prints examples/contigs.fa, cut from public GenBank records of Klebsiella pneumoniae.

The records come from Debian's package kleborate-examples. An id is an accession, with the
one-based range of a piece.
"""

import lzma
import sys
from pathlib import Path

GENOMES = Path("/usr/share/doc/kleborate/examples/data")
LINE_WIDTH = 80

# Accession, range (None for the whole record), description.
PIECES: list[tuple[str, tuple[int, int] | None, str]] = [
    ("CP000649.1", (66001, 107576), "MGH 78578 plasmid pKPN4, transfer region"),
    ("CP003226.1", None, "HS11286 plasmid pKPHS4, complete"),
    ("CP003227.1", None, "HS11286 plasmid pKPHS5, complete"),
    ("CP000651.1", None, "MGH 78578 plasmid pKPN6, complete"),
    ("CP003223.1", (40001, 55000), "HS11286 plasmid pKPHS1, piece"),
    ("CP000648.1", (169001, 170200), "MGH 78578 plasmid pKPN3, fragment with the start of the relaxase gene"),
    ("CP000648.1", (155001, 155800), "MGH 78578 plasmid pKPN3, fragment of the transfer region"),
    ("CP003224.1", (20001, 20400), "HS11286 plasmid pKPHS2, fragment"),
    ("CP003223.1", (90001, 90300), "HS11286 plasmid pKPHS1, fragment"),
    ("CP003200.1", (2000001, 2025000), "HS11286 chromosome, piece"),
]


def read_records() -> dict[str, str]:
    records = {}
    for path in GENOMES.glob("*.fna.xz"):
        for record in ("\n" + lzma.decompress(path.read_bytes()).decode()).split("\n>")[1:]:
            header, *lines = record.splitlines()
            records[header.split()[0]] = "".join(lines)
    return records


def main() -> None:
    records = read_records()
    if not records:
        sys.exit(f"No genomes in {GENOMES}: install Debian's kleborate-examples.")
    for accession, span, description in PIECES:
        name, sequence = accession, records[accession]
        if span:
            name, sequence = f"{accession}:{span[0]}-{span[1]}", sequence[span[0] - 1:span[1]]
        print(f">{name} Klebsiella pneumoniae {description}")
        for start in range(0, len(sequence), LINE_WIDTH):
            print(sequence[start:start + LINE_WIDTH])


if __name__ == "__main__":
    main()
