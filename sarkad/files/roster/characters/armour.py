"""A shield or a piece of armour from its cell, and all four pieces from one."""

from functools import partial

from sarkad.d100.sheet import PIECES
from sarkad.files.roster.characters.cell import Cell, add, read_figures
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.vocabulary import cells, descriptions
from sarkad.files.roster.vocabulary.headings import meaning

SLOTS = ("shield", *PIECES)


def _column(item: str, label: str) -> str | None:
    """The column of a figure of `item`, which is a slot or the whole `armour`."""
    column = meaning(f"{item} {label}") or ""
    is_own = column.partition("_")[0] in (PIECES if item == "armour" else [item])
    return column if is_own and not cells.has_figure(label) else None


def _described(item: str, text: str) -> descriptions.Described:
    return descriptions.read(text, partial(_column, item))


def read_item(cell: Cell) -> Sheet:
    """“8”, or “Rondache (défense 8, résistance 10/10)”."""
    described = _described(cell.column.partition("_")[0], cell.text)
    if not described.figures and cells.is_figure(cell.text):
        described = descriptions.Described("", {cell.column: cell.text}, [])
    return _values(cell, described)


def read_pieces(cell: Cell) -> Sheet:
    """“Tête 2, Corps 5”, or “Casque (défense 2, résistance 10), Corps (5)”."""
    values: Sheet = {}
    for text in descriptions.things_in(cell.text, lambda _label: None, is_plural=True):
        described = _described("armour", text)
        if not described.figures and (column := _column("armour", text.partition("(")[0])):
            described = _described(column.partition("_")[0], text)
        add(values, _values(cell, described))
    return values


def _values(cell: Cell, described: descriptions.Described) -> Sheet:
    """An item has no name, so that is left out with the rest."""
    values: Sheet = {}
    for column, text in described.figures.items():
        add(values, read_figures(column, text))
    is_lost = cells.has_figure(described.name) or not values
    cell.take(", ".join([described.name] * is_lost + described.rest))
    return values
