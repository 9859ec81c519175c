"""From one row to a character's sheet, or a refusal that names the cell."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at, excerpt
from sarkad.data import columns
from sarkad.files.roster import cells
from sarkad.files.roster.grid import Opening, Row, Spoilt
from sarkad.files.roster.header import Header, Label
from sarkad.text import words

Values = dict[str, Any]
_NAME_AND_FIGURE = re.compile(r"(\D+?)[\s:(+]+([0-9]+)\)?")


class Cell(NamedTuple):
    header: Header
    number: int
    column: str
    text: str
    notes: list[Message]

    def note(self, cause: Message) -> None:
        place = self.header.place(self.number, self.header.places[self.column])
        self.notes.append(Message("{place}: {cause}", place=place, cause=cause))


class Kind(NamedTuple):
    """A kind of weapon, which waits for its reader's language."""

    kind: str

    def __str__(self) -> str:
        return words.word(self.kind)


def read(header: Header, row: Row, notes: list[Message]) -> Values:
    _check_width(header, row)
    values: Values = {}
    for column, place in header.places.items():
        text = row.cells.get(place, "")
        if cells.is_blank(column, text):
            continue
        with at(header.place(row.number, place)):
            if isinstance(text, Spoilt):
                raise MalformedError(Message(text.CAUSE, text=excerpt(text)))
            cell = Cell(header, row.number, column, text, notes)
            for key, value in _READERS.get(column, _plain)(cell).items():
                if values.setdefault(key, value) != value:
                    raise MalformedError(
                        Message("another cell gives a different “{column}”.", column=Label(key))
                    )
    if "health" not in values and values.get("max_health"):
        values["health"] = values["max_health"]
        cause = Message("this cell is empty, so the maximum was taken.")
        Cell(header, row.number, "health", "", notes).note(cause)
    _check(header, row, values)
    # One order, whatever the file's.
    order = dict.fromkeys((*header.game.columns, *values))
    return columns.nest({column: values.get(column) for column in order})


def _check_width(header: Header, row: Row) -> None:
    if header.row.width is not None and max(row.cells) >= header.row.width:
        cause = Message(
            "this row is longer than the header. Put quotes around any cell with a separator in it."
        )
        with at(header.place(row.number, max(row.cells))):
            raise MalformedError(cause)
    if header.grid.aligned and len(row.cells) < len(header.row.cells):
        with at(Opening(header.grid.line(row.number))):
            raise MalformedError(Message("a cell is missing. Put a dash in each empty one."))


def _check(header: Header, row: Row, values: Values) -> None:
    """What no cell can tell alone."""

    def refuse(column: str, cause: Message) -> NoReturn:
        place = header.places.get(column, header.places.get("weapon", 0))
        with at(header.place(row.number, place)):
            raise MalformedError(cause)

    for column in ("name", "health"):
        if column not in values:
            refuse(column, Message("this cell must be filled in."))
    for gauge in ("health", "energy"):
        value, high = values.get(gauge, 0), values.get(f"max_{gauge}")
        if high is not None and value > high:
            refuse(gauge, Message("{value} is above the maximum, {high}.", value=value, high=high))
    if values.get("weapon_kind") == cells.NO_WEAPON:
        del values["weapon_kind"]
        for column in [column for column in values if column.startswith("weapon_")]:
            if values.pop(column):
                refuse(column, Message("this character has no weapon."))


def _plain(cell: Cell) -> Values:
    return {cell.column: cells.read(cell.column, cell.text)}


def _gauge(cell: Cell) -> Values:
    """A number, or a current value and its maximum."""
    current, high = cells.parts(cell.text)
    if high is None:
        return _plain(cell)
    column = cell.column.removeprefix("max_")
    value, top = cells.whole(column, current), cells.whole(column, high)
    if value > top:
        raise MalformedError(
            Message("{value} is above the maximum, {high}.", value=value, high=top)
        )
    if f"max_{column}" in cell.header.game.columns:
        return {column: value, f"max_{column}": top}
    cell.note(
        Message("{value} was taken. The sheet has no maximum for {high}.", value=value, high=top)
    )
    return {column: value}


def _kind(cell: Cell) -> Values:
    if not (kind := cells.kind(cell.text)):
        kind = cells.kind_by_name(cell.text)
        cell.note(
            Message(
                "“{text}” was read as the kind “{kind}”.", text=excerpt(cell.text), kind=Kind(kind)
            )
        )
    return {"weapon_kind": kind}


def _weapon(cell: Cell) -> Values:
    """A bare “weapon” column holds the weapon's figure, what it is called, or both."""
    places, is_stat = cell.header.places, "weapon" in cell.header.game.stats
    figure = "weapon" if is_stat else "weapon_attack"
    has_figure = not is_stat and figure in places
    if cells.is_figure(cell.text) and not has_figure:
        return {figure: cells.read(figure, cell.text)}
    values: Values = {}
    if not has_figure and (both := _NAME_AND_FIGURE.fullmatch(cell.text[:80])):
        values[figure] = value = cells.read(figure, both[2])
        cell.note(Message("{value} was read as “{column}”.", value=value, column=Label(figure)))
        cell = cell._replace(text=both[1])
    if is_stat:
        return values or ({} if cells.kind(cell.text) == cells.NO_WEAPON else _plain(cell))
    if "weapon_kind" not in places and not cells.is_figure(cell.text):
        return values | _kind(cell)
    cell.note(Message("“{text}” was ignored.", text=excerpt(cell.text)))
    return values


# The columns whose cell is more than one plain value.
_READERS: dict[str, Callable[[Cell], Values]] = {
    **dict.fromkeys(("health", "max_health", "energy", "max_energy"), _gauge),
    **{column: _gauge for column in columns.EQUIPMENT if column.endswith("_durability")},
    "weapon_kind": _kind,
    "weapon": _weapon,
}
