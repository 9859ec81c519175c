"""A shield or a piece of armour from its cell, and all four pieces from one."""

from functools import partial

from sarkad.d100.sheet import PIECES
from sarkad.files.roster.cells import descriptions as phrases
from sarkad.files.roster.cells import values as cells
from sarkad.files.roster.characters.cell import Cell, add
from sarkad.files.roster.headings import meaning
from sarkad.files.roster.tables.unread import has_figure

SLOTS = ("shield", *PIECES)


def _column(slots: tuple[str, ...], prefix: str, label: str) -> str | None:
    column = meaning(f"{prefix} {label}") or ""
    return column if column.partition("_")[0] in slots and not has_figure(label) else None


_of_any_piece = partial(_column, PIECES, "armour")


def read_item(cell: Cell) -> dict[str, int]:
    """“8”, or “Rondache (défense 8, résistance 10/10)”."""
    slot = cell.column.partition("_")[0]
    described = phrases.read(cell.text, partial(_column, (slot,), slot))
    if not described.figures and cells.is_figure(cell.text):
        cell.take()
        return {cell.column: cells.whole(cell.column, cell.text)}
    return _values(cell, described)


def read_pieces(cell: Cell) -> dict[str, int]:
    """“Tête 2, Corps 5”, or “Casque (défense 2, résistance 10), Corps (5)”."""
    values: dict[str, int] = {}
    for text in phrases.listed(cell.text, lambda _label: None, is_plural=True):
        described = phrases.read(text, _of_any_piece)
        if not described.figures and (column := _of_any_piece(text.partition("(")[0])):
            slot = column.partition("_")[0]
            described = phrases.read(text, partial(_column, (slot,), slot))
        add(values, _values(cell, described))
    return values


def _values(cell: Cell, described: phrases.Described) -> dict[str, int]:
    """An item has no name, so that is left out with the rest."""
    values: dict[str, int] = {}
    for column, text in described.figures.items():
        own = cell._replace(text=text)
        add(values, own.gauge(column) if "durability" in column else own.whole(column))
    is_lost = has_figure(described.name) or not values
    cell.take(", ".join([described.name] * is_lost + described.rest))
    return values
