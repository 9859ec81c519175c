"""The chance that the expert shows, beside two experts playing the duel in a match-up."""

import gc
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import sqrt
from multiprocessing import get_context
from statistics import mean
from typing import Any, NamedTuple

from benchmarks.figures import Figure
from benchmarks.house import EXAMPLES
from benchmarks.run import Run
from benchmarks.sheets import HEALTHS, SORTS, sheet_of
from sarkad import SWITCHES, Rulings, d100, odds
from sarkad.files.house import parse_house
from sarkad.odds.tactics import EXPERT

# The expert was tuned on the pairs below 1,000.
FIRST, PAIRS = 1_000, 100
BATCH, MOST_DUELS = 250, 1_500


class Trial(NamedTuple):
    shown: float
    margin: float
    played: float
    duels: int

    @property
    def error(self) -> float:
        return abs(self.played - self.shown)

    @property
    def is_clear(self) -> bool:
        """Whether more duels are unlikely to carry the result across the margin."""
        doubt = 1.96 * sqrt(self.played * (1 - self.played) / self.duels)
        return abs(self.error - self.margin) >= doubt


def duel(number: int) -> tuple[list[d100.Fighter], Rulings]:
    """Each sort meets each size of health, and one duel in five is under house rules."""
    chance = random.Random(number)
    sorts = SORTS[number % len(SORTS)], chance.choice(SORTS)
    health = [*HEALTHS][number % len(HEALTHS)]
    pair = [
        replace(sheet_of(sort, health, chance), name=side, side=side)
        for sort, side in zip(sorts, "ab", strict=True)
    ]
    readings: dict[str, Any] = {key: chance.choice(values) for key, values in SWITCHES.items()}
    if number % 5:
        return pair, Rulings(**readings)
    poisoned = [
        replace(e, weapon=e.weapon and replace(e.weapon, inflicts="poisoned")) for e in pair
    ]
    return poisoned, Rulings(house=parse_house(EXAMPLES), **readings)


def trial(number: int) -> Trial:
    """An ambush says who opens, so that one figure is tried and not the mean of two."""
    (first, second), rulings = duel(number)
    expert = odds.Expert(replace(first, ambushing=True), second, rulings)
    tactics = dict.fromkeys("ab", odds.Tactic(EXPERT))
    match_up = odds.MatchUp([first, second], tactics, rulings=rulings, ambush="a", seed=1)
    while True:
        tally = match_up.run(BATCH)
        played = (tally.wins["a"] + (tally.draws + tally.stalemates) / 2) / tally.fights
        result = Trial(expert.best().chance, expert.margin, played, tally.fights)
        if result.is_clear or tally.fights >= MOST_DUELS:
            return result


def measure(run: Run) -> Iterator[Figure]:
    # Nothing here is timed, so it may take every core, and collect its garbage rarely.
    with ProcessPoolExecutor(None, get_context("spawn"), gc.set_threshold, (100_000,)) as pool:
        trials = [*pool.map(trial, [FIRST + number for number in run.repeats(PAIRS)])]
    within = sum(each.error <= each.margin + 1e-9 for each in trials)
    yield Figure("chances within their margin", "", [within], [len(trials)], least=0.95)
    error, margin = (100 * mean(getattr(e, key) for e in trials) for key in ("error", "margin"))
    yield Figure("mean error, beside the margin", "points", [error], [margin], most=0.5)
