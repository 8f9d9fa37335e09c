"""What the accuracy scripts share: labelled sets, and runs of plasmob."""
import argparse
import csv
import gzip
import io
import lzma
import subprocess
from collections.abc import Iterable
from pathlib import Path

Row = dict[str, str]
COMPLEMENT = str.maketrans("ACGT", "TGCA")


def reverse_complement(bases: str) -> str:
    return bases.translate(COMPLEMENT)[::-1]


def read_table(text: str) -> list[Row]:
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def read_fasta(path: Path) -> dict[str, str]:
    """By the whole header."""
    data = path.read_bytes()
    text = (gzip.GzipFile(fileobj=io.BytesIO(data)).read() if path.suffix == ".gz" else
            lzma.decompress(data) if path.suffix == ".xz" else data).decode()
    records = (record.partition("\n") for record in ("\n" + text).split("\n>")[1:])
    return {header: bases.replace("\n", "").upper() for header, _, bases in records}


def read_set(prefix: str) -> list[Row]:
    """The rows of PREFIX.tsv, each with its `bases` from PREFIX.fa.* or PREFIX.2.fa.*."""
    stem = Path(prefix)
    paths = [*stem.parent.glob(f"{stem.name}.fa.*"), *stem.parent.glob(f"{stem.name}.2.fa.*")]
    bases = {header.split()[0]: letters for path in paths for header, letters in read_fasta(path).items()}
    return [row | {"bases": bases[row["id"]]} for row in read_table(Path(f"{prefix}.tsv").read_text())]


def as_fasta(sequences: Iterable[str], mark: str = "") -> str:
    return "".join(f">s{number} {mark}\n{bases}\n" for number, bases in enumerate(sequences))


def show(what: str, flags: Iterable[bool]) -> None:
    flags = list(flags)
    print(f"{what}: {sum(flags)} of {len(flags)} ({sum(flags) / max(1, len(flags)):.3f})")


class Plasmob:
    @staticmethod
    def add_options(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--plasmob", default=Path(__file__).resolve().parent.parent / "build/plasmob")
        parser.add_argument("--models", help="a folder of other models than the shipped ones")

    def __init__(self, options: argparse.Namespace) -> None:
        self.program = options.plasmob
        self.models = ["--models", options.models] if options.models else []

    def text(self, given: str, *arguments: str) -> str:
        return subprocess.check_output([self.program, *arguments, "--quiet", *self.models], input=given,
                                       text=True)

    def rows(self, given: str, *arguments: str) -> list[Row]:
        return read_table(self.text(given, *arguments))
