"""A logged override, made again. Its steps say what was done, and its fight holds the details."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sarkad import overrides
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError, MalformedError
from sarkad.core.steps import Refusal, Step
from sarkad.games import Condition
from sarkad.log import Entry, Fight

_CONDITIONS = ("condition-on", "condition-off")
_MARKS = ("extra-on", "extra-off")
_EDITS = ("set", "renamed", "changes-side", *_MARKS, *_CONDITIONS, "reward")


def _orders(entry: Entry) -> Iterator[tuple[str, str, list[Step]]]:
    """Each thing that the arbiter did, to whom, and its steps: without what merely came of it."""
    own, last = [], ""
    for step in entry.steps:
        derived = {"heals": _CONDITIONS, "new-rulings": ("reward",)}.get(last, ())
        if step.kind not in derived and (not step.rule or step.kind == "reward"):
            own.append(step)
            last = step.kind

    def order(step: Step) -> tuple[str, str]:
        return "edit" if step.kind in _EDITS else step.kind, step.who * (step.kind != "placed")

    for (kind, who), steps in groupby(own, order):
        yield kind, who, list(steps)


def _edit(entry: Entry, fight: Fight, who: str, steps: Sequence[Step]) -> Entry:
    fighter, after = fight[who], entry.fight[who]
    changes = (step.change for step in steps if step.kind == "set")
    values: dict[str, Any] = {column: new for column, _old, new in changes}
    conditions: set[Condition] = set(fighter.conditions)
    for step in steps:
        named = {each for each in fighter.CONDITIONS if each == step.detail}
        if step.kind == "changes-side":
            values["side"] = after.side
        elif step.kind in _MARKS:
            values["extra"] = step.kind == "extra-on"
        elif step.kind == "renamed":
            values[f"{step.detail}_name"] = after.name_of(step.detail)
        elif step.kind == "reward":
            values["grade"] = overrides.values_of(after).get("grade")
        elif step.kind in _CONDITIONS:
            conditions = conditions | named if step.kind == "condition-on" else conditions - named
    return overrides.set_values(fight, fight.id_of(who), values, conditions)


def _join(entry: Entry, fight: Fight, who: str) -> Entry:
    order = entry.fight.turns.order
    later = order[order.index(entry.fight.id_of(who)) + 1 :]
    ahead_of = next((number for number in later if number < len(fight.fighters)), None)
    return overrides.add(fight, entry.fight[who], ahead_of)


def _again(entry: Entry, fight: Fight, kind: str, who: str, steps: list[Step]) -> Entry:
    match kind:
        case "edit":
            return _edit(entry, fight, who, steps)
        case "heals":
            return overrides.heal(fight, fight.id_of(who), entry.healing)
        case "dispelled":
            return overrides.dispel(fight, fight.id_of(who))
        case "draws":
            return overrides.draw(fight, fight.id_of(who), steps[0].detail, steps[0].value)
        case "joins":
            return _join(entry, fight, who)
        case "leaves":
            return overrides.remove(fight, fight.id_of(who))
        case "rejoins":
            return overrides.rejoin(fight, fight.id_of(who))
        case "placed":
            return overrides.reorder(fight, [fight.id_of(step.who) for step in steps])
        case "new-rulings":
            return overrides.set_rulings(fight, entry.fight.rulings)
    raise MalformedError(Message("The log does not say enough to play it again."))


def override_again(entry: Entry, before: Fight, fight: Fight) -> Entry | None:
    """`entry`, which was made on `before`, made on `fight`. None if it has nothing left to do."""
    if fight.over and not before.over:
        raise IllegalError(Refusal("over", fight.END_RULE))
    if before.over and not fight.over and any(step.kind == "reward" for step in entry.steps):
        raise IllegalError(Message("The fight is no longer over, so it cannot be graded yet."))
    made = []
    for order in _orders(entry):
        made.append(_again(entry, fight, *order))
        fight = made[-1].fight
    changes = [each for each in made if each.steps]
    return overrides.combined(changes) if changes else None
