"""Two small books. A build is slow, so all that tests need of one goes into these."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from browser.chapters import CHAPTERS, PROBE, SECRET
from browser.servers import require_node, sarkad
from notebooks import REWARDS, write_book
from sarkad_book.source.book import Book

AUTHORS = pytest.mark.xdist_group("authors-book")
PANELS_ONLY = pytest.mark.xdist_group("panels-book")
NEW_CHAPTER = "fr/grimoire-du-test.ipynb"
EXAMPLE = {"metadata": {"tags": ["example"]}}


def from_the_guide():
    """The cells that the guide gives to copy, so that it cannot drift from the product."""
    cells = nbformat.read(Book.open().root / "fr/writing.ipynb", 4).cells
    guide = "\n".join(cell.source for cell in cells)
    blocks = re.findall(r"^```\w*\n(.*?)\n```", guide, re.DOTALL | re.MULTILINE)

    def block(holding):
        return next(each for each in blocks if holding in each)

    return [
        new_markdown_cell(block("{eval}`guard`")),
        new_markdown_cell(re.search(r"`(\$.+?\$)`", guide)[1]),
        *(new_code_cell(block(each)) for each in ("DataFrame", ".plot", "@interact")),
        new_markdown_cell(block("**Exemple.**"), **EXAMPLE),
        new_code_cell(block("assert"), **EXAMPLE),
    ]


def write_authors_book(folder):
    """All that a notebook may hold, in French, under house numbers and words. It has never run."""
    write_book(folder, REWARDS | CHAPTERS)
    write_book(folder, {"index": [new_markdown_cell("# Home\n\nSee S26.")]}, "en")
    (folder / "fr/repaire.png").write_text(SECRET)
    (folder / "numbers.toml").write_text("guard = 17\nd_copper = 123\n")
    (folder / "words.toml").write_text('[fr.rulings.grade_boundary]\ntitle = "<b>Seuil {a_from}"')
    sarkad("new", Path(NEW_CHAPTER).stem, "--book", folder, "--lang", "fr")
    chapter = nbformat.read(folder / NEW_CHAPTER, 4)
    chapter.cells += from_the_guide()
    nbformat.write(chapter, folder / NEW_CHAPTER)
    return folder


class Made(NamedTuple):
    folder: Path
    warnings: dict[str, str]  # why a cell cannot be live, by its place


def publish(authors_book, scratch):
    """Refresh and build a copy, as the guide says."""
    require_node()
    book = shutil.copytree(authors_book, scratch / "book")
    sarkad("refresh", book / NEW_CHAPTER)
    said = sarkad("build", scratch / "site", "--book", book, "--lang", "en")
    return Made(scratch / "site", dict(re.findall(r"^Warning: (.*?) cannot run(.*)", said, re.M)))


def write_panels_book(folder):
    """No stock widget, so that its site is light."""
    cells = {
        "probe": PROBE,
        "roster": "from sarkad_widgets import roster\n\nroster.Roster()",
        "table-arena": "from sarkad_widgets import table\n\ntable.ArenaTable()",
    }
    chapters = {name: [new_code_cell(source)] for name, source in cells.items()}
    return write_book(folder, REWARDS | chapters | {"news": [new_markdown_cell("# Nouvelles")]})
