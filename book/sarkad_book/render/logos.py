"""A book's logo, and the square icons that browsers ask for."""

import io
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image, ImageOps

from sarkad import MalformedError
from sarkad.core.catalogue import Message
from sarkad.core.errors import at, excerpt
from sarkad.files import contents
from sarkad.files.decoding import read_bytes
from sarkad_book.source.book import Book

MOST_BYTES = 1_000_000
MOST_PIXELS = 5_000  # on a side
ICONS = {f"icon-{size}.png": size for size in (192, 512)}
PAPER = "#faf6ee"


class Logo(NamedTuple):
    """`name` is its file among the assets. An SVG has no `icons`: it suits any size."""

    name: str
    data: bytes
    icons: dict[str, bytes]


def png(picture: Image.Image) -> bytes:
    data = io.BytesIO()
    picture.save(data, "PNG")
    return data.getvalue()


def _icons(picture: Image.Image) -> dict[str, bytes]:
    """Whole and on paper: a home screen would stretch it, and fill its clear parts with black."""
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, PAPER), upright).convert("RGB")
    return {name: png(ImageOps.pad(flat, (n, n), color=PAPER)) for name, n in ICONS.items()}


@lru_cache(maxsize=2)
def _logo(data: bytes) -> Logo:
    """Its content tells its kind, whatever its file is called."""
    with suppress(ElementTree.ParseError, ValueError, LookupError):
        if ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg":
            return Logo("logo.svg", data, {})
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
        if max(picture.size) <= MOST_PIXELS:
            kind = str(picture.format).lower().replace("mpo", "jpeg")  # a phone's photograph
            return Logo(f"logo.{kind}", data, _icons(picture))
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError):
        raise MalformedError(
            Message("This is not a PNG, JPEG, WebP, GIF or SVG picture.")
        ) from None
    raise MalformedError(Message("A logo has at most {most} pixels a side.", most=MOST_PIXELS))


def read_logo(book: Book) -> Logo | None:
    """The one that contents.toml names, if it names one. A bad one is refused."""
    if not (name := book.contents.logo):
        return None
    with at(contents.FILE), at("logo"), at(excerpt(name, 80)):
        path = Path(book.root, name.replace("\\", "/")).resolve()
        if not path.is_relative_to(book.root):
            raise MalformedError(Message("The logo must be in the book's folder."))
        return _logo(read_bytes(path, MOST_BYTES))
