"""Finding the header, and telling from it the game and what each column holds."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sarkad.catalogue import Message
from sarkad.errors import MalformedError, at, excerpt
from sarkad.files import columns
from sarkad.files.roster.grid import Row, letter
from sarkad.files.roster.headings import meaning, nearest

REQUIRED = ("name", "health")
MAX_ROWS_ABOVE = 50
# Scenario keys that describe one fight rather than a character.
FIGHT_KEYS = ("initiative", "conditions")

_SHARED = {*columns.COLUMNS["sarkad"]} & {*columns.COLUMNS["arena"]}
_SIGNS = {
    "sarkad": {*columns.COLUMNS["sarkad"]} - _SHARED - {"max_health"},
    "arena": {"strength", "weapon_strength", "endurance", "grade"},
}
_ARENA_NAMES = {"weapon_strength": "weapon", "note": "grade"}
_READ = {
    "sarkad": (*columns.COLUMNS["sarkad"], "weapon", *FIGHT_KEYS),
    "arena": columns.COLUMNS["arena"],
}


class Header(NamedTuple):
    row: Row
    system: str
    places: dict[str, int]

    def place(self, number: int, place: int) -> Message:
        """Where a cell is, for a message."""
        return Message("Row {row}, column {column}", row=number, column=_column(self.row, place))


class Label(NamedTuple):
    """A column's heading, which waits for its reader's language."""

    column: str

    def __str__(self) -> str:
        return columns.label(self.column)


def _column(header: Row, place: int) -> str:
    heading = header.cells.get(place)
    return f"{letter(place)} ({excerpt(heading)})" if heading else letter(place)


def find(readings: Iterable[Iterable[Row]], default: str) -> tuple[Header, Iterator[Row]]:
    """The first row with the required headings, and the rows under it."""
    closest, most, refusal = None, 0, None
    for reading in readings:
        rows = iter(reading)
        try:
            for row in itertools.islice(rows, MAX_ROWS_ABOVE + 1):
                meant = {meaning(text) for text in row.cells.values()} - {None}
                if meant.issuperset(REQUIRED):
                    break
                if len(meant) > most:
                    closest, most = row, len(meant)
            else:
                continue
        except MalformedError as error:
            refusal = error  # which may only come of trying the wrong separator
            continue
        with at(Message("Row {row}", row=row.number)):
            return _read(row, default), rows
    raise refusal or _no_header(closest)


def _no_header(closest: Row | None) -> MalformedError:
    if closest is None:
        return MalformedError(
            Message(
                "No row of headings was found. It needs at least “{name}” and “{health}”.",
                name=Label("name"),
                health=Label("health"),
            )
        )
    meant = {meaning(text) for text in closest.cells.values()}
    missing = next(column for column in REQUIRED if column not in meant)
    error = MalformedError(Message("the column “{column}” is missing.", column=Label(missing)))
    error.places.append(Message("Row {row}", row=closest.number))
    return error


def _system(row: Row, meant: dict[int, str], default: str) -> str:
    signs = {}
    for system, own in _SIGNS.items():
        if places := [place for place, column in meant.items() if column in own]:
            signs[system] = _column(row, places[0])
    if len(signs) > 1:
        raise MalformedError(
            Message(
                "column {sarkad} is Sarkad's and column {arena} is the Arena's. "
                "Keep one file for each game.",
                **signs,
            )
        )
    return next(iter(signs), default)


def _read(row: Row, default: str) -> Header:
    meant = {place: column for place, text in row.cells.items() if (column := meaning(text))}
    system = _system(row, meant, default)
    places: dict[str, int] = {}
    for place, column in meant.items():
        if column == "note" and "grade" in meant.values():
            continue
        column = _ARENA_NAMES.get(column, column) if system == "arena" else column
        if column in places:
            raise MalformedError(
                Message(
                    "columns {first} and {second} mean the same thing. Remove or rename one.",
                    first=_column(row, places[column]),
                    second=_column(row, place),
                )
            )
        if column in _READ[system]:
            places[column] = place
    if "weapon_kind" in places and "weapon_attack" in places:
        places.pop("weapon", None)  # all it can hold is what the weapon is called
    return Header(row, system, places)


def ignored(header: Header, rows: Iterable[Row]) -> Iterator[Message]:
    """A warning for each column that is not read."""
    filled = {place for row in (header.row, *rows) for place in row.cells}
    for place in sorted(filled - {*header.places.values()}):
        column, heading = _column(header.row, place), header.row.cells.get(place)
        near = nearest(heading, header.system) if heading else None
        if not heading:
            yield Message("Column {column} has no heading and was ignored.", column=column)
        elif near and near not in header.places:
            yield Message(
                "Column {column} is unknown and was ignored. Did you mean “{near}”?",
                column=column,
                near=Label(near),
            )
        else:
            yield Message("Column {column} is unknown and was ignored.", column=column)
