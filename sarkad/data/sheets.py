"""Fighters and rulings, to and from the keys that scenarios use."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from sarkad import arena, d100
from sarkad.arena.sheet import MAX_GRADE
from sarkad.arena.sheet import STATS as ARENA_STATS
from sarkad.core import bounds
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.d100.sheet import PIECES, STATS, WEAPON_KINDS
from sarkad.data.fields import Fields, keyword, listed, name
from sarkad.log import Fighter

SARKAD_NUMBERS = ("max_health", "energy", "max_energy", *STATS)


def read_item(table: object) -> d100.Item:
    keys = ("defence", "durability")
    return d100.Item(**Fields(table, keys).numbers(*keys))


def read_weapon(table: object) -> d100.Weapon:
    numbers = ("attack", "defence", "durability", "range")
    fields = Fields(table, ("kind", *numbers))
    kind = fields.word("kind", WEAPON_KINDS) or "weapon"
    return d100.Weapon(kind=kind, **fields.numbers(*numbers))


def read_projectile(table: object) -> d100.Projectile:
    keys = ("attack", "range")
    return d100.Projectile(**Fields(table, keys).numbers(*keys))


def read_armour(table: object) -> d100.Armour:
    fields = Fields(table, PIECES)
    return d100.Armour(**{piece: fields.get(piece, read_item) for piece in PIECES})


EQUIPMENT: dict[str, Callable[[object], Any]] = {
    "weapon": read_weapon,
    "projectile": read_projectile,
    "shield": read_item,
    "armour": read_armour,
}
KEYS = {
    "sarkad": ("name", "side", "health", *SARKAD_NUMBERS, *EQUIPMENT, "conditions", "initiative"),
    "arena": ("name", "side", "health", *ARENA_STATS, "grade"),
}


def read_equipment(sheet: Mapping[str, Any]) -> dict[str, Any]:
    """Every slot of a Sarkad fighter, empty if `sheet` leaves it out."""
    fields = Fields({key: sheet[key] for key in EQUIPMENT if key in sheet}, EQUIPMENT)
    equipment = {key: fields.get(key, read) for key, read in EQUIPMENT.items()}
    return {**equipment, "armour": equipment["armour"] or d100.Armour()}


def read_rulings(table: object, defaults: Rulings = DEFAULT_RULINGS) -> Rulings:
    fields = Fields(table, SWITCHES)
    chosen: dict[str, Any] = {key: fields.word(key, SWITCHES[key]) for key in fields.values}
    return replace(defaults, **chosen)


def read_grade(value: object) -> float:
    return bounds.decimal(value, MAX_GRADE)


def _starting_conditions(value: object) -> frozenset[str]:
    return frozenset(keyword(each, ("bound",)) for each in listed(value))


def read_fighter(table: object, system: str) -> Fighter:
    """A fighter about to enter a fight."""
    fields = Fields(table, KEYS[system])
    identity = (
        fields.need("name", name),
        fields.need("health", lambda value: bounds.whole(value, 1)),
        fields.get("side", name) or "",
    )
    if system == "arena":
        grade = fields.get("grade", read_grade)
        return arena.Fighter(*identity, grade=grade, **fields.numbers(*ARENA_STATS))
    sheet: dict[str, Any] = read_equipment(fields.values) | fields.numbers(*SARKAD_NUMBERS)
    return d100.Fighter(
        identity[0],
        identity[1],
        side=identity[2],
        conditions=fields.get("conditions", _starting_conditions) or frozenset(),
        **sheet,
    )


def _given(value: Any) -> Any:
    """Equipment as nested tables, without what is absent."""
    if not hasattr(value, "__dict__"):
        return value
    return {key: _given(part) for key, part in vars(value).items() if part is not None}


def write_fighter(fighter: Fighter) -> dict[str, Any]:
    """The sheet that `read_fighter` reads, without what a fight has done to it."""
    system = "sarkad" if isinstance(fighter, d100.Fighter) else "arena"
    keys = (key for key in KEYS[system] if key not in ("conditions", "initiative"))
    values = {key: _given(getattr(fighter, key)) for key in keys}
    return {key: value for key, value in values.items() if value is not None and value != {}}
