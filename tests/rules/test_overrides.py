import pytest

from rules.builders import ana, aude, begin, bo, bran, duel, extra, move, passing, state, turn
from sarkad import IllegalError, MalformedError, Rulings, arena, d100, overrides, speaking
from sarkad.files.scenario import parse_scenario
from sarkad.reports import report, results


def four():
    return begin(*(extra(name, side) for name, side in zip("ABCD", "xyxy", strict=True)))


def coming(fight, turns):
    """Who acts next, with their round: "A1 B1 A2"."""
    fights = [passing(fight, count) for count in range(turns)]
    return " ".join(f"{each.actor.name}{each.turns.round}" for each in fights)


def changed(fight, who, conditions=None, **values):
    return overrides.set_values(fight, fight.id_of(who), values, conditions).fight


@pytest.mark.parametrize(
    ("who", "expected"), [("A", "B1 C1 D1 B2"), ("B", "C1 D1 A2 C2"), ("C", "B1 D1 A2 B2")]
)
def test_removing_someone_on_bs_turn(who, expected):
    fight = passing(four())
    assert coming(overrides.remove(fight, fight.id_of(who)).fight, 4) == expected


@pytest.mark.parametrize(
    ("who", "expected"), [("A", "B1 C1 D1 A2"), ("B", "C1 D1 A2 B2"), ("C", "B1 C1 D1 A2")]
)
def test_one_who_leaves_and_rejoins_on_bs_turn_keeps_their_place(who, expected):
    fight = passing(four())
    number = fight.id_of(who)
    back = overrides.rejoin(overrides.remove(fight, number).fight, number).fight
    assert (coming(back, 4), back[who]) == (expected, fight[who])


@pytest.mark.parametrize(
    ("before", "expected"),
    [(None, "B1 C1 D1 N1 A2"), (2, "B1 N1 C1 D1 A2"), (1, "B1 C1 D1 A2 N2"), (0, "B1 C1 D1 N2 A2")],
)
def test_a_newcomer_on_bs_turn_acts_this_round_if_their_place_is_to_come(before, expected):
    assert coming(overrides.add(passing(four()), extra("N", "x"), before).fight, 5) == expected


def test_after_a_reorder_who_has_acted_waits_for_the_next_round():
    fight = overrides.reorder(passing(four()), [3, 0, 2, 1]).fight
    assert coming(fight, 7) == "D1 C1 B1 D2 A2 C2 B2"


def test_a_fall_ends_on_time_although_its_striker_has_left():
    fight = turn(changed(four(), "A", attack=10), "natural", "B", location="legs")
    fight = overrides.remove(fight, 0).fight
    assert "grounded" in passing(fight, 2)["B"].conditions
    assert "grounded" not in passing(fight, 3)["B"].conditions


def test_removing_the_last_enemy_ends_the_fight_and_a_newcomer_reopens_it():
    over = overrides.remove(begin(), 1).fight
    assert (over.over, over.winner) == (True, "Aude")
    assert coming(overrides.add(over, extra("N", "N")).fight, 3) == "Aude1 N1 Aude2"


@pytest.mark.parametrize(
    ("conditions", "values", "expected"),
    [
        (None, {"health": 0}, (0, 10, "coma")),
        (["dead"], {}, (0, 10, "dead")),
        (["dead"], {"health": 7}, (7, 10)),
        (["risen"], {}, (0, 10, "risen")),
        (["bound", "grounded"], {"energy": 2}, (45, 2, "bound", "grounded")),
        (None, {"stance": 9}, (45, 10, "stance")),
    ],
)
def test_health_and_conditions_are_made_to_agree(conditions, values, expected):
    assert state(changed(begin(), "Bran", conditions, **values)["Bran"]) == expected


def test_a_state_that_the_arbiter_chose_outlasts_an_unrelated_change():
    fight = changed(four(), "B", ["unconscious"])
    assert state(changed(fight, "B", attack=3)["B"]) == (0, 10, "unconscious")


def test_healing_stops_at_the_maximum_and_raises_the_dead():
    fight = overrides.heal(changed(begin(), "Bran", ["dead"]), 1, 999).fight
    assert (state(fight["Bran"]), fight["Bran"].survived, fight.over) == ((45, 10), None, False)


def test_a_new_weapon_counts_in_the_next_blow():
    fight = turn(changed(begin(), "Aude", weapon_attack=20), "armed", "Bran")
    assert fight["Bran"].health == 45 - (20 + 5 - 5)


def test_arena_knock_outs_and_spells():
    fight = move(duel(), "boost", "Bo", stat="strength", amount=9)
    assert overrides.dispel(fight, 0).fight["Ana"].boosts == ()
    assert changed(fight, "Bo", health=0).winner == "Ana"
    assert changed(changed(fight, "Bo", ["ko"]), "Bo", [])["Bo"].health == 1


