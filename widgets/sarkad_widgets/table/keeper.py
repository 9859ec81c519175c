"""The part of the table that keeps the open fight safe in the browser."""

import re
from dataclasses import replace
from typing import ClassVar

from sarkad import MalformedError, SarkadError, bounds
from sarkad.catalogue import _
from sarkad.files.saves import parse_save, write_save
from sarkad.record import Record, new_id
from sarkad.text import words
from sarkad_widgets.form import button
from sarkad_widgets.html import Content, tag
from sarkad_widgets.panel import Panel
from sarkad_widgets.results import alert, note
from sarkad_widgets.table.shelf import Shelf


class Keeper(Panel):
    """`values["fight"]` is this tab's fight; the store says which one a new tab opens."""

    SYSTEM: ClassVar[str]
    record: Record | None = None
    _header: str | None = None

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

    def show(self, record: Record | None) -> None:
        """Put `record` on the table, with every field as it opens."""
        kept = {key: value for key, value in self.values.items() if key.startswith("keep_")}
        self.record, self.values = record, {**kept, "fight": record.id if record else ""}

    def keep(self, record: Record) -> None:
        """Show `record` and save it."""
        self.show(record)
        key = self.shelf.key(record.id)
        self.save({**self.shelf.put(record), self._bookmark: record.id}, expect=(key,))
        self._header = self.store[key]

    def opened(self, unsaved: dict[str, str | None]) -> None:
        # What the browser failed to write is still the latest there is.
        latest = {key: text for key, text in {**self.store, **unsaved}.items() if text is not None}
        id_ = self.values.get("fight", latest.get(self._bookmark, ""))
        shelf = Shelf(latest, self.SYSTEM)
        self.record, self._header = None, self.store.get(shelf.key(id_))
        self.storage_works = not unsaved
        if shelf.key(id_) in latest:
            self.record, self.values["fight"] = shelf.take(id_), id_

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
        self.store = dict(store)
        if reason == "conflict" and self.record:
            self._fork()
        else:
            self.storage_works = False
            self._header = self.store.get(self.shelf.key(self.record.id)) if self.record else None

    def _fork(self) -> None:
        record = self.open_record
        title = _("{title} (copy)", title=record.title[: bounds.MAX_NAME - 20])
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

    def on_import(self, content: bytes) -> None:
        imported = parse_save(content)
        if (system := imported.fight.SYSTEM) != self.SYSTEM:
            game = _(words.SYSTEMS[system])
            raise SarkadError(_("This fight belongs to the other table: {game}.", game=game))
        self.keep(self.shelf.merged(imported))
        self.notice = note(_("“{title}” is open.", title=self.open_record.title))

    def on_open(self, id_: str) -> None:
        self.keep(self.shelf.take(id_))

    def on_delete(self, id_: str) -> None:
        self.save(self.shelf.remove(id_))
        self.values.pop("deleting", None)
        if self.record and self.record.id == id_:
            self.show(None)
            self.values["tab"] = "saved"
