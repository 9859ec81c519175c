"""From one row to a character's sheet, or a refusal that names the cell."""

from collections.abc import Callable
from typing import Any, NoReturn

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at, excerpt, unknown
from sarkad.data import columns
from sarkad.data.sheets import read_character, write_character
from sarkad.files.roster import layout
from sarkad.files.roster.cells import values as cells
from sarkad.files.roster.characters import armour
from sarkad.files.roster.characters.cell import Cell, add, check_gauge
from sarkad.files.roster.characters.things import Thing
from sarkad.files.roster.export_id import read_origin
from sarkad.files.roster.grid import Date, Opening, Row, Spoilt, Unsaved
from sarkad.files.roster.tables.header import Header, Label
from sarkad.files.roster.tables.unread import Account
from sarkad.text import words

Values = dict[str, Any]
_WORN = {column.replace("_max", ""): column for column in columns.MAXIMA}
# Each game's word for the other's states.
_NEAREST = {"ko": "unconscious", "coma": "ko", "unconscious": "ko", "dead": "ko"}


def read(header: Header, row: Row, account: Account) -> Values:
    """A sheet. In an export, it has an `origin` too."""
    _check_width(header, row)
    filled: dict[str, Cell] = {}
    values: Values = {}
    for column, place in header.places.items():
        text = row.cells.get(place, "")
        cell = Cell(header, row.number, column, text, account)
        if cells.is_blank(column, text) or _says_none(column, text):
            cell.take()
            continue
        with cell.placed():
            if isinstance(text, Spoilt) and column != "notes":
                raise MalformedError(Message(text.CAUSE, text=excerpt(text)))
            if _is_figures(column):
                figure, aside = cells.without_aside(text)
                cell.take(aside)
                cell = cell._replace(text=figure)
            if not layout.thing_of(column):
                add(values, _READERS.get(column, _plain)(cell))
        filled[column] = cell
    things = _things(header, filled)
    if "health" not in values and values.get("max_health"):
        values["health"] = values["max_health"]
        cause = Message("this cell is empty, so the maximum was taken.")
        Cell(header, row.number, "health", "", account).note(cause)
    values |= {c: values[top] for c, top in _WORN.items() if top in values and c not in values}
    origin = values.pop("origin", None)
    _check(header, row, values)
    if not values["health"] and "state" not in values:
        fallen = read_character(columns.nest(values), header.game.key).conditions
        (values["state"],) = fallen.intersection(header.game.lasting)
        state = cells.Word(values["state"])
        cause = Message("at 0 health with no state, “{state}” was taken.", state=state)
        Cell(header, row.number, "health", "", account).note(cause)
    if "state" in values:
        values["conditions"] = [values.pop("state"), *values.get("conditions", ())]
    _drop_blanks(
        values, things, layout.flat(write_character(origin), header.game) if origin else {}
    )
    # One order, whatever the file's.
    order = dict.fromkeys((*header.game.columns, *values))
    rest = columns.nest({column: values.get(column) for column in order})
    sheet = layout.with_things(rest, things, header.game)
    with at(Opening(header.grid.line(row.number))):
        read_character(sheet, header.game.key)  # too many things, or two spells of one name
    return sheet | ({"origin": origin} if origin else {})


def _is_figures(column: str) -> bool:
    """Whether its cell is a number or a gauge, which is read whole or refused."""
    if layout.thing_of(column):
        return not layout.split(column)[0].endswith(("_any", "_name", "_kind", "_stat"))
    return column not in ("name", "side") and _READERS.get(column, _gauge) is _gauge


def _says_none(column: str, text: str) -> bool:
    """“No” for an item's figure, or 0 for its kind."""
    if layout.split(column)[0] in ("weapon_kind", "spell_stat"):
        return text == "0"
    is_worn = column.partition("_")[0] in ("armour", *armour.SLOTS)
    is_items = is_worn or (layout.thing_of(column) and _is_figures(column))
    return bool(is_items) and cells.kind(text) == cells.NO_WEAPON


def _drop_blanks(values: Values, things: layout.Things, exported: Values) -> None:
    """An unnamed item whose figures are all 0 is absent, unless it was exported so."""
    for slot in armour.SLOTS:
        own = [column for column in values if column.startswith(f"{slot}_")]
        if not any(values[column] or column in exported for column in own):
            values.update(dict.fromkeys(own))
    for family, owned in things.items():
        for number, thing in enumerate(owned, 1):
            had = (layout.numbered(f"{family}_{part}", number) in exported for part in thing)
            if not any(thing.values()) and not any(had):
                thing.clear()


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
    cell.take()
    return {cell.column: cells.read(cell.column, cell.text)}


def _gauge(cell: Cell) -> Values:
    return cell.gauge(cell.column)


def _state(cell: Cell) -> Values:
    """A state that outlasts a fight, or one that a scenario may start with."""
    game, values = cell.header.game, Values()
    cell.take()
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
            cell.take(text)
    return values


def _extra(cell: Cell) -> Values:
    if (ticked := cells.tick(cell.text)) is not None:
        cell.take()
    return {"extra": True} if ticked else {}


def _notes(cell: Cell) -> Values:
    """Whatever a spreadsheet made of them, they are text."""
    cell.take()
    if isinstance(cell.text, Spoilt) and not isinstance(cell.text, Date | Unsaved):
        cell.note(Message(Spoilt.CAUSE, text=excerpt(cell.text)))
    return {"notes": bounds.notes(cells.unescape(cell.text))}


def _player(cell: Cell) -> Values:
    cell.take()
    return {"player": cells.optional_name(cell.text)}


def _origin(cell: Cell) -> Values:
    cell.take()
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
    **{f"{slot}_defence": armour.read_item for slot in armour.SLOTS},
    "armour": armour.read_pieces,
    "extra": _extra,
    "player": _player,
    "notes": _notes,
    "origin": _origin,
}
