"""A sheet's filled cells as text, whatever file they came from."""

from typing import NamedTuple

from sarkad.catalogue import Message
from sarkad.errors import MalformedError

MAX_ROWS = 10_000
MAX_COLUMNS = 1_024


class Row(NamedTuple):
    """`number` is the spreadsheet's. `cells` go by place, from 0.

    `width` counts the empty cells too. It is None in a workbook, where a cell cannot slip.
    """

    number: int
    cells: dict[int, str]
    width: int | None = None


def letter(place: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    before, last = divmod(place, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def too_wide_or_long() -> MalformedError:
    return MalformedError(
        Message(
            "The sheet goes past row {rows} or column {column}. Copy the characters to a new one.",
            rows=MAX_ROWS,
            column=letter(MAX_COLUMNS - 1),
        )
    )
