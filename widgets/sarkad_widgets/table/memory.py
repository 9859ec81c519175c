"""What each fighter chose last time, read from the log so that it survives a reload."""

from collections.abc import Collection, Iterator

from sarkad.log import Entry
from sarkad.record import Record

# Two rounds of the largest fight: far enough back, and the same cost at any length.
LOOK_BACK = 400


def _recent(record: Record) -> Iterator[Entry]:
    return reversed(record.entries[max(0, record.played - LOOK_BACK) : record.played])


def last_action(record: Record, kinds: Collection[str]) -> Entry | None:
    """The active fighter's latest entry of one of these kinds."""
    name = record.fight.actor.name
    return next(
        (each for each in _recent(record) if each.actor == name and each.what in kinds), None
    )


def last_defence(record: Record, name: str) -> Entry | None:
    defended = (each for each in _recent(record) if each.choices.get("defence", "none") != "none")
    return next((each for each in defended if each.target == name), None)


def number(entry: Entry | None, key: str) -> int:
    value = entry.choices.get(key) if entry else None
    return value if isinstance(value, int) else 0


def word(entry: Entry | None, key: str) -> str:
    return str(entry.choices.get(key, "")) if entry else ""
