"""What keeps the open fight and the draft safe: other tabs, and full storage."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from sarkad import MalformedError, SarkadError
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.core.sides import Party, followed
from sarkad.files.saves import write_save
from sarkad.log import Fighter
from sarkad.record import Record, new_id
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.kit.html import Content
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.fights import SavedFights, bookmark


class Browser(Protocol):
    store: dict[str, str]
    storage_works: bool
    notice: Content

    @property
    def now(self) -> str: ...

    def save(self, changes: Changes, expect: tuple[str, ...] = ()) -> None: ...

    def download(self, name: str, content: bytes) -> None: ...


class Keeper:
    """`record` is this tab's fight; the store's bookmark says which one a new tab opens."""

    def __init__(self, browser: Browser, system: str) -> None:
        self.browser, self.system = browser, system
        self._bookmark, self.draft_key = bookmark(system), stored.DRAFT.key(system)
        self.record: Record | None = None
        # The open fight's header as the browser holds it, to tell another tab's writes from ours.
        self._header: str | None = None
        self._written: Record | None = None
        # An unsaved fight that the arbiter has downloaded, or has been warned about leaving.
        self._expendable: Record | None = None

    @property
    def shelf(self) -> SavedFights:
        return SavedFights(self.browser.store, self.system)

    @property
    def open_record(self) -> Record:
        if self.record is None:
            raise MalformedError(_("No fight is open."))
        return self.record

    @property
    def draft(self) -> Sequence[Fighter]:
        """Saved too: typing six fighters is work worth keeping."""
        return stored.read_fighters(self.browser.store, self.system)

    @property
    def party(self) -> Party | None:
        """The draft's sides that are the players', once the arbiter has said."""
        return stored.DRAFT.get(self.browser.store, self.system).party

    def redraft(self, fighters: Sequence[Fighter], party: Party | None = None) -> None:
        """With no new `party`, the one that was said follows the fighters."""
        bounds.check_size(fighters=len(fighters))
        party = followed(self.party, self.draft, fighters) if party is None else party
        self.browser.save(stored.write_fighters(self.browser.store, self.system, fighters, party))

    def keep(self, record: Record) -> None:
        """Put `record` on the table and save it, dated if it has been played."""
        if not self.record or self.record.lines != record.lines:
            record = replace(record, date=self.browser.now)
        self.put(record)

    def put(self, record: Record) -> None:
        key = self.shelf.key(record.id)
        self.browser.save({**self.shelf.put(record), self._bookmark: record.id}, expect=(key,))
        self._header, self._written, self.record = self.browser.store[key], record, record

    def leave(self) -> None:
        """Refuse, once, to put away a fight that exists nowhere else."""
        if self.browser.storage_works or self.record is None or self.record is self._expendable:
            return
        self._expendable = self.record
        raise SarkadError(_("This fight is not saved. Download it, or try again to give it up."))

    def _hold_draft(self, source: Mapping[str, str | None]) -> None:
        """Setting up has to work without storage."""
        self.browser.store.pop(self.draft_key, None)
        if draft := source.get(self.draft_key):
            self.browser.store[self.draft_key] = draft

    def _deleted_elsewhere(self) -> None:
        self.browser.notice = alert(_("Another tab deleted this fight. Play on to keep it."))

    def connect(self, id_: str | None, unsaved: Changes) -> None:
        """Open the fight `id_`, or with None the one last used."""
        # What the browser failed to write is still the latest there is.
        store = self.browser.store
        latest = {key: text for key, text in {**store, **unsaved}.items() if text is not None}
        id_ = latest.get(self._bookmark, "") if id_ is None else id_
        shelf = SavedFights(latest, self.system)
        held, self.record, self._header = self.record, None, store.get(shelf.key(id_))
        self.browser.storage_works = not unsaved
        self._hold_draft(latest)
        if shelf.key(id_) in latest:
            self.record = shelf.take(id_)
        elif held and held.id == id_:
            self.record = held
            self._deleted_elsewhere()

    def follow(self, quietly: bool = False) -> None:
        """Another tab has written, or `quietly` this one has made a change."""
        if (record := self.record) is None:
            return
        header = self.browser.store.get(self.shelf.key(record.id))
        if header == self._header:
            return
        if header is None and quietly:
            self.record = None
        elif header is None:
            self._deleted_elsewhere()
        elif not self.browser.storage_works:
            self._fork()
            return
        else:
            self.record = latest = self.shelf.take(record.id)
            if not quietly and (latest.lines, latest.played) != (record.lines, record.played):
                text = _("Another tab played on in this fight: this one has followed.")
                self.browser.notice = note(text)
        self._header = header

    def refused(self, reason: str, store: dict[str, str]) -> None:
        """The browser did not take the last write, and holds `store`."""
        intended, self.browser.store = self.browser.store, dict(store)
        self._hold_draft(intended)
        header = store.get(self.shelf.key(self.record.id)) if self.record else None
        if reason != "conflict":
            self.browser.storage_works, self._header = False, header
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
        record = self.open_record
        title = _("{title} (copy)", title=record.title[: bounds.MAX_NAME - 20])
        title = self.shelf.free_title(title)
        self.keep(replace(record, id=new_id(), title=title))
        self.browser.notice = alert(
            _(
                "Another tab changed this fight at the same time. Yours is now “{title}”.",
                title=title,
            )
        )

    def file_name(self, suffix: str) -> str:
        return (re.sub(r"\W+", "-", self.open_record.title).strip("-")[:60] or "sarkad") + suffix

    def export(self) -> None:
        self.browser.download(self.file_name(".json"), write_save(self.open_record))
        self._expendable = self.record

    def open(self, id_: str) -> None:
        if not self.record or self.record.id != id_:
            record = self.shelf.take(id_)
            self.leave()
            self.put(record)

    def close(self) -> None:
        self.leave()
        self.record = None
        self.browser.save({self._bookmark: None})

    def deleted(self, id_: str) -> None:
        """The room that it leaves may be enough for an unsaved fight."""
        if self.record and self.record.id == id_:
            self.record = None
        elif self.record and not self.browser.storage_works:
            self.keep(self.record)
