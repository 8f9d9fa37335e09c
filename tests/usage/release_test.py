"""The release archive, in a root folder that holds nothing else: no libraries, /proc, /dev or /tmp."""

import gzip
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from installation import BUILD, ROOT

CHROOT = ["unshare", *([] if os.geteuid() == 0 else ["--map-root-user"])]


class Release(unittest.TestCase):
    root: Path

    @classmethod
    def setUpClass(cls) -> None:
        if subprocess.run([*CHROOT, "--root=/", "true"], capture_output=True).returncode != 0:
            raise unittest.SkipTest("this user may not change the root folder")
        cls.root = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.root)
        archive = subprocess.check_output([ROOT / "scripts/release", cls.root], text=True).strip()
        subprocess.run(["tar", "-xf", archive, "-C", cls.root], check=True)
        next(cls.root.glob("plasmob-*-static")).rename(cls.root / "unpacked")
        (cls.root / "link").symlink_to("unpacked/bin/plasmob")
        for name in ("contigs.fa", "draft.gfa.gz", "amr.tsv"):
            shutil.copy(ROOT / "examples" / name, cls.root)

    def static(self, *arguments: str, program: str = "/unpacked/bin/plasmob",
               status: int = 0) -> "subprocess.CompletedProcess[bytes]":
        done = subprocess.run([*CHROOT, f"--root={self.root}", program, *arguments], capture_output=True,
                              env={"PATH": os.environ["PATH"]}, stdin=subprocess.DEVNULL, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def ordinary(self, *arguments: str) -> bytes:
        return subprocess.run([BUILD / "plasmob", *arguments], cwd=self.root, capture_output=True,
                              check=True).stdout

    def test_gives_the_output_of_the_ordinary_program(self) -> None:
        for command in ("classify contigs.fa", "profile contigs.fa", "recon draft.gfa.gz --amr amr.tsv"):
            expected = self.ordinary(*command.split())
            self.assertIn(b"\tplasmid\t", expected)
            self.assertEqual(self.static(*command.split(), "-j", "2").stdout, expected)

    def test_reads_and_writes_compressed_files(self) -> None:
        expected = self.ordinary("classify", "contigs.fa")
        for tool, suffix in [("gzip", "gz"), ("bzip2", "bz2"), ("xz", "xz"), ("zstd", "zst")]:
            subprocess.run([tool, "-kq", "contigs.fa"], cwd=self.root, check=True)
            self.static("classify", f"contigs.fa.{suffix}", "-o", "calls.tsv.gz")
            self.assertEqual(gzip.decompress((self.root / "calls.tsv.gz").read_bytes()), expected)
        report = ("report", "calls.tsv.gz")
        self.assertEqual(self.static(*report).stdout, self.ordinary(*report))

    def test_finds_its_models_and_vectors_through_a_link(self) -> None:
        lines = self.static("info", program="./link").stdout.splitlines()
        self.assertIn(b"models: /unpacked/share/plasmob/models", lines)
        vectors = [line for line in self.ordinary("info").splitlines() if line.startswith(b"vector")]
        self.assertIn(vectors[0], lines)

    def test_says_why_it_cannot_train(self) -> None:
        (self.root / "labels.tsv").write_text("id\tmob\nCP003226.1\tMOBQ\n")
        for command in ("trans --backend torch contigs.fa", "train all contigs.fa -l labels.tsv -o new"):
            self.assertIn(b"statically linked", self.static(*command.split(), status=1).stderr)
