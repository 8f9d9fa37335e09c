#!/usr/bin/env python3
"""Measures `plasmob extend`, and how contigs find their source: docs/extend.md and docs/relatives.md.

  sources      pieces of the reference plasmids, as they are and mutated
  gain         fragments of novel test plasmids, before and after those plasmids are added
  calibration  fits `mob` on half of the training groups, and extends it with the other half;
               --models names such a fit from an earlier run
  scale        time and memory, with mutated copies of the training plasmids

CORPUS holds the sets `train` and `test`, as for scripts/train_models.
"""
import argparse
import math
import random
import subprocess
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from measuring import Plasmob, Row, as_fasta, read_set, read_table, show

NOVEL_DISTANCE = 0.1
QUICK_FIT = "--combiner-fragments 40000 --forest-fragments 5000 --trees 24 --folds 2".split()
NEXT_BASE = dict(zip(b"ACGT", (b"CGT", b"AGT", b"ACT", b"ACG")))


def mutated(bases: str, rate: float, rng: random.Random) -> str:
    letters = bytearray(bases, "ascii")
    place = -1
    while rate > 0 and (place := place + 1 + int(rng.expovariate(rate))) < len(letters):
        letters[place] = NEXT_BASE.get(letters[place], b"NNN")[int(3 * rng.random())]
    return letters.decode()


def pieces(plasmids: Iterable[Row], length: int, each: int, rate: float = 0) -> list[Row]:
    rng = random.Random(length)
    cuts = [(row, rng.randrange(len(row["bases"]) - length))
            for row in plasmids if len(row["bases"]) > length for _ in range(each)]
    return [row | {"bases": mutated(row["bases"][at:at + length], rate, rng)} for row, at in cuts]


def write_fasta(path: Path, plasmids: Iterable[Row]) -> Path:
    with path.open("w") as fasta:
        fasta.writelines(f">{row['id']}\n{row['bases']}\n" for row in plasmids)
    return path


def write_table(path: Path, rows: list[Row]) -> Path:
    columns = [name for name in rows[0] if name != "bases"]
    lines = [columns, *([row[name] for name in columns] for row in rows)]
    path.write_text("".join("\t".join(cells) + "\n" for cells in lines))
    return path


def best_class(call: Row) -> str:
    scores = {name: float(cell) for name, cell in call.items()
              if name.startswith(("mob", "non-mob")) and name.endswith("_score")}
    return max(scores, key=scores.__getitem__).removesuffix("_score")


