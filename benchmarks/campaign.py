"""An action at the table, beside a long campaign and alone."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from datetime import date

from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import BOOK, LIVE
from benchmarks.run import Run
from benchmarks.table import long_fight, open_table, time_actions
from sarkad import samples
from sarkad.campaign import Campaign
from sarkad.files.backups import Backup, Holdings, write_backup
from sarkad.files.saves import write_save

CHARACTERS, FIGHTS, TURNS = 50, 300, 50
DATE = "2026-03-14T20:00:00.000+01:00"

_HEADERS = r"Object.keys(localStorage).filter(key => /^sarkad\.fight\.\w+\.\w+$/.test(key)).length"


def long_campaign() -> bytes:
    characters = [replace(samples.AUDE, name=f"Aude {n}") for n in range(CHARACTERS)]
    fight = json.loads(write_save(replace(long_fight(TURNS), date=DATE)))
    fights = ({**fight, "id": f"f{n}", "seed": f"s{n}", "title": f"Gué {n}"} for n in range(FIGHTS))
    held = Holdings(Campaign.of(characters, "sarkad", date(2026, 3, 14)), fights=tuple(fights))
    return write_backup(Backup(DATE, {"sarkad": held}, {}, {}))


def restore(page: Page, url: str, backup: bytes) -> None:
    page.goto(f"{url}/fr/roster.html")
    picker = page.locator(f"{LIVE} [name=restore]")
    picker.wait_for(state="attached")
    picker.set_input_files({"name": "all.json", "mimeType": "application/json", "buffer": backup})
    page.locator("[data-press=confirm-change]").click(timeout=300_000)
    page.locator("[data-press=edit]").nth(CHARACTERS - 1).wait_for(timeout=300_000)
    if page.evaluate(_HEADERS) != FIGHTS:
        raise UnsoundError("The campaign was not restored.")


def measure(run: Run) -> Iterator[Figure]:
    with harness.serve(*BOOK) as server, harness.chromium() as browser, ExitStack() as tabs:
        crowded, bare = (tabs.enter_context(harness.cold_tab(browser)) for _tab in range(2))
        restore(crowded, server.url, long_campaign())
        panels = [open_table(page, server.url, long_fight(1)) for page in (crowded, bare)]
        beside, alone = time_actions(panels, run)
    yield Figure("an action", "ms", beside, alone, most=1.5)
