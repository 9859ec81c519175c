"""A turn that was played or proposed, as the fields of the turn's form."""

from sarkad import arena, d100
from sarkad.log import Action, Entry, Fight
from sarkad.record import Record
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.forms.spells import FIGURES
from sarkad_widgets.table.turn import spells


def spell_kind(name: str) -> str:
    """What the field `kind` holds for a spell that has a name."""
    return f"spell:{name}"


def action_fields(fight: Fight, action: Action) -> dict[str, str]:
    """Only those that the form asks for, with this action."""
    chosen: dict[str, object] = {"kind": action.kind, "target": action.target}
    own = spells.is_own(fight.actor, action)
    if isinstance(action, arena.Action) and action.kind == "boost":
        chosen["recipient"] = fight.active if action.recipient is None else action.recipient
        if not own:
            chosen |= {"stat": action.stat, "amount": action.amount}
    if isinstance(action, d100.Action) and action.is_attack:
        assert isinstance(fight, d100.Fight)
        attack = fight.rulings.attack(action.kind)
        chosen["location"] = action.location if attack.aimed else None
        chosen["distance"] = action.distance if attack.ranged else None
        if fight.actor.ambushing and not attack.is_spell:
            chosen["from_behind"] = action.from_behind
    if own:
        chosen["kind"] = spell_kind(action.spell)
    elif action.kind in FIGURES:
        chosen[action.kind] = action.spell and WORLD + action.spell
        if action.kind == "spell":
            chosen |= {"damage": 0, **spells.figures_of(action)}
    return {name: str(value) for name, value in chosen.items() if value is not None}


def played_fields(before: Fight, entry: Entry) -> dict[str, str]:
    """A logged turn or courage test: what was chosen, and the dice that were typed."""
    fields = action_fields(before, entry.action) if entry.action and entry.what != "courage" else {}
    if attack := entry.attack:
        fields["defence"] = attack.defence
        fields |= {"block_with": attack.block_with} if attack.block_with else {}
    for die, faces in entry.typed.items():
        names = (
            [f"die_{die}-{n}" for n in range(len(faces))] if die == "courage" else [f"die_{die}"]
        )
        fields |= {name: str(face) for name, face in zip(names, faces, strict=False) if face}
    for die, value in getattr(entry.action, "modifiers", {}).items():
        fields |= {f"sign_{die}": "1" if value > 0 else "-1", f"modifier_{die}": str(abs(value))}
    return fields


def undone_turn(record: Record) -> dict[str, str]:
    """The turn's fields as they were when the active fighter's undone turn was played."""
    for place, entry in enumerate(record.entries[record.played :], record.played):
        if entry.what not in ("override", "courage"):
            own = entry.actor == record.fight.actor.name
            return played_fields(record.entries[place - 1].fight, entry) if own else {}
    return {}
