"""A fight as a whole (S1), its dice, and the switches."""

from fractions import Fraction

import pytest

from rules.builders import (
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
from sarkad import SWITCHES, AnswerNeeded, Dice, IllegalError, MalformedError, Rulings, d100
from sarkad.d100 import Action


def test_s1_an_exchange_goes_defence_attack_health_energy_durability():
    blow = strike(defence="dodge", dice={"defence": 1})
    assert [(each.rule, each.kind, each.who) for each in blow.steps] == [
        ("S17", "dodge-roll", "Bran"),
        ("S8", "attack-roll", "Aude"),
        ("S8", "damage", "Aude"),
        ("S20", "wound", "Bran"),
        ("S20", "health", "Bran"),
        ("S21", "energy", "Bran"),
        ("S22", "wear", "Bran"),
    ]


@pytest.mark.parametrize("defence_die", [1, 100])
def test_s1_both_rolls_are_made_and_are_independent(defence_die):
    blow = strike(defence="dodge", dice={"defence": defence_die, "attack": 16})
    assert step(blow, "attack-roll").value == 50
    assert step(blow, "dodge-roll").value == defence_die + 11


def test_s1_absorbing_a_blow_passes_the_turn_with_no_riposte_and_costs_are_paid():
    fight = turn(begin(), "armed", "Bran", {"defence": 39}, defence="dodge", location="arms")
    assert fight.actor.name == "Bran"
    assert (state(fight["Aude"]), state(fight["Bran"])) == ((40, 9), (45, 9))


def test_s1_a_group_keeps_its_order_whoever_is_attacked():
    fight = turn(begin(aude(), bran(), extra("Cal", "Bran")), "armed", "Cal")
    turns = [(each.turns.round, each.actor.name) for each in (passing(fight, n) for n in range(4))]
    assert turns == [(1, "Bran"), (1, "Cal"), (2, "Aude"), (2, "Bran")]


def test_no_die_is_an_automatic_success_or_failure():
    assert strike(by=aude(attack=37), dice={"attack": 1}).landed  # 1 + 37 + 12
    assert not strike(dice={"attack": 100}, modifiers={"attack": -85}).landed  # 100 + 34 - 85


@pytest.mark.parametrize(
    ("modifier", "needed", "chance"), [(0, 16, Fraction(85, 100)), (30, -14, 1), (-90, 106, 0)]
)
def test_a_roll_knows_the_die_it_needs(modifier, needed, chance):
    roll = d100.attack_roll(aude(), bran(), Action("armed", modifiers={"attack": modifier}))
    assert (roll.needed, roll.chance) == (needed, chance)


def test_the_arbiters_modifiers_go_to_their_own_rolls():
    blow = strike(defence="dodge", dice={"defence": 5}, modifiers={"attack": -3, "defence": 7})
    assert terms(step(blow, "attack-roll"))["modifier"] == -3
    assert step(blow, "dodge-roll").value == 5 + 11 + 7


def test_an_ally_can_be_attacked_but_not_oneself_or_nobody():
    fight = begin(aude(), bran(), extra("Cal", "Aude"))
    assert turn(fight, "armed", "Cal")["Cal"].health == 13
    assert refused(fight, "armed", "Aude") == ("oneself", "S1")
    for nobody in (None, -1, 3):
        assert fight.refusal(Action("armed", nobody)).reason == "no-target"


def test_one_who_has_left_has_no_turn_and_cannot_be_attacked():
    fight = begin(aude(), extra("Cal", "Cal", gone=True), bran())
    assert refused(fight, "armed", "Cal") == ("gone", "S1")
    assert passing(fight).actor.name == "Bran"
    assert fight.sides == ("Aude", "Bran")


def test_a_lone_exchange_refuses_what_a_fight_would():
    for forbidden in ({"by": aude(weapon=None)}, {"kind": "spell", "defence": "dodge"}):
        with pytest.raises(IllegalError):
            strike(**forbidden)


def test_a_missing_die_is_asked_for_with_the_story_so_far():
    with pytest.raises(AnswerNeeded) as question:
        strike(on=bran(health=5))
    assert (question.value.name, question.value.check.needed) == ("adrenaline", 40)
    assert "health" in kinds(question.value.steps)


@pytest.mark.parametrize(
    ("die", "sides"), [("attack", 100), ("effort", 6), ("force", 6), ("stance", 20)]
)
def test_a_die_shows_each_of_its_faces_and_no_other(die, sides):
    dice = Dice(1)
    assert {dice.roll(die) for _ in range(2000)} == set(range(1, sides + 1))


def test_a_sheet_defaults_its_side_and_its_maximums():
    fighter = aude()
    assert (fighter.side, fighter.max_health, fighter.max_energy) == ("Aude", 40, 10)
    assert (fighter.weapon_in_hand, fighter.armour.total, bran().armour.total) == (SWORD, 0, 11)


def test_a_number_left_out_is_0():
    blank = d100.Fighter("Cal", 1)
    assert {getattr(blank, stat) for stat in ("energy", "stance", *d100.sheet.STATS)} == {0}
    assert (d100.Item().defence, d100.Projectile().attack, Action("spell").damage) == (0, 0, 0)


def test_a_pass_does_nothing_even_with_a_target():
    assert turn(begin(), "pass", "Bran").fighters == (aude(), bran())


def test_a_fight_has_at_most_200_fighters():
    crowd = [extra(f"F{number}", "") for number in range(201)]
    assert len(d100.start(crowd[:200], Dice(1))[0].turns.order) == 200
    with pytest.raises(MalformedError):
        d100.start(crowd, Dice(1))


def test_a_fighter_enters_with_at_least_1_health():
    assert begin(aude(health=1), bran())["Aude"].health == 1
    with pytest.raises(MalformedError):
        begin(aude(health=0), bran())


def test_the_fourteen_switches_and_their_defaults():
    assert SWITCHES == {
        "rounding": ("down", "nearest", "up"),
        "trapped_sudden_death": ("automatic", "rolled"),
        "energy_test": ("current", "maximum"),
        "unarmoured_bonus": ("attacker", "target"),
        "bare_hands_on_armour": ("no-wear", "no-damage"),
        "sudden_death_armour": ("target", "attacker"),
        "sudden_death_damage": ("held", "higher"),
        "arm_floor": ("maximum", "current"),
        "at_floor": ("holds", "lifts"),
        "endure_success": ("armour", "no-damage"),
        "sudden_death_screen": ("head", "best"),
        "dodge_backlash": ("yes", "no"),
        "spell_backlash": ("no", "yes"),
        "grade_boundary": ("higher", "lower"),
    }
    assert Rulings() == Rulings(**{key: values[0] for key, values in SWITCHES.items()})
    with pytest.raises(MalformedError):
        Rulings(rounding="sideways")
