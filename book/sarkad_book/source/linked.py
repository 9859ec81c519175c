"""The files of a book's folder that are published with it: pictures, and what chapters link to."""

import posixpath
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from sarkad import SarkadError
from sarkad.core.catalogue import Message
from sarkad_book.source import values
from sarkad_book.source.book import Book
from sarkad_book.source.cells import Cell, saved_outputs, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.hiding import visible
from sarkad_book.source.markup import markdown

_ADDRESSES = ("href", "src", "poster", "data")
# Every site has these at its root, or would have if it were built.
_RESERVED = {"index.html", "manifest.webmanifest", "service-worker.js"}


class File(NamedTuple):
    """A picture is part of a page. Any other file is fetched only when a reader opens it."""

    path: Path
    is_picture: bool


class Link(NamedTuple):
    url: str
    tag: str

    def target(self, chapter: Chapter) -> tuple[str, str] | None:
        """Its path from the site's root and its anchor, unless it leaves the site."""
        try:
            scheme, host, path, _query, anchor = urlsplit(self.url)
        except ValueError:  # not an address
            return self.url, ""
        name = posixpath.normpath(posixpath.join(chapter.lang, unquote(path)))
        return None if scheme or host else (name if path else chapter.url, unquote(anchor))

    def check(self, chapter: Chapter, exists: Callable[[str, str], bool]) -> None:
        """`exists` is given its target."""
        if (target := self.target(chapter)) and not exists(*target):
            raise SarkadError(Message("the link to “{url}” is broken.", url=unquote(self.url)))
        if not (target or self.tag == "a" or self.url.startswith(("data:", "attachment:"))):
            raise SarkadError(Message("“{url}” would be loaded from another host.", url=self.url))


@lru_cache(maxsize=1024)
def _links(text: str, is_markdown: bool) -> list[Link]:
    html = visible(markdown(values.plain(text))) if is_markdown else text
    tags = BeautifulSoup(html, "html.parser").find_all() if "<" in html else ()
    return [Link(str(t[key]), t.name) for t in tags for key in _ADDRESSES if t.has_attr(key)]


def links_of(cell: Cell) -> Iterator[Link]:
    if cell["cell_type"] == "markdown":
        yield from _links(source(cell), True)
    for output in cell.get("outputs", ()):
        for data in (each.get("data", {}) for each in (output, *saved_outputs(output))):
            if html := data.get("text/html"):
                yield from _links("".join(html), False)
            elif text := data.get("text/markdown"):
                yield from _links("".join(text), True)


def on_disk(book: Book, name: str) -> Path | None:
    """The file at that path from the site's root, if it is one that a link may publish.

    Never a notebook, which holds its hidden cells. A Mac spells accents in its own way.
    """
    if name.casefold() in _RESERVED:
        return None
    for spelling in (name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))):
        with suppress(OSError, ValueError, RuntimeError):  # outside the book, or no name for a file
            path = (book.root / spelling).resolve(strict=True)
            parts = (*name.split("/"), *path.relative_to(book.root).parts)
            if not any(part[:1] in ("", ".") or part.lower().endswith(".ipynb") for part in parts):
                return path if path.is_file() else None
    return None


def files(book: Book, cells: Mapping[Chapter, Sequence[Cell]]) -> dict[str, File]:
    """By their path from the site's root. `cells` are those that each chapter publishes."""
    found: dict[str, File] = {}
    for chapter in filter(book.owns, cells):
        for link in (link for cell in cells[chapter] for link in links_of(cell)):
            name, _anchor = link.target(chapter) or ("", "")
            if path := on_disk(book, name):
                is_picture = link.tag == "img" or (name in found and found[name].is_picture)
                found[name] = File(path, is_picture)
    for lang in book.editions:
        found |= {f"{lang}/{name}": File(path, True) for name, path in book.pictures(lang).items()}
    return found
