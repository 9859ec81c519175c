"""Entries saved before version 3, which held neither a turn's action nor the overrides.

An entry is known by its own keys: a browser's fight may be old at its start and new at its end.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sarkad import d100
from sarkad.core.fields import keyed
from sarkad.core.steps import Step
from sarkad.log import Entry, Fight

_CONDITIONS = ("condition-on", "condition-off")
_EDITS = ("set", "renamed", "changes-side", "extra-on", "extra-off", *_CONDITIONS, "reward")
_KINDS = {
    **dict.fromkeys(_EDITS, "set"),
    "heals": "heal",
    "dispelled": "dispel",
    "draws": "draw",
    "joins": "add",
    "leaves": "remove",
    "rejoins": "rejoin",
    "placed": "reorder",
    "new-rulings": "rulings",
}


def _modifiers(entry: Entry) -> dict[str, int]:
    """Version 1 has them only in its steps. A courage test counts one for each member."""
    return {
        die: term.value // len(entry.faces[die])
        for die, step in entry.rolls.items()
        for term in step.terms
        if term.key == "modifier" and die in entry.faces
    }


def older_action(entry: Entry, data: dict[str, Any], before: Fight) -> dict[str, Any]:
    """Its `action`, as version 3 has it. The steps tell what the choices leave out."""
    action = dict(keyed(data.get("choices", {})))
    steps = {step.kind: step for step in entry.steps}
    if "target" in data:
        action["target"] = before.id_of(data["target"])
    if "boost" in steps:
        action["recipient"] = before.id_of(steps["boost"].who)
    if not isinstance(before, d100.Fight):
        return action
    if any(kind == entry.what and row.aimed for kind, row in d100.ATTACKS.items()):
        action["location"] = data.get("location", "body")
    if "surprised-from-behind" in steps:
        action["from_behind"] = True
    if entry.what == "courage":
        action["side"] = entry.actor
    modifiers = _modifiers(entry) | keyed(data.get("modifiers", {}))
    return action | {"force_wound": "forced-wound" in steps, "modifiers": modifiers}


def _own_steps(entry: Entry) -> Iterator[Step]:
    """What the arbiter did, without what merely came of it."""
    last = ""
    for step in entry.steps:
        derived = {"heals": _CONDITIONS, "new-rulings": ("reward",)}.get(last, ())
        if step.kind not in derived and (not step.rule or step.kind == "reward"):
            last = step.kind
            yield step


def _edit(steps: list[Step], after: Any) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for step in steps:
        if step.kind == "set":
            values[step.change.column] = step.change.new
        elif step.kind == "renamed":
            values[f"{step.detail}_name"] = after.name_of(step.detail)
        elif step.kind not in _CONDITIONS:
            key = {"changes-side": "side", "reward": "grade"}.get(step.kind, "extra")
            values[key] = getattr(after, key)
    gained, lost = ([s.detail for s in steps if s.kind == kind] for kind in _CONDITIONS)
    return {"values": values, "gained": gained, "lost": lost}


def older_overrides(entry: Entry, data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Its `overrides`, as version 3 has them."""
    fight, order = entry.fight, entry.fight.turns.order

    def deed(step: Step) -> tuple[str, str]:
        return _KINDS[step.kind], "" if step.kind == "placed" else step.who

    for (kind, who), group in groupby(_own_steps(entry), deed):
        steps, number = list(group), fight.id_of(who) if who else 0
        done: dict[str, Any] = {"kind": kind, "fighter": number}
        if kind == "set":
            done |= _edit(steps, fight.fighters[number])
        elif kind == "heal":
            # Version 1 holds only what was recovered.
            done["amount"] = data.get("choices", {}).get("amount", max(0, steps[0].value))
        elif kind == "add":
            done["before"] = next((n for n in order[order.index(number) :] if n < number), None)
        elif kind == "reorder":
            done["order"] = [fight.id_of(step.who) for step in steps]
        if kind == "draw":
            yield from (done | {"slot": step.detail, "place": step.value} for step in steps)
        else:
            yield done


def with_timers(changes: dict[str, Any]) -> dict[str, Any]:
    """A fighter's changes. The only timer used to be that of a fall, under its own key."""
    if "grounded_until" not in changes:
        return changes
    timer = (changes := dict(changes)).pop("grounded_until")
    return changes | {"timers": [["grounded", timer]] if timer else []}
