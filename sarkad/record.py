"""A fight with its whole history: what the arbiter's table keeps, undoes and exports."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from sarkad.core import bounds
from sarkad.core.arguments import expect
from sarkad.core.catalogue import Message
from sarkad.core.dice import FixedDice
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.sides import Party, new_to_party, stated_party
from sarkad.data.entries import write_entry
from sarkad.disclosure import Disclosure, Level, Secrets, sides_in, strictest
from sarkad.log import Entry, Fight, Fighter, read_narration, tap_start

__all__ = ["Record"]

if TYPE_CHECKING:
    import pandas as pd

# Room in the file for everything but the entries.
_HEADER_BYTES = 10_000
# How many corrections can be taken back: each keeps the log that it replaced.
MOST_CORRECTIONS = 10
# How many posts' ends are kept, to go back to.
MOST_POSTS = 20

Log = TypeVar("Log", "Record", "Fork")


def new_id() -> str:
    return secrets.token_hex(8)


def entry_line(entry: Entry, before: Fight | None) -> str:
    """In ASCII, so that its length is its size."""
    return json.dumps(write_entry(entry, before), separators=(",", ":"))


def with_narration(line: str, text: str) -> str:
    """It is the last key of a line. Inside a JSON string, these quotes would be escaped."""
    key = ',"narration":'
    return line[:-1].partition(key)[0] + (key + json.dumps(text) if text else "") + "}"


class Reporting(NamedTuple):
    """How the arbiter reports this fight. With `link`, the players' link ends the report."""

    scope: str = "post"
    format: str = "bbcode"
    working: bool = True
    link: bool = False


class Crowd(NamedTuple):
    """How the arbiter's creatures are played, once the tactic is `playing` them.

    No `attack` is the game's usual one. The tactic plays whoever is not of the party, except
    that it also plays these `creatures`, and leaves these `heroes` to be played by hand.
    """

    playing: bool = False
    attack: str = ""
    defence: str = "best"
    creatures: tuple[str, ...] = ()
    heroes: tuple[str, ...] = ()


