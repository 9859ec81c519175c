"""The attacks and the stance (S7 to S14)."""

from dataclasses import replace

import pytest

from rules.builders import (
    ARROW,
    BARE,
    BOW,
    BROKEN,
    KNIFE,
    MAIL,
    STOOL,
    SWORD,
    aude,
    begin,
    bran,
    extra,
    kinds,
    passing,
    refused,
    state,
    step,
    strike,
    terms,
    turn,
)
from sarkad import Rulings, d100
from sarkad.d100 import Action, Armour, Item, Weapon

ARCHER = aude(weapon=BOW, projectile=ARROW)
THROWER = aude(projectile=KNIFE)
HELMET = Armour(head=Item(defence=4))


@pytest.mark.parametrize(
    ("kind", "attacker", "rule", "modifiers", "lowest_die"),
    [
        ("natural", aude(attack=8), "S7", {"attack": 8, "unarmoured": 30}, 12),
        ("natural", aude(armour=MAIL), "S7", {"attack": 22}, 28),
        ("armed", aude(), "S8", {"attack": 22, "weapon-attack": 12}, 16),
        ("shot", ARCHER, "S9", {"dexterity": 15}, 35),
        ("throw", THROWER, "S10", {"physique": 13}, 37),
        ("sudden-death", aude(), "S12", {"dexterity": 15, "total-armour": -11}, 71),
        ("knock-down", aude(), "S13", {"physique": 13, "target-physique": -20}, 57),
    ],
)
def test_an_attack_succeeds_on_50_and_sudden_death_on_75(
    kind, attacker, rule, modifiers, lowest_die
):
    for die in (lowest_die - 1, lowest_die):
        blow = strike(kind, attacker, bran(health=99), {"attack": die, "effort": 1})
        roll = step(blow, "attack-roll")
        assert (roll.rule, terms(roll)) == (rule, {"d100": die, **modifiers})
        assert roll.passed == bool(blow.landed or blow.effect) == (die == lowest_die)


@pytest.mark.parametrize(
    ("kind", "attacker", "rule", "parts", "damage"),
    [
        ("natural", aude(), "S7", {"half-attack": 11}, 11),
        ("armed", aude(), "S8", {"weapon-attack": 12, "quarter-attack": 5}, 17),
        ("armed", aude(weapon=STOOL), "S8", {"weapon-attack": 3, "quarter-attack": 5}, 8),
        (
            "shot",
            ARCHER,
            "S9",
            {"weapon-attack": 8, "projectile-attack": 3, "quarter-attack": 5},
            16,
        ),
        ("throw", THROWER, "S10", {"projectile-attack": 6, "half-attack": 11}, 17),
        ("sudden-death", aude(), "S12", {"sixfold-weapon": 72}, 72),
        ("sudden-death", aude(weapon=None), "S12", {"sixfold-attack": 132}, 132),
    ],
)
def test_damage(kind, attacker, rule, parts, damage):
    working = d100.damage(attacker, bran(), Action(kind))
    assert (working.rule, terms(working), working.value) == (rule, parts, damage)


@pytest.mark.parametrize(
    ("rounding", "quarters", "halves"),
    [
        ("down", [5, 5, 5, 5], [10, 10, 11, 11]),
        ("nearest", [5, 5, 6, 6], [10, 11, 11, 12]),
        ("up", [5, 6, 6, 6], [10, 11, 11, 12]),
    ],
)
def test_rounding_of_base_attacks_20_to_23(rounding, quarters, halves):
    def damages(kind):
        attackers = [aude(attack=base, weapon=Weapon()) for base in (20, 21, 22, 23)]
        return [d100.damage(a, bran(armour=BARE), Action(kind), rulings) for a in attackers]

    rulings = Rulings(rounding=rounding)
    assert [each.value for each in damages("armed")] == quarters
    assert [each.value for each in damages("natural")] == halves
    assert [each.rulings for each in damages("armed")] == [(), *[(f"rounding={rounding}",)] * 3]


