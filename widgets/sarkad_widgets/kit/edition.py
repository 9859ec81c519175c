"""Which edition a notebook belongs to. Both editions have the same code, so the code cannot say."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sarkad import LANGUAGES

_edition: ContextVar[str | None] = ContextVar("edition", default=None)


def current() -> str:
    """A kernel starts in its notebook's folder, which is named after the language."""
    if lang := _edition.get():
        return lang
    folder = Path.cwd().name
    return folder if folder in LANGUAGES else LANGUAGES[0]


@contextmanager
def running(lang: str) -> Iterator[None]:
    """For cells that are run outside a kernel of their own."""
    token = _edition.set(lang)
    try:
        yield
    finally:
        _edition.reset(token)
