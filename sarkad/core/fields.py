"""Checked access to a table of keys that someone typed."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from sarkad.core import bounds
from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.core.errors import MalformedError, SarkadError, at, excerpt, unknown
from sarkad.core.mistakes import noting

T = TypeVar("T")


def keyword(value: object, choices: Collection[bounds.Word]) -> bounds.Word:
    """One of `choices`, in any letter case and with a space, `_` or `-` between its words."""
    if isinstance(value, str):
        typed = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", value).strip().lower())
        for choice in choices:
            if choice.replace("_", "-") == typed:
                return choice
    raise unknown(bounds.shown(value), choices)


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise MalformedError(Message("expected true or false."))
    return value


def listed(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise MalformedError(Message("expected a list."))
    return value


def keyed(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise MalformedError(Message("expected a table of keys and values."))
    return value


def name(value: object) -> str:
    """A name, less the stray spaces around it."""
    return bounds.name(value.strip() if isinstance(value, str) else value)


def optional_name(value: object) -> str:
    return "" if isinstance(value, str) and not value.strip() else name(value)


def peek(table: object, key: str) -> str:
    """A short text in a table that is not checked yet: what it is, or where an error is."""
    for typed, value in table.items() if isinstance(table, dict) else ():
        if typed.lower() == key and isinstance(value, str) and value.strip():
            return excerpt(value.strip())
    return ""


class Fields:
    """A table whose keys are all among `known`. Errors name the key."""

    def __init__(self, table: object, known: Collection[str]) -> None:
        self.values: dict[str, Any] = {}
        for typed, value in keyed(table).items():
            key = typed if typed in known else keyword(typed, known)
            if key in self.values:
                raise MalformedError(Message("“{key}” is given twice.", key=key))
            self.values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def need(self, key: str, read: Callable[[Any], T]) -> T:
        if key not in self.values:
            raise MalformedError(Message("“{key}” is missing.", key=key))
        with at(key):
            return read(self.values[key])

    def get(self, key: str, read: Callable[[Any], T]) -> T | None:
        return self.need(key, read) if key in self.values else None

    def word(self, key: str, choices: Collection[bounds.Word]) -> bounds.Word | None:
        return self.get(key, lambda value: keyword(value, choices))

    def read(self, readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
        """Those of the `readers`' keys that are given."""
        return {key: self.need(key, read) for key, read in readers.items() if key in self.values}


def in_each_language(value: object) -> dict[str, str]:
    """One name, or one for each edition. An edition that has none takes the other's."""
    if not isinstance(value, dict):
        return dict.fromkeys(LANGUAGES, name(value))
    given = Fields(value, LANGUAGES).read(dict.fromkeys(LANGUAGES, name))
    return {lang: given.get(lang, text) for text in given.values() for lang in LANGUAGES}


def sound_values(
    table: object, readers: Mapping[str, Callable[[Any], Any]], errors: list[SarkadError]
) -> dict[str, Any]:
    """Those that can be read. Each of the other keys is noted in `errors`."""
    sound: dict[str, Any] = {}
    values: dict[str, Any] = {}
    for typed, value in keyed(table).items():
        with noting(errors):
            Fields(sound | {typed: value}, readers)  # a key may be given twice
            values |= Fields({typed: value}, readers).read(readers)
            sound[typed] = value
    return values
