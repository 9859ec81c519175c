"""From a workbook's cells to a grid: what is merged, hidden or struck out, in any format."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError, excerpt
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_ROWS, Grid, Row, letter, titled
from sarkad.files.roster.notes import Note, listed, quoted, struck_out
from sarkad.files.roster.vocabulary.cells import has_figure
from sarkad.text.unmarking import joined

MAX_UNPACKED_BYTES = 20_000_000
# Time goes into tags, not bytes. The fullest roster has about 30,000.
MAX_TAGS = 300_000


def too_much() -> MalformedError:
    return MalformedError(
        Message("This workbook holds too much. Copy the characters to a new one.")
    )


def check_size(*parts: bytes) -> None:
    """Of the parts that are about to be parsed. An entity could grow to any size."""
    if (
        sum(map(len, parts)) > MAX_UNPACKED_BYTES
        or sum(part.count(b"<") for part in parts) > MAX_TAGS
        or any(b"<!ENTITY" in part for part in parts)
    ):
        raise too_much()


class Run(NamedTuple):
    """A stretch of a cell's text. One that is `raised` is above or below the line."""

    text: str
    struck: bool = False
    raised: bool = False


@dataclass
class Worksheet:
    """A sheet as it is being read. Rows go from 1 and places from 0, as in a `Row`.

    `merges` goes from the first row and place of each merged cell to its last.
    """

    title: str
    hidden: bool
    cut: bool = False
    lines: dict[int, dict[int, list[Run]]] = field(default_factory=dict)
    merges: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_places: list[range] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)

    def put(self, number: int, place: int, runs: list[Run]) -> None:
        """Past the limits, the sheet is only marked as `cut`."""
        if not any(run.text.strip() for run in runs):
            return
        if number > MAX_ROWS or place >= MAX_COLUMNS:
            self.cut = True
        else:
            self.lines.setdefault(number, {})[place] = runs

    def grid(self) -> Grid:
        rows: list[Row] = []
        struck: list[str] = []
        above: dict[int, tuple[int, int, str]] = {}
        filled = 0
        for number, line in sorted(self.lines.items()):
            if not (cells := _unstruck(number, line, struck)):
                continue
            above = {p: held for p, held in above.items() if held[0] >= number and p not in cells}
            carried = {place: text for place, (_row, _place, text) in above.items()}
            above |= {
                p: (*self.merges[number, p], cells[p]) for p in cells if (number, p) in self.merges
            }
            spans = {place: last for place, (_row, last, _text) in above.items()}
            cells = dict(sorted((carried | cells).items()))
            if (filled := filled + len(cells)) > MAX_TAGS:
                raise too_much()
            rows.append(Row(number, cells, None, spans, frozenset(carried)))
        plain, notes = Grid(rows), []
        places = sorted({place for row in rows for place in row.cells})
        hidden = [
            *map(plain.field, _within(places, self.hidden_places)),
            *map(plain.line, _within([row.number for row in rows], self.hidden_rows)),
        ]
        if hidden:
            notes.append(
                Note(Message("Hidden, and read all the same: {lines}.", lines=listed(hidden)))
            )
        if struck:
            notes.append(struck_out(listed(struck)))
        for cell, text in self.comments.items():
            if has_figure(text):
                source = N_("The comment on cell {cell} was ignored: “{text}”.")
                notes.append(Note(Message(source, cell=excerpt(cell), text=quoted(text)), True))
        return Grid(rows, self.title, tuple(notes), self.hidden, cut=self.cut)

    def shown(self) -> Grid:
        """Only what is seen on opening it. Its note quotes nothing that is hidden."""
        filled = sorted({place for line in self.lines.values() for place in line})
        places = {*_within(filled, self.hidden_places)}
        numbers = {*_within(sorted(self.lines), self.hidden_rows)}
        lines = {
            number: {place: runs for place, runs in line.items() if place not in places}
            for number, line in self.lines.items()
            if number not in numbers
        }
        grid = replace(self, lines=lines).grid()
        hidden = [*map(grid.field, sorted(places)), *map(grid.line, sorted(numbers))]
        note = Note(Message("Hidden, and left out: {lines}.", lines=listed(hidden)))
        return replace(grid, notes=(note,) if hidden else (), veiled=frozenset(places))


def _unstruck(number: int, line: dict[int, list[Run]], struck: list[str]) -> dict[int, str]:
    """The row's cells. What is struck out goes to `struck`."""
    cells = {}
    for place, runs in line.items():
        if gone := " ".join(run.text for run in runs if run.struck).strip():
            struck.append(titled(f"{letter(place)}{number}", gone))
        if text := _joined(runs):
            cells[place] = text
    return cells


def _joined(runs: list[Run]) -> str:
    """Two figures stay two, across a run that is struck out or raised."""
    if len(runs) == 1 and not runs[0].struck:
        # A `Spoilt` text must stay one.
        return runs[0].text if runs[0].text == runs[0].text.strip() else runs[0].text.strip()
    marked = "".join(
        "\0" if run.struck else f" [{run.text}]" if run.raised and run.text.isdigit() else run.text
        for run in runs
    )
    return joined(marked.split("\0"))


def _within(filled: list[int], ranges: Iterable[range]) -> list[int]:
    found: list[int] = []
    for each in ranges:
        inside = slice(bisect_left(filled, each.start), bisect_left(filled, each.stop))
        found += filled[inside]
        del filled[inside]
    return found
