"""A sheet's filled cells as text, whatever file they came from, and how to name their places."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sarkad.core.catalogue import N_, Message, sentence_case
from sarkad.core.errors import MalformedError, at, excerpt
from sarkad.files.roster.notes import Note

MAX_ROWS = 10_000
MAX_COLUMNS = 1_024
MAX_LISTED = 50


class Row(NamedTuple):
    """`number` is the spreadsheet's. `cells` go by place, from 0.

    `width` counts the empty cells too. It is None in a workbook, where a cell cannot slip.
    `spans` has the last place of each merged cell, and `carried` those merged with the row above.
    """

    number: int
    cells: dict[int, str]
    width: int | None = None
    spans: Mapping[int, int] = {}
    carried: frozenset[int] = frozenset()


class Spoilt(str):
    """What a spreadsheet left in the place of a value."""

    CAUSE = N_("“{text}” is a spreadsheet error. Correct the formula, or type the value.")


class Unsaved(Spoilt):
    CAUSE = N_(
        "the formula “{text}” has no saved result. Type the number, or open the file in "
        "a spreadsheet and save it again."
    )


class Date(Spoilt):
    CAUSE = N_(
        "the spreadsheet made a date of this cell ({text}). Type it again after an apostrophe."
    )


class Opening(NamedTuple):
    """A message that starts a sentence."""

    message: Message

    def __str__(self) -> str:
        return sentence_case(str(self.message))


class Listed(NamedTuple):
    items: Sequence[object]
    most: int = MAX_LISTED

    def __str__(self) -> str:
        shown = ", ".join(map(str, self.items[: self.most]))
        more = len(self.items) - self.most
        return f"{shown}… (+{more})" if more > 0 else shown


@dataclass(frozen=True)
class Grid:
    """`title` is a sheet's, if the file has several. `notes` say how it was made, and are harmless.

    In a `turned` grid the rows are the file's columns. In an `aligned` one only spaces part the
    cells, so an empty cell leaves no trace. One that is `cut` went on past the limits.
    """

    rows: list[Row]
    title: str | None = None
    notes: tuple[Message, ...] = ()
    hidden: bool = False
    turned: bool = False
    aligned: bool = False
    cut: bool = False
    # What is attached to a workbook's cells, by the name of each cell.
    comments: tuple[tuple[str, str], ...] = ()

    def line(self, number: int, text: str = "") -> Message:
        """Where a character is: a row, unless the grid is turned."""
        return _column(number - 1, text) if self.turned else _row(number, text)

    def field(self, place: int, heading: str = "") -> Message:
        """Where a stat is: a column, unless the grid is turned."""
        return _row(place + 1, heading) if self.turned else _column(place, heading)

    def cell(self, number: int, place: int, heading: str = "") -> Listed:
        line, field = self.line(number), self.field(place, heading)
        return Listed([Opening(field), line] if self.turned else [Opening(line), field])

    def twice(self, headings: dict[int, str]) -> Message:
        """The refusal of two places that hold the same thing."""
        first, second = (
            titled(place + 1 if self.turned else letter(place), text)
            for place, text in headings.items()
        )
        source = (
            N_("rows {first} and {second} mean the same thing. Remove or rename one.")
            if self.turned
            else N_("columns {first} and {second} mean the same thing. Remove or rename one.")
        )
        return Message(source, first=first, second=second)

    def named(self) -> AbstractContextManager[None]:
        """Name the sheet in any refusal."""
        return at(self._sheet()) if self.title else nullcontext()

    def signed(self, notes: Iterable[Note]) -> list[Note]:
        """Name the sheet in each note."""
        if not self.title:
            return list(notes)
        sign = partial(Message, "{place}: {cause}", place=self._sheet())
        return [note._replace(message=sign(cause=note.message)) for note in notes]

    def _sheet(self) -> Message:
        return Message("Sheet “{title}”", title=excerpt(self.title))


def titled(name: object, text: str) -> str:
    return f"{name} ({excerpt(text)})" if text else str(name)


def _row(number: int, text: str) -> Message:
    return Message("row {row}", row=titled(number, text))


def _column(place: int, text: str) -> Message:
    return Message("column {column}", column=titled(letter(place), text))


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
