"""Characters as a spreadsheet. With no characters, an export is the blank template.

A thing's effects have columns only if they are filled, or in the template of a book with a `house`.
A house condition is written as its key, which holds in any book and language.
"""

import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from sarkad.core.arguments import expect
from sarkad.core.catalogue import _
from sarkad.core.house import NO_HOUSE, House
from sarkad.data.spreadsheet import guard, write_csv
from sarkad.files.roster import layout
from sarkad.files.roster.export_id import write_origin
from sarkad.files.roster.vocabulary import cells
from sarkad.games import Game, game_named
from sarkad.log import Fighter

_TEXTS = ("player", "notes", *(f"{family}_name" for family in layout.FAMILIES))
# An export always has room for it, which shows how to add more.
_SPARE = layout.numbered("weapon_name", 2)
_NEEDS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\ufffe\uffff]")


def _table(fighters: Iterable[Fighter], game: Game, house: House) -> list[list[Any]]:
    expect(house, House)
    for fighter in (fighters := list(fighters)):
        expect(fighter, game.fighter)
    rows = [layout.flat(layout.own_sheet(fighter), game) for fighter in fighters]
    filled = {column for row in rows for column in row}
    counts = layout.counted((*filled, _SPARE))
    offered = (layout.every_column if house and not rows else layout.usual_columns)(game, counts)
    filled.update(column for column in offered if "_max_" not in column)
    order = [column for column in layout.every_column(game, counts) if column in filled]
    for row, fighter in zip(rows, fighters, strict=True):
        row["origin"] = write_origin(fighter) if fighter.character else None
    order += ["origin"] if any(row["origin"] for row in rows) else []

    def cell(column: str, value: Any) -> Any:
        is_text = value and layout.split(column)[0] in _TEXTS
        return cells.escape(value) if is_text else layout.shown(column, value)

    return [[*map(layout.label, order)], *([cell(c, row.get(c)) for c in order] for row in rows)]


def export_csv(fighters: Iterable[Fighter], system: str, *, house: House = NO_HOUSE) -> bytes:
    return write_csv(_table(fighters, game_named(system), house))


def export_xlsx(fighters: Iterable[Fighter], system: str, *, house: House = NO_HOUSE) -> bytes:
    game = game_named(system)
    return _write_xlsx(_(game.name), _table(fighters, game, house))


def _write_xlsx(title: str, rows: Iterable[Sequence[Any]]) -> bytes:
    """One sheet, whose first row is the header."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            if value is None:
                continue
            cell: Any = sheet.cell(number, place)
            if isinstance(value, str):
                cell.value = _NEEDS_ESCAPE.sub(lambda mark: f"_x{ord(mark[0]):04X}_", value)
                cell.data_type = "s"
                # It stays text when the cell is edited, too.
                cell.quotePrefix = guard(value) != value
                if "\n" in value:
                    cell.alignment = Alignment(wrap_text=True)
                    sheet.column_dimensions[cell.column_letter].width = 48
            else:
                cell.value = value
            if number == 1:
                cell.font = Font(bold=True)
                width = 24 if place == 1 else max(12, len(value) + 3)
                sheet.column_dimensions[cell.column_letter].width = width
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
