"""Cheating death (S6)."""

import pytest

from rules.builders import (
    aude,
    begin,
    bran,
    comatose,
    extra,
    kinds,
    passing,
    refused,
    risen,
    state,
    step,
    strike,
    terms,
    turn,
)
from sarkad import Rulings, d100
from sarkad.d100 import Action


def felled(*others, **changes):
    """Aude has put Bran in a coma, and it is his turn."""
    fight = begin(aude(), bran(health=5, **changes), *others)
    return turn(fight, "armed", "Bran", {"adrenaline": 1})


@pytest.mark.parametrize("health", [12, 1], ids=["exactly lethal", "damage beyond 0 is lost"])
@pytest.mark.parametrize(("die", "after"), [(40, (1, 10, "adrenaline")), (39, (0, 10, "coma"))])
def test_adrenaline_passes_on_50(health, die, after):
    blow = strike(on=bran(health=health), dice={"adrenaline": die})
    assert state(blow.target) == after
    roll = step(blow, "adrenaline-roll")
    assert (roll.rule, terms(roll)) == ("S6", {"d100": die, "energy": 10})


def test_a_blow_that_leaves_1_health_brings_no_test():
    assert state(strike(on=bran(health=13)).target) == (1, 10)


@pytest.mark.parametrize(
    ("ruling", "adrenaline", "survival"), [("current", 46, 34), ("maximum", 20, 8)]
)
def test_energy_test(ruling, adrenaline, survival):
    fighter, rulings = bran(energy=4, max_energy=30), Rulings(energy_test=ruling)
    tests = d100.adrenaline_test(fighter, rulings), d100.survival_test(fighter, rulings)
    assert [test.needed for test in tests] == [adrenaline, survival]
    assert all(f"energy_test={ruling}" in test.rulings for test in tests)


def test_the_tables_energy_test_holds_in_a_fight():
    fight = begin(aude(), bran(health=5, energy=4, max_energy=30), energy_test="maximum")
    assert turn(fight, "armed", "Bran", {"adrenaline": 20})["Bran"].health == 1
    fight = turn(fight, "armed", "Bran", {"adrenaline": 19})
    assert state(turn(fight, "survive", dice={"survival": 8})["Bran"]) == (0, 4, "risen")


def test_adrenaline_is_tested_after_the_costs():
    blow = strike(on=bran(health=5), defence="dodge", dice={"defence": 1, "adrenaline": 40})
    assert state(blow.target) == (0, 9, "coma")


def test_a_wound_then_exhaustion_bring_one_test():
    dice = {"defence": 1, "adrenaline": 50}
    blow = strike(on=bran(health=5, energy=0), defence="dodge", dice=dice)
    assert kinds(blow).count("adrenaline-roll") == 1
    assert state(blow.target) == (1, 0, "adrenaline")


def test_exhaustion_can_bring_both_to_the_test():
    dice = {"adrenaline": 50, "own_adrenaline": 49}
    blow = strike("knock-down", aude(health=1, energy=0), bran(health=1, energy=0), dice)
    assert state(blow.attacker) == (0, 0, "coma")
    assert state(blow.target) == (1, 0, "adrenaline", "grounded")


def test_each_lethal_blow_brings_a_new_test_and_a_miss_none():
    target = bran(health=1, conditions={"adrenaline"})
    assert state(strike(on=target, dice={"adrenaline": 39}).target) == (0, 10, "coma")
    assert strike(on=target, dice={"attack": 1}).target == target


@pytest.mark.parametrize(("kind", "attack_die"), [("armed", 90), ("armed", 1), ("spell", 1)])
@pytest.mark.parametrize(("die", "after"), [(40, (1, 10, "adrenaline")), (39, (0, 10, "coma"))])
def test_adrenaline_is_tested_again_after_attacking(kind, attack_die, die, after):
    attacker = aude(health=1, conditions={"adrenaline"})
    blow = strike(kind, attacker, dice={"attack": attack_die, "own_adrenaline": die})
    assert state(blow.attacker) == after


def test_an_attacker_on_adrenaline_who_is_exhausted_too_tests_once():
    attacker = aude(health=1, energy=0, conditions={"adrenaline"})
    blow = strike(by=attacker, location="legs", dice={"own_adrenaline": 50})
    assert kinds(blow).count("adrenaline-roll") == 1
    assert state(blow.attacker) == (1, 0, "adrenaline")


