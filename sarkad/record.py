"""A fight with its whole history: what the arbiter's table keeps, undoes and exports."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from sarkad.core import bounds
from sarkad.core.arguments import expect
from sarkad.core.catalogue import Message
from sarkad.core.dice import FixedDice
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.data.snapshots import write_entry
from sarkad.log import Entry, Fight

__all__ = ["Record"]

if TYPE_CHECKING:
    import pandas as pd

# Room in the file for everything but the entries.
_HEADER_BYTES = 10_000


def new_id() -> str:
    return secrets.token_hex(8)


def entry_line(entry: Entry, before: Fight | None) -> str:
    """In ASCII, so that its length is its size."""
    return json.dumps(write_entry(entry, before), separators=(",", ":"))


class Reporting(NamedTuple):
    """How the arbiter reports this fight. `hide` is a side whose numbers are left out."""

    scope: str = "turn"
    format: str = "bbcode"
    hide: str | None = None
    working: bool = True


@dataclass(frozen=True)
class Record:
    """`entries[:played]` stand; those after them were undone and can be redone.

    `lines` holds each entry as JSON, so that saving costs the same however long the fight is.
    `date` is when it was last played, in ISO 8601 with the offset of that place, if that is known.
    """

    id: str
    title: str
    seed: str
    entries: tuple[Entry, ...]
    lines: tuple[str, ...]
    played: int
    reporting: Reporting = field(default_factory=Reporting)
    date: str = field(default="", kw_only=True)

    @classmethod
    def of(cls, entries: Sequence[Entry], title: str, seed: str | None = None) -> "Record":
        """From a start and any entries that follow, such as those of a scenario."""
        first, *rest = entries
        line = entry_line(first, None)
        record = cls(new_id(), bounds.name(title), seed or new_id(), (first,), (line,), 1)
        for entry in rest:
            record = record.then(entry)
        return record

    @property
    def history(self) -> tuple[Entry, ...]:
        return self.entries[: self.played]

    @property
    def last(self) -> Entry:
        return self.entries[self.played - 1]

    @property
    def undone(self) -> Entry | None:
        """What a redo would bring back."""
        return self.entries[self.played] if self.can_redo else None

    @property
    def fight(self) -> Fight:
        return self.last.fight

    @property
    def turns(self) -> int:
        """How many have been played. An override or a courage test is none."""
        return sum(entry.what not in ("override", "courage") for entry in self.history)

    @property
    def dice(self) -> FixedDice:
        """The next turn's dice. Neither undoing nor an override in between changes them."""
        return FixedDice(f"{self.seed}/{self.turns}")

    def courage_dice(self, side: str) -> FixedDice:
        """A side that takes the test again rolls again, even within one turn."""
        taken = sum(entry.what == "courage" and entry.actor == side for entry in self.history)
        return FixedDice(f"{self.seed}/courage/{taken}")

    @property
    def can_undo(self) -> bool:
        return self.played > 1

    @property
    def can_redo(self) -> bool:
        return self.played < len(self.entries)

    def undo(self) -> "Record":
        return evolve(self, played=self.played - self.can_undo)

    def redo(self) -> "Record":
        return evolve(self, played=self.played + self.can_redo)

    def then(self, entry: Entry) -> "Record":
        """Add an entry, dropping what was undone. One too many to import again is refused."""
        expect(entry, Entry)
        expect(entry.fight, type(self.fight))
        if self.fight.over:
            # The last blow may have closed its round, but no other has begun.
            entry = evolve(entry, round=self.last.round)
        lines = (*self.lines[: self.played], entry_line(entry, self.fight))
        size = sum(map(len, lines)) + len(",\n") * len(lines) + _HEADER_BYTES
        if self.played > bounds.MAX_TURNS or size > bounds.MAX_SAVE_BYTES:
            raise MalformedError(Message("This fight is as long as a saved fight can be."))
        return evolve(self, entries=(*self.history, entry), lines=lines, played=self.played + 1)

    def to_frame(self) -> "pd.DataFrame":
        """The log, one row for each step."""
        from sarkad.text.exports import log_frame

        return log_frame(self.history)