def test_new_rulings_log_the_rewards_that_they_change():
    fight = duel(ana(grade=16), bo(grade=12))
    steps = overrides.set_rulings(fight, Rulings(grade_boundary="lower")).steps
    assert [(step.who, step.detail) for step in steps if step.kind == "reward"] == [("Ana", "B")]


@pytest.mark.parametrize(
    "override",
    [
        lambda fight: changed(fight, "A", health=31),
        lambda fight: changed(fight, "A", health=0, max_health=0),
        lambda fight: changed(fight, "A", name="Z"),
        lambda fight: changed(fight, "A", ["ko"]),
        lambda fight: overrides.heal(fight, 0, -1),
        lambda fight: overrides.add(fight, aude(name="A")),
        lambda fight: overrides.reorder(fight, [0, 1, 2, 2]),
        lambda fight: overrides.rejoin(fight, 0),
        lambda fight: overrides.heal(overrides.remove(fight, 0).fight, 0, 1),
    ],
)
def test_what_makes_no_sense_is_refused(override):
    with pytest.raises((MalformedError, IllegalError)):
        override(four())


def test_a_fighter_of_the_other_game_cannot_join():
    with pytest.raises(TypeError):
        overrides.add(duel(), bran())


SCENARIO = """
system = "sarkad"
fighters = [
  { name = "Aude", initiative = 90, health = 40, attack = 22, shield = { defence = 3 } },
  { name = "Bran", initiative = 10, health = 45 },
]
turns = [
  { action = "add", fighter = { name = "Loup", health = 10, side = "Bran" }, before = "Bran" },
  { action = "set", fighter = "Aude", values = { weapon = { attack = 9 }, shield = false } },
  { action = "set", fighter = "Bran", values = { health = 30 }, conditions = ["bound"] },
  { action = "rulings", values = { rounding = "up" } },
  { actor = "Aude", action = "armed", target = "Bran" },
  { action = "heal", fighter = "Bran", amount = 4 },
  { action = "reorder", order = ["Bran", "Aude", "Loup"] },
  { action = "remove", fighter = "Bran" },
]
"""


def test_a_scenario_brings_a_removed_fighter_back_with_their_wounds():
    text = SCENARIO.removesuffix("]\n") + '{ action = "rejoin", fighter = "Bran" }]'
    bran = parse_scenario(text).play()[-1].fight["Bran"]
    assert (bran.health, bran.gone) == (30 - (9 + 6) + 4, False)


def test_a_scenario_expresses_overrides_and_the_log_shows_them():
    entries = parse_scenario(SCENARIO).play()
    assert entries[-1].fight["Bran"].health == 30 - (9 + 6) + 4
    assert entries[-1].fight["Aude"].shield is None
    assert results(entries)["next"] == "Loup"
    told = report(entries, lang="en")
    for clause in ("Loup joins", "health 45 → 30", "attack set to 9", "shield defence removed"):
        assert clause in told
    assert told.count("The arbiter steps in") == 7


def test_a_wrong_override_in_a_scenario_is_placed():
    with pytest.raises(MalformedError) as refusal:
        parse_scenario(SCENARIO.replace("health = 30", "health = 46")).play()
    with speaking("en"):
        assert "Turn 3" in str(refusal.value)
        assert "46 is above the maximum, 45" in str(refusal.value)


def posed(system):
    """A is about to act. B, who is next, holds a stance or is on guard."""
    if system == "sarkad":
        return (
            passing(turn(passing(four()), "stance", dice={"stance": 7}), 2),
            "stance",
            d100.Action("pass"),
        )
    fighters = [arena.Fighter(name, 10, speed=9 - n) for n, name in enumerate("ABCD")]
    fight, wait = arena.start(fighters)[0], arena.Action("pass")
    for action in (wait, arena.Action("guard"), wait, wait):
        fight = fight.play(action)[0]
    return fight, "guarding", wait


@pytest.mark.parametrize("system", ["sarkad", "arena"])
@pytest.mark.parametrize("between", [[[1, 0, 2, 3]], [[1, 0, 2, 3], [1, 2, 0, 3], [2, 1, 0, 3]]])
def test_changing_the_order_and_changing_it_back_changes_nothing(system, between):
    before, posture, _wait = posed(system)
    fight = before
    for order in [*between, [0, 1, 2, 3]]:
        fight = overrides.reorder(fight, order).fight
    assert posture in fight["B"].conditions
    assert fight == before


@pytest.mark.parametrize("system", ["sarkad", "arena"])
def test_a_turn_that_comes_through_a_reorder_ends_the_posture_once_played(system):
    fight, posture, wait = posed(system)
    after, steps = overrides.reorder(fight, [1, 0, 2, 3]).fight.play(wait)
    assert (steps[0].kind, steps[0].who, steps[0].detail) == ("ends", "B", posture)
    assert (after.actor.name, after["B"].conditions) == ("A", set())
