"""Fighters and rulings, to and from the keys that scenarios use."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sarkad import arena, d100
from sarkad.arena.sheet import MAX_GRADE, SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.numbers import NUMBER_KEYS, ORIGINAL_NUMBERS, Numbers
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.data import shapes
from sarkad.data.fields import Fields, flag, keyword, listed, name, optional_name
from sarkad.games import ARENA, GAMES, SARKAD, Fighter, Game, game_of

read_item = shapes.table(d100.Item)
read_weapon = shapes.table(d100.Weapon, name=optional_name)
read_projectile = shapes.table(d100.Projectile, name=optional_name)
_arena_weapon = shapes.table(arena.Weapon, name=optional_name)

EQUIPMENT: dict[str, shapes.Reader[Any]] = {
    "weapon": read_weapon,
    "projectile": read_projectile,
    "shield": read_item,
    "armour": shapes.table(d100.Armour),
}
_PERSONAL = {"player": optional_name, "notes": bounds.notes, "character": optional_name}
BELONGINGS: dict[Game, dict[str, shapes.Reader[Any]]] = {
    SARKAD: {
        **_PERSONAL,
        "extra": flag,
        "spare_weapons": shapes.several(read_weapon),
        "spare_projectiles": shapes.several(read_projectile),
        "spells": shapes.several(shapes.table(d100.Spell, name=name)),
    },
    ARENA: {
        **_PERSONAL,
        **dict.fromkeys(SAVINGS, lambda value: bounds.whole(value, 0, bounds.MAX_SAVINGS)),
        "weapon_name": optional_name,
        "spare_weapons": shapes.several(_arena_weapon),
        "spells": shapes.several(shapes.table(arena.Spell, name=name)),
    },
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


def _sheet(fields: Fields, game: Game, least_health: int) -> dict[str, Any]:
    sheet = {
        "name": fields.need("name", name),
        "health": fields.need("health", lambda value: bounds.whole(value, least_health)),
        "side": fields.get("side", name),
        "grade": fields.get("grade", read_grade),
        **read_equipment(fields.values, game),
        **{key: fields.get(key, read) for key, read in BELONGINGS[game].items()},
    }
    numbers = ("max_health", *game.gauges, *game.stats)
    if not game.equipment and isinstance(fields.values.get("weapon"), dict):
        # The Arena's weapon in hand, written like a spare one.
        held = fields.need("weapon", _arena_weapon)
        sheet |= {"weapon": held.strength, "weapon_name": held.name or sheet["weapon_name"]}
    sheet |= fields.numbers(*(key for key in numbers if key not in sheet))
    return {key: value for key, value in sheet.items() if value is not None}


def _conditions(fields: Fields, known: tuple[str, ...]) -> frozenset[Any]:
    given = fields.get("conditions", lambda value: [keyword(c, known) for c in listed(value)])
    return frozenset(given or ())


def read_fighter(table: object, system: str) -> Fighter:
    """A fighter about to enter a fight."""
    game = GAMES[system]
    fields = Fields(table, game.keys + game.fight_keys)
    return game.fighter(**_sheet(fields, game, 1), conditions=_conditions(fields, ("bound",)))


def read_character(table: object, system: str) -> Fighter:
    """A sheet between fights. At 0 health with no condition given, they have just fallen."""
    game = GAMES[system]
    fields = Fields(table, (*game.keys, *game.fight_keys, "conditions"))
    sheet = _sheet(fields, game, 0)
    starting = ("bound",) if "conditions" in game.fight_keys else ()
    conditions = _conditions(fields, (*game.lasting, *starting))
    states = conditions.intersection(game.lasting)
    if len(states) > (0 if sheet["health"] else 1):
        with at("conditions"):
            raise MalformedError(
                Message("a character is down in one way only, and only at 0 health.")
            )
    if not sheet["health"]:
        if not sheet.get("max_health"):
            raise MalformedError(Message("at 0 health, give the maximum health too."))
        conditions |= states or {"unconscious" if sheet.get("extra") else game.lasting[0]}
    return game.fighter(**sheet, conditions=conditions)


def plain(value: Any) -> Any:
    """Equipment and spells as lists and nested tables, without what is absent or unnamed."""
    if type(value) is tuple:
        return [plain(each) for each in value]
    if not hasattr(value, "__dict__"):
        return value
    parts = vars(value)
    if isinstance(value, arena.Spell):
        parts = {k: parts[k] for k in ("name", *(("stat", "amount") if value.stat else ["damage"]))}
    return {key: plain(part) for key, part in parts.items() if part not in (None, "")}


def write_fighter(fighter: Fighter) -> dict[str, Any]:
    """The sheet that `read_fighter` reads, without the conditions and spells of a fight."""
    game = game_of(fighter)
    values = {key: plain(getattr(fighter, key)) for key in game.keys}
    if "max_health" not in game.columns and fighter.max_health == fighter.health:
        del values["max_health"]
    return {
        key: value
        for key, value in values.items()
        if value or (value not in (None, {}) and key not in game.belongings)
    }


def write_character(fighter: Fighter) -> dict[str, Any]:
    """The sheet that `read_character` reads, with the condition that outlasts a fight."""
    lasting = [each for each in game_of(fighter).lasting if each in fighter.conditions]
    return write_fighter(fighter) | ({"conditions": lasting} if lasting else {})
