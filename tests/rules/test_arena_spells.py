"""The Arena's spells (A5, A6)."""

import pytest

from rules.builders import ana, bo, duel, move, passing, step, terms
from sarkad import arena


@pytest.mark.parametrize(
    ("dexterity", "result", "health", "outcome"),
    [
        (60, 30, 70, "health"),
        (31, 1, 99, "health"),
        (30, 0, 100, "harmless"),
        (29, -1, 100, "deflected"),
        (20, -10, 100, "deflected"),
    ],
)
def test_a5_dexterity_and_damage_against_dexterity(dexterity, result, health, outcome):
    cast = arena.spell(ana(dexterity=dexterity), bo(), 20)
    assert (cast.result, cast.attacker.health, cast.target.health) == (result, 100, health)
    assert [(s.rule, s.kind) for s in cast.steps] == [("A5", "spell-result"), ("A5", outcome)]
    assert list(terms(cast.steps[0]).values()) == [dexterity, 20, -50]


@pytest.mark.parametrize("condition", ["dodging", "guarding"])
def test_a5_dodge_and_guard_change_nothing(condition):
    assert arena.spell(ana(), bo(conditions={condition}), 20).result == 30


@pytest.mark.parametrize(("ruling", "health"), [("no", 100), ("yes", 90)])
def test_a5_spell_backlash(ruling, health):
    fight = duel(ana(dexterity=20), bo(), spell_backlash=ruling)
    fight, steps = fight.play(arena.Action("spell", 1, damage=20))
    assert (fight["Ana"].health, fight["Bo"].health) == (health, 100)
    assert steps[1].rulings == (f"spell_backlash={ruling}",)


@pytest.mark.parametrize(("dexterity", "turns"), [(70, 5), (67, 2), (66, 1), (65, 1), (20, 1)])
def test_a6_ends_with_the_casters_nth_following_turn(dexterity, turns):
    fight = duel(ana(dexterity=dexterity), bo(dexterity=65))
    fight, steps = fight.play(arena.Action("boost", 1, stat="strength", amount=5))
    assert (steps[0].rule, steps[0].value) == ("A6", turns)
    assert terms(steps[0]) == {"dexterity": dexterity, "target-dexterity": -65}
    for _ in range(turns + 1):
        fight = move(passing(fight), "attack", "Bo")
    assert fight["Bo"].health == 100 - 10 * turns - 5


def test_a6_is_gone_as_soon_as_that_turn_ends():
    fight = move(duel(ana(dexterity=0), bo()), "boost", "Bo", stat="endurance", amount=9)
    assert [passing(fight, n)["Ana"].boost("endurance") for n in range(3)] == [9, 9, 0]
    assert step(passing(fight).play(arena.Action("pass"))[1], "boost-ends").rule == "A6"


@pytest.mark.parametrize(
    ("stat", "results"),
    [
        ("strength", (12, 2, -13, 30, -20, 10)),
        ("endurance", (5, -5, -13, 30, -20, 10)),
        ("dexterity", (5, 2, -20, 37, -27, 17)),
    ],
)
def test_a6_boosts_add_up_and_count_in_every_formula(stat, results):
    fight = duel()
    for amount in (3, 4):
        fight = passing(move(fight, "boost", "Bo", stat=stat, amount=amount))
    boosted = fight["Ana"]
    assert results == (
        arena.attack(boosted, bo()).result,
        arena.attack(bo(), boosted).result,
        arena.attack(bo(), boosted.having("dodging")).result,
        arena.spell(boosted, bo(), 20).result,
        arena.spell(bo(dexterity=40), boosted, 0).result,
        arena.duration(boosted, bo()).value,
    )
    assert arena.duration(bo(dexterity=90), boosted).value == (23 if stat == "dexterity" else 30)


def test_a6_a_boost_does_not_lengthen_itself():
    _, steps = duel().play(arena.Action("boost", 1, stat="dexterity", amount=50))
    assert step(steps, "duration").value == 10


def test_a6_a_boost_on_an_ally_runs_on_the_casters_turns_even_skipped():
    fight = duel(ana(health=1, dexterity=52), bo(), bo(name="Cy", side="Ana", dexterity=0))
    fight = move(fight, "boost", "Bo", recipient="Cy", amount=8)
    assert fight["Ana"].boosts == ()
    fight = move(fight, "attack", "Ana")  # KO: her two turns to come are skipped
    assert [passing(fight, n)["Cy"].boost("strength") for n in range(4)] == [8, 8, 8, 0]


def test_a6_the_recipient_can_be_the_caster_but_not_someone_knocked_out():
    fight = duel(ana(), bo(), bo(name="Cy", conditions={"ko"}))
    assert move(fight, "boost", "Bo", recipient="Ana", amount=8)["Ana"].boost("strength") == 8
    assert fight.refusal(arena.Action("boost", 1, recipient=2)).reason == "ko"
