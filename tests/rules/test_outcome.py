"""What an exchange takes off health, energy and durability (S20 to S23)."""

from dataclasses import replace

import pytest

from rules.builders import (
    BARE,
    BROKEN,
    KNIFE,
    MAIL,
    SHIELD,
    SWORD,
    aude,
    begin,
    bran,
    kinds,
    refused,
    state,
    step,
    strike,
    terms,
)
from sarkad import AnswerNeeded, d100
from sarkad.d100 import Action, Armour, Item, Weapon


def dealing(damage, **changes):
    """Aude, with an armed attack of exactly this damage."""
    return aude(attack=0, weapon=Weapon(attack=damage), **changes)


@pytest.mark.parametrize(
    ("choice", "screen", "wound"),
    [
        ({}, {"body-armour": -5}, 12),
        ({"location": "arms"}, {"arms-armour": -1}, 16),
        ({"defence": "dodge", "location": "legs"}, {"legs-armour": -3}, 14),
        ({"defence": "dodge", "on": bran(armour=BARE)}, {"body-armour": 0}, 17),
        ({"defence": "block"}, {"shield-defence": -6}, 11),
        ({"defence": "block", "block_with": "weapon"}, {"weapon-defence": -3}, 14),
        ({"defence": "endure"}, {"total-armour": -11}, 6),
    ],
)
def test_s20_the_screen_depends_on_the_defence_that_failed(choice, screen, wound):
    blow = strike(**choice, dice={"defence": 1})
    working = step(blow, "wound")
    assert (working.rule, terms(working)) == ("S20", {"damage": 17, **screen})
    assert (working.value, blow.wound, blow.target.health) == (wound, wound, 45 - wound)
    assert terms(step(blow, "health")) == {"before": 45, "wound": -wound}


@pytest.mark.parametrize(("damage", "health"), [(6, 44), (5, 45), (4, 45)])
def test_s20_a_wound_may_be_0_and_no_less(damage, health):
    assert strike(by=dealing(damage)).target.health == health


@pytest.mark.parametrize(
    ("ruling", "defence", "helmet", "wound"),
    [
        ("head", "block", 2, 70),
        ("head", "endure", 2, 70),
        ("best", "block", 2, 66),
        ("best", "block", 7, 65),
        ("best", "endure", 2, 61),
    ],
)
def test_s20_sudden_death_screen(ruling, defence, helmet, wound):
    target = bran(health=99, armour=replace(MAIL, head=Item(defence=helmet)))
    dice, rulings = {"defence": 1, "effort": 1}, {"sudden_death_screen": ruling}
    working = step(strike("sudden-death", None, target, dice, rulings, defence=defence), "wound")
    assert (working.value, working.rulings) == (wound, (f"sudden_death_screen={ruling}",))


def test_s20_a_shield_no_higher_than_the_helmet_is_not_the_best_screen():
    target, action = bran(shield=Item(defence=2)), Action("sudden-death", defence="block")
    rulings = begin(sudden_death_screen="best").rulings
    assert d100.screen(target, action, rulings).key == "head-armour"


@pytest.mark.parametrize(
    ("dodge", "attack", "cost"),
    [
        (49, 50, "failed-defence"),
        (49, 49, None),
        (20, 49, None),
        (50, 49, None),
        (50, 50, None),
        (50, 51, "outrolled"),
        (80, 79, None),
    ],
)
def test_s21_what_each_pair_of_totals_costs_the_defender(dodge, attack, cost):
    blow = strike(defence="dodge", dice={"defence": dodge - 11, "attack": attack - 34})
    assert (blow.attacker.energy, blow.target.energy) == (10, 9 if cost else 10)
    if cost:
        paid = step(blow, "energy")
        assert (paid.rule, terms(paid)) == ("S21", {"before": 10, cost: -1})


def test_s21_declining_to_defend_costs_nothing():
    assert strike().target.energy == 10


@pytest.mark.parametrize(("die", "energy"), [(22, 10), (21, 9)])
def test_s21_an_automatic_success_has_no_total_to_fall_below(die, energy):
    blow = strike(on=bran(conditions={"bound"}), defence="endure", dice={"defence": die})
    assert blow.target.energy == energy


def test_s21_the_lower_total_costs_even_when_sudden_death_misses():
    dice = {"defence": 39, "attack": 70, "effort": 1}  # 50 against 74
    assert state(strike("sudden-death", defence="dodge", dice=dice).target) == (45, 9)


@pytest.mark.parametrize("die", [1, 90], ids=["miss", "hit"])
@pytest.mark.parametrize(
    ("kind", "location", "energies"),
    [
        ("armed", "body", (10, 10)),
        ("armed", "arms", (9, 10)),
        ("throw", "legs", (9, 10)),
        ("knock-down", "body", (9, 9)),
        ("sudden-death", "body", (5, 10)),
    ],
)
def test_s21_costs_are_paid_on_the_attempt(die, kind, location, energies):
    dice = {"attack": die, "effort": 5}
    blow = strike(kind, aude(projectile=KNIFE), bran(health=99), dice, location=location)
    assert (blow.attacker.energy, blow.target.energy) == energies


@pytest.mark.parametrize(
    ("energy", "after"), [(5, (40, 1)), (4, (40, 0)), (3, (39, 0)), (0, (36, 0))]
)
def test_s21_what_energy_cannot_pay_comes_off_health(energy, after):
    blow = strike("sudden-death", aude(energy=energy), dice={"attack": 1, "effort": 4})
    assert state(blow.attacker) == after
    assert ("health" in kinds(blow)) == (energy < 4)


