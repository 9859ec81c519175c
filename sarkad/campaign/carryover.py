"""What carries over from a fight, as flat values: numbers, and words for states and weapons.

The keys are `health`, `energy`, `state`, `experience`, `copper`, `weapon` and `projectile` for
what is in hand, and `wear/<item>` for each item whose durability is tracked.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from sarkad import arena, d100
from sarkad.arena.sheet import SAVINGS
from sarkad.d100.sheet import DRAWN, SLOTS
from sarkad.games import Fighter, game_of

Values = Mapping[str, int | str]
WEAR = "wear/"


def state_of(fighter: Fighter) -> str:
    """The condition that outlasts the fight. One who left it at 0 health falls all the same."""
    lasting = game_of(fighter).lasting
    fallen = "" if fighter.health else lasting[0]
    return next((each for each in lasting if each in fighter.conditions), fallen)


def _in_hand(fighter: Fighter, slot: str) -> Any:
    if isinstance(fighter, d100.Fighter):
        return getattr(fighter, slot)
    armed = slot == "weapon" and (fighter.weapon or fighter.weapon_name)
    return arena.Weapon(fighter.weapon_name, fighter.weapon) if armed else None


def _rank(thing: Any) -> tuple[list[int], str]:
    figures = [getattr(thing, key, 0) or 0 for key in ("attack", "strength", "defence", "range")]
    return figures, getattr(thing, "inflicts", "")


def owned(fighter: Fighter, slot: str) -> dict[str, Any]:
    """Weapons or projectiles, the one in hand first, by a key that drawing them does not change.

    They are known by name. Namesakes are ranked by their figures.
    """
    things = [_in_hand(fighter, slot), *getattr(fighter, f"spare_{slot}s", ())]
    things = [each for each in things if each]
    ranks, keys = Counter[str](), {}
    for place in sorted(range(len(things)), key=lambda n: _rank(things[n])):
        name = things[place].name or getattr(things[place], "kind", slot)
        ranks[name] += 1
        keys[place] = f"{ranks[name]}/{name}"
    return {keys[place]: thing for place, thing in enumerate(things)}


def tracked(fighter: Fighter) -> dict[str, Any]:
    """The items that wear, by their key."""
    if not isinstance(fighter, d100.Fighter):
        return {}
    items = owned(fighter, "weapon") | {s: fighter.item(s) for s in SLOTS if s != "weapon"}
    return {WEAR + key: item for key, item in items.items() if item and item.durability is not None}


def carried(fighter: Fighter) -> dict[str, int | str]:
    values: dict[str, int | str] = {key: level for key, (level, _top) in fighter.gauges.items()}
    values["state"] = state_of(fighter)
    values |= {key: item.durability for key, item in tracked(fighter).items()}
    for slot in DRAWN:
        values[slot] = next(iter(owned(fighter, slot))) if _in_hand(fighter, slot) else ""
    return values | {key: getattr(fighter, key) for key in SAVINGS if hasattr(fighter, key)}


def maxima(character: Fighter) -> dict[str, int]:
    wear = {key: item.max_durability or item.durability for key, item in tracked(character).items()}
    return {key: top for key, (_level, top) in character.gauges.items()} | wear


def made_good(before: Fighter, after: Fighter) -> Values:
    """What has gone back to its maximum, and from what. To be raised counts as full healing."""
    old, new = carried(before), carried(after)
    keys = [key for key, top in maxima(after).items() if int(old.get(key, top)) < top == new[key]]
    if "health" in keys or (old["state"] and not new["state"]):
        keys += ["health", "state"]
    return {key: old[key] for key in keys}


def _with_wear(character: d100.Fighter, values: Values) -> d100.Fighter:
    full = maxima(character)

    def worn(key: str, item: Any) -> Any:
        if (key := WEAR + key) not in full:
            return item
        return replace(item, durability=values[key], max_durability=full[key])

    weapons = [worn(key, item) for key, item in owned(character, "weapon").items()]
    held = weapons.pop(0) if character.weapon else None
    character = replace(character, weapon=held, spare_weapons=tuple(weapons))
    for slot in (slot for slot in SLOTS if slot != "weapon"):
        character = character.with_item(slot, worn(slot, character.item(slot)))
    return character


def with_carried(character: Fighter, changes: Values) -> Fighter:
    values = {**carried(character), **changes}
    numbers = {key: values[key] for key in (*character.gauges, *SAVINGS) if key in values}
    changed: Callable[..., Fighter] = replace
    character = changed(character, conditions={values["state"]} - {""}, **numbers)
    if isinstance(character, d100.Fighter):
        character = _with_wear(character, values)
    for slot in DRAWN:
        spares = list(owned(character, slot))[bool(_in_hand(character, slot)) :]
        if values[slot] in spares:
            character = character.drawing(slot, spares.index(str(values[slot])))
    return character
