#!/usr/bin/env python3
"""Measure the marker search on labelled plasmids, and the calls on long pieces that hold no relaxase."""
import argparse
import csv
import gzip
import io
import random
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

Row = dict[str, str]
PIECES_PER_PLASMID = 10


def read_table(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def run(plasmob: list[str], arguments: list[str], fasta: str) -> list[Row]:
    command = [plasmob[0], *arguments, *plasmob[1:], "--quiet"]
    return read_table(subprocess.check_output(command, input=fasta, text=True))


def show(what: str, flags: list[bool]) -> None:
    print(f"{what}: {sum(flags)} of {len(flags)} ({sum(flags) / max(1, len(flags)):.3f})")


def places(gene: Row, length: int) -> set[int]:
    return {place % length for place in range(int(gene["start"]), int(gene["end"]))}


def measure_markers(plasmob: list[str], fasta: str, labels: dict[str, Row], relaxases: list[Row]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        calls = run(plasmob, ["mob", "--complete", "--genes", f"{folder}/hits.gff3"], fasta)
        features = [line.split("\t") for line in Path(folder, "hits.gff3").read_text().splitlines()[1:]]
    middles = defaultdict(list)
    for name, _, kind, start, end, *_, attributes in features:
        about = dict(pair.split("=") for pair in attributes.split(";"))
        if kind == "protein_match" and float(about["confidence"]) >= 0.5:
            middles[name, about["Name"]].append((int(start) + int(end)) // 2 % int(labels[name]["length"]))
    show("relaxases with a sure hit of their family on them",
         [not places(gene, int(labels[gene["id"]]["length"])).isdisjoint(middles[gene["id"], gene["gene"]])
          for gene in relaxases])
    show("non-mob plasmids with a relaxase reported",
         [call["relaxases"] != "NA" for call in calls if labels[call["id"]]["mob"] == "non-mob"])
    show("mobility right",
         [call["mobility"].replace("no-relaxase", "non-mobilizable") == labels[call["id"]]["mobility"]
          for call in calls])


def measure_pieces(plasmob: list[str], bases: dict[str, str], labels: dict[str, Row],
                   relaxases: list[Row]) -> None:
    rng = random.Random(1)
    pieces: list[str] = []
    for name, label in labels.items():
        if label["mobility"] != "conjugative" or "," in label["mob"] or len(bases[name]) < 20_000:
            continue
        taken = set().union(*(places(gene, len(bases[name])) for gene in relaxases if gene["id"] == name))
        for _ in range(PIECES_PER_PLASMID):
            length = rng.randint(20_000, min(100_000, len(bases[name])))
            start = rng.randint(0, len(bases[name]) - length)
            if not any(start <= place < start + length for place in taken):
                pieces.append(f">{label['mob']}_{len(pieces)}\n{bases[name][start:start + length]}\n")
    print(f"{len(pieces)} pieces of 20 to 100 kb of conjugative plasmids, without the relaxase:")
    for task in ("trans", "mob"):
        calls = Counter("right family" if call["id"].startswith(call["class"]) else
                        "other family" if call["class"].startswith("MOB") else call["class"]
                        for call in run(plasmob, [task], "".join(pieces)))
        print(f"  {task}:", ", ".join(f"{name} {n / len(pieces):.3f}" for name, n in calls.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", help="of PREFIX.fa.gz, PREFIX.tsv and PREFIX.genes.tsv")
    parser.add_argument("--plasmob", default=str(Path(__file__).resolve().parent.parent / "build/plasmob"))
    parser.add_argument("--models")
    arguments = parser.parse_args()
    plasmob = [arguments.plasmob, *(["--models", arguments.models] if arguments.models else [])]
    fasta = gzip.decompress(Path(f"{arguments.prefix}.fa.gz").read_bytes()).decode()
    bases = {record.split()[0]: "".join(record.splitlines()[1:]) for record in fasta[1:].split("\n>")}
    labels = {row["id"]: row for row in read_table(Path(f"{arguments.prefix}.tsv").read_text())}
    genes = read_table(Path(f"{arguments.prefix}.genes.tsv").read_text())
    relaxases = [gene for gene in genes if gene["gene"].startswith("MOB")]
    measure_markers(plasmob, fasta, labels, relaxases)
    measure_pieces(plasmob, bases, labels, relaxases)


if __name__ == "__main__":
    main()
