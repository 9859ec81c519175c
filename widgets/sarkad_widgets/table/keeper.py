"""The part of the table that keeps the open fight safe in the browser."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from sarkad import MalformedError, SarkadError, bounds
from sarkad.catalogue import _
from sarkad.files.saves import parse_save, write_save
from sarkad.record import Record, new_id
from sarkad.text import words
from sarkad_widgets.controls import button
from sarkad_widgets.html import Content, tag
from sarkad_widgets.panel import Panel
from sarkad_widgets.results import alert, note
from sarkad_widgets.table.shelf import Shelf


class Keeper(Panel):
    """`values["fight"]` is this tab's fight; the store says which one a new tab opens."""

    SYSTEM: ClassVar[str]
    record: Record | None = None
    # The open fight's header as the browser holds it, to tell another tab's writes from ours.
    _header: str | None = None
    _written: Record | None = None
    # An unsaved fight that the arbiter has downloaded, or has been warned about leaving.
    _expendable: Record | None = None

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.store, self.SYSTEM)

    @property
    def open_record(self) -> Record:
        if self.record is None:
            raise MalformedError(_("No fight is open."))
        return self.record

    @property
    def _bookmark(self) -> str:
        return f"table.{self.SYSTEM}"

    @property
    def draft_key(self) -> str:
        return f"draft.{self.SYSTEM}"

    def show(self, record: Record | None) -> None:
        """Put `record` on the table, with every field as it opens."""
        kept = {key: value for key, value in self.values.items() if key.startswith("keep_")}
        place = {"fight": record.id, "played": str(record.played)} if record else {"fight": ""}
        self.record, self.values = record, kept | place

    def keep(self, record: Record) -> None:
        """Show `record` and save it."""
        self.show(record)
        self._write(record)

    def _write(self, record: Record) -> None:
        key = self.shelf.key(record.id)
        self.save({**self.shelf.put(record), self._bookmark: record.id}, expect=(key,))
        self._header, self._written = self.store[key], record

    def _leave(self) -> None:
        """Refuse, once, to put away a fight that exists nowhere else."""
        if self.storage_works or self.record is None or self.record is self._expendable:
            return
        self._expendable = self.record
        raise SarkadError(_("This fight is not saved. Download it, or try again to give it up."))

    def _hold_draft(self, source: Mapping[str, str | None]) -> None:
        """Setting up has to work without storage."""
        self.store.pop(self.draft_key, None)
        if draft := source.get(self.draft_key):
            self.store[self.draft_key] = draft

    def opened(self, unsaved: dict[str, str | None]) -> None:
        # What the browser failed to write is still the latest there is.
        latest = {key: text for key, text in {**self.store, **unsaved}.items() if text is not None}
        id_ = self.values.get("fight", latest.get(self._bookmark, ""))
        shelf = Shelf(latest, self.SYSTEM)
        held, self.record, self._header = self.record, None, self.store.get(shelf.key(id_))
        self.storage_works = not unsaved
        self._hold_draft(latest)
        if shelf.key(id_) in latest:
            self.record = shelf.take(id_)
            # Fields filled in for one turn must not answer for another.
            if self.values.get("played") != str(self.record.played):
                self.show(self.record)
        elif held and held.id == id_:
            self.record = held
            self.notice = alert(_("Another tab deleted this fight. Play on to keep it."))

    def store_changed(self) -> None:
        if self.record is None:
            return
        header = self.store.get(self.shelf.key(self.record.id))
        if header == self._header:
            return
        if header is None:
            self.notice = alert(_("Another tab deleted this fight. Play on to keep it."))
        elif not self.storage_works:
            self._fork()
            return
        else:
            self.show(self.shelf.take(self.record.id))
            self.notice = note(_("Another tab played on in this fight: this one has followed."))
        self._header = header

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        intended, self.store = self.store, dict(store)
        self._hold_draft(intended)
        header = self.store.get(self.shelf.key(self.record.id)) if self.record else None
        if reason != "conflict":
            self.storage_works, self._header = False, header
        elif self.record and self._written not in (None, self.record):
            # The other tab's news came before this refusal, and took the place of our action.
            self.record = self._written
            self._fork()
        elif self.record and header in (None, self._header):
            # No other tab is involved: a quick second action built on a write that had failed.
            self._write(self.record)
        elif self.record:
            self._fork()

    def _fork(self) -> None:
        record = self.open_record
        title = _("{title} (copy)", title=record.title[: bounds.MAX_NAME - 20])
        title = self.shelf.free_title(title)
        self.keep(replace(record, id=new_id(), title=title))
        self.notice = alert(
            _(
                "Another tab changed this fight at the same time. Yours is now “{title}”.",
                title=title,
            )
        )

    def storage_warning(self) -> Content:
        text = _("This browser's storage is full or blocked: the fight is not being saved.")
        return alert(
            tag("p", text), button(_("Download the fight"), "export") if self.record else None
        )

    def file_name(self, suffix: str) -> str:
        return (re.sub(r"\W+", "-", self.open_record.title).strip("-")[:60] or "sarkad") + suffix

    def on_export(self, _value: str) -> None:
        self.download(self.file_name(".json"), write_save(self.open_record))
        self._expendable = self.record

    def on_import(self, content: bytes) -> None:
        imported = parse_save(content)
        if (system := imported.fight.SYSTEM) != self.SYSTEM:
            game = _(words.SYSTEMS[system])
            raise SarkadError(_("This fight belongs to the other table: {game}.", game=game))
        self._leave()
        self.keep(self.shelf.merged(imported))
        title = self.open_record.title
        self.notice = note(_("“{title}” is open.", title=title))
        if len(self.open_record.lines) > len(imported.lines):
            text = _("“{title}” is open. It had gone further here than in the file.", title=title)
            self.notice = note(text)

    def on_open(self, id_: str) -> None:
        if self.record and self.record.id == id_:
            self.show(self.record)
            return
        record = self.shelf.take(id_)
        self._leave()
        self.keep(record)

    def on_new(self, _value: str) -> None:
        self._leave()
        self.show(None)
        self.save({self._bookmark: None})
        self.focus(".sk-tabs")

    def on_delete(self, id_: str) -> None:
        self.save(self.shelf.remove(id_))
        self.values.pop("deleting", None)
        if self.record and self.record.id == id_:
            self.show(None)
            self.values["tab"] = "saved"
        elif self.record and not self.storage_works:
            self._write(self.record)
