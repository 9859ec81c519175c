"""What each fighter chose last time, read from the log so that it survives a reload."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from sarkad import arena, d100
from sarkad.log import Action, Entry
from sarkad.odds.repertoire import is_helpful
from sarkad.record import Record

# Two rounds of the largest fight: far enough back, and the same cost at any length.
LOOK_BACK = 400

A = TypeVar("A", d100.Action, arena.Action)


def _recent(record: Record) -> Iterator[Entry]:
    return reversed(record.entries[max(0, record.played - LOOK_BACK) : record.played])


def last_action(record: Record, kinds: Collection[str]) -> Entry | None:
    """The active fighter's latest entry of one of these kinds."""
    name = record.fight.actor.name
    return next(
        (each for each in _recent(record) if each.actor == name and each.what in kinds), None
    )


def last_aimed(record: Record, action: Action) -> Entry | None:
    """The active fighter's latest entry with a target. Help and harm each have their own."""
    actor, rulings = record.fight.actor, record.fight.rulings
    own = (each for each in _recent(record) if each.actor == actor.name and each.target)
    kindly = is_helpful(actor, action, rulings)
    return next(
        (e for e in own if e.action and is_helpful(actor, e.action, rulings) == kindly), None
    )


def last_defence(record: Record, name: str) -> d100.Action | None:
    """The latest attack against which this fighter defended."""
    attacks = (each.attack for each in _recent(record) if each.target == name)
    return next((each for each in attacks if each and each.defence != "none"), None)


def last_choices(record: Record, action: A) -> A:
    """The active fighter's latest action of this kind, or else this one."""
    last = last_action(record, [action.kind])
    return last.action if last and isinstance(last.action, type(action)) else action
