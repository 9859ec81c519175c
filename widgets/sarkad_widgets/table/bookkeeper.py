"""The campaign at the table: what it writes to the roster and the encounters, and its undo."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sarkad import MalformedError, SarkadError
from sarkad.campaign import Campaign, Encounter
from sarkad.campaign.aftermath import is_written
from sarkad.core.catalogue import _
from sarkad.record import Record
from sarkad_widgets.kit import stored
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert
from sarkad_widgets.table.keeper import Keeper


class Change(NamedTuple):
    told: str
    before: Campaign | Changes
    written: Changes


class Bookkeeper:
    """It holds nothing back: what the browser refuses is not written, and the arbiter is told."""

    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self.browser, self.system = keeper, keeper.browser, keeper.system
        self.changes: list[Change] = []
        # In case the browser refuses the last press's write: what it replaced, and the fight
        # that was put away with it.
        self.replaced: Changes = {}
        self.leaving: Record | None = None

    def new_press(self) -> None:
        self.replaced, self.leaving = {}, None

    @property
    def campaign(self) -> Campaign:
        return stored.read_campaign(self.browser.store, self.system)

    @property
    def encounters(self) -> Sequence[Encounter]:
        return stored.read_encounters(self.browser.store, self.system)

    def has_written(self, record: Record) -> bool:
        try:
            return is_written(self.campaign, record)
        except MalformedError:
            return False

    def _save(self, changes: Changes) -> Changes:
        self.replaced = {key: self.browser.store.get(key) for key in changes}
        shared = stored.campaign_keys(self.system)
        self.browser.save(changes, expect=tuple(key for key in changes if key in shared))
        return changes

    def write(self, campaign: Campaign, told: str = "") -> None:
        """With something `told`, it is offered for undo."""
        if campaign != (before := self.campaign):
            written = self._save(stored.write_campaign(campaign))
            self.changes = [*self.changes, Change(told, before, written)] if told else []

    def file(self, encounters: Sequence[Encounter], told: str, from_draft: bool = False) -> None:
        """The draft goes in the same write, so that it is never lost for nothing."""
        emptied: Changes = {self.keeper.draft_key: None} if from_draft else {}
        written = self._save(stored.write_encounters(encounters, self.system) | emptied)
        self.changes.append(Change(told, self.replaced, written))

    @property
    def last(self) -> Change | None:
        """What can be undone: not past another tab's change, which would be lost."""
        last, store = self.changes[-1] if self.changes else None, self.browser.store
        return last if last and all(store.get(k) == v for k, v in last.written.items()) else None

    def undo_line(self) -> Content:
        if not (last := self.last):
            return None
        undo = button(_("Undo"), "undo-change", len(self.changes))
        return tag("div.sk-row.sk-done", tag("span", last.told), undo, tabindex=-1, data_key="done")

    def undo(self, today: date) -> None:
        if not (last := self.last):
            raise SarkadError(_("Another tab has changed the roster since: nothing was undone."))
        self.changes.pop()
        if not isinstance(last.before, Campaign):
            self._save(last.before)
            return
        old = stored.write_campaign(last.before)
        new = self._save(stored.write_campaign(self.campaign.back_to(last.before, today)))
        self.changes = [c._replace(written=new) if c.written == old else c for c in self.changes]

    def refused(self, reason: str, store: dict[str, str]) -> None:
        """The browser did not take the last write, and holds `store`."""
        really = self.replaced | {key: store.get(key) for key in stored.campaign_keys(self.system)}
        held = {**self.browser.store, **really}
        self.browser.store = {key: text for key, text in held.items() if text is not None}
        if (record := self.leaving) and not self.has_written(record):
            self.keeper.connect(record.id, {})
        self.new_press()
        self.browser.notice = alert(
            _("Another tab wrote first, so this one changed nothing. Check the result.")
            if reason == "conflict"
            else _("This browser's storage is full or blocked, so nothing was changed.")
        )
