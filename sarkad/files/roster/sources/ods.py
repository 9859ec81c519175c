"""ODS workbooks, as LibreOffice saves them.

A row or a cell may say that it is repeated a million times. Only filled ones are ever copied.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from sarkad.data.spreadsheet import is_error
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_ROWS, Date, Formatted, Spoilt, Unsaved, letter
from sarkad.files.roster.sources.worksheet import MAX_TAGS, Run, Worksheet, check_size, too_much

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

CONTENT = "content.xml"
_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_GAPS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_SPACES = 100
_WAYS = ("rows", "columns")

# The properties of each style, by its name.
Styles = Mapping[str | None, Mapping[str, str]]


def worksheets(parts: Mapping[str, bytes]) -> Iterator[Worksheet]:
    from xml.etree.ElementTree import fromstring

    check_size(parts[CONTENT])
    root = fromstring(parts[CONTENT])
    styles: Styles = {
        style.get(f"{_STYLE}name"): {k: v for each in style for k, v in each.attrib.items()}
        for style in root.iter(f"{_STYLE}style")
    }
    (book,) = root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    copied = 0
    for table in book.iterfind(f"{_TABLE}table"):
        shown = styles.get(table.get(f"{_TABLE}style-name"), {}).get(f"{_TABLE}display")
        sheet = Worksheet(table.get(f"{_TABLE}name", ""), hidden=shown == "false")
        for number, place, runs in _cells(table, styles, sheet):
            copied += 1 + sum(len(run.text) for run in runs) // 64
            if copied > MAX_TAGS:
                raise too_much()
            sheet.put(number, place, runs)
        yield sheet


def _cells(
    table: "Element", styles: Styles, sheet: Worksheet
) -> Iterator[tuple[int, int, list[Run]]]:
    """The filled ones, up to just past the limits. `sheet` takes all else about them."""
    # A cell with no style of its own has its column's.
    usual: dict[int, str | None] = {}
    for places, column in _spread(table.iter(f"{_TABLE}table-column"), "columns", 0):
        style = column.get(f"{_TABLE}default-cell-style-name")
        usual |= dict.fromkeys(_upto(places, MAX_COLUMNS), style)
        sheet.hidden_places += [places] if _is_hidden(column) else []
    for numbers, row in _spread(table.iter(f"{_TABLE}table-row"), "rows", 1):
        sheet.hidden_rows += [numbers] if _is_hidden(row) else []
        for places, cell in _spread(iter(row), "columns", 0):
            # A covered cell keeps what it held before the merge, which no one sees.
            if cell.tag != f"{_TABLE}table-cell" or not (len(cell) or cell.attrib):
                continue
            if said := cell.findall(f"{_OFFICE}annotation//{_TEXT}p"):
                text = " ".join(run.text for each in said for run in _spans(each, {}, Run("")))
                sheet.comments[f"{letter(places[0])}{numbers[0]}"] = text
            style = cell.get(f"{_TABLE}style-name") or usual.get(places[0])
            if not (runs := _runs(cell, styles, _styled(Run(""), styles.get(style, {})))):
                continue
            down, across = (int(cell.get(f"{_TABLE}number-{n}-spanned", 1)) for n in _WAYS)
            for number in _upto(numbers, MAX_ROWS + 1) or numbers[:1]:
                for place in _upto(places, MAX_COLUMNS) or places[:1]:
                    if down * across > 1:
                        sheet.merges[number, place] = number + down - 1, place + across - 1
                    yield number, place, runs


def _spread(items: Iterator["Element"], way: str, start: int) -> Iterator[tuple[range, "Element"]]:
    """Each item, with the rows or the places that it is repeated over."""
    for item in items:
        count = max(1, int(item.get(f"{_TABLE}number-{way}-repeated", 1)))
        yield range(start, start + count), item
        start += count


def _upto(indices: range, last: int) -> range:
    return range(indices.start, min(indices.stop, last + 1))


def _is_hidden(line: "Element") -> bool:
    return line.get(f"{_TABLE}visibility", "visible") != "visible"


def _styled(run: Run, style: Mapping[str, str]) -> Run:
    if through := style.get(f"{_STYLE}text-line-through-style"):
        run = run._replace(struck=through != "none")
    if position := style.get(f"{_STYLE}text-position"):
        run = run._replace(raised=not position.startswith("0"))
    return run


def _runs(cell: "Element", styles: Styles, look: Run) -> list[Run]:
    kind = cell.get(f"{_OFFICE}value-type")
    runs: list[Run] = []
    # A comment's paragraphs lie deeper, and are not the cell's.
    for paragraph in cell.iterfind(f"{_TEXT}p"):
        runs += [Run("\n")] if runs else []
        runs += _spans(paragraph, styles, look)
    shown = "".join(run.text for run in runs).strip()
    formula = cell.get(f"{_TABLE}formula")
    if formula and is_error(shown):
        return [look._replace(text=Spoilt(shown))]
    if formula and not kind and cell.find(f"{_TEXT}p") is None:
        return [look._replace(text=Unsaved(formula.removeprefix("of:")))]
    if kind in ("date", "time"):
        return [look._replace(text=Date(cell.get(f"{_OFFICE}date-value", shown)))]
    if kind in ("float", "currency"):
        stored = Formatted(f"{float(cell.attrib[f'{_OFFICE}value']):.15g}")
        return [look._replace(text=stored.showing(shown))]
    if kind == "boolean":
        return [look._replace(text=cell.get(f"{_OFFICE}boolean-value", shown))]
    return runs if shown else []


def _spans(element: "Element", styles: Styles, look: Run) -> Iterator[Run]:
    if element.text:
        yield look._replace(text=element.text)
    for child in element:
        if gap := _GAPS.get(child.tag):
            yield look._replace(text=gap * min(int(child.get(f"{_TEXT}c", 1)), _MOST_SPACES))
        elif child.tag.startswith(_TEXT):
            style = styles.get(child.get(f"{_TEXT}style-name"), {})
            yield from _spans(child, styles, _styled(look, style))
        if child.tail:
            yield look._replace(text=child.tail)
