"""From a spreadsheet or a post to characters: all of them, or a refusal that names the cell."""

from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at, excerpt
from sarkad.data.sheets import read_character
from sarkad.files.decoding import decoded, read_bytes
from sarkad.files.roster.characters import rows as lines
from sarkad.files.roster.characters import sheet as characters
from sarkad.files.roster.characters.rows import too_many_characters as too_many_characters
from sarkad.files.roster.grid import Grid, Listed, Opening, too_wide_or_long
from sarkad.files.roster.headings import fold, meaning
from sarkad.files.roster.notes import Note
from sarkad.files.roster.posts import lines as tidying
from sarkad.files.roster.posts import sheets as posts
from sarkad.files.roster.posts.fields import Scan
from sarkad.files.roster.sources import archive as packed
from sarkad.files.roster.sources import delimited
from sarkad.files.roster.sources import xlsx as workbook
from sarkad.files.roster.tables import finding as tables
from sarkad.files.roster.tables import header
from sarkad.files.roster.tables import turning as orienting
from sarkad.files.roster.tables.finding import GridTable
from sarkad.files.roster.tables.unread import Account, any_figure, of_comments
from sarkad.games import Game, game_named
from sarkad.log import Fighter


@dataclass(frozen=True)
class RosterFile:
    """`sheets` have the scenario format's keys, and only those that the file filled.

    `columns` are those that the file has for each sheet, filled or not. `encoding` is
    the name of the file's, if that is not Unicode. `origins` has, by the place of each sheet
    that comes from an export, the character as they were exported.
    """

    system: str
    sheets: list[dict[str, Any]]
    notes: list[Note]
    columns: list[frozenset[str]] = field(default_factory=list, compare=False, repr=False)
    encoding: str | None = None
    origins: dict[int, Fighter] = field(default_factory=dict, compare=False, repr=False)

    @property
    def warnings(self) -> list[Message]:
        """Every note's text, with the unread figures first."""
        return [note.message for note in sorted(self.notes, key=lambda note: not note.unread)]

    @property
    def fighters(self) -> list[Fighter]:
        """Some may be down, and then no fight takes them."""
        return [read_character(sheet, self.system) for sheet in self.sheets]

    @property
    def namesakes(self) -> list[str]:
        """The names that several characters share."""
        counts = Counter(sheet["name"] for sheet in self.sheets)
        return [name for name, count in counts.items() if count > 1]


def parse_roster(data: bytes | str, default: str = "sarkad") -> RosterFile:
    """`default` is the game of a file whose columns all belong to both, or that has both."""
    usual = game_named(default)
    if isinstance(data, bytes) and packed.is_workbook(data):
        notes: list[Note] = []
        return _roster(_in_workbook(workbook.sheets(data), notes), usual, notes)
    text, encoding = decoded(data)
    # A heading that is missing may only have been garbled.
    with at(Message("Text read as {encoding}", encoding=encoding)) if encoding else nullcontext():
        return replace(_from_text(text, usual), encoding=encoding)


def _from_text(text: str, usual: Game) -> RosterFile:
    found: list[GridTable] = []
    grids = delimited.readings(text)
    is_marked = len(text) <= posts.MAX_LENGTH and tidying.is_markdown_table(text)
    try:
        found = _in_text(map(tidying.unmarked, grids) if is_marked else grids)
        roster = _roster(found, usual, [])
    except MalformedError:
        if not (posted := _in_post(text, found)):
            raise
    else:
        if roster.sheets or not (posted := _in_post(text, [])):
            return roster
    return _roster(posted, usual, [])


def _in_post(text: str, refused: list[GridTable]) -> list[GridTable]:
    """A table's own refusal stands, unless it is only a post whose values are lined up."""
    # A Markdown table of stats may have its character's name over it.
    is_nameless = "|--" in text.replace(" ", "").replace(":", "") and not any(
        meaning(heading) == "name" for table in refused for heading in table.headings.cells.values()
    )
    is_table = _is_filled(refused) and not is_nameless
    if is_table and not all(table.grid.turned for table in refused):
        return []
    if len(text) > posts.MAX_LENGTH:
        if not is_table and posts.starts_a_sheet(text):
            raise posts.too_long()
        return []
    scan = Scan(text)
    return posts.find(scan) if scan.has_colons or not is_table else []


