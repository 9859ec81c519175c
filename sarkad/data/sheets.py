"""Fighters and rulings, to and from the keys that scenarios use."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass, replace
from functools import partial
from typing import Any

from sarkad import arena, d100
from sarkad.arena.sheet import MAX_GRADE, SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fields import Fields, keyword, listed, name, optional_name
from sarkad.core.house import NO_HOUSE, House
from sarkad.core.numbers import NUMBER_KEYS, ORIGINAL_NUMBERS, Numbers
from sarkad.core.order import Timer
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.data import shapes
from sarkad.games import GAMES, Fighter, Game, game_of

SLOTS = ("weapon", "projectile", "shield", "armour")
# For each game, a reader for each of a fighter's fields.
READERS = {
    game: shapes.fields_of(
        game.fighter,
        name=name,
        timers=listed,
        side=name,
        notes=bounds.notes,
        conditions=lambda value: frozenset(listed(value)),
        grade=shapes.optional(partial(bounds.decimal, high=MAX_GRADE)),
        **dict.fromkeys(("player", "character", "weapon_name"), optional_name),
        **dict.fromkeys(SAVINGS, partial(bounds.whole, high=bounds.MAX_SAVINGS)),
    )
    for game in GAMES.values()
}
_arena_weapon = shapes.table(arena.Weapon)


def read_equipment(sheet: Mapping[str, Any], game: Game) -> dict[str, Any]:
    """Every slot that the game has, empty if `sheet` leaves it out."""
    slots = {slot: sheet.get(slot, {} if slot == "armour" else None) for slot in SLOTS}
    return Fields(slots, SLOTS).read(READERS[game]) if game.equipment else {}


def read_rulings(table: object, defaults: Rulings = DEFAULT_RULINGS) -> Rulings:
    readers = {switch: shapes.word(values) for switch, values in SWITCHES.items()}
    return replace(defaults, **Fields(table, SWITCHES).read(readers))


def read_numbers(table: object, defaults: Numbers = ORIGINAL_NUMBERS) -> Numbers:
    return replace(defaults, **Fields(table, NUMBER_KEYS).values)


def _sheet(fields: Fields, game: Game, least_health: int, states: Sequence[str]) -> dict[str, Any]:
    fields.need("name", name)
    fields.need("health", partial(bounds.whole, low=least_health))
    readers = {key: READERS[game][key] for key in game.keys}
    readers["conditions"] = lambda value: [keyword(each, states) for each in listed(value)]
    if game.equipment or not isinstance(fields.values.get("weapon"), dict):
        return fields.read(readers)
    # The Arena's weapon in hand, written like a spare one.
    sheet = fields.read(readers | {"weapon": _arena_weapon})
    held = sheet["weapon"]
    return sheet | {"weapon": held.strength} | ({"weapon_name": held.name} if held.name else {})


def read_fighter(table: object, system: str, house: House = NO_HOUSE, number: int = 0) -> Fighter:
    """A fighter about to enter a fight, with the id `number`. A house condition starts whole."""
    game = GAMES[system]
    fields = Fields(table, game.keys + game.fight_keys)
    turns = {row.key: row.turns for row in house.conditions}
    sheet = _sheet(fields, game, 1, ("bound", *turns))
    if borne := sorted(key for key in turns if key in sheet.get("conditions", ())):
        sheet["timers"] = tuple((key, Timer(number, turns[key])) for key in borne)
    return game.fighter(**sheet)


def read_character(table: object, system: str) -> Fighter:
    """A sheet between fights. At 0 health with no condition given, they have just fallen."""
    game = GAMES[system]
    fields = Fields(table, (*game.keys, *game.fight_keys, "conditions"))
    starting = ("bound",) if "conditions" in game.fight_keys else ()
    sheet = _sheet(fields, game, 0, (*game.lasting, *starting))
    conditions = frozenset(sheet.pop("conditions", ()))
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
    if not is_dataclass(value):
        return value
    parts = vars(value)
    if isinstance(value, arena.Spell | d100.Spell):
        # What it does is written even if it is 0.
        does = "amount" if parts.get("stat") else "heal" if value.heal else "damage"
        parts = {key: part for key, part in parts.items() if part or key == does}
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
