"""The numbers of the book that is being run, wherever its cells run."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from sarkad import LANGUAGES, MalformedError, Numbers, Rulings
from sarkad.core.catalogue import Message
from sarkad.core.errors import at, unknown
from sarkad.core.numbers import NUMBER_KEYS, ORIGINAL_NUMBERS
from sarkad.data.sheets import read_numbers

__all__ = ["VARIABLE", "environment", "is_original", "numbers", "rulings", "using"]

# Whoever starts a kernel sets this to the changed numbers, in JSON. `{}` is the originals.
VARIABLE = "SARKAD_NUMBERS"

_numbers: ContextVar[Numbers | None] = ContextVar("numbers", default=None)


def numbers() -> Numbers:
    """Those of `using`, else of the environment, else of the book above this folder."""
    if (given := _numbers.get()) is not None:
        return given
    if text := os.environ.get(VARIABLE):
        return _from_environment(text)
    if book := folder():
        from sarkad.files.numbers import book_numbers  # a published page never reads TOML

        return book_numbers(book)
    return ORIGINAL_NUMBERS


def folder() -> Path | None:
    """The book above the working folder, if there is one."""
    here = Path.cwd()
    books = (f for f in (here, *here.parents) if any((f / lang).is_dir() for lang in LANGUAGES))
    return next(books, None)


def rulings() -> Rulings:
    """The default switches, with this book's numbers."""
    return Rulings(numbers=numbers())


def is_original(*keys: str) -> bool:
    """Whether this book keeps the original value of these numbers, or of them all."""
    for key in keys:
        if key not in NUMBER_KEYS:
            raise unknown(key, NUMBER_KEYS)
    return not numbers().changes().keys() & (keys or NUMBER_KEYS)


@lru_cache(maxsize=4)
def _from_environment(text: str) -> Numbers:
    with at(VARIABLE):
        try:
            table = json.loads(text)
        except ValueError:
            raise MalformedError(Message("expected a table of keys and values.")) from None
        return read_numbers(table)


def environment(numbers: Numbers) -> dict[str, str]:
    """What a process must have in its environment to run cells under `numbers`."""
    return {VARIABLE: json.dumps(numbers.changes())}


@contextmanager
def using(numbers: Numbers) -> Iterator[None]:
    """Run the block under `numbers`, whatever the book's are."""
    token = _numbers.set(numbers)
    try:
        yield
    finally:
        _numbers.reset(token)
