"""Example characters. The original rules contain no sheets: these figures are the book's own."""

from sarkad import arena
from sarkad.d100 import Armour, Fighter, Item, Projectile, Weapon

AUDE = Fighter(
    "Aude", 40, energy=10, attack=22, defence=10, dexterity=15, speed=12, physique=14, courage=10,
    weapon=Weapon(kind="sword", attack=12, defence=4, durability=10),
)  # fmt: skip
BRAN = Fighter(
    "Bran", 45, energy=10, attack=18, defence=8, dexterity=10, speed=14, physique=20, courage=12,
    magic_defence=3,
    weapon=Weapon(attack=14, defence=3, durability=6),
    shield=Item(defence=6, durability=8),
    armour=Armour(
        head=Item(defence=2, durability=5),
        body=Item(defence=5, durability=5),
        arms=Item(defence=1, durability=5),
        legs=Item(defence=3, durability=5),
    ),
)  # fmt: skip
CELIA = Fighter(
    "Célia", 32, energy=12, attack=16, defence=9, dexterity=24, speed=18, physique=12, courage=8,
    weapon=Weapon(attack=9, defence=1, durability=4, range=30),
    projectile=Projectile(attack=6, range=8),
    armour=Armour(body=Item(defence=2, durability=4)),
)  # fmt: skip
LOUP = Fighter("Loup", 10, energy=3, attack=10)
BRIGAND = Fighter(
    "Brigand", 30, energy=7, attack=16, defence=6, dexterity=8, speed=8, physique=12, courage=5,
    weapon=Weapon(attack=6, defence=2, durability=4),
    shield=Item(defence=4, durability=1),
    armour=Armour(body=Item(defence=3, durability=4)),
)  # fmt: skip

ILSE = arena.Fighter("Ilse", 100, strength=50, weapon=10, endurance=45, dexterity=60, speed=30)
OGRE = arena.Fighter("Ogre", 60, strength=55, weapon=5, endurance=40, dexterity=50, speed=20)
KOBOLD = arena.Fighter("Kobold", 45, strength=45, weapon=8, endurance=35, dexterity=65, speed=40)
GOLEM = arena.Fighter("Golem", 190, strength=62, weapon=0, endurance=70, dexterity=45, speed=5)
# Ilse's own sheet has no spells, so that the examples of attacks need none. She spars with these.
ILSE_SPELLS = (
    arena.Spell("Ignis", damage=10),
    arena.Spell("Vigor", stat="strength", amount=10),
    arena.Spell("Petra", stat="endurance", amount=10),
)

SARKAD_SAMPLES = (AUDE, BRAN, CELIA, LOUP, BRIGAND)
ARENA_SAMPLES = (ILSE, OGRE, KOBOLD, GOLEM)

__all__ = [
    "ARENA_SAMPLES",
    "AUDE",
    "BRAN",
    "BRIGAND",
    "CELIA",
    "GOLEM",
    "ILSE",
    "ILSE_SPELLS",
    "KOBOLD",
    "LOUP",
    "OGRE",
    "SARKAD_SAMPLES",
]
