"""Workbooks, and XLSX itself. openpyxl is slow to import, so it is imported on first use."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sarkad.data.spreadsheet import guard
from sarkad.files.roster.grid import Date, Grid, Spoilt, Unsaved
from sarkad.files.roster.sources import archive as packed
from sarkad.files.roster.sources import ods as opendocument
from sarkad.files.roster.sources.worksheet import Draft, Run

_EMPTY = [
    re.compile(rb'<%b(?=[^<>]*? r=")\s[^<>]*+>(?:(?<=/>)|\s*+</%b>)' % (tag, tag))
    for tag in (b"c", b"row")
]
_UNNUMBERED = re.compile(rb'<(?:c|row)\b(?![^<>]*? r=")')
_NEEDS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\ufffe\uffff]")


def sheets(data: bytes) -> list[Grid]:
    """Each sheet that has anything in it, of an XLSX or an ODS."""
    with packed.reading():
        parts = packed.unpack(data)
        read = opendocument.drafts if opendocument.CONTENT in parts else _drafts
        grids = [draft.grid() for draft in read(parts)]
    grids = [grid for grid in grids if grid.rows or grid.cut]
    return [replace(grids[0], title=None)] if len(grids) == 1 and not grids[0].hidden else grids


def _slimmed(parts: dict[str, bytes]) -> io.BytesIO:
    """The workbook without the cells that are only formatted, if the rest is within the limits."""
    import zipfile

    for name, content in parts.items():
        # A cell with no reference is placed by those before it, which must then stay.
        if b"<sheetData" in content and not _UNNUMBERED.search(content):
            for empty in _EMPTY:
                parts[name] = empty.sub(b"", parts[name])
    packed.check_size(*parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as slim:
        for name, content in parts.items():
            slim.writestr(name, content)
    return file


def _drafts(parts: dict[str, bytes]) -> Iterator[Draft]:
    file = _slimmed(parts)
    from openpyxl import load_workbook

    # Once as shown and once as typed, or a formula never worked out would look empty.
    books = [
        load_workbook(file, read_only=True, rich_text=shown, keep_links=False).worksheets
        for shown in (True, False)
    ]
    return map(_draft, *books)


def _parser(sheet: Any, shown: bool) -> Any:
    """A sheet's own rows lose rich text, and its merges come only by loading all they cover."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    formats = book._date_formats, book._timedelta_formats
    source = sheet._get_source()
    return WorkSheetParser(source, sheet._shared_strings, shown, book.epoch, *formats, shown)


def _draft(sheet: Any, as_typed: Any) -> Draft:
    from openpyxl.cell.read_only import ReadOnlyCell

    draft = Draft(sheet.title, hidden=sheet.sheet_state != "visible")
    shown, typed = _parser(sheet, shown=True), _parser(as_typed, shown=False)
    for (_number, line), (_same, others) in zip(shown.parse(), typed.parse(), strict=True):
        for cell, other in zip(line, others, strict=True):
            if other["value"] is not None:
                runs = _runs(ReadOnlyCell(sheet, **cell), other)
                draft.put(cell["row"], cell["column"] - 1, runs)
    for each in shown.merged_cells.mergeCell if shown.merged_cells else ():
        draft.merges[each.min_row, each.min_col - 1] = each.max_row, each.max_col - 1
    for number, row in shown.row_dimensions.items():
        draft.hidden_rows += [range(int(number), int(number) + 1)] if _is_hidden(row) else []
    for column in filter(_is_hidden, shown.column_dimensions.values()):
        draft.hidden_places.append(range(int(column["min"]) - 1, int(column["max"])))
    draft.comments |= _comments(sheet)
    return draft


def _comments(sheet: Any) -> Iterator[tuple[str, str]]:
    from openpyxl.comments.comment_sheet import CommentSheet
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.xml.constants import COMMENTS_NS
    from openpyxl.xml.functions import fromstring

    archive = sheet.parent._archive
    path = get_rels_path(sheet._worksheet_path)  # type: ignore[no-untyped-call]
    for link in (
        get_dependents(archive, path).find(COMMENTS_NS) if path in archive.namelist() else ()
    ):
        read: Any = CommentSheet.from_tree(fromstring(archive.read(link.target)))
        for cell, comment in read.comments:
            # Excel puts the address of its help in front of a thread.
            yield cell, comment.text.rpartition("linkid=870924")[2].strip()


def _is_hidden(line: dict[str, str]) -> bool:
    return line.get("hidden") in ("1", "true")


def _runs(cell: Any, typed: dict[str, Any]) -> list[Run]:
    from openpyxl.utils.escape import unescape

    def run(text: str, font: Any) -> Run:
        if font is None:
            return Run(text)
        return Run(text, bool(font.strike), font.vertAlign in ("superscript", "subscript"))

    value, font = cell.value, cell.font if cell.has_style else None
    # Rich text is unescaped twice, so it is used only where it has something to add.
    if isinstance(value, list):
        runs = [run(unescape(str(each)), getattr(each, "font", font)) for each in value]
        if any(each.struck or each.raised for each in runs):
            return runs
        font = None
    if cell.data_type == "s" and typed["data_type"] != "f":
        value = typed["value"]
    if value is None:
        formula = getattr(typed["value"], "text", typed["value"])
        return [] if cell.data_type == "str" else [run(Unsaved(formula), font)]
    if cell.data_type == "e":
        return [run(Spoilt(value), font)]
    if cell.data_type == "d":
        return [run(Date(str(value).removesuffix(" 00:00:00")), font)]
    if cell.data_type == "n" and cell.has_style and "%" in cell.number_format:
        return [run(f"{value * 100:.15g}%", font)]
    # What a spreadsheet shows: 1.1 × 50 is 55.
    return [run(f"{value:.15g}" if isinstance(value, float) else unescape(str(value)), font)]


def write_xlsx(title: str, rows: Iterable[Sequence[Any]]) -> bytes:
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
