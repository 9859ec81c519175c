"""From one row to a character's sheet, or a refusal that names the cell."""

from collections.abc import Callable

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, unknown
from sarkad.data import columns
from sarkad.data.sheets import read_character, write_character
from sarkad.files.roster import export_id, layout
from sarkad.files.roster.characters import armour
from sarkad.files.roster.characters.cell import Cell, add, check_gauge, read_figures
from sarkad.files.roster.characters.things import read_things
from sarkad.files.roster.grid import Date, Row, Spoilt, Unsaved
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Word, placed, refusal
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.vocabulary import cells
from sarkad.games import Fighter
from sarkad.text import words

_WORN = {column.replace("_max", ""): column for column in columns.MAXIMA}
# Each game's word for the other's states.
_NEAREST = {"ko": "unconscious", "coma": "ko", "unconscious": "ko", "dead": "ko"}


def read_sheet(header: Columns, row: Row) -> Sheet:
    """In an export, it has an `origin` too."""
    game, (values, things) = header.game, read_cells(header, row)
    origin = values.pop("origin", None)
    _complete(Cell(header, row.number, "health"), values)
    _drop_blanks(values, things, _exported(origin, header))
    # One order, whatever the file's.
    rest = columns.nest(dict.fromkeys(game.columns) | values)
    sheet = layout.with_things(rest, things, game)
    with placed(header.table.grid.line(row.number)):
        read_character(sheet, game.key)  # too many things, or two spells of one name
    return sheet | ({"origin": origin} if origin else {})


def read_cells(header: Columns, row: Row) -> tuple[Sheet, layout.Things]:
    """A row's values by their columns, and its weapons, projectiles and spells."""
    _check_width(header, row)
    values, filled = Sheet(), dict[str, Cell]()
    for column, place in header.places.items():
        cell = Cell(header, row.number, column, row.cells.get(place, ""))
        if layout.is_effect(column) and not cells.is_blank(column, cell.text):
            filled[column] = cell
        elif cells.is_blank(column, cell.text) or _says_none(column, cell.text):
            cell.take()
        else:
            with header.trying(), cell.placed():
                filled[column] = _read_cell(cell, values)
    things = read_things(header, filled, _exported(values.get("origin"), header))
    return values | armour.of_world(filled, values), things


def _exported(origin: Fighter | None, header: Columns) -> Sheet:
    return layout.flat(write_character(origin), header.game) if origin else {}


def _read_cell(cell: Cell, values: Sheet) -> Cell:
    """Add it to `values`, unless it is a thing's, and return it without its aside."""
    if isinstance(cell.text, Spoilt) and cell.column != "notes":
        raise MalformedError(cell.text.cause)
    if reader := _READERS.get(cell.column):
        add(values, reader(cell))
    elif not layout.is_wordy(cell.column):
        figure, aside = cells.without_aside(cell.text)
        cell.take(aside)
        cell = cell._replace(text=figure)
        if not layout.thing_of(cell.column):
            add(values, read_figures(cell.column, figure))
    return cell


def _says_none(column: str, text: str) -> bool:
    """“No” for an item's figure, 0 for its kind, or “melee” for its range."""
    if layout.part_of(column) == "range" and cells.is_hand_to_hand(text):
        return True
    if layout.part_of(column) in ("kind", "stat"):
        return text == "0"
    is_items = column.partition("_")[0] in ("armour", *armour.SLOTS, *layout.FAMILIES)
    return is_items and not layout.is_wordy(column) and cells.kind(text) == cells.NO_WEAPON


def _drop_blanks(values: Sheet, things: layout.Things, exported: Sheet) -> None:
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


def _check_width(header: Columns, row: Row) -> None:
    table = header.table
    if table.headings.width is not None and max(row.cells) >= table.headings.width:
        cause = Message(
            "this row is longer than the header. Put quotes around any cell with a separator in it."
        )
        raise refusal(table.cell(row.number, max(row.cells)), cause)
    if table.grid.aligned and len(row.cells) < len(table.headings.cells):
        cause = Message("a cell is missing. Put a dash in each empty one.")
        raise refusal(table.grid.line(row.number), cause)


def _complete(health: Cell, values: Sheet) -> None:
    """Fill in and check what no cell can tell alone."""
    game, places = health.header.game, health.header.places

    def cell(column: str) -> Cell:
        return health._replace(column=column) if column in places else health

    if "health" not in values and values.get("max_health"):
        values["health"] = values["max_health"]
        health.note(Message("this cell is empty, so the maximum was taken."))
    values |= {c: values[top] for c, top in _WORN.items() if top in values and c not in values}
    for column in ("name", "health"):
        if column not in values:
            cell(column).refuse(Message("this cell must be filled in."))
    for gauge in ("health", "energy", *_WORN):
        if gauge in values and gauge in places:
            with cell(gauge).placed():
                check_gauge(values[gauge], values.get(layout.maximum_of(gauge)))
    if not values["health"] and not values.get("max_health"):
        health.refuse(Message("at 0 health, give the maximum too, as in “0/40”."))
    state = values.pop("state", None)
    if values["health"] and state:
        cause = Message("“{state}” goes with 0 health, as in “0/40”.", state=Word(state))
        cell("state").refuse(cause)
    if not values["health"] and not state:
        (state,) = read_character(columns.nest(values), game.key).conditions & {*game.lasting}
        health.note(Message("at 0 health with no state, “{state}” was taken.", state=Word(state)))
    if state:
        values["conditions"] = [state, *values.get("conditions", ())]


def _name(cell: Cell) -> Sheet:
    cell.take()
    read = cells.optional_name if cell.column == "player" else cells.name
    return {cell.column: read(cell.text)}


def _state(cell: Cell) -> Sheet:
    """A state that outlasts a fight, or one that a scenario may start with."""
    game, values = cell.header.game, Sheet()
    cell.take()
    for text, state in cells.states(cell.text):
        if state not in game.lasting and state in _NEAREST:
            state = _NEAREST[state]
            cell.note_read_as(text, state)
        if state in game.lasting:
            add(values, {"state": state})
        elif state == "bound" and "conditions" in game.fight_keys:
            values["conditions"] = [state]
        elif state != cells.STANDING and cell.column == "conditions":
            raise unknown(text, [words.word(each) for each in ("bound", *game.lasting)])
        elif state != cells.STANDING:
            cell.take(text)
    return values


def _extra(cell: Cell) -> Sheet:
    if (ticked := cells.tick(cell.text)) is not None:
        cell.take()
    return {"extra": True} if ticked else {}


def _notes(cell: Cell) -> Sheet:
    """Whatever a spreadsheet made of them, they are text."""
    cell.take()
    if isinstance(cell.text, Spoilt) and not isinstance(cell.text, Date | Unsaved):
        cell.note(cell.text.cause)
    return {"notes": bounds.notes(cells.unescape(cell.text))}


def _origin(cell: Cell) -> Sheet:
    cell.take()
    try:
        return {"origin": export_id.FORMAT.unpacked(cell.text, cell.header.game.key)}
    except MalformedError as error:
        cell.note(Message("{cause} The row is read without it.", cause=error))
        return {}


# The columns that hold more than figures, besides those of things.
_READERS: dict[str, Callable[[Cell], Sheet]] = {
    **dict.fromkeys(("name", "side", "player"), _name),
    **dict.fromkeys(("state", "conditions"), _state),
    **dict.fromkeys(armour.COLUMNS, armour.read),
    "extra": _extra,
    "notes": _notes,
    "origin": _origin,
}
