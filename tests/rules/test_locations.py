"""Hits to the arms and legs (S15, S16)."""

from dataclasses import replace

import pytest

from rules.builders import (
    AXE,
    SHIELD,
    aude,
    begin,
    bran,
    comatose,
    extra,
    passing,
    refused,
    state,
    step,
    strike,
    turn,
)
from sarkad import Rulings, d100
from sarkad.d100 import Weapon


def test_the_body_has_no_cap_and_no_effect():
    assert d100.capped_wound(bran(), "body", 500) == (500, ())
    assert state(strike().target) == (33, 10)


@pytest.mark.parametrize(
    ("ruling", "health", "maximum", "floor"),
    [
        ("maximum", 20, 40, 4),
        ("maximum", 20, 41, 5),
        ("maximum", 20, 991, 100),
        ("maximum", 1, 1, 1),
        ("current", 20, 41, 2),
        ("current", 21, 41, 3),
    ],
)
def test_s15_arm_floor_is_a_tenth_rounded_up(ruling, health, maximum, floor):
    working = d100.floor(bran(health=health, max_health=maximum), "arms", Rulings(arm_floor=ruling))
    assert (working.rule, working.value) == ("S15", floor)
    assert working.rulings == (f"arm_floor={ruling}",)


@pytest.mark.parametrize("ruling", ["holds", "lifts"])
@pytest.mark.parametrize(
    ("location", "health", "left"),
    [
        *[("arms", health, left) for health, left in [(22, 6), (21, 5), (20, 5), (6, 5)]],
        *[("legs", health, left) for health, left in [(16, 2), (15, 1), (14, 1), (2, 1)]],
    ],
)
def test_one_hit_stops_at_the_floor(ruling, location, health, left):
    """The sword wounds the arms for 16 and the legs for 14."""
    target = bran(health=health, max_health=45)
    blow = strike(on=target, location=location, rulings={"at_floor": ruling})
    assert (blow.target.health, blow.wound) == (left, health - left)
    assert step(blow, "cap").rule == {"arms": "S15", "legs": "S16"}[location]


@pytest.mark.parametrize(("location", "health"), [("arms", 5), ("arms", 3), ("legs", 1)])
def test_at_floor(location, health):
    hit = {"on": bran(health=health, max_health=45), "location": location}
    held = strike(**hit, rulings={"at_floor": "holds"})
    assert (held.target.health, step(held, "at-floor").rulings) == (health, ("at_floor=holds",))
    assert held.effect is not None
    lifted = strike(**hit, rulings={"at_floor": "lifts"}, dice={"adrenaline": 1})
    assert state(lifted.target) == (0, 10, "coma")
    assert step(lifted, "floor-lifted").rulings == ("at_floor=lifts",)


def test_the_tables_arm_floor_holds_in_an_exchange():
    target = bran(health=11, max_health=45)
    assert strike(on=target, location="arms", rulings={"arm_floor": "current"}).target.health == 2


def test_a_floor_does_not_limit_exhaustion():
    target = bran(health=9, max_health=45, energy=0)
    blow = strike(on=target, location="arms", defence="dodge", dice={"defence": 1})
    assert state(blow.target) == (4, 0, "disarmed")


@pytest.mark.parametrize(("location", "energy"), [("arms", 4), ("legs", 6)])
def test_there_is_no_floor_at_0_health(location, energy):
    assert strike(on=comatose(energy=20), location=location).target.energy == energy


@pytest.mark.parametrize(
    ("location", "damage", "effect"),
    [("arms", 1, None), ("arms", 2, "disarmed"), ("legs", 3, None), ("legs", 4, "grounded")],
)
def test_the_effect_needs_damage_greater_than_the_screen(location, damage, effect):
    blow = strike(by=aude(attack=0, weapon=Weapon(attack=damage)), location=location)
    assert (blow.effect, blow.target.conditions) == (effect, {effect} - {None})


@pytest.mark.parametrize("weapon", [None, replace(AXE, durability=0)])
def test_s15_empty_hands_drop_nothing_but_legs_still_fall(weapon):
    assert state(strike(on=bran(weapon=weapon), location="arms").target) == (29, 10)
    assert state(strike(on=bran(weapon=weapon), location="legs").target) == (31, 10, "grounded")


def test_s15_a_weapon_that_breaks_in_the_exchange_is_still_dropped():
    target = bran(weapon=replace(AXE, durability=1))
    blow = strike(
        on=target, location="arms", defence="block", block_with="weapon", dice={"defence": 1}
    )
    assert (blow.effect, blow.target.weapon.durability) == ("disarmed", 0)
    assert (step(blow, "becomes").rule, step(blow, "becomes").rulings) == ("S15", ("limb-effect",))


def test_s15_the_next_turn_is_spent_picking_up_and_the_shield_stays_on():
    fight = turn(begin(), "armed", "Bran", location="arms")
    assert (fight["Bran"].weapon_in_hand, fight["Bran"].shield) == (None, SHIELD)
    for kind in ("natural", "armed", "spell", "stance", "pass"):
        assert refused(fight, kind, "Aude") == ("disarmed", "S15")
    fight = turn(fight, "pick-up")
    assert (fight["Bran"].weapon_in_hand, fight.actor.name) == (AXE, "Aude")
    assert refused(fight, "pick-up") == ("not-disarmed", "S15")


def grounded(fight, turns):
    return ["grounded" in passing(fight, n)["Bran"].conditions for n in range(turns)]


def test_s16_the_fall_lasts_to_the_end_of_the_strikers_next_turn():
    fight = turn(begin(aude(), bran(), extra("Cal", "Aude")), "armed", "Bran", location="legs")
    assert grounded(fight, 4) == [True, True, True, False]


def test_s16_a_skipped_turn_ends_it_too():
    fight = turn(begin(aude(), bran(), extra("Cal", "Aude")), "armed", "Bran", location="legs")
    fight = fight.with_fighter(0, aude(conditions={"dead"}))
    assert grounded(fight, 3) == [True, True, False]


def test_s16_a_new_fall_restarts_it():
    fight = turn(begin(aude(), bran(), extra("Cal", "Aude")), "armed", "Bran", location="legs")
    by_another = turn(passing(fight), "knock-down", "Bran")
    by_the_same = turn(passing(fight, 2), "armed", "Bran", location="legs")
    assert grounded(by_another, 4) == grounded(by_the_same, 4) == [True, True, True, False]


def test_s16_a_hit_elsewhere_does_not_restart_it():
    fight = passing(turn(begin(), "armed", "Bran", location="legs"))
    assert state(turn(fight, "armed", "Bran")["Bran"]) == (19, 10)


def test_s16_one_who_goes_down_in_the_fall_keeps_no_trace_of_it():
    fight = begin(aude(), bran(health=1), at_floor="lifts")
    fight = turn(fight, "armed", "Bran", {"adrenaline": 1}, location="legs")
    assert (state(fight["Bran"]), fight["Bran"].timers) == ((0, 10, "coma"), ())
