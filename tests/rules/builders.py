"""Fighters and short fights whose numbers are easy to follow by hand.

Every stat differs from the others, so a formula that reads the wrong one gives a wrong total.
"""

from sarkad import Rulings, arena, d100
from sarkad.d100 import Action, Armour, Item, Projectile, Weapon

SWORD = Weapon(kind="sword", attack=12, defence=4, durability=10)
AXE = Weapon(attack=14, defence=3, durability=6)
STOOL = Weapon(kind="object", attack=3, defence=2, durability=4)
BOW = Weapon(attack=8, range=30)
ARROW = Projectile(attack=3)
KNIFE = Projectile(attack=6, range=5)
SHIELD = Item(defence=6, durability=8)
BROKEN = Item(defence=9, durability=0)
BARE = Armour()
MAIL = Armour(  # 11 in all
    head=Item(defence=2, durability=5),
    body=Item(defence=5, durability=5),
    arms=Item(defence=1, durability=5),
    legs=Item(defence=3, durability=5),
)


def aude(**changes):
    """Unarmoured. Her sword: roll +34, damage 12 + 5 = 17. Her fists: roll +52, damage 11."""
    sheet = {"name": "Aude", "health": 40, "energy": 10, "attack": 22, "defence": 7}
    sheet |= {"dexterity": 15, "speed": 12, "physique": 13, "courage": 9, "weapon": SWORD}
    return d100.Fighter(**sheet | changes)


def bran(**changes):
    """In mail. Dodge +11, shield block +20, axe block +10, endure +28. His axe: +32, damage 18."""
    sheet = {"name": "Bran", "health": 45, "energy": 10, "attack": 18, "defence": 8}
    sheet |= {"dexterity": 10, "speed": 14, "physique": 20, "courage": 12, "magic_defence": 3}
    return d100.Fighter(**sheet | {"weapon": AXE, "shield": SHIELD, "armour": MAIL} | changes)


def comatose(**changes):
    return bran(**{"health": 0, "max_health": 45, "conditions": {"coma"}} | changes)


def risen(**changes):
    return comatose(**{"conditions": {"risen"}, "survived": True} | changes)


def extra(name, side, **changes):
    return d100.Fighter(**{"name": name, "side": side, "health": 30, "energy": 10} | changes)


def strike(kind="armed", by=None, on=None, dice=None, rulings=None, **choices):
    """Aude attacks Bran. The attack die is 90; any other die must be given if it is rolled."""
    faces = {"attack": 90} | (dice or {})
    action = Action.lenient(kind, **choices)
    return d100.exchange(by or aude(), on or bran(), action, faces, Rulings(**rulings or {}))


def begin(*fighters, ambush=None, **rulings):
    """A Sarkad fight, Aude against Bran by default, in which they act in the order given."""
    fighters = fighters or (aude(), bran())
    dice = {"initiative": [100 - 19 * place for place in range(len(fighters))]}
    return d100.start(fighters, dice, ambush=ambush, rulings=Rulings(**rulings))[0]


def turn(fight, kind, target=None, dice=None, **choices):
    """The Sarkad fight after one more action."""
    action = Action.lenient(kind, target and fight.id_of(target), **choices)
    return fight.play(action, {"attack": 90} | (dice or {}))[0]


def ana(**changes):
    """The first duellist of the Arena's original examples."""
    sheet = {"name": "Ana", "health": 100, "strength": 50, "weapon": 10, "endurance": 45}
    return arena.Fighter(**sheet | {"dexterity": 60, "speed": 30} | changes)


def bo(**changes):
    sheet = {"name": "Bo", "health": 100, "strength": 40, "weapon": 7, "endurance": 55}
    return arena.Fighter(**sheet | {"dexterity": 50, "speed": 20} | changes)


def duel(*fighters, **rulings):
    return arena.start(fighters or (ana(), bo()), rulings=Rulings(**rulings))[0]


def move(fight, kind, target=None, recipient=None, **choices):
    """The Arena fight after one more action."""
    target, recipient = (name and fight.id_of(name) for name in (target, recipient))
    return fight.play(arena.Action.lenient(kind, target, recipient=recipient, **choices))[0]


def passing(fight, turns=1):
    for _ in range(turns):
        fight = move(fight, "pass") if fight.SYSTEM == "arena" else turn(fight, "pass")
    return fight


def refused(fight, kind, target=None, **choices):
    """The reason and the rule that forbid an action, or None."""
    game = arena if fight.SYSTEM == "arena" else d100
    refusal = fight.refusal(game.Action.lenient(kind, target and fight.id_of(target), **choices))
    return refusal and (refusal.reason, refusal.rule)


def step(result, kind):
    """The one step of this kind."""
    (found,) = [each for each in getattr(result, "steps", result) if each.kind == kind]
    return found


def kinds(result):
    return [each.kind for each in getattr(result, "steps", result)]


def terms(working):
    return {term.key: term.value for term in working.terms}


def state(fighter):
    """Health, energy, then the conditions in alphabetical order."""
    return (fighter.health, fighter.energy, *sorted(fighter.conditions))
