"""A filled cell in its table, which can say where it is."""

import re
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.files.roster.cells import values as cells
from sarkad.files.roster.grid import Listed
from sarkad.files.roster.tables.header import Header, Label
from sarkad.files.roster.tables.unread import IGNORED, Account


class Cell(NamedTuple):
    """A filled cell. Whatever is not taken from it stays in `account` as unread."""

    header: Header
    number: int
    column: str
    text: str
    account: Account

    @property
    def heading(self) -> str:
        return self.header.row.cells.get(self.header.places[self.column], "")

    @property
    def place(self) -> Listed:
        return self.header.place(self.number, self.header.places[self.column])

    def placed(self) -> AbstractContextManager[None]:
        """Name the cell in any refusal."""
        return at(self.place)

    def note(self, cause: Message) -> None:
        self.account.note(Message("{place}: {cause}", place=self.place, cause=cause), self.number)

    def take(self, rest: str = "", cause: str = IGNORED) -> None:
        """It is in the character's fields, all but `rest`."""
        self.account.take(self.number, self.header.places[self.column], rest, cause)

    def whole(self, key: str) -> dict[str, int]:
        return {key: cells.whole(key, self.text)}

    def gauge(self, key: str) -> dict[str, int]:
        """The number for `key`, which is a gauge or its maximum; or both, from “45/60”."""
        level = key.replace("max_", "")
        top = re.sub(r"[a-z]+$", r"max_\g<0>", level)
        if level.endswith("durability") and cells.is_broken(self.text):
            return {level: 0}
        current, high = cells.parts(self.text)
        if high is None:
            return {key: cells.whole(level, current)}
        both = {level: cells.whole(level, current), top: cells.whole(level, high)}
        check_gauge(both[level], both[top])
        return both


def check_gauge(value: int, high: int | None) -> None:
    if high is not None and value > high:
        raise MalformedError(
            Message("{value} is above the maximum, {high}.", value=value, high=high)
        )


def add(values: dict[str, Any], more: dict[str, Any], prefix: str = "") -> None:
    """`prefix` makes a column of each key."""
    for key, value in more.items():
        if values.setdefault(key, value) != value:
            raise MalformedError(
                Message("another cell gives a different “{column}”.", column=Label(prefix + key))
            )
