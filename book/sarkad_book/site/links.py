"""Checking that every link of a built page leads somewhere, and that no page calls another host."""

import posixpath
from collections.abc import Collection, Mapping
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from sarkad import SarkadError
from sarkad.catalogue import Message
from sarkad.errors import at
from sarkad_book.book import Chapter, source


def _place(chapter: Chapter, url: str) -> object:
    """The cell that holds `url`, as written there."""
    spellings = {url, unquote(url)}
    spellings |= {spelling.replace(".html", ".ipynb") for spelling in spellings}
    for number, cell in enumerate(chapter.cells, 1):
        text = source(cell) + str(cell.get("outputs", ""))
        if any(spelling in text for spelling in spellings):
            return chapter.place(number)
    return f"{chapter.lang}/{chapter.path.name}"


def check_links(pages: Mapping[Chapter, str], files: Collection[str]) -> None:
    """`files` are the paths in the site, pages included."""
    soups = {chapter: BeautifulSoup(html, "html.parser") for chapter, html in pages.items()}
    anchors = {c.url: {tag["id"] for tag in soup.select("[id]")} for c, soup in soups.items()}
    for chapter, soup in soups.items():
        for tag in soup.select("[href], [src]"):
            url = str(tag.get("href") or tag.get("src") or "")
            scheme, host, path, _query, anchor = urlsplit(url)
            if scheme or host:
                fine = tag.name == "a" or scheme == "data"
                problem = Message("“{url}” would be loaded from another host.", url=url)
            else:
                joined = posixpath.normpath(posixpath.join(chapter.lang, unquote(path)))
                target = joined if path else chapter.url
                known = anchors.get(target)
                fine = target in files and (not anchor or not known or unquote(anchor) in known)
                problem = Message("the link to “{url}” is broken.", url=url)
            if not fine:
                with at(_place(chapter, url)):
                    raise SarkadError(problem)
