"""One notebook of a book. Its file is read again only when it has changed."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup

from sarkad import MalformedError
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.text.typography import typeset
from sarkad_book.source import conditions
from sarkad_book.source.cells import Cell, prose_of, source
from sarkad_book.source.hiding import hides_code, published, visible
from sarkad_book.source.markup import markdown
from sarkad_book.source.outline import Outline, outline
from sarkad_book.source.values import plain
from sarkad_widgets.settings import Settings


@lru_cache(maxsize=256)
def _written(path: Path, _modified: int) -> list[Cell]:
    try:
        cells: list[Cell] = json.loads(path.read_bytes())["cells"]
        for cell in cells:
            cell["cell_type"], source(cell), hides_code(cell)
    except (ValueError, LookupError, TypeError, AttributeError):
        with at(path):
            raise MalformedError(Message("This is not a notebook.")) from None
    return cells


@lru_cache(maxsize=256)
def _cells(path: Path, modified: int, features: tuple[str, ...]) -> list[Cell]:
    return published(_written(path, modified), features)


@lru_cache(maxsize=256)
def _title(text: str) -> str:
    """The words of the Markdown's main heading, if it has one."""
    heading = BeautifulSoup(visible(markdown(plain(text))), "html.parser").h1
    for call in heading.select("[data-note]") if heading else ():
        call.extract()
    return " ".join(re.split(r"[ \n]+", heading.get_text())).strip() if heading else ""


@lru_cache(maxsize=256)
def _outline(path: Path, modified: int, features: tuple[str, ...]) -> Outline:
    try:
        return outline(_cells(path, modified, features))
    except MalformedError:  # its own page says so
        return outline([])


class Chapter(NamedTuple):
    """`lent_to` is the edition that shows it for want of a translation that is up to date."""

    path: Path
    part: str = ""
    lent_to: str = ""
    features: tuple[str, ...] = Settings().features
    # In the place of its main heading.
    new_title: str = ""

    @property
    def is_wanted(self) -> bool:
        """A chapter is left out with its first cell."""
        with suppress(MalformedError):  # its own page says so
            return all(conditions.holds(cell, self.features) for cell in self.written[:1])
        return True

    @property
    def lang(self) -> str:
        """The language that it is written in."""
        return self.path.parent.name

    @property
    def edition(self) -> str:
        return self.lent_to or self.lang

    @property
    def outline(self) -> Outline:
        return _outline(self.path, self.path.stat().st_mtime_ns, self.features)

    @property
    def slug(self) -> str:
        return self.path.stem

    @property
    def file(self) -> str:
        """From the root of its book."""
        return f"{self.lang}/{self.path.name}"

    @property
    def url(self) -> str:
        """From the root of the site."""
        return f"{self.edition}/{self.slug}.html"

    @property
    def written(self) -> list[Cell]:
        """Its cells with all that they hide, to run them. What readers get comes from `cells`."""
        return _written(self.path, self.path.stat().st_mtime_ns)

    @property
    def cells(self) -> list[Cell]:
        return _cells(self.path, self.path.stat().st_mtime_ns, self.features)

    @property
    def title(self) -> str:
        if self.new_title:
            return typeset(self.new_title, self.edition)
        with suppress(MalformedError):  # every page lists it, and only its own should fail
            for text in prose_of(self.cells):
                if found := _title(text):
                    return typeset(found, self.lang)
        return self.slug

    def place(self, number: int) -> Message:
        """Where a cell is, counted from 1, for an error."""
        return Message("{notebook}, cell {number}", notebook=self.file, number=number)