class Fork(NamedTuple):
    """The log on the other side of a correction, from the `place` where the two part.

    Undo or redo crosses over when `at` entries stand here, and `played` then stand there.
    """

    place: int
    at: int
    played: int
    entries: tuple[Entry, ...]
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    """`entries[:played]` stand; those after them were undone and can be redone.

    `lines` holds each entry as JSON, so that saving costs the same however long the fight is.
    `date` is when it was last played, in ISO 8601 with the offset of that place, if that is known.
    `corrections` are those that undo can take back and `taken_back` those that redo can make
    again, the nearest last. `posts` has, for each post, how many entries had been told by its end.
    `party` holds the players' sides: the tactic, the phones and the next fight all read it.
    """

    id: str
    title: str
    seed: str
    entries: tuple[Entry, ...]
    lines: tuple[str, ...]
    played: int
    reporting: Reporting = field(default_factory=Reporting)
    date: str = field(default="", kw_only=True)
    crowd: Crowd = field(default=Crowd(), kw_only=True)
    corrections: tuple[Fork, ...] = field(default=(), kw_only=True)
    taken_back: tuple[Fork, ...] = field(default=(), kw_only=True)
    disclosure: Disclosure = field(default=Disclosure(), kw_only=True)
    posts: tuple[int, ...] = field(default=(), kw_only=True)
    party: Party = field(default=(), kw_only=True)

    @classmethod
    def of(
        cls,
        entries: Sequence[Entry],
        title: str,
        seed: str | None = None,
        *,
        party: Iterable[str] | None = None,
    ) -> "Record":
        """From a start and any entries that follow, such as those of a scenario.

        Only the numbers of the `party` are shown. Left out, it is the one that the sheets state.
        If they state none, the tactic spares the first side, and nobody's numbers are shown.
        """
        first, *rest = entries
        line = entry_line(first, None)
        record = cls(new_id(), bounds.name(title), seed or new_id(), (first,), (line,), 1)
        sides = first.fight.sides
        said = stated_party(first.fight.fighters) if party is None else party
        said = tuple(bounds.one_of(side, sides) for side in dict.fromkeys(said))
        party = sides[:1] if party is None and not said else said
        record = evolve(record, party=party, disclosure=Disclosure.usual(said))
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
    def last_tap(self) -> tuple[Entry, ...]:
        """The last entry, with those that the same tap played before it."""
        return self.entries[tap_start(self.entries, self.played - 1) : self.played]

    @property
    def undone(self) -> Entry | None:
        """The entry that a redo would bring back."""
        ahead = self.played < len(self.entries) and not self._at(self.taken_back)
        return self.entries[self.played] if ahead else None

    @property
    def fight(self) -> Fight:
        return self.last.fight

    @property
    def secrets(self) -> Secrets:
        return self.disclosure.secrets(self.history)

    def is_playable(self, fighter: Fighter) -> bool:
        """Whether players may see this fighter's choices, and propose one."""
        return fighter.side in self.party and fighter.name not in self.crowd.creatures

    def showing(self, levels: Mapping[str, Level]) -> "Record":
        """With these sides shown at these levels."""
        # All the entries, since a redo may bring a side back.
        sides = {side: self.disclosure.of(side) for side in sides_in(self.entries)} | dict(levels)
        return evolve(self, disclosure=Disclosure(sides).over(sides))

    def with_party(self, party: Iterable[str]) -> "Record":
        """A side that becomes the players' is shown, and one that ceases to be is hidden."""
        party = tuple(dict.fromkeys(party))
        changed, shown = {*party} ^ {*self.party}, self.disclosure
        levels: dict[str, Level] = {
            side: "exact" if side in party else strictest(("rough", shown.of(side), shown.others))
            for side in sorted(changed)
        }
        moved = {each.name for each in self.fight.fighters if each.side in changed}
        crowd = self.crowd._replace(
            creatures=tuple(name for name in self.crowd.creatures if name not in moved),
            heroes=tuple(name for name in self.crowd.heroes if name not in moved),
        )
        return evolve(self.showing(levels), party=party, crowd=crowd) if changed else self

    @property
    def post(self) -> range:
        """The places of the entries since the last post. With none, that post's own."""
        return range(max((end for end in self.posts if end < self.played), default=0), self.played)

    def posted(self) -> "Record":
        ends = *(end for end in self.posts if end < self.played), self.played
        return evolve(self, posts=ends[-MOST_POSTS:])

    def _posts_before(self, place: int) -> tuple[int, ...]:
        """The log changes from `place` on, which must then be told again."""
        return tuple(dict.fromkeys(min(end, place) for end in self.posts))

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
        return self.played < len(self.entries) or self._at(self.taken_back)

    @property
    def just_corrected(self) -> bool:
        """Whether undo would take a correction back."""
        return self._at(self.corrections)

    def _at(self, forks: Sequence[Fork]) -> bool:
        return bool(forks) and forks[-1].at == self.played

    def _cross(self, fork: Fork) -> tuple["Record", Fork]:
        """The log on the other side, and the way back."""
        place = fork.place
        back = Fork(place, fork.played, self.played, self.entries[place:], self.lines[place:])
        entries, lines = self.entries[:place] + fork.entries, self.lines[:place] + fork.lines
        posts = self._posts_before(place)
        return evolve(self, entries=entries, lines=lines, played=fork.played, posts=posts), back

    def undo(self) -> "Record":
        """Take back one tap, whatever it played or corrected."""
        if self.just_corrected:
            record, back = self._cross(self.corrections[-1])
            ahead = (*self.taken_back, back)
            return evolve(record, corrections=self.corrections[:-1], taken_back=ahead)
        return evolve(self, played=max(1, tap_start(self.entries, self.played - 1)))

    def redo(self) -> "Record":
        if self._at(self.taken_back):
            record, back = self._cross(self.taken_back[-1])
            behind = (*self.corrections, back)
            return evolve(record, corrections=behind, taken_back=self.taken_back[:-1])
        played = self.played + self.can_redo
        while played < len(self.entries) and self.entries[played].follows:
            played += 1
        return evolve(self, played=played)

    def before(self, place: int) -> "Record":
        """The fight when `entries[place]` was about to be played."""
        played = bounds.whole(place, 1, self.played)
        return evolve(self, played=played, corrections=(), taken_back=())

    def corrected(self, place: int, other: "Record") -> "Record":
        """With the log of `other`, which differs from `place` on. One undo takes it back."""
        tail = other.history[place:], other.lines[place : other.played]
        standing = evolve(self, entries=self.history, lines=self.lines[: self.played])
        record, back = standing._cross(Fork(place, self.played, other.played, *tail))
        behind = (*self.corrections, back)[-MOST_CORRECTIONS:]
        return evolve(record, corrections=behind, taken_back=())._checked()

    def narrated(self, place: int, text: str) -> "Record":
        """With `text` as the story of `entries[place]`, on both sides of any correction."""
        old = self.entries[bounds.whole(place, 0, len(self.entries) - 1)]
        text = read_narration(text)

        def retold(log: Log, start: int) -> Log:
            index = place - start
            if not 0 <= index < len(log.entries):
                return log
            entry = log.entries[index]
            if (entry.round, entry.actor, entry.narration) != (old.round, old.actor, old.narration):
                return log
            entries, lines = list(log.entries), list(log.lines)
            entries[index] = evolve(entry, narration=text)
            lines[index] = with_narration(lines[index], text)
            changes: dict[str, Any] = {"entries": tuple(entries), "lines": tuple(lines)}
            return log._replace(**changes) if isinstance(log, Fork) else evolve(log, **changes)

        behind = tuple(retold(fork, fork.place) for fork in self.corrections)
        ahead = tuple(retold(fork, fork.place) for fork in self.taken_back)
        return evolve(retold(self, 0), corrections=behind, taken_back=ahead)._checked()

    def _checked(self) -> "Record":
        logs = self.lines, *(fork.lines for fork in self.corrections)
        size = sum(sum(map(len, lines)) + len(",\n") * len(lines) for lines in logs)
        # Whichever log is set aside goes in the header, which is written with spaces.
        size *= 2 if self.corrections else 1
        size += _HEADER_BYTES + len(json.dumps([self.crowd, self.party, {**self.disclosure.sides}]))
        if self.played > bounds.MAX_TURNS + 1 or size > bounds.MAX_SAVE_BYTES:
            raise MalformedError(Message("This fight is as long as a saved fight can be."))
        return self

    def then(self, entry: Entry) -> "Record":
        """Add an entry, dropping what was undone. One too many to import again is refused."""
        expect(entry, Entry)
        expect(entry.fight, type(self.fight))
        if self.fight.over:
            # The last blow may have closed its round, but no other has begun.
            entry = evolve(entry, round=self.last.round)
        undone = self.undone
        if undone and entry.actor and (undone.what, undone.actor) == (entry.what, entry.actor):
            # The same turn, played again with a die or a number put right.
            entry = evolve(entry, narration=entry.narration or undone.narration)
        lines = (*self.lines[: self.played], entry_line(entry, self.fight))
        entries, played = (*self.history, entry), self.played + 1
        record = evolve(self, entries=entries, lines=lines, played=played, taken_back=())
        if entry.what == "override" and (
            founded := new_to_party(self.party, self.fight.fighters, entry.fight.fighters)
        ):
            # A side that the fight has had before keeps what was said of it.
            known = sides_in(self.history)
            record = record.with_party((*self.party, *(s for s in founded if s not in known)))
        return evolve(record, posts=self._posts_before(self.played))._checked()

    def to_frame(self) -> "pd.DataFrame":
        """The log, one row for each step."""
        from sarkad.text.exports import log_frame

        return log_frame(self.history)
