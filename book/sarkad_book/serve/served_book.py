"""The book that a server holds: its latest settings, and the chapters that it has drawn."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup

from sarkad import SarkadError
from sarkad_book.render import search
from sarkad_book.serve.render_pool import RenderPool
from sarkad_book.source import linked
from sarkad_book.source.book import Book
from sarkad_book.source.cells import Cell
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.dependencies import changed_settings

SEARCH_WAITS_SECONDS = 30


class Drawn(NamedTuple):
    modified: int
    # What the cells depend on, which is less than what the article does.
    source: object
    settings: object
    cells: list[Cell]
    article: BeautifulSoup


def _source(chapter: Chapter) -> object:
    return chapter.path, chapter.path.stat().st_mtime_ns, chapter.features


class ServedBook:
    """Draws each chapter once, and again when its notebook is saved."""

    def __init__(self, book: Book, lang: str) -> None:
        self.book = book
        self.asked_lang = lang
        self.drawn: dict[str, Drawn] = {}
        self.drawing: dict[tuple[str, int], asyncio.Task[BeautifulSoup]] = {}
        self.pool = RenderPool()

    @property
    def lang(self) -> str:
        return self.book.edition(self.asked_lang)

    def follow_settings(self) -> Book:
        """An edit of their files holds for the next page, and for the kernel that it starts."""
        self.book = self.book.reloaded()
        return self.book

    async def article(self, chapter: Chapter) -> BeautifulSoup:
        chapter = self.book.at_home(chapter)
        modified = self.book.version(chapter)
        if chapter.url in self.drawn and self.drawn[chapter.url].modified == modified:
            return self.drawn[chapter.url].article
        # Readers share one drawing, so reloading a page that hangs takes nothing more.
        if (key := (chapter.url, modified)) not in self.drawing:
            self.drawing[key] = asyncio.create_task(self._draw(chapter, modified))
            self.drawing[key].add_done_callback(lambda _task: self.drawing.pop(key))
        return await asyncio.shield(self.drawing[key])

    async def _draw(self, chapter: Chapter, modified: int) -> BeautifulSoup:
        book, last = self.book, self.drawn.get(chapter.url)
        source = _source(chapter)
        read = book.settings.numbers, changed_settings(chapter.written, book.settings)
        known = last.cells if last and (last.source, last.settings) == (source, read) else None
        cells, html = await self.pool.draw(book, chapter, known)
        self.drawn[chapter.url] = Drawn(
            modified, source, read, cells, BeautifulSoup(html, "html.parser")
        )
        return self.drawn[chapter.url].article

    def file(self, name: str) -> Path | None:
        """The author's own at that path from the root, if the book publishes it."""
        cells = {}
        for chapter in (c for lang in self.book.editions for c in self.book.chapters(lang)):
            if self.book.owns(chapter) and not chapter.lent_to:
                drawn = self.drawn.get(chapter.url)
                with suppress(SarkadError):  # its own page says so
                    is_current = drawn and drawn.source == _source(chapter)
                    cells[chapter] = drawn.cells if drawn and is_current else chapter.cells
        found = linked.files(self.book, cells).get(name)
        return found.path if found else None

    async def index(self, lang: str) -> bytes:
        """A chapter that fails or hangs says so on its own page, and is left out here."""
        articles = {}
        for chapter in self.book.chapters(lang):
            with suppress(SarkadError, TimeoutError):
                async with asyncio.timeout(SEARCH_WAITS_SECONDS):
                    articles[chapter] = await self.article(chapter)
        return search.index(self.book, articles)
