"""Makes reports with the program that $PLASMOB names, and uses them in Chromium as a reader would."""
import csv
import io
import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from browser import Page, chromium
from tables import (CLASSIFY, IEA, MOB, PROFILE, RECON, TRANS, WINDOWS, Row, as_mob, as_trans, call,
                    chromosome, feature, table)

RELEASED = Path(__file__).resolve().parents[1] / "released/0.1.0"
HOSTILE = [
    "</script><script>window.injected=1</script>", "<img/src=x/onerror=window.injected=1>", "<!--<script>",
    "\"'&amp;\\u003c`${1}`", "__proto__", "constructor", "REPORT_DATA", "=1+1", "NA", "id", "a;b=c%41",
    "\u2028\u202egr\u00fc\u00df",
]
SAMPLE = [call("a", 2000, "MOBF", mobility="conjugative"), call("b", 6000), chromosome("c", 24000)]
SHARES = table(PROFILE, [dict(zip(PROFILE.split(), f"s {cells}".split())) for cells in [
    "origin plasmid 2 8000 0.3 0.21 0.404 0.6", "origin chromosome 1 24000 0.7 0.596 0.79 0.4",
    "origin virus 0 0 NA NA NA NA", "trans transmissible 1 2000 0.2 0.1 0.3 0.5",
    "trans non-transmissible 1 6000 0.8 0.7 0.9 0.5"]])
