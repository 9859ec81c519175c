"""Starting a fight: initiative, surprise, traps and numbers (S2 to S5)."""

from dataclasses import replace

import pytest

from rules.builders import (
    ARROW,
    BOW,
    KNIFE,
    aude,
    begin,
    bran,
    comatose,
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
from sarkad import Dice, d100
from sarkad.d100 import Action

TRAPS = ["grounded", "disarmed", "bound"]


@pytest.mark.parametrize(
    ("speeds", "dice", "order"),
    [
        pytest.param((12, 14), (53, 50), (0, 1), id="65 beats 64"),
        pytest.param((12, 14), (51, 50), (1, 0), id="63 loses to 64"),
        pytest.param((12, 14), (52, 50), (1, 0), id="a tie goes to the faster"),
        pytest.param((14, 12), (50, 52), (0, 1), id="whoever entered first"),
        pytest.param((12, 12), (50, 50), (0, 1), id="a full tie keeps entry"),
    ],
)
def test_s2_initiative(speeds, dice, order):
    assert d100.turn_order([aude(speed=speeds[0]), bran(speed=speeds[1])], dice) == order


def test_s2_is_rolled_once_and_shows_its_working():
    fight, steps = d100.start([aude(), bran()], {"initiative": [20, 70]})
    assert [(s.rule, s.who, s.value) for s in steps] == [("S2", "Bran", 84), ("S2", "Aude", 32)]
    assert terms(steps[0]) == {"d100": 70, "speed": 14}
    assert [passing(fight, n).actor.name for n in range(4)] == ["Bran", "Aude", "Bran", "Aude"]


def test_s3_the_ambushing_side_goes_first_in_its_own_order():
    fighters = [aude(), bran(), extra("Cal", "Bran")]
    fight, steps = d100.start(fighters, {"initiative": [100, 1, 16]}, ambush="Bran")
    assert fight.turns.order == (2, 1, 0)
    assert (steps[0].rule, steps[0].who, steps[0].rulings) == ("S3", "Bran", ("ambush",))


@pytest.mark.parametrize(("defence", "total"), [("dodge", 13), ("block", 22), ("endure", 30)])
def test_s3_base_defence_is_0_against_the_first_attack(defence, total):
    _, steps = begin(ambush="Aude").play(
        Action("armed", 1, defence=defence), {"defence": 10, "attack": 90}
    )
    assert step(steps, f"{defence}-roll").value == total
    assert step(steps, "surprised").rule == "S3"


def test_s3_each_ambusher_has_the_benefit_on_their_first_turn_only():
    fight = begin(aude(), extra("Cal", "Aude"), bran(), ambush="Aude")
    sneak = {"defence": "dodge", "from_behind": True}
    assert refused(fight, "natural", "Bran", **sneak) == ("from-behind", "S3")
    assert refused(passing(fight), "natural", "Bran", **sneak) == ("from-behind", "S3")
    assert refused(passing(fight, 2), "natural", "Aude", **sneak) is None
    later = turn(passing(fight, 3), "armed", "Bran", {"defence": 39}, **sneak)  # 39 + 11
    assert later["Bran"].health == 45


def test_s3_from_behind_the_attack_is_still_rolled():
    blow = strike(by=aude(ambushing=True), from_behind=True, dice={"attack": 15})
    assert kinds(blow) == ["surprised-from-behind", "attack-roll"]


def test_s3_a_first_turn_that_is_skipped_is_spent():
    fight = begin(aude(), extra("Cal", "Aude", conditions={"unconscious"}), bran(), ambush="Aude")
    assert not passing(fight)["Cal"].ambushing


@pytest.mark.parametrize("trap", TRAPS)
def test_s4_an_attack_on_the_trapped_needs_no_roll(trap):
    blow = strike(on=bran(conditions={trap}), dice={"attack": 1})
    assert (blow.wound, blow.steps[0].rule, blow.steps[0].rulings) == (12, "S4", ("trapped",))


@pytest.mark.parametrize("trap", TRAPS)
def test_s4_the_trapped_can_only_endure_and_not_against_a_missile(trap):
    fight = begin(aude(weapon=BOW, projectile=KNIFE), bran(conditions={trap}))
    for defence in ("dodge", "block"):
        assert refused(fight, "natural", "Bran", defence=defence) == ("trapped", "S4")
    assert refused(fight, "natural", "Bran", defence="endure") is None
    for kind in ("shot", "throw"):
        allowed = [d for d in d100.DEFENCES if not refused(fight, kind, "Bran", defence=d)]
        assert allowed == ["none"]


def test_s4_a_grounded_fighter_still_takes_their_turn():
    assert turn(begin(aude(conditions={"grounded"}), bran()), "armed", "Bran")["Bran"].health == 33


@pytest.mark.parametrize(
    ("fighter", "allowed"),
    [
        (bran(conditions={"bound"}), ["pass"]),
        (bran(conditions={"bound", "disarmed"}), ["pass"]),
        (comatose(conditions={"bound", "coma"}), ["survive", "pass"]),
    ],
)
def test_s4_a_bound_fighter_can_only_pass_or_take_the_survival_test(fighter, allowed):
    assert [kind for kind in d100.ACTIONS if not d100.action_refusal(fighter, kind)] == allowed


@pytest.mark.parametrize("target", [bran(conditions={"grounded"}), comatose()])
@pytest.mark.parametrize(("ruling", "lands"), [("automatic", True), ("rolled", False)])
def test_s4_trapped_sudden_death(target, ruling, lands):
    dice = {"attack": 1, "effort": 1, "adrenaline": 1}
    blow = strike("sudden-death", on=target, dice=dice, rulings={"trapped_sudden_death": ruling})
    assert blow.landed is lands
    assert f"trapped_sudden_death={ruling}" in blow.steps[0].rulings
    assert strike(on=target, dice=dice, rulings={"trapped_sudden_death": ruling}).landed


def three_against(*defenders, **changes):
    return begin(aude(**changes), extra("Cal", "Aude"), extra("Dan", "Aude"), *defenders)


def shake(fight, *dice):
    return turn(fight, "courage", side="Bran", dice={"courage": list(dice)})


def outnumbering(fight, kind="armed", target="Bran"):
    _, steps = fight.play(Action(kind, fight.id_of(target)), {"attack": 1, "effort": 1})
    return terms(step(steps, "attack-roll")).get("outnumbering", 0)


@pytest.mark.parametrize(("dice", "holds"), [((40, 45), True), ((40, 44), False)])
def test_s5_the_average_passes_on_50_and_is_not_rounded(dice, holds):
    fight = three_against(bran(), extra("Eve", "Bran", courage=3))
    after, (test,) = fight.play(Action("courage", side="Bran"), {"courage": list(dice)})
    assert (test.rule, test.value, test.passed) == ("S5", sum(dice) + 15, holds)
    assert outnumbering(after) == (0 if holds else 2)
    assert after.turns == fight.turns


@pytest.mark.parametrize(("modifier", "holds"), [(10, True), (9, False)])
def test_s5_a_modifier_applies_to_the_average(modifier, holds):
    fight = three_against(bran(), extra("Eve", "Bran"))
    call = Action("courage", side="Bran", modifiers={"courage": modifier})
    assert fight.play(call, {"courage": [34, 34]})[1][0].passed is holds  # an average of 40


@pytest.mark.parametrize(
    ("kind", "bonus"),
    {"natural": 4, "armed": 4, "sudden-death": 4, "knock-down": 4, "shot": 2, "throw": 2}.items(),
)
def test_s5_each_extra_member_adds_2_or_1_at_range(kind, bonus):
    fight = three_against(bran(), weapon=BOW, projectile=KNIFE)
    assert outnumbering(fight, kind) == 0
    assert outnumbering(shake(fight, 37), kind) == bonus


def test_s5_the_dice_are_told_what_they_must_reach_between_them():
    class JustEnough(Dice):
        def group(self, name, count, needed):
            assert (name, count, needed) == ("courage", 2, 100 - 12)
            return [44, 44]

    fight = three_against(bran(), extra("Eve", "Bran"))
    assert fight.play(Action("courage", side="Bran"), JustEnough())[1][0].value == 100
    assert d100.courage_test([bran()], [38]).value == 50


def test_s5_a_new_test_replaces_the_last():
    assert outnumbering(shake(shake(three_against(bran()), 37), 38)) == 0
    assert outnumbering(shake(shake(three_against(bran()), 38), 37)) == 4


def test_s5_those_who_are_down_neither_roll_nor_count():
    fight = three_against(bran(), extra("Eve", "Bran", courage=99, conditions={"coma"}))
    assert outnumbering(shake(fight, 37)) == 4


@pytest.mark.parametrize(("fallen", "bonus"), [((1,), 2), ((1, 2), 0)])
def test_s5_the_extra_members_are_recounted_at_each_attack(fallen, bonus):
    fight = shake(three_against(bran()), 1)
    for number in fallen:
        fight = fight.with_fighter(number, replace(fight.fighters[number], conditions={"coma"}))
    assert outnumbering(fight) == bonus


def test_s5_a_smaller_third_side_gains_and_loses_nothing():
    fight = shake(three_against(bran(), extra("Eve", "Bran"), extra("Fay", "Fay")), 1, 1)
    assert outnumbering(fight, target="Fay") == 0
    fays_turn = passing(fight, 5)
    assert (fays_turn.actor.name, fays_turn.extra_members(fight["Bran"])) == ("Fay", 0)
    assert d100.outnumbering_bonus("armed", -1).value == 0


def test_s5_the_bonus_can_turn_a_miss_into_a_hit():
    fight = shake(three_against(bran(), weapon=BOW, projectile=ARROW), 1)
    assert state(turn(fight, "shot", "Bran", {"attack": 33})["Bran"]) == (34, 10)  # 33 + 15 + 2
    assert state(turn(fight, "shot", "Bran", {"attack": 32})["Bran"]) == (45, 10)


def test_s5_is_only_for_a_side_that_stands_and_is_outnumbered():
    assert refused(begin(), "courage", side="Bran") == ("not-outnumbered", "S5")
    assert refused(three_against(bran()), "courage", side="Aude") == ("not-outnumbered", "S5")
    fallen = three_against(bran(conditions={"coma"}))
    assert refused(fallen, "courage", side="Bran") == ("nobody-standing", "S5")
