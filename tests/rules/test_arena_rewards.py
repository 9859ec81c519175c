"""The Arena's knock-out and rewards (A8, A9)."""

import pytest

from rules.builders import ana, bo, duel, move, passing, refused
from sarkad import MalformedError, Rulings, arena

PRIZES = {"A": (9, 500), "B": (7, 350), "C": (5, 200), "D": (3, 100), "E": (1, 50)}


@pytest.mark.parametrize(("health", "left", "winner"), [(6, 1, None), (5, 0, "Ana"), (1, 0, "Ana")])
def test_a8_no_health_left_is_a_knock_out(health, left, winner):
    fight = move(duel(ana(), bo(health=health)), "attack", "Bo")
    assert (fight["Bo"].health, fight.winner, fight.over) == (left, winner, bool(winner))
    assert fight["Bo"].conditions == ({"ko"} if winner else set())


def test_a8_backlash_can_knock_out_and_the_end_clears_a_guard():
    fight = move(passing(duel(ana(health=5), bo())), "guard")
    fight, steps = fight.play(arena.Action("attack", 1))
    assert (fight.winner, fight["Ana"].conditions, fight["Bo"].conditions) == ("Bo", {"ko"}, set())
    assert [(s.rule, s.kind) for s in steps[-2:]] == [("A8", "becomes"), ("A8", "victory")]
    assert refused(fight, "pass") == ("over", "A8")


def test_a8_a_group_fights_on_until_one_side_is_left():
    fight = duel(ana(), bo(health=5, conditions={"dodging"}), bo(name="Cy", side="Bo", health=5))
    fight = move(fight, "attack", "Bo")
    assert (fight.over, fight.actor.name, fight["Bo"].conditions) == (False, "Cy", {"ko"})
    fight = passing(fight)
    assert refused(fight, "attack", "Bo") == refused(fight, "spell", "Bo") == ("ko", "A8")
    assert move(fight, "attack", "Cy").winner == "Ana"


@pytest.mark.parametrize("ruling", ["higher", "lower"])
@pytest.mark.parametrize(
    ("band", "grades"),
    [
        ("A", (16.01, 20)),
        ("B", (11.01, 15.99)),
        ("C", (7.01, 10.99)),
        ("D", (3.01, 6.99)),
        ("E", (0, 2.99)),
    ],
)
def test_a9_inside_a_band(ruling, band, grades):
    for grade in grades:
        reward = arena.reward(grade, Rulings(grade_boundary=ruling))
        assert (reward.band, reward.experience, reward.copper) == (band, *PRIZES[band])
        assert (reward.steps[0].rule, reward.steps[0].rulings) == ("A9", ())


@pytest.mark.parametrize(("ruling", "bands"), [("higher", "ABCD"), ("lower", "BCDE")])
def test_a9_grade_boundary(ruling, bands):
    rewards = [arena.reward(grade, Rulings(grade_boundary=ruling)) for grade in (16, 11, 7.0, 3)]
    assert "".join(reward.band for reward in rewards) == bands
    assert {reward.steps[0].rulings for reward in rewards} == {(f"grade_boundary={ruling}",)}


@pytest.mark.parametrize("grade", [-0.01, 20.01, float("nan"), True, "12"])
def test_a9_a_grade_is_a_number_from_0_to_20(grade):
    with pytest.raises(MalformedError):
        arena.reward(grade)


def test_a9_each_graded_player_is_rewarded_win_or_lose():
    fighters = ana(grade=0), bo(health=1, grade=16), bo(name="Cy", side="Ana")
    fight = move(duel(*fighters, grade_boundary="lower"), "attack", "Bo")
    assert {name: each.band for name, each in fight.rewards.items()} == {"Ana": "E", "Bo": "B"}
