"""CSV, TSV and pasted cells."""

import csv
import re
from collections.abc import Iterator

from sarkad.files.decoding import decode
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_ROWS, Row, too_wide_or_long
from sarkad.files.spreadsheet import unguard

SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[ \t;,]*+(?:\n|\Z)', re.IGNORECASE)


def readings(data: bytes | str) -> Iterator[Iterator[Row]]:
    """The rows under each possible separator. The right one is the one that shows a header."""
    text, separators = decode(data), SEPARATORS
    if declared := _DECLARED.match(text):
        # Excel hides this line, so it has no row number.
        text, separators = text[declared.end() :], declared[1] + separators
    for separator in dict.fromkeys(separators):
        yield _rows(text.rstrip(f" \n{separator}"), separator)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = text.split("\n")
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


def _rows(text: str, separator: str) -> Iterator[Row]:
    for number, record in enumerate(_records(text, separator), 1):
        if number > MAX_ROWS or any(record[MAX_COLUMNS:]):
            raise too_wide_or_long()
        texts = enumerate(map(str.strip, record[:MAX_COLUMNS]))
        if cells := {place: unguard(text) for place, text in texts if text}:
            yield Row(number, cells, len(record))
