"""An action at the table, in short and long fights."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from playwright.sync_api import Browser, Locator, Page

from benchmarks import harness
from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import BOOK, LIVE
from benchmarks.run import Run
from sarkad import FixedDice, Rulings, d100, log, samples
from sarkad.core import bounds
from sarkad.files.saves import write_save
from sarkad.record import Record

FIGHTERS = 20
LENGTHS = (1, 200, 2_000)

# A panel is busy until its save is done, so the save is timed.
_SAVED = """() => JSON.parse(localStorage.getItem(
  `sarkad.fight.sarkad.${localStorage.getItem("sarkad.table.sarkad")}`,
)).played"""


def long_fight(turns: int) -> Record:
    """Armoured fighters, too sturdy to fall, who each strike the one opposite."""
    most = bounds.MAX_NUMBER
    sturdy = replace(samples.BRAN, health=most, max_health=most, energy=most, max_energy=most)
    fighters = [replace(sturdy, name=f"Garde {n}", side=f"Camp {n % 2}") for n in range(FIGHTERS)]
    record = Record.of([log.begin(fighters, Rulings(), FixedDice(0))], f"{turns} tours", "0")
    for turn in range(turns):
        action = d100.Action("armed", record.fight.active ^ 1, defence="dodge")
        record = record.then(log.play(record.fight, action, FixedDice(turn)))
    return record


def open_table(page: Page, url: str, record: Record) -> Locator:
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{url}/fr/table-sarkad.html")
    panel = page.locator(LIVE)
    panel.locator("[name=tab][value=saved]").check()
    panel.locator("[name=import]").set_input_files(
        {"name": "fight.json", "mimeType": "application/json", "buffer": write_save(record)}
    )
    panel.locator("[data-press=play]").wait_for()
    return panel


def tap(control: Locator) -> None:
    control.page.keyboard.press("Shift")  # a key ends the last gesture: this is no double click
    control.click()


def time_action(panel: Locator) -> float:
    before = panel.page.evaluate(_SAVED)
    play = partial(tap, panel.locator("[data-press=play]"))
    milliseconds = harness.time_to_change(panel.locator(".sk-table"), "click", play)
    if panel.page.evaluate(_SAVED) != before + 1:
        raise UnsoundError("An action was not saved.")
    return milliseconds


def time_actions(panels: list[Locator], run: Run) -> list[tuple[float, ...]]:
    """For each panel. They take turns."""
    rounds = [[time_action(panel) for panel in panels] for _action in run.repeats(30)]
    return list(zip(*rounds, strict=True))


def round_trip(browser: Browser, url: str) -> None:
    """The longest fight must come back from the table as it went in."""
    record = long_fight(bounds.MAX_TURNS)
    with harness.cold_tab(browser) as page:
        panel = open_table(page, url, record)
        panel.locator("[name=tab][value=saved]").check()
        with page.expect_download() as download:
            panel.locator("[data-key=current] [data-press=export]").click()
        if download.value.path().read_bytes() != write_save(record):
            raise UnsoundError("The longest fight was changed by an import and an export.")


def measure(run: Run) -> Iterator[Figure]:
    with harness.serve(*BOOK) as server, harness.chromium() as browser, ExitStack() as tabs:
        panels = [
            open_table(tabs.enter_context(harness.cold_tab(browser)), server.url, long_fight(turns))
            for turns in LENGTHS
        ]
        start, middle, late = time_actions(panels, run)
        yield Figure("turn 200, beside 1", "ms", middle, start, most=2)
        yield Figure("turn 2,000, beside 200", "ms", late, middle, most=2)
        round_trip(browser, server.url)
