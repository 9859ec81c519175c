"""From a spreadsheet or a post to characters: all of them, or a refusal that names the cell."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from sarkad.core.arguments import expect
from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.house import NO_HOUSE, House
from sarkad.data.sheets import read_character
from sarkad.files.decoding import decoded, read_bytes
from sarkad.files.roster.characters.naming import has_name
from sarkad.files.roster.characters.rows import character_rows
from sarkad.files.roster.characters.sheet import read_sheet
from sarkad.files.roster.characters.sides import match_sides
from sarkad.files.roster.grid import GridTable
from sarkad.files.roster.layout import Sheet, too_many_characters
from sarkad.files.roster.notes import Note
from sarkad.files.roster.posts.sheets import in_post
from sarkad.files.roster.sources import workbooks
from sarkad.files.roster.tables.choosing import in_text, in_workbook
from sarkad.files.roster.tables.header import Header, game_of
from sarkad.files.roster.tables.leftovers import of_other_game
from sarkad.games import GAMES, Fighter, Game, game_named
from sarkad.world import NO_WORLD, World


@dataclass(frozen=True)
class RosterFile:
    """`sheets` have the scenario format's keys, and only those that the file filled.

    `columns` are those that the file has for each sheet, filled or not. `encoding` is
    the name of the file's, if that is not Unicode. `origins` has, by the place of each sheet
    that comes from an export, the character as they were exported. `as_new` has, for each, the
    slots and the weapons whose durability is only the world's. `house` names the conditions.
    """

    system: str
    sheets: list[Sheet]
    notes: list[Note]
    columns: list[frozenset[str]] = field(default_factory=list, compare=False, repr=False)
    encoding: str | None = None
    origins: dict[int, Fighter] = field(default_factory=dict, compare=False, repr=False)
    as_new: dict[int, set[str]] = field(default_factory=dict, compare=False, repr=False)
    house: House = field(default=NO_HOUSE, compare=False, repr=False)

    @property
    def fighters(self) -> list[Fighter]:
        """Some may be down, and then no fight takes them."""
        return [read_character(sheet, self.system) for sheet in self.sheets]

    @property
    def namesakes(self) -> list[str]:
        """The names that several characters share."""
        counts = Counter(sheet["name"] for sheet in self.sheets)
        return [name for name, count in counts.items() if count > 1]


def load_roster(path: str | Path) -> RosterFile:
    return parse_roster(read_bytes(path))


class Book(NamedTuple):
    usual: Game
    world: World
    games: Collection[str]
    house: House

    def is_thing(self, text: str) -> bool:
        return has_name(self.world, text)


def parse_roster(
    data: bytes | str,
    default: str = "sarkad",
    *,
    world: World = NO_WORLD,
    games: Collection[str] = tuple(GAMES),
    house: House = NO_HOUSE,
) -> RosterFile:
    """`default` is the game of a file whose columns all belong to both, or that has both.

    A thing that is named gets the figures that the `world` has for it, but for those written.
    The columns of a game that is not among `games` are unknown ones.
    A thing may inflict one of the conditions of the `house`.
    """
    expect(world, World)
    expect(house, House)
    book = Book(game_named(default), world, games, house)
    if isinstance(data, bytes) and workbooks.is_workbook(data):
        return read_tables(book, *in_workbook(workbooks.grids(data)))
    text, encoding = decoded(data)
    # A heading that is missing may only have been garbled.
    with at(Message("Text read as {encoding}", encoding=encoding)) if encoding else nullcontext():
        return replace(_read_text(book, text), encoding=encoding)


def _read_text(book: Book, text: str) -> RosterFile:
    """Text is a post if it gives no character as a table."""
    tables: list[GridTable] = []
    try:
        roster = read_tables(book, tables := in_text(text))
    except MalformedError:
        if not (posted := in_post(text, book.is_thing, tables)):
            raise
    else:
        if roster.sheets or not (posted := in_post(text, book.is_thing)):
            return roster
    return read_tables(book, posted)


def read_tables(book: Book, tables: list[GridTable], notes: Iterable[Note] = ()) -> RosterFile:
    """Steps 3 to 5, for the tables of one game: the `usual` one, unless none is for it."""
    usual, games = book.usual, [game_of(table, book.games) for table in tables]
    game = usual if usual in games else next(filter(None, games), usual)
    read: list[tuple[Header, Sheet]] = []
    notes, sides, as_new = [*notes], dict[str, str](), dict[int, set[str]]()
    for table, own in zip(tables, games, strict=True):
        notes += table.grid.signed(table.grid.notes)
        if own not in (None, game):
            notes += table.grid.signed(of_other_game(table))
            continue
        earlier = sum(sheet["health"] for other, sheet in read if other.table.grid is table.grid)
        with table.grid.named():
            header = Header(table, game, book.world, games=book.games, house=book.house)
            rows = character_rows(header, earlier)
            sheets = {row.number: read_sheet(header, row) for row in rows}
        match_sides(header, sheets.values(), sides)
        notes += table.grid.signed(header.leftovers.notes(sheets, len(read), header.ignored(rows)))
        as_new |= {n: header.as_new[number] for n, number in enumerate(sheets, len(read))}
        read += [(header, sheet) for sheet in sheets.values()]
        if len(read) > MAX_FIGHTERS:
            raise too_many_characters()
    return RosterFile(
        game.key,
        [sheet for _header, sheet in read],
        list({(str(note), note.owner): note for note in notes}.values()),
        [header.columns for header, _sheet in read],
        as_new=as_new,
        house=book.house,
        origins={
            n: each.pop("origin") for n, (_header, each) in enumerate(read) if "origin" in each
        },
    )
