"""`sarkad serve` beside stock Voila, on the same notebooks."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.figures import Figure
from benchmarks.harness import BOOK, LIVE_OR_FOLDED, STOCK_VOILA, TITLE, Samples, Server
from benchmarks.run import Run

BOOK_PAGE, STOCK_PAGE = "/fr/{}.html", "/voila/render/fr/{}.ipynb"
# Each chapter, with the field to type in: the largest calculator, the most of them, a short page.
CHAPTERS = {
    "fight": "attacker_weapon_attack",
    "attacks": "attacker_attack",
    "arena-rewards": "grade",
}
# Each gives another result than the one before, in those fields. None repeats, so none is cached.
KEYS = "2938475160"
# Far less than the book's idle timeout: a kernel that is only culled later counts as left.
SHUTDOWN_SECONDS = 3

# The full size of all that the page had asked for by then, whether or not it had arrived.
BYTES_BEFORE = """time => performance.getEntries()
  .filter((entry) => entry.startTime <= time)
  .reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"""


def open_chapter(page: Page, url: str, samples: Samples) -> None:
    text, live = harness.time_to_see(page, url, TITLE, LIVE_OR_FOLDED)
    samples["text"].append(text)
    samples["live"].append(live)
    samples["early"].append(page.evaluate(BYTES_BEFORE, text) / 1e3)


def keystrokes(page: Page, chapter: str) -> Iterator[float]:
    name = CHAPTERS[chapter]
    page.wait_for_function("!document.querySelector('.sk-panel:not([data-state=live])')")
    panel = page.locator(f".sk-panel:has([name={name}])").first
    field = panel.locator(f"[name={name}]")
    harness.unfold(field)
    for key in KEYS:
        field.select_text()
        yield harness.time_to_change(panel, "input", partial(field.press, key))


def visit(browser: Browser, server: Server, path: str, chapter: str, samples: Samples) -> None:
    """A new reader opens a chapter, types in a calculator, and closes the tab."""
    earlier = server.kernels()
    with harness.cold_tab(browser) as page:
        open_chapter(page, server.url + path.format(chapter), samples)
        samples["keys"] += keystrokes(page, chapter)
        kernels = server.kernels() - earlier
        samples["memory"].append(sum(kernel.memory_info().rss for kernel in kernels) / 1e6)
        page.close()
        harness.wait_for(lambda: not kernels & server.kernels(), SHUTDOWN_SECONDS)
        samples["left"].append(len(server.kernels() - earlier))


def measure(run: Run) -> Iterator[Figure]:
    book, stock = Samples(list), Samples(list)
    with (
        harness.serve(*BOOK) as ours,
        harness.serve(*STOCK_VOILA) as theirs,
        harness.chromium() as browser,
    ):
        for _visit, chapter in zip(run.repeats(6), cycle(CHAPTERS)):
            visit(browser, ours, BOOK_PAGE, chapter, book)
            visit(browser, theirs, STOCK_PAGE, chapter, stock)
    for name, key, unit, most in (
        ("text readable", "text", "ms", 0.5),
        ("calculator live", "live", "ms", 1),
        ("keystroke", "keys", "ms", 1.5),
        ("memory per reader", "memory", "MB", 1.1),
    ):
        yield Figure(name, unit, book[key], stock[key], most=most)
    yield Figure("kernels left", "", [sum(book["left"])], [sum(stock["left"])], most=0)
