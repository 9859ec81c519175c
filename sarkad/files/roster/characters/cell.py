"""A filled cell in its table, which can say where it is, and the figures that it gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.files.roster import layout
from sarkad.files.roster.notes import Label, about, placed
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.tables.leftovers import IGNORED
from sarkad.files.roster.vocabulary import cells


class Cell(NamedTuple):
    """Whatever is not taken from it stays among its table's leftovers."""

    header: Columns
    number: int
    column: str
    text: str = ""

    @property
    def place(self) -> int:
        return self.header.places[self.column]

    def placed(self) -> at:
        """Name the cell in any refusal."""
        return placed(self.header.table.cell(self.number, self.place))

    def refuse(self, cause: object) -> NoReturn:
        with self.placed():
            raise MalformedError(cause)

    def note(self, cause: object, wanting: bool = False) -> None:
        place = self.header.table.cell(self.number, self.place)
        self.header.leftovers.note(about(place, cause), self.number, wanting)

    def explain(self, cause: Message) -> None:
        """A guess so routine that a world's author is spared it."""
        if self.header.refusals is None:
            self.note(cause)

    def note_read_as(self, value: object, column: str) -> None:
        self.note(Message("{value} was read as “{column}”.", value=value, column=Label(column)))

    def take(self, rest: str = "", cause: str = IGNORED) -> None:
        """It is in the character's fields, all but `rest`."""
        self.header.leftovers.take(self.number, self.place, rest, cause)


def read_figures(key: str, text: str) -> dict[str, Any]:
    """The number for `key`. A gauge or its maximum may give both, as in “45/60”."""
    level = key.replace("max_", "")
    if not level.endswith(("health", "energy", "durability")):
        return {key: cells.number(key, text)}
    if level.endswith("durability") and cells.is_broken(text):
        return {level: 0}
    current, high = cells.parts(text)
    if high is None:
        return {key: cells.whole(level, current)}
    value, top = cells.whole(level, current), cells.whole(level, high)
    check_gauge(value, top)
    return {level: value, layout.maximum_of(level): top}


def check_gauge(value: int, high: int | None) -> None:
    if high is not None and value > high:
        raise MalformedError(
            Message("{value} is above the maximum, {high}.", value=value, high=high)
        )


def add(values: dict[str, Any], more: Mapping[str, Any], prefix: str = "") -> None:
    """`prefix` makes a column of each key."""
    for key, value in more.items():
        if values.setdefault(key, value) != value:
            raise MalformedError(
                Message("another cell gives a different “{column}”.", column=Label(prefix + key))
            )
