"""Checking that every link of a built page leads somewhere, and that no page calls another host."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from urllib.parse import unquote

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad import SarkadError
from sarkad.core.mistakes import refuse
from sarkad.text.rules import RULE_ID
from sarkad_book.source.book import Book
from sarkad_book.source.cells import Cell, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.linked import Link


def _place(chapter: Chapter, cells: Sequence[Cell], tag: Tag, url: str) -> object:
    """The cell that `tag` comes from."""
    spellings = {url, unquote(url)}
    spellings |= {spelling.replace(".html", ".ipynb") for spelling in spellings}
    if calculator := tag.find_parent("form", attrs={"data-source": True}):
        spellings = {str(calculator["data-source"])}
    elif re.fullmatch(RULE_ID, tag.get_text()):
        spellings.add(tag.get_text())  # a rule's number becomes a link by itself
    choices = "|".join(map(re.escape, spellings))
    whole = re.compile(rf"(?<![\w.-])({choices})(?![\w#-])")
    for number, cell in enumerate(cells, 1):
        if whole.search(source(cell)) or whole.search(str(cell.get("outputs", ""))):
            return chapter.place(number)
    return chapter.file


def _is_authors(book: Book, chapter: Chapter, tag: Tag) -> bool:
    """The package's links name sections that a notebook replacing a standard one may not have."""
    return book.owns(chapter) and not (book.inherits and tag.css.match(".term, .sk-ref, .sk-cite"))


def check_links(
    book: Book,
    pages: Mapping[Chapter, str],
    cells: Mapping[Chapter, Sequence[Cell]],
    files: Collection[str],
) -> None:
    """`cells` are those that the pages were drawn from; `files` are the site's paths."""
    # A page that stands in for a translation is checked in its own edition, and has its anchors.
    soups = {c: BeautifulSoup(html, "html.parser") for c, html in pages.items() if not c.lent_to}
    anchors = {c.url: {tag["id"] for tag in soup.select("[id]")} for c, soup in soups.items()}

    def exists(is_authors: bool, name: str, anchor: str) -> bool:
        known = is_authors and anchors.get(name)
        return name in files and (not anchor or not known or anchor in known)

    errors = []
    for chapter, soup in soups.items():
        for tag in soup.select("[href], [src]"):
            link = Link(str(tag.get("href") or tag.get("src") or ""), tag.name)
            try:
                link.check(chapter, partial(exists, _is_authors(book, chapter, tag)))
            except SarkadError as error:
                error.places.append(_place(chapter, cells[chapter], tag, link.url))
                errors.append(error)
    refuse(errors)