@pytest.mark.parametrize("kind", ["stance", "pass"])
def test_a_turn_without_an_attack_brings_no_test(kind):
    fight = begin(aude(health=1, conditions={"adrenaline"}), bran())
    assert "adrenaline" in turn(fight, kind, dice={"stance": 1})["Aude"].conditions


def test_each_test_takes_its_own_modifier():
    blow = strike(
        by=aude(health=1, conditions={"adrenaline"}),
        on=bran(health=5),
        dice={"adrenaline": 39, "own_adrenaline": 40},
        modifiers={"adrenaline": 1, "own_adrenaline": -1},
    )
    assert (blow.attacker.health, blow.target.health) == (0, 1)
    fight = turn(felled(), "survive", dice={"survival": 27}, modifiers={"survival": 1})
    assert "risen" in fight["Bran"].conditions


@pytest.mark.parametrize(
    ("survived", "energy", "condition", "after"),
    [
        (None, 13, "coma", (0, 1, "coma")),
        (None, 12, "coma", (0, 0, "coma")),
        (None, 1, "coma", (0, 0, "coma")),
        (None, 0, "coma", (0, 0, "dead")),
        (True, 13, "risen", (0, 1, "coma")),
        (True, 13, "coma", (0, 1, "coma")),
        (True, 12, "risen", (0, 0, "unconscious")),
        (True, 5, "coma", (0, 0, "unconscious")),
        (True, 0, "unconscious", (0, 0, "dead")),
        (False, 13, "coma", (0, 1, "coma")),
        (False, 12, "coma", (0, 0, "dead")),
    ],
)
def test_a_wound_of_12_at_0_health(survived, energy, condition, after):
    blow = strike(on=comatose(survived=survived, energy=energy, conditions={condition}))
    assert state(blow.target) == after
    assert "S6" in [each.rule for each in blow.steps]


def test_with_nothing_left_a_forced_wound_kills_and_a_wound_of_0_does_not():
    weak, target = aude(attack=4), comatose(energy=0)
    assert state(strike("natural", weak, target).target) == (0, 0, "coma")
    forced = strike("natural", weak, target, {"force": 1}, force_wound=True)
    assert state(forced.target) == (0, 0, "dead")


def test_a_cost_at_0_health_is_dropped_and_never_kills():
    blow = strike("sudden-death", risen(energy=2), aude(), {"attack": 1, "effort": 6})
    assert state(blow.attacker) == (0, 0, "unconscious")
    assert "health" not in kinds(blow)


@pytest.mark.parametrize(
    ("attack", "after"),
    [
        pytest.param({"dice": {"attack": 1}}, (0, 10, "risen"), id="a miss"),
        pytest.param({"defence": "dodge", "dice": {"defence": 39}}, (0, 9, "risen"), id="dodged"),
        pytest.param({"kind": "knock-down"}, (0, 9, "grounded", "risen"), id="knocked down"),
        pytest.param({"kind": "spell", "damage": 0}, (0, 10, "coma"), id="a harmless spell"),
        pytest.param({"kind": "natural", "by": aude(attack=2)}, (0, 10, "coma"), id="screened"),
    ],
)
def test_the_risen_fall_when_a_blow_lands_and_only_then(attack, after):
    assert state(strike(on=risen(), **attack).target) == after


def test_the_risen_attack_without_a_test_and_stay_up():
    assert state(strike(by=risen(), on=aude(), location="legs").attacker) == (0, 9, "risen")


@pytest.mark.parametrize(
    ("energy", "die", "condition", "winner"),
    [
        (10, 28, "risen", None),
        (10, 27, "coma", "Aude"),
        (1, 37, "risen", None),
        (0, 38, "unconscious", "Aude"),
        (0, 37, "dead", "Aude"),
    ],
)
def test_survival_passes_on_50(energy, die, condition, winner):
    fight, steps = felled(energy=energy).play(Action("survive"), {"survival": die})
    assert (state(fight["Bran"]), fight.winner) == ((0, energy, condition), winner)
    assert terms(step(steps, "survival-roll")) == {"d100": die, "energy": energy, "courage": 12}


