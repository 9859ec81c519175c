"""The house numbers and rules of the book that is being run, as a chapter's cells ask for them."""

from contextlib import AbstractContextManager
from dataclasses import replace

from sarkad import Numbers, Rulings
from sarkad.core.errors import unknown
from sarkad.core.numbers import NUMBER_KEYS
from sarkad_widgets import settings

__all__ = ["is_original", "numbers", "rulings", "using"]


def numbers() -> Numbers:
    return settings.current().numbers


def rulings() -> Rulings:
    """The default switches, with this book's house numbers and house rules."""
    return Rulings().under(settings.current().rulings)


def is_original(*keys: str) -> bool:
    """Whether this book keeps the original value of these numbers, or of them all."""
    for key in keys:
        if key not in NUMBER_KEYS:
            raise unknown(key, NUMBER_KEYS)
    return not numbers().changes().keys() & (keys or NUMBER_KEYS)


def using(numbers: Numbers) -> AbstractContextManager[None]:
    """Run the block under `numbers`, whatever the book's are."""
    return settings.using(replace(settings.current(), numbers=numbers))
