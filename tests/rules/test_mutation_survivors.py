"""What a changed constant or comparison could break with no other test noticing."""

from dataclasses import FrozenInstanceError, fields

import pytest

from rules.builders import (
    KNIFE,
    MAIL,
    SHIELD,
    SWORD,
    ana,
    aude,
    begin,
    bo,
    bran,
    duel,
    passing,
    risen,
    state,
    step,
    strike,
    terms,
    turn,
)
from sarkad import MalformedError, arena, d100
from sarkad.core.fight import unique_name
from sarkad.d100 import Action
from sarkad.d100.death import after_survival


def test_a_fight_needs_two_sides():
    for start, allies in ((begin, (aude, bran)), (duel, (ana, bo))):
        with pytest.raises(MalformedError) as caught:
            start(*(each(side="Red") for each in allies))
        assert caught.value.explain("en") == "A fight needs at least two sides."


def test_namesakes_are_numbered_from_two():
    assert unique_name("Loup", ["Loup"]) == "Loup 2"
    assert unique_name("Loup", ["Loup", "Loup 2"]) == "Loup 3"


def test_no_extra_members_count_against_a_side_that_is_not_shaken():
    assert begin().extra_members(bran()) == 0


def test_a_courage_test_needs_a_die_for_each_member():
    with pytest.raises(ValueError, match="shorter"):
        d100.courage_test([aude(), bran()], [50])


def test_from_behind_leaves_a_defence_outside_an_ambush():
    assert d100.defence_refusal(bran(), Action("armed", defence="dodge", from_behind=True)) is None


def test_paying_a_cost_does_not_fell_one_who_has_risen():
    result = d100.exchange(risen(), aude(), Action("natural", location="legs"), {"attack": 1})
    assert state(result.attacker) == (0, 9, "risen")


def test_the_lowest_band_goes_from_0_to_3():
    working = terms(step(arena.reward(0), "reward"))
    assert (working["lowest"], working["highest"]) == (0, 3)


def test_a_step_with_no_number_is_exported_with_0():
    grounded = passing(turn(begin(), "knock-down", "Bran"))
    steps = [
        step(strike(defence="dodge", dice={"defence": 100}), "stopped"),
        step(strike(defence="endure", dice={"defence": 100}), "endured"),
        step(strike("knock-down"), "becomes"),
        step(grounded.play(Action("pass"))[1], "ends"),
    ]
    assert [each.value for each in steps] == [0, 0, 0, 0]


@pytest.mark.parametrize(
    "value", [KNIFE, Action("armed", modifiers={"attack": 5}), arena.Action("pass")]
)
def test_equipment_and_actions_are_values_that_can_key_a_cache(value):
    assert value in {value}
    with pytest.raises(FrozenInstanceError):
        setattr(value, fields(value)[0].name, 1)


@pytest.mark.parametrize("value", [SHIELD, SWORD, KNIFE, MAIL, aude(), ana()])
def test_stats_are_given_by_name_so_that_none_is_taken_for_another(value):
    unnamed = {each.name for each in fields(value) if not each.kw_only}
    assert unnamed <= {"name", "health", "side", "max_health", "conditions", "gone"}


def test_no_wound_is_forced_below_a_floor():
    target = bran(health=1, armour=d100.Armour(legs=d100.Item(defence=99)))
    action = Action("armed", location="legs", force_wound=True)
    result = d100.exchange(aude(), target, action, {"attack": 100})
    assert (result.wound, result.target.health) == (0, 1)


def test_a_blow_that_costs_nothing_says_so():
    result = d100.exchange(aude(), bran(), Action("armed"), {"attack": 100})
    assert (result.attacker_cost, result.target_cost) == (0, 0)
    result = d100.exchange(aude(), bran(), Action("armed", location="legs"), {"attack": 100})
    assert (result.attacker_cost, result.target_cost) == (1, 0)


def test_an_extra_drops_at_no_health_and_takes_no_survival_test():
    target = d100.exchange(
        aude(), bran(health=1, extra=True), Action("armed"), {"attack": 100}
    ).target
    assert (target.health, target.survived, target.conditions) == (0, True, {"unconscious"})


def test_attacking_at_one_health_calls_for_no_test():
    assert "adrenaline-roll" not in [each.kind for each in strike(by=aude(health=1)).steps]


def test_a_failed_survival_test_with_energy_left_is_told_as_staying_in_a_coma():
    fallen = bran(health=0, conditions={"coma"})
    assert after_survival(fallen, passed=False)[1].kind == "stays-in-coma"
    assert after_survival(fallen, passed=True)[1].kind == "becomes"


def test_drawing_one_spare_keeps_the_others():
    first, second = d100.Weapon(name="First"), d100.Weapon(name="Second")
    assert aude(spare_weapons=(first, second)).drawing("weapon", 0).spare_weapons == (SWORD, second)
