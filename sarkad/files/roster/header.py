"""Telling from a table's headings the game and what each column holds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sarkad.core.catalogue import LANGUAGES, N_, Message, speaking
from sarkad.core.errors import MalformedError, at
from sarkad.files.roster.grid import Grid, Listed, Opening, Row, letter, titled
from sarkad.files.roster.headings import meaning, nearest
from sarkad.files.roster.tables import HEALTH, MAX_ROWS_ABOVE, Table
from sarkad.files.roster.tiers import meanings
from sarkad.games import ARENA, SARKAD, Game
from sarkad.text import words

# The headings that tell a table's game.
_SIGNS = {
    SARKAD: {*SARKAD.columns} - {*ARENA.columns, "max_health"},
    ARENA: {"strength", "weapon_strength", "endurance", "grade"},
}
# Other words for a column, in a game that has it; and a vaguer heading that gives way to another.
_RENAMED = {"weapon_strength": "weapon", "note": "grade"}
_GIVES_WAY = {"note": "grade", "weapon": "weapon_strength", "weapon_name": "weapon"}
# What a heading is taken for when the table lacks that column. Each use is a guess.
_STANDS_IN = {
    "who": ("name",),
    "max_health": ("health",),
    "max_energy": ("energy",),
    "weapon_name": ("weapon_kind",),
    "weapon_damage": ("weapon_attack", "weapon"),
    "projectile_damage": ("projectile_attack",),
}


class Header(NamedTuple):
    grid: Grid
    row: Row
    game: Game
    places: dict[str, int]

    def place(self, number: int, place: int) -> Listed:
        """Where a cell is, for a message."""
        return self.grid.cell(number, place, self.row.cells.get(place, ""))

    def reads(self, column: str) -> bool:
        return column in (*self.game.columns, "weapon", *self.game.fight_keys)

    def field(self, place: int) -> Message:
        return self.grid.field(place, self.row.cells.get(place, ""))

    @property
    def is_export(self) -> bool:
        """Whether these are the book's own headings, under which names are taken to the letter."""
        for lang in LANGUAGES:
            with speaking(lang):
                labels = [words.column(column) for column in self.game.columns]
            if labels == [*self.row.cells.values()]:
                return True
        return False


class Label(NamedTuple):
    """A column's heading, which waits for its reader's language."""

    column: str

    def __str__(self) -> str:
        return words.column(self.column)


def missing(grids: Iterable[Grid]) -> MalformedError:
    """The refusal of a file with no table, which points at the row that comes closest."""
    rows = [(grid, row) for grid in grids for row in grid.rows[: MAX_ROWS_ABOVE + 1]]
    closest = max(rows, key=lambda each: len(meanings(each[1]) - {"who"}), default=None)
    if closest is None or not (meant := meanings(closest[1]) - {"who"}):
        return MalformedError(
            Message(
                "No row of headings was found. It needs at least “{name}” and “{health}”.",
                name=Label("name"),
                health=Label("health"),
            )
        )
    column = "health" if "name" in meant and not meant & HEALTH else "name"
    error = MalformedError(Message("the column “{column}” is missing.", column=Label(column)))
    error.places.append(Opening(closest[0].line(closest[1].number)))
    return error


def game_of(table: Table) -> Game | None:
    """None if the columns all belong to both games."""
    signs: dict[Game, Message] = {}
    for place, text in table.headings.cells.items():
        for game, own in _SIGNS.items():
            if meaning(text) in own:
                signs.setdefault(game, table.grid.field(place, text))
    if len(signs) > 1:
        cause = Message(
            "{sarkad} is Sarkad's and {arena} is the Arena's. Keep one file for each game.",
            sarkad=signs[SARKAD],
            arena=signs[ARENA],
        )
        with table.grid.named(), at(Opening(table.grid.line(table.headings.number))):
            raise MalformedError(cause)
    return next(iter(signs), None)


def read(table: Table, game: Game, notes: list[Message]) -> Header:
    row = table.headings
    places: dict[str, int] = {}
    header = Header(table.grid, row, game, places)
    meant = {place: column for place, text in row.cells.items() if (column := meaning(text))}
    present = {*meant.values()}
    for place, column in meant.items():
        if _GIVES_WAY.get(column) in present:
            continue
        if _RENAMED.get(column) in game.columns:
            column = _RENAMED[column]
        if column in places:
            with at(Opening(table.grid.line(row.number))):
                raise _twice(header, places[column], place)
        if header.reads(column):
            places[column] = place
    guessed = _stand_in(header, meant)
    if "weapon_kind" in places and "weapon_attack" in places:
        places.pop("weapon", None)  # all it can hold is what the weapon is called
    if "name" not in places:
        places["name"] = min(row.cells) - 1
        guessed.add(places["name"])
    written = {cell for tier in table.tiers for cell in tier.cells.items()}
    guessed |= {place for place, text in row.cells.items() if (place, text) not in written}
    notes += [
        Message(
            "{field} was read as “{column}”.",
            field=Opening(header.field(place)),
            column=Label(column),
        )
        for column, place in sorted(places.items(), key=lambda each: each[1])
        if place in guessed
    ]
    return header


def _twice(header: Header, *places: int) -> MalformedError:
    turned = header.grid.turned
    first, second = (titled(n + 1 if turned else letter(n), header.row.cells[n]) for n in places)
    source = (
        N_("rows {first} and {second} mean the same thing. Remove or rename one.")
        if turned
        else N_("columns {first} and {second} mean the same thing. Remove or rename one.")
    )
    return MalformedError(Message(source, first=first, second=second))


def _stand_in(header: Header, meant: dict[int, str]) -> set[int]:
    """Fill the columns that are missing, and return the places that did."""
    used = set()
    for place, column in meant.items():
        wanted = next((c for c in _STANDS_IN.get(column, ()) if header.reads(c)), None)
        if wanted and wanted not in header.places and _GIVES_WAY.get(column) not in meant.values():
            header.places.pop(column, None)
            header.places[wanted] = place
            used.add(place)
    return used


def ignored(header: Header, rows: Iterable[Row]) -> Iterator[Message]:
    """A warning for each column that is not read."""
    filled = {place for row in (header.row, *rows) for place in row.cells}
    for place in sorted(filled - {*header.places.values()}):
        field, heading = Opening(header.field(place)), header.row.cells.get(place)
        near = nearest(heading, header.game) if heading else None
        if not heading:
            yield Message("{field} has no heading and was ignored.", field=field)
        elif near and near not in header.places:
            yield Message(
                "{field} is unknown and was ignored. Did you mean “{near}”?",
                field=field,
                near=Label(near),
            )
        else:
            yield Message("{field} is unknown and was ignored.", field=field)
