"""Fights for the players' tests, and every line that a view lets a player write."""

import random
from dataclasses import replace
from itertools import product

from hypothesis import strategies as st

import houses
from rules.strategies import entrants, legal_action, seeds
from sarkad import Rulings, arena, d100, log, overrides, players
from sarkad.core.house import NO_HOUSE, House
from sarkad.disclosure import Disclosure
from sarkad.record import Record
from sarkad.samples import BRAN, BRIGAND, CELIA, ILSE, LOUP, OGRE

BOW, DAGGER = d100.Weapon(name="Arc d'if", attack=7, range=20), d100.Weapon(name="Dague", attack=4)
MAELLE = replace(
    CELIA,
    name="Maëlle",
    side="Héros",
    spare_weapons=(DAGGER,),
    spells=(d100.Spell("Trait de feu", 9),),
)
FORD = (MAELLE, replace(BRAN, side="Héros"), replace(BRIGAND, side="Bandits"), LOUP)
WITCH = replace(
    ILSE,
    spells=(arena.Spell("Éclair", 10), arena.Spell("Peau de pierre", stat="endurance", amount=5)),
    spare_weapons=(arena.Weapon("Hache", 14),),
)
DUEL = (WITCH, OGRE)


def begun(fighters=FORD, hidden=None, ambush=None, house=NO_HOUSE):
    """They act in the order given, and players play them all."""
    start = log.begin(fighters, Rulings(house=house), {"initiative": [1] * len(fighters)}, ambush)
    start = replace(start, fight=overrides.reorder(start.fight, range(len(fighters))).fight)
    record = Record.of([start], "Le gué", "seed", party=start.fight.sides)
    return replace(record, id="ford", disclosure=Disclosure(hidden or {}))


def after(record, *actions):
    for action in actions:
        record = record.then(log.play(record.fight, action, record.dice))
    return record


def passed(record, turns=1):
    action = d100.Action if isinstance(record.fight, d100.Fight) else arena.Action
    return after(record, *[action("pass")] * turns)


def seen(view, number):
    return next(each for each in view["fighters"] if each["id"] == number)


def line(record, number, kind, lang="fr", spell=None, **answers):
    view = players.view(record)
    offered = seen(view, number)["choices"]
    named = [(each["kind"], each["spell"] and each["spell"]["name"]) for each in offered]
    return players.write_line(view, number, offered[named.index((kind, spell))], answers, lang)


def answerings(view, choice, typed=7):
    fields = [view["fields"][place] for place in choice["asks"]]
    for answers in product(*(field.get("options", [typed]) for field in fields)):
        yield dict(zip((field["key"] for field in fields), answers, strict=True))


def equipped(fighter, chance):
    """With some spells and spares, each with a name of its own."""

    def some(*things):
        return tuple(each for each in things if chance.random() < 0.5)

    if isinstance(fighter, arena.Fighter):
        owned = {"spells": some(*WITCH.spells), "spare_weapons": some(*WITCH.spare_weapons)}
        return replace(fighter, weapon_name="Épée", **owned)
    return replace(
        fighter,
        weapon=fighter.weapon and replace(fighter.weapon, name="Épée"),
        spells=some(*MAELLE.spells),
        spare_weapons=some(BOW, replace(DAGGER, durability=chance.choice([0, 2]))),
        spare_projectiles=some(d100.Projectile(name="Javelot", attack=5, range=6)),
    )


def housed(fighters, chance):
    """Under random house rules, with what they allow on the sheets."""
    house = House(**houses.random_tables(chance))
    if isinstance(fighters[0], arena.Fighter):
        balm = arena.Spell("Baume", heal=chance.randint(1, 9))
        return [replace(each, spells=(*each.spells, balm)) for each in fighters], house
    return [houses.equipped(each, house, chance) for each in fighters], house


def legal_move(fight, chance):
    """Any legal action, house attacks and the sheet's spells included."""
    action = legal_action(fight, chance)
    others = [
        replace(action, kind=each.key)
        for each in fight.rulings.house.attacks
        if each.like == action.kind
    ]
    if action.kind == "spell":
        others += [
            type(action)("spell", chance.choice(fight.present), spell=each.name)
            for each in fight.actor.spells
            if getattr(each, "kind", "spell") == "spell"
        ]
    return chance.choice([action, *(each for each in others if not fight.refusal(each))])


@st.composite
def moments(draw, system, with_house=False):
    """Some way into a fight that is not over, which someone may have left."""
    chance = random.Random(draw(seeds))
    fighters = [equipped(each, chance) for each in draw(entrants(system))]
    fighters, house = housed(fighters, chance) if with_house else (fighters, NO_HOUSE)
    ambush = chance.choice([None, "Red"]) if system == "sarkad" else None
    record, move = begun(fighters, None, ambush, house), legal_move if with_house else legal_action
    for _turn in range(chance.choice([0, 3, 8, 20])):
        if chance.random() < 0.05:
            later = record.then(overrides.remove(record.fight, chance.choice(record.fight.present)))
        else:
            later = after(record, move(record.fight, chance))
        record = record if later.fight.over else later
    return record
