"""A grid with one character in each column, turned so that each has a row."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from sarkad.core.catalogue import Message
from sarkad.files.roster.grid import MAX_COLUMNS, Grid, Row
from sarkad.files.roster.headings import is_item, meaning
from sarkad.files.roster.tables.finding import HEALTH, MAX_ROWS_ABOVE
from sarkad.files.roster.tables.tiers import MAX_TIERS


def turn(grid: Grid) -> Grid | None:
    """None unless a health is among the headings down the left."""
    edge = next(
        (
            place
            for row in grid.rows[: 2 * MAX_ROWS_ABOVE]
            for place in sorted(row.cells)[:MAX_TIERS]
            if meaning(row.cells[place]) in HEALTH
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
        notes=(*grid.notes, Message("Each column was read as one character.")),
        turned=True,
        cut=grid.cut or len(grid.rows) > MAX_COLUMNS,
    )
