"""From one row to a character's sheet, or a refusal that names the cell."""

from collections.abc import Callable
from typing import Any, NoReturn

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at, excerpt, unknown
from sarkad.data import columns
from sarkad.data.sheets import read_character
from sarkad.files.roster import cells, layout
from sarkad.files.roster.belongings import Thing
from sarkad.files.roster.grid import Date, Opening, Row, Spoilt, Unsaved
from sarkad.files.roster.header import Header, Label
from sarkad.files.roster.located import Cell, add, check_gauge
from sarkad.files.roster.origin import read_origin
from sarkad.text import words

Values = dict[str, Any]
_WORN = {column.replace("_max", ""): column for column in columns.MAXIMA}
# Each game's word for the other's states.
_NEAREST = {"ko": "unconscious", "coma": "ko", "unconscious": "ko", "dead": "ko"}


def read(header: Header, row: Row, notes: list[Message]) -> Values:
    """A sheet. In an export, it has an `origin` too."""
    _check_width(header, row)
    filled: dict[str, Cell] = {}
    values: Values = {}
    for column, place in header.places.items():
        text = row.cells.get(place, "")
        if cells.is_blank(column, text):
            continue
        cell = filled[column] = Cell(header, row.number, column, text, notes)
        with cell.placed():
            if isinstance(text, Spoilt) and column != "notes":
                raise MalformedError(Message(text.CAUSE, text=excerpt(text)))
            if not layout.thing_of(column):
                add(values, _READERS.get(column, _plain)(cell))
    things = _things(header, filled)
    if "health" not in values and values.get("max_health"):
        values["health"] = values["max_health"]
        cause = Message("this cell is empty, so the maximum was taken.")
        Cell(header, row.number, "health", "", notes).note(cause)
    values |= {c: values[top] for c, top in _WORN.items() if top in values and c not in values}
    _check(header, row, values)
    if not values["health"] and "state" not in values:
        fallen = read_character(columns.nest(values), header.game.key).conditions
        (values["state"],) = fallen.intersection(header.game.lasting)
        state = cells.Word(values["state"])
        cause = Message("at 0 health with no state, “{state}” was taken.", state=state)
        Cell(header, row.number, "health", "", notes).note(cause)
    if "state" in values:
        values["conditions"] = [values.pop("state"), *values.get("conditions", ())]
    origin = values.pop("origin", None)
    # One order, whatever the file's.
    order = dict.fromkeys((*header.game.columns, *values))
    rest = columns.nest({column: values.get(column) for column in order})
    sheet = layout.with_things(rest, things, header.game)
    with at(Opening(header.grid.line(row.number))):
        read_character(sheet, header.game.key)  # too many things, or two spells of one name
    return sheet | ({"origin": origin} if origin else {})


def _things(header: Header, filled: dict[str, Cell]) -> layout.Things:
    things: layout.Things = {}
    for family, number in sorted({each for each in map(layout.thing_of, filled) if each}):
        owned = things.setdefault(family, [] if number == 1 else [{}])
        owned += Thing(header, family, number).read(filled)
    return things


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
        with at(header.place(row.number, header.places.get(column, header.places["health"]))):
            raise MalformedError(cause)

    for column in ("name", "health"):
        if column not in values:
            refuse(column, Message("this cell must be filled in."))
    for gauge, top in ({"health": "max_health", "energy": "max_energy"} | _WORN).items():
        if gauge in values and gauge in header.places:
            with at(header.place(row.number, header.places[gauge])):
                check_gauge(values[gauge], values.get(top))
    if not values["health"] and not values.get("max_health"):
        refuse("health", Message("at 0 health, give the maximum too, as in “0/40”."))
    if values["health"] and "state" in values:
        state = cells.Word(values["state"])
        refuse("state", Message("“{state}” goes with 0 health, as in “0/40”.", state=state))


def _plain(cell: Cell) -> Values:
    return {cell.column: cells.read(cell.column, cell.text)}


def _gauge(cell: Cell) -> Values:
    return cell.gauge(cell.column)


def _state(cell: Cell) -> Values:
    """A state that outlasts a fight, or one that a scenario may start with."""
    game, values = cell.header.game, Values()
    for text, state in cells.states(cell.text):
        if state not in game.lasting and state in _NEAREST:
            state = _NEAREST[state]
            cell.note(Message("{value} was read as “{column}”.", value=text, column=Label(state)))
        if state in game.lasting:
            add(values, {"state": state})
        elif state == "bound" and "conditions" in game.fight_keys:
            values["conditions"] = [state]
        elif state != cells.STANDING and cell.column == "conditions":
            raise unknown(text, [words.word(each) for each in ("bound", *game.lasting)])
        elif state != cells.STANDING:
            cell._replace(text=text).ignore()
    return values


def _extra(cell: Cell) -> Values:
    if (ticked := cells.tick(cell.text)) is None:
        cell.ignore()
    return {"extra": True} if ticked else {}


def _notes(cell: Cell) -> Values:
    """Whatever a spreadsheet made of them, they are text."""
    if isinstance(cell.text, Spoilt) and not isinstance(cell.text, Date | Unsaved):
        cell.note(Message(Spoilt.CAUSE, text=excerpt(cell.text)))
    return {"notes": bounds.notes(cells.unescape(cell.text))}


def _origin(cell: Cell) -> Values:
    try:
        return {"origin": read_origin(cell.text, cell.header.game.key)}
    except MalformedError as error:
        cell.note(Message("{cause} The row is read without it.", cause=error))
        return {}


# The columns whose cell is more than one plain value.
_READERS: dict[str, Callable[[Cell], Values]] = {
    **dict.fromkeys(("health", "max_health", "energy", "max_energy"), _gauge),
    **dict.fromkeys((*columns.MAXIMA, *_WORN), _gauge),
    **dict.fromkeys(("state", "conditions"), _state),
    "extra": _extra,
    "player": lambda cell: {"player": cells.optional_name(cell.text)},
    "notes": _notes,
    "origin": _origin,
}
