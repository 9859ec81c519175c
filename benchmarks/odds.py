"""Exact odds beside icepool, and the adviser."""

from collections.abc import Iterator
from functools import partial

import icepool  # type: ignore[import-untyped]

from benchmarks import harness
from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import milliseconds
from benchmarks.run import Run
from sarkad import d100, odds
from sarkad.samples import AUDE, BRAN, CELIA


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


def keystrokes(run: Run) -> list[tuple[float, float]]:
    with run.host() as host, harness.chromium() as browser, harness.cold_tab(browser) as page:
        page.goto(f"{host.url}/site/fr/odds.html")
        panel = page.locator("[data-panel=Adviser][data-state=live]")
        harness.unfold(panel)
        change = partial(harness.times_to_change, panel.locator(".sk-result"), "input")
        change(partial(panel.locator("[name=attacker_sheet]").select_option, CELIA.name))
        spell = panel.locator("[name=damage]")
        return [change(partial(spell.fill, str(5 + n % 30))) for n in run.repeats(12)]


def measure(run: Run) -> Iterator[Figure]:
    if with_engine() != with_icepool():
        raise UnsoundError("The engine and icepool disagree.")
    rounds = [
        (milliseconds(with_engine, 50), milliseconds(with_icepool), milliseconds(advise))
        for _run in run.repeats(20)
    ]
    ours, theirs, ranking = zip(*rounds, strict=True)
    yield Figure("one exchange", "ms", ours, theirs, most=0.05)
    yield Figure("whole ranking", "ms", ranking, theirs, most=1.25)
    ranked, measured = zip(*keystrokes(run), strict=True)
    yield Figure("keystroke", "ms", ranked, ranking, most=4.5)
    yield Figure("keystroke, with the expert's chances", "ms", measured, ranking, most=4.5)
