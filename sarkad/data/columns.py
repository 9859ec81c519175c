"""A sheet as one flat row, the way forms and spreadsheets hold it."""

from collections.abc import Mapping
from typing import Any

from sarkad.arena.sheet import STATS as ARENA_STATS
from sarkad.d100.sheet import PIECES, STATS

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
