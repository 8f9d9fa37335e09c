#!/usr/bin/env python3
"""Time plasmob beside its baselines on inputs of every shape, and print the tables.

Needs prodigal, seqkit, GNU time, R with ranger, two idle cores, a build with libtorch, and about 25 minutes.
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
SCORERS = ["trans --signature-only", "trans", "mob --signature-only", "mob", "classify", "iea"]
# Values of PLASMOB_VECTORS, of which the first leaves the choice to plasmob.
VECTORS = ["", "AVX2"]
Command = Sequence[object]


class Run(NamedTuple):
    command: Command
    cores: int = 1
    vectors: str = ""


def once(run: Run) -> float:
    command, cores, vectors = run
    allowed = sorted(os.sched_getaffinity(0))
    environment = os.environ | {"OMP_NUM_THREADS": "1", "LC_ALL": "C", "PLASMOB_VECTORS": vectors}
    os.sched_setaffinity(0, allowed[-cores:])
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, env=environment)
    seconds = time.perf_counter() - start
    os.sched_setaffinity(0, allowed)
    return seconds


def in_turn(*runs: Run, seconds: float = 6) -> list[float]:
    """The median wall time of each run, over as many rounds as start within `seconds`, up to 25.

    The runs take turns, so that a busy spell of the machine falls on all alike.
    """
    rounds: list[list[float]] = []
    while sum(sum(times) for times in rounds) < seconds and len(rounds) < 25:
        rounds.append([once(run) for run in runs])
    medians = [statistics.median(times) for times in zip(*rounds)]
    print(*(f"{median:8.3f} s" for median in medians), *runs[-1].command, file=sys.stderr)
    return medians


def plasmob(words: str, *files: object) -> Command:
    return [PLASMOB, *words.split(), "--quiet", *files]


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join("| " + " | ".join(row) + " |\n" for row in [header, ["---"] * len(header), *rows])


def against_baselines(inputs: Inputs) -> str:
    rows = []

    def compare(words: str, files: Command, about: str, name: str, baseline: Command | float) -> None:
        """A quick baseline takes turns with plasmob; a slow one is given by its time."""
        own = [Run(plasmob(words, *files), vectors=limit) for limit in VECTORS]
        seconds, *times = [baseline, *in_turn(*own)] if isinstance(baseline, float) else in_turn(
            Run(baseline), *own)
        ratios = [f"{seconds / own:.{0 if seconds > 10 * own else 2}f}" for own in times]
        rows.append([f"`{words}`", about, name, f"{seconds:.2f}", f"{times[0]:.3f}", *ratios])

    sample = inputs.sample("plasmids", 2_000_000)
    # The first run brings libtorch into the page cache.
    _, dense = (once(Run(plasmob("trans --signature-only --backend torch", path)))
                for path in (inputs.path("contig"), sample))
    compare("trans --signature-only", [sample], "plasmids, 2 Mbp", "`--backend torch`", dense)
    for shape, megabases in (("plasmids", 6), ("reads", 6), ("contigs", 4), ("contigs", 40)):
        sample = inputs.sample(shape, megabases * 1_000_000)
        prodigal = once(Run(["prodigal", "-q", "-p", "meta", "-i", sample, "-d", inputs.path(shape, ".ffn")]))
        for words in ("classify", "trans", "mob", "iea"):
            compare(words, [sample], f"{shape}, {megabases} Mbp", "`prodigal -p meta`", prodigal)

    coding = inputs.path("coding")
    coding.write_text(re.sub(r" #.*", "", inputs.path("plasmids", ".ffn").read_text()))
    copies = coding.read_text()
    coding.write_text("".join(copies.replace(">", f">{copy}.") for copy in range(40)))
    for about, path in (("genes, 200 Mbp", coding), ("all the reads", inputs.path("reads"))):
        compare("iea --cds", [path], about, "`seqkit stats`", ["seqkit", "stats", "--quiet", path])

    scored = inputs.path("scored", ".tsv")
    once(Run(plasmob("mob", inputs.sample("contigs", 4_000_000), "-o", scored)))
    calls, bins = inputs.call_table(scored, 1_000_000)
    compare("bin", ["-b", bins, calls], "1,000,000 rows", "`LC_ALL=C sort`", ["sort", calls])
    compare("report", [calls], "1,000,000 rows", "`LC_ALL=C sort`", ["sort", calls])

    output_of("cmake", "--build", ROOT / "build", "--target", "time_forest")
    forest = [ROOT / "build/time_forest", inputs.path("plasmids"), inputs.folder]
    rounds = [[float(output_of("env", f"PLASMOB_VECTORS={limit}", *forest)) for limit in VECTORS]
              for _ in range(5)]
    own = [statistics.median(times) for times in zip(*rounds)]
    ranger = float(output_of("Rscript", HERE / "time_ranger.R", inputs.folder))
    rows.append(["one forest alone", "all windows of the plasmids", "ranger's `predict`", f"{ranger:.2f}",
                 f"{own[0]:.3f}", *(f"{ranger / seconds:.0f}" for seconds in own)])
    header = ["plasmob", "Input", "Baseline", "Baseline, s", "plasmob, s", "Times as fast", "With AVX2"]
    return table(header, rows)


def by_shape(inputs: Inputs) -> list[str]:
    rates, gains, memory = [], [], {words: 0.0 for words in SCORERS}
    peak = inputs.path("peak", ".txt")

    def on_one_and_two_cores(words: str, path: Path) -> list[float]:
        command = ["/usr/bin/time", "--format=%M", "--output", peak, *plasmob(words, path)]
        times = in_turn(Run(command), Run(command, cores=2))
        memory[words] = max(memory[words], int(peak.read_text()) * 1024 / 1e6)
        return times

    for shape in SHAPES:
        for suffix in (".fa", ".fa.gz"):
            path = inputs.path(shape, suffix)
            title = inputs.title(shape) + (", gzipped" if suffix.endswith(".gz") else "")
            if shape == "contig":
                alone = [in_turn(Run(plasmob(words, path)))[0] for words in SCORERS]
                rates.append([title, *(f"{1000 * seconds:.0f} ms" for seconds in alone)])
                continue
            times = [on_one_and_two_cores(words, path) for words in SCORERS]
            rates.append([title, *(f"{inputs.bases[shape] / 1e6 / one:.1f}" for one, _ in times)])
            gains.append([title, *(f"{one / two:.2f}" for one, two in times)])
    gains.append(["peak memory over all inputs, MB", *(f"{memory[words]:.0f}" for words in SCORERS)])
    names = [f"`{words}`" for words in SCORERS]
    return [table(["Mbp a second, one thread", *names], rates),
            table(["Two threads against one", *names], gains)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plasmids", type=Path, help="10 Mbp or more that the models were not trained on")
    parser.add_argument("--scale", type=float, default=1, help="share of reads and contigs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(arguments.plasmids, Path(folder), arguments.scale)
        tables = "\n".join([against_baselines(inputs), *by_shape(inputs)])
    print(tables)


if __name__ == "__main__":
    main()
