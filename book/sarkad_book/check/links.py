"""The broken links of a chapter's text. What only a run can tell is left to the build."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from bs4 import BeautifulSoup

from sarkad import SarkadError
from sarkad.core.errors import at
from sarkad.core.mistakes import noting, salvaged
from sarkad.text.rules import RULE_ID
from sarkad_book.render import pages, players, prose, search
from sarkad_book.render.booklets import booklets
from sarkad_book.source import linked, values
from sarkad_book.source.book import HOUSE_RULES, Book
from sarkad_book.source.cells import is_code, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.freshness import is_stale
from sarkad_widgets.world.facts import anchor
from sarkad_widgets.world.lists import CHAPTERS

# No notebook saves these anchors: the theme and the panels draw them.
_DRAWN = re.compile(r"text|contents|(try-)?(calculator|widgets)-\d.*|switch-.+")
_SITE = re.compile(r"index\.html|manifest\.webmanifest|licences/.+")


def _jupyters(chapter: Chapter) -> Collection[str]:
    return prose.jupyter_anchors(BeautifulSoup(pages.unpolished(chapter.cells), "html.parser"))


class Links:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.pages = {c.url: c for lang in book.editions for c in book.chapters(lang)}
        self.others = {
            *(each.url for lang in book.editions for each in booklets(book, lang)),
            *(f"{lang}/{players.name(book, lang)}" for lang in book.languages),
            *(f"{lang}/{search.INDEX}" for lang in book.editions),
            *(f"{lang}/{slug}.html" for lang in book.editions for slug in book.settings.left_out),
        }
        self._anchors, self._rules = cache(self._anchors_of), cache(book.rules)

    def _listed(self, slug: str) -> set[str]:
        """The anchors that a chapter gets from the book's settings, whatever it has saved."""
        own = self.book.settings
        listings = [each for each in own.world.listings if each.kind in CHAPTERS.get(slug, ())]
        return {
            *(f"ruling-{key}" for key in own.ruling_entries if slug == "rulings"),
            *(own.glossary if slug == prose.GLOSSARY_PAGE else ()),
            *(f"house-{key}" for key in own.house.rows if slug == HOUSE_RULES),
            *map(anchor, listings),
            *(f"{each.game}-{each.kind}s" for each in listings),
        }

    def _anchors_of(self, page: Chapter) -> set[str] | None:
        """None if the author's code or values have yet to run, and may draw any."""
        cells, listed, is_own = page.cells, self._listed(page.slug), self.book.owns(page)
        runs = any(is_code(cell) or values.expressions(source(cell)) for cell in cells)
        if is_own and runs and is_stale(page, self.book.settings):
            return None
        shown = [cell for cell in cells if is_own or not (listed and is_code(cell))]
        with self.book.speaking(page.lang):
            text = prose.polish(pages.unpolished(shown), page.lang)
        return listed | {str(tag["id"]) for tag in text.select("[id]")}

    def _has(self, page: Chapter, place: str) -> bool:
        if re.fullmatch(RULE_ID, place) and self._rules(page.edition).get(place) != page.slug:
            return place in (self._anchors(page) or page.outline.rules)
        anchors = self._anchors(page)
        return anchors is None or place in anchors or bool(_DRAWN.fullmatch(place))

    def _may_be_written(self, name: str) -> bool:
        """By a cell, as in `savefig("map.png")`."""
        code = []
        for page in filter(self.book.owns, self.pages.values()):
            with noting([]):
                code += [source(cell) for cell in page.written if is_code(cell)]
        return bool(file := PurePosixPath(name).name) and any(file in text for text in code)

    def _exists(self, name: str, place: str) -> bool:
        name = re.sub(r"\.ipynb$", ".html", name)
        if page := self.pages.get(name):
            # A lent page has the other edition's anchors; one that is no notebook is named itself.
            return (
                not place
                or bool(page.lent_to)
                or salvaged([], lambda: self._has(page, place), True)
            )
        is_known = name in self.others or _SITE.fullmatch(name)
        return bool(is_known or linked.on_disk(self.book, name) or self._may_be_written(name))

    def check(self, chapter: Chapter, problems: list[SarkadError]) -> None:
        for number, cell in enumerate(chapter.cells, 1):
            for link in dict.fromkeys(() if is_code(cell) else linked.links_of(cell)):
                if not (link.url[:1] == "#" and unquote(link.url[1:]) in _jupyters(chapter)):
                    with noting(problems), at(chapter.place(number)):
                        link.check(chapter, self._exists)
