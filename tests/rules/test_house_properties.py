"""Under random house rules: exact odds, the simulation and saves all agree with `fight.play`."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from houses import equipped, random_tables
from rules.builders import BOW, KNIFE, aude, bran
from sarkad import SWITCHES, AnswerNeeded, Dice, House, Rulings, d100, log, odds
from sarkad.core.dice import SIDES
from sarkad.d100 import Action
from sarkad.files.saves import parse_save, write_save
from sarkad.odds.captain import Captain
from sarkad.record import Record


def cast(chance, sides="ab"):
    """Random rules, and fighters of whom those on one side are clones."""
    house = House(**random_tables(chance))
    rulings = Rulings(house=house, **{key: chance.choice(v) for key, v in SWITCHES.items()})
    gauges = {"health": chance.randint(10, 50), "energy": chance.randint(0, 12)}
    sheets = {"a": aude(**gauges, weapon=BOW, projectile=KNIFE), "b": bran(projectile=KNIFE)}
    sheets = {side: equipped(sheet, house, chance) for side, sheet in sheets.items()}
    return [replace(sheets[s], name=f"{s}{n}", side=s) for n, s in enumerate(sides)], rulings


def any_action(fight, chance):
    while True:
        action = Action.lenient(
            chance.choice([*fight.rulings.actions, "spell"]),
            chance.randrange(len(fight.fighters)),
            location=chance.choice(d100.LOCATIONS),
            defence=chance.choice(d100.DEFENCES),
            force_wound=chance.random() < 0.3,
            spell=chance.choice(fight.actor.spells).name,
            side="a",
        )
        if not fight.refusal(action):
            return action


def played(seed, turns, sides="ab"):
    chance, dice = random.Random(seed), Dice(seed)
    entries = [log.begin(*cast(chance, sides), dice, chance.choice([None, "a"]))]
    while len(entries) <= turns and not (fight := entries[-1].fight).over:
        entries.append(log.play(fight, any_action(fight, chance), dice))
    return entries, chance


def brute_force(fight, action, typed):
    """Every face of each die that the turn asks for and that is not in `typed`."""
    try:
        return {fight.play(action, typed)[0]: Fraction(1)}
    except AnswerNeeded as needed:
        name = needed.name
    chances = Counter()
    for face in range(1, SIDES[name] + 1):
        for outcome, chance in brute_force(fight, action, typed | {name: face}).items():
            chances[outcome] += chance / SIDES[name]
    return chances


def check_odds(seed, unknown, wanted):
    entries, chance = played(seed, turns=seed % 9)
    fight = next(entry.fight for entry in reversed(entries) if not entry.fight.over)
    actions = [any_action(fight, chance) for _try in range(40)]
    action = max(actions, key=lambda each: len(fight.rolls(each).keys() & wanted))
    typed = {die: chance.randint(1, sides) for die, sides in SIDES.items() if die not in unknown}
    exact = odds.turn_odds(fight, action, typed).distribution(lambda after: after)
    assert exact == brute_force(fight, action, typed), seed
    return fight.rolls(action)


@pytest.mark.parametrize("die", ["attack", "defence", "own_adrenaline"])
def test_exact_odds_equal_brute_force_over_every_face_of_one_die(die):
    rolls = [check_odds(seed, {die}, {"attack"} if seed % 3 else set()) for seed in range(30)]
    assert sum(bool(each.get("attack") and each["attack"].faces) for each in rolls) >= 8


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_exact_odds_equal_brute_force_over_all_10_000_pairs(seed):
    rolls = check_odds(seed, {"attack", "defence"}, {"attack", "defence"})
    assert rolls["defence"] and rolls["attack"].faces


@pytest.mark.parametrize("seed", range(8))
def test_a_match_up_counts_the_fights_that_play_gives_on_the_same_dice(seed):
    fighters, rulings = cast(random.Random(seed))
    tally, wins, turns = odds.MatchUp(fighters, rulings=rulings, seed=seed).run(5), Counter(), 0
    for number in range(5):
        dice = Dice(f"{seed}/{number}")
        fight = d100.start(fighters, dice, rulings=rulings)[0]
        while not fight.over:
            fight, turns = fight.play(Captain({}).choose(fight), dice)[0], turns + 1
        wins.update(filter(None, [fight.winner]))
    assert (tally.wins, tally.turns) == (wins, turns)


@pytest.mark.parametrize("seed", range(20))
def test_a_save_comes_back_equal(seed):
    record = Record.of(played(seed, 40, "aab")[0], "Random")
    saved = write_save(record)
    assert parse_save(saved) == record
    assert write_save(parse_save(saved)) == saved


@pytest.mark.parametrize("seed", range(20))
def test_a_house_condition_is_held_only_standing_in_a_fight_and_with_its_timer(seed):
    for entry in played(seed, 120, "aab")[0]:
        for fighter in entry.fight.fighters:
            timed = fighter.conditions - {*fighter.CONDITIONS} | fighter.conditions & {"grounded"}
            assert timed == {*dict(fighter.timers)}
            assert not (timed and (fighter.is_down or entry.fight.over))