@pytest.mark.parametrize(
    ("ruling", "own", "targets", "bonus"),
    [
        ("attacker", BARE, MAIL, 52),
        ("attacker", MAIL, BARE, 22),
        ("attacker", Armour(body=BROKEN), MAIL, 52),
        ("attacker", Armour(legs=Item(defence=0)), BARE, 22),
        ("target", BARE, MAIL, 22),
        ("target", MAIL, BARE, 52),  # Bran keeps his shield, which is not armour
    ],
)
def test_s7_unarmoured_bonus(ruling, own, targets, bonus):
    rulings = Rulings(unarmoured_bonus=ruling)
    roll = d100.attack_roll(aude(armour=own), bran(armour=targets), Action("natural"), rulings)
    assert (roll.bonus, roll.rulings) == (bonus, (f"unarmoured_bonus={ruling}",))


@pytest.mark.parametrize(("ruling", "wound"), [("no-wear", 6), ("no-damage", 0)])
def test_s7_bare_hands_on_armour(ruling, wound):
    blow = strike("natural", rulings={"bare_hands_on_armour": ruling})
    assert (blow.wound, blow.target.armour) == (wound, MAIL)
    assert step(blow, "damage").rulings == (f"bare_hands_on_armour={ruling}",)


def test_s7_no_damage_spares_only_a_covered_location_and_only_from_fists():
    rulings = {"bare_hands_on_armour": "no-damage"}
    for armour in (HELMET, Armour(body=BROKEN)):
        assert strike("natural", on=bran(armour=armour), rulings=rulings).wound == 11
    assert strike("armed", rulings=rulings).wound == 12


@pytest.mark.parametrize(
    ("kind", "distance", "location", "bonus"),
    [
        ("shot", 29, "body", 15),
        ("shot", 30, "body", 15),
        ("shot", 31, "body", 14),
        ("shot", 0, "arms", -5),
        ("shot", 37, "legs", -12),
        ("throw", 5, "body", 13),
        ("throw", 6, "body", 3),
        ("throw", 0, "legs", -12),
        ("throw", 8, "arms", -42),
        ("armed", 99, "arms", 30),
    ],
)
def test_s9_s10_range_and_limb_penalties(kind, distance, location, bonus):
    action = Action.lenient(kind, distance=distance, location=location)
    assert d100.attack_roll(aude(weapon=BOW, projectile=KNIFE), bran(), action).bonus == bonus


@pytest.mark.parametrize(("distance", "penalty"), [({}, {}), ({"distance": 2}, {"too-far": -20})])
def test_s10_a_range_of_0_is_still_a_range(distance, penalty):
    thrower = aude(projectile=replace(KNIFE, range=0))
    roll = d100.attack_roll(thrower, bran(), Action("throw", **distance))
    assert terms(roll) == {"physique": 13, **penalty}


def test_s9_s10_ammunition_is_not_counted():
    assert strike("shot", ARCHER).attacker == ARCHER
    assert strike("throw", THROWER).attacker == THROWER


@pytest.mark.parametrize(
    ("kind", "attacker", "refusal"),
    [
        ("armed", aude(weapon=None), ("no-weapon", "S8")),
        ("shot", aude(projectile=ARROW), ("no-bow", "S9")),
        ("shot", aude(weapon=BOW), ("no-bow", "S9")),
        ("shot", aude(weapon=replace(BOW, durability=0), projectile=ARROW), ("no-bow", "S9")),
        ("shot", aude(weapon=Weapon(range=0), projectile=ARROW), None),
        ("throw", aude(), ("no-missile", "S10")),
        ("throw", ARCHER, ("no-missile", "S10")),
        ("throw", aude(weapon=None, projectile=replace(KNIFE, range=0)), None),
    ],
)
def test_an_attack_needs_its_equipment(kind, attacker, refusal):
    assert refused(begin(attacker, bran()), kind, "Bran") == refusal


@pytest.mark.parametrize(("damage", "health"), [(20, 28), (4, 44), (3, 45), (0, 45)])
def test_s11_only_magic_defence_opposes_a_spell(damage, health):
    blow = strike("spell", damage=damage, dice={"attack": 1}, force_wound=True)
    assert (blow.attacker, blow.target) == (aude(), bran(health=health, max_health=45))
    assert (blow.landed, blow.steps[0].rule, blow.steps[0].kind) == (True, "S11", "no-roll")
    assert terms(step(blow, "wound")) == {"damage": damage, "magic_defence": -3}


