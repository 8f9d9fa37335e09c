#!/usr/bin/env python3
"""Time plasmob beside its baselines, and write the tables into docs/speed.md.

Needs prodigal, seqkit, GNU time, R with ranger, two idle cores, a build with libtorch, and about 15 minutes.
"""
import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterable, NamedTuple, Sequence

from inputs import SHAPES, Inputs

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PLASMOB = ROOT / "build/plasmob"
SCORERS = ["trans --signature-only", "trans", "mob --signature-only", "mob", "iea"]
Command = Sequence[object]


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def once(command: Command, cores: int = 1, vectors: str = "") -> float:
    allowed = sorted(os.sched_getaffinity(0))
    environment = os.environ | {"OMP_NUM_THREADS": "1", "LC_ALL": "C", "PLASMOB_VECTORS": vectors}
    os.sched_setaffinity(0, allowed[-cores:])
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, env=environment)
    seconds = time.perf_counter() - start
    os.sched_setaffinity(0, allowed)
    return seconds


def timed(command: Command, cores: int = 1, vectors: str = "") -> float:
    """The median wall time of as many runs as start within two seconds, up to 25."""
    times: list[float] = []
    while sum(times) < 2 and len(times) < 25:
        times.append(once(command, cores, vectors))
    print(f"{statistics.median(times):9.3f} s", *command, file=sys.stderr)
    return statistics.median(times)


def with_memory(command: Command, cores: int) -> Timing:
    with tempfile.NamedTemporaryFile("r") as report:
        seconds = timed(["/usr/bin/time", "--format=%M", "--output", report.name, *command], cores)
        return Timing(seconds, int(report.read()) * 1024 / 1e6)


def plasmob(words: str, *files: object) -> Command:
    return [PLASMOB, *words.split(), "--quiet", *files]


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join("| " + " | ".join(row) + " |\n" for row in [header, ["---"] * len(header), *rows])


def against_baselines(inputs: Inputs) -> str:
    rows = []

    def compare(words: str, files: Command, about: str, baseline: str, seconds: float) -> None:
        best, avx2 = (timed(plasmob(words, *files), vectors=limit) for limit in ("", "AVX2"))
        ratios = [f"{seconds / own:.{0 if seconds > 10 * own else 2}f}" for own in (best, avx2)]
        rows.append([f"`{words}`", about, baseline, f"{seconds:.2f}", f"{best:.3f}", *ratios])

    sample = inputs.sample("plasmids", 2_000_000)
    dense = timed(plasmob("trans --signature-only --backend torch", sample))
    compare("trans --signature-only", [sample], "plasmids, 2 Mbp", "`--backend torch`", dense)
    for shape, megabases in (("plasmids", 6), ("contigs", 4)):
        sample = inputs.sample(shape, megabases * 1_000_000)
        genes = inputs.path(shape, ".ffn")
        prodigal = timed(["prodigal", "-q", "-p", "meta", "-i", sample, "-d", genes])
        for words in SCORERS[1:]:
            compare(words, [sample], f"{shape}, {megabases} Mbp", "`prodigal -p meta`", prodigal)

    coding = inputs.path("coding")
    coding.write_text(re.sub(r" #.*", "", inputs.path("plasmids", ".ffn").read_text()))
    copies = coding.read_text()
    coding.write_text("".join(copies.replace(">", f">{copy}.") for copy in range(40)))
    seqkit = timed(["seqkit", "stats", "--quiet", coding])
    compare("iea --cds", [coding], "genes, 200 Mbp", "`seqkit stats`", seqkit)

    scored = inputs.path("scored", ".tsv")
    once(plasmob("mob", sample, "-o", scored))
    calls, bins = inputs.call_table(scored, 1_000_000)
    compare("bin", ["-b", bins, calls], "1,000,000 rows", "`LC_ALL=C sort`", timed(["sort", calls]))
    compare("report", [calls], "1,000,000 rows", "`LC_ALL=C sort`", timed(["sort", calls]))

    output_of("cmake", "--build", ROOT / "build", "--target", "time_forest")
    own = float(output_of(ROOT / "build/time_forest", inputs.path("plasmids"), inputs.folder))
    ranger = float(output_of("Rscript", HERE / "time_ranger.R", inputs.folder))
    rows.append(["one forest alone", "all windows of the plasmids", "ranger's `predict`", f"{ranger:.2f}",
                 f"{own:.3f}", *[f"{ranger / own:.0f}"] * 2])
    header = ["plasmob", "Input", "Baseline", "Baseline, s", "plasmob, s", "Times as fast", "With AVX2"]
    return table(header, rows)


def by_shape(inputs: Inputs) -> list[str]:
    rates, gains, memory = [], [], {words: 0.0 for words in SCORERS}
    for shape in SHAPES:
        for suffix in (".fa", ".fa.gz"):
            path = inputs.path(shape, suffix)
            title = inputs.title(shape) + (", gzipped" if suffix.endswith(".gz") else "")
            if shape == "contig":
                rates.append([title, *(f"{1000 * timed(plasmob(words, path)):.0f} ms" for words in SCORERS)])
                continue
            # The many-record inputs take minutes: plain they go to one thread, and gzipped to two.
            many = shape in inputs.counts
            one = [] if many and suffix != ".fa" else [timed(plasmob(words, path)) for words in SCORERS]
            two = [] if many and suffix == ".fa" else [with_memory(plasmob(w, path), 2) for w in SCORERS]
            for threads, times in (("", one), (", two threads", [t.seconds for t in two] if many else [])):
                if times:
                    rates.append([title + threads, *(f"{inputs.bases[shape] / 1e6 / t:.1f}" for t in times)])
            if one and two:
                gains.append([title, *(f"{alone / both.seconds:.2f}" for alone, both in zip(one, two))])
            for words, timing in zip(SCORERS, two):
                memory[words] = max(memory[words], timing.megabytes)
    gains.append(["peak memory over all inputs, MB", *(f"{memory[words]:.0f}" for words in SCORERS)])
    names = [f"`{words}`" for words in SCORERS]
    return [table(["Mbp a second", *names], rates), table(["Two threads against one", *names], gains)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plasmids", type=Path, help="10 Mbp or more that the models were not trained on")
    parser.add_argument("--scale", type=float, default=1, help="share of reads and contigs; only 1 is saved")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(arguments.plasmids, Path(folder), arguments.scale)
        tables = "\n".join([against_baselines(inputs), *by_shape(inputs)])
    print(tables)
    if arguments.scale == 1:
        page = ROOT / "docs/speed.md"
        pattern = re.compile(r"(?<=<!-- benchmark -->\n).*(?=<!-- end of benchmark -->)", re.DOTALL)
        page.write_text(pattern.sub(lambda _: tables, page.read_text()))


if __name__ == "__main__":
    main()
