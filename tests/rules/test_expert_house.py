"""The expert under house rules: its figures are true, and it names what its choices ignore."""

import random
from dataclasses import replace

import pytest

from sarkad import Rulings, d100, odds, speaking
from sarkad.core.house import House
from sarkad.core.order import Timer, TurnOrder
from sarkad.d100 import Action, Fighter, Spell, Weapon
from sarkad.d100.legality import defence_options
from sarkad.odds.expert import Duellist, duellist
from sarkad.odds.expert.grid import DETAIL
from sarkad.odds.repertoire import WeighedBlow
from sarkad.samples import AUDE, BRAN
from sarkad.text import advice
from tests.houses import HOUSE, coated, random_tables


@pytest.fixture(autouse=True)
def in_english():
    with speaking("en"):
        yield


def facing(first, second, house=HOUSE):
    rulings = Rulings(trapped_sudden_death="rolled", house=house)
    return d100.Fight((first, second), TurnOrder((0, 1), (0, 1)), rulings)


def choices(fight):
    """All that the actor can do but a stance, each as a list of defences. No wound can be held."""
    own, other = fight.active, 1 - fight.active
    actions = [Action(kind) for kind in ("pass", "pick-up", "survive")]
    actions += [Action("spell", n, spell=s.name) for s in fight.actor.spells for n in (own, other)]
    for kind in (kind for kind, row in fight.rulings.attacks.items() if not row.is_spell):
        actions += [Action(kind, other, location=location) for location in d100.LOCATIONS]
    for action in (each for each in actions if not fight.refusal(each)):
        options = defence_options(action) if action.target == other else [action]
        yield [each for each in options if not fight.refusal(each)]


def solved(start):
    """The first fighter's chance in each fight that can follow, by plain value iteration."""
    fights, numbers, moves = [start], {start: 0}, []

    def number(fight):
        fight = replace(fight, turns=TurnOrder((0, 1), (0, 1)[fight.active :]))
        if numbers.setdefault(fight, len(fights)) == len(fights):
            fights.append(fight)
        return numbers[fight]

    def after(fight, action):
        return tuple((number(then), float(p)) for then, p in odds.turn_odds(fight, action))

    for fight in fights:
        moves.append([] if fight.over else [{after(fight, a) for a in c} for c in choices(fight)])
    values = [0.5 if not each.winner else float(each.winner == "A") for each in fights]
    for _sweep in range(200):
        before = list(values)
        for n in (n for n in reversed(range(len(fights))) if moves[n]):
            own, other = (min, max) if fights[n].active else (max, min)
            values[n] = own(other(sum(values[k] * p for k, p in to) for to in c) for c in moves[n])
        if max(abs(new - old) for new, old in zip(values, before, strict=True)) < 1e-5:
            break
    return dict(zip(fights, values, strict=True))


def small_duel(seed):
    chance = random.Random(seed)
    tables = random_tables(chance)
    for row in tables["conditions"]:
        row |= {"turns": chance.randint(1, 2), "health": chance.randint(0, 1)}
    for row in tables["attacks"]:
        row |= {"damage": chance.randint(-1, 1), "energy": chance.randint(0, 1)}
    house = House(**tables)

    def condition():
        return chance.choice(house.inflictable)

    spell = chance.choice([
        Spell("Bolt", 1, energy=1, inflicts=condition()),
        Spell("Mend", heal=2, energy=2),
        Spell("Hex", energy=1, inflicts=condition()),
    ])  # fmt: skip
    first = Fighter("A", 2, energy=1, attack=2, extra=True, spells=(spell,))
    second = Fighter("B", 2, attack=2, extra=True, weapon=Weapon(attack=1, inflicts=condition()))
    return facing(first, second, house)


