"""The book's own routes under Voila: pages, booklets, assets and search."""

import re
from mimetypes import MimeTypes
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from tornado import web

from sarkad import LANGUAGES, SarkadError, speaking
from sarkad.core.catalogue import _
from sarkad_book.render import pages, players, search
from sarkad_book.render.booklets import FOLDER, booklets
from sarkad_book.render.look import Look
from sarkad_book.render.printed.page import page as booklet_page
from sarkad_book.serve.access import Access
from sarkad_book.serve.served_book import ServedBook
from sarkad_book.source.book import HOME, PICTURES, PLAYERS

_OFFICE = "application/vnd.openxmlformats-officedocument"
_OPEN = "application/vnd.oasis.opendocument"
# Python's own table, without the system's, and those that it lacks in some versions.
TYPES = MimeTypes().types_map[True] | PICTURES
TYPES |= {".js": "text/javascript", ".md": "text/markdown", ".epub": "application/epub+zip"}
TYPES |= {".ods": f"{_OPEN}.spreadsheet", ".odt": f"{_OPEN}.text", ".ogg": "audio/ogg"}
TYPES[".xlsx"] = f"{_OFFICE}.spreadsheetml.sheet"
TYPES[".docx"] = f"{_OFFICE}.wordprocessingml.document"


class Missing(web.RequestHandler):
    def initialize(self) -> None:
        self.served: ServedBook = self.settings["served"]

    @property
    def place(self) -> str:
        """The request's path from the book's root."""
        return self.request.path.removeprefix(self.settings["server_url"])

    @property
    def root(self) -> str:
        """Relative, so that it holds under whatever path a proxy gives the book."""
        if not self.request.path.startswith(self.settings["server_url"]):
            return str(self.settings["base_url"])
        return "../" * self.place.count("/") or "./"

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-cache")

    async def get(self, *_path: str) -> None:
        self.send(self.place, None)

    def send(self, name: str, content: bytes | None) -> None:
        """Where the site has nothing, the author may have a file."""
        if content is None:
            if not (path := self.served.file(unquote(self.place))):
                raise web.HTTPError(404)
            content = path.read_bytes()
        kind = TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")
        self.set_header("Content-Type", kind)
        self.finish(content)

    def log_exception(self, *details: Any) -> None:
        if not isinstance(details[1], SarkadError):
            super().log_exception(*details)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        parts = re.split("[/-]", self.place)  # a booklet's name starts with its edition
        editions = (part for part in parts if part in self.served.book.editions)
        lang = next(editions, self.served.lang)
        with speaking(lang):
            message = _("There is no such page.")
            if status_code != 404:
                message = str(error) if isinstance(error, SarkadError) else _("This page failed.")
            message = str(kwargs.get("refusal", message))
        home = f"{self.root}{lang}/{HOME}.html"
        self.finish(pages.error_page(self.served.book, lang, message, home))


class _Refused(Missing):
    def prepare(self) -> None:
        self.send_error(403, refusal=self.settings["access"].refusal(self.request))


class _Door(Missing):
    """Leads to a chapter, or else to an edition's home page."""

    async def get(self, *path: str) -> None:
        self.served.follow_settings()
        lang, slug = (*path, HOME)[:2] if path else (self.served.lang, HOME)
        self.redirect(f"{self.root}{lang}/{quote(slug)}.html")


class _Asset(Missing):
    async def get(self, *path: str) -> None:
        folder, name = path
        look = Look.of(self.served.book, self.served.lang)
        files = look.dress(pages.assets()) if folder == "assets" else pages.widget_assets()
        self.send(name, files.get(name))


class _Edition(Missing):
    async def get(self, *path: str) -> None:
        (lang, name), served, book = path, self.served, self.served.follow_settings()
        name = name or f"{HOME}.html"
        if name.endswith(".html") and (chapter := book.chapter(lang, name.removesuffix(".html"))):
            self.xsrf_token  # noqa: B018 (sets the cookie that the shutdown beacon needs)
            self.finish(
                pages.page(book, chapter, await served.article(chapter), pages.Publication())
            )
        elif name == search.INDEX and lang in book.editions:
            self.send(name, await served.index(lang))
        else:
            self.send(name, None)


class _Booklet(Missing):
    """A chapter that fails is named, since a booklet without it would look whole."""

    async def get(self, *path: str) -> None:
        book = self.served.follow_settings()
        offered = {each.url: each for lang in book.editions for each in booklets(book, lang)}
        if booklet := offered.get(path[0]):
            articles = {each: await self.served.article(each) for each in booklet.sources(book)}
            self.finish(booklet_page(book, booklet, articles, pages.Publication()))
        else:
            self.send(path[0], None)


class _Players(_Edition):
    async def get(self, *path: str) -> None:
        (lang, name), book = path, self.served.follow_settings()
        if name == players.name(book, lang) and lang in book.languages:
            self.finish(players.page(book, lang, pages.Publication()))
        else:
            await super().get(*path)


def routes(root: str, access: Access) -> list[Any]:
    """`root` is the path that they are all under, with a slash at each end."""
    edition = f"({'|'.join(LANGUAGES)})"
    own = {
        "?": _Door,  # the root, with or without its last slash
        edition: _Door,
        rf"{edition}/(_?{PLAYERS}\.html)": _Players,
        rf"{edition}/(.*)": _Edition,
        rf"({FOLDER}/[^/]+)": _Booklet,
        r"(assets|widgets)/([^/]+)": _Asset,
        rf"voila/render/{edition}/([^/]+)\.ipynb": _Door,
    }
    return [(access, _Refused), *((re.escape(root) + path, page) for path, page in own.items())]
