"""A saved fight's log, and those that undo and redo lead to across its corrections."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.core.fields import listed
from sarkad.data.codec import Document, require
from sarkad.data.entries import read_entry
from sarkad.games import Game, game_named, game_of
from sarkad.log import Entry
from sarkad.record import MOST_CORRECTIONS, Fork, Record, entry_line


def write_fork(fork: Fork) -> Document:
    entries = [json.loads(line) for line in fork.lines]
    return {"place": fork.place, "at": fork.at, "played": fork.played, "entries": entries}


def _read_entries(
    data: object, earlier: Sequence[Entry], game: Game
) -> tuple[tuple[Entry, ...], tuple[str, ...]]:
    """Those that follow the `earlier` ones, and their lines as they are written today."""
    require(len(earlier) + len(listed(data)) <= bounds.MAX_TURNS + 1)
    before, entries, lines = earlier[-1].fight if earlier else None, [], []
    for number, each in enumerate(listed(data), len(earlier) + 1):
        with at(Message("entry {number}", number=number)):
            entries.append(entry := read_entry(each, before, game))
        lines.append(entry_line(entry, before))
        before = entry.fight
    return tuple(entries), tuple(lines)


def _read_forks(data: object, log: Sequence[Entry]) -> tuple[Fork, ...]:
    """From the nearest, since each starts from the log that the one before leads to."""
    require(len(listed(data)) <= MOST_CORRECTIONS)
    forks: list[Fork] = []
    for each in reversed(listed(data)):
        at_ = bounds.whole(each["at"], 2, len(log))
        place = bounds.whole(each["place"], 1, at_ - 1)
        entries, lines = _read_entries(each["entries"], log[:place], game_of(log[0].fight))
        log = (*log[:place], *entries)
        played = bounds.whole(each["played"], place + 1, len(log))
        forks.insert(0, Fork(place, at_, played, entries, lines))
    return tuple(forks)


def _with_corrections(record: Record, document: Document) -> Record:
    behind = _read_forks(document.get("corrections", []), record.entries)
    ahead = _read_forks(document.get("taken_back", []), record.entries)
    require(len(behind) + len(ahead) <= MOST_CORRECTIONS)
    # Playing on drops what was undone, which a correction must not start from.
    stands = [record.played, *(fork.played for fork in reversed(behind))]
    require(all(fork.at <= played for fork, played in zip(behind[::-1], stands, strict=False)))
    return replace(record, corrections=behind, taken_back=ahead)


def read_log(document: Document) -> Record:
    """The fight without the arbiter's settings."""
    require(re.fullmatch(r"[0-9a-z]{1,40}", document["id"]) and document["entries"])
    entries, lines = _read_entries(document["entries"], (), game_named(document["system"]))
    title, seed = bounds.name(document["title"]), bounds.name(document["seed"])
    played = bounds.whole(document["played"], 1, len(entries))
    record = Record(document["id"], title, seed, entries, lines, played)
    with at("corrections"):
        return _with_corrections(record, document)
