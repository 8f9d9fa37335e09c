"""A plasmob that was installed and then moved, which the tests of this folder share."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
NOBODY = 65534


@functools.cache
def prefix() -> Path:
    folder = Path(tempfile.mkdtemp()).resolve()
    atexit.register(shutil.rmtree, folder)
    folder.chmod(0o755)
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "first"],
                   check=True, stdout=subprocess.DEVNULL)
    return (folder / "first").rename(folder / "moved here")


class UsageTest(unittest.TestCase):
    """Each test has an empty folder with the installed `examples` in it."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder)
        self.folder.chmod(0o755)
        shutil.copytree(prefix() / "share/doc/plasmob/examples", self.folder / "examples")

    def shell(self, script: str, *arguments: str | Path, status: int = 0, homeless: bool = False) -> str:
        """Runs bash with plasmob on the PATH, checks the exit status, and returns standard output.

        `homeless` leaves no home or temporary folder and, for root, takes the rights of nobody.
        """
        home = "/nonexistent" if homeless else str(self.folder)
        environment = {"PATH": f"{prefix()}/bin:{os.environ['PATH']}", "HOME": home, "TMPDIR": home,
                       "LC_ALL": "C.UTF-8", "SLURM_CONF": os.environ.get("SLURM_CONF", "")}
        user = NOBODY if homeless and os.geteuid() == 0 else None
        done = subprocess.run(["/bin/bash", "-euo", "pipefail", "-c", script, "bash", *arguments],
                              cwd=self.folder, env=environment, user=user, group=user,
                              extra_groups=[] if user else None, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=900)
        self.assertEqual(done.returncode, status, f"{script}\n{done.stdout}{done.stderr}")
        return done.stdout
