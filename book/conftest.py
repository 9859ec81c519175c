"""How nbval checks the chapters: as `sarkad refresh` saves them, and only those on show."""

import json
import os
import tempfile
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

from sarkad import Numbers
from sarkad.games import GAMES
from sarkad_book.run.refresh import ADDRESS, TABLE_ID
from sarkad_book.source.book import Book
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.conditions import holds
from sarkad_book.source.freshness import STAMP, is_stale

BOOK = Book.open(Path(__file__).parent)
OWN_ENTRIES = BOOK.settings.words or BOOK.settings.games != tuple(GAMES)
_scratch = tempfile.TemporaryDirectory()


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    lent = (chapter for lang in BOOK.editions for chapter in BOOK.chapters(lang) if chapter.lent_to)
    behind = {BOOK.root / chapter.edition / chapter.path.name for chapter in lent}
    for item in items:
        if item.path.resolve() in behind:
            item.add_marker(pytest.mark.skip(reason="this translation is behind, and not shown"))
        if item.path.suffix == ".ipynb":
            chapter = Chapter(item.path, features=BOOK.settings.features)
            if chapter.slug in BOOK.settings.left_out or not holds(item.cell, chapter.features):
                item.add_marker(pytest.mark.skip(reason="this book leaves it out"))
            # Such a cell is still run. Under nbval, a last `;` does not hide the result.
            reworded = OWN_ENTRIES and is_stale(chapter, BOOK.settings)
            if reworded or item.cell.source.rstrip().endswith(";"):
                item.options["check"] = False


def pytest_collectstart(collector: pytest.Collector) -> None:
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("stderr", "image/svg+xml")
        collector.sanitize_patterns |= {ADDRESS: "", TABLE_ID: "T_"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None]:
    """A kernel starts under the numbers that its notebook was saved with, or else the book's."""
    stamp = json.loads(item.path.read_bytes())["metadata"].get(STAMP)
    numbers = Numbers(**stamp["numbers"]) if stamp else BOOK.settings.numbers
    saved_under = replace(BOOK.settings, numbers=numbers, left_out=())
    with mock.patch.dict(os.environ, saved_under.environment(_scratch.name)):
        return (yield)
