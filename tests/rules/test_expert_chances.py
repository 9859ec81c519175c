"""The chance that the expert shows is the real one. `benchmarks.calibration` tries many sheets."""

import random
from dataclasses import replace
from math import sqrt

import pytest

from sarkad import Rulings, d100, odds, speaking
from sarkad.core.house import House
from sarkad.core.order import TurnOrder
from sarkad.d100 import Action, Fighter, Spell, Weapon
from sarkad.odds.expert import Duellist
from sarkad.odds.expert.fates import Fates, effort_of
from sarkad.odds.expert.grid import Grid, reduced, seen
from sarkad.odds.expert.samples import Sample
from sarkad.odds.repertoire import Repertoire
from sarkad.samples import AUDE, BRAN, CELIA
from sarkad.text.advice import roughly
from tests.houses import RICH


def caster(name, health, extra=True):
    return Fighter(name, health, energy=10, spells=(Spell("Bolt", 10),), extra=extra)


@pytest.mark.parametrize(
    ("own", "theirs", "chance"),
    [(40, 41, 0), (41, 41, 1), (31, 40, 1), (100, 100, 1), (500, 500, 1), (500, 501, 0)],
)
def test_a_race_of_spells_between_extras_is_certain(own, theirs, chance):
    """The first wins if they need no more casts of 10 than the other."""
    expert = odds.Expert(caster("A", own), caster("B", theirs))
    assert (expert.best().chance, expert.margin) == (chance, 0)


@pytest.mark.parametrize("health", [100, 300])
def test_a_turn_thrown_away_loses_an_even_race(health):
    first, *others = odds.Expert(caster("A", health), caster("B", health)).attacks()
    assert first.action.kind == "spell"
    assert max(each.chance for each in others) == 0


def test_adrenaline_is_all_that_is_left_to_chance_in_a_race():
    # B falls at the 8th cast, and A at the 10th. B must pass three tests of d100 + 10 against 50,
    # and one after each of their two casts: 0.61 to the 5th is 8%. A then has tests of their own.
    expert = odds.Expert(caster("A", 100, False), caster("B", 80, False))
    assert expert.best().chance > 0.92 and expert.margin < 0.06


def test_a_rule_that_the_plan_ignores_counts_in_the_chance():
    house = House(conditions=[{"key": "rot", "name": "Rot", "turns": 100, "health": 5}])
    first = replace(caster("A", 40), spells=(Spell("Bolt", 10, inflicts="rot"),))
    expert = odds.Expert(first, caster("B", 41), Rulings(house=house))
    # With no rot B wins by one cast. With it, B is down to 11 after two rounds, and 0 after three.
    assert expert.ignored == ("rot",) and expert.best().chance == 1
    assert expert.best().lost == 10


def test_the_chance_counts_the_spare_that_will_be_drawn():
    broken = Weapon(attack=30, durability=0)
    first = Fighter("A", 30, extra=True, weapon=broken, spare_weapons=(Weapon(attack=30),))
    second = Fighter("B", 25, extra=True, spells=(Spell("Spark", 3),))
    assert odds.Expert(first, second).best().chance > 0.95
    assert odds.Expert(replace(first, spare_weapons=()), second).best().chance == 0


def test_one_who_may_rise_has_the_chance_of_their_test():
    fallen = replace(caster("A", 0, False), max_health=9, conditions={"coma"}, courage=15)
    # d100 + 10 + 15 reaches 50 on 76 faces. Risen, they cast at once, and that is the end.
    expert = odds.Expert(fallen, caster("B", 10))
    assert expert.best().chance == pytest.approx(0.76)


def test_two_who_cannot_hurt_each_other_draw():
    assert odds.Expert(Fighter("A", 9), Fighter("B", 9)).best().chance == pytest.approx(
        0.5, abs=0.01
    )


def test_the_same_question_gets_the_same_answer_and_each_defence_its_own_chance():
    first, again = odds.Expert(CELIA, BRAN), odds.Expert(CELIA, BRAN)
    guards = again.defences(Action("natural"))
    assert [each[:2] for each in first.attacks()] == [each[:2] for each in again.attacks()]
    assert [each.chance for each in guards] == sorted(each.chance for each in guards)
    assert guards[0].chance < guards[-1].chance


def test_a_spell_keeps_its_own_name_when_a_plan_serves_two_casters():
    for name in ("Bolt", "Flame"):
        mage = replace(caster("A", 40), spells=(Spell(name, 10),))
        assert Duellist(mage, caster("B", 40)).best().action.spell == name


def test_a_sample_s_margin_is_that_of_a_share_unless_luck_explains_the_results():
    plain, explained = Sample(), Sample()
    for won in [0, 1] * 200:
        plain.add(won, 0)
        explained.add(won, won - 0.5)
    assert plain.chance == explained.chance == 0.5
    assert plain.margin == pytest.approx(1.96 * sqrt(0.25 / 400), abs=0.001)
    assert explained.margin < 0.003


@pytest.mark.parametrize("seed", range(4))
def test_a_fighter_s_fate_is_the_engine_s_whatever_their_gauges(seed):
    """One run of the engine stands for many states: here each is run for itself."""
    chance = random.Random(seed)
    rulings = Rulings(house=RICH, at_floor=("holds", "lifts")[seed % 2])
    sheets = [replace(reduced(each), side=each.name) for each in (AUDE, BRAN)]
    fates = [Fates(Grid(each, rulings)) for each in sheets]
    blows = [b for r in [Repertoire(*sheets, rulings)] for a in r.attacks() for b in r.blows(a)]
    for blow in chance.choices(blows, k=150):
        both = [
            replace(each, health=chance.choice([1, 2, 3, 7, 30]), energy=chance.randint(0, 10))
            for each in sheets
        ]
        impact = chance.choice(blow.odds.outcomes)[0]
        fight = d100.Fight(tuple(both), TurnOrder((0, 1), (0, 1)), rulings)
        real = odds.explore(lambda dice: fight.struck(1, blow.action, impact, dice)[0])  # noqa: B023
        own, theirs = (each.grid.state(f) for each, f in zip(fates, both, strict=True))
        shock = fates[1].shock(impact)
        found = (
            fates[0].acting(own, effort_of(impact, rulings.numbers)),
            fates[1].suffering(theirs, shock),
        )
        for number, fate in enumerate(found):
            expected = {}
            for after, share in real:
                state = fates[number].grid.state(seen(after.fighters[number], number))
                expected[False, state] = expected.get((False, state), 0) + float(share)
            assert fate.states == pytest.approx(expected)


def test_a_match_up_names_what_its_expert_chose_without():
    house = House(conditions=[{"key": "rot", "name": "Rot", "turns": 100, "health": 5}])
    pair = [replace(caster("A", 40), spells=(Spell("Bolt", 10, inflicts="rot"),)), caster("B", 41)]
    match = odds.MatchUp(pair, {"A": odds.Tactic("expert")}, rulings=Rulings(house=house))
    match.run(1)
    assert match.unweighed == ("rot",)


def test_a_chance_with_a_wide_margin_is_told_as_a_range():
    with speaking("en"):
        assert [roughly(0.9, margin) for margin in (0.05, 0.2)] == ["90%", "70 to 100%"]
