"""Solved Arena duels, against the rules."""

from dataclasses import replace

import pytest

from sarkad import MalformedError, arena, odds, speaking
from sarkad.arena import Action, Fighter, Spell
from sarkad.core.work import finish
from sarkad.odds.solver import best_play, bounds
from sarkad.odds.solver.best_play import best_action
from sarkad.samples import GOLEM, ILSE, ILSE_SPELLS, KOBOLD, OGRE
from sarkad.text import best_play as advice

MAGE = replace(ILSE, spells=ILSE_SPELLS)
MAELLE = Fighter(
    "Maëlle", 80, strength=30, weapon=5, endurance=40, dexterity=65, speed=35,
    spells=(Spell("Bolt", 20), Spell("Ward", stat="endurance", amount=15)),
)  # fmt: skip
TROLL = Fighter("Troll", 150, strength=75, weapon=13, endurance=69, dexterity=50, speed=15)


@pytest.fixture(autouse=True)
def in_english():
    with speaking("en"):
        yield


def ending(solution):
    return solution.winner and (solution.winner.name, solution.winner.health)


def test_ilse_beats_the_golem_with_her_spells():
    # One boost leaves 62 − 55 = 7 a blow, and two leave none. Then 8 spells of 25 take 190.
    solution = odds.solve([MAGE, GOLEM])
    assert ending(solution) == ("Ilse", 93) and solution.rounds == 10
    assert solution.certain and solution.exact
    assert next(advice.line_of_play(solution)) == (
        "Round 1 — Ilse: spell “Petra”; Golem: attack (7 damage)."
    )


def test_without_them_she_cannot_hurt_it():
    solution = odds.solve([ILSE, GOLEM])
    assert ending(solution) == ("Golem", 190) and solution.exact


def test_one_who_would_lose_dodges_for_ever():
    # The Ogre's 60 does nothing to a dodge of 60, and her 60 would need 20 turns to its 3.
    solution = odds.solve([replace(ILSE, health=40), replace(OGRE, health=400, max_health=400)])
    assert solution.winner is None and solution.exact
    assert list(advice.line_of_play(solution))[-1] == "And so on, without end."


def test_maelle_stacks_her_protection_until_the_troll_cannot_hurt_her():
    # Its 88 against her 40 and each 15 more: 33, 18, 3 and then nothing.
    solution = odds.solve([MAELLE, TROLL])
    assert ending(solution) == ("Maëlle", 80 - 33 - 18 - 3) and solution.exact
    assert advice.solution_verdict(solution).startswith("With best play, Maëlle wins in round")


def test_the_longest_plain_duel_is_exact():
    pair = [replace(each, health=9999, max_health=9999) for each in (ILSE, OGRE)]
    solution = odds.solve([replace(pair[0], strength=55), pair[1]])
    # 400 blows of 25, and 399 of 15. Its dodge or its guard would only slow her down.
    assert ending(solution) == ("Ilse", 9999 - 399 * 15) and solution.exact


@pytest.fixture
def effort(monkeypatch):
    monkeypatch.setattr(best_play, "_solving", best_play._solving.__wrapped__)
    return lambda steps: monkeypatch.setattr(bounds, "MOST_STEPS", steps)


def test_a_duel_that_is_not_settled_names_no_winner_and_no_stalemate(effort):
    effort(3)
    rating = odds.rank_creatures(MAELLE, [TROLL])[0]
    solution = rating.solution
    assert (solution.winner, solution.stalemate, solution.certain) == (None, False, False)
    assert (rating.difficulty, rating.lead, solution.line) == ("unsettled", 0, ())
    assert next(advice.solution_lines(solution)) == "Who wins with best play is not settled."
    told = advice.solution_json(solution)
    assert (told["winner"], told["stalemate"], told["health_left"]) == (None, False, None)


@pytest.mark.parametrize(
    ("scope", "difficulty"),
    [
        ((5, 19), "close"),
        ((5, 20), "won"),
        ((20, 59), "fair"),
        ((20, 80), "won"),
        ((60, 80), "easy"),
    ],
)
def test_a_bound_is_told_as_one_and_gives_a_label_only_if_both_ends_agree(scope, difficulty):
    rating = odds.rank_creatures(MAELLE, [TROLL])[0]
    solution = rating.solution._replace(scope=bounds.Scope(*scope), exact=False)
    assert rating._replace(solution=solution).difficulty == difficulty
    assert f"Maëlle wins, with at least {scope[0]} health" in advice.solution_verdict(solution)


def test_the_golem_scaled_for_a_caster_is_close_whatever_she_stacks():
    found = odds.close_fight(MAGE, GOLEM)
    assert found.difficulty == "close" and found.solution.exact
    # Each protection takes 10 off its blows, which cost her this much before they stop.
    hit = found.creature.strength + found.creature.weapon - ILSE.endurance
    assert sum(range(hit - 10, 0, -10)) > 75


def test_the_expert_counts_boosts_that_an_ally_cast():
    ally = Fighter("Ally", 10, side="Maëlle", dexterity=99, speed=99)
    fight = arena.start([ally, MAELLE, TROLL])[0]
    fight = fight.play(Action("boost", 2, stat="endurance", amount=48, recipient=1))[0]
    assert finish(best_action(fight, 2)) == Action("spell", 2, spell="Bolt")


def test_a_sheet_at_the_limits_is_answered_in_short_stages(effort):
    effort(2000)
    stats = "strength", "endurance", "dexterity"
    spells = [Spell(f"Boost {n}", stat=stats[n % 3], amount=1 + n // 30) for n in range(98)]
    spells += [Spell("Bolt", 90), Spell("Cure", heal=2)]
    pair = [replace(each, health=9999, max_health=9999, spells=spells) for each in (ILSE, OGRE)]
    shares = list(best_play.solving(arena.start(pair)[0]))
    assert 10 < len(shares) < 50_000 and min(shares) >= 0 and max(shares) <= 1


def test_only_a_duel_is_solved():
    with pytest.raises(MalformedError, match="Only a duel"):
        odds.solve([ILSE, OGRE, KOBOLD])


def test_creatures_go_from_easy_to_deadly():
    ranked = odds.rank_creatures(ILSE, [GOLEM, OGRE, KOBOLD, Fighter("Loup", 10, strength=50)])
    assert [(each.creature.name, each.difficulty) for each in ranked] == [
        ("Loup", "easy"),  # down before its turn
        ("Ogre", "fair"),  # two blows of 15
        ("Kobold", "stalemate"),  # its dodge of 65 is beyond her 60
        ("Golem", "deadly"),
    ]


@pytest.mark.parametrize("creature", [KOBOLD, OGRE, GOLEM])
def test_a_scaled_creature_leaves_the_player_under_a_quarter(creature):
    found = odds.close_fight(ILSE, creature).creature
    assert (found.name, found.speed) == (creature.name, creature.speed)
    fight = arena.start([ILSE, found])[0]
    for entry in odds.solve([ILSE, found]).line:
        fight = fight.play(Action.lenient(entry.what, 1 - fight.active))[0]
    assert fight.winner == "Ilse" and 0 < fight["Ilse"].health < 25


def test_a_player_who_can_hurt_nobody_has_no_close_fight():
    assert odds.close_fight(Fighter("Sheep", 10), OGRE).lead <= 0
