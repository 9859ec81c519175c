"""What holds in every fight, whatever the sheets, the rulings and the dice."""

import json
import math
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.strategies import any_action, legal_actions, seeded, seeds, stories
from sarkad import LANGUAGES, Dice, IllegalError, d100, log, speaking
from sarkad.reports import report, results
from sarkad.text import words, working
from sarkad.text.markup import MARKUPS
from sarkad.text.rules import RULES
from sarkad.text.rulings import RULINGS

both_games = pytest.mark.parametrize("system", log.SYSTEMS)
DOWN = {"coma", "unconscious", "dead", "ko"}
# By survival test (None: not taken), then by whether any energy is left.
AT_ZERO_HEALTH = {
    None: {True: {"coma"}, False: {"coma", "dead"}},
    True: {True: {"risen", "coma"}, False: {"unconscious", "dead"}},
    False: {True: {"coma"}, False: {"dead"}},
}


def pairs(turn):
    return zip(turn.before.fighters, turn.after.fighters, strict=True)


def takes_turns(fighter):
    return not fighter.conditions & DOWN or (
        "coma" in fighter.conditions and fighter.survived is None
    )


@both_games
@seeded(80)
@given(data=st.data())
def test_nothing_heals_or_mends_and_bystanders_are_unharmed(system, data):
    for turn in data.draw(stories(system)).turns:
        for number, (before, after) in enumerate(pairs(turn)):
            involved = number in (turn.before.active, turn.action.target)
            assert 0 <= after.health <= before.health
            assert involved or after.health == before.health
            assert not (before.conditions & {"dead", "ko"}) - after.conditions
            if system == "sarkad":
                assert 0 <= after.energy <= before.energy
                assert involved or after.energy == before.energy
                for slot, left in after.durability.items():
                    assert max(0, before.durability[slot] - 1) <= left <= before.durability[slot]
            else:
                assert (after.health == 0) == (after.conditions == {"ko"})


@pytest.mark.slow
@seeded(120)
@given(stories("sarkad"))
def test_floors_hold(story):
    for turn in story.turns:
        action, rulings = turn.action, turn.before.rulings
        if action.kind not in d100.ATTACKS or action.location == "body":
            continue
        target = turn.before.fighters[action.target]
        whole = target.max_health if rulings.arm_floor == "maximum" else target.health
        floor = 1 if action.location == "legs" else math.ceil(Fraction(whole, 10))
        if target.health > floor or rulings.at_floor == "holds":
            for step in turn.entry.steps:
                if (step.rule, step.kind) == ("S20", "health"):
                    assert step.value >= min(floor, target.health)


@seeded(120)
@given(stories("sarkad"))
def test_states_at_0_health_follow_the_table(story):
    for turn in story.turns:
        for before, after in pairs(turn):
            states = after.conditions & {*DOWN, "risen"}
            if after.health:
                assert not states
                assert after.health == 1 or "adrenaline" not in after.conditions
                continue
            (state,) = states
            if after.extra:
                assert state in ("unconscious", "dead")
            else:
                assert state in AT_ZERO_HEALTH[after.survived][after.energy > 0]
            if state == "dead" and after.survived is not False:
                assert (before.health, before.energy) == (0, 0)
            if state == "risen":
                assert not turn.after.over
                assert "risen" in before.conditions or turn.action.kind == "survive"
            else:
                assert after.conditions <= {state, "bound"}
            assert before.survived in (None, after.survived)


@both_games
@seeded(80)
@given(data=st.data())
def test_no_turn_is_lost_or_doubled_and_the_fight_ends_with_one_side(system, data):
    story = data.draw(stories(system))
    order = story.start.fight.turns.order
    assert sorted(order) == list(range(len(order)))
    for before, action, entry in story.turns:
        after = entry.fight
        sides = {each.side for each in after.fighters if takes_turns(each)}
        if after.over:
            # A risen winner has fallen back into a coma.
            assert sides <= {after.winner}
            assert sides or system == "sarkad"
            continue
        assert len(sides) > 1
        rose = action.kind == "survive" and "risen" in after.fighters[before.active].conditions
        if action.kind == "courage" or rose:
            assert after.turns == before.turns
            continue
        place = order.index(before.active) + 1
        while not takes_turns(after.fighters[order[place % len(order)]]):
            place += 1
        assert after.active == order[place % len(order)]
        assert after.turns.round == before.turns.round + place // len(order)


@both_games
@seeded(30)
@given(data=st.data(), seed=seeds)
def test_refusal_agrees_with_play(system, data, seed):
    chance = random.Random(seed)
    story = data.draw(stories(system))
    for fight in (entry.fight for entry in story.entries):
        for action in (any_action(fight, chance) for _ in range(4)):
            if (refusal := fight.refusal(action)) is None:
                assert log.play(fight, action, Dice(seed)).steps
                continue
            with pytest.raises(IllegalError) as error:
                log.play(fight, action, Dice(seed))
            assert error.value.cause == refusal
            assert all(
                error.value.explain(lang).endswith(f"({refusal.rule})") for lang in LANGUAGES
            )
    first = story.start.fight
    action = data.draw(legal_actions(first))
    assert log.play(first, action, Dice(seed)) == log.play(first, action, Dice(seed))


@pytest.mark.slow
@both_games
@seeded(40)
@given(data=st.data())
def test_every_step_adds_up_and_renders_in_both_languages(system, data):
    entries = data.draw(stories(system)).entries
    steps = [step for entry in entries for step in entry.steps]
    for step in steps:
        assert step.rule in RULES
        assert all(cited.partition("=")[0] in RULINGS for cited in step.rulings)
        assert (
            step.detail in working.BECOMES if step.kind == "becomes" else step.kind in working.HEADS
        )
        assert all(term.key in words.WORDS or term.key in words.DERIVED for term in step.terms)
        if step.terms and step.kind != "duration":
            total = sum(term.value for term in step.terms)
            assert step.value in (total, max(0, total))
    markup = data.draw(st.sampled_from(list(MARKUPS)))
    for lang in LANGUAGES:
        with speaking(lang):
            assert all(str(working.line(step)) for step in steps)
            assert not {"{", "}"} & set(report(entries, markup))
    assert json.loads(json.dumps(results(entries)))["fighters"]
