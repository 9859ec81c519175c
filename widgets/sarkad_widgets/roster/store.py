"""What keeps a roster safe in the browser: other tabs, full storage, and text we cannot read."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import _
from sarkad.core.errors import MalformedError
from sarkad.files.roster.reading import too_many_characters
from sarkad.games import GAMES
from sarkad.log import Fighter
from sarkad_widgets.kit import stored
from sarkad_widgets.kit.results import alert
from sarkad_widgets.panel import Panel

Characters = tuple[Fighter, ...]


class Change(NamedTuple):
    before: Characters
    after: Characters


def newcomers(held: Iterable[Fighter], offered: Iterable[Fighter]) -> list[Fighter]:
    """Those not held yet. Twins count: with two wolves held and five offered, three are new."""
    spare, new = Counter(held), []
    for fighter in offered:
        spare[fighter] -= 1
        if spare[fighter] < 0:
            new.append(fighter)
    return new


class RosterStore(Panel):
    """`store` stays what the browser really holds. What it would not take waits in `unsaved`."""

    WATCHES = (stored.ROSTER,)

    def __init__(self, **presets: object) -> None:
        self.unsaved: dict[str, Characters] = {}
        self.history: dict[str, list[Change]] = {system: [] for system in GAMES}
        # About the last write, in case it fails: its rosters, and the fields as they were.
        self._sent: dict[str, Characters] = {}
        self._retrying = False
        self._typed: dict[str, str] = {}
        self._seen: dict[str, Characters] = {}
        super().__init__(**presets)

    def characters(self, system: str) -> Characters:
        return self.unsaved.get(system, stored.read_roster(self.store, system))

    def unreadable(self, system: str) -> str | None:
        """The stored text, if it is damaged or comes from a newer version."""
        text = self.store.get(stored.roster_key(system), "")
        try:
            data = json.loads(text)
            count = len(stored.read_roster(self.store, system))
            return None if data["version"] == 1 and len(data["fighters"]) == count else text
        except (LookupError, ValueError, TypeError, RecursionError):
            return text or None

    def change(self, system: str, fighters: Sequence[Fighter]) -> None:
        before = self.characters(system)
        if len(fighters) > max(MAX_FIGHTERS, len(before)):
            raise too_many_characters()
        self._check_readable(system)
        if tuple(fighters) != before:
            self.history[system].append(Change(before, tuple(fighters)))
        self.write({system: tuple(fighters)})

    def can_undo(self, system: str) -> bool:
        """Not past another tab's change, which would be lost."""
        changes = self.history[system]
        return bool(changes) and changes[-1].after == self.characters(system)

    def undo(self, system: str) -> None:
        self._check_readable(system)
        self.write({system: self.history[system].pop().before})

    def _check_readable(self, system: str) -> None:
        if self.unreadable(system):
            raise MalformedError(_("Nothing was changed: the stored roster cannot be read."))

    def write(self, rosters: dict[str, Characters]) -> None:
        """Save `rosters`, and try again whatever is unsaved."""
        waiting = {s: each for s, each in self.unsaved.items() if not self.unreadable(s)}
        self._sent, self._retrying = waiting | rosters, bool(waiting)
        self._typed = dict(self.values)
        self.unsaved = {s: each for s, each in self.unsaved.items() if s not in self._sent}
        self.storage_works = not self.unsaved
        changes: dict[str, str | None] = {}
        for system, fighters in self._sent.items():
            changes |= stored.write_roster(fighters, system)
        self.save(changes, expect=tuple(changes))

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        self.store = dict(store)
        if reason == "conflict" and not (self._retrying or self.unsaved):
            self.values = self._typed | self.values
            self.notice = alert(
                _("Another tab has just changed the roster. Check it, then make your change again.")
            )
            return
        self.unsaved |= self._sent
        self.storage_works, self.notice = False, None
        if reason == "conflict":
            self._merge()
        self._seen = {system: stored.read_roster(self.store, system) for system in GAMES}

    def store_changed(self) -> None:
        self._merge()

    def opened(self, unsaved: dict[str, str | None]) -> None:
        # Not written straight away: another tab may have saved since.
        texts = {key: text or "" for key, text in unsaved.items()}
        for system in GAMES:
            if stored.roster_key(system) in texts and system not in self.unsaved:
                self.unsaved[system] = stored.read_roster(texts, system)
        self.storage_works = not self.unsaved
        self._merge()

    def _merge(self) -> None:
        """Add to the unsaved rosters whoever another tab has stored in the meantime."""
        for system, ours in self.unsaved.items():
            theirs = stored.read_roster(self.store, system)
            if new := newcomers(ours, newcomers(self._seen.get(system, ()), theirs)):
                self.unsaved[system] = (*ours, *new)
            self._seen[system] = theirs
