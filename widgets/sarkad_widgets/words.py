"""The own wording of the book that is being run, wherever its cells run."""

import json
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from sarkad.core import catalogue
from sarkad.text.numbers import quoting
from sarkad.text.rewording import SOURCES, Words
from sarkad_widgets import house

# A static site has no folder to read: its build puts this file in the package, if need be.
PACKED = "words.json"

_words: ContextVar[Words | None] = ContextVar("words", default=None)


@cache
def _packed() -> Words:
    try:
        packed: Words = json.loads(pkgutil.get_data("sarkad_widgets", PACKED) or b"{}")
    except OSError:
        return {}
    return packed


def _current() -> Words:
    if (given := _words.get()) is not None:
        return given
    if sys.platform == "emscripten" or not (folder := house.folder()):
        return _packed()
    from sarkad.files.words import book_words  # a published page never reads TOML

    return book_words(folder)


def _reword(source: str) -> str | None:
    text = _current().get(catalogue.language(), {}).get(source) if source in SOURCES else None
    return text and quoting(text, house.numbers())


@contextmanager
def using(words: Words) -> Iterator[None]:
    """Run the block with `words`, whatever the folder."""
    token = _words.set(words)
    try:
        yield
    finally:
        _words.reset(token)


catalogue.reword = _reword
