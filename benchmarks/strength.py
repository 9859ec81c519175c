"""The expert against the other tactics, and the chance that it shows against played duels."""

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
from sarkad import SWITCHES, Rulings, d100, odds
from sarkad.d100.sheet import PIECES, STATS, WEAPON_KINDS
from sarkad.odds.tactics import EXPERT, PLANS

READINGS: tuple[Any, ...] = SWITCHES["trapped_sudden_death"]
# The expert was tuned on the sheets of seed 1.
SEED = 2
MIRROR_DUELS, PLAYED_OUT = 25, 250


def random_sheet(chance: random.Random) -> d100.Fighter:
    """Around the samples' range, and as often with an item as without."""
    roll = chance.randint

    def item(most: int) -> d100.Item | None:
        wear = chance.choice([None, roll(2, 10), roll(2, 10)])
        return d100.Item(defence=roll(1, most), durability=wear) if roll(0, 1) else None

    weapon = d100.Weapon(
        kind=chance.choice(WEAPON_KINDS),
        attack=roll(4, 16),
        defence=roll(0, 5),
        durability=chance.choice([None, roll(3, 12)]),
        range=chance.choice([None, None, 30]),
    )
    stats: dict[str, Any] = {stat: roll(5, 25) for stat in STATS} | {"magic_defence": roll(0, 4)}
    return replace(
        d100.Fighter("?", roll(20, 60), energy=roll(4, 15), **stats),
        weapon=weapon if roll(0, 9) else None,
        projectile=None if roll(0, 2) else d100.Projectile(attack=roll(2, 8), range=8),
        shield=item(7),
        armour=d100.Armour(**{piece: item(5) for piece in PIECES}),
        spells=() if roll(0, 5) else (d100.Spell("Spell", roll(3, 10)),),
    )


def _score(
    pair: list[d100.Fighter], other: str, rulings: Rulings, duels: int
) -> tuple[float, float]:
    """The expert's share of wins, then the same with half of each draw and stalemate."""
    named = [replace(each, name=side, side=side) for each, side in zip(pair, "ab", strict=True)]
    tactics = {"a": odds.Tactic(EXPERT), "b": odds.Tactic(other)}
    tally = odds.MatchUp(named, tactics, rulings=rulings, seed=1).run(duels)
    wins = tally.wins["a"] / duels
    return wins, wins + (tally.draws + tally.stalemates) / duels / 2


def mirror_wins(duels: int, sheet: d100.Fighter, reading: Any) -> list[float]:
    """Against each other tactic, in percent."""
    rulings, others = Rulings(trapped_sudden_death=reading), (p for p in PLANS if p != EXPERT)
    return [100 * _score([sheet, sheet], tactic, rulings, duels)[0] for tactic in others]


def _foreseen(first: d100.Fighter, second: d100.Fighter, rulings: Rulings) -> float:
    """Before initiative is rolled."""
    pair = [replace(first, name="a", side="a"), replace(second, name="b", side="b")]
    opens = odds.explore(lambda dice: d100.start(pair, dice)[0].active == 0).chance(bool)
    own = odds.Expert(first, second, rulings).attacks()[0].chance
    theirs = odds.Expert(second, first, rulings).attacks()[0].chance
    return float(opens) * own + float(1 - opens) * (1 - theirs)


def is_within_margin(duels: int, first: d100.Fighter, second: d100.Fighter, reading: Any) -> bool:
    """The chance shown, beside two experts playing it out."""
    rulings = Rulings(trapped_sudden_death=reading)
    error = _score([first, second], EXPERT, rulings, duels)[1] - _foreseen(first, second, rulings)
    return abs(error) <= odds.Expert(first, second, rulings).margin


def measure(run: Run) -> Iterator[Figure]:
    chance = random.Random(SEED)
    sheets = [random_sheet(chance) for _sheet in run.repeats(6)]
    # Nothing here is timed, so it may take every core.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        mirror = partial(mirror_wins, len(run.repeats(MIRROR_DUELS)))
        playing_out = partial(is_within_margin, len(run.repeats(PLAYED_OUT)))
        wins = pool.map(mirror, sheets, cycle(READINGS))
        within = pool.map(playing_out, sheets, [*sheets[1:], sheets[0]], cycle(READINGS))
        by_tactic = [mean(rates) for rates in zip(*wins, strict=True)]
        yield Figure("wins", "%", [mean(by_tactic)], [50], least=1.2)
        yield Figure("against the hardest tactic", "%", [min(by_tactic)], [50], least=0.9)
        yield Figure("chances within their margin", "", [sum(within)], [len(sheets)], least=0.75)
