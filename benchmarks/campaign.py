"""An action at the table, beside a long campaign and alone. Exits with 1 if it is much slower."""

import json
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import date

from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.harness import Figure, ratio_at_most
from benchmarks.serving import BOOK
from benchmarks.table import long_fight, open_table, time_action
from sarkad import samples
from sarkad.campaign import Campaign
from sarkad.files.backups import Backup, Holdings, write_backup
from sarkad.files.saves import write_save

CHARACTERS, FIGHTS, TURNS, ACTIONS = 50, 300, 50, 30
DATE = "2026-03-14T20:00:00.000+01:00"

_STORED = "Object.entries(localStorage).flat().reduce((size, text) => size + text.length, 0)"
_HEADERS = r"Object.keys(localStorage).filter(key => /^sarkad\.fight\.\w+\.\w+$/.test(key)).length"


def long_campaign() -> bytes:
    characters = [replace(samples.AUDE, name=f"Aude {n}") for n in range(CHARACTERS)]
    fight = json.loads(write_save(replace(long_fight(TURNS), date=DATE)))
    fights = ({**fight, "id": f"f{n}", "seed": f"s{n}", "title": f"Gué {n}"} for n in range(FIGHTS))
    held = Holdings(Campaign.of(characters, "sarkad", date(2026, 3, 14)), fights=tuple(fights))
    return write_backup(Backup(DATE, {"sarkad": held}, {}, {}))


def restore(page: Page, url: str, backup: bytes) -> float:
    """Seconds, from choosing the file until the roster is on show."""
    page.goto(f"{url}/fr/roster.html")
    picker = page.locator(".sk-panel[data-state=live] [name=restore]")
    picker.wait_for(state="attached")
    start = time.monotonic()
    picker.set_input_files({"name": "all.json", "mimeType": "application/json", "buffer": backup})
    page.locator("[data-press=confirm-change]").click(timeout=300_000)
    page.locator("[data-press=edit]").nth(CHARACTERS - 1).wait_for(timeout=300_000)
    if page.evaluate(_HEADERS) != FIGHTS:
        sys.exit("The campaign was not restored.")
    return time.monotonic() - start


def main() -> int:
    backup = long_campaign()
    with harness.serve(*BOOK) as server, harness.chromium() as browser, ExitStack() as tabs:
        crowded, bare = (tabs.enter_context(harness.cold_tab(browser)) for _tab in range(2))
        seconds = restore(crowded, server.url, backup)
        panels = [open_table(page, server.url, long_fight(1)) for page in (crowded, bare)]
        # In turns, so that a busy spell on the machine falls on both.
        rounds = [[time_action(panel) for panel in panels] for _action in range(ACTIONS)]
        beside, alone = zip(*rounds, strict=True)
        name = f"With {CHARACTERS} characters and {FIGHTS} fights, beside one fight"
        figure = Figure(name, "ms", beside, alone, ratio_at_most(1.5))
        print(f"{harness.hardware(browser)}.\n")
        print(harness.table([figure], "Action and save", "Baseline"))
        print(
            f"\nThe {len(backup) / 1e6:.1f} MB backup was restored in {seconds:.0f} s. "
            f"localStorage holds {crowded.evaluate(_STORED):,} characters."
        )
    return 0 if figure.met else 1


if __name__ == "__main__":
    sys.exit(main())