def _roster(found: list[GridTable], usual: Game, notes: list[Note]) -> RosterFile:
    games = [header.game_of(table) for table in found]
    told = [game for game in games if game]
    chosen = usual if usual in told or not told else told[0]
    read: list[tuple[header.Header, dict[str, Any]]] = []
    sides: dict[str, str] = {}
    for table, game in zip(found, games, strict=True):
        account = Account(table)
        own = [*map(Note, table.grid.notes)]
        if game in (None, chosen):
            earlier = sum(sheet["health"] for head, sheet in read if head.grid is table.grid)
            with table.grid.named():
                head = header.read(table, chosen, account)
                rows = lines.characters(table, head, earlier, account)
                sheets = {row.number: characters.read(head, row, account) for row in rows}
            _match_sides([*sheets.values()], sides, account, exact=head.is_export)
            owners = {n: (at, sheets[n]["name"]) for at, n in enumerate(sheets, len(read))}
            own += account.close(owners, header.ignored(head, rows))
            read += [(head, sheet) for sheet in sheets.values()]
        else:
            cause = Message(
                "{line} starts a table for the other game, which was skipped. "
                "Import it from that game's list, or from a file of its own.",
                line=Opening(table.grid.line(table.headings.number)),
            )
            above = Account(table._replace(rows=[])).close({}, {})
            own += [Note(cause, any_figure(table.rows)), *above]
        notes += table.grid.signed(own)
        if len(read) > MAX_FIGHTERS:
            raise too_many_characters()
    return _file(chosen, read, list({(str(note), note.owner): note for note in notes}.values()))


def _file(
    game: Game, read: list[tuple[header.Header, dict[str, Any]]], notes: list[Note]
) -> RosterFile:
    sheets = [sheet for _head, sheet in read]
    origins = {n: sheet.pop("origin") for n, sheet in enumerate(sheets) if "origin" in sheet}
    columns = [
        frozenset(c for c, place in head.places.items() if head.places.get(f"max_{c}") != place)
        for head, _sheet in read
    ]
    return RosterFile(game.key, sheets, notes, columns, origins=origins)


def load_roster(path: str | Path) -> RosterFile:
    return parse_roster(read_bytes(path))


def _tables(grid: Grid) -> list[GridTable]:
    found = tables.find(grid)
    if not found and (turned := orienting.turn(grid)):
        found = tables.find(turned)
    return found


def _split_tables(grids: list[Grid]) -> list[GridTable]:
    parted = (each for grid in grids for each in delimited.split(grid))
    return next(filter(None, map(_tables, parted)), [])


def _is_filled(found: list[GridTable]) -> bool:
    return any(len(row.cells) > 1 for table in found for row in table.rows)


def _whole(found: list[GridTable], tried: list[Grid]) -> list[GridTable]:
    """The tables, unless there are none or they run past the limits."""
    if any(grid.cut for grid in [table.grid for table in found] or tried):
        raise too_wide_or_long()
    if not found:
        raise header.missing(tried)
    return found


def _in_text(readings: Iterator[Grid]) -> list[GridTable]:
    """Under a wrong separator a title can pass for headings, so rows of characters decide."""
    tried: list[Grid] = []
    best: list[GridTable] = []
    for grid in readings:
        tried.append(grid)
        found = _tables(grid)
        if _is_filled(found):
            return _whole(found, tried)
        best = best or found
    parted = _split_tables(tried)
    return _whole(parted if _is_filled(parted) else best or parted, tried)


def _in_workbook(grids: list[Grid], notes: list[Note]) -> list[GridTable]:
    """Every visible sheet. Hidden ones are read only if no other has a character."""
    by_sheet = [_tables(grid) or _split_tables([grid]) for grid in grids]
    every = [table for found in by_sheet for table in found]
    filled = [t for found in by_sheet if any(each.rows for each in found) for t in found]
    chosen = [table for table in filled if not table.grid.hidden] or filled or every[:1]
    titles = dict.fromkeys(table.grid.title for table in chosen)
    if any(titles):
        listed = Listed([*map(excerpt, titles)])
        notes.append(Note(Message("Sheets read: {titles}.", titles=listed)))
    for grid, found in zip(grids, by_sheet, strict=True):
        if grid.title in titles:
            notes += grid.signed(of_comments(grid))
            continue
        tiers = [row for table in found for row in table.tiers]
        if grid.hidden:
            note = Message("skipped, because it is hidden.")
        elif found:
            note = Message("skipped, because no character was found in it.")
        else:
            note = Message("skipped. {cause}", cause=header.missing([grid]))
        notes += grid.signed([Note(note, any_figure(row for row in grid.rows if row not in tiers))])
    return _whole(chosen, grids)


def _match_sides(
    sheets: list[dict[str, Any]], sides: dict[str, str], account: Account, *, exact: bool
) -> None:
    """Sides that differ only by case, accents or spacing take the first spelling in `sides`."""
    for sheet in (sheet for sheet in sheets if "side" in sheet):
        side = sheet["side"]
        key = " ".join(fold(side).replace("’", "'").replace("-", " ").split())
        if (first := sides.setdefault(key or side, side)) == side:
            continue
        if exact:
            account.note(
                Message("“{side}” and “{first}” remain two sides.", side=side, first=first)
            )
        else:
            sheet["side"] = first
            account.note(
                Message("The side “{side}” was read as “{first}”.", side=side, first=first)
            )
