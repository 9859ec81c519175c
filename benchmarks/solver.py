"""Solving casters' duels in the Arena, beside the search of an earlier release."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.figures import Figure
from benchmarks.harness import ROOT
from benchmarks.house import engine_at
from benchmarks.run import Run

RELEASE = "6745bf2"
DUELS = 30  # of each family
Sheet = dict[str, Any]

# Run in either engine's folder. The release has no healing, so it solves a healer's duel without.
_TIMED = """
import json, sys, time
from sarkad import arena, odds
for pair in json.load(sys.stdin):
    for sheet in pair:
        known = (s for s in sheet["spells"] if "heal" not in s or hasattr(arena.Spell, "heal"))
        sheet["spells"] = tuple(arena.Spell(**spell) for spell in known)
    fighters, start = [arena.Fighter(**sheet) for sheet in pair], time.process_time()
    solution = odds.solve(fighters)
    proved = solution.exact, solution.certain
    print(json.dumps([1e3 * (time.process_time() - start), *proved]))
"""


class Solved(NamedTuple):
    milliseconds: float
    exact: bool
    certain: bool


def _sheet(name: str, *figures: int, **spells: int) -> Sheet:
    """A spell is named after what it does."""
    keys = "health", "strength", "weapon", "endurance", "dexterity", "speed"
    known = [
        {"name": key} | ({key: n} if key in ("damage", "heal") else {"stat": key, "amount": n})
        for key, n in spells.items()
    ]
    return {"name": name, **dict(zip(keys, figures, strict=True)), "spells": known}


_ILSE = _sheet("Ilse", 100, 50, 10, 45, 60, 30, damage=10, strength=10, endurance=10)
NAMED = {
    "Maëlle and the Troll": (
        _sheet("Maëlle", 80, 30, 5, 40, 65, 35, damage=20, endurance=15),
        _sheet("Troll", 150, 75, 13, 69, 50, 15),
    ),
    "Ilse and the Golem": (_ILSE, _sheet("Golem", 190, 62, 0, 70, 45, 5)),
    "Ilse and the scaled Golem": (_ILSE, _sheet("Golem", 209, 92, 0, 77, 50, 5)),
}
_AMOUNTS = {
    "damage": (5, 25),
    "endurance": (5, 20),
    "strength": (5, 20),
    "dexterity": (5, 15),
    "heal": (8, 30),
}
_ORDINARY = "damage", "endurance", "strength"
_HASTENED = *_ORDINARY, "dexterity"
# The spells of each side, and the least share of the duels that must be exact, then certain.
FAMILIES: dict[str, tuple[tuple[str, ...], tuple[str, ...], float, float]] = {
    "a caster and a creature": (_ORDINARY, (), 1, 1),
    "a healer and a creature": ((*_ORDINARY, "heal"), (), 0.8, 0.9),
    "two casters": (_ORDINARY, _ORDINARY, 0.8, 0.9),
    "two casters who boost dexterity": (_HASTENED, _HASTENED, 0.5, 0.7),
}


def _duel(chance: Random, own: tuple[str, ...], foes: tuple[str, ...]) -> tuple[Sheet, Sheet]:
    """The first one's boosts last from 1 to 60 turns, and more often few."""
    roll = chance.randint

    def fighter(name: str, dexterity: int, kinds: tuple[str, ...]) -> Sheet:
        spans = [(50, 200), (30, 60), (0, 12), (30, 55)]
        spans = spans if kinds else [(60, 400), (45, 90), (0, 15), (30, 75)]
        spells = {kind: roll(*_AMOUNTS[kind]) for kind in kinds}
        return _sheet(name, *(roll(*span) for span in spans), dexterity, roll(1, 50), **spells)

    dexterity, lead = roll(30, 60), roll(*chance.choice([(-5, 8), (1, 25), (1, 60)]))
    return fighter("A", dexterity + lead, own), fighter("B", dexterity, foes)


def _solved(engine: Path, duels: list[tuple[Sheet, Sheet]]) -> list[Solved]:
    command, sheets = [sys.executable, "-c", _TIMED], json.dumps(duels).encode()
    lines = subprocess.check_output(command, cwd=engine, input=sheets).splitlines()
    return [Solved(*json.loads(line)) for line in lines]


def measure(run: Run) -> Iterator[Figure]:
    engines = ROOT, engine_at(RELEASE, run.scratch)
    for name, duel in NAMED.items():
        rounds = [[_solved(at, [duel])[0].milliseconds for at in engines] for _ in run.repeats(3)]
        now, before = zip(*rounds, strict=True)
        yield Figure(name, "ms", now, before, most=2)
    for name, (own, foes, exact, certain) in FAMILIES.items():
        chance = Random(name)
        duels = [_duel(chance, own, foes) for _number in run.repeats(DUELS)]
        ours, theirs = (_solved(at, duels) for at in engines)
        now, before = (tuple(each.milliseconds for each in way) for way in (ours, theirs))
        count = len(duels)
        yield Figure(f"{name}, mean", "ms", [sum(now) / count], [sum(before) / count], most=2)
        yield Figure(f"{name}, slowest", "ms", [max(now)], [max(before)], most=2)
        yield Figure(f"{name}, exact", "", [sum(e.exact for e in ours)], [count], least=exact)
        yield Figure(f"{name}, certain", "", [sum(e.certain for e in ours)], [count], least=certain)
