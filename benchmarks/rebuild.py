"""A build after a one-paragraph edit, beside a full one."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import nbformat

from benchmarks.figures import Figure, UnsoundError
from benchmarks.run import Run

EDITED = "fr/attacks.ipynb"


def _edit(path: Path, sentence: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].source += f" {sentence}"
    nbformat.write(notebook, path)


def measure(run: Run) -> Iterator[Figure]:
    shared, full = run.full_build
    site, again = shutil.copytree(shared, run.scratch / "edited", dirs_exist_ok=True), []
    for number in run.repeats(3):
        _edit(run.book / EDITED, sentence := f"Retouche {number}.")
        again.append(run.build(site))
        if sentence not in (site / EDITED).with_suffix(".html").read_text("utf-8"):
            raise UnsoundError("The edit is not on the page.")
    yield Figure("after an edit", "s", again, [full], most=0.2)
