"""From a table of characters to a world's creatures."""

from collections.abc import Iterator, Sequence
from functools import partial

from sarkad.core.catalogue import Message
from sarkad.data.sheets import read_character
from sarkad.files.roster import layout
from sarkad.files.roster.characters.cell import Cell
from sarkad.files.roster.characters.rows import character_rows
from sarkad.files.roster.characters.sheet import read_sheet
from sarkad.files.roster.grid import MAX_ROWS, GridTable, Row
from sarkad.files.roster.notes import Label
from sarkad.files.roster.tables.header import Header, game_of
from sarkad.files.roster.vocabulary import headings
from sarkad.files.world import vocabulary
from sarkad.files.world.details import edition_of, texts_of
from sarkad.files.world.entries import Entry, best, entry_of, games_for
from sarkad.files.world.finding import Found, skipped
from sarkad.games import GAMES, Fighter, Game
from sarkad.world import World

# On a character these are savings, secrets or the marks of a fight. Of a creature they only tell.
_TEXTS = ("notes", "state", "conditions", "initiative", "experience", "copper", "grade")
# What a figure under one of these lone words was most likely meant for.
_VAGUE = {
    "damage": ("weapon_attack", "weapon_strength"),
    "durability": ("weapon_durability",),
    "armour": ("body_defence",),
}


def creatures_of(found: Found, games: Sequence[str], things: World) -> Iterator[Entry]:
    table = found.table
    # A column of the other game is text in a book that has only one, unless all of them are.
    own = game_of(table, games) or next(filter(None, (game_of(table, [g]) for g in GAMES)), None)
    suited = games_for(found, [own] if own else [], games)
    for entries in zip(*(_entries(found, game, things) for game in suited), strict=True):
        yield from best(entries)


def _entries(found: Found, game: Game, things: World) -> list[Entry]:
    table, log = found.table, found.log
    header = Header(_without_translations(table), game, things, [])
    places = header.places
    # Who plays a character is private, and so are the notes that a roster exported.
    private = [c for c in ("player", *(["notes"] if "origin" in places else [])) if c in places]
    for place in (places[column] for column in private):
        if any(place in row.cells for row in table.rows):
            log.remark(
                Message("this belongs to a roster, and is not published."), table.field(place)
            )
    unseen = [places.pop(column) for column in private]
    told = {column: places.pop(column) for column in _TEXTS if column in places}
    unseen += [place for column, place in told.items() if header.is_ours and column != "notes"]
    rows = character_rows(header, 0, MAX_ROWS)
    kept = {row.number for row in rows}
    for row in table.rows:
        if row.number not in kept and header.leftovers.left[row.number]:
            skipped(table, row, log)
    # A side is also a faction, to be shown.
    used = [place for column, place in places.items() if column != "side" or header.is_ours]
    texts = texts_of(table._replace(rows=rows), [*used, *unseen], partial(_near, header), log)
    return [entry_of(found, header, r, "creature", texts, partial(_read, header)) for r in rows]


def _without_translations(table: GridTable) -> GridTable:
    """“Name (en)” beside “Nom” is text."""
    texts = table.headings.cells
    plain = {headings.meaning(text) for text in texts.values() if not edition_of(text)[1]}
    kept = {
        n: t for n, t in texts.items() if not edition_of(t)[1] or headings.meaning(t) not in plain
    }
    return table._replace(headings=table.headings._replace(cells=kept))


def _near(header: Header, heading: str) -> object:
    if headings.meaning(heading):
        return None
    if could := next((c for w, c in _VAGUE.items() if vocabulary.words(heading) == {w}), None):
        place = next(n for n, text in header.table.headings.cells.items() if text == heading)
        has_figures = any(row.cells.get(place, "")[:1].isdigit() for row in header.table.rows)
        near = next(filter(header.reads, could), None) if has_figures else None
    else:
        near = headings.nearest(heading, header.game)
    if not near or near in (*_TEXTS, "player", "side"):
        return None
    is_there = {near, near.replace("_name", "_any")} & header.places.keys()
    return None if is_there and layout.part_of(near) != "attack" else Label(near)


def _read(header: Header, row: Row) -> Fighter:
    sheet = read_sheet(header, row)
    sheet.pop("origin", None)
    if not sheet["health"]:
        Cell(header, row.number, "health").refuse(Message("a creature needs at least 1 health."))
    return read_character(sheet, header.game.key)
