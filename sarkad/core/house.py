"""A group's own rules, and the tables that they make with the original rows."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, SarkadError, at, unknown
from sarkad.core.fields import keyed, listed, peek, sound_values
from sarkad.core.house_rows import (
    Face,
    HouseAttack,
    HouseCondition,
    Row,
    read_key,
    read_row,
    write_row,
)
from sarkad.core.mistakes import noting, refuse
from sarkad.core.rows import ATTACKS, CONDITION_TYPES, INFLICTABLE, UNTARGETED

MAX_ROWS = 30  # of each kind
KINDS: dict[str, type[Row]] = {"faces": Face, "attacks": HouseAttack, "conditions": HouseCondition}
# Every word that a turn's `action` or a fighter's `conditions` can already hold, in either game.
TAKEN = frozenset({
    *ATTACKS, *UNTARGETED, *CONDITION_TYPES,
    "none", "dodge", "block", "endure", "attack", "guard", "boost", "dodging", "guarding", "ko",
    "start", "override", "set", "heal", "dispel", "draw", "add", "remove", "rejoin", "reorder",
    "rulings",
})  # fmt: skip


class House:
    """`House(faces=[…], attacks=[…], conditions=[…])`, each row a table as in `house.toml`.

    A refusal names every bad row, and its `sound` is the house that the other rows make.
    """

    def __init__(self, /, **tables: object) -> None:
        errors: list[SarkadError] = []
        given = sound_values(tables, dict.fromkeys(KINDS, _within_limit), errors)
        # One whose own row is bad is still known, or each row that names it would be refused too.
        known = [*_keys(given.get("conditions", [])), *INFLICTABLE]
        rows: dict[str, Any] = {}
        for kind, reader in KINDS.items():
            for number, table in enumerate(given.get(kind, ()), 1):
                name = peek(table, "key") or number
                with noting(errors), at(Message("{table} “{name}”", table=kind, name=name)):
                    row = read_row(reader, table)
                    _check(row, rows, known)
                    rows[row.key] = row
        self.rows: Mapping[str, Row] = rows
        self.faces = tuple(row for row in rows.values() if isinstance(row, Face))
        self.attacks = tuple(row for row in rows.values() if isinstance(row, HouseAttack))
        self.conditions = tuple(row for row in rows.values() if isinstance(row, HouseCondition))
        self.attack_types = ATTACKS | {each.key: each.row for each in self.attacks}
        self.condition_types = CONDITION_TYPES | {each.key: each.row for each in self.conditions}
        self._keys: dict[str, str] = {key: key for row in self for key in (row.key, row.key.cited)}
        self._value = tuple((row, row.key.name) for row in self)
        refuse(errors, self)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows.values())

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, House) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)

    def __repr__(self) -> str:
        return f"House({', '.join(f'{k}={rows!r}' for k, rows in self.as_table().items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return as_house, (self.as_table(),)

    def as_table(self) -> dict[str, Any]:
        """For JSON: `House(**table)` reads it."""
        return {kind: [*map(write_row, rows)] for kind in KINDS if (rows := getattr(self, kind))}

    def named(self, key: str) -> str:
        """`key` with its name, if it is one of these rules', bare or cited."""
        return self._keys.get(key, key)

    @property
    def inflictable(self) -> tuple[str, ...]:
        return (*(each.key for each in self.conditions), *INFLICTABLE)


def _within_limit(rows: object) -> list[Any]:
    if isinstance(rows, dict):
        raise MalformedError(Message("each row's heading takes double brackets: [[…]]."))
    if len(listed(rows)) > MAX_ROWS:
        raise MalformedError(Message("there are at most {limit} of these.", limit=MAX_ROWS))
    return listed(rows)


def _keys(tables: list[Any]) -> Iterator[str]:
    for table in tables:
        with suppress(SarkadError):
            yield read_key(peek(table, "key"))


def _check(row: Row, earlier: Mapping[str, Row], conditions: Collection[str]) -> None:
    """What a row can only be told from the others."""
    if row.key.replace("_", "-") in {*TAKEN, *(key.replace("_", "-") for key in earlier)}:
        raise MalformedError(Message("the key “{key}” is already taken.", key=row.key))
    for field in ("inflicts", "suffers"):
        if (condition := getattr(row, field, "")) and condition not in conditions:
            with at(field):
                raise unknown(condition, conditions)
    if not isinstance(row, Face):
        return
    if row.first > row.last:
        why = Message("“from” ({low}) is above “to” ({high}).", low=row.first, high=row.last)
        raise MalformedError(why)
    for other in (each for each in earlier.values() if isinstance(each, Face)):
        if (shared := max(row.first, other.first)) <= min(row.last, other.last):
            why = Message("it overlaps “{key}”: both have {face}.", key=other.key, face=shared)
            raise MalformedError(why)


def as_house(value: object) -> House:
    """JSON turns a house into a plain table."""
    house = value if isinstance(value, House) else House(**keyed(value))
    # One object for the usual case, which caches then compare at a glance.
    return house or NO_HOUSE


NO_HOUSE = House()
