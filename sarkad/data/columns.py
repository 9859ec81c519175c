"""A sheet as one flat row, the way forms and spreadsheets hold it."""

from collections.abc import Mapping
from typing import Any

from sarkad.games import EQUIPMENT

NAMES = {f"{slot}_name": (slot, "name") for slot in ("weapon", "projectile")}
INFLICTS = {f"{slot}_inflicts": (slot, "inflicts") for slot in ("weapon", "projectile")}
MAXIMA = {
    column.replace("_", "_max_"): (*path[:-1], "max_durability")
    for column, path in EQUIPMENT.items()
    if path[-1] == "durability"
}
_PATHS = EQUIPMENT | NAMES | INFLICTS | MAXIMA


def flatten(sheet: Mapping[str, Any]) -> dict[str, Any]:
    """From a scenario's fighter to a row. Spares and spells stay lists."""
    row = {key: value for key, value in sheet.items() if not isinstance(value, dict)}
    for column, path in _PATHS.items():
        value: Any = sheet
        for key in path:
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is not None:
            row[column] = value
    return row


def _is_stray(column: str, row: Mapping[str, Any]) -> bool:
    """A full durability alone does not make an item, and nor does what it inflicts."""
    if column in INFLICTS:
        own = (key for key, path in (EQUIPMENT | NAMES).items() if path[0] == INFLICTS[column][0])
        return all(row.get(key) is None for key in own)
    return column in MAXIMA and row.get(column.replace("_max", "")) is None


def nest(row: Mapping[str, Any]) -> dict[str, Any]:
    """From a row to a scenario's fighter. An item is there if any of its columns is filled."""
    sheet: dict[str, Any] = {}
    for column, value in row.items():
        if value is None or _is_stray(column, row):
            continue
        *parents, key = _PATHS.get(column, (column,))
        if parents and row.get(parents[0]) is not None:
            parents, key = [], column  # the Arena's weapon is a number, with its name beside it
        table = sheet
        for parent in parents:
            table = table.setdefault(parent, {})
        table[key] = value
    return sheet
