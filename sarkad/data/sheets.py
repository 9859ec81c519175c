"""Fighters and rulings, to and from the keys that scenarios use."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from sarkad import d100
from sarkad.arena.sheet import MAX_GRADE
from sarkad.core import bounds
from sarkad.core.numbers import NUMBER_KEYS, ORIGINAL_NUMBERS, Numbers
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.d100.sheet import PIECES, WEAPON_KINDS
from sarkad.data.fields import Fields, keyword, listed, name
from sarkad.games import GAMES, Game, game_of
from sarkad.log import Fighter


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


def read_equipment(sheet: Mapping[str, Any], game: Game) -> dict[str, Any]:
    """Every slot that the game has, empty if `sheet` leaves it out."""
    if not game.equipment:
        return {}
    fields = Fields({key: sheet[key] for key in EQUIPMENT if key in sheet}, EQUIPMENT)
    equipment = {key: fields.get(key, read) for key, read in EQUIPMENT.items()}
    return {**equipment, "armour": equipment["armour"] or d100.Armour()}


def read_rulings(table: object, defaults: Rulings = DEFAULT_RULINGS) -> Rulings:
    fields = Fields(table, SWITCHES)
    chosen: dict[str, Any] = {key: fields.word(key, SWITCHES[key]) for key in fields.values}
    return replace(defaults, **chosen)


def read_numbers(table: object, defaults: Numbers = ORIGINAL_NUMBERS) -> Numbers:
    return replace(defaults, **Fields(table, NUMBER_KEYS).values)


def read_grade(value: object) -> float:
    return bounds.decimal(value, MAX_GRADE)


def _starting_conditions(value: object) -> frozenset[str]:
    return frozenset(keyword(each, ("bound",)) for each in listed(value))


def read_fighter(table: object, system: str) -> Fighter:
    """A fighter about to enter a fight."""
    game = GAMES[system]
    fields = Fields(table, game.keys + game.fight_keys)
    sheet = {
        "name": fields.need("name", name),
        "health": fields.need("health", lambda value: bounds.whole(value, 1)),
        "side": fields.get("side", name),
        "grade": fields.get("grade", read_grade),
        **read_equipment(fields.values, game),
        **fields.numbers(*game.gauges, *game.stats),
        "conditions": fields.get("conditions", _starting_conditions),
    }
    return game.fighter(**{key: value for key, value in sheet.items() if value is not None})


def _given(value: Any) -> Any:
    """Equipment as nested tables, without what is absent."""
    if not hasattr(value, "__dict__"):
        return value
    return {key: _given(part) for key, part in vars(value).items() if part is not None}


def write_fighter(fighter: Fighter) -> dict[str, Any]:
    """The sheet that `read_fighter` reads, without what a fight has done to it."""
    values = {key: _given(getattr(fighter, key)) for key in game_of(fighter).keys}
    return {key: value for key, value in values.items() if value is not None and value != {}}
