"""Telling from a table's headings the game and what each column holds."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sarkad.core.catalogue import LANGUAGES, N_, Message, speaking
from sarkad.core.errors import MalformedError, at
from sarkad.files.roster import headings, layout
from sarkad.files.roster.grid import Grid, Listed, Opening, Row
from sarkad.files.roster.headings import is_item, is_player, meaning, nearest
from sarkad.files.roster.tables.finding import HEALTH, MAX_ROWS_ABOVE, GridTable
from sarkad.files.roster.tables.tiers import meanings
from sarkad.files.roster.tables.unread import Account
from sarkad.games import ARENA, SARKAD, Game

# The headings that tell a table's game. A file may have the other game's belongings by chance.
_SIGNS = {
    SARKAD: {*SARKAD.columns, "projectile_any"} - {*ARENA.columns, "max_health"},
    ARENA: {"strength", "weapon_strength", "endurance", "grade"},
}
# What a heading is taken for when the table lacks that column. Each use is a guess.
_STANDS_IN = {
    "who": ("name",),
    "player": ("name",),
    "max_health": ("health",),
    "max_energy": ("energy",),
    "weapon_damage": ("weapon_attack", "weapon_strength"),
    "weapon_attack": ("weapon_strength",),
    "projectile_damage": ("projectile_attack",),
}
# A second column of these is only left out: “Notes” and “Remarks” are not a slip.
_MAY_REPEAT = ("notes", "player", "state", "extra", "experience", "copper", "armour")
_READ = {
    game: {
        *layout.every_column(game, {}),
        *(f"{family}_any" for family in layout.PARTS[game]),
        *game.fight_keys,
        *(["armour"] if game.equipment else []),
        "origin",
    }
    for game in (SARKAD, ARENA)
}


class Header(NamedTuple):
    grid: Grid
    row: Row
    game: Game
    places: dict[str, int]
    # Whether these are the book's own headings, under which names are taken to the letter.
    is_export: bool = False

    def place(self, number: int, place: int) -> Listed:
        """Where a cell is, for a message."""
        return self.grid.cell(number, place, self.row.cells.get(place, ""))

    def reads(self, column: str) -> bool:
        return layout.split(column)[0] in _READ[self.game]

    def has_several(self, family: str) -> bool:
        things = filter(None, map(layout.thing_of, self.places))
        return any(each == family and number > 1 for each, number in things)

    def field(self, place: int) -> Message:
        return self.grid.field(place, self.row.cells.get(place, ""))

    @property
    def is_ours(self) -> bool:
        """An export, even one that has gained or lost some columns."""
        return self.is_export or "origin" in self.places


def _is_export(header: Header) -> bool:
    written = {*header.row.cells.values()}
    for lang in LANGUAGES:
        with speaking(lang):
            needed, own = ({*map(layout.label, c)} for c in (header.game.columns, header.places))
        if needed <= written == own:
            return True
    return False


class Label(NamedTuple):
    """A column's heading, which waits for its reader's language."""

    column: str

    def __str__(self) -> str:
        return layout.label(self.column)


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


def game_of(table: GridTable) -> Game | None:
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


def read(table: GridTable, game: Game, account: Account) -> Header:
    row = table.headings
    places: dict[str, int] = {}
    header = Header(table.grid, row, game, places)
    meant = _meant(table, game)
    guessed = _join(row, meant) | _tell_apart(row, meant)
    for place, column in meant.items():
        if column in places and column not in _MAY_REPEAT:
            with at(Opening(table.grid.line(row.number))):
                both = {each: row.cells[each] for each in (places[column], place)}
                raise MalformedError(table.grid.twice(both))
        if header.reads(column):
            places.setdefault(column, place)
    if "name" not in places and table.grid.turned and _has_corner(table, meant):
        places["name"] = min(row.cells) - 1
        guessed.add(places["name"])
    guessed |= _stand_in(header, meant)
    if "name" not in places:
        places["name"] = min(row.cells) - 1
        guessed.add(places["name"])
    written = {cell for tier in table.tiers for cell in tier.cells.items()}
    guessed |= {place for place, text in row.cells.items() if (place, text) not in written}
    for column, place in sorted(places.items(), key=lambda each: each[1]):
        if place in guessed:
            field, label = Opening(header.field(place)), Label(column)
            account.note(Message("{field} was read as “{column}”.", field=field, column=label))
    return header._replace(is_export=_is_export(header))


def _meant(table: GridTable, game: Game) -> dict[int, str]:
    """The meaning of each heading, once the game is known."""
    texts = table.headings.cells
    meant = {place: column for place, text in texts.items() if (column := meaning(text))}
    for place in (place for place, text in texts.items() if headings.is_only(text, "armour")):
        if any(headings.names_piece(row.cells.get(place, "")) for row in table.rows):
            meant[place] = "armour"
    is_grade = game.has_grades and "grade" not in meant.values()
    for place, column in [*meant.items()]:
        if column == "who" and is_player(texts[place]):
            meant[place] = "player"
        elif column == "conditions" and column not in game.fight_keys:
            meant[place] = "state"
        elif column == "note" and (is_grade or "notes" not in meant.values()):
            meant[place] = "grade" if is_grade else "notes"
    return meant


def _join(row: Row, meant: dict[int, str]) -> set[int]:
    """Give “Damage” to the spell or the numbered weapon before it, and return such places."""
    several = {thing[0] for c in meant.values() if (thing := layout.thing_of(c)) and thing[1] > 1}
    joined = set()
    for place, text in sorted(row.cells.items()):
        family, number = layout.thing_of(meant.get(place - 1, "")) or ("", 0)
        is_loose = meant.get(place) in (None, "who", "weapon_range") and not is_item(text)
        if is_loose and (family == "spell" or family in several):
            column = meaning(f"{family} {number} {text}") or ""
            if layout.thing_of(column) == (family, number) and column not in meant.values():
                meant[place] = column
                joined.add(place)
    return joined


def _tell_apart(row: Row, meant: dict[int, str]) -> set[int]:
    """Settle two headings of one meaning, and return the places that became a maximum."""
    tops, first = set(), dict[str, int]()
    for place, column in [*meant.items()]:
        if (other := first.setdefault(column, place)) == place:
            continue
        low, high = sorted((other, place), key=lambda each: headings.fullness(row.cells[each]))
        top = re.sub(r"(?<!max_)(health|energy|durability)", r"max_\1", column)
        bare = [n for n in (other, place) if headings.is_only(row.cells[n], column.split("_")[0])]
        if top != column and headings.fullness(row.cells[low]) < headings.fullness(row.cells[high]):
            meant[high] = top
            tops.add(high)
        elif column.endswith("_defence") and len(bare) == 1:
            meant.pop(bare[0], None)  # “Shield” beside “Shield defence” is its name
    return tops


def _has_corner(table: GridTable, meant: dict[int, str]) -> bool:
    """Whether names with no heading come before “Player”, which would otherwise stand in."""
    corner = min(table.headings.cells) - 1
    named = all(corner in row.cells for row in table.rows)
    return named and "player" in meant.values() and "who" not in meant.values()


def _stand_in(header: Header, meant: dict[int, str]) -> set[int]:
    """Fill the columns that are missing, and return the places that did."""
    used = set()
    for place, column in sorted(meant.items(), key=lambda each: each[1] == "player"):
        base, number = layout.split(column)
        others = (layout.numbered(each, number) for each in _STANDS_IN.get(base, ()))
        wanted = next(filter(header.reads, others), None)
        if wanted and wanted not in header.places:
            if not ("origin" in header.places and column == f"max_{wanted}"):
                header.places.pop(column, None)  # an export's maximum is still a maximum
            header.places[wanted] = place
            used.add(place)
    return used


def _games_of(heading: str) -> list[Game]:
    return [game for game, own in _READ.items() if layout.split(meaning(heading) or "")[0] in own]


def ignored(header: Header, rows: Iterable[Row]) -> dict[int, Message]:
    """Why each column that is not read is not, by its place."""
    filled = {place for row in (header.row, *rows) for place in row.cells}
    return {place: _why(header, place) for place in sorted(filled - {*header.places.values()})}


def _why(header: Header, place: int) -> Message:
    field, heading = Opening(header.field(place)), header.row.cells.get(place)
    if not heading:
        return Message("{field} has no heading and was ignored.", field=field)
    if own := _games_of(heading):
        if header.game in own:
            return Message("{field} was ignored, since another stands for it.", field=field)
        cause = N_("{field} belongs to the other game ({game}), and was ignored.")
        return Message(cause, field=field, game=Message(own[0].name))
    fuller = ((each, *_STANDS_IN.get(each, ())) for each in headings.completed(heading))
    could = [column for each in fuller if (column := next(filter(header.reads, each), None))]
    if len(could := list(dict.fromkeys(could))) > 1:
        return Message(
            "{field} could mean several things, and was ignored. Rename it to one of: {columns}.",
            field=field,
            columns=Listed([*map(Label, could)]),
        )
    near = could[0] if could else nearest(heading, header.game)
    if near and not {near, near.replace("_name", "_any")} & header.places.keys():
        cause = N_("{field} is unknown and was ignored. Did you mean “{near}”?")
        return Message(cause, field=field, near=Label(near))
    return Message("{field} is unknown and was ignored.", field=field)
