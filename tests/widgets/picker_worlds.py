"""Worlds for the pickers' tests."""

from dataclasses import replace

from sarkad import arena, d100
from sarkad.world import Listing, World
from sarkad_widgets import settings

GUARD = d100.Fighter("Garde", 35, energy=9, attack=28, weapon=d100.Weapon(attack=14, name="Pique"))
WITCH = d100.Fighter("Sorcière", 20, energy=9, spells=(d100.Spell("Givre", 11),))
TROLL = arena.Fighter("Troll", 80, strength=58, weapon=4, endurance=48, dexterity=30, speed=10)
SMALL = {
    ("sarkad", "creature"): {"Garde": GUARD, "Sorcière": WITCH},
    ("sarkad", "weapon"): {"Hallebarde": d100.Weapon(name="Hallebarde", attack=24, defence=3)},
    ("sarkad", "projectile"): {"Hachette": d100.Projectile(name="Hachette", attack=9, range=12)},
    ("sarkad", "shield"): {"Pavois": d100.Item(defence=11)},
    ("sarkad", "armour"): {"Cuirasse": d100.Armour(body=d100.Item(defence=13, durability=7))},
    ("sarkad", "spell"): {"Foudre": d100.Spell("Foudre", 23)},
    ("arena", "creature"): {"Troll": TROLL},
    ("arena", "weapon"): {"Trident": arena.Weapon("Trident", 17)},
    ("arena", "spell"): {
        "Trait": arena.Spell("Trait", damage=7),
        "Hâte": arena.Spell("Hâte", stat="dexterity", amount=6),
    },
}


def book_of(rows):
    """Run a block in a book whose world has `rows`, by game and kind and then by name."""
    listings = (Listing(*key, *row) for key, named in rows.items() for row in named.items())
    return settings.using(settings.Settings(world=World(tuple(listings))))


def large(count):
    """`SMALL`, then `count` numbered copies of each first row."""
    rows = {}
    for key, named in SMALL.items():
        name, first = next(iter(named.items()))
        copies = (f"{name} {number}" for number in range(count))
        rows[key] = named | {each: _named(first, each) for each in copies}
    return rows


def _named(figures, name):
    return replace(figures, name=name) if hasattr(figures, "name") else figures
