"""What a saved fight holds of its corrections: the logs that undo and redo lead to."""

import json
from collections.abc import Sequence
from dataclasses import replace

from sarkad.core import bounds
from sarkad.data.codec import Document, require
from sarkad.data.fields import listed
from sarkad.data.snapshots import read_entry
from sarkad.games import game_of
from sarkad.log import Entry
from sarkad.record import MOST_CORRECTIONS, Fork, Record, entry_line


def write_fork(fork: Fork) -> Document:
    entries = [json.loads(line) for line in fork.lines]
    return {"place": fork.place, "at": fork.at, "played": fork.played, "entries": entries}


def _read_forks(data: object, log: Sequence[Entry]) -> tuple[Fork, ...]:
    """From the nearest, since each starts from the log that the one before leads to."""
    require(len(listed(data)) <= MOST_CORRECTIONS)
    forks: list[Fork] = []
    for each in reversed(listed(data)):
        at_ = bounds.whole(each["at"], 2, len(log))
        place = bounds.whole(each["place"], 1, at_ - 1)
        require(place + len(listed(each["entries"])) <= bounds.MAX_TURNS + 1)
        entries, lines = list(log[:place]), []
        for entry in each["entries"]:
            before = entries[-1].fight
            entries.append(read_entry(entry, before, game_of(before)))
            lines.append(entry_line(entries[-1], before))
        played = bounds.whole(each["played"], place + 1, len(entries))
        forks.insert(0, Fork(place, at_, played, tuple(entries[place:]), tuple(lines)))
        log = entries
    return tuple(forks)


def with_corrections(record: Record, document: Document) -> Record:
    behind = _read_forks(document.get("corrections", []), record.entries)
    ahead = _read_forks(document.get("taken_back", []), record.entries)
    require(len(behind) + len(ahead) <= MOST_CORRECTIONS)
    # Playing on drops what was undone, which a correction must not start from.
    stands = [record.played, *(fork.played for fork in reversed(behind))]
    require(all(fork.at <= played for fork, played in zip(behind[::-1], stands, strict=False)))
    return replace(record, corrections=behind, taken_back=ahead)