def test_s21_a_forced_wound_is_1_for_a_d6_with_no_limb_effect():
    blow = strike(by=dealing(3), location="legs", force_wound=True, dice={"force": 4})
    assert (state(blow.attacker), state(blow.target)) == ((40, 5), (44, 10))
    assert terms(step(blow, "energy")) == {"before": 10, "aimed-at-limb": -1, "forced-wound": -4}
    assert (step(blow, "forced-wound").rule, blow.wound) == ("S21", 1)


def test_s21_a_forced_wound_can_be_declined_or_asked_about():
    declined = strike(by=dealing(5))
    assert (state(declined.attacker), state(declined.target)) == ((40, 10), (45, 10))
    with pytest.raises(AnswerNeeded) as question:
        strike(by=dealing(5), force_wound=None)
    assert question.value.name == "force_wound"


def test_s21_a_forced_sudden_death_costs_both_dice():
    blow = strike("sudden-death", dealing(0), dice={"effort": 2, "force": 5}, force_wound=True)
    assert (blow.attacker.energy, blow.target.health) == (3, 44)


AT_FLOOR = {"by": dealing(3), "on": bran(health=1), "location": "legs"}
FORCING = {
    "armour takes it all": (True, {"by": dealing(5)}),
    "armour of 1, damage of 0": (True, {"by": dealing(0), "location": "arms"}),
    "total armour": (True, {"by": dealing(11), "defence": "endure"}),
    "fists": (True, {"kind": "natural", "rulings": {"bare_hands_on_armour": "no-damage"}}),
    "just above the floor": (True, AT_FLOOR | {"on": bran(health=2)}),
    "a floor that lifts": (True, AT_FLOOR | {"rulings": {"at_floor": "lifts"}}),
    "a floor that holds": (False, AT_FLOOR),
    "pierced": (False, {"by": dealing(6)}),
    "no armour": (False, {"by": dealing(0), "on": bran(armour=BARE)}),
    "a shield": (False, {"by": dealing(5), "defence": "block"}),
    "magic defence": (False, {"kind": "spell", "damage": 3}),
    "a miss": (False, {"by": dealing(5), "modifiers": {"attack": -90}}),
}


@pytest.mark.parametrize(("offered", "attack"), FORCING.values(), ids=FORCING)
def test_s21_when_a_forced_wound_is_offered(offered, attack):
    blow = strike(**attack, force_wound=True, dice={"defence": 1, "force": 1, "adrenaline": 1})
    assert ("forced-wound" in kinds(blow)) is offered


@pytest.mark.parametrize(
    ("kind", "choice", "defence_die", "attack_die", "worn"),
    [
        ("armed", {}, 1, 90, {"body": 4}),
        ("armed", {"by": dealing(1)}, 1, 90, {"body": 4}),
        ("armed", {"location": "arms", "defence": "endure"}, 90, 90, {"arms": 4}),
        ("armed", {"defence": "dodge"}, 90, 90, {}),
        ("armed", {"defence": "block"}, 90, 90, {"shield": 7}),
        ("armed", {"defence": "block", "block_with": "weapon"}, 90, 90, {"weapon": 5}),
        ("armed", {"defence": "block"}, 1, 90, {"shield": 7, "body": 4}),
        ("armed", {"defence": "block"}, 90, 1, {}),
        ("armed", {"defence": "block"}, 1, 1, {}),
        ("natural", {"defence": "block"}, 1, 90, {"shield": 7}),
        ("knock-down", {"defence": "block"}, 1, 90, {"shield": 7}),
        ("throw", {"by": aude(projectile=KNIFE)}, 1, 90, {"body": 4}),
    ],
)
def test_s22_what_wears(kind, choice, defence_die, attack_die, worn):
    blow = strike(kind, **choice, dice={"defence": defence_die, "attack": attack_die})
    assert blow.target.durability == bran().durability | worn
    assert {s.detail: s.value for s in blow.steps if s.rule == "S22"} == worn
    assert blow.attacker.weapon == choice.get("by", aude()).weapon
    assert "breaks" not in kinds(blow)


def test_s23_a_piece_screens_the_blow_that_breaks_it_and_no_other():
    first = strike(on=bran(armour=Armour(body=Item(defence=5, durability=1))))
    assert (first.wound, step(first, "breaks").rule, first.target.armour.total) == (12, "S23", 0)
    second = strike(on=first.target)
    assert (second.wound, second.target.durability["body"]) == (17, 0)
    assert "breaks" not in kinds(second)


def test_s23_a_shield_stops_the_blow_that_breaks_it_then_the_weapon_blocks():
    block = {"defence": "block", "dice": {"defence": 39}}
    first = strike(on=bran(shield=replace(SHIELD, durability=1)), **block)
    assert (first.landed, strike(on=first.target, **block).wound) == (False, 14)


def test_s23_a_broken_weapon_is_absent():
    attacker = aude(weapon=replace(SWORD, durability=0))
    assert refused(begin(attacker, bran()), "armed", "Bran") == ("no-weapon", "S8")
    assert d100.damage(attacker, bran(), Action("sudden-death")).value == 132


def test_s23_a_broken_piece_weighs_on_no_roll():
    target = bran(armour=replace(MAIL, body=BROKEN))
    assert d100.defence_roll(target, "dodge").bonus == 8 + 14 - 6


def test_s23_an_item_with_no_durability_is_not_tracked():
    target = bran(weapon=None, shield=Item(defence=6), armour=Armour(body=Item(defence=5)))
    after = strike(on=target, defence="block", dice={"defence": 1}).target
    assert (after.shield, after.armour, after.durability) == (target.shield, target.armour, {})
