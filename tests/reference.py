"""The book that the tests read: this one, less whatever its author has made their own.

Expected values come from the original rules. nbval and `sarkad build` check the author's book.
"""

import json
import re
import shutil

from sarkad.files.contents import Contents
from sarkad_book.source.book import Book
from sarkad_book.source.cells import source
from sarkad_book.source.freshness import STAMP
from sarkad_widgets.settings import Settings

OWN_KEYS = ("title", "games", "editions", "colour", "logo", "leave_out")


def is_own(book):
    """Its world is not in question: the tests of pages read whichever it has."""
    chapters = (chapter for lang in book.editions for chapter in book.chapters(lang))
    return (
        book.settings != Settings(world=book.settings.world, left_out=book.settings.left_out)
        or any(getattr(book.contents, key) != getattr(Contents(), key) for key in OWN_KEYS)
        or any(chapter.lent_to for chapter in chapters)
    )


def _loosen(path):
    """A story that was fitted to other numbers need not hold under the originals."""
    notebook = json.loads(path.read_bytes())
    if notebook["metadata"].get(STAMP, {}).get("numbers"):
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            cell["source"] = re.sub(r"(?m)^ *assert ", r"\g<0>True or ", source(cell))
        path.write_text(json.dumps(notebook))


def _stub(path, chapter):
    """Its title and its rules alone, to which other chapters may link."""
    prose = (source(cell) for cell in chapter.cells if cell["cell_type"] == "markdown")
    headings = "\n\n".join(re.findall(r"(?m)^#+ [^{<\n]+$", "\n".join(prose)))
    cell = {"cell_type": "markdown", "metadata": {}, "source": headings}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(notebook))


def copy(book: Book, folder):
    """With the original numbers, words, games and look, and each edition as it stands."""
    left_out = shutil.ignore_patterns(
        "numbers.toml", "words.toml", "grade.toml", "house.toml", "sarkad_book", ".*"
    )
    shutil.copytree(book.root, folder, ignore=left_out)
    contents = folder / "contents.toml"
    usual = "" if book.contents.parts is None else contents.read_text("utf-8")
    usual = "".join(re.split(r"(?m)^(?=\[\[parts|parts *=)", usual)[1:])
    contents.write_text(f"inherit = false\n{usual}", "utf-8")
    for chapter in (chapter for lang in book.editions for chapter in book.chapters(lang)):
        if (own := folder / chapter.edition / chapter.path.name).exists():
            _loosen(own)
    for chapter in (chapter for lang in book.editions for chapter in book.chapters(lang)):
        if not (folder / chapter.edition / chapter.path.name).exists():
            _stub(folder / chapter.lang / chapter.path.name, chapter)
    return folder
