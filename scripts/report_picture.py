#!/usr/bin/env python3
"""Make docs/report.png: run plasmob on sequence files, one a sample, and photograph the report."""
import argparse
import subprocess
import tempfile
from pathlib import Path

from browser import chromium

ROOT = Path(__file__).resolve().parent.parent
WIDTH = 1280


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=[ROOT / "examples/contigs.fa"])
    parser.add_argument("--plasmob", default=ROOT / "build/plasmob")
    parser.add_argument("--models", help="a folder of other models than the shipped ones")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "docs/report.png")
    options = parser.parse_args()

    def plasmob(*arguments: str | Path) -> None:
        subprocess.run([options.plasmob, *arguments], check=True)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        models = ["--models", options.models] if options.models else []
        calls, profile = folder / "calls.tsv", folder / "profile.tsv"
        plasmob("classify", *options.files, *models, "-o", calls)
        plasmob("profile", calls, *models, "-o", profile)
        plasmob("report", calls, profile, "-o", folder / "report.html")
        with chromium() as page:
            page.open(folder / "report.html", WIDTH, scale=1.25)
            bottom = page.evaluate("document.querySelector('main').getBoundingClientRect().bottom")
            options.output.write_bytes(page.screenshot(WIDTH, round(bottom)))


if __name__ == "__main__":
    main()
