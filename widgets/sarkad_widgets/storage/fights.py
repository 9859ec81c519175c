"""Saved fights in the browser's storage: a header and one key for each entry.

An action then writes two short keys, however long the fight is.
"""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from sarkad import SarkadError
from sarkad.campaign import trails
from sarkad.campaign.changes import Copy
from sarkad.core.bounds import MAX_TURNS
from sarkad.core.catalogue import Message
from sarkad.core.fight import unique_name
from sarkad.data.codec import DAMAGE, require
from sarkad.files.saves import FIGHT, read_date
from sarkad.record import Record, with_narration
from sarkad_widgets.kit.events import Changes
from sarkad_widgets.storage.archive import UNREACHED, AwayError

# What a stored header has that a file does not.
_OWN = ("count", "revision", "standing")
_UNREACHED = Message(
    "The browser cannot reach its older fights just now. Reload the page, then retry."
)


class Standing(NamedTuple):
    round: int
    over: bool
    winner: str | None


class Summary(NamedTuple):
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
    except DAMAGE:
        return {}


@lru_cache(maxsize=4096)
def _summary(id_: str, text: str) -> Summary:
    head = _header(text)
    played = head["played"] if isinstance(head.get("played"), int) else 1
    summary = Summary(id_, str(head.get("title", id_)), played - 1, str(head.get("seed")))
    with suppress(*DAMAGE):
        summary = summary._replace(date=read_date(head.get("date", "")))
        summary = summary._replace(standing=Standing(*head["standing"]))
    return summary


def _latest_first(summary: Summary) -> tuple[float, str]:
    moment = datetime.fromisoformat(summary.date).timestamp() if summary.date else -math.inf
    return -moment, summary.title.casefold()


def _trail(lines: Iterable[tuple[int, str]]) -> str:
    """A stamp for each entry at its place, and another for its narration."""
    stamps = []
    for place, line in lines:
        bare = with_narration(line, "")
        stamps += [trails.stamp(place, text) for text in dict.fromkeys((bare, line))]
    return "".join(stamps)


def _dropped(head: Mapping[str, Any]) -> str:
    """The trail of the entries that the log has had, and has no more."""
    return text if isinstance(text := head.get("dropped"), str) else ""


def _head(record: Record, revision: str) -> dict[str, Any]:
    fight = record.fight
    own = len(record.lines), revision, Standing(fight.turns.round, fight.over, fight.winner)
    return FIGHT.document(record) | dict(zip(_OWN, own, strict=True))


def _noting(head: Mapping[str, Any], dropped: str) -> str:
    kept = {key: value for key, value in head.items() if key != "dropped"}
    return json.dumps(kept | ({"dropped": dropped} if dropped else {}))


def _copy(head: dict[str, Any], lines: Sequence[str], dropped: str) -> Copy:
    trail = dropped + _trail(enumerate(lines))
    return Copy(str(head.get("title", "")), list(lines), head, trails.digest(*lines), trail)


def fight_copy(record: Record, source: Mapping[str, Any]) -> Copy:
    """`source` is the header or the document that `record` was read from."""
    return _copy(_head(record, trails.digest(*record.lines)), record.lines, _dropped(source))


def stored_header(copy: Copy) -> str:
    return _noting(copy.notes, trails.beyond(copy.trail, _trail(enumerate(copy.value))))


def bookmark(system: str) -> str:
    """The key that names the fight which a new tab opens."""
    return f"table.{system}"


class SavedFights:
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
                raise SarkadError(_UNREACHED)
            yield line

    def _summaries(self) -> Iterator[Summary]:
        start = len(self.prefix)
        keys = (key for key in self.store if key.startswith(self.prefix) and "." not in key[start:])
        return (_summary(key[start:], self.store[key]) for key in keys)

    def summaries(self) -> list[Summary]:
        return sorted(self._summaries(), key=_latest_first)

    def with_standings(self, summaries: Iterable[Summary]) -> list[Summary]:
        """Where a header does not say how its fight stands, the entries do."""
        completed, away = [], list[str]()
        for summary in summaries:
            try:
                standing = summary.standing or self._standing(summary)
                completed.append(summary._replace(standing=standing))
            except AwayError as error:
                away += error.keys
        if away:
            raise AwayError(*away)
        return completed

    def _standing(self, summary: Summary) -> Standing | None:
        state: dict[str, Any] = {}
        with suppress(*DAMAGE):
            for line in islice(self.lines(summary.id), summary.entries + 1):
                state |= json.loads(line)["changes"]
            return Standing(state["round"], state["over"], state["winner"])
        return None

    def free_title(self, title: str, id_: str = "") -> str:
        """`title`, numbered if a saved fight other than `id_` has it already."""
        return unique_name(title, {each.title for each in self._summaries() if each.id != id_})

    def document(self, id_: str) -> dict[str, Any]:
        """The fight as its file would hold it, unchecked."""
        lines = list(self.lines(id_))
        with FIGHT.checking():
            head = json.loads(self.store[self.key(id_)])
            require(lines and f"fight.{head['system']}." == self.prefix)
            shared = {key: head[key] for key in head if key not in _OWN}
            return shared | {"id": id_, "entries": [*map(json.loads, lines)]}

    def take(self, id_: str) -> Record:
        return FIGHT.load(self.document(id_))

    def put(self, record: Record) -> Changes:
        """The writes that make the stored fight equal to `record`.

        The header comes after the entries, because other tabs reload when they see it change.
        """
        key, count, changes = self.key(record.id), self._count(record.id), Changes()
        for number, line in enumerate(record.lines):
            if number >= count or self.store.get(f"{key}.{number}") != line:
                changes[f"{key}.{number}"] = line
        # `revision` tells apart two histories of the same length, played in two tabs.
        head = _header(self.store.get(key, ""))
        old = head.get("revision", "")
        revision = trails.digest(old, *changes.values(), length=16) if changes else old
        places = [n for n in range(count) if n >= len(record.lines) or f"{key}.{n}" in changes]
        lost = _trail((n, was) for n in places if (was := self.store.get(f"{key}.{n}")))
        kept = _trail((n, record.lines[n]) for n in places if n < len(record.lines))
        changes[key] = _noting(_head(record, revision), _dropped(head) + trails.beyond(lost, kept))
        return changes | {f"{key}.{number}": None for number in range(len(record.lines), count)}

    def copy(self, id_: str) -> Copy:
        """The fight exactly as it is stored, even if it is damaged."""
        head = _header(self.store[self.key(id_)])
        return _copy({"title": id_, **head}, list(self.lines(id_)), _dropped(head))

    def put_copy(self, id_: str, copy: Copy) -> Changes:
        """The writes that store `copy`. What goes comes first, to make room."""
        key, lines = self.key(id_), copy.value or []
        changes: Changes = {f"{key}.{n}": None for n in range(len(lines), self._count(id_))}
        entries = {f"{key}.{number}": line for number, line in enumerate(lines)}
        changes |= {at: line for at, line in entries.items() if self.store.get(at) != line}
        return changes | {key: stored_header(copy) if copy.exists else None}
