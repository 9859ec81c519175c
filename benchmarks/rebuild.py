"""A build after a one-paragraph edit beside a full one. Exits with 1 if the target is missed."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from benchmarks import harness
from sarkad_book.site.runtime import stock_pyodide

EDITED = "fr/attacks.ipynb"


def _seconds(book: Path, site: Path, *flags: str) -> float:
    command = [sys.executable, "-m", "sarkad_book", "build", str(site), "--book", str(book), *flags]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def _edit(path: Path, sentence: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source += f" {sentence}"
    nbformat.write(notebook, path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    stock_pyodide()  # a download is no part of either
    full, again = [], []
    with tempfile.TemporaryDirectory() as scratch:
        book, site = Path(scratch, "book"), Path(scratch, "site")
        shutil.copytree(harness.ROOT / "book", book, ignore=shutil.ignore_patterns("sarkad_book"))
        for run in range(runs):
            full.append(_seconds(book, site, "--all"))
            _edit(book / EDITED, sentence := f"Retouche {run}.")
            again.append(_seconds(book, site))
            if sentence not in (site / EDITED).with_suffix(".html").read_text("utf-8"):
                sys.exit("The edit is not on the page.")
    figure = harness.Figure("Build", "s", again, full, harness.ratio_at_most(0.2))
    print(harness.table([figure], "After an edit", "With `--all`"))
    return 0 if figure.met else 1


if __name__ == "__main__":
    sys.exit(main())
