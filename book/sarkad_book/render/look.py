"""A book's name, colour and logo, as its pages and its home-screen icon show them."""

import io
import json
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from sarkad import MalformedError, speaking
from sarkad.core.catalogue import _
from sarkad.games import GAMES
from sarkad.text.typography import typeset
from sarkad_book.render import colours
from sarkad_book.render.logos import ICONS, PAPER, Logo, png, read_logo
from sarkad_book.source.book import HOME, Book

# The ground of the theme's icons, which show a die in the colour of paper.
RED = "#92281c"


@lru_cache(maxsize=4)
def _painted(icon: bytes, colour: str) -> bytes:
    grey = Image.open(io.BytesIO(icon)).convert("L")
    ground, die = (Image.new("L", (1, 1), each).tobytes()[0] for each in (RED, PAPER))
    return png(ImageOps.colorize(grey, colour, colours.ink_on(colour), None, ground, die))


class Look(NamedTuple):
    """`rest` follows the `name` where there is room. `is_titled` if the name is the author's."""

    name: str
    rest: str
    is_titled: bool
    colour: str
    logo: Logo | None

    @classmethod
    def of(cls, book: Book, lang: str) -> "Look":
        logo, games = None, book.settings.games
        with suppress(MalformedError):  # `check` names it, and the pages do without
            logo = read_logo(book)
        title = typeset(book.contents.title.get(lang, ""), lang)
        with speaking(lang):
            name = title or typeset(_(GAMES[games[0]].name), lang)
            rest = "" if title or len(games) == 1 else _("& the Arena")
        return cls(name, rest, bool(title), book.contents.colour or RED, logo)

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.rest}".strip()

    @property
    def favicon(self) -> str:
        return next(iter(self.logo.icons), self.logo.name) if self.logo else "icon.svg"

    def dress(self, assets: dict[str, bytes]) -> dict[str, bytes]:
        """The theme's files, in the book's colour and with its logo."""
        own = {}
        if self.colour != RED:
            die = assets["icon.svg"].decode().replace(PAPER, colours.ink_on(self.colour))
            own["icon.svg"] = die.replace(RED, self.colour).encode()
            own["book.css"] = assets["book.css"] + colours.stylesheet(self.colour).encode()
            own |= {name: _painted(assets[name], self.colour) for name in ICONS}
        if self.logo:
            own |= {self.logo.name: self.logo.data, **self.logo.icons}
        return assets | own

    def manifest(self, lang: str, assets: str) -> bytes:
        kinds = [(name, f"{size}x{size}", "image/png") for name, size in ICONS.items()]
        if self.logo and not self.logo.icons:
            kinds = [(self.logo.name, "any", "image/svg+xml")]
        icons = [{"src": f"{assets}/{n}", "sizes": sizes, "type": kind} for n, sizes, kind in kinds]
        names = {"name": self.full_name, "short_name": self.name, "lang": lang}
        start = {"display": "standalone", "start_url": f"{lang}/{HOME}.html", "scope": "./"}
        paint = {"background_color": PAPER, "theme_color": self.colour}
        return json.dumps({**names, **start, **paint, "icons": icons}, indent=1).encode()
