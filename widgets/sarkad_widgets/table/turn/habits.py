"""What each fighter chose last time, read from the log so that it survives a reload."""

from collections.abc import Collection, Iterator

from sarkad.log import Entry
from sarkad.record import Record

# Two rounds of the largest fight: far enough back, and the same cost at any length.
LOOK_BACK = 400
# The fields of an action that the form has under the same name.
_CHOSEN = (
    *("target", "defence", "block_with", "distance", "from_behind"),
    *("damage", "stat", "amount", "recipient"),
)


def _recent(record: Record) -> Iterator[Entry]:
    return reversed(record.entries[max(0, record.played - LOOK_BACK) : record.played])


def last_action(record: Record, kinds: Collection[str]) -> Entry | None:
    """The active fighter's latest entry of one of these kinds."""
    name = record.fight.actor.name
    return next(
        (each for each in _recent(record) if each.actor == name and each.what in kinds), None
    )


def last_defence(record: Record, name: str) -> Entry | None:
    defended = (each for each in _recent(record) if each.attack and each.attack.defence != "none")
    return next((each for each in defended if each.target == name), None)


def spell_kind(name: str) -> str:
    """What the field `kind` holds for a spell that has a name."""
    return f"spell:{name}"


def dice_fields(entry: Entry) -> dict[str, str]:
    fields: dict[str, str] = {}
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
    turns = (e for e in record.entries[record.played :] if e.what not in ("override", "courage"))
    entry, fight = next(turns, None), record.fight
    if entry is None or entry.actor != fight.actor.name:
        return {}
    chosen = {name: getattr(entry.action, name, None) for name in _CHOSEN}
    chosen["kind"] = spell_kind(entry.spell) if entry.spell else entry.what
    chosen["location"] = entry.location or None
    if entry.what == "boost" and chosen["recipient"] is None:
        chosen["recipient"] = fight.active
    fields = {name: str(value) for name, value in chosen.items() if value is not None}
    return fields | dice_fields(entry)


def number(entry: Entry | None, key: str) -> int:
    return getattr(entry.action, key, 0) if entry else 0


def word(entry: Entry | None, key: str) -> str:
    return (getattr(entry.action, key, None) or "") if entry else ""
