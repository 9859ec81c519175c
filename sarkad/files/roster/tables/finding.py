"""The tables of a grid, one under another or side by side, with characters in rows or columns."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise, takewhile

from sarkad.core.catalogue import Message
from sarkad.files.roster.grid import MAX_COLUMNS, Grid, GridTable, Row
from sarkad.files.roster.layout import HEALTH
from sarkad.files.roster.notes import Note
from sarkad.files.roster.tables import tiers
from sarkad.files.roster.vocabulary.cells import is_figure
from sarkad.files.roster.vocabulary.headings import is_item, meaning

MAX_ROWS_ABOVE = 50


def is_health(heading: str) -> bool:
    return meaning(heading) in HEALTH


def find_tables(grid: Grid) -> list[GridTable]:
    found = upright(grid)
    return upright(other) if not found and (other := turned(grid)) else found


def upright(
    grid: Grid,
    is_stat: Callable[[str], bool] = is_health,
    heads_other: Callable[[Row], bool] = lambda _row: False,
) -> list[GridTable]:
    """`heads_other` tells the headings of what is not a character, and `is_stat` their figures'."""
    rows = grid.rows
    found: list[tuple[Row, range]] = []
    free, health = 0, list[int]()
    for index, row in enumerate(rows):
        if not found and index > MAX_ROWS_ABOVE:
            return []
        # A row with a health is a character, whatever they are called.
        if index < free or any(is_figure(row.cells.get(place, "")) for place in health):
            continue
        headings = _headings(rows, index, free)
        if headings := headings or (tiers.gather(rows, index, free) if heads_other(row) else None):
            found.append(headings)
            free = headings[1].stop
            health = [n for n, text in headings[0].cells.items() if is_stat(text)]
    tables: list[GridTable] = []
    ends = [taken.start for _row, taken in found[1:]] + [len(rows)]
    for (row, taken), end in zip(found, ends, strict=False):
        above = [] if tables else rows[: taken.start]
        tables += _apart(
            GridTable(grid, row, rows[taken.start : taken.stop], rows[taken.stop : end], above)
        )
    return tables


def _headings(rows: list[Row], index: int, free: int) -> tuple[Row, range] | None:
    """Headings need a health, and a column of names even if it has no heading of its own."""
    meant = tiers.meanings(rows[index])
    if "name" not in meant and not (meant & {"who", *HEALTH} and tiers.is_wordy(rows[index])):
        return None
    row, taken = tiers.gather(rows, index, free)
    meant = tiers.meanings(row)
    if not meant & HEALTH:
        return None
    if "name" in meant:
        return row, taken
    below = rows[taken.stop : taken.stop + 2]
    if any("name" in tiers.meanings(each) for each in takewhile(tiers.is_wordy, below)):
        return None
    corner = min(row.cells) - 1
    named = any(each.cells.get(corner, "")[:1].isalpha() for each in below)
    return (row, taken) if "who" in meant or named else None


def _apart(table: GridTable) -> Iterator[GridTable]:
    """Cut before each further column of names, or at the empty column that comes before it."""
    cells = table.headings.cells
    names = sorted(place for place, text in cells.items() if meaning(text) == "name")
    health = [place for place, text in cells.items() if is_health(text)]
    cuts = [0]
    for left, right in pairwise(names):
        cuts.append(next((n + 1 for n in range(right, left, -1) if n not in cells), right))
    if len(cuts) == 1 or len({bisect(cuts, place) for place in health}) < len(cuts):
        yield table
        return
    parts: list[list[Row]] = [[] for _cut in cuts]
    for row in (table.headings, *table.rows):
        for part, places in groupby(sorted(row.cells), partial(bisect, cuts)):
            parts[part - 1].append(row._replace(cells={n: row.cells[n] for n in places}))
    for part, (headings, *rows) in enumerate(parts):
        yield GridTable(table.grid, headings, table.tiers, rows, [] if part else table.above)


def turned(grid: Grid, is_stat: Callable[[str], bool] = is_health) -> Grid | None:
    """With a row for each column. None unless a stat is among the headings down the left."""
    edge = next(
        (
            place
            for row in grid.rows[: 2 * MAX_ROWS_ABOVE]
            for place in sorted(row.cells)[: tiers.MAX_TIERS]
            if is_stat(row.cells[place])
        ),
        None,
    )
    if edge is None:
        return None
    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for row in grid.rows[:MAX_COLUMNS]:
        for first, text in row.cells.items():
            last = min(row.spans.get(first, first), MAX_COLUMNS) if first > edge else first
            for place in range(first, last + 1):
                columns[place][row.number - 1] = text
    # “Weapon” alone on its line, over “Attack” and “Range”, is a tier of headings.
    for row, below in pairwise(grid.rows[:MAX_COLUMNS]):
        group, own = row.cells.get(edge, ""), below.cells.get(edge, "")
        opens = is_item(group) and not is_item(own) and own and meaning(f"{group} {own}")
        if opens and len(row.cells) == 1:
            columns[edge - 1][below.number - 1] = columns[edge].pop(row.number - 1)
    return replace(
        grid,
        rows=[Row(place + 1, columns[place]) for place in sorted(columns)],
        notes=(*grid.notes, Note(Message("Each column was read as one character."))),
        turned=True,
        veiled=frozenset(),
        cut=grid.cut or len(grid.rows) > MAX_COLUMNS,
    )
