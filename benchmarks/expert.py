"""The expert's strength, its figures and its speed. Exits with 1 if a target is missed."""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean, quantiles
from typing import Any

from benchmarks import harness
from benchmarks.harness import Figure, Target, ratio_at_most, under
from sarkad import SWITCHES, Dice, Rulings, d100, odds
from sarkad.d100.sheet import PIECES, STATS, WEAPON_KINDS
from sarkad.odds.expert import outlooks
from sarkad.odds.tactics import EXPERT, PLANS, Captain
from sarkad.samples import AUDE, BRAN

READINGS: tuple[Any, ...] = SWITCHES["trapped_sudden_death"]
SCENARIO = Path(__file__).parents[1] / "tests/scenarios/sarkad-stance.toml"  # Aude and Bran


def at_least(share: int) -> Target:
    return Target(f"≥ {share}%", lambda value, _baseline: value >= share)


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


def strength(sheets: list[d100.Fighter], duels: int) -> list[Figure]:
    figures = []
    for reading in READINGS:
        rulings, wins = Rulings(trapped_sudden_death=reading), defaultdict(list)
        for sheet in sheets:
            for tactic in (each for each in PLANS if each != EXPERT):
                wins[tactic].append(100 * _score([sheet, sheet], tactic, rulings, duels)[0])
        means = {tactic: mean(rates) for tactic, rates in wins.items()}
        hardest = min(means, key=means.__getitem__)
        print(f"{reading}: " + ", ".join(f"{k} {v:.0f}" for k, v in means.items()), file=sys.stderr)
        print(f"lowest on one sheet: {min(map(min, wins.values())):.0f}", file=sys.stderr)
        name = f"Mirror duels, `{reading}`"
        figures += [
            Figure(f"{name}: all tactics", "%", [mean(means.values())], [50], at_least(60)),
            Figure(f"{name}: `{hardest}`", "%", [means[hardest]], [50], at_least(45)),
        ]
    return figures


def _foreseen(first: d100.Fighter, second: d100.Fighter, rulings: Rulings) -> float:
    """Before initiative is rolled."""
    pair = [replace(first, name="a", side="a"), replace(second, name="b", side="b")]
    opens = odds.explore(lambda dice: d100.start(pair, dice)[0].active == 0).chance(bool)
    own = odds.Expert(first, second, rulings).attacks()[0].chance
    theirs = odds.Expert(second, first, rulings).attacks()[0].chance
    return float(opens) * own + float(1 - opens) * (1 - theirs)


def sureness(sheets: list[d100.Fighter], duels: int) -> Figure:
    """Each sheet against the next: the chance shown, beside two experts playing it out."""
    errors, within = [], []
    for place, pair in enumerate(zip(sheets, [*sheets[1:], sheets[0]], strict=True)):
        rulings = Rulings(trapped_sudden_death=READINGS[place % len(READINGS)])
        error = abs(_score(list(pair), EXPERT, rulings, duels)[1] - _foreseen(*pair, rulings))
        errors.append(round(100 * error, 1))
        within.append(100 * (error <= odds.Expert(*pair, rulings).margin))
    print(f"Errors, in points: {sorted(errors)}", file=sys.stderr)
    name = "Chances that are within their stated margin"
    return Figure(name, "%", [mean(within)], [100], at_least(75))


def _ms(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return 1e3 * (time.perf_counter() - start)


def speed(runs: int) -> list[Figure]:
    ranking, first, later, after_break = (list[float]() for _figure in range(4))
    for run in range(runs):
        ranking += [_ms(odds.Adviser(AUDE, BRAN).attacks) for _again in range(5)]
        outlooks.planned.cache_clear()
        first.append(_ms(odds.Expert(AUDE, BRAN).attacks))
        for duel in range(10):
            dice, captain = Dice(f"{run}/{duel}"), Captain({})
            fight = d100.start([AUDE, BRAN], dice)[0]
            while not fight.over:
                plans = outlooks.planned.cache_info().misses
                if not d100.action_refusal(fight.actor, "natural"):
                    taken = _ms(odds.Expert.at(fight, 1 - fight.active).attacks)
                    broke = outlooks.planned.cache_info().misses > plans
                    (after_break if broke else later).append(taken)
                fight = fight.play(captain.choose(fight), dice)[0]
    print(f"{len(after_break)} of {len(later + after_break)} turns planned anew", file=sys.stderr)
    slowest = [quantiles(later, n=100)[-1]]
    return [
        Figure("First advice, beside the ranking", "ms", first, ranking, ratio_at_most(100)),
        Figure("Later turns, 99 in 100", "ms", slowest, ranking, ratio_at_most(5)),
        Figure("The turn after an item breaks", "ms", after_break, ranking, ratio_at_most(5)),
    ]


def command() -> Figure:
    """Its baseline is the same command with the usual tactics."""
    sheets = SCENARIO.read_text(encoding="utf-8").partition("[[turns]]")[0]
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for tactic in (EXPERT, "armed"):
            path = Path(folder, f"{tactic}.toml")
            path.write_text(f'{sheets}[tactics]\nAude = "{tactic}"\nBran = "{tactic}"\n')
            duel = [sys.executable, "-m", "sarkad_book", "duel", path, "--fights=500", "--seed=1"]
            seconds.append([_ms(partial(subprocess.check_output, duel)) / 1e3])
    return Figure("`sarkad duel`, 500 expert duels", "s", seconds[0], seconds[1], under(60, "s"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="of the sheets; 1 was used for tuning")
    parser.add_argument("--sheets", type=int, default=10, help="default: 10")
    parser.add_argument("--duels", type=int, default=50, help="for each tactic (default: 50)")
    parser.add_argument("--runs", type=int, default=2, help="of the timings (default: 2)")
    parser.add_argument("--only", choices=["speed", "strength"], help="default: both")
    options = parser.parse_args()
    if min(options.duels, options.runs, options.sheets - 1) < 1:
        parser.error("--duels and --runs must be 1 or more, and --sheets 2 or more")
    chance = random.Random(options.seed)
    sheets = [random_sheet(chance) for _sheet in range(options.sheets)]
    figures = [] if options.only == "strength" else [*speed(options.runs), command()]
    if options.only != "speed":
        figures += [*strength(sheets, options.duels), sureness(sheets, 5 * options.duels)]
    print(harness.table(figures, "Measured", "Baseline"))
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
