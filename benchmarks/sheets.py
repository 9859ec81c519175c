"""Random Sarkad sheets of each sort, for the expert's benchmarks."""

import random
from dataclasses import replace
from typing import Any

from sarkad import d100
from sarkad.d100.sheet import PIECES, STATS, WEAPON_KINDS

SORTS = ("fighter", "caster", "archer", "extra")
HEALTHS = {"small": (3, 15), "usual": (20, 60), "large": (100, 250)}


def random_sheet(chance: random.Random) -> d100.Fighter:
    """Around the samples' range, and as often with an item as without."""
    roll = chance.randint

    def item(most: int) -> d100.Item | None:
        wear = chance.choice([None, roll(2, 10), roll(2, 10)])
        return d100.Item(defence=roll(1, most), durability=wear) if roll(0, 1) else None

    weapon = d100.Weapon(
        kind=chance.choice(WEAPON_KINDS),
        attack=roll(4, 16),
        defence=roll(0, 5),
        durability=chance.choice([None, roll(3, 12)]),
        range=chance.choice([None, None, 30]),
    )
    stats: dict[str, Any] = {stat: roll(5, 25) for stat in STATS} | {"magic_defence": roll(0, 4)}
    return replace(
        d100.Fighter("?", roll(20, 60), energy=roll(4, 15), **stats),
        weapon=weapon if roll(0, 9) else None,
        projectile=None if roll(0, 2) else d100.Projectile(attack=roll(2, 8), range=8),
        shield=item(7),
        armour=d100.Armour(**{piece: item(5) for piece in PIECES}),
        spells=() if roll(0, 5) else (d100.Spell("Spell", roll(3, 10)),),
    )


def sheet_of(sort: str, health: str, chance: random.Random) -> d100.Fighter:
    roll, sheet = chance.randint, random_sheet(chance)
    changes: dict[str, Any] = dict.fromkeys(("health", "max_health"), roll(*HEALTHS[health]))
    changes["extra"] = sort == "extra"
    if sort == "caster":
        spells = [d100.Spell("Bolt", roll(6, 20))]
        spells += [d100.Spell("Blast", roll(15, 30), energy=roll(2, 5))] * roll(0, 1)
        changes |= {"spells": tuple(spells), "attack": roll(2, 10), "extra": not roll(0, 3)}
    elif sort == "archer":
        bow = d100.Weapon(attack=roll(4, 12), range=30, durability=chance.choice([None, 3, 8]))
        knives = (d100.Weapon(attack=roll(3, 8)),) * roll(0, 1)
        arrow = d100.Projectile(attack=roll(2, 8))
        changes |= {"weapon": bow, "projectile": arrow, "spare_weapons": knives}
    return replace(sheet, **changes)
