"""The house numbers and rules of the book that is being run, as a chapter's cells ask for them."""

from contextlib import AbstractContextManager
from dataclasses import replace

from sarkad import Numbers, Rulings
from sarkad.core.errors import unknown
from sarkad.core.house import NO_HOUSE, House
from sarkad.core.numbers import NUMBER_KEYS
from sarkad_widgets import settings

__all__ = ["is_original", "numbers", "rulings", "using"]


def numbers() -> Numbers:
    return settings.current().numbers


def rulings(house_rules: bool = True) -> Rulings:
    """The default switches, with this book's house numbers and, unless told not to, its rules."""
    book = settings.current()
    return Rulings(numbers=book.numbers, house=book.house if house_rules else NO_HOUSE)


def is_original(*keys: str) -> bool:
    """Whether this book keeps the original value of these numbers.

    With no key: whether it keeps them all, and has no house rule.
    """
    for key in keys:
        if key not in NUMBER_KEYS:
            raise unknown(key, NUMBER_KEYS)
    changed = numbers().changes().keys()
    return changed.isdisjoint(keys) if keys else not (changed or settings.current().house)


def using(numbers: Numbers, house: House = NO_HOUSE) -> AbstractContextManager[None]:
    """Run the block under these numbers and house rules, whatever the book's are."""
    return settings.using(replace(settings.current(), numbers=numbers, house=house))
