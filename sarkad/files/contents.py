"""A book's `contents.toml`: its name, its games, its look, and the order of its chapters."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from sarkad.core.catalogue import LANGUAGES, Message
from sarkad.core.errors import MalformedError, SarkadError
from sarkad.core.fields import Fields, flag, in_each_language, keyword, listed, name, sound_values
from sarkad.core.mistakes import refuse
from sarkad.files.decoding import parse_toml
from sarkad.games import GAMES

FILE = "contents.toml"
HOME = "index"


class Part(NamedTuple):
    title: Mapping[str, str]
    chapters: tuple[str, ...]


@dataclass(frozen=True)
class Contents:
    """A key that the file leaves out is empty, but for `games`. Titles are by language."""

    title: Mapping[str, str] = field(default_factory=dict, hash=False)
    games: tuple[str, ...] = tuple(GAMES)
    editions: tuple[str, ...] = ()
    colour: str = ""
    logo: str = ""
    original: str = ""
    inherit: bool | None = None
    leave_out: tuple[str, ...] = ()
    parts: tuple[Part, ...] | None = field(default=None, hash=False)

    @property
    def listed(self) -> set[str]:
        """The chapters that `parts` names."""
        return {slug for part in self.parts or () for slug in part.chapters}


def _names(value: object) -> tuple[str, ...]:
    return tuple(map(name, [value] if isinstance(value, str) else listed(value)))


def _chapters(value: object) -> tuple[str, ...]:
    return tuple(each.removesuffix(".ipynb") for each in _names(value))


def _leave_out(value: object) -> tuple[str, ...]:
    if HOME in (chapters := _chapters(value)):
        raise MalformedError(Message("a book needs its home page, “index”."))
    return chapters


def _some_of(choices: Collection[str], value: object) -> tuple[str, ...]:
    if not (chosen := tuple(dict.fromkeys(keyword(each, choices) for each in _names(value)))):
        raise MalformedError(
            Message("give at least one of: {choices}.", choices=", ".join(choices))
        )
    return chosen


def _colour(value: object) -> str:
    if not (found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", name(value).lower())):
        raise MalformedError(Message('expected a colour such as "#7a1f1f".'))
    return "#" + (found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1]))


def _part(table: object) -> Part:
    part = Fields(table, ["title", "chapters"])
    return Part(part.get("title", in_each_language) or {}, part.need("chapters", _chapters))


_READERS: dict[str, Callable[[object], object]] = {
    "title": in_each_language,
    "games": lambda value: tuple(key for key in GAMES if key in _some_of(GAMES, value)),
    "editions": partial(_some_of, LANGUAGES),
    "colour": _colour,
    "logo": name,
    "original": partial(keyword, choices=LANGUAGES),
    "inherit": flag,
    "leave_out": _leave_out,
    "parts": lambda tables: tuple(map(_part, listed(tables))),
}


def parse_contents(data: bytes | str) -> Contents:
    errors: list[SarkadError] = []
    contents = Contents(**sound_values(parse_toml(data), _READERS, errors))
    refuse(errors, contents)
    return contents
