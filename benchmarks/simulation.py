"""Simulation beside the release's, among 200 fighters beside 20, and its memory."""

import gc
import random
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import ROOT
from benchmarks.house import engine_at, simulated
from benchmarks.run import Run
from sarkad import d100, odds
from sarkad.samples import AUDE, BRAN, BRIGAND, CELIA

RELEASE = "6745bf2"
CASTS = {
    "brigands": "AUDE BRAN" + " BRIGAND" * 4,
    "Brans": "AUDE AUDE" + " BRAN" * 4,
    "wolves": "AUDE CELIA" + " LOUP" * 4,
}
_VARIED = ("attack", "defence", "dexterity", "speed", "physique", "courage")


def crowd(size: int) -> list[d100.Fighter]:
    """Two even sides, of samples whose health, stats and weapon are all moved at random."""
    chance, fighters = random.Random(1), []
    for number in range(size):
        sheet = chance.choice([AUDE, BRAN, CELIA, BRIGAND])
        stats: dict[str, Any] = {
            key: max(0, getattr(sheet, key) + chance.randint(-5, 5)) for key in _VARIED
        }
        stats["health"] = stats["max_health"] = sheet.health + chance.randint(-10, 10)
        assert sheet.weapon
        weapon = replace(sheet.weapon, attack=sheet.weapon.attack + chance.randint(-2, 2))
        side = "ab"[number % 2]
        fighters.append(replace(sheet, name=str(number), side=side, weapon=weapon, **stats))
    return fighters


def beside_release(run: Run) -> Iterator[Figure]:
    engines = ROOT, engine_at(RELEASE, run.scratch)
    for name, cast in CASTS.items():
        rounds = [[simulated(engine, cast, 1000) for engine in engines] for _ in run.repeats(5)]
        if any(now[1] != then[1] for now, then in rounds):
            raise UnsoundError(f"Against the {name}, the seeded fights differ.")
        now, then = ([ms for ms, _turns in way] for way in zip(*rounds, strict=True))
        yield Figure(f"against {name}", "ms", now, then, most=0.5)


def _microseconds_a_turn(size: int, tactic: odds.Tactic, fights: int) -> float:
    """On a new match-up, so that its first choices count."""
    fighters = crowd(size)
    gc.collect()
    start = time.process_time()
    turns = odds.MatchUp(fighters, dict.fromkeys("ab", tactic), seed=1).run(fights).turns
    return 1e6 * (time.process_time() - start) / turns


def among_many(run: Run) -> Iterator[Figure]:
    """20 fighters play ten times the fights of 200, which makes about as many turns."""
    for tactic in (odds.Tactic(), odds.Tactic("armed")):
        rounds = [
            [_microseconds_a_turn(size, tactic, fights) for size, fights in ((200, 20), (20, 200))]
            for _ in run.repeats(3)
        ]
        many, few = zip(*rounds, strict=True)
        yield Figure(f"a turn among 200, `{tactic.attack}`", "µs", many, few, most=3)


def memory(run: Run) -> Iterator[Figure]:
    """The peak by the end of ten times the fights, beside the peak by the end of the first."""
    casts = {"a duel": ([AUDE, BRAN], 1000), "20": (crowd(20), 100), "200": (crowd(200), 10)}
    for name, (fighters, usual) in casts.items():
        fights, peaks = len(run.repeats(usual)), []
        tracemalloc.start()
        match = odds.MatchUp(fighters, seed=1)
        for more in (fights, 9 * fights):
            match.run(more)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
        yield Figure(f"peak memory, {name}", "MB", peaks[1:], peaks[:1], most=1.5)


def measure(run: Run) -> Iterator[Figure]:
    yield from beside_release(run)
    yield from among_many(run)
    yield from memory(run)
