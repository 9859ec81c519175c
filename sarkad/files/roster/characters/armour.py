"""A shield or a piece of armour from its cell, and all four pieces from one."""

from collections.abc import Iterator, Mapping
from functools import partial

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt
from sarkad.d100.sheet import PIECES
from sarkad.data.sheets import plain
from sarkad.files.roster import layout
from sarkad.files.roster.characters import naming
from sarkad.files.roster.characters.cell import Cell, add, read_figures
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Word
from sarkad.files.roster.vocabulary import cells, descriptions
from sarkad.files.roster.vocabulary.descriptions import Described
from sarkad.files.roster.vocabulary.headings import meaning
from sarkad.world import Kind

SLOTS = ("shield", *PIECES)
# Those that `read` takes. The widest come first, and give way to the others.
COLUMNS = ("armour", "armour_name", *(f"{s}_{part}" for s in SLOTS for part in ("name", "defence")))


def _column(item: str, label: str) -> str | None:
    """The column of a figure of `item`, which is a slot or the whole `armour`."""
    column = meaning(f"{item} {label}") or ""
    is_own = column.partition("_")[0] in (PIECES if item == "armour" else [item])
    return column if is_own and not cells.has_figure(label) else None


def _described(item: str, text: str) -> Described:
    return descriptions.read(text, partial(_column, item))


def _item(cell: Cell) -> tuple[str, Kind]:
    item = cell.column.partition("_")[0]
    return item, "shield" if item == "shield" else "armour"


def _named(cell: Cell) -> Iterator[tuple[Cell, naming.Named | None]]:
    """Each thing in the cell. Under “Armour”, a figure that names no piece is each piece's."""
    item, kind = _item(cell)

    def labels(label: str) -> str | None:
        own = _column(item, label)
        return own or (item == "armour" and (_column("head", label) or "")[4:]) or None

    is_list = item == "armour"
    for text in naming.things_in(cell, kind, lambda _label: None, True) if is_list else [cell.text]:
        one = cell._replace(text=text)
        yield one, naming.find(one, kind, labels)


def _pieces(named: naming.Named) -> dict[str, Sheet]:
    figures = plain(named.listing.figures)
    return {"shield": figures} if named.listing.kind == "shield" else figures


def read(cell: Cell) -> Sheet:
    """What is written: “8”, “Rondache (défense 8, résistance 10/10)”, or “Tête 2, Corps 5”."""
    values: Sheet = {}
    for one, named in _named(cell):
        if named:
            figures = {
                piece + column: text
                for column, text in named.figures.items()
                for piece in (_pieces(named) if column.startswith("_") else [""])
            }
            aside = named.name.removeprefix(named.listing.name).strip()
            described = Described("", figures, [*named.rest, *[aside] * cells.has_figure(aside)])
        else:
            described = _unnamed(one)
        add(values, _values(cell, described))
    return values


def _unnamed(cell: Cell) -> Described:
    item, text = _item(cell)[0], cell.text
    described = _described(item, text)
    if described.figures:
        return described
    if item == "armour" and (column := _column(item, text.partition("(")[0])):
        return _described(column.partition("_")[0], text)
    if cell.column.endswith("_defence") and cells.is_figure(text):
        return Described("", {cell.column: text}, [])
    return described


def _values(cell: Cell, described: Described) -> Sheet:
    """An item has no name, so that is left out with the rest."""
    values: Sheet = {}
    for column, text in described.figures.items():
        add(values, read_figures(column, text))
    is_lost = cells.has_figure(described.name) or not (values or _is_looked_up(cell))
    cell.take(", ".join([described.name] * is_lost + described.rest))
    return values


def _is_looked_up(cell: Cell) -> bool:
    return cell.header.looks_up(_item(cell)[1])


def of_world(filled: Mapping[str, Cell], written: Sheet) -> Sheet:
    """The columns of the items that a row names. Each slot takes one: the most particular."""
    found: list[tuple[Cell, naming.Named]] = []
    for cell in filter(_is_looked_up, (filled[column] for column in COLUMNS if column in filled)):
        item, kind = _item(cell)
        slots = PIECES if item == "armour" else [item]
        is_given = cell.column.endswith("_name") and any(f"{s}_defence" in written for s in slots)
        for one, named in _named(cell):
            if named:
                named.carry(one)
                found.append((one, named))
            elif not (is_given or cells.has_figure(one.text) or cells.kind(one.text) == "none"):
                naming.unknown(one, kind)
    worn: dict[str, naming.Named] = {}
    for cell, named in sorted(found, key=lambda each: -len(_pieces(each[1]))):
        for slot in _pieces(named):
            if (other := worn.get(slot, named).listing) != named.listing:
                source = N_("“{name}” is worn in place of “{other}” ({piece}).")
                names = {"name": excerpt(named.name), "other": excerpt(other.name)}
                cell.note(Message(source, piece=Word(slot), **names))
            worn[slot] = named
    values: Sheet = {}
    for slot, named in worn.items():
        own = {layout.part_of(c): v for c, v in written.items() if c.startswith(f"{slot}_")}
        if "durability" not in own:
            cell.header.as_new[cell.number].add(slot)
        values |= {f"{slot}_{p}": v for p, v in naming.completed(own, _pieces(named)[slot]).items()}
    return values
