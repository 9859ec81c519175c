"""From a table of characters to a world's creatures."""

from collections.abc import Iterator, Sequence

from sarkad.core.catalogue import Message
from sarkad.core.house import House
from sarkad.data.sheets import read_character
from sarkad.files.roster.characters.cell import Cell
from sarkad.files.roster.characters.rows import character_rows
from sarkad.files.roster.characters.sheet import read_sheet
from sarkad.files.roster.characters.sides import match_sides
from sarkad.files.roster.grid import MAX_ROWS, GridTable, Row
from sarkad.files.roster.layout import thing_of
from sarkad.files.roster.notes import Label, refusal
from sarkad.files.roster.tables.header import Header, game_of
from sarkad.files.roster.tables.tiers import meanings
from sarkad.files.roster.vocabulary.headings import column_of, meaning, nearest
from sarkad.files.world import vocabulary
from sarkad.files.world.entries import (
    Entry,
    Reader,
    edition_of,
    entries_of,
    games_for,
    not_in_arena,
    tell,
)
from sarkad.files.world.finding import Found, no_headings, skipped
from sarkad.games import GAMES, SARKAD, Fighter, Game
from sarkad.world import World

# On a character these are savings, secrets or the marks of a fight. Of a creature they only tell.
_TEXTS = ("notes", "state", "conditions", "initiative", "experience", "copper", "grade")
# What a figure under one of these lone words was most likely meant for.
_VAGUE = {
    frozenset(["damage"]): ("weapon_attack", "weapon_strength"),
    frozenset(["durability"]): ("weapon_durability",),
    frozenset(["armour"]): ("body_defence",),
}


def creatures_of(
    found: Found, games: Sequence[str], things: World, house: House
) -> Iterator[Entry]:
    table = found.table
    if 0 in table.headings.cells and not meanings(table.headings) & {"name", "who"}:
        raise refusal(table.top, no_headings())
    # In a book of one game, the other's columns are text if the table has some of both.
    own = game_of(table, games) or game_of(table)
    if not own and "armour" in map(vocabulary.kind_headed, table.headings.cells.values()):
        own = SARKAD
    suited = games_for(found, [own] if own else GAMES.values(), games)
    return entries_of([_Creatures(found, game, things, house) for game in suited])


class _Creatures(Reader):
    header: Header

    def __init__(self, found: Found, game: Game, things: World, house: House) -> None:
        table, log = found.table, found.log
        header = Header(_without_translations(table), game, things, [], house=house)
        header.leftovers.said.clear()  # how its headings were read
        places = header.places
        # Who plays a character is private, and so are the notes that a roster exported.
        private = {"player", "notes"} if "origin" in places else {"player"}
        unseen = [n for n, text in table.headings.cells.items() if column_of(text) in private]
        for place in unseen:
            if place != places["name"] and any(place in row.cells for row in table.rows):
                cause = Message("this belongs to a roster, and is not published.")
                log.remark(cause, table.cell(table.headings.number, place))
        told = {column: places.pop(column) for column in (*_TEXTS, "player") if column in places}
        unseen += [place for column, place in told.items() if header.is_ours and column != "notes"]
        rows = character_rows(header, 0, MAX_ROWS)
        tell(header, log)
        kept = {row.number for row in rows}
        for row in table.rows:
            if row.number not in kept and header.leftovers.left[row.number]:
                skipped(table, row, log)
        # A side is also a faction, to be shown.
        used = [place for column, place in places.items() if column != "side" or header.is_ours]
        for place, column in header.effects.items():
            if not header.reads(column):
                not_in_arena(found, place)
        self.sides = dict[str, str]()
        super().__init__(found, header, "creature", rows, [*used, *unseen])

    def near(self, heading: str, has_figures: bool) -> object:
        exact = meaning(heading)
        if exact and not (has_figures or thing_of(exact)):
            return None  # “Physique (description)”
        vague = _VAGUE.get(vocabulary.words(heading), ()) if has_figures else ()
        could = [exact] if exact else [*vague, nearest(heading, self.header.game) or ""]
        near = next(filter(self.header.reads, could), None)
        if not near or near in (*_TEXTS, "player", "side"):
            return None
        return (
            None if {near, near.replace("_name", "_any")} & {*self.header.places} else Label(near)
        )

    def figures(self, row: Row) -> Fighter:
        sheet = read_sheet(self.header, row)
        sheet.pop("origin", None)
        match_sides(self.header, [sheet], self.sides)
        if not sheet["health"]:
            cause = Message("a creature needs at least 1 health.")
            Cell(self.header, row.number, "health").refuse(cause)
        return read_character(sheet, self.header.game.key)


def _without_translations(table: GridTable) -> GridTable:
    """“Name (en)” beside “Nom” is text."""
    texts = table.headings.cells
    plain = {meaning(text) for text in texts.values() if not edition_of(text)[1]}
    kept = {n: t for n, t in texts.items() if not edition_of(t)[1] or meaning(t) not in plain}
    return table._replace(headings=table.headings._replace(cells=kept))
