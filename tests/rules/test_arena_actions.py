"""The Arena's turns, attack, dodge and guard (A1 to A4, A7)."""

import pytest

from rules.builders import ana, bo, duel, move, passing, refused, terms
from sarkad import Rulings, arena


def healths(blow):
    return blow.attacker.health, blow.target.health


@pytest.mark.parametrize(
    ("speeds", "order"),
    [((30, 20, 10), "ABC"), ((20, 21, 22), "CBA"), ((20, 20, 20), "ABC"), ((5, 9, 5), "BAC")],
)
def test_a1_the_faster_acts_first_and_a_tie_keeps_entry(speeds, order):
    fighters = [ana(name=name, speed=speed) for name, speed in zip("ABC", speeds, strict=True)]
    fight, steps = arena.start(fighters)
    assert [(each.rule, each.who) for each in steps] == [("A1", name) for name in order]
    assert "".join(passing(fight, n).actor.name for n in range(6)) == order * 2


@pytest.mark.parametrize("kind", ["attack", "dodge", "guard", "spell", "boost", "pass"])
def test_a2_one_action_a_turn(kind):
    assert move(duel(), kind, "Bo").actor.name == "Bo"


def test_a2_a_pass_does_nothing_even_with_a_target():
    assert move(duel(), "pass", "Bo").fighters == (ana(), bo())


def test_a_number_left_out_is_0():
    blank, action = arena.Fighter("Cy", 1), arena.Action("pass")
    assert {getattr(blank, stat) for stat in arena.sheet.STATS} == {0}
    assert (action.damage, action.amount) == (0, 0)


@pytest.mark.parametrize("kind", ["attack", "spell", "boost"])
def test_a2_the_target_is_someone_else(kind):
    assert refused(duel(), kind) == ("no-target", "A2")
    assert refused(duel(), kind, "Ana") == ("oneself", "A2")
    assert refused(duel(ana(), bo(), bo(name="Cy", side="Ana")), kind, "Cy") is None


@pytest.mark.parametrize(
    ("endurance", "result", "after", "outcome"),
    [
        (55, 5, (100, 95), "health"),
        (59, 1, (100, 99), "health"),
        (60, 0, (100, 100), "harmless"),
        (61, -1, (99, 100), "backlash"),
        (80, -20, (80, 100), "backlash"),
    ],
)
def test_a3_strength_and_weapon_against_endurance(endurance, result, after, outcome):
    blow = arena.attack(ana(), bo(endurance=endurance), Rulings(dodge_backlash="no"))
    assert (blow.result, healths(blow), blow.steps[1].kind) == (result, after, outcome)
    assert {each.rule for each in blow.steps} == {"A3"}
    assert terms(blow.steps[0]) == {"strength": 50, "weapon": 10, "target-endurance": -endurance}


def test_a4_dexterity_replaces_endurance():
    assert arena.attack(ana(), bo(endurance=40, dexterity=70)).result == 20
    blow = arena.attack(ana(), bo(endurance=40, dexterity=70, conditions={"dodging"}))
    assert (blow.result, blow.steps[0].rule) == (-10, "A4")
    assert terms(blow.steps[0]) == {"strength": 50, "weapon": 10, "target-dexterity": -70}


def test_a4_applies_even_when_dexterity_is_the_lower():
    assert healths(arena.attack(ana(), bo(conditions={"dodging"}))) == (100, 90)


@pytest.mark.parametrize(
    ("ruling", "health", "kind"), [("yes", 90, "backlash"), ("no", 100, "harmless")]
)
def test_a4_dodge_backlash(ruling, health, kind):
    fight = move(passing(duel(ana(), bo(dexterity=70), dodge_backlash=ruling)), "dodge")
    fight, steps = fight.play(arena.Action("attack", 1))
    assert (fight["Ana"].health, fight["Bo"].health) == (health, 100)
    assert (steps[1].kind, steps[1].rulings) == (kind, (f"dodge_backlash={ruling}",))


def test_a7_adds_10_to_endurance():
    blow = arena.attack(ana(), bo(conditions={"guarding"}))
    assert (blow.result, healths(blow), terms(blow.steps[0])["guard"]) == (-5, (95, 100), -10)


@pytest.mark.parametrize(
    ("kind", "condition", "rule", "health"),
    [("dodge", "dodging", "A4", 60), ("guard", "guarding", "A7", 50)],
)
def test_a4_a7_last_against_every_attack_until_the_next_turn(kind, condition, rule, health):
    fight = duel(ana(), bo(strength=73), bo(name="Cy", strength=73))  # each attacks with 80
    fight, steps = fight.play(arena.Action(kind))
    assert (steps[0].rule, fight["Ana"].conditions) == (rule, {condition})
    fight = move(move(fight, "attack", "Ana"), "attack", "Ana")
    assert (fight["Ana"].health, fight["Ana"].conditions) == (health, set())
