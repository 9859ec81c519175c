"""What became of each cell of a table. A figure counts as unread until a reader takes it."""

from collections.abc import Iterable, Iterator, Mapping

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt
from sarkad.files.roster.grid import MAX_ROWS, GridTable, Row
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Later, Note, about, cut_off, listed, quoted
from sarkad.files.roster.vocabulary.cells import RULE, has_figure
from sarkad.files.roster.vocabulary.headings import meaning

IGNORED = N_("“{text}” was ignored.")


class Leftovers:
    """Rows go by their number. It is the `owner` of each note that is `said`."""

    def __init__(self, table: GridTable) -> None:
        self._table = table
        self.left = {row.number: dict(row.cells) for row in table.rows}
        self.said: list[Note] = []

    def note(self, message: Message, number: int | None = None, wanting: bool = False) -> None:
        """A harmless remark, about a row or the whole table."""
        self.said.append(Note(message, False, number, wanting))

    def take(self, number: int, place: int, rest: str = "", cause: str = IGNORED) -> None:
        """The cell is in the character's fields, all but `rest`."""
        self.left[number].pop(place, None)
        if rest:
            message = about(self._table.cell(number, place), Message(cause, text=quoted(rest)))
            self.said.append(Note(message, has_figure(rest), number))

    def dismiss(self, row: Row) -> None:
        """A row that says nothing of its own, such as a total."""
        self.left[row.number].clear()

    def notes(
        self, sheets: Mapping[int, Sheet], first: int, ignored: Mapping[int, Message]
    ) -> Iterator[Note]:
        """The file has `first` characters before these `sheets`. `ignored` says why a column is."""
        for number in sheets:
            for place, text in [*self.left[number].items()]:
                if place not in ignored:
                    self.take(number, place, text)
        owners: dict[int | None, int] = {number: n for n, number in enumerate(sheets, first)}
        yield from (note._replace(owner=owners.get(note.owner)) for note in self.said)
        for place, cause in ignored.items():
            yield Note(*self._column(place, cause, sheets), first if len(sheets) == 1 else None)
        yield from _skipped(self._table, {n: c for n, c in self.left.items() if n not in sheets})

    def _column(
        self, place: int, why: Message, sheets: Mapping[int, Sheet]
    ) -> tuple[Message, bool]:
        """One note for a whole column, so that a bestiary's levels bury nothing."""
        held = [
            quoted(text) + (f" ({excerpt(sheet['name'])})" if len(sheets) > 1 else "")
            for number, sheet in sheets.items()
            if has_figure(text := self.left[number].get(place, ""))
        ]
        if held:
            why = Message("{cause} It holds {figures}.", cause=why, figures=listed(held, MAX_ROWS))
        return why, bool(held) or _hides_figure(self._table.heading(place))


def _hides_figure(heading: str) -> bool:
    return has_figure(heading) and not meaning(heading)


def _skipped(table: GridTable, others: Mapping[int, Mapping[int, str]]) -> Iterator[Note]:
    """What is over a table, and its `others`: the rows that are no one's."""
    headings = "\n".join(table.headings.cells.values())
    rows = [(row.number, " ".join(row.cells.values())) for row in table.above]
    rows += [
        (row.number, text)
        for row in table.tiers
        for text in row.cells.values()
        if _hides_figure(text) and text not in headings
    ]
    rows += [(number, " ".join(cells.values())) for number, cells in others.items()]
    lines: dict[bool, list[Later]] = {True: [], False: []}
    for number, text in rows:
        if text and not RULE.fullmatch(text):
            line = Later("{}{}".format, table.grid.line(number, text), cut_off(text))
            lines[has_figure(text)].append(line)
    if lines[True]:
        figures = listed(lines[True], MAX_ROWS)
        yield Note(Message("Figures outside any character: {lines}.", lines=figures), True)
    if lines[False]:
        yield Note(
            Message("Skipped, with no character to read: {lines}.", lines=listed(lines[False]))
        )


def any_figure(rows: Iterable[Row]) -> bool:
    return any(has_figure(text) for row in rows for text in row.cells.values())


def of_other_game(table: GridTable) -> list[Note]:
    cause = Message(
        "{line} starts a table for the other game, which was skipped. "
        "Import it from that game's list, or from a file of its own.",
        line=table.top,
    )
    return [Note(cause, any_figure(table.rows)), *_skipped(table, {})]
