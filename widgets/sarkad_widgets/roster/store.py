"""What keeps a roster safe in the browser: full storage, and text that cannot be read."""

from collections.abc import Mapping
from typing import ClassVar

from sarkad.campaign import Campaign
from sarkad.campaign.changes import Change, between
from sarkad.campaign.merging import character_edits
from sarkad.core.catalogue import _
from sarkad.core.errors import MalformedError
from sarkad.games import GAMES
from sarkad.log import Fighter
from sarkad_widgets.forms import preview
from sarkad_widgets.forms.changing import Changing, Proposal
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.results import alert
from sarkad_widgets.storage import copies, stored
from sarkad_widgets.storage.copies import Write


class RosterStore(Changing):
    """`store` stays what the browser really holds. What it would not take waits in `unsaved`."""

    WATCHES: ClassVar[tuple[str, ...]] = (
        stored.ROSTER.prefix,
        stored.ACCOUNTS.prefix,
        stored.BACKUP,
        stored.UNDO,
    )

    def __init__(self, **presets: object) -> None:
        self.unsaved: Changes = {}
        # About the last write, in case it fails: its keys, and the fields as they were.
        self._sent: Changes = {}
        self._retrying = False
        self._typed: dict[str, str] = {}
        super().__init__(**presets)

    @property
    def kept(self) -> Mapping[str, str]:
        return stored.with_changes(self.store, self.unsaved)

    @property
    def unsaved_games(self) -> list[str]:
        return [system for system in GAMES if stored.ROSTER.key(system) in self.unsaved]

    def follows(self, touched: str) -> bool:
        return touched.startswith("character/")

    def campaign(self, system: str) -> Campaign:
        try:
            return stored.read_campaign(self.kept, system)
        except MalformedError:
            return Campaign(system, stored.ROSTER.get(self.kept, system))

    def characters(self, system: str) -> tuple[Fighter, ...]:
        return self.campaign(system).characters

    def _unreadable_key(self, system: str) -> str | None:
        for slot in (stored.ROSTER, stored.ACCOUNTS):
            try:
                slot.read(self.store, system)
            except MalformedError:
                return slot.key(system)
        return None

    def unreadable(self, system: str) -> str | None:
        """The stored text, if it is damaged or comes from a newer version."""
        return self.store[key] if (key := self._unreadable_key(system)) else None

    def erase(self, system: str) -> None:
        """Give up what is `unreadable`, and nothing else."""
        if key := self._unreadable_key(system):
            self.save({key: None}, expect=(key,))
            if system in self.unsaved_games:
                self.retry()

    def enter(self, after: Campaign, told: str) -> None:
        """A small change, which needs no preview."""
        self._check_readable(after.system)
        self.commit(between(self.campaign(after.system), after, told))

    def _check_readable(self, system: str) -> None:
        if self.unreadable(system):
            raise MalformedError(_("Nothing was changed: the stored roster cannot be read."))

    def write(self, made: Write) -> None:
        """With whatever is unsaved."""
        for system in self.unsaved_games:
            self._check_readable(system)
        self._sent, self._retrying = self.unsaved | made.changes, bool(self.unsaved)
        self._typed, self.unsaved, self.storage_works = dict(self.values), {}, True
        self.save(self._sent, expect=tuple(self._sent))

    def retry(self) -> None:
        self.write(Write({}, {}, {}))

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        self.store = dict(store)
        if reason == "conflict" and not (self._retrying or self.unsaved):
            self.values = self._typed | self.values
            self.notice = alert(
                _("Another tab has just changed the roster. Check it, then make your change again.")
            )
            return
        self.unsaved |= self._sent
        self.storage_works = False
        self.store_changed()

    def opened(self, unsaved: Changes) -> None:
        # Not written straight away: another tab may have saved since.
        self.unsaved = unsaved | self.unsaved
        self.storage_works = not self.unsaved
        self.store_changed()

    def store_changed(self) -> None:
        """To an unsaved roster, the stored one is another device's copy."""
        for system in (each for each in self.unsaved_games if not self.unreadable(each)):
            edits = [
                *character_edits(self.campaign(system), stored.read_campaign(self.store, system))
            ]
            news = {e.key: e.after for e in edits if e.ticked or not e.before.trail}
            self.unsaved |= copies.write_copies(self.kept, news).changes
            if questions := tuple(each for each in edits if each.otherwise):
                self._ask(Change(_("Another tab's changes are settled."), questions))

    def _ask(self, change: Change) -> None:
        title = _("Another tab has changed the same characters")
        self.propose(Proposal(title, _("Save"), lambda form: preview.ask(form, change)))
