"""Solved Arena duels, against the rules and against a brute force with every action."""

import random
from dataclasses import replace

import pytest

from sarkad import MalformedError, Rulings, arena, odds, speaking
from sarkad.arena import Action, Fighter, Spell
from sarkad.odds.solver import positions
from sarkad.samples import GOLEM, ILSE, ILSE_SPELLS, KOBOLD, OGRE
from sarkad.text import advice

MAGE = replace(ILSE, spells=ILSE_SPELLS)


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
    assert solution.certain and not solution.exact
    assert "only a search" in advice.solution_limit(solution)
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


def brute_force(fight):
    """The first fighter's health left, or less the second's; 0 for a stalemate."""

    def key(fight):
        return fight.active, fight.fighters

    fights, leads = {key(fight): fight}, {}
    for each in (queue := [fight]):
        actions = [
            Action.lenient(kind, 1 - each.active) for kind in ("attack", "dodge", "guard", "pass")
        ]
        actions += [Action(s.kind, 1 - each.active, spell=s.name) for s in each.actor.spells]
        after = [] if each.over else [each.play(action)[0] for action in actions]
        leads[key(each)] = [key(then) for then in after]
        queue += [fights.setdefault(key(f), f) for f in after if key(f) not in fights]
    number = {each: place for place, each in enumerate(fights)}
    moves = [[number[then] for then in leads[each]] for each in fights]
    values = [f.fighters[0].health - f.fighters[1].health if f.over else 0 for f in fights.values()]
    picks, before = [min if f.active else max for f in fights.values()], None
    while values != before:
        before = values
        values = [
            pick(before[n] for n in to) if to else value
            for pick, to, value in zip(picks, moves, before, strict=True)
        ]
    return values[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_a_brute_force(seed):
    chance = random.Random(seed)
    roll = chance.randint

    def fighter(name):
        known = [
            Spell("Bolt", roll(1, 3)),
            Spell("Up", stat=chance.choice(["strength", "endurance"]), amount=roll(1, 4)),
        ]
        stats = {"strength": roll(12, 15), "endurance": roll(10, 13), "dexterity": roll(11, 13)}
        return Fighter(name, roll(3, 7), **stats, spells=chance.sample(known, roll(0, 2)))

    rulings = Rulings(spell_backlash=chance.choice(["no", "yes"]), numbers={"guard": roll(1, 3)})
    pair = [fighter("A"), fighter("B")]
    solution = odds.solve(pair, rulings=rulings)
    assert solution.exact
    left = (
        solution.winner.health * (1 if solution.winner.name == "A" else -1)
        if solution.winner
        else 0
    )
    assert left == brute_force(arena.start(pair, rulings=rulings)[0])


def test_past_the_limit_it_says_that_it_only_searched(monkeypatch):
    monkeypatch.setattr(positions, "MOST_POSITIONS", 5)
    pair = [replace(each, health=900, max_health=900) for each in (ILSE, KOBOLD)]
    solution = odds.solve(pair)
    assert not (solution.exact or solution.certain)
    assert ending(solution) == ("Ilse", 900 - 36 * 8)  # 36 blows of 25, and as many of 8
    assert "strike whenever" in advice.solution_limit(solution)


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
