"""Which tables of a file are read: under which separator, and from which sheets."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, excerpt
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_ROWS, Grid, GridTable, letter
from sarkad.files.roster.layout import HEALTH
from sarkad.files.roster.notes import Label, Note, about, listed, refusal
from sarkad.files.roster.sources import delimited
from sarkad.files.roster.tables.finding import MAX_ROWS_ABOVE, find_tables
from sarkad.files.roster.tables.leftovers import any_figure
from sarkad.files.roster.tables.tiers import meanings

Finder = Callable[[Grid], list[GridTable]]


def is_filled(tables: Iterable[GridTable]) -> bool:
    return any(len(row.cells) > 1 for table in tables for row in table.rows)


def in_text(text: str) -> list[GridTable]:
    return _whole(*best_reading(text, find_tables))


def best_reading(text: str, find: Finder) -> tuple[list[GridTable], list[Grid]]:
    """Its tables, and the grids that were tried.

    Under a wrong separator a title can pass for headings, so rows of characters decide.
    """
    tried: list[Grid] = []
    best: list[GridTable] = []
    for grid in delimited.readings(text):
        tried.append(grid)
        if is_filled(found := find(grid)):
            return found, tried
        best = best or found
    parted = once_split(tried, find)
    return parted if is_filled(parted) else best or parted, tried


def in_workbook(grids: list[Grid]) -> tuple[list[GridTable], list[Note]]:
    """Every visible sheet. Hidden ones are read only if no other has a character."""
    if len(grids) == 1 and not grids[0].hidden:
        grids = [replace(grids[0], title=None)]
    by_sheet = [find_tables(grid) or once_split([grid], find_tables) for grid in grids]
    every = [table for found in by_sheet for table in found]
    filled = [t for found in by_sheet if any(each.rows for each in found) for t in found]
    chosen = [table for table in filled if not table.grid.hidden] or filled or every[:1]
    titles, notes = dict.fromkeys(table.grid.title for table in chosen), []
    if any(titles):
        notes.append(
            Note(Message("Sheets read: {titles}.", titles=listed([*map(excerpt, titles)])))
        )
    for grid, found in zip(grids, by_sheet, strict=True):
        if grid.title not in titles:
            notes.append(_skipped(grid, found))
    return _whole(chosen, grids), notes


def _skipped(grid: Grid, tables: list[GridTable]) -> Note:
    if grid.hidden:
        cause = Message("skipped, because it is hidden.")
    elif tables:
        cause = Message("skipped, because no character was found in it.")
    else:
        cause = Message("skipped. {cause}", cause=_missing([grid]))
    tiers = [row for table in tables for row in table.tiers]
    return Note(about(grid.sheet, cause), any_figure(r for r in grid.rows if r not in tiers))


def once_split(grids: list[Grid], find: Finder) -> list[GridTable]:
    parted = (each for grid in grids for each in delimited.split(grid))
    return next(filter(None, map(find, parted)), [])


def _whole(found: list[GridTable], tried: list[Grid]) -> list[GridTable]:
    """The tables, unless there are none or they run past the limits."""
    if any(grid.cut for grid in [table.grid for table in found] or tried):
        raise too_long()
    if not found:
        raise _missing(tried)
    return found


def too_long() -> MalformedError:
    cause = Message(
        "The sheet goes past row {rows} or column {column}. Copy the characters to a new one.",
        rows=MAX_ROWS,
        column=letter(MAX_COLUMNS - 1),
    )
    return MalformedError(cause)


def _missing(grids: Iterable[Grid]) -> MalformedError:
    """The refusal of a file with no table, which points at the row that comes closest."""
    rows = (
        (meanings(row) - {"who"}, grid.line(row.number))
        for grid in grids
        for row in grid.rows[: MAX_ROWS_ABOVE + 1]
    )
    meant, line = max(rows, key=lambda each: len(each[0]), default=(set[str](), None))
    if not meant:
        cause = Message(
            "No row of headings was found. It needs at least “{name}” and “{health}”.",
            name=Label("name"),
            health=Label("health"),
        )
        return MalformedError(cause)
    column = "health" if "name" in meant and not meant & HEALTH else "name"
    return refusal(line, Message("the column “{column}” is missing.", column=Label(column)))
