"""Simulation beside the plain engine, how it scales, and how soon Stop answers."""

import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from playwright.sync_api import Browser, Locator

from benchmarks import harness
from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import BOOK, milliseconds
from benchmarks.run import Run
from sarkad import Dice, d100, odds
from sarkad.odds.captain import Captain
from sarkad.samples import AUDE, BRAN, BRIGAND, CELIA, LOUP

# Two against four of a kind.
CASTS = {
    "brigands": (AUDE, BRAN, BRIGAND),
    "Brans": (AUDE, AUDE, BRAN),
    "wolves": (AUDE, CELIA, LOUP),
}
SEED = 1
_STOP = """button => new Promise((done) => {
  const [form, before, start] = [button.form, button.textContent, performance.now()];
  const watch = new MutationObserver(() => {
    if (form.querySelector(`[data-press=${button.dataset.press}]`)?.textContent === before) return;
    watch.disconnect();
    done(performance.now() - start);
  });
  watch.observe(form, { subtree: true, childList: true, characterData: true });
  button.click();
})"""


def simulated(fighters: list[d100.Fighter], fights: int) -> int:
    """The turns that were played."""
    return odds.MatchUp(fighters, seed=SEED).run(fights).turns


def played(fighters: list[d100.Fighter], fights: int) -> int:
    """The same fights, with every turn through `fight.play`."""
    captain, turns = Captain({}), 0
    for number in range(fights):
        dice = Dice(f"{SEED}/{number}")
        fight = d100.start(fighters, dice)[0]
        for courage in (d100.Action("courage", side=side) for side in fight.sides):
            if not fight.refusal(courage):
                fight = fight.play(courage, dice)[0]
        while not fight.over:
            fight, turns = fight.play(captain.choose(fight), dice)[0], turns + 1
    return turns


def simulation(run: Run) -> Iterator[Figure]:
    for name, (first, second, foe) in CASTS.items():
        sheets = zip("aabbbb", [first, second, *[foe] * 4], strict=True)
        fighters = [replace(each, name=f"{n}", side=side) for n, (side, each) in enumerate(sheets)]
        if simulated(fighters, 10) != played(fighters, 10):
            raise UnsoundError(f"Against the {name}, the seeded fights differ.")
        ways = [partial(way, fighters, len(run.repeats(1000))) for way in (simulated, played)]
        quick, plain = map(milliseconds, ways)
        yield Figure(f"against {name}", "ms", [quick], [plain], most=0.5)


def _peak_kb(duels: int) -> float:
    tracemalloc.start()
    simulated([AUDE, BRAN], duels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e3


def scaling(run: Run) -> Iterator[Figure]:
    few = len(run.repeats(300))
    long, short = (
        milliseconds(partial(simulated, [AUDE, BRAN], duels)) / duels for duels in (10 * few, few)
    )
    yield Figure("time a duel", "ms", [long], [short], most=1.2)
    yield Figure("peak memory", "kB", [_peak_kb(10 * few)], [_peak_kb(few)], most=1.5)


def _stops(panel: Locator, run: Run) -> list[float]:
    """Play, wait and stop, over and over."""
    button, times = panel.locator("[data-press=run]"), []
    for number in run.repeats(10):
        button.evaluate("button => button.click()")
        button.filter(has_text="Stop").wait_for()
        panel.page.wait_for_timeout(300 + 13 * number)
        times.append(float(harness.settled(panel.page, _STOP, button.element_handle())))
    return times


def stopping(browser: Browser, url: str, where: str, run: Run) -> Figure:
    """The slowest answer with 90 against 90, beside the median with one against one."""
    with harness.cold_tab(browser) as page:
        page.goto(f"{url}/en/match-up.html")
        panel = page.locator("[data-panel=MatchUp][data-state=live]")
        harness.unfold(panel)
        panel.locator("[name=fights]").fill("100000")
        duel = _stops(panel, run)
        for side in "ab":
            for row in range(6):
                if row:
                    more = panel.locator(f"[data-press=more][value={side}{row}]")
                    more.evaluate("button => button.click()")
                panel.locator(f"[name={side}{row}_count]").fill("15")
        panel.locator("[name=a_tactic]").select_option("expert")
        panel.locator("[name=b_tactic]").select_option("best")
        return Figure(f"Stop, {where}", "ms", [max(_stops(panel, run))], duel, most=2)


def measure(run: Run) -> Iterator[Figure]:
    yield from simulation(run)
    yield from scaling(run)
    with run.host() as host, harness.serve(*BOOK) as server, harness.chromium() as browser:
        yield stopping(browser, f"{host.url}/site", "static", run)
        yield stopping(browser, server.url, "served", run)