class Trials:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.plasmob = Plasmob(options)
        self.folder = folder

    def plasmids(self, split: str) -> list[Row]:
        return [row for row in read_set(f"{self.options.corpus}/{split}") if row["source"] != "elements"]

    def calls(self, command: str, fragments: list[Row], models: Path | None) -> list[Row]:
        plasmob = Plasmob(argparse.Namespace(plasmob=self.options.plasmob, models=models))
        return plasmob.rows(as_fasta(row["bases"] for row in fragments), command, "--no-screen")

    def extend(self, plasmids: list[Row], base: Path | None) -> Path:
        output = self.folder / "extended"
        fasta = write_fasta(self.folder / "added.fa", plasmids)
        models = ["--models", str(base)] if base else []
        subprocess.run([self.options.plasmob, "extend", fasta, "-o", output, *models], check=True)
        return output

    def cost(self, *arguments: str | Path) -> tuple[float, float, float]:
        """Seconds of user and of system time, and megabytes at the peak, of a run on one core."""
        # A child of this process would start with its memory.
        report = self.folder / "time"
        subprocess.run(["time", "-f", "%U %S %M", "-o", report, self.options.plasmob, *arguments, "-qj1"],
                       check=True, stdout=subprocess.DEVNULL)
        user, system, kilobytes = map(float, report.read_text().split())
        return user, system, kilobytes / 1000

    def sources(self) -> None:
        plasmids = self.plasmids("train")
        groups = {row["id"]: row["group"] for row in plasmids}
        for length, rate in ((1000, 0), (2000, 0), (3000, 0), (5000, 0), (20000, 0), (3000, 0.02)):
            fragments = pieces(plasmids[::3], length, 1, rate)
            pairs = list(zip(fragments, self.calls("classify", fragments, self.options.models)))
            what = f"{length} bp, {rate:.0%} mutated"
            show(f"{what}, named", (call["nearest"] != "NA" for _, call in pairs))
            show(f"{what}, source or its near-copy",
                 (groups.get(call["nearest"]) == row["group"] for row, call in pairs))

    def gain(self) -> None:
        plasmids = self.plasmids("test")
        novel = [row for row in plasmids if float(row["nearest"]) > NOVEL_DISTANCE and "," not in row["mob"]]
        fragments = pieces(novel, 1500, 10, 0.02)
        base = self.options.models
        for when, models in (("before", base), ("after", self.extend(plasmids, base))):
            pairs = list(zip((row["mob"].lower() for row in fragments), self.calls("mob", fragments, models)))
            show(f"{when}, class right", (call["class"].lower() == truth for truth, call in pairs))
            show(f"{when}, best score right", (best_class(call) == truth for truth, call in pairs))

    def fit(self, plasmids: list[Row]) -> Path:
        ids = {row["id"] for row in plasmids}
        genes = read_table((self.options.corpus / "train.genes.tsv").read_text())
        output = self.folder / "half"
        inputs: list[str | Path] = [
            write_fasta(self.folder / "half.fa", plasmids),
            "--labels", write_table(self.folder / "half.tsv", plasmids),
            "--genes", write_table(self.folder / "genes.tsv", [gene for gene in genes if gene["id"] in ids])]
        # The shipped table holds only a share of its words, and so does this one.
        for part in ("mob", "markers", "words", "mob-combiner"):
            subprocess.run([self.options.trainer or self.options.plasmob, "train", part, *inputs, *QUICK_FIT,
                            "--word-megabytes", "21", "-qj1", "-o", output], check=True)
        return output

    def calibration(self) -> None:
        halves: list[list[Row]] = [[], []]
        for row in self.plasmids("train"):
            halves[zlib.crc32(row["group"].encode()) % 2].append(row)
        half = self.options.models or self.fit(halves[0])
        tested = {row["group"]: row for row in self.plasmids("test") if "," not in row["mob"]}.values()
        for when, models in (("half", half), ("extended", self.extend(halves[1], half))):
            for length in (300, 1500, 5000):
                fragments = pieces(tested, length, 10)
                summary = describe_calibration(fragments, self.calls("mob", fragments, models))
                print(f"{when}, {length} bp: {summary}")

    def scale(self) -> None:
        plasmids = self.plasmids("train")
        contigs = self.folder / "contigs.fa"
        contigs.write_text(as_fasta(row["bases"] for row in pieces(self.plasmids("test"), 2000, 100)))
        rng = random.Random(1)
        copies = write_fasta(self.folder / "copies.fa", (
            {"id": f"{row['id']}.{copy}", "bases": mutated(row["bases"], 0.03, rng)}
            for copy in range(self.options.copies) for row in plasmids))
        output = self.folder / "extended"
        megabases = self.options.copies * sum(len(row["bases"]) for row in plasmids) / 1e6
        user, system, peak = self.cost("extend", copies, "-o", output, *self.plasmob.models)
        print(f"extend, {megabases:.0f} Mbp: {user} s user, {system} s system, "
              f"{megabases / (user + system):.1f} Mbp/s, {peak:.0f} MB")
        for path in sorted(output.glob("added-*")):
            print(f"{path.name}: {path.stat().st_size / 1e6:.0f} MB")
        for when, models in (("before", self.plasmob.models), ("after", ["--models", str(output)])):
            user, system, peak = min(self.cost("classify", contigs, *models) for _ in range(3))
            print(f"classify {when}, {contigs.stat().st_size / 1e6:.0f} MB of contigs: "
                  f"{user} s user, {system} s system, {peak:.0f} MB")


def describe_calibration(fragments: list[Row], calls: list[Row]) -> str:
    """The calibration error is the mean gap between the best score and how often it is right, by tenths."""
    gaps = [0.0] * 11
    right = scores = loss = 0.0
    for fragment, call in zip(fragments, calls):
        truth, best = fragment["mob"].lower(), best_class(call)
        score = float(call[f"{best}_score"])
        gaps[int(10 * score)] += score - (best == truth)
        right += best == truth
        scores += score
        loss -= math.log(max(1e-4, float(call[f"{truth}_score"])))
    count = len(calls)
    return (f"{count} fragments, right {right / count:.3f}, mean best score {scores / count:.3f}, "
            f"calibration error {sum(abs(gap) for gap in gaps) / count:.3f}, log loss {loss / count:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trial", choices=["sources", "gain", "calibration", "scale"])
    parser.add_argument("corpus", type=Path)
    Plasmob.add_options(parser)
    parser.add_argument("--trainer", help="calibration: another plasmob, where this one lacks libtorch")
    parser.add_argument("--copies", type=int, default=10, help="scale: times the corpus")
    parser.add_argument("--keep", type=Path, help="a folder for the files, which are otherwise removed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        getattr(Trials(options, folder), options.trial)()


if __name__ == "__main__":
    main()
