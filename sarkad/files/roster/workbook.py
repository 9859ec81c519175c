"""XLSX workbooks. openpyxl is slow to import, so it is imported on first use."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any

from sarkad.bounds import MAX_FILE_BYTES
from sarkad.catalogue import Message
from sarkad.errors import MalformedError, SarkadError
from sarkad.files.decoding import too_large
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_ROWS, Row, letter, too_wide_or_long
from sarkad.files.spreadsheet import guard

MAX_UNPACKED_BYTES = 20_000_000
# Time goes into tags, not bytes. The fullest roster has about 30,000.
MAX_TAGS = 300_000
_ZIP, _OLD_OR_LOCKED = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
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


def _check_size(data: bytes) -> None:
    import zipfile

    if len(data) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()

        def tags(part: zipfile.ZipInfo) -> int:
            # Asking for a size keeps a part that lies about its own from being unpacked whole.
            with archive.open(part) as file:
                return file.read(part.file_size + 1).count(b"<")

        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise zipfile.BadZipFile
        if sum(p.file_size for p in parts) > MAX_UNPACKED_BYTES or sum(map(tags, parts)) > MAX_TAGS:
            raise MalformedError(
                Message("This workbook holds too much. Copy the characters to a new one.")
            )


def readings(data: bytes) -> Iterator[list[Row]]:
    """The rows of each sheet, the hidden ones last."""
    with _reading():
        _check_size(data)
        from openpyxl import load_workbook

        # Once for results and once for formulas, or a formula never worked out would look empty.
        books = [
            load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
            for results in (True, False)
        ]
        pairs = list(zip(*(book.worksheets for book in books), strict=True))
    for results, formulas in sorted(pairs, key=lambda pair: pair[0].sheet_state != "visible"):
        with _reading():
            rows = list(_rows(results, formulas))
        yield rows


def _rows(results: Any, formulas: Any) -> Iterator[Row]:
    # The size that a sheet declares is often wrong, either way.
    results.reset_dimensions()
    formulas.reset_dimensions()
    merges = _merged_down(results)
    above: dict[int, tuple[int, str]] = {}
    lines = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for number, (line, typed) in enumerate(lines, 1):
        if number > MAX_ROWS or len(line) > MAX_COLUMNS:
            raise too_wide_or_long()
        texts = ((n, _text(line[n], each)) for n, each in enumerate(typed) if each is not None)
        if cells := {place: text for place, text in texts if text}:
            above = {place: held for place, held in above.items() if held[0] >= number}
            yield Row(number, {place: text for place, (_last, text) in above.items()} | cells)
            for place, text in cells.items():
                if last := merges.get(f"{letter(place)}{number}"):
                    above[place] = (last, text)


def _merged_down(sheet: Any) -> dict[str, int]:
    """The last row of each cell that is merged over several, as a side often is."""
    # openpyxl reads merges only when it loads every cell that they cover, however many.
    with sheet._get_source() as source:
        return {first.decode(): int(last) for first, last in _MERGE.findall(source.read())}


def _text(cell: Any, typed: object) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return "" if cell.data_type == "str" else str(getattr(typed, "text", typed))
    if isinstance(value, float):
        return f"{value:.15g}"  # what a spreadsheet shows: 1.1 × 50 is 55
    return unescape(str(value)).strip()


def write_xlsx(title: str, rows: Iterable[Sequence[Any]]) -> bytes:
    """One sheet, whose first row is the header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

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
            else:
                cell.value = value
            if number == 1:
                cell.font = Font(bold=True)
                width = 24 if place == 1 else max(12, len(value) + 3)
                sheet.column_dimensions[cell.column_letter].width = width
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
