"""Makes reports with the program that $PLASMOB names, and uses them in Chromium as a reader would."""
import json
import os
import subprocess
import tempfile
import unittest
import urllib.parse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from browser import Page, chromium

FAMILIES = [f"MOB{letter}" for letter in "BCFHLMPQTV"] + ["non-mob"]
MOB_SCORES = " ".join(f"{family.lower()}_score" for family in FAMILIES)
SHARED = "mobility relaxases markers evidence known chromosome_score note sample"
TRANS = f"id length score class {SHARED}"
MOB = f"id class {MOB_SCORES} length {SHARED}"
WINDOWS = "#id start end class score chromosome_score sample"
IEA = "id length genes codons iea_A iea_stop iea_mean n_A n_stop sample"
HOSTILE = [
    "</script><script>window.injected=1</script>", "<img/src=x/onerror=window.injected=1>", "<!--<script>",
    "\"'&amp;\\u003c`${1}`", "__proto__", "constructor", "REPORT_DATA", "=1+1", "NA", "id", "a;b=c%41",
    "\u2028\u202egr\u00fc\u00df",
]
Row = list[Any]


def table(header: str, rows: Iterable[Row]) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in [header.split(), *rows])


def trans(name: str, length: int, score: float, sample: str = "s", evidence: str = "signature") -> Row:
    label = "transmissible" if score > 0.5 else "non-transmissible"
    genes = ["MOBF", "MOBF:0.80"] if evidence == "relaxase" else ["NA", "NA"]
    return [name, length, score, label, "NA", *genes, evidence, 0.5, 0.1, "NA", sample]


def mob(name: str, family: str, sample: str = "s", note: str = "NA") -> Row:
    scores = [int(other == family) for other in FAMILIES]
    return [name, family, *scores, 1000, "NA", "NA", "NA", "homology", 0.5, 0.1, note, sample]


def gene(name: str, start: int, end: int, label: str = "MOBF", sample: str = "s") -> str:
    name, label, sample = (urllib.parse.quote(text, safe="") for text in (name, label, sample))
    return (f"{name}\tplasmob\tprotein_match\t{start}\t{end}\t99\t+\t.\t"
            f"ID=1;Name={label};confidence=0.80;sample={sample}\n")


