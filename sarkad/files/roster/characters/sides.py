"""Sides as people write them: once for a whole group, or in several spellings."""

from collections.abc import Iterable

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt
from sarkad.core.spelling import fold, spelling
from sarkad.files.roster.grid import Row
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import listed
from sarkad.files.roster.tables.header import Header


def with_sides(header: Header, kept: list[Row], titles: list[Row]) -> list[Row]:
    """A side that is written once, at the top of its group, goes to the rows below.

    One side alone, after the names, may as well be that character's own.
    """
    if (place := header.places.get("side")) is None or header.is_ours:
        return kept
    last = kept[-1].number if kept else 0
    heads = [row for row in titles if [*row.cells] == [place] and row.number < last]
    rows = sorted((*kept, *heads), key=lambda row: row.number)
    sides = [fold(row.cells[place]) for row in rows if place in row.cells]
    is_grouped = len(sides) > 1 or heads or place < header.places["name"]
    if not (rows and place in rows[0].cells and is_grouped) or len({*sides}) < len(sides):
        return kept
    filled: dict[int, Row] = {}
    given: dict[str, list[str]] = {}
    for row in rows:
        if place in row.cells:
            top = row
        else:
            header.leftovers.take(top.number, place)
            filled[row.number] = row._replace(cells=row.cells | {place: top.cells[place]})
            name = row.cells.get(header.places["name"], "")
            given.setdefault(top.cells[place], []).append(excerpt(name))
    if given:
        groups = listed([f"{excerpt(side)} ({listed(names)})" for side, names in given.items()])
        header.leftovers.note(
            Message("An empty side was read as the one above: {sides}.", sides=groups)
        )
    return [filled.get(row.number, row) for row in kept]


def match_sides(header: Header, sheets: Iterable[Sheet], sides: dict[str, str]) -> None:
    """Sides that differ only by case, accents or spacing take the first spelling in `sides`."""
    for sheet in (sheet for sheet in sheets if "side" in sheet):
        side = sheet["side"]
        if (first := sides.setdefault(spelling(side.replace("-", " ")) or side, side)) == side:
            continue
        if header.is_export:
            source = N_("“{side}” and “{first}” remain two sides.")
        else:
            sheet["side"], source = first, N_("The side “{side}” was read as “{first}”.")
        header.leftovers.note(Message(source, side=side, first=first))