@pytest.mark.parametrize(
    ("kind", "rule"), [("spell", "S11"), ("sudden-death", "S12"), ("knock-down", "S13")]
)
def test_some_attacks_cannot_be_aimed_at_a_limb(kind, rule):
    assert refused(begin(), kind, "Bran", location="legs") == ("no-location", rule)


def test_s12_strikes_the_head():
    blow = strike("sudden-death", on=bran(health=99), dice={"effort": 4})
    assert (blow.wound, blow.attacker.energy) == (70, 6)
    assert blow.target.durability == bran().durability | {"head": 4}


@pytest.mark.parametrize(("ruling", "bonus"), [("target", 4), ("attacker", 11)])
def test_s12_sudden_death_armour(ruling, bonus):
    rulings = Rulings(sudden_death_armour=ruling)
    roll = d100.attack_roll(aude(armour=HELMET), bran(), Action("sudden-death"), rulings)
    assert (roll.bonus, roll.rulings) == (bonus, (f"sudden_death_armour={ruling}",))


@pytest.mark.parametrize(
    ("ruling", "weapon", "damage"),
    [
        ("held", SWORD, 72),
        ("held", STOOL, 18),
        ("higher", SWORD, 132),
        ("higher", Weapon(attack=21), 132),
        ("higher", Weapon(attack=23), 138),
    ],
)
def test_s12_sudden_death_damage(ruling, weapon, damage):
    rulings = Rulings(sudden_death_damage=ruling)
    working = d100.damage(aude(weapon=weapon), bran(), Action("sudden-death"), rulings)
    assert (working.value, working.rulings) == (damage, (f"sudden_death_damage={ruling}",))


def test_s13_grounds_with_no_damage_or_wear():
    blow = strike("knock-down")
    assert (state(blow.attacker), state(blow.target)) == ((40, 9), (45, 9, "grounded"))
    assert (blow.landed, blow.target.armour, step(blow, "becomes").rule) == (False, MAIL, "S13")


@pytest.mark.parametrize(("defence", "die"), [("dodge", 39), ("block", 45), ("endure", 22)])
def test_s13_any_successful_defence_stops_it_even_an_object(defence, die):
    target = bran(weapon=STOOL, shield=None)
    stopped = strike("knock-down", on=target, defence=defence, dice={"defence": die})
    assert (stopped.effect, step(stopped, "stopped").rulings) == (None, ("knock-down",))
    felled = strike("knock-down", on=target, defence=defence, dice={"defence": die - 1})
    assert state(felled.target) == (45, 8, "grounded")


def test_s13_the_fall_lasts_as_in_s16():
    fight = turn(begin(), "knock-down", "Bran")
    assert [passing(fight, n)["Bran"].is_trapped for n in range(3)] == [True, True, False]


@pytest.mark.parametrize(("defence", "total"), [("dodge", 28), ("block", 37), ("endure", 45)])
def test_s14_adds_its_d20_to_every_defence(defence, total):
    fight, steps = begin(bran(), aude(speed=0)).play(Action("stance"), {"stance": 7})
    assert (steps[0].rule, terms(steps[0])) == ("S14", {"d20": 7})
    assert d100.defence_roll(fight["Bran"], defence).roll(10).value == total


def test_s14_lasts_against_every_attack_until_the_fighters_next_turn():
    fight = turn(begin(bran(), aude(), extra("Cal", "Aude")), "stance", dice={"stance": 20})
    fight = turn(fight, "armed", "Bran", {"defence": 19}, defence="dodge")  # 19 + 11 + 20
    fight, steps = fight.play(Action("natural", 0, defence="dodge"), {"defence": 19, "attack": 90})
    assert (state(fight["Bran"]), fight["Bran"].stance) == ((45, 8), 0)
    assert kinds(steps)[-1] == "ends"
