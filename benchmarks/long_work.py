"""Simulation beside release 1.0, and how soon Stop answers. Exits with 1 if a target is missed."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks import harness
from benchmarks.harness import Figure, ratio_at_most, under
from sarkad_book.site.build import build
from sarkad_book.source.book import Book

CASTS = {
    "Aude and Bran against four brigands": ("AUDE BRAN", "BRIGAND " * 4),
    "Two Audes against four Brans": ("AUDE AUDE", "BRAN " * 4),
    "Aude and Célia against four wolves": ("AUDE CELIA", "LOUP " * 4),
}
# Both releases run this same text.
_FIGHTS = """
import dataclasses, json, sys, time
from sarkad import odds, samples
fighters = [
    dataclasses.replace(getattr(samples, name), name=f"{side}{n}", side=side)
    for side, names in zip("ab", sys.argv[1:]) for n, name in enumerate(names.split())
]
start = time.process_time()
tally = odds.MatchUp(fighters, seed=1).run(1000)
print(json.dumps([1e3 * (time.process_time() - start), tally.turns, tally.rounds, tally.rows()]))
"""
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


def simulation(release: str, runs: int) -> Iterator[Figure]:
    for name, sides in CASTS.items():
        played = [
            json.loads(subprocess.check_output([python, "-P", "-c", _FIGHTS, *sides]))
            for _run in range(runs)
            for python in (sys.executable, release)
        ]
        if any(each[1:] != played[0][1:] for each in played):
            sys.exit(f"{name}: the seeded results differ.")
        times = [each[0] for each in played]
        yield Figure(name, "ms", times[::2], times[1::2], ratio_at_most(0.33))


def _stops(panel: Locator, runs: int) -> list[float]:
    """Play, wait and stop, over and over."""
    button, times = panel.locator("[data-press=run]"), []
    for run in range(5 * runs):
        button.evaluate("button => button.click()")
        button.filter(has_text="Stop").wait_for()
        panel.page.wait_for_timeout(300 + 13 * run)
        times.append(float(button.evaluate(_STOP)))
    return times


def stopping(browser: Browser, url: str, where: str, runs: int) -> Figure:
    """The slowest answer with 90 against 90, beside the median with one against one."""
    with harness.cold_tab(browser) as page:
        page.goto(f"{url}/en/match-up.html")
        panel = page.locator("[data-panel=MatchUp][data-state=live]")
        panel.locator("[name=fights]").fill("100000")
        duel = _stops(panel, runs)
        for side in "ab":
            for row in range(6):
                if row:
                    more = panel.locator(f"[data-press=more][value={side}{row}]")
                    more.evaluate("button => button.click()")
                panel.locator(f"[name={side}{row}_count]").fill("15")
        panel.locator("[name=a_tactic]").select_option("expert")
        panel.locator("[name=b_tactic]").select_option("best")
        slowest = [max(_stops(panel, runs))]
        return Figure(f"Stop, 90 against 90, {where}", "ms", slowest, duel, under(200, "ms"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="PYTHON", help="a Python that has release 1.0")
    parser.add_argument("--site", type=Path, metavar="DIR", help="one that is already built")
    parser.add_argument("--runs", type=int, default=3, help="default: 3")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    figures = [*simulation(options.release, options.runs)] if options.release else []
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        if not options.site:
            build(Book.open(), Path(folder), "fr", lambda _stage: None)
        files = ("--bind", harness.HOST, "--directory", str(options.site or folder))
        servers = {
            "static site": ("http.server", "{port}", *files),
            "served": ("sarkad_book", "serve", "--no-browser", "--port", "{port}"),
        }
        for where, command in servers.items():
            with harness.serve(*command) as server:
                figures.append(stopping(browser, server.url, where, options.runs))
        print(f"{harness.hardware(browser)}.\n")
    print(harness.table(figures, "Measured", "Baseline"))
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
