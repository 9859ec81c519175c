"""Saved fights in the browser's storage: a header and one key for each entry.

An action then writes two short keys, however long the fight is.
"""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from sarkad import MalformedError, SarkadError
from sarkad.core.bounds import MAX_TURNS
from sarkad.core.catalogue import Message
from sarkad.core.fight import unique_name
from sarkad.files import copies
from sarkad.files.saves import header, read_date, read_record
from sarkad.record import Record
from sarkad_widgets.kit.away import UNREACHED, AwayError
from sarkad_widgets.kit.events import Changes

# What a stored header has that a file does not.
_OWN = ("count", "revision", "standing")
_UNREADABLE = (ValueError, LookupError, TypeError, RecursionError)


class Standing(NamedTuple):
    round: int
    over: bool
    winner: str | None


class Spine(NamedTuple):
    """What the list of saved fights shows, read from the header alone."""

    id: str
    title: str
    entries: int
    seed: str = ""
    date: str = ""
    standing: Standing | None = None  # release 505e075's headers have none


def _header(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except _UNREADABLE:
        return {}


@lru_cache(maxsize=4096)
def _spine(id_: str, text: str) -> Spine:
    head = _header(text)
    played = head["played"] if isinstance(head.get("played"), int) else 1
    spine = Spine(id_, str(head.get("title", id_)), played - 1, str(head.get("seed")))
    with suppress(*_UNREADABLE):
        spine = spine._replace(date=read_date(head.get("date", "")))
        spine = spine._replace(standing=Standing(*head["standing"]))
    return spine


def _latest_first(spine: Spine) -> tuple[float, str]:
    moment = datetime.fromisoformat(spine.date).timestamp() if spine.date else -math.inf
    return -moment, spine.title.casefold()


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


def unreached() -> SarkadError:
    return SarkadError(
        Message("The browser cannot reach its older fights just now. Reload the page, then retry.")
    )


class Shelf:
    def __init__(self, store: Mapping[str, str], system: str) -> None:
        self.store, self.prefix = store, f"fight.{system}."

    def key(self, id_: str) -> str:
        return self.prefix + id_

    def _count(self, id_: str) -> int:
        """Entries beyond it are leftovers."""
        count = _header(self.store.get(self.key(id_), "")).get("count")
        return count if isinstance(count, int) and 0 < count <= MAX_TURNS + 1 else 0

    def lines(self, id_: str) -> Iterator[str]:
        for number in range(self._count(id_)):
            if (line := self.store.get(key := f"{self.key(id_)}.{number}")) is None:
                raise AwayError(key)
            if line == UNREACHED:
                raise unreached()
            yield line

    def _spines(self) -> Iterator[Spine]:
        start = len(self.prefix)
        keys = (key for key in self.store if key.startswith(self.prefix) and "." not in key[start:])
        return (_spine(key[start:], self.store[key]) for key in keys)

    def spines(self) -> list[Spine]:
        return sorted(self._spines(), key=_latest_first)

    def with_standings(self, spines: Iterable[Spine]) -> list[Spine]:
        """Where a header does not say how its fight stands, the entries do."""
        completed, away = [], list[str]()
        for spine in spines:
            try:
                completed.append(spine._replace(standing=spine.standing or self._standing(spine)))
            except AwayError as error:
                away += error.keys
        if away:
            raise AwayError(*away)
        return completed

    def _standing(self, spine: Spine) -> Standing | None:
        state: dict[str, Any] = {}
        with suppress(SarkadError, *_UNREADABLE):
            for line in islice(self.lines(spine.id), spine.entries + 1):
                state |= json.loads(line)["changes"]
            return Standing(state["round"], state["over"], state["winner"])
        return None

    def free_title(self, title: str, id_: str = "") -> str:
        """`title`, numbered if a saved fight other than `id_` has it already."""
        return unique_name(title, {spine.title for spine in self._spines() if spine.id != id_})

    def document(self, id_: str) -> dict[str, Any]:
        """The fight as its file would hold it, unchecked."""
        try:
            head = json.loads(self.store[self.key(id_)])
            entries = [json.loads(line) for line in self.lines(id_)]
            if entries and f"fight.{head['system']}." == self.prefix:
                shared = {key: head[key] for key in head if key not in _OWN}
                return shared | {"id": id_, "entries": entries}
        except SarkadError:
            raise
        except _UNREADABLE:
            pass
        raise MalformedError(Message("This saved fight is damaged or cut short."))

    def take(self, id_: str) -> Record:
        return read_record(self.document(id_))

    def put(self, record: Record) -> Changes:
        """The writes that make the stored fight equal to `record`.

        The header comes after the entries, because other tabs reload when they see it change.
        """
        key, count, changes = self.key(record.id), self._count(record.id), Changes()
        for number, line in enumerate(record.lines):
            if number >= count or self.store.get(f"{key}.{number}") != line:
                changes[f"{key}.{number}"] = line
        # `revision` tells apart two histories of the same length, played in two tabs.
        old = _header(self.store.get(key, "")).get("revision", "")
        revision = _digest(str(old), *filter(None, changes.values())) if changes else old
        fight = record.fight
        own = len(record.lines), revision, Standing(fight.turns.round, fight.over, fight.winner)
        changes[key] = json.dumps(header(record) | dict(zip(_OWN, own, strict=True)))
        return changes | {f"{key}.{number}": None for number in range(len(record.lines), count)}

    def remove(self, id_: str) -> Changes:
        """The entries go with the header."""
        return {self.key(id_): None}

    def has_original(self, copy: Record, id_: str) -> bool:
        """Whether `copy` is what `merged` made, in another browser, of the fight `id_` here."""
        if copy.id != _digest(id_, *copy.lines):
            return False
        return tuple(islice(self.lines(id_), len(copy.lines))) == copy.lines

    def merged(self, imported: Record) -> Record:
        """What to keep for an imported fight, so that nothing is lost and nothing is doubled."""
        named = replace(imported, title=self.free_title(imported.title, imported.id))
        try:
            kept = self.take(imported.id)
        except MalformedError:
            return named
        if not copies.agree(imported, kept):
            # The two have gone different ways. An id made from the content finds the copy again.
            id_ = _digest(imported.id, *imported.lines)
            hidden = imported.disclosure.stricter(kept.disclosure)
            return self.merged(replace(imported, id=id_, disclosure=hidden))
        if len(imported.lines) >= len(kept.lines):
            return copies.completed(replace(named, reporting=kept.reporting), kept)
        return copies.completed(replace(kept, played=max(kept.played, imported.played)), imported)
