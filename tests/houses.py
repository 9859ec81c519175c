"""House rules for tests: a small set, one with every kind of effect, and random ones."""

from dataclasses import replace

from sarkad import d100
from sarkad.core.house_rows import LIKE
from sarkad.files.house import parse_house

HOUSE_TOML = """
[[house.faces]]
key = "critical"
name = { fr = "Coup critique", en = "Critical hit" }
from = 96
to = 100
result = "hit"
damage_percent = 200

[[house.faces]]
key = "fumble"
name = { fr = "Maladresse", en = "Fumble" }
from = 1
to = 3
result = "miss"
suffers = "disarmed"

[[house.attacks]]
key = "charge"
name = "Charge"
like = "armed"
roll = -10
damage = 6
energy = 2

[[house.conditions]]
key = "poisoned"
name = { fr = "Empoisonné", en = "Poisoned" }
turns = 3
health = 2
"""
# One name is markup, which has to stay text everywhere.
RICH_TOML = f"""{HOUSE_TOML}
[[house.faces]]
key = "stunning"
name = "<b>[i]*Stun* {{who}}"
from = 90
to = 92
damage_percent = 150
inflicts = "dazed"

[[house.attacks]]
key = "aimed-shot"
name = {{ fr = "Tir ajusté", en = "Aimed shot" }}
like = "shot"
roll = 15
damage = -3
inflicts = "grounded"

[[house.conditions]]
key = "dazed"
name = {{ fr = "Sonné", en = "Dazed" }}
turns = 1
attack_roll = -20
defence_roll = -10

[[house.conditions]]
key = "warded"
name = {{ fr = "Protégé", en = "Warded" }}
turns = 2
defence_roll = 15
"""
HOUSE, RICH = parse_house(HOUSE_TOML), parse_house(RICH_TOML)
MEND = d100.Spell("Mend", heal=12, energy=3)
WARD = d100.Spell("Ward", energy=1, inflicts="warded")
VENOM = d100.Spell("Venom", 9, energy=2, inflicts="poisoned")


def coated(fighter, condition="poisoned"):
    return replace(fighter, weapon=replace(fighter.weapon, inflicts=condition))


def random_tables(chance):
    """A house's tables, from a `random.Random`."""

    def some(**values):
        return {key: value for key, value in values.items() if chance.random() < 0.6}

    def row(key, **values):
        return {"key": key, "name": {"fr": f"Règle {key}", "en": f"Rule {key}"}, **values}

    def added():
        return chance.randint(-30, 30)

    conditions = [
        row(f"c{n}", turns=chance.randint(1, 3))
        | some(health=chance.randint(1, 9), attack_roll=added(), defence_roll=added())
        for n in range(chance.randint(0, 3))
    ]
    keys = [*(each["key"] for each in conditions), "grounded", "disarmed"]
    ends = sorted(chance.sample(range(1, 102), 2 * chance.randint(0, 3)))
    faces = [
        row(f"f{low}", **{"from": low, "to": high - 1})
        | some(result=chance.choice(["hit", "miss"]), damage_percent=chance.randint(0, 300))
        | some(inflicts=chance.choice(keys), suffers=chance.choice(keys))
        for low, high in zip(ends[::2], ends[1::2], strict=True)
    ]
    attacks = [
        row(f"a{n}", like=chance.choice(LIKE))
        | some(roll=added(), damage=added() // 2, energy=chance.randint(1, 6))
        | some(inflicts=chance.choice(keys))
        for n in range(chance.randint(0, 3))
    ]
    return {"faces": faces, "attacks": attacks, "conditions": conditions}


def equipped(fighter, house, chance):
    """With spells, and with things in hand that may inflict one of the house's conditions."""

    def condition():
        return chance.choice(["", *house.inflictable])

    held = {slot: getattr(fighter, slot) for slot in fighter.DRAWN}
    spells = (
        d100.Spell(
            "Bolt", chance.randint(1, 15), energy=chance.randint(0, 4), inflicts=condition()
        ),
        d100.Spell("Mend", heal=chance.randint(1, 15), energy=2, inflicts=condition()),
        d100.Spell("Hex", energy=chance.randint(0, 4), inflicts=chance.choice(house.inflictable)),
    )
    things = {slot: replace(each, inflicts=condition()) for slot, each in held.items() if each}
    return replace(fighter, spells=spells, **things)