def test_one_who_rises_acts_in_the_same_turn():
    fight = turn(felled(), "survive", dice={"survival": 90})
    assert (fight.actor.name, fight.turns.round) == ("Bran", 1)
    assert refused(fight, "survive") == ("no-survival", "S6")
    fight = turn(fight, "armed", "Aude")
    assert (fight["Aude"].health, fight.actor.name) == (22, "Aude")


def test_the_comatose_may_pass_and_keep_the_test_but_do_nothing_else():
    fight = passing(felled(), 2)
    assert (fight.over, fight.actor.name) == (False, "Bran")
    assert refused(fight, "survive") is None
    assert refused(fight, "armed", "Aude") == refused(fight, "stance") == ("in-coma", "S6")
    assert refused(begin(), "survive") == ("no-survival", "S6")


def test_once_the_test_is_taken_a_down_fighter_is_skipped():
    fight = turn(felled(extra("Cal", "Bran")), "survive", dice={"survival": 1})
    assert [passing(fight, n).actor.name for n in range(4)] == ["Cal", "Aude", "Cal", "Aude"]


def test_going_down_clears_every_condition_but_bound():
    everything = {"bound", "disarmed", "grounded", "stance", "adrenaline"}
    blow = strike(on=bran(health=1, conditions=everything, stance=5), dice={"adrenaline": 1})
    assert (state(blow.target), blow.target.stance) == ((0, 10, "bound", "coma"), 0)


@pytest.mark.parametrize("location", ["arms", "legs"])
def test_an_attack_on_the_down_is_automatic_with_no_limb_effect(location):
    blow = strike(on=comatose(energy=30), location=location, dice={"attack": 1})
    assert (blow.steps[0].rule, blow.steps[0].kind) == ("S6", "automatic-down")
    assert (blow.landed, blow.effect, blow.target.conditions) == (True, None, {"coma"})


@pytest.mark.parametrize("down", ["coma", "unconscious"])
def test_the_down_have_no_defence_and_cannot_be_knocked_down(down):
    fight = begin(aude(), bran(conditions={down}))
    for defence in ("dodge", "block", "endure"):
        assert refused(fight, "armed", "Bran", defence=defence) == ("defenceless", "S6")
    assert refused(fight, "knock-down", "Bran") == ("already-down", "S6")


@pytest.mark.parametrize("kind", ["armed", "spell", "knock-down"])
def test_the_dead_cannot_be_attacked(kind):
    assert refused(begin(aude(), bran(conditions={"dead"})), kind, "Bran") == ("dead", "S6")


def test_the_end_clears_stance_and_grounded_and_refuses_more_turns():
    fight = passing(felled(extra("Cal", "Aude", conditions={"grounded", "bound"})), 2)
    fight = turn(fight, "stance", dice={"stance": 5})
    fight, steps = fight.play(Action("survive"), {"survival": 1})
    assert (fight.over, steps[-1].rule, steps[-1].kind) == (True, "S6", "victory")
    assert (fight["Aude"].conditions, fight["Cal"].conditions) == (set(), {"bound"})
    assert (steps[-1].who, fight["Aude"].stance) == ("Aude", 0)
    assert refused(fight, "pass") == ("over", "S6")


def both_in_a_coma():
    fight = begin(aude(health=1, conditions={"adrenaline"}), bran(health=5))
    return turn(fight, "armed", "Bran", {"adrenaline": 1, "own_adrenaline": 1})


def test_a_side_wins_with_its_last_member_in_a_coma():
    assert not both_in_a_coma().over
    fight = turn(both_in_a_coma(), "survive", dice={"survival": 1})
    assert (fight.winner, state(fight["Aude"])) == ("Aude", (0, 10, "coma"))


def test_a_risen_winner_falls_back_into_a_coma():
    fight = passing(turn(both_in_a_coma(), "survive", dice={"survival": 90}))
    fight = turn(fight, "survive", dice={"survival": 1})
    assert (fight.winner, state(fight["Bran"])) == ("Bran", (0, 10, "coma"))


def test_a_fight_can_end_with_no_side_left():
    fight = begin().with_fighter(0, risen(name="Aude", energy=1)).with_fighter(1, risen())
    fight, steps = fight.play(Action("armed", 1, location="arms"), {"attack": 90})
    assert (fight.over, fight.winner, steps[-1].kind) == (True, None, "no-winner")
