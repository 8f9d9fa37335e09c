#!/usr/bin/env python3
"""Measures how far codon entropy on plasmob's own genes is from that on the genes of `prodigal -p meta`."""

import argparse
import csv
import io
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path


def run(command: list[str]) -> tuple[str, float]:
    """Returns the command's output and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def rows_of(table: str, shortest: int) -> list[dict[str, str]]:
    rows = csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [row for row in rows if int(row["length"]) >= shortest]


def report_agreement(ours: list[dict[str, str]], theirs: list[dict[str, str]]) -> None:
    families = [name for name in ours[0] if name.startswith("iea_") and name != "iea_mean"]
    print(f"{len(ours)} records, {sum(int(row['length']) for row in ours)} bases")
    for name in ("genes", "codons"):
        totals = [sum(int(row[name]) for row in rows) for rows in (ours, theirs)]
        print(f"{name}: plasmob {totals[0]}, Prodigal {totals[1]}")
    for title, names in (("all 19 values", families), ("iea_stop", ["iea_stop"]), ("iea_mean", ["iea_mean"])):
        pairs = [(left[name], right[name]) for left, right in zip(ours, theirs) for name in names]
        # A value that only one side has counts as the largest difference that there can be.
        gaps = [float(pair[0] != pair[1]) if "NA" in pair else abs(float(pair[0]) - float(pair[1]))
                for pair in pairs]
        cuts = statistics.quantiles(gaps, n=20, method="inclusive")
        print(f"difference in {title}: median {cuts[9]:.4f}, 95th percentile {cuts[18]:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fasta", help="uncompressed, since Prodigal reads it too")
    parser.add_argument("--plasmob", default="build/plasmob")
    parser.add_argument("--gff", help="Prodigal's genes from an earlier run; no speeds are then compared")
    parser.add_argument("--shortest", type=int, default=20000, help="leave out records of fewer bases")
    arguments = parser.parse_args()

    iea = [arguments.plasmob, "iea", "--quiet", "--threads", "1", arguments.fasta]
    table, seconds = run(iea)
    ours = rows_of(table, arguments.shortest)
    if len(ours) < 2:
        parser.error(f"{arguments.fasta} has fewer than two records of {arguments.shortest} bases or more")
    with tempfile.TemporaryDirectory() as folder:
        gff = arguments.gff or str(Path(folder, "genes.gff"))
        if not arguments.gff:
            _, baseline = run(["prodigal", "-q", "-p", "meta", "-f", "gff", "-i", arguments.fasta, "-o", gff])
            print(f"CPU: plasmob {seconds:.2f} s, Prodigal {baseline:.1f} s; ratio {baseline / seconds:.0f}")
        report_agreement(ours, rows_of(run([*iea, "--gff", gff])[0], arguments.shortest))


if __name__ == "__main__":
    main()
