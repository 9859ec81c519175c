"""An action at the table, in short and long fights. Exits with 1 if a target is missed."""

import argparse
import sys
from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version

from playwright.sync_api import Browser, Locator, Page

from benchmarks import harness
from benchmarks.harness import Figure, ratio_at_most, under
from benchmarks.serving import BOOK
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
    panel = page.locator(".sk-panel[data-state=live]")
    panel.locator("[name=tab][value=saved]").check()
    panel.locator("[name=import]").set_input_files(
        {"name": "fight.json", "mimeType": "application/json", "buffer": write_save(record)}
    )
    panel.locator("[data-press=play]").wait_for()
    return panel


def time_action(panel: Locator) -> float:
    before = panel.page.evaluate(_SAVED)
    play = panel.locator("[data-press=play]")
    panel.page.keyboard.press("Shift")  # a key ends the last gesture: this is no double click
    milliseconds = harness.time_to_change(panel.locator(".sk-table"), "click", play.click)
    if panel.page.evaluate(_SAVED) != before + 1:
        sys.exit("An action was not saved.")
    return milliseconds


def measure(browser: Browser, url: str, actions: int) -> list[Figure]:
    with ExitStack() as tabs:
        panels = [
            open_table(tabs.enter_context(harness.cold_tab(browser)), url, long_fight(turns))
            for turns in LENGTHS
        ]
        # In turns, so that a busy spell on the machine falls on all three.
        rounds = [[time_action(panel) for panel in panels] for _action in range(actions)]
    start, middle, late = zip(*rounds, strict=True)
    return [
        Figure("Turn 200, beside turn 1", "ms", middle, start, under(100, "ms")),
        Figure("Turn 2,000, beside turn 200", "ms", late, middle, ratio_at_most(2)),
    ]


def round_trip(browser: Browser, url: str) -> bool:
    """Whether the longest fight comes back from the table as it went in."""
    record = long_fight(bounds.MAX_TURNS)
    with harness.cold_tab(browser) as page:
        panel = open_table(page, url, record)
        panel.locator("[name=tab][value=saved]").check()
        with page.expect_download() as download:
            panel.locator("[data-key=current] [data-press=export]").click()
        file = download.value.path().read_bytes()
    same = file == write_save(record)
    verdict = "unchanged" if same else "**changed**"
    size = f"{bounds.MAX_TURNS:,} turns ({len(file) / 1e6:.1f} MB)"
    print(f"\n{size}, imported and exported: {verdict}.")
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=30, help="in each fight (default: 30)")
    actions = parser.parse_args().actions
    if not 1 <= actions <= 1000:
        parser.error("--actions must be from 1 to 1000")
    with harness.serve(*BOOK) as server, harness.chromium() as browser:
        figures = measure(browser, server.url, actions)
        print(f"{harness.hardware(browser)}, Voila {version('voila')}.\n")
        print(harness.table(figures, "Action and save", "Baseline"))
        whole = round_trip(browser, server.url)
    return 0 if whole and all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
