"""XLSX workbooks. openpyxl is slow to import, so it is imported on first use."""

import io
import re
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import Any

from sarkad.core.bounds import MAX_FILE_BYTES
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, SarkadError
from sarkad.data.spreadsheet import guard
from sarkad.files.decoding import too_large
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_ROWS, Date, Grid, Listed, Row, Spoilt, Unsaved

MAX_UNPACKED_BYTES = 20_000_000
MAX_FORMATTED_BYTES = 100_000_000
# Time goes into tags, not bytes. The fullest roster has about 30,000.
MAX_TAGS = 300_000
_ZIP, _OLD_OR_LOCKED = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_HIDDEN = re.compile(rb'<(row|col)( [^<>]*?\bhidden="(?:1|true)"[^<>]*+)>')
_EMPTY = [
    re.compile(rb'<%b(?=[^<>]*? r=")\s[^<>]*+>(?:(?<=/>)|\s*+</%b>)' % (tag, tag))
    for tag in (b"c", b"row")
]
_UNNUMBERED = re.compile(rb'<(?:c|row)\b(?![^<>]*? r=")')
_NEEDS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\ufffe\uffff]")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OR_LOCKED))


@contextmanager
def _reading() -> Iterator[None]:
    """On a damaged file openpyxl raises almost anything, and warns or prints about its styles."""
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            yield
    except (SarkadError, ImportError):
        raise
    except Exception as error:
        raise MalformedError(
            Message("This workbook cannot be read. Save it as XLSX, with no password, or as CSV.")
        ) from error


def _slimmed(data: bytes) -> io.BytesIO:
    """The workbook without the cells that are only formatted, if the rest is within the limits."""
    import zipfile

    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    too_much = MalformedError(
        Message("This workbook holds too much. Copy the characters to a new one.")
    )
    file, size, tags = io.BytesIO(), 0, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(file, "w") as slim:
        parts = archive.infolist()
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise zipfile.BadZipFile
        if sum(part.file_size for part in parts) > MAX_FORMATTED_BYTES:
            raise too_much
        for part in parts:
            # Asking for a size keeps a part that lies about its own from being unpacked whole.
            with archive.open(part) as source:
                content = source.read(part.file_size + 1)
            # A cell with no reference is placed by those before it, which must then stay.
            if b"<sheetData" in content and not _UNNUMBERED.search(content):
                for empty in _EMPTY:
                    content = empty.sub(b"", content)
            size, tags = size + len(content), tags + content.count(b"<")
            if size > MAX_UNPACKED_BYTES or tags > MAX_TAGS:
                raise too_much
            slim.writestr(part.filename, content)
    return file


def sheets(data: bytes) -> list[Grid]:
    """Each sheet that has anything in it."""
    with _reading():
        file = _slimmed(data)
        from openpyxl import load_workbook

        # Once for results and once for formulas, or a formula never worked out would look empty.
        books = [
            load_workbook(file, read_only=True, data_only=results, keep_links=False)
            for results in (True, False)
        ]
        grids = [_grid(*pair) for pair in zip(*(book.worksheets for book in books), strict=True)]
    grids = [grid for grid in grids if grid.rows or grid.cut]
    return [replace(grids[0], title=None)] if len(grids) == 1 and not grids[0].hidden else grids


def _grid(results: Any, formulas: Any) -> Grid:
    # The size that a sheet declares is often wrong, either way.
    results.reset_dimensions()
    formulas.reset_dimensions()
    grid = Grid([], results.title, hidden=results.sheet_state != "visible")
    # openpyxl reads merges and hiding only when it loads every cell that they cover, however many.
    with results._get_source() as file:
        source = file.read()
    merges = _merges(source)
    above: dict[int, tuple[int, str]] = {}
    lines = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for number, (line, typed) in enumerate(lines, 1):
        if number > MAX_ROWS or len(line) > MAX_COLUMNS:
            return replace(grid, cut=True)
        texts = ((n, _text(line[n], each)) for n, each in enumerate(typed) if each is not None)
        if cells := {place: text for place, text in texts if text}:
            above = {place: held for place, held in above.items() if held[0] >= number}
            carried = {place: text for place, (_last, text) in above.items() if place not in cells}
            spans = {}
            for place in (place for place in cells if (number, place) in merges):
                last, spans[place] = merges[number, place]
                above[place] = (last, cells[place])
            cells = dict(sorted((carried | cells).items()))
            grid.rows.append(Row(number, cells, None, spans, frozenset(carried)))
    if hidden := _hidden(source, grid):
        note = Message("Hidden, and read all the same: {lines}.", lines=Listed(hidden))
        return replace(grid, notes=(note,))
    return grid


def _hidden(source: bytes, grid: Grid) -> list[Message]:
    """The hidden rows and columns that hold something."""
    numbers = {row.number for row in grid.rows}
    places = sorted({place for row in grid.rows for place in row.cells})
    hidden: list[Message] = []
    for tag, attributes in _HIDDEN.findall(source):
        ends = [int(n) for n in re.findall(rb' (?:r|min|max)="([0-9]{1,7})"', attributes)] or [0]
        if tag == b"col":
            inside = slice(bisect_left(places, min(ends) - 1), bisect_left(places, max(ends)))
            hidden += map(grid.field, places[inside])
            del places[inside]
        elif ends[0] in numbers:
            hidden.append(grid.line(ends[0]))
    return hidden


def _merges(source: bytes) -> dict[tuple[int, int], tuple[int, int]]:
    """From the first row and place of each merged cell to its last."""
    from openpyxl.utils.cell import range_boundaries

    ranges: list[Any] = [range_boundaries(each.decode()) for each in _MERGE.findall(source)]
    return {(top, left - 1): (bottom, right - 1) for left, top, right, bottom in ranges}


def _text(cell: Any, typed: object) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return "" if cell.data_type == "str" else Unsaved(getattr(typed, "text", typed))
    if cell.data_type == "e":
        return Spoilt(value)
    if cell.data_type == "d":
        return Date(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, float):
        return f"{value:.15g}"  # what a spreadsheet shows: 1.1 × 50 is 55
    return unescape(str(value)).strip()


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
