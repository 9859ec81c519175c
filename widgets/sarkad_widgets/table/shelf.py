"""Saved fights in the browser's storage: a header and one key for each entry.

An action then writes two short keys, however long the fight is.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sarkad import MalformedError
from sarkad.core.catalogue import Message
from sarkad.core.fight import unique_name
from sarkad.files.saves import header, read_record
from sarkad.record import Record

Changes = dict[str, str | None]


class Spine(NamedTuple):
    """What the list of saved fights shows, read from the header alone."""

    id: str
    title: str
    entries: int


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


class Shelf:
    def __init__(self, store: Mapping[str, str], system: str) -> None:
        self.store, self.prefix = store, f"fight.{system}."

    def key(self, id_: str) -> str:
        return self.prefix + id_

    def _entry_keys(self, id_: str, start: int) -> Iterator[str]:
        while (key := f"{self.prefix}{id_}.{start}") in self.store:
            yield key
            start += 1

    def _header(self, id_: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.store[self.key(id_)]))
        except (ValueError, LookupError, TypeError, RecursionError):
            return {}

    def spines(self) -> list[Spine]:
        ids = [key.removeprefix(self.prefix) for key in self.store if key.startswith(self.prefix)]
        spines = []
        for id_ in (id_ for id_ in ids if "." not in id_):
            head = self._header(id_)
            played = head["played"] if isinstance(head.get("played"), int) else 1
            spines.append(Spine(id_, str(head.get("title", id_)), played - 1))
        return sorted(spines, key=lambda spine: spine.title.casefold())

    def free_title(self, title: str, id_: str = "") -> str:
        """`title`, numbered if a saved fight other than `id_` has it already."""
        return unique_name(title, {spine.title for spine in self.spines() if spine.id != id_})

    def take(self, id_: str) -> Record:
        try:
            head = json.loads(self.store[self.key(id_)])
            keys = (f"{self.prefix}{id_}.{number}" for number in range(head["count"]))
            document = {**head, "entries": [json.loads(self.store[key]) for key in keys]}
        except (ValueError, LookupError, TypeError, RecursionError):
            raise MalformedError(Message("This saved fight is damaged or cut short.")) from None
        return read_record(document)

    def put(self, record: Record) -> Changes:
        """The writes that make the stored fight equal to `record`.

        The header comes after the entries, because other tabs reload when they see it change.
        """
        stem, changes = f"{self.prefix}{record.id}.", Changes()
        for number, line in enumerate(record.lines):
            if self.store.get(key := f"{stem}{number}") != line:
                changes[key] = line
        # `revision` tells apart two histories of the same length, played in two tabs.
        old = self._header(record.id).get("revision", "")
        revision = _digest(str(old), *filter(None, changes.values())) if changes else old
        head = {**header(record), "count": len(record.lines), "revision": revision}
        changes[self.key(record.id)] = json.dumps(head)
        return changes | dict.fromkeys(self._entry_keys(record.id, len(record.lines)))

    def remove(self, id_: str) -> Changes:
        stem = f"{self.prefix}{id_}."
        return dict.fromkeys([self.key(id_), *(key for key in self.store if key.startswith(stem))])

    def merged(self, imported: Record) -> Record:
        """What to keep for an imported fight, so that nothing is lost and nothing is doubled."""
        named = replace(imported, title=self.free_title(imported.title, imported.id))
        try:
            kept = self.take(imported.id)
        except MalformedError:
            return named
        if imported.lines[: len(kept.lines)] == kept.lines:
            # An old file must not give away a side that has been hidden since.
            return named if named.reporting.hide else replace(named, reporting=kept.reporting)
        if kept.lines[: len(imported.lines)] == imported.lines:
            return replace(kept, played=max(kept.played, imported.played))
        # The two have gone different ways. An id made from the content finds this copy next time.
        return self.merged(replace(imported, id=_digest(imported.id, *imported.lines)))
