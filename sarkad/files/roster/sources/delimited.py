"""CSV, TSV, pasted cells and Markdown tables."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sarkad.core.catalogue import Message
from sarkad.data.spreadsheet import is_error, unguard
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_POST, MAX_ROWS, Grid, Row, Spoilt
from sarkad.files.roster.notes import Note, listed, struck_out
from sarkad.text import unmarking

SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[ \t;,]*+(?:\n|\Z)', re.IGNORECASE)
_GAP = re.compile(r"[ \u00a0]{2,}")
_MARKDOWN_RULE = re.compile(r"-:? ?\| ?:?--")


def readings(text: str) -> Iterator[Grid]:
    """The grid under each possible separator. The right one is the one that shows a table."""
    is_markdown = len(text) <= MAX_POST and _MARKDOWN_RULE.search(text)
    return map(_unmarked, _separated(text)) if is_markdown else _separated(text)


def _separated(text: str) -> Iterator[Grid]:
    # Those of the first line first: under another, the lines of a note could pass for a table.
    first = text.partition("\n")[0]
    separators = "".join(sorted(SEPARATORS, key=lambda each: each not in first))
    if declared := _DECLARED.match(text):
        # Excel hides this line, so it has no row number.
        text, separators = text[declared.end() :], declared[1] + separators
    for separator in dict.fromkeys(separators):
        # One is always tried: with none, a quoted line is one cell for `split`.
        if separator in text or separator in (separators[0], SEPARATORS[0]):
            yield _grid(_records(text, separator))
    spaced = _grid(_GAP.split(line.strip()) for line in text.split("\n"))
    note = Note(Message("Runs of spaces were read as the gaps between columns."))
    yield replace(spaced, notes=(note,), aligned=True)


def split(grid: Grid) -> Iterator[Grid]:
    """A CSV opened with the wrong separator and saved again has each line in one cell."""
    if grid.aligned or any(len(row.cells) > 1 for row in grid.rows):
        return
    lines = {row.number: " ".join(row.cells.values()).replace("\n", " ") for row in grid.rows}
    text = "\n".join(lines.get(number + 1, "") for number in range(max(lines, default=0)))
    note = Note(Message("Each line was in a single cell, and was split into columns."))
    for separator in (each for each in SEPARATORS if each in text):
        parted = _grid(_records(text, separator))
        yield replace(grid, rows=parted.rows, notes=(*grid.notes, note), cut=grid.cut or parted.cut)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = text.rstrip(f" \n{separator}").split("\n")
    start = 0
    while start < len(lines):
        rest = (lines[n] + "\n" for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            record, length = next(reader), reader.line_num
        except csv.Error:
            # A stray quote, as in a pasted `"Red" Bran`, is text: it must not swallow other rows.
            record, length = lines[start].split(separator), 1
        start += length
        yield record


def _grid(records: Iterable[list[str]]) -> Grid:
    rows: list[Row] = []
    for number, record in enumerate(records, 1):
        if number > MAX_ROWS or any(record[MAX_COLUMNS:]):
            return Grid(rows, cut=True)
        texts = enumerate(map(str.strip, record[:MAX_COLUMNS]))
        if cells := {n: Spoilt(t) if is_error(t) else unguard(t) for n, t in texts if t}:
            rows.append(Row(number, cells, len(record)))
    return Grid(rows)


def _unmarked(grid: Grid) -> Grid:
    """A Markdown table as it is seen: cell by cell, so that none slips under another heading."""
    struck: list[Message] = []

    def seen(number: int, text: str) -> str:
        if not re.search(r"[*_~`<\[&]", text):
            return text
        found = unmarking.lines(text.strip("`"))
        struck.extend(grid.line(number, line.struck) for line in found if line.struck)
        return " | ".join(filter(None, (f"{line.bullet} {line.text}".strip() for line in found)))

    rows = []
    for row in grid.rows:
        if cells := {n: text for n, cell in row.cells.items() if (text := seen(row.number, cell))}:
            rows.append(row._replace(cells=cells))
    notes = [struck_out(listed(struck, len(struck)))] if struck else []
    return replace(grid, rows=rows, notes=(*grid.notes, *notes))
