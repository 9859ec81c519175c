"""Exact odds beside icepool, the adviser, and simulation. Exits with 1 if a target is missed."""

import argparse
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import icepool  # type: ignore[import-untyped]
from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.harness import Figure, Target, ratio_at_most, under
from sarkad import d100, odds
from sarkad.samples import AUDE, BRAN, CELIA
from sarkad_book.site.build import build
from sarkad_book.source.book import Book

FASTER = Target("at least 20 × faster", lambda value, baseline: 20 * value <= baseline)
TURNS_A_SECOND = Target("≥ 10000 turns/s", lambda value, _baseline: value >= 10_000)


def with_engine() -> dict[tuple[int, int], object]:
    outcomes = odds.exchange_odds(AUDE, BRAN, d100.Action("armed", defence="dodge"))
    return dict(outcomes.distribution(lambda each: (each.target.health, each.target.energy)))


def with_icepool() -> dict[tuple[int, int], object]:
    """The same exchange with its numbers worked out beforehand, which favours icepool."""

    def bran_after(dodge: int, attack: int) -> tuple[int, int]:
        if dodge + 11 >= 50:
            return 45, 10 - (dodge + 11 < attack + 34)
        return (33, 9) if attack + 34 >= 50 else (45, 10)

    die = icepool.map(bran_after, icepool.d100, icepool.d100)
    return {outcome: die.probability(outcome) for outcome in die}


def advise() -> None:
    """Célia has the most attacks and Bran the most defences; a spell is ranked too."""
    adviser = odds.Adviser(CELIA, BRAN)
    best = adviser.attacks(like=d100.Action("spell", damage=5))[0]
    adviser.defences(best.action)


def _ms(run: Callable[[], object], calls: int = 1) -> float:
    return timeit.timeit(run, "gc.enable()", number=calls) * 1e3 / calls


def exact(runs: int) -> list[Figure]:
    if with_engine() != with_icepool():
        sys.exit("The engine and icepool disagree.")
    # In turns, so that a busy spell on the machine falls on all three.
    rounds = [(_ms(with_engine, 50), _ms(with_icepool), _ms(advise)) for _run in range(4 * runs)]
    ours, theirs, ranking = zip(*rounds, strict=True)
    micro = [[1e3 * each for each in times] for times in (ours, theirs)]
    return [
        Figure("One exchange, beside `icepool.map`", "µs", micro[0], micro[1], FASTER),
        Figure("Whole ranking, beside one `icepool.map`", "ms", ranking, theirs, under(50, "ms")),
    ]


def in_static_site(browser: Browser, runs: int, native: Figure) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        build(Book.open(), Path(folder), "fr", lambda _stage: None)
        files = ("http.server", "{port}", "--bind", harness.HOST, "--directory", folder)
        with harness.serve(*files) as server, harness.cold_tab(browser) as page:
            page.goto(f"{server.url}/fr/odds.html")
            panel = page.locator("[data-panel=Adviser][data-state=live]")
            change = partial(harness.time_to_change, panel.locator(".sk-result"), "input")
            change(partial(panel.locator("[name=attacker_sheet]").select_option, CELIA.name))
            spell = panel.locator("[name=damage]")
            times = [change(partial(spell.fill, str(5 + n % 30))) for n in range(4 * runs)]
    name = "Keystroke to ranking in the static site, beside native"
    return Figure(name, "ms", times, native.samples, under(150, "ms"))


def _play(fights: int) -> odds.Tally:
    return odds.MatchUp([AUDE, BRAN], seed=1).run(fights)


def _speed(fights: int) -> tuple[float, float]:
    """Turns a second, and microseconds a fight."""
    start = time.perf_counter()
    turns = _play(fights).turns
    seconds = time.perf_counter() - start
    return turns / seconds, seconds * 1e6 / fights


def _peak_kb(fights: int) -> float:
    tracemalloc.start()
    _play(fights)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e3


def simulation(runs: int, fights: int) -> list[Figure]:
    rounds = [(*_speed(10 * fights), *_speed(fights)) for _run in range(runs)]
    rate, each, short_rate, short_each = zip(*rounds, strict=True)
    both = f"{10 * fights:,} fights beside {fights:,}"
    peaks = [_peak_kb(10 * fights)], [_peak_kb(fights)]
    return [
        Figure(f"Simulation, {both}", "turns/s", rate, short_rate, TURNS_A_SECOND),
        Figure(f"Time a fight, {both}", "µs", each, short_each, ratio_at_most(1.2)),
        Figure(f"Peak memory, {both}", "kB", *peaks, ratio_at_most(1.5)),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="default: 5")
    parser.add_argument("--fights", type=int, default=300, help="of the short run (default: 300)")
    options = parser.parse_args()
    if options.runs < 1 or not 1 <= options.fights <= 100_000:
        parser.error("--runs must be 1 or more, and --fights from 1 to 100000")
    figures, simulated = exact(options.runs), simulation(options.runs, options.fights)
    with harness.chromium() as browser:
        figures += [in_static_site(browser, options.runs, figures[-1]), *simulated]
        print(f"{harness.hardware(browser)}, icepool {version('icepool')}.\n")
    print(harness.table(figures, "Measured", "Baseline"))
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
