"""What every stored format shares: its name and version, migrations, a size, and one error."""

import base64
import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, SarkadError, at

T = TypeVar("T")
Document = dict[str, Any]

# What reading data of the wrong shape may raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error)


class UnreadableError(MalformedError):
    """Stored data is damaged, or else `newer` than this book."""

    def __init__(self, cause: object, newer: bool = False) -> None:
        super().__init__(cause)
        self.newer = newer


def require(condition: object) -> None:
    if not condition:
        raise MalformedError(Message("its parts do not fit together."))


def pack(document: object) -> str:
    """As one word, which a forum or a spreadsheet leaves alone."""
    packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode(), level=9)
    # Hyphens and underscores are Markdown, and a link that ends with one loses it.
    return base64.b32encode(packed).decode().rstrip("=").lower()


def unpack(text: str, most_bytes: int) -> Any:
    # Forums break a long link over lines, and run it into what follows. The data knows its end.
    text = re.sub(r"%[0-9A-F]{2}|[^A-Z2-7]", "", text[:most_bytes].upper())
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.b32decode(text + "A" * (-len(text) % 8)), most_bytes)
    # Reaching the end is what verifies the checksum.
    if not inflater.eof:
        raise ValueError("cut short, or too long")
    return json.loads(data)


@dataclass(frozen=True, eq=False)
class Format(Generic[T]):
    """A value as versioned JSON. Where there is only one version, it may be left unsaid.

    `read` makes the value from a document and any context, such as its game, and may raise any
    `DAMAGE`. `write` gives the document's own keys. `migrations[n]` rewrites a document of
    version n for the next: a version that only adds optional keys needs none.

    `what` is the subject of its errors, unless `damaged` has better words. A file says its `name`,
    and `mistaken` has what to answer to one of another name, or under "" to anything else.
    """

    what: Message
    version: int | None
    read: Callable[..., T]
    write: Callable[[T], Mapping[str, Any]]
    _: KW_ONLY
    migrations: Mapping[int, Callable[[Document], Document]] = field(default_factory=dict)
    most_bytes: int = bounds.MAX_SAVE_BYTES
    damaged: Message | None = None
    name: str = ""
    mistaken: Mapping[str, Message] = field(default_factory=dict)

    def document(self, value: T) -> Document:
        head = {"format": self.name, "version": self.version}
        return {key: part for key, part in head.items() if part} | dict(self.write(value))

    def unless_empty(self, value: T) -> Document | None:
        """None if there is nothing to keep."""
        document = self.document(value)
        return document if any(document[key] for key in document.keys() - {"version"}) else None

    def is_newer(self, document: Document) -> bool:
        return isinstance(version := document.get("version"), int) and version > (self.version or 1)

    def _too_new(self) -> UnreadableError:
        why = Message(
            "{what} comes from a newer version of the book. Update it, then retry.", what=self.what
        )
        return UnreadableError(why, newer=True)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Whatever goes wrong inside the block is the data's fault."""
        try:
            yield
        except DAMAGE as error:
            if isinstance(error, UnreadableError) and error.newer:
                raise self._too_new() from None
            if isinstance(error, SarkadError):
                why = Message("{what} is damaged ({why})", what=self.what, why=error)
            else:
                why = Message("{what} is damaged or cut short.", what=self.what)
            raise UnreadableError(self.damaged or why) from None

    def load(self, document: Any, *context: str) -> T:
        name = document.get("format") if isinstance(document, dict) else ""
        if self.name and name != self.name:
            raise UnreadableError(self.mistaken.get(str(name), self.mistaken[""]))
        with self.checking():
            if self.is_newer(document):
                raise self._too_new()
            latest = self.version or 1
            with at("version"):
                version = bounds.whole(document.get("version", 1 if latest == 1 else 0), 1, latest)
            for older in sorted(each for each in self.migrations if each >= version):
                document = self.migrations[older](document)
            return self.read(document, *context)

    def parse(self, text: str, *context: str) -> T:
        with self.checking():
            document = json.loads(text) if text.lstrip().startswith("{") else None
        return self.load(document, *context)

    def unpacked(self, word: str, *context: str) -> T:
        with self.checking():
            document = unpack(word, self.most_bytes)
        return self.load(document, *context)