def errors(start, count=25):
    """By how much the expert is out, in fights of all sorts. Neither it nor they take a stance."""
    values = solved(start)
    live = [each for each in values if not each.over]
    for fight in live[:: max(1, len(live) // count)]:
        expert = Duellist.at(fight, 1 - fight.active, detail=DETAIL._replace(settled=0.001))
        assert not expert.ignored
        turn = expert.planning.result()
        chance = max([turn.spared, *(turn.defences(each)[0].chance for each in turn.attacks)])
        yield abs((1 - chance if fight.active else chance) - values[fight])


@pytest.mark.parametrize("seed", [2, 3, *(pytest.param(n, marks=pytest.mark.slow) for n in (0, 5))])
def test_its_chances_are_those_of_a_plain_value_iteration(seed):
    assert max(errors(small_duel(seed))) < 0.01


def test_it_heals_wards_and_grounds_itself_as_the_engine_does():
    house = House(
        faces=[{"key": "slip", "name": "Slip", "from": 1, "to": 30, "suffers": "grounded"}],
        conditions=[{"key": "warded", "name": "Warded", "turns": 1, "defence_roll": 60}],
    )
    spells = (Spell("Mend", heal=2, energy=1, inflicts="warded"),)
    first = Fighter("A", 2, energy=1, attack=2, extra=True, spells=spells)
    assert max(errors(facing(first, Fighter("B", 2, attack=2, extra=True), house))) < 0.01


def test_it_lets_a_poison_finish_an_extra():
    dying = Fighter("B", 2, attack=40, extra=True, conditions={"bound"})
    dying = dying.given("poisoned", Timer(1, 1))
    # Any blow of theirs is harmless, and a sudden death would cost them their last point.
    best = odds.Expert.at(facing(Fighter("A", 1, extra=True), dying), 1).best()
    assert best.chance == pytest.approx(1, abs=0.001)


def test_one_plan_serves_while_a_stranger_s_poison_runs_out():
    duellist.planned.cache_clear()
    first, second = (Fighter(name, 6, attack=4, extra=True) for name in "AB")
    fights = [facing(first, second.given("poisoned", Timer(1, left))) for left in (3, 2, 1)]
    chances = [Duellist.at(fight, 1).best().chance for fight in fights]
    assert chances == sorted(set(chances), reverse=True)
    assert duellist.planned.cache_info().misses == 1


def test_it_heals_itself_when_that_is_best_and_never_for_nothing():
    healer = Fighter("A", 1, max_health=9, attack=2, extra=True, spells=(Spell("Mend", heal=9),))
    other = Fighter("B", 4, attack=2, extra=True)
    best = odds.Expert.at(facing(healer, other), 1).best()
    assert best.on_oneself and best.action.spell == "Mend"
    assert advice.attack_reason(best) == "Cast on oneself: heals 9."
    whole = odds.Expert.at(facing(replace(healer, health=9), other), 1)
    assert not any(each.on_oneself for each in whole.attacks())


def test_it_prefers_a_free_spell_to_one_that_would_kill_its_caster():
    spells = Spell("Blast", 3, energy=9), Spell("Spark", 2)
    mage = Fighter("A", 3, extra=True, spells=spells)
    expert = odds.Expert(mage, Fighter("B", 4, attack=2, extra=True))
    assert expert.best().action.spell == "Spark"
    assert expert.defences(Action("spell", spell="Blast"))[0].chance < 0.001


ENDLESS = House(conditions=[{"key": "poisoned", "name": "Slow <death>", "turns": 100, "health": 1}])


def test_past_its_bound_it_names_what_it_ignores_and_still_plays_by_the_real_rules():
    first = Fighter("A", 3, attack=2, weapon=Weapon(attack=2, inflicts="poisoned"))
    fight = facing(first, Fighter("B", 3, attack=2).given("poisoned", Timer(1, 70)), ENDLESS)
    expert = odds.Expert.at(fight, 1)
    assert expert.ignored == ("poisoned",) and not expert.work.progress
    assert "“Slow <death>”" in advice.ignoring(expert.ignored)
    assert not fight.refusal(expert.best().action)
    blow = expert.outlook(Action("armed", 1)).blow
    assert blow.odds.chance(lambda each: each.effects)


def test_what_cannot_count_in_this_duel_is_not_said_to_be_ignored():
    assert not odds.Expert(AUDE, BRAN, Rulings(house=ENDLESS)).ignored
    marked = House(conditions=[{"key": "poisoned", "name": "Marked", "turns": 100}])
    assert not odds.Expert(coated(AUDE), BRAN, Rulings(house=marked)).ignored
    assert not odds.Expert(coated(AUDE), coated(BRAN), Rulings(house=HOUSE)).ignored


def test_a_row_under_house_rules_can_be_checked_by_hand():
    charge = Action("charge", defence="dodge")
    blow = WeighedBlow(coated(AUDE), BRAN, charge, Rulings(house=HOUSE))
    facts = dict(advice.facts(blow))
    # 22 + 12 − 10, and 12 + 5 + 6.
    assert facts["Chance to hit"] == "75% (d100 + 24 ≥ 50, unless a face of the die decides)"
    assert facts["Damage"] == "23, less a screen of 5"
    assert facts["critical"].endswith("Here, the damage is 46.")
    assert {"charge", "poisoned", "fumble"} < facts.keys()
    # 75% hit, and 38% fail to dodge.
    reason = advice.attack_reason(odds.Outlook(charge, 0.5, 1, 0, blow))
    assert reason == "Inflicts “Poisoned” (28.5%)."


def test_a_condition_that_outlasts_its_row_is_not_planned_for():
    assert odds.Expert(AUDE, BRAN.given("poisoned", Timer(1, 90)), Rulings(house=HOUSE)).ignored
