"""The book's own routes under Voila: pages, assets and search."""

import asyncio
import mimetypes
from typing import Any, NamedTuple

from bs4 import BeautifulSoup
from tornado import web

from sarkad import SarkadError, speaking
from sarkad.catalogue import _
from sarkad_book import pages, search
from sarkad_book.book import HOME, Book, Cell, Chapter
from sarkad_book.execution import execute


class Drawn(NamedTuple):
    modified: int
    cells: list[Cell]
    article: BeautifulSoup


class Press:
    """Draws each chapter once, and again when its notebook is saved."""

    def __init__(self, book: Book, lang: str) -> None:
        self.book = book
        self.lang = lang if lang in book.editions else book.editions[0]
        self.drawn: dict[str, Drawn] = {}

    async def article(self, chapter: Chapter) -> BeautifulSoup:
        modified = chapter.path.stat().st_mtime_ns
        if chapter.url not in self.drawn or self.drawn[chapter.url].modified != modified:
            cells = chapter.cells
            code = (cell for cell in cells if cell["cell_type"] == "code" and cell["source"])
            if any(cell.get("execution_count") is None for cell in code):
                cells = (await asyncio.to_thread(execute, chapter)).cells
            self.drawn[chapter.url] = Drawn(
                modified, cells, pages.article(self.book, chapter, cells)
            )
        return self.drawn[chapter.url].article


class Missing(web.RequestHandler):
    def initialize(self, press: Press) -> None:
        self.press = press

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-cache")

    async def get(self, *_path: str) -> None:
        raise web.HTTPError(404)

    def send(self, name: str, content: bytes | None) -> None:
        if content is None:
            raise web.HTTPError(404)
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.finish(content)

    def log_exception(self, *details: Any) -> None:
        if not isinstance(details[1], SarkadError):
            super().log_exception(*details)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        with speaking(self.press.lang):
            message = _("There is no such page.")
            if status_code != 404:
                message = str(error) if isinstance(error, SarkadError) else _("This page failed.")
        self.finish(pages.error_page(self.press.lang, message))


class _Asset(Missing):
    async def get(self, *path: str) -> None:
        self.send(path[0], pages.assets().get(path[0]))


class _Edition(Missing):
    async def get(self, *path: str) -> None:
        (lang, name), press, book = path, self.press, self.press.book
        name = name or f"{HOME}.html"
        if name.endswith(".html") and (chapter := book.chapter(lang, name.removesuffix(".html"))):
            self.xsrf_token  # noqa: B018 (sets the cookie that the shutdown beacon needs)
            self.finish(
                pages.page(book, chapter, await press.article(chapter), pages.Publication())
            )
        elif name == search.INDEX:
            articles = {chapter: await press.article(chapter) for chapter in book.chapters(lang)}
            self.send(name, search.index(articles))
        else:
            picture = book.pictures(lang).get(name)
            self.send(name, picture.read_bytes() if picture else None)


def routes(press: Press) -> list[Any]:
    home = f"/{press.lang}/{HOME}.html"
    return [
        ("/", web.RedirectHandler, {"url": home, "permanent": False}),
        (rf"/({'|'.join(press.book.editions)})/(.*)", _Edition, {"press": press}),
        (r"/assets/([^/]+)", _Asset, {"press": press}),
        (r"/voila/render/(\w\w/[^/]+)\.ipynb", web.RedirectHandler, {"url": "/{0}.html"}),
    ]
