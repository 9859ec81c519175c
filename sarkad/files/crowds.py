"""What a saved fight's header holds of its creatures and its corrections."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sarkad.core import bounds
from sarkad.core.errors import at
from sarkad.creatures import attack_tactics
from sarkad.data.fields import flag, keyed, listed
from sarkad.data.snapshots import read_entry, require
from sarkad.games import game_of
from sarkad.log import Entry
from sarkad.odds.tactics import GUARDS
from sarkad.record import MOST_CORRECTIONS, Crowd, Fork, Record, entry_line


def _write_fork(fork: Fork) -> dict[str, Any]:
    entries = [json.loads(line) for line in fork.lines]
    return {"place": fork.place, "at": fork.at, "played": fork.played, "entries": entries}


def write_extras(record: Record) -> dict[str, Any]:
    """Nothing, for a fight with neither."""
    parts = {
        "crowd": record.crowd != Crowd() and record.crowd._asdict(),
        "corrections": [*map(_write_fork, record.corrections)],
        "taken_back": [*map(_write_fork, record.taken_back)],
    }
    return {key: part for key, part in parts.items() if part}


def _names(names: object) -> tuple[str, ...]:
    require(len(listed(names)) <= bounds.MAX_FIGHTERS)
    return tuple(map(bounds.name, listed(names)))


def _read_crowd(data: object, record: Record) -> Crowd:
    given = Crowd(**{"creatures": [], "heroes": [], **keyed(data)})
    return Crowd(
        flag(given.playing),
        bounds.one_of(given.attack, ("", *attack_tactics(record.fight))),
        bounds.one_of(given.defence, GUARDS),
        _names(given.creatures),
        _names(given.heroes),
    )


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


def read_extras(document: dict[str, Any], record: Record) -> Record:
    with at("crowd"):
        crowd = _read_crowd(document.get("crowd", {}), record)
    with at("corrections"):
        behind = _read_forks(document.get("corrections", []), record.entries)
        ahead = _read_forks(document.get("taken_back", []), record.entries)
        require(len(behind) + len(ahead) <= MOST_CORRECTIONS)
        # Playing on drops what was undone, which a correction must not start from.
        stands = [record.played, *(fork.played for fork in reversed(behind))]
        require(all(fork.at <= played for fork, played in zip(behind[::-1], stands, strict=False)))
    return replace(record, crowd=crowd, corrections=behind, taken_back=ahead)
