"""XLSX workbooks. openpyxl is slow to import, so it is imported on first use."""

import io
import re
from collections.abc import Iterator
from typing import Any

from sarkad.files.roster.grid import Date, Formatted, Spoilt, Unsaved
from sarkad.files.roster.sources.worksheet import Run, Worksheet, check_size

_EMPTY = [
    re.compile(rb'<%b(?=[^<>]*? r=")\s[^<>]*+>(?:(?<=/>)|\s*+</%b>)' % (tag, tag))
    for tag in (b"c", b"row")
]
_FORMAT = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<one>.)|\[(?:\$(?P<sign>[^]-]*))?[^]]*\]|[_*].|(?P<general>General)'
    r"|(?P<digits>[#0][#0,]*(?:\.(?P<places>[#0]+))?)"
)
_UNNUMBERED = re.compile(rb'<(?:c|row)\b(?![^<>]*? r=")')


def _slimmed(parts: dict[str, bytes]) -> io.BytesIO:
    """The workbook without the cells that are only formatted, if the rest is within the limits."""
    import zipfile

    for name, content in parts.items():
        # A cell with no reference is placed by those before it, which must then stay.
        if b"<sheetData" in content and not _UNNUMBERED.search(content):
            for empty in _EMPTY:
                parts[name] = empty.sub(b"", parts[name])
    check_size(*parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as slim:
        for name, content in parts.items():
            slim.writestr(name, content)
    return file


def worksheets(parts: dict[str, bytes]) -> Iterator[Worksheet]:
    file = _slimmed(parts)
    from openpyxl import load_workbook

    # Once as shown and once as typed, or a formula never worked out would look empty.
    books = [
        load_workbook(file, read_only=True, rich_text=shown, keep_links=False).worksheets
        for shown in (True, False)
    ]
    return map(_worksheet, *books)


def _parser(sheet: Any, shown: bool) -> Any:
    """A sheet's own rows lose rich text, and its merges come only by loading all they cover."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    formats = book._date_formats, book._timedelta_formats
    source = sheet._get_source()
    return WorkSheetParser(source, sheet._shared_strings, shown, book.epoch, *formats, shown)


def _worksheet(sheet: Any, as_typed: Any) -> Worksheet:
    from openpyxl.cell.read_only import ReadOnlyCell

    read = Worksheet(sheet.title, hidden=sheet.sheet_state != "visible")
    shown, typed = _parser(sheet, shown=True), _parser(as_typed, shown=False)
    for (_number, line), (_same, others) in zip(shown.parse(), typed.parse(), strict=True):
        for cell, other in zip(line, others, strict=True):
            if other["value"] is not None:
                runs = _runs(ReadOnlyCell(sheet, **cell), other)
                read.put(cell["row"], cell["column"] - 1, runs)
    for each in shown.merged_cells.mergeCell if shown.merged_cells else ():
        read.merges[each.min_row, each.min_col - 1] = each.max_row, each.max_col - 1
    for number, row in shown.row_dimensions.items():
        read.hidden_rows += [range(int(number), int(number) + 1)] if _is_hidden(row) else []
    for column in filter(_is_hidden, shown.column_dimensions.values()):
        read.hidden_places.append(range(int(column["min"]) - 1, int(column["max"])))
    read.comments |= _comments(sheet)
    return read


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
    if cell.data_type == "n":
        return [run(_number(value, cell.number_format if cell.has_style else ""), font)]
    return [run(unescape(str(value)), font)]


def _number(value: float, form: str) -> str:
    """To a spreadsheet's 15 digits: 1.1 × 50 is 55. `form` may be `0.00" gp"`."""
    if "%" in form:
        return f"{value * 100:.15g}%"
    stored = f"{value:.15g}"

    def filled(part: re.Match[str]) -> str:
        if part["digits"]:
            places = part["places"] or ""
            return stored if "#" in places else f"{value:.{len(places)}f}"
        return stored if part["general"] else part["quoted"] or part["sign"] or part["one"] or ""

    is_plain = value < 0 or re.search(r"\[[<>=]|[0#?]/|E[+-]|@", form)  # only common formats
    shown = "" if is_plain else _FORMAT.sub(filled, form.partition(";")[0]).strip()
    return Formatted(stored).showing(shown)
