"""A sheet as one flat row, the way forms and spreadsheets hold it."""

from collections.abc import Mapping
from typing import Any

from sarkad.arena.sheet import STATS as ARENA_STATS
from sarkad.catalogue import N_, _, sentence_case
from sarkad.d100.sheet import PIECES, STATS
from sarkad.text import words

# Each column of equipment, and where it goes in a scenario's fighter.
EQUIPMENT: dict[str, tuple[str, ...]] = {
    **{f"weapon_{k}": ("weapon", k) for k in ("kind", "attack", "defence", "durability", "range")},
    **{f"projectile_{key}": ("projectile", key) for key in ("attack", "range")},
    **{f"shield_{key}": ("shield", key) for key in ("defence", "durability")},
    **{f"{p}_{key}": ("armour", p, key) for p in PIECES for key in ("defence", "durability")},
}
COLUMNS = {
    "sarkad": ("name", "side", "health", "max_health", "energy", "max_energy", *STATS, *EQUIPMENT),
    "arena": ("name", "side", "health", *ARENA_STATS, "grade"),
}

_LABELS = {
    "weapon": N_("weapon strength"),
    "weapon_kind": N_("kind of weapon"),
    "weapon_attack": N_("weapon attack"),
    "weapon_defence": N_("weapon defence"),
    "weapon_durability": N_("weapon durability"),
    "weapon_range": N_("weapon range"),
    "projectile_attack": N_("projectile attack"),
    "projectile_range": N_("throwing range"),
    "shield_defence": N_("shield defence"),
    "shield_durability": N_("shield durability"),
    "head_defence": N_("head armour"),
    "body_defence": N_("body armour"),
    "arms_defence": N_("arm armour"),
    "legs_defence": N_("leg armour"),
    "head_durability": N_("head durability"),
    "body_durability": N_("body durability"),
    "arms_durability": N_("arm durability"),
    "legs_durability": N_("leg durability"),
}


def label(column: str) -> str:
    return sentence_case(_(_LABELS[column])) if column in _LABELS else words.label(column)


def flatten(sheet: Mapping[str, Any]) -> dict[str, Any]:
    """From a scenario's fighter to a row."""
    row = {key: value for key, value in sheet.items() if not isinstance(value, dict)}
    for column, path in EQUIPMENT.items():
        value: Any = sheet
        for key in path:
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is not None:
            row[column] = value
    return row


def nest(row: Mapping[str, Any]) -> dict[str, Any]:
    """From a row to a scenario's fighter. An item is there if any of its columns is filled."""
    sheet: dict[str, Any] = {}
    for column, value in row.items():
        if value is None:
            continue
        *parents, key = EQUIPMENT.get(column, (column,))
        table = sheet
        for parent in parents:
            table = table.setdefault(parent, {})
        table[key] = value
    return sheet