PLASMIDS = table(RECON, [
    call("p1", 90000, "MOBF", mobility="conjugative", replicons="IncFII,IncR", topology="circular", contigs=1,
         copy_number=1.5, deciding_contig="7", genes="blaKPC-2,sul1"),
    call("p2", 4000, contigs=2), call("p1", 5000, sample="t", contigs=3, genes="sul1")])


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
        requests = [url for url in self.page.requests if not url.startswith(("data:", "blob:"))]
        self.assertEqual(requests, [self.path.resolve().as_uri()])

    def each(self, selector: str, script: str = "node.textContent") -> Any:
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.page.evaluate(f"{nodes}.map((node) => {script})")

    def click(self, selector: str, text: str) -> None:
        clicked = self.each(selector, f"node.textContent === {json.dumps(text)} && !node.click()")
        self.assertEqual(sum(clicked), 1)

    def tab(self, title: str) -> None:
        self.click("nav button", title)

    def search(self, text: str) -> None:
        self.each("main input", f"(node.value = {json.dumps(text)}, node.dispatchEvent(new Event('input')))")

    def choose(self, menu: str, text: str) -> None:
        script = f"(node.value = {json.dumps(text)}, node.dispatchEvent(new Event('change')), node.value)"
        self.assertEqual(self.each(f"select[name='{menu}']", script), [text])

    def ids(self) -> Any:
        return self.each(".rows td:first-child")

    def pairs(self, selector: str) -> dict[str, str]:
        script = "[node.firstChild.textContent, node.lastChild.firstChild.textContent]"
        return dict(self.each(f"{selector} dl > div", script))

    def shares(self) -> dict[str, str]:
        """Of the only sample."""
        cells = self.each(".samples td.share", "[...node.childNodes].map((n) => n.textContent).join(' ')")
        return dict(zip(self.each(".samples th.share"), cells, strict=True))

    def saved(self, selector: str, kind: str) -> bytes:
        buttons = f"[...document.querySelectorAll('{selector} button')]"
        return self.page.download(f"{buttons}.find((node) => node.textContent === 'Save {kind}').click()")

    def saved_rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.saved(".rows", "TSV").decode()), delimiter="\t"))

    def test_opens_on_the_shares_of_each_sample(self) -> None:
        self.show(table(CLASSIFY, SAMPLE))
        self.assertEqual(self.each("nav button"), ["Samples", "Contigs", "Terms"])
        self.assertEqual(self.each(".headline b"), ["1", "3", "2", "1", "1"])
        self.assertEqual(self.shares(), {"plasmid": "25%", "chromosome": "75%", "transmissible": "25%",
                                         "non-transmissible": "75%", "MOBF": "25%", "non-mob": "75%"})
        self.assertIn("chromosome 75%", self.each(".chart text"))
        self.choose("show", "Number of contigs")
        self.assertEqual(list(self.shares().values()), ["2", "1", "1", "1", "1", "1"])

    def test_a_profile_gives_estimates_with_intervals(self) -> None:
        as_r_writes = SHARES.replace("\t", ";").replace(".", ",")
        for tables in (SHARES, as_r_writes, table(CLASSIFY, SAMPLE) + SHARES):
            self.show(tables)
            self.assertEqual(self.shares(), {
                "plasmid": "30% 21\u201341", "chromosome": "70% 59\u201379",
                "transmissible": "20% 10\u201330", "non-transmissible": "80% 70\u201390"})
            self.choose("show", "Estimated share by depth")
            self.assertEqual(self.shares()["plasmid"], "60%")
            self.choose("show", "Bases in contigs")
            self.assertEqual(self.shares()["plasmid"], "8 kb")

    def test_tables_of_one_contig_make_one_row(self) -> None:
        rows = [call("a", 2000, "MOBQ"), call("twin"), call("twin"), call("a", 2000, sample="t")]
        self.show(table(TRANS, map(as_trans, rows)) + table(MOB, map(as_mob, rows[:3])) +
                  table(MOB + " contigs deciding_contig", [as_mob(call("bin1", contigs=3))]))
        self.assertEqual(self.each("nav button"), ["Samples", "Contigs", "Bins", "Terms"])
        self.tab("Contigs")
        self.assertEqual([(row["id"], row["sample"], row["trans"], row["mob"]) for row in self.saved_rows()],
                         [("a", "s", "transmissible", "MOBQ"), ("a", "t", "non-transmissible", "NA"),
                          *[("twin", "s", "non-transmissible", "non-mob")] * 2])
        answers = self.pairs(".answers")
        self.assertEqual(answers["score for transmissible"], "0.98")
        self.assertEqual(answers["scores for family"], "MOBQ 1.00")
        self.assertIn("transmissible (1)", self.each(".rows option"))
        self.tab("Bins")
        self.assertEqual(self.pairs(".answers")["contigs"], "3")

    def test_no_number_has_a_wrong_name(self) -> None:
        self.show(table(MOB, [call("c", chromosome_score=0.97) | {"class": "chromosomal"}]))
        self.tab("Contigs")
        self.assertEqual(self.pairs(".answers"), {
            "sample": "s", "length": "1,000", "origin": "chromosome", "known": "0.50",
            "scores for origin": "chromosome 0.97"})
        self.show((RELEASED / "mob.signature-only.tsv").read_text())
        self.assertEqual(self.each(".headline b"), ["1", "10", "not searched"])
        self.assertEqual(self.shares()["assumed plasmid"], "100%")

    def test_tables_of_the_first_release_are_shown(self) -> None:
        names = ("mob", "trans", "bins.mob", "iea")
        tables = "".join((RELEASED / f"{name}.tsv").read_text() for name in names)
        self.show(tables, "--windows", str(RELEASED / "windows.tsv"), "--genes", str(RELEASED / "genes.gff3"))
        self.tab("Contigs")
        self.assertEqual(len(self.ids()), 10)
        self.assertEqual(self.each(".feature-name"), ["VirB4", "T4CP", "T4CP", "MOBF"])
        self.assertEqual(len(self.each(".window.mob")), 21)

    def test_isolates_show_their_plasmids_and_resistance_genes(self) -> None:
        self.show(PLASMIDS, genes=feature("7", 89901, 90200) + feature("7", 9, 99, "MOBP", kind="oriT") +
                  feature("7", 5000, 5300, "IncR", kind="nucleotide_match"))
        self.assertEqual(self.each("nav button"), ["Isolates", "Samples", "Plasmids", "Terms"])
        self.assertEqual(self.each(".plasmid b"), ["blaKPC-2, sul1", "sul1"])
        self.assertEqual(self.each(".resistance tbody tr:first-child td"), ["sul1", *"210001"])
        self.click(".plasmid button", "p2")
        self.assertEqual(self.each(".record h2"), ["p2"])
        self.search("blakpc")
        self.assertEqual(self.pairs(".answers")["copy number"], "1.5")
        self.assertEqual(len(self.each(".record circle")), 1)
        self.assertEqual(self.each(".record .feature"),
                         ["oriT (MOBP), 9\u201399", "IncR, 5,000\u20135,300", "MOBF, 89,901\u2013200"])
        self.assertIn("95% identical", self.pairs(".features")["IncR"])

    def test_every_column_and_value_is_explained(self) -> None:
        self.show(PLASMIDS + table(CLASSIFY, SAMPLE))
        for title in ("Plasmids", "Contigs"):
            self.tab(title)
            shown = self.each(".rows th, .rows .key, .answers dt")
            self.assertGreater(len(shown), 20)
            self.assertLessEqual(set(shown), set(self.each(".rows details dt")))

    def test_table_sorts_filters_and_turns_pages(self) -> None:
        rows = [call(f"c{i}", 1000 + i, "MOBF" if i % 2 else "non-mob") for i in range(20)]
        self.show(table(CLASSIFY, rows))
        self.tab("Contigs")
        self.click(".rows th button", "id")
        self.assertEqual(self.ids(), [f"c{i}" for i in range(10)])
        self.click(".rows button", "\u203a")
        self.assertEqual(self.ids(), [f"c{i}" for i in range(10, 20)])
        self.click(".rows th button", "length")
        self.search("C1")
        self.assertEqual(self.ids()[:3], ["c1", "c19", "c18"])
        self.assertEqual(self.each(".record h2"), ["c1"])
        self.choose("family", "non-mob (10)")
        self.assertEqual(self.ids(), ["c18", "c16", "c14", "c12", "c10"])
        self.assertEqual(self.each(".record h2"), ["c18"])
        self.assertEqual([row["id"] for row in self.saved_rows()], self.ids())
        self.search("transmissible")
        self.assertEqual(self.ids(), [])
        self.search("non-transmissible")
        self.assertEqual(len(self.ids()), 10)

    def test_keyboard_reaches_and_picks_rows(self) -> None:
        self.show(table(CLASSIFY, [call(f"c{i}", 1000 - i) for i in range(12)]))
        for key in ("Tab", "Tab", "Enter"):
            self.page.press(key)
        for _ in range(30):
            if self.each(":focus") != ["c1"]:
                self.page.press("Tab")
        self.page.press("Enter")
        self.assertEqual(self.each(".record h2"), ["c1"])
        for _ in range(9):
            self.page.press("ArrowDown")
        self.assertEqual(self.each(".record h2, :focus"), ["c10", "c10"])

    def test_names_stay_text(self) -> None:
        names = HOSTILE + ["not\udcffutf8"]
        rows = [call(name, 1000, "MOBF", sample=name, note=name, contigs=2) for name in names]
        self.show(table(CLASSIFY, rows) + table(RECON, [row | {"genes": row["id"]} for row in rows]) +
                  table(IEA, [row | dict(codons=3, iea_A=0.5, n_A=3) for row in rows]),
                  "--title", HOSTILE[0], "--multiqc", str(self.folder / "x_mqc.json"),
                  genes="".join(feature(name, 1, 99, name, name) for name in HOSTILE))
        shown = HOSTILE + ["not\ufffdutf8"]
        self.assertEqual(self.each("h1"), [HOSTILE[0]])
        self.assertEqual(set(self.each(".resistance td.name")), set(shown) - {"NA"})
        self.tab("Samples")
        self.assertLessEqual(set(shown), set(self.each(".chart text")))
        self.tab("Contigs")
        for name in HOSTILE:
            self.search(name)
            self.assertEqual(self.each(".feature-name"), [name])
        self.tab("Codon entropy")
        self.assertEqual(self.ids(), shown)
        self.assertEqual(len(self.each("script, img")), 2)
        samples = json.loads((self.folder / "x_mqc.json").read_text(encoding="utf-8"))["data"]
        self.assertEqual([counts["mob_contigs_MOBF"] for counts in samples.values()], [1] * len(names))
        self.assertFalse(set("<>\"'&") & set("".join(samples)))

    def test_saved_rows_hold_no_formula(self) -> None:
        formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1"]
        harmless = ['"=1+1"', "a;=1+1", "a,=1+1", "gr\u00fc\u00df"]
        self.show(table(CLASSIFY, [call(name, sample=name) for name in formulas + harmless]))
        self.tab("Contigs")
        rows = self.saved_rows()
        for column in ("id", "sample"):
            self.assertEqual([row[column] for row in rows], [f"'{name}" for name in formulas] + harmless)
        self.assertEqual(rows[0]["non-mob_score"], "1")
        self.assertIn(b'\t"a;=1+1"\t', self.saved(".rows", "TSV"))

    def test_figures_are_saved_with_axes_and_legend(self) -> None:
        self.show(table(CLASSIFY, SAMPLE + [call("d", sample="<&\x01")]), genes=feature("a", 1, 99))
        self.click("button", "Dark theme")
        for title, card, texts in [("Samples", ".chart", {"50%", "plasmid", "<&\ufffd"}),
                                   ("Contigs", ".record", {"1 kb", "MOBF relaxase"}),
                                   ("Contigs", ".evidence", {"50%", "homology"}),
                                   ("Contigs", ".scores", {"length", "10 kb", "transmissible"})]:
            self.tab(title)
            picture = ElementTree.fromstring(self.saved(card, "SVG"))
            self.assertLessEqual(texts, set(picture.itertext()))
            self.assertEqual((picture.get("color"), picture[0].get("fill")), ("#1c2530", "white"))
            size = struct.unpack(">II", self.saved(card, "PNG")[16:24])
            self.assertEqual(size, (3 * int(picture.attrib["width"]), 3 * int(picture.attrib["height"])))

    def test_many_long_names_fit_a_phone_and_a_laptop(self) -> None:
        names = [f"{'wastewater_' * 5}{i}_{'replicate' * 3}" for i in range(100)]
        rows = [call(name, 5000, "MOBF", sample=name, topology="circular", contigs=1) for name in names]
        self.show(table(CLASSIFY, rows) + table(RECON, rows), "--title", names[0],
                  genes="".join(feature(name, 1000, 1500, sample=name) for name in names))
        text, frame = "node.getBoundingClientRect()", "node.ownerSVGElement.getBoundingClientRect()"
        outside = f"{text}.right > {frame}.right || {text}.left < {frame}.left"
        for width in (390, 1280):
            self.page.open(self.path, width)
            for title in self.each("nav button"):
                self.tab(title)
                self.assertLessEqual(self.each("html", "node.scrollWidth")[0], width, title)
                self.assertFalse(any(self.each("text", outside)), title)
        self.tab("Samples")
        self.assertLessEqual(set(names), set(self.each(".chart text")))

    def test_theme_follows_the_system_and_paper_gets_every_sample(self) -> None:
        self.show(table(CLASSIFY, [call("a", sample=f"s{i}") for i in range(30)]))
        ground = "getComputedStyle(node).backgroundColor"
        light = self.each("body", ground)
        self.page.open(self.path, dark=True)
        self.assertNotEqual(self.each("body", ground), light)
        self.click("button", "Light theme")
        self.assertEqual(self.each("body", ground), light)
        for event, rows, unfolded in [("beforeprint", 30, True), ("afterprint", 10, False)]:
            self.page.evaluate(f"dispatchEvent(new Event('{event}'))")
            self.assertEqual(len(self.each(".samples tbody tr")), rows)
            self.assertEqual(self.each("details", "node.open"), [unfolded])
            self.assertEqual(len(self.each(".chart svg")), 3 if unfolded else 1)
        self.assertTrue(self.page.pdf().startswith(b"%PDF"))

    def test_tracks_follow_the_contig(self) -> None:
        def windows(name: str, length: int) -> list[Row]:
            return [{"#id": name, "start": start, "end": start + 400, "class": "transmissible", "score": 0.75,
                     "sample": "s"} for start in range(0, length, 400)]

        lengths = [("long", 400_000), ("short", 1200), ("twin", 800), ("twin", 400)]
        messages = self.show(table(TRANS, [as_trans(call(name, length)) for name, length in lengths]),
                             windows=table(WINDOWS, [row for pair in lengths for row in windows(*pair)]),
                             genes="##gff-version 3\nshort\tplasmob\tregion\t1\t1200\t.\t+\t.\tID=short\n" +
                             2 * feature("short", 1001, 1300) + feature("short", 1, 99, sample="other"))
        self.tab("Contigs")
        self.assertEqual(len(self.each(".window.trans")), 200)
        self.assertEqual(self.each(".window.trans")[-1],
                         "398,001\u2013400,000: transmissible; score for transmissible 0.75")
        self.click(".rows td button", "short")
        self.assertEqual(len(self.each(".window.trans")), 3)
        self.assertEqual(self.each(".record .feature"), ["MOBF, 1,001\u2013100"] * 2)
        self.search("twin")
        self.assertEqual(self.each(".record svg"), [])
        self.assertIn("their id repeats", messages)

    def test_entropy_is_a_heat_map(self) -> None:
        self.show(table(IEA, [call("a", 900, codons=300, iea_A=0.5, n_A=300),
                              call("b", 600, codons=102, iea_A=0.9, iea_stop=0.1, n_A=100, n_stop=2)]))
        self.assertEqual(self.each(".by-sample td.heat"), ["0.60", "NA"])
        self.assertEqual(self.each(".rows td.heat"), ["0.50", "NA", "0.90", "0.10"])
        self.assertEqual(self.each(".rows td.heat", "node.style.background !== ''"),
                         [True, False, True, False])

    def test_a_cut_list_keeps_plasmids_and_counts_all_rows(self) -> None:
        rows = [chromosome(f"c{i}", 10_000 + i, markers="MOBT:0.80") for i in range(50_000)]
        rows += [call("short", 100), call("longer", 200), call("gene", 99, "MOBQ")]
        self.show(table(CLASSIFY, rows), "--max-rows", "4")
        self.tab("Contigs")
        self.assertEqual(self.ids(), ["gene", "longer", "short", "c49999"])
        self.assertIn("4 of 50,003 rows", self.each(".rows .hint")[0])
        self.choose("origin", "chromosome (50,000)")
        self.assertEqual(self.each(".status"), ["1\u20131 of 1 listed; 50,000 in all"])
        self.assertLess(self.path.stat().st_size, 150_000)

    def test_tables_without_scores_make_a_page(self) -> None:
        self.show(table(TRANS, []))
        self.assertEqual(self.each("h2"), ["No results"])
        self.show(table(TRANS, [dict(id="", length=0, sample="s")]))
        self.tab("Contigs")
        self.assertEqual(self.each(".rows .key"), ["no score"])

    def test_wrong_files_are_refused(self) -> None:
        good = table(TRANS, [as_trans(call("a"))])
        cases: list[tuple[str, dict[str, str], str]] = [
            (">a\nACGT\n", {}, "not a table that plasmob wrote"),
            (good[:-14], {}, "cut short"),
            (table(WINDOWS, [{"#id": "a", "start": 0, "end": 400}]), {}, "give it to --windows"),
            (SHARES + SHARES, {}, "two profiles"),
            (SHARES.replace("virus", "MOBF"), {}, "a class of this level"),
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
