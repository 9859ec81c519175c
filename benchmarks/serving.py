"""`sarkad serve` beside stock Voila, on the same notebooks. Exits with 1 if a target is missed."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.harness import HOST, Figure, Server, Target, ratio_at_most, under

# Each chapter, with the field to type in: the largest calculator, the most of them, a short page.
CHAPTERS = {
    "fight": "attacker_weapon_attack",
    "attacks": "attacker_attack",
    "arena-rewards": "grade",
}
# Each gives another result than the one before, in those fields. None repeats, so none is cached.
KEYS = "2938475160"
# A live calculator, or the fold that holds one.
LIVE = ":is(.sk-panel[data-state=live], .try:has(> [data-state=live]))"
# Far less than the book's idle timeout: a kernel that is only culled later counts as left.
SHUTDOWN_SECONDS = 3

BOOK = ("sarkad_book", "serve", "--no-browser", "--host", HOST, "--port", "{port}")
STOCK = ("voila", "book", "--no-browser", f"--Voila.ip={HOST}", "--port={port}")


class Site(NamedTuple):
    server: Server
    path: str


class Visit(NamedTuple):
    text_ms: float
    live_ms: float
    keystrokes_ms: list[float]
    kernel_mb: float


def keystrokes(page: Page, name: str) -> Iterator[float]:
    page.wait_for_function("!document.querySelector('.sk-panel:not([data-state=live])')")
    panel = page.locator(f".sk-panel:has([name={name}])").first
    field = panel.locator(f"[name={name}]")
    field.locator("xpath=ancestor::details").evaluate_all("all => all.forEach(e => e.open = true)")
    for key in KEYS:
        field.select_text()
        yield harness.time_to_change(panel, "input", partial(field.press, key))


def visit(browser: Browser, site: Site, chapter: str) -> Visit:
    """A new reader opens a chapter, types in a calculator, and closes the tab."""
    earlier = site.server.kernels()
    with harness.cold_tab(browser) as page:
        url = site.server.url + site.path.format(chapter)
        text, live = harness.time_to_see(page, url, "h1", LIVE)
        keys = list(keystrokes(page, CHAPTERS[chapter]))
        kernels = site.server.kernels() - earlier
        memory = sum(kernel.memory_info().rss for kernel in kernels) / 1e6
        page.close()
        harness.wait_for(lambda: not kernels & site.server.kernels(), SHUTDOWN_SECONDS)
        return Visit(text, live, keys, memory)


def _compare(chapter: str, book: list[Visit], stock: list[Visit]) -> Iterator[Figure]:
    both = (book, stock)
    text = [[each.text_ms for each in visits] for visits in both]
    live = [[each.live_ms for each in visits] for visits in both]
    keys = [[ms for each in visits for ms in each.keystrokes_ms] for visits in both]
    memory = [[each.kernel_mb for each in visits] for visits in both]
    for name, unit, (samples, baseline), target in (
        ("text readable", "ms", text, ratio_at_most(0.5)),
        ("calculator live", "ms", live, ratio_at_most(1)),
        ("keystroke to result", "ms", keys, under(100, "ms")),
        ("memory per reader", "MB", memory, under(110, "MB")),
    ):
        yield Figure(f"`{chapter}`: {name}", unit, samples, baseline, target)


def measure(browser: Browser, book: Site, stock: Site, runs: int) -> Iterator[Figure]:
    left = {book: 0, stock: 0}
    for chapter in CHAPTERS:
        visits = defaultdict(list)
        # In turns, so that a busy spell on the machine falls on both.
        for site in [book, stock] * runs:
            earlier = site.server.kernels()
            visits[site].append(visit(browser, site, chapter))
            left[site] += len(site.server.kernels() - earlier)
        yield from _compare(chapter, visits[book], visits[stock])
    name = f"Kernels left after {runs * len(CHAPTERS)} tabs close"
    yield Figure(name, "", [left[book]], [left[stock]], Target("0", lambda count, _: count == 0))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="visits to each chapter (default: 5)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")
    with (
        harness.serve(*BOOK) as ours,
        harness.serve(*STOCK) as theirs,
        harness.chromium() as browser,
    ):
        book, stock = Site(ours, "/fr/{}.html"), Site(theirs, "/voila/render/fr/{}.ipynb")
        figures = list(measure(browser, book, stock, runs))
        print(f"{harness.hardware(browser)}, Voila {version('voila')}.\n")
    print(harness.table(figures, "`sarkad serve`", "Stock Voila"))
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
