"""The expert against the other tactics, in mirror duels."""

import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle
from multiprocessing import get_context
from statistics import mean
from typing import Any

from benchmarks.figures import Figure
from benchmarks.run import Run
from benchmarks.sheets import random_sheet
from sarkad import SWITCHES, Rulings, d100, odds
from sarkad.odds.tactics import EXPERT, PLANS

READINGS: tuple[Any, ...] = SWITCHES["trapped_sudden_death"]
# The expert was tuned on the sheets of seed 1, and `Detail.edge` partly on these.
SEED = 2
SHEETS, MIRROR_DUELS = 24, 25


def _wins(sheet: d100.Fighter, other: str, rulings: Rulings, duels: int) -> float:
    twins = [replace(sheet, name=side, side=side) for side in "ab"]
    tactics = {"a": odds.Tactic(EXPERT), "b": odds.Tactic(other)}
    return odds.MatchUp(twins, tactics, rulings=rulings, seed=1).run(duels).win_rate("a").value


def mirror_wins(duels: int, sheet: d100.Fighter, reading: Any) -> list[float]:
    """Against each other tactic, in percent."""
    rulings, others = Rulings(trapped_sudden_death=reading), (p for p in PLANS if p != EXPERT)
    return [100 * _wins(sheet, tactic, rulings, duels) for tactic in others]


def measure(run: Run) -> Iterator[Figure]:
    chance = random.Random(SEED)
    sheets = [random_sheet(chance) for _sheet in run.repeats(SHEETS)]
    # Nothing here is timed, so it may take every core.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        wins = pool.map(partial(mirror_wins, MIRROR_DUELS), sheets, cycle(READINGS))
        by_tactic = [mean(rates) for rates in zip(*wins, strict=True)]
    yield Figure("wins", "%", [mean(by_tactic)], [50], least=1.6)
    yield Figure("against the hardest tactic", "%", [min(by_tactic)], [50], least=1.2)
