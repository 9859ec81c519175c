"""Dodging, blocking and enduring (S17 to S19)."""

from dataclasses import replace

import pytest

from rules.builders import (
    AXE,
    BOW,
    BROKEN,
    KNIFE,
    STOOL,
    SWORD,
    aude,
    begin,
    bran,
    refused,
    state,
    step,
    strike,
    terms,
)
from sarkad import d100


@pytest.mark.parametrize(
    ("defence", "defender", "rule", "modifiers", "lowest_die"),
    [
        ("dodge", bran(), "S17", {"speed": 14, "total-armour": -11}, 39),
        ("dodge", bran(dexterity=15), "S17", {"dexterity": 15, "total-armour": -11}, 38),
        ("block", bran(), "S18", {"courage": 12, "with-shield": 0}, 30),
        ("block", bran(shield=None, weapon=SWORD), "S18", {"courage": 12, "with-sword": -5}, 35),
        ("block", bran(shield=BROKEN), "S18", {"courage": 12, "with-weapon": -10}, 40),
        ("block", bran(shield=None, weapon=STOOL), "S18", {"courage": 12, "with-object": -15}, 45),
        ("endure", bran(), "S19", {"physique": 20}, 22),
    ],
)
def test_a_defence_succeeds_on_50(defence, defender, rule, modifiers, lowest_die):
    for die in (lowest_die - 1, lowest_die):
        roll = step(strike(on=defender, defence=defence, dice={"defence": die}), f"{defence}-roll")
        assert (roll.rule, terms(roll)) == (rule, {"d100": die, "defence": 8, **modifiers})
        assert roll.passed == (die == lowest_die)
        assert roll.rulings == (() if defence == "endure" else (defence,))


@pytest.mark.parametrize(
    ("defence", "block_with", "die", "rule"),
    [("dodge", None, 39, "S17"), ("block", "shield", 30, "S18"), ("block", "weapon", 40, "S18")],
)
def test_s17_s18_a_success_stops_the_blow_even_against_a_higher_total(
    defence, block_with, die, rule
):
    choice = {"defence": defence, "block_with": block_with, "location": "legs"}
    blow = strike(**choice, dice={"defence": die})
    assert (blow.landed, state(blow.target), step(blow, "stopped").rule) == (False, (45, 9), rule)
    assert strike(**choice, dice={"defence": die - 1}).landed


def test_s17_s18_a_success_stops_sudden_death():
    for defence in ("dodge", "block"):
        blow = strike("sudden-death", defence=defence, dice={"defence": 90, "effort": 1})
        assert blow.target.health == 45


@pytest.mark.parametrize(("die", "energy"), [(100, 10), (1, 9)])
def test_s18_an_object_only_screens_and_wears_as_a_weapon(die, energy):
    target = bran(weapon=STOOL, shield=None)
    blow = strike(on=target, defence="block", dice={"defence": die, "attack": 16})
    assert (state(blow.target), blow.target.weapon.durability) == ((30, energy), 3)


@pytest.mark.parametrize(
    ("defender", "block_with", "reason"),
    [
        (bran(shield=None), "shield", "no-shield"),
        (bran(shield=BROKEN), "shield", "no-shield"),
        (bran(weapon=None), "weapon", "no-weapon"),
        (bran(weapon=replace(AXE, durability=0), shield=BROKEN), None, "nothing-to-block"),
    ],
)
def test_s18_a_block_needs_an_unbroken_item(defender, block_with, reason):
    fight = begin(aude(), defender)
    assert refused(fight, "armed", "Bran", defence="block", block_with=block_with) == (
        reason,
        "S18",
    )


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        *[(kind, ["none", "block"]) for kind in ("shot", "throw")],
        ("spell", ["none"]),
        *[
            (kind, ["none", "dodge", "block", "endure"])
            for kind in ("natural", "armed", "sudden-death", "knock-down")
        ],
    ],
)
def test_the_defences_against_each_attack(kind, allowed):
    fight = begin(aude(weapon=BOW, projectile=KNIFE), bran())
    assert [d for d in d100.DEFENCES if not refused(fight, kind, "Bran", defence=d)] == allowed


@pytest.mark.parametrize("kind", ["shot", "throw"])
def test_s18_only_a_shield_blocks_a_missile(kind):
    archer = aude(weapon=BOW, projectile=KNIFE)
    for defender, item in ((bran(), "weapon"), (bran(shield=None), None)):
        refusal = refused(begin(archer, defender), kind, "Bran", defence="block", block_with=item)
        assert refusal == ("ranged", "S18")
    assert not strike(kind, archer, defence="block", dice={"defence": 30}).landed


@pytest.mark.parametrize(
    ("ruling", "kind", "after"),
    [("armour", "endured", (39, 10, "grounded")), ("no-damage", "shrugged-off", (45, 10))],
)
def test_s19_endure_success(ruling, kind, after):
    choice = {"defence": "endure", "location": "legs", "rulings": {"endure_success": ruling}}
    passed = strike(**choice, dice={"defence": 22, "attack": 16})
    assert (passed.landed, state(passed.target)) == (True, after)
    assert passed.target.durability == bran().durability | {"legs": 4}
    assert step(passed, kind).rulings == (f"endure_success={ruling}",)
    failed = strike(**choice, dice={"defence": 21, "attack": 16})
    assert state(failed.target) == (39, 9, "grounded")


@pytest.mark.parametrize(("kind", "attacker"), [("sudden-death", aude()), ("natural", aude())])
def test_s19_no_damage_rules_out_sudden_death_and_forced_wounds(kind, attacker):
    dice, rulings = {"defence": 99, "effort": 1}, {"endure_success": "no-damage"}
    blow = strike(kind, attacker, None, dice, rulings, defence="endure", force_wound=True)
    assert blow.target.health == 45
