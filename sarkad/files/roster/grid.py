"""A sheet's filled cells as text, whatever file they came from, and how to name their places."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import at, excerpt
from sarkad.files.roster.notes import Note, about, listed

MAX_ROWS = 10_000
MAX_COLUMNS = 1_024
# In characters: the longest text whose markup is read.
MAX_POST = 200_000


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


class Formatted(str):
    """A number as it is stored. Its format has it `shown` rounded, or with a unit."""

    shown = ""

    def showing(self, shown: str) -> "Formatted":
        self.shown = shown
        return self


class Spoilt(str):
    """What a spreadsheet left in the place of a value."""

    CAUSE = N_("“{text}” is a spreadsheet error. Correct the formula, or type the value.")

    @property
    def cause(self) -> Message:
        return Message(self.CAUSE, text=excerpt(self))


class Unsaved(Spoilt):
    CAUSE = N_(
        "the formula “{text}” has no saved result. Type the number, or open the file in "
        "a spreadsheet and save it again."
    )


class Date(Spoilt):
    CAUSE = N_(
        "the spreadsheet made a date of this cell ({text}). Type it again after an apostrophe."
    )


@dataclass(frozen=True)
class Grid:
    """`title` is a sheet's, if the file has several. `notes` say how it was made.

    In a `turned` grid the rows are the file's columns. In an `aligned` one only spaces part the
    cells, so an empty cell leaves no trace. One that is `cut` went on past the limits.
    `veiled` has the places of the hidden columns that were left out.
    """

    rows: list[Row]
    title: str | None = None
    notes: tuple[Note, ...] = ()
    hidden: bool = False
    turned: bool = False
    aligned: bool = False
    cut: bool = False
    veiled: frozenset[int] = frozenset()

    def line(self, number: int, text: str = "") -> Message:
        """Where a character is: a row, unless the grid is turned."""
        return _column(number - 1, text) if self.turned else _row(number, text)

    def field(self, place: int, heading: str = "") -> Message:
        """Where a stat is: a column, unless the grid is turned."""
        return _row(place + 1, heading) if self.turned else _column(place, heading)

    def cell(self, number: int, place: int, heading: str = "") -> object:
        line, field = self.line(number), self.field(place, heading)
        return listed([field, line] if self.turned else [line, field])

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

    @property
    def sheet(self) -> Message:
        return Message("Sheet “{title}”", title=excerpt(self.title))

    def named(self) -> AbstractContextManager[None]:
        """Name the sheet in any refusal."""
        return at(self.sheet) if self.title else nullcontext()

    def signed(self, notes: Iterable[Note]) -> list[Note]:
        """Name the sheet in each note."""
        return [n._replace(message=about(self.sheet, n)) if self.title else n for n in notes]


class GridTable(NamedTuple):
    """`headings` is one row, made of those in `tiers`. `above` is what came before any table."""

    grid: Grid
    headings: Row
    tiers: list[Row]
    rows: list[Row]
    above: list[Row]

    @property
    def top(self) -> Message:
        """Where its headings are."""
        return self.grid.line(self.headings.number)

    def heading(self, place: int) -> str:
        return self.headings.cells.get(place, "")

    def field(self, place: int) -> Message:
        return self.grid.field(place, self.heading(place))

    def cell(self, number: int, place: int) -> object:
        return self.grid.cell(number, place, self.heading(place))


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
