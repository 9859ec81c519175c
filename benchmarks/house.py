"""Simulation with three house rules, beside none."""

import io
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.harness import ROOT
from benchmarks.run import Run

CASTS = {"duel": "AUDE BRAN", "two against four": "AUDE BRAN BRIGAND BRIGAND BRIGAND BRIGAND"}
# Each engine runs this in its own process. Under house rules, the first side charges, and everyone
# has a poisoned weapon.
_TIMED = """
import sys, time
from dataclasses import replace
from sarkad import Rulings, odds, samples

names, fights, house = sys.argv[1].split(), int(sys.argv[2]), sys.argv[3]
sides = ["ab"[n >= max(1, len(names) // 3)] for n in range(len(names))]
cast = [replace(getattr(samples, e), name=str(n), side=sides[n]) for n, e in enumerate(names)]
rulings, tactics = Rulings(), dict.fromkeys("ab", odds.Tactic("armed"))
if house:
    from sarkad.files.house import parse_house
    rulings, tactics["a"] = Rulings(house=parse_house(house)), odds.Tactic("house:charge")
    cast = [replace(e, weapon=replace(e.weapon, inflicts="poisoned")) for e in cast]
start = time.process_time()
tally = odds.MatchUp(cast, tactics, rulings=rulings, seed=1).run(fights)
print(1000 * (time.process_time() - start), tally.turns)
"""
EXAMPLES = """
faces = [
  { key = "critical", name = "Crit", from = 96, to = 100, result = "hit", damage_percent = 200 },
  { key = "fumble", name = "Fumble", from = 1, to = 3, result = "miss", suffers = "disarmed" },
]
attacks = [{ key = "charge", name = "Charge", like = "armed", roll = -10, damage = 6, energy = 2 }]
conditions = [{ key = "poisoned", name = "Poisoned", turns = 3, health = 2 }]
"""


def engine_at(commit: str, scratch: Path) -> Path:
    """A folder with the `sarkad` package as it was then."""
    archive = subprocess.check_output(["git", "archive", commit, "sarkad"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch / commit, filter="data")
    return scratch / commit


def simulated(engine: Path, cast: str, fights: int, house: str = "") -> tuple[float, int]:
    """The milliseconds, and the turns played. Python imports from its working folder first."""
    command = [sys.executable, "-c", _TIMED, cast, str(fights), house]
    milliseconds, turns = subprocess.check_output(command, cwd=engine).split()
    return float(milliseconds), int(turns)


def measure(run: Run) -> Iterator[Figure]:
    for name, cast in CASTS.items():
        rounds = [[simulated(ROOT, cast, 1000, h) for h in (EXAMPLES, "")] for _ in run.repeats(9)]
        ruled, plain = ([ms for ms, _turns in way] for way in zip(*rounds, strict=True))
        yield Figure(f"{name}, three examples", "ms", ruled, plain, most=2)
