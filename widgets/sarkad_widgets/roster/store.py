"""What keeps a roster safe in the browser: other tabs, full storage, and text we cannot read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from sarkad.campaign import Campaign, merged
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
    before: Campaign
    after: Campaign


class RosterStore(Panel):
    """`store` stays what the browser really holds. What it would not take waits in `unsaved`."""

    WATCHES: ClassVar[tuple[str, ...]] = (stored.ROSTER, stored.ACCOUNTS, stored.BACKUP)

    def __init__(self, **presets: object) -> None:
        self.unsaved: dict[str, Campaign] = {}
        self.history: dict[str, list[Change]] = {system: [] for system in GAMES}
        # About the last write, in case it fails: its rosters, and the fields as they were.
        self._sent: dict[str, Campaign] = {}
        self._retrying = False
        self._typed: dict[str, str] = {}
        self._seen: dict[str, Characters] = {}
        super().__init__(**presets)

    def _stored(self, system: str) -> Campaign:
        try:
            return stored.read_campaign(self.store, system)
        except MalformedError:
            return Campaign(system, stored.read_roster(self.store, system))

    def campaign(self, system: str) -> Campaign:
        return self.unsaved.get(system) or self._stored(system)

    def characters(self, system: str) -> Characters:
        return self.campaign(system).characters

    def _unreadable_key(self, system: str) -> str | None:
        for key in (stored.roster_key(system), stored.accounts_key(system)):
            try:
                stored.read_campaign({key: self.store.get(key, "")}, system)
            except MalformedError:
                return key
        return None

    def unreadable(self, system: str) -> str | None:
        """The stored text, if it is damaged or comes from a newer version."""
        return self.store[key] if (key := self._unreadable_key(system)) else None

    def erase(self, system: str) -> None:
        """Give up what is `unreadable`, and nothing else."""
        if key := self._unreadable_key(system):
            self.save({key: None}, expect=(key,))
            if system in self.unsaved:
                self.write({})

    def change(self, system: str, fighters: Sequence[Fighter]) -> None:
        if len(fighters) > max(MAX_FIGHTERS, len(self.characters(system))):
            raise too_many_characters()
        self.enter(self.campaign(system).with_characters(fighters, self.today))

    def enter(self, after: Campaign) -> None:
        """Save a change that can be undone."""
        self._check_readable(after.system)
        if after != (before := self.campaign(after.system)):
            self.history[after.system].append(Change(before, after))
        self.write({after.system: after})

    def can_undo(self, system: str) -> bool:
        """Not past another tab's change, which would be lost."""
        changes = self.history[system]
        return bool(changes) and changes[-1].after == self.campaign(system)

    def undo(self, system: str) -> None:
        self._check_readable(system)
        changes = self.history[system]
        last = changes.pop()
        undone = last.after.back_to(last.before, self.today)
        if changes and changes[-1].after == last.before:
            changes[-1] = changes[-1]._replace(after=undone)
        self.write({system: undone})

    def _check_readable(self, system: str) -> None:
        if self.unreadable(system):
            raise MalformedError(_("Nothing was changed: the stored roster cannot be read."))

    def write(self, campaigns: dict[str, Campaign]) -> None:
        """Save `campaigns`, and try again whatever is unsaved."""
        waiting = {s: each for s, each in self.unsaved.items() if not self.unreadable(s)}
        self._sent, self._retrying = waiting | campaigns, bool(waiting)
        self._typed = dict(self.values)
        self.unsaved = {s: each for s, each in self.unsaved.items() if s not in self._sent}
        self.storage_works = not self.unsaved
        changes: dict[str, str | None] = {}
        for campaign in self._sent.values():
            changes |= stored.write_campaign(campaign)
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
                self.unsaved[system] = stored.read_campaign(texts, system)
        self.storage_works = not self.unsaved
        self._merge()

    def _merge(self) -> None:
        """Bring into the unsaved rosters whatever another tab has stored in the meantime."""
        for system, ours in self.unsaved.items():
            theirs, seen = self._stored(system), self._seen.get(system, ())
            # One who is as we last saw them may have been deleted here on purpose.
            news = tuple(each for each in theirs.characters if each not in seen)
            if news:
                self.unsaved[system] = merged(ours, replace(theirs, characters=news), self.today)
            self._seen[system] = theirs.characters
