"""The rows that an author writes: faces of the attack die, attacks and conditions (H1 to H3)."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, Self

from sarkad.core import bounds
from sarkad.core.catalogue import Message, language
from sarkad.core.errors import MalformedError
from sarkad.core.fields import Fields, in_each_language, keyword
from sarkad.core.rows import ATTACKS, AttackType, ConditionType

MAX_KEY = 40
MAX_CONDITION_TURNS = 100
MAX_PERCENT = 1_000
RESULTS = ("hit", "miss")
LIKE = tuple(key for key, row in ATTACKS.items() if row.aimed)
CITED = "house:"
_KEY = re.compile(rf"[^\W_][\w-]{{0,{MAX_KEY - 1}}}")


class Name(NamedTuple):
    fr: str
    en: str

    def __str__(self) -> str:
        text: str = getattr(self, language())
        return text


class HouseKey(str):
    """A house rule's key. It knows its name, so what holds it is worded the same in any book."""

    name: Name

    def __new__(cls, key: str, name: Name) -> Self:
        made = super().__new__(cls, key)
        made.name = name
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return HouseKey, (self[:], self.name)

    @property
    def cited(self) -> "HouseKey":
        """As a step's term or ruling, where it can be taken for none of the engine's own."""
        return HouseKey(CITED + self.bare, self.name)

    @property
    def bare(self) -> str:
        return self.removeprefix(CITED)


class Face(NamedTuple):
    """H1. `first` and `last` are a table's `from` and `to`."""

    key: HouseKey
    first: int
    last: int
    result: Literal["hit", "miss", ""] = ""
    damage_percent: int = 100
    inflicts: str = ""
    suffers: str = ""


class HouseAttack(NamedTuple):
    """H2."""

    key: HouseKey
    like: str
    roll: int = 0
    damage: int = 0
    energy: int = 0
    inflicts: str = ""

    @property
    def row(self) -> AttackType:
        return ATTACKS[self.like]._replace(
            source=self.key.cited,
            adds_to_roll=self.roll,
            adds_to_damage=self.damage,
            energy=self.energy,
            inflicts=self.inflicts,
        )


class HouseCondition(NamedTuple):
    """H3."""

    key: HouseKey
    turns: int
    health: int = 0
    attack_roll: int = 0
    defence_roll: int = 0

    @property
    def row(self) -> ConditionType:
        figures = self._asdict()
        cited = (figures.pop("key").cited,)
        return ConditionType("H3", ends="bearer-turns", rulings=cited, **figures)


Row = Face | HouseAttack | HouseCondition


def read_key(value: object) -> str:
    """In small letters, with a hyphen for a space, so that it is found however it is typed."""
    typed = unicodedata.normalize("NFC", value) if isinstance(value, str) else ""
    text = re.sub(r"[\s_-]{2,}|\s", "-", typed.strip().lower())
    if not _KEY.fullmatch(text):
        why = Message(
            "a key is a word of at most {limit} letters, digits and hyphens.", limit=MAX_KEY
        )
        raise MalformedError(why)
    return text


def optional_key(value: object) -> str:
    return "" if value == "" else read_key(value)


_face = partial(bounds.whole, low=1, high=100)
_added = partial(bounds.whole, low=-bounds.MAX_NUMBER)
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("from", "to"), _face),
    **dict.fromkeys(("roll", "damage", "attack_roll", "defence_roll"), _added),
    **dict.fromkeys(("energy", "health"), bounds.whole),
    **dict.fromkeys(("inflicts", "suffers"), optional_key),
    "result": partial(keyword, choices=RESULTS),
    "like": partial(keyword, choices=LIKE),
    "damage_percent": partial(bounds.whole, high=MAX_PERCENT),
    "turns": partial(bounds.whole, low=1, high=MAX_CONDITION_TURNS),
}
_TYPED_AS = {"first": "from", "last": "to"}


def _name(value: object) -> Name:
    return Name(**in_each_language(value or ""))


def read_row(kind: type[Row], table: object) -> Row:
    typed = {field: _TYPED_AS.get(field, field) for field in kind._fields[1:]}
    fields = Fields(table, ("key", "name", *typed.values()))
    key = HouseKey(fields.need("key", read_key), fields.need("name", _name))
    given = (f for f in typed if typed[f] in fields or f not in kind._field_defaults)
    return kind(
        key, **{field: fields.need(typed[field], _READERS[typed[field]]) for field in given}
    )


def write_row(row: Row) -> Mapping[str, Any]:
    """What `read_row` reads, less the defaults."""
    name, unset = row.key.name, row._field_defaults
    values = {_TYPED_AS.get(k, k): v for k, v in row._asdict().items() if v != unset.get(k)}
    return values | {"key": row.key[:], "name": name.fr if name.fr == name.en else name._asdict()}
