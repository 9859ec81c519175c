"""Entries saved before version 3, which held a turn's `choices` and not its action.

An entry is known by its own keys: a browser's fight may be old at its start and new at its end.
"""

from typing import Any

from sarkad import d100
from sarkad.core import bounds
from sarkad.data.fields import keyed
from sarkad.log import Entry, Fight


def older_healing(entry: Entry, data: dict[str, Any]) -> int:
    """Version 1 holds only what was recovered."""
    recovered = next((step.value for step in entry.steps if step.kind == "heals"), 0)
    return bounds.whole(keyed(data.get("choices", {})).get("amount", max(0, recovered)))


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