class ReportTest(unittest.TestCase):
    page: Page

    @classmethod
    def setUpClass(cls) -> None:
        browser = chromium()
        cls.page = browser.__enter__()
        cls.addClassCleanup(browser.__exit__, None, None, None)

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.path = self.folder / "report.html"

    def run_report(self, tables: str, *options: str, **files: str) -> "subprocess.CompletedProcess[str]":
        for option, text in files.items():
            (self.folder / option).write_text(text, encoding="utf-8")
            options += (f"--{option}", str(self.folder / option))
        return subprocess.run([os.environ["PLASMOB"], "report", "-o", self.path, *options], input=tables,
                              capture_output=True, encoding="utf-8", errors="surrogateescape")

    def show(self, tables: str, *options: str, **files: str) -> str:
        """Returns the program's messages. When the test ends, the page must have kept to itself."""
        result = self.run_report(tables, *options, **files)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.page.open(self.path)
        self.addCleanup(self.check_page_is_quiet)
        return result.stderr

    def check_page_is_quiet(self) -> None:
        self.assertIsNone(self.page.evaluate("window.injected"))
        self.assertEqual(self.page.errors, [])
        requests = [url for url in self.page.requests if not url.startswith("data:")]
        self.assertEqual(requests, [self.path.resolve().as_uri()])

    def each(self, selector: str, script: str = "node.textContent") -> Any:
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.page.evaluate(f"{nodes}.map((node) => {script})")

    def click(self, selector: str, text: str) -> None:
        clicked = self.each(selector, f"node.textContent === {json.dumps(text)} && !node.click()")
        self.assertEqual(sum(clicked), 1)

    def enter(self, selector: str, text: str, event: str) -> None:
        self.each(selector, f"(node.value = {json.dumps(text)}, node.dispatchEvent(new Event('{event}')))")

    def ids(self) -> Any:
        return self.each(".rows td:first-child")

    def test_charts_count_the_rows_of_joined_tables(self) -> None:
        unscored = ["d", 5, *["NA"] * 8, "too short", "t"]
        self.show(table(TRANS, [trans("a", 2000, 0.98, evidence="relaxase"), trans("b", 500, 0.1)]) +
                  table(MOB + " contigs deciding_contig", [mob("bin1", "MOBQ") + [3, "a"]]) +
                  table(TRANS, [trans("c", 1000, 0.8, "t"), unscored]) + table(MOB, [mob("a", "MOBP")]))
        self.assertEqual(self.each("nav button"), ["MOB family", "Transmissibility", "MOB family of bins"])
        self.click("nav button", "Transmissibility")
        self.assertEqual(self.each(".figure b"), ["4", "3.51 kb", "2", "1", "0"])
        self.assertEqual(self.each(".by-class :is(.key, .number)"),
                         ["transmissible", "2", "3 kb", "non-transmissible", "1", "500 bp",
                          "no score", "1", "5 bp"])
        self.assertEqual(self.each(".by-evidence .number"), ["1 (50%)", "0 (0%)"])
        self.assertEqual(self.each(".by-sample tr:first-child .bar span", "node.style.width"),
                         ["50%", "50%", "80%", "20%"])
        painted = "node.getContext('2d').getImageData(0, 0, node.width, node.height).data.some(Boolean)"
        self.assertEqual(self.each("canvas", painted), [True])
        self.click("nav button", "MOB family of bins")
        self.assertEqual(self.each(".rows td"),
                         ["bin1", "s", "1,000", "3", "MOBQ", "1.00", "homology", "0.50", "a"])

    def test_table_sorts_filters_and_turns_pages(self) -> None:
        self.show(table(TRANS, [trans(f"c{i}", 1000 - i, (i + 1) / 32) for i in range(30)]))
        self.assertEqual(self.ids(), [f"c{i}" for i in range(20)])
        self.click(".rows button", "\u203a")
        self.assertEqual(self.ids(), [f"c{i}" for i in range(20, 30)])
        self.click(".rows th button", "score")
        self.assertEqual(self.ids()[:2], ["c29", "c28"])
        self.click(".rows th button", "contig")
        self.assertEqual(self.ids()[:3], ["c0", "c1", "c2"])
        self.enter(".rows input", "C1", "input")
        self.assertEqual(self.ids(), ["c1"] + [f"c{i}" for i in range(10, 20)])
        self.enter(".rows select", "transmissible", "change")
        self.assertEqual(self.ids(), ["c16", "c17", "c18", "c19"])

    def test_names_stay_text(self) -> None:
        names = HOSTILE + ["not\udcffutf8"]
        self.show(table(MOB, [mob(name, "MOBF", name, name) for name in names]) +
                  table(IEA, [[name, 9, 1, 3, 0.5, "NA", 0.5, 3, 0, name] for name in names]),
                  "--title", HOSTILE[0], "--multiqc", str(self.folder / "x_mqc.json"),
                  genes="".join(gene(name, 1, 99, name, name) for name in HOSTILE))
        shown = HOSTILE + ["not\ufffdutf8"]
        self.assertEqual(self.each("h1"), [HOSTILE[0]])
        self.assertEqual(self.ids(), shown)
        for name in HOSTILE:
            self.click(".rows td:first-child", name)
            self.assertEqual(self.each(".track text.gene"), [name])
        self.click("nav button", "Codon entropy")
        self.assertEqual(self.ids(), shown)
        self.assertEqual(len(self.each("script, img")), 2)
        samples = json.loads((self.folder / "x_mqc.json").read_text(encoding="utf-8"))["data"]
        self.assertEqual([counts["mob_contigs_MOBF"] for counts in samples.values()], [1] * len(names))
        self.assertFalse(set("<>\"'&") & set("".join(samples)))

    def test_tracks_follow_the_contig(self) -> None:
        def windows(name: str, length: int) -> list[Row]:
            return [[name, start, start + 400, "transmissible", 0.75, "NA", "s"]
                    for start in range(0, length, 400)]

        lengths = [("long", 400_000), ("short", 1200), ("twin", 800), ("twin", 400)]
        messages = self.show(table(TRANS, [trans(name, length, 0.75) for name, length in lengths]),
                             windows=table(WINDOWS, [row for pair in lengths for row in windows(*pair)]),
                             genes="##gff-version 3\nshort\tplasmob\tregion\t1\t1200\t.\t+\t.\tID=short\n" +
                             2 * gene("short", 1001, 1300) + gene("short", 1, 99, sample="other"))
        self.assertEqual(len(self.each(".track .window")), 200)
        self.assertEqual(self.each(".track .window")[-1], "398,001\u2013400,000: transmissible, 0.75")
        self.click(".rows td:first-child", "short")
        self.assertEqual(len(self.each(".track .window")), 3)
        self.assertEqual(self.each(".track polygon"), ["MOBF, 1,001\u20131,300, confidence 0.80"] * 2)
        self.assertEqual(len(self.each(".thumbnail")), 2)
        self.assertIn("their id repeats", messages)

    def test_entropy_is_a_heat_map(self) -> None:
        self.show(table(IEA, [["a", 900, 1, 300, 0.5, "NA", 0.5, 300, 0, "s"],
                              ["b", 600, 1, 102, 0.9, 0.1, 0.5, 100, 2, "s"]]))
        self.assertEqual(self.each(".by-sample td.heat"), ["0.60", "NA"])
        self.assertEqual(self.each(".rows td.heat"), ["0.50", "NA", "0.90", "0.10"])
        self.assertEqual(self.each(".rows td.heat", "node.style.background !== ''"),
                         [True, False, True, False])

    def test_many_rows_are_summarised(self) -> None:
        rows = [trans(f"c{i}", 100 + i, i % 100 / 100) for i in range(50_000)]
        self.show(table(TRANS, rows + [trans("gene", 100, 0.98, evidence="relaxase")]), "--max-rows", "3")
        self.assertEqual(self.each(".figure b")[0], "50,001")
        self.assertEqual(self.ids(), ["gene", "c49999", "c49998"])
        self.assertIn("3 of 50,001 rows", self.each(".rows .hint")[0])
        self.assertLess(self.path.stat().st_size, 300_000)

    def test_tables_without_scores_make_a_page(self) -> None:
        self.show(table(TRANS, []))
        self.assertEqual(self.each("h2"), ["No results"])
        self.show(table(TRANS, [["", 0, *["NA"] * 9, "s"]]))
        self.assertEqual(self.each(".by-class .key"), ["no score"])

    def test_wrong_files_are_refused(self) -> None:
        good = table(TRANS, [trans("a", 400, 0.9)])
        cases: list[tuple[str, dict[str, str], str]] = [
            (">a\nACGT\n", {}, "not a table from plasmob"),
            (good[:-12], {}, "cut short"),
            (table(WINDOWS, [["a", 0, 400, "NA", "NA", "NA", "s"]]), {}, "give it to --windows"),
            (good, {"windows": good}, "--windows takes"),
            (good, {"genes": good}, "--genes takes"),
        ]
        for tables, files, cause in cases:
            result = self.run_report(tables, **files)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)
            self.assertFalse(self.path.exists())


if __name__ == "__main__":
    unittest.main()
