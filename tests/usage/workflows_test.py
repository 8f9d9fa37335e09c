"""The example workflows give the tables of plain runs."""

import os
import re
import textwrap
import unittest

from installation import UsageTest

needs_slurm = unittest.skipUnless("PLASMOB_TEST_SLURM" in os.environ, "run under scripts/with_slurm")


class Snakemake(UsageTest):
    def check_metagenome(self, sample: str, contigs: str, binned: bool) -> None:
        results = self.folder / "results" / sample
        classify = 'plasmob classify "$1" --sample "$2"'
        self.assertEqual((results / "calls.tsv").read_text(), self.shell(classify, contigs, sample))
        profile = self.shell(f"{classify} | plasmob profile | tail -n +2", contigs, sample)
        self.assertIn(profile, (self.folder / "results/profile.tsv").read_text())
        if binned:
            expected = self.shell(f"{classify} | plasmob bin -b examples/bins.tsv", contigs, sample)
            self.assertEqual((results / "bins.tsv").read_text(), expected)
        self.assertEqual((results / "bins.tsv").exists(), binned)
        self.assertIn(sample, (self.folder / "results/report.html").read_text())

    def check_isolate(self, sample: str, *options: str) -> None:
        results = self.folder / "results" / sample
        self.assertEqual((results / "plasmids.tsv").read_text(),
                         self.shell('plasmob recon examples/draft.gfa.gz --sample "$@"', sample, *options))
        self.assertTrue((results / f"plasmids/{sample}.plasmid_1.fa").exists())
        self.assertIn(sample, (self.folder / "results/report.html").read_text())

    def test_runs_a_sheet_saved_by_a_spreadsheet(self) -> None:
        self.shell('gzip <examples/contigs.fa >"Ann\'s $.fa.gz"')
        (self.folder / "sheet.tsv").write_text(
            "\ufeffSample\tContigs\tBins\tDraft\tAMR\r\nfirst\texamples/contigs.fa\texamples/bins.tsv\r\n"
            "gut 2\tAnn's $.fa.gz\r\nward 3\t\t\texamples/draft.gfa.gz\texamples/amr.tsv\r\n\t\t\r\n",
            encoding="utf-8")
        self.shell("snakemake -s examples/snakemake/Snakefile --cores 2 --config samples=sheet.tsv")
        self.check_metagenome("first", "examples/contigs.fa", True)
        self.check_metagenome("gut 2", "Ann's $.fa.gz", False)
        self.check_isolate("ward 3", "--amr", "examples/amr.tsv")

    def test_runs_isolates_alone(self) -> None:
        (self.folder / "sheet.tsv").write_text("sample\tdraft\nward\texamples/draft.gfa.gz\n")
        self.shell("snakemake -s examples/snakemake/Snakefile --cores 2 --config samples=sheet.tsv")
        self.check_isolate("ward")

    def test_refuses_a_repeated_sample(self) -> None:
        (self.folder / "sheet.tsv").write_text("sample\tcontigs\na\tone.fa\na\ttwo.fa\n")
        self.assertIn("'a' is repeated", self.shell(
            "snakemake -s examples/snakemake/Snakefile -n --config samples=sheet.tsv 2>&1", status=1))

    @needs_slurm
    def test_runs_on_slurm(self) -> None:
        self.shell("snakemake -s examples/snakemake/Snakefile --jobs 20 --cluster-cancel scancel "
                   "--cluster 'sbatch --parsable --cpus-per-task {threads} --mem 2G'")
        self.assertEqual(len(list(self.folder.glob("slurm-*.out"))), 5)
        self.check_metagenome("klebsiella", "examples/contigs.fa", True)
        self.check_isolate("isolate", "--amr", "examples/amr.tsv")


@needs_slurm
class Slurm(UsageTest):
    def submit(self, *arguments: str) -> None:
        self.shell('job=$(examples/slurm/submit.sh "$@");'
                   'while [[ $(squeue --noheader --jobs "$job") ]]; do sleep 0.5; done', *arguments)

    def test_merged_shards_are_the_table_of_one_run(self) -> None:
        # The example has ten records, so the second run has empty shards.
        for task, shards in (("mob", "3"), ("trans", "12")):
            self.submit(task, "examples/contigs.fa", shards, "5%a b", "--sample", "a b")
            self.assertEqual((self.folder / f"5%a b/{task}.tsv").read_text(),
                             self.shell('plasmob "$1" examples/contigs.fa --sample "a b"', task))

    def test_a_failed_shard_leaves_a_log_and_no_table(self) -> None:
        self.submit("mob", "missing.fa", "2", "out")
        self.assertFalse((self.folder / "out/mob.tsv").exists())
        self.assertIn("missing.fa", self.shell("cat out/mob.shards.*/1.log"))

    def test_refuses_a_file_that_every_shard_would_write(self) -> None:
        self.shell("examples/slurm/submit.sh mob examples/contigs.fa 2 out --genes=genes.gff3", status=2)


class NextflowCommands(UsageTest):
    """Nextflow is not run: the modules' shell blocks are filled in as it would, and run by bash."""

    def run_module(self, name: str, block: str, **inputs: str) -> None:
        module = (self.folder / f"examples/nextflow/modules/plasmob/{name}/main.nf").read_text()
        script = textwrap.dedent(module.split(f"    {block}:\n")[1].split('"""')[1])
        values = {"args": "", "prefix": f"a {block}", "sample": "a b", "task.cpus": "2",
                  "task.process": name, "genes": f"--genes './a {block}.genes.gff3'", **inputs}
        self.shell(re.sub(r"\\([\\$])|\$\{(.*?)\}", lambda found: found[1] or values[found[2]], script))
        for suffix in re.findall(r'path\("\*(.*?)"\), emit', module):
            output = self.folder / f"a {block}{suffix}"
            filled = any(output.iterdir()) if output.is_dir() else output.stat().st_size > 0
            self.assertEqual(filled, block == "script")
        self.assertEqual(self.shell("cat versions.yml; rm versions.yml"),
                         f'"{name}":\n    plasmob: {self.shell("plasmob --version")}')

    def test_scripts_and_stubs_make_their_outputs(self) -> None:
        for block in ("stub", "script"):
            for task in ("classify", "trans", "mob", "iea"):
                self.run_module(task, block, contigs="examples/contigs.fa")
            self.run_module("profile", block, table=r"a\ script.classify.tsv")
            self.run_module("bin", block, table=r"a\ script.classify.tsv", bins="examples/bins.tsv")
            self.run_module("recon", block, draft="examples/draft.gfa.gz", genes="--amr ./examples/amr.tsv")
            self.run_module("report", block, tables=r"a\ script.{classify,bin_calls,recon}.tsv")
        for task in ("classify", "trans", "mob", "iea"):
            self.assertEqual((self.folder / f"a script.{task}.tsv").read_text(),
                             self.shell('plasmob "$1" examples/contigs.fa --sample "a b"', task))
