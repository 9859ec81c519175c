"""What became of each cell of a table. A figure counts as unread until a reader takes it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt
from sarkad.files.roster.grid import MAX_ROWS, Grid, Listed, Row
from sarkad.files.roster.headings import meaning
from sarkad.files.roster.notes import Note
from sarkad.files.roster.tables.finding import GridTable

IGNORED = N_("“{text}” was ignored.")
ONLY_A_NAME = N_("“{text}” was read as a name, and its figures count for nothing.")
# A ruled line or a code fence.
RULE = re.compile(r"[-:=+_` ]{3,}|```\w+")
_DIGIT = r"[\d¹²³¼-¾⅐-⅞]"
_FIGURE = re.compile(rf"[+\-−]?{_DIGIT}++(?:[.,/]{_DIGIT}++)*+")


def has_figure(text: str) -> bool:
    return bool(re.search(_DIGIT, text))


def any_figure(rows: Iterable[Row]) -> bool:
    return any(has_figure(text) for row in rows for text in row.cells.values())


class _Line(NamedTuple):
    place: Message
    figures: str

    def __str__(self) -> str:
        return f"{self.place}{self.figures}"


class Account:
    """Rows go by their number. `close` turns it into notes."""

    def __init__(self, table: GridTable) -> None:
        self._table = table
        self._left = {row.number: dict(row.cells) for row in table.rows}
        self._said: list[tuple[Message, bool, int | None]] = []

    def note(self, message: Message, number: int | None = None) -> None:
        """A harmless remark, about a row or the whole table."""
        self._said.append((message, False, number))

    def take(self, number: int, place: int, rest: str = "", cause: str = IGNORED) -> None:
        """The cell is in the character's fields, all but `rest`."""
        self._left[number].pop(place, None)
        if rest:
            self._leave(number, place, rest, cause)

    def dismiss(self, row: Row) -> None:
        """A row that says nothing of its own, such as a total."""
        self._left[row.number].clear()

    def close(
        self, owners: Mapping[int, tuple[int, str]], ignored: Mapping[int, Message]
    ) -> list[Note]:
        """`owners` has each character's place and name. `ignored` says why a column is."""
        for number in owners:
            for place, text in self._left[number].items():
                if place not in ignored:
                    self._leave(number, place, text, IGNORED)
        places: dict[int | None, int] = {number: place for number, (place, _name) in owners.items()}
        return [
            *(Note(message, unread, places.get(number)) for message, unread, number in self._said),
            *(self._column(place, cause, owners) for place, cause in ignored.items()),
            *self._skipped(owners),
        ]

    def _leave(self, number: int, place: int, text: str, cause: str) -> None:
        where = self._table.grid.cell(number, place, self._table.headings.cells.get(place, ""))
        said = Message(cause, text=_quoted(text))
        message = Message("{place}: {cause}", place=where, cause=said)
        self._said.append((message, has_figure(text), number))

    def _column(self, place: int, cause: Message, owners: Mapping[int, tuple[int, str]]) -> Note:
        """One note for a whole column, so that a bestiary's levels bury nothing."""
        texts = {owner: self._left[number].get(place, "") for number, owner in owners.items()}
        held = [
            _quoted(text) + (f" ({excerpt(name)})" if len(owners) > 1 else "")
            for (_place, name), text in texts.items()
            if has_figure(text)
        ]
        if held:
            figures = Listed(held, MAX_ROWS)
            cause = Message("{cause} It holds {figures}.", cause=cause, figures=figures)
        heading = self._table.headings.cells.get(place, "")
        unread = bool(held) or (has_figure(heading) and not meaning(heading))
        return Note(cause, unread, next(iter(texts))[0] if len(owners) == 1 else None)

    def _skipped(self, owners: Mapping[int, object]) -> Iterator[Note]:
        table = self._table
        headings = "\n".join(table.headings.cells.values())
        rows = [(row.number, " ".join(row.cells.values())) for row in table.above]
        rows += [
            (row.number, text)
            for row in table.tiers
            for text in row.cells.values()
            if has_figure(text) and not meaning(text) and text not in headings
        ]
        rows += [(n, " ".join(left.values())) for n, left in self._left.items() if n not in owners]
        lines: dict[bool, list[_Line]] = {True: [], False: []}
        for number, text in rows:
            if text and not RULE.fullmatch(text):
                line = _Line(table.grid.line(number, text), _cut_off(text))
                lines[has_figure(text)].append(line)
        if lines[True]:
            listed = Listed(lines[True], MAX_ROWS)
            yield Note(Message("Figures outside any character: {lines}.", lines=listed), True)
        if lines[False]:
            listed = Listed(lines[False])
            yield Note(Message("Skipped, with no character to read: {lines}.", lines=listed))


def of_comments(grid: Grid) -> Iterator[Note]:
    """No field takes what is attached to a cell."""
    for cell, text in grid.comments:
        if has_figure(text):
            source = N_("The comment on cell {cell} was ignored: “{text}”.")
            yield Note(Message(source, cell=excerpt(cell), text=_quoted(text)), True)


def _quoted(text: str) -> str:
    return excerpt(text) + _cut_off(text)


def _cut_off(text: str) -> str:
    """The figures that an excerpt does not show."""
    shown = len(excerpt(text).removesuffix("…"))
    figures = [excerpt(found[0]) for found in _FIGURE.finditer(text) if found.end() > shown]
    return f" [{Listed(figures)}]" if figures else ""
