"""The benchmark's inputs, cut at random from real plasmids."""
import gzip
import random
import subprocess
from pathlib import Path
from typing import Iterable

SHAPES = {
    "contig": "one 2 kb contig",
    "reads": "{reads:,} reads of 150 bp",
    "contigs": "{contigs:,} contigs of 0.3 to 2 kb",
    "plasmids": "whole plasmids",
    "record": "one 10 Mbp record",
}


def read_sequences(path: Path) -> list[str]:
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()
    if path.suffix == ".gfa":
        return [line.split("\t")[2] for line in text.splitlines() if line.startswith("S\t")]
    return [record.partition("\n")[2].replace("\n", "") for record in ("\n" + text).split("\n>")[1:]]


def write_fasta(path: Path, sequences: Iterable[str]) -> int:
    """Return the number of bases."""
    bases = 0
    with open(path, "w") as fasta:
        for number, sequence in enumerate(sequences):
            fasta.write(f">s{number}\n{sequence}\n")
            bases += len(sequence)
    return bases


class Inputs:
    """Writes NAME.fa for each shape and its gzipped twin, and smaller samples for the slow baselines."""

    def __init__(self, source: Path, folder: Path, scale: float) -> None:
        self.folder = folder
        self.counts = {"reads": round(2_000_000 * scale), "contigs": round(300_000 * scale)}
        self.random = random.Random(1)
        self.plasmids = read_sequences(source)
        self.random.shuffle(self.plasmids)
        self.joined = "".join(self.plasmids)
        shapes: dict[str, Iterable[str]] = {
            "contig": self.pieces(1, 2000, 2000),
            "reads": self.pieces(self.counts["reads"], 150, 150),
            "contigs": self.pieces(self.counts["contigs"], 300, 2000),
            "plasmids": self.plasmids,
            "record": [self.joined[:10_000_000]],
        }
        self.bases = {name: write_fasta(self.path(name), sequences) for name, sequences in shapes.items()}
        subprocess.run(["gzip", "-1", "--keep", *map(self.path, shapes)], check=True)

    def path(self, name: str, suffix: str = ".fa") -> Path:
        return self.folder / (name + suffix)

    def title(self, shape: str) -> str:
        return SHAPES[shape].format(**self.counts)

    def pieces(self, count: int, shortest: int, longest: int) -> Iterable[str]:
        for _ in range(count):
            start = self.random.randrange(len(self.joined) - longest)
            yield self.joined[start:start + self.random.randint(shortest, longest)]

    def sample(self, shape: str, bases: int) -> Path:
        """The first records of a shape, up to about `bases`."""
        path = self.path(f"{shape}-{bases}")
        with open(self.path(shape)) as source, open(path, "w") as sample:
            while bases > 0 and (header := source.readline()):
                bases -= sample.write(header + source.readline()) - len(header)
        return path

    def call_table(self, scored: Path, rows: int) -> tuple[Path, Path]:
        """A table of `rows` calls, those of `scored` under new ids, and a table of their bins."""
        header, *calls = scored.read_text().splitlines()
        ids = [f"k141_{number}" for number in range(rows)]
        self.random.shuffle(ids)
        table, bins = self.path("calls", ".tsv"), self.path("bins", ".tsv")
        with open(table, "w") as out:
            out.write(header + "\n")
            for number, name in enumerate(ids):
                out.write(name + "\t" + calls[number % len(calls)].partition("\t")[2] + "\n")
        self.random.shuffle(ids)
        bins.write_text("contig\tbin\n" + "".join(f"{name}\tbin{n // 20}\n" for n, name in enumerate(ids)))
        return table, bins
