"""The fight on the table, kept safe from other tabs and from full storage."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sarkad import MalformedError, SarkadError
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.files.saves import write_save
from sarkad.record import Record, new_id
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.panel import Panel
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.fights import SavedFights, bookmark


class OpenFight:
    """`record` is this tab's fight; the store's bookmark says which one a new tab opens."""

    def __init__(self, panel: Panel, system: str) -> None:
        self.panel, self.system = panel, system
        self._bookmark, self.draft_key = bookmark(system), stored.DRAFT.key(system)
        self.record: Record | None = None
        # The open fight's header as the browser holds it, to tell another tab's writes from ours.
        self._header: str | None = None
        self._written: Record | None = None
        # An unsaved fight that the arbiter has downloaded, or has been warned about leaving.
        self._expendable: Record | None = None

    @property
    def saved(self) -> SavedFights:
        return SavedFights(self.panel.store, self.system)

    def required(self) -> Record:
        if self.record is None:
            raise MalformedError(_("No fight is open."))
        return self.record

    def keep(self, record: Record) -> None:
        """Put `record` on the table and save it, dated if it has been played."""
        if not self.record or self.record.lines != record.lines:
            record = replace(record, date=self.panel.now)
        self.put(record)

    def put(self, record: Record) -> None:
        key = self.saved.key(record.id)
        self.panel.save({**self.saved.put(record), self._bookmark: record.id}, expect=(key,))
        self._header, self._written, self.record = self.panel.store[key], record, record

    def leave(self) -> None:
        """Refuse, once, to put away a fight that exists nowhere else."""
        if self.panel.storage_works or self.record is None or self.record is self._expendable:
            return
        self._expendable = self.record
        raise SarkadError(_("This fight is not saved. Download it, or try again to give it up."))

    def _hold_draft(self, source: Mapping[str, str | None]) -> None:
        """Setting up has to work without storage."""
        self.panel.store.pop(self.draft_key, None)
        if draft := source.get(self.draft_key):
            self.panel.store[self.draft_key] = draft

    def _deleted_elsewhere(self) -> None:
        self.panel.notice = alert(_("Another tab deleted this fight. Play on to keep it."))

    def connect(self, id_: str | None, unsaved: Changes) -> None:
        """Open the fight `id_`, or with None the one last used."""
        # What the browser failed to write is still the latest there is.
        store = self.panel.store
        latest = stored.with_changes(store, unsaved)
        id_ = latest.get(self._bookmark, "") if id_ is None else id_
        saved = SavedFights(latest, self.system)
        held, self.record, self._header = self.record, None, store.get(saved.key(id_))
        self.panel.storage_works = not unsaved
        self._hold_draft(latest)
        if saved.key(id_) in latest:
            self.record = saved.take(id_)
        elif held and held.id == id_:
            self.record = held
            self._deleted_elsewhere()

    def follow(self, quietly: bool = False) -> None:
        """Another tab has written, or `quietly` this one has made a change."""
        if (record := self.record) is None:
            return
        header = self.panel.store.get(self.saved.key(record.id))
        if header == self._header:
            return
        if header is None and quietly:
            self.record = None
        elif header is None:
            self._deleted_elsewhere()
        elif not self.panel.storage_works:
            self._fork()
            return
        else:
            self.record = latest = self.saved.take(record.id)
            if not quietly and (latest.lines, latest.played) != (record.lines, record.played):
                text = _("Another tab played on in this fight: this one has followed.")
                self.panel.notice = note(text)
        self._header = header

    def refused(self, reason: str, store: dict[str, str]) -> None:
        """The browser did not take the last write, and holds `store`."""
        intended, self.panel.store = self.panel.store, dict(store)
        self._hold_draft(intended)
        header = store.get(self.saved.key(self.record.id)) if self.record else None
        if reason != "conflict":
            self.panel.storage_works, self._header = False, header
        elif self.record and self._written not in (None, self.record):
            # The other tab's news came before this refusal, and took the place of our action.
            self.record = self._written
            self._fork()
        elif self.record and header in (None, self._header):
            # No other tab is involved: a quick second action built on a write that had failed.
            self.keep(self.record)
        elif self.record:
            self._fork()

    def _fork(self) -> None:
        record = self.required()
        title = _("{title} (copy)", title=record.title[: bounds.MAX_NAME - 20])
        title = self.saved.free_title(title)
        self.keep(replace(record, id=new_id(), title=title))
        self.panel.notice = alert(
            _(
                "Another tab changed this fight at the same time. Yours is now “{title}”.",
                title=title,
            )
        )

    def file_name(self, suffix: str) -> str:
        return (re.sub(r"\W+", "-", self.required().title).strip("-")[:60] or "sarkad") + suffix

    def export(self) -> None:
        self.panel.download(self.file_name(".json"), write_save(self.required()))
        self._expendable = self.record

    def open(self, id_: str) -> None:
        if not self.record or self.record.id != id_:
            record = self.saved.take(id_)
            self.leave()
            self.put(record)

    def close(self) -> None:
        self.leave()
        self.record = None
        self.panel.save({self._bookmark: None})

    def deleted(self, id_: str) -> None:
        """The room that it leaves may be enough for an unsaved fight."""
        if self.record and self.record.id == id_:
            self.record = None
        elif self.record and not self.panel.storage_works:
            self.keep(self.record)
