"""The expert's speed, beside the exact ranking of one exchange."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from statistics import quantiles

from benchmarks.figures import Figure
from benchmarks.harness import ROOT, milliseconds
from benchmarks.run import Run
from sarkad import Dice, d100, odds
from sarkad.odds.captain import Captain
from sarkad.odds.expert import duellist
from sarkad.odds.tactics import EXPERT
from sarkad.samples import AUDE, BRAN

SCENARIO = ROOT / "tests/scenarios/sarkad-stance.toml"  # Aude and Bran


def _timed(expert: odds.Expert) -> tuple[float, float]:
    """Until the page can say what to play and why, then until every choice has its chance."""
    advised = milliseconds(lambda: expert.choice)
    return advised, advised + milliseconds(expert.attacks)


def advice(run: Run) -> Iterator[Figure]:
    ranking = list[float]()
    first, later, after_break = (list[tuple[float, float]]() for _figure in range(3))
    for number in run.repeats(8):
        ranking += [milliseconds(odds.Adviser(AUDE, BRAN).attacks) for _again in range(5)]
        duellist.planned.cache_clear()
        first.append(_timed(odds.Expert(AUDE, BRAN)))
        dice, captain = Dice(number), Captain({})
        fight = d100.start([AUDE, BRAN], dice)[0]
        while not fight.over:
            plans = duellist.planned.cache_info().misses
            if not d100.action_refusal(fight.actor, "natural"):
                taken = _timed(odds.Expert.at(fight, 1 - fight.active))
                broke = duellist.planned.cache_info().misses > plans
                (after_break if broke else later).append(taken)
            fight = fight.play(captain.choose(fight), dice)[0]
    for name, times in (("first advice", first), ("after an item breaks", after_break)):
        advised, measured = zip(*times, strict=True)
        yield Figure(name, "ms", advised, ranking, most=25)
        yield Figure(f"{name}, with its chances", "ms", measured, ranking, most=25)
    advised, measured = zip(*later, strict=True)
    yield Figure("later turns, 99 in 100", "ms", [quantiles(advised, n=100)[-1]], ranking, most=5)
    yield Figure("later turns, with their chances", "ms", measured, ranking, most=25)


def duel_seconds(run: Run, tactic: str) -> float:
    sheets = SCENARIO.read_text(encoding="utf-8").partition("[[turns]]")[0]
    path = run.scratch / f"{tactic}.toml"
    path.write_text(f'{sheets}[tactics]\nAude = "{tactic}"\nBran = "{tactic}"\n', encoding="utf-8")
    duel = [sys.executable, "-m", "sarkad_book", "duel", str(path), "--seed=1"]
    fights = f"--fights={len(run.repeats(500))}"
    return milliseconds(partial(subprocess.check_output, [*duel, fights])) / 1e3


def measure(run: Run) -> Iterator[Figure]:
    yield from advice(run)
    expert, armed = (duel_seconds(run, tactic) for tactic in (EXPERT, "armed"))
    yield Figure("`sarkad duel`", "s", [expert], [armed], most=30)
