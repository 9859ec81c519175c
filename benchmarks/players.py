"""Twenty phones watch a fight. Exits with 1 if a target is missed."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib.metadata import version

from playwright.sync_api import Browser, Locator, Page

from benchmarks import harness
from benchmarks.harness import HOST, Figure, Server, ratio_at_most, under
from benchmarks.serving import BOOK
from benchmarks.table import long_fight, open_table

PLAYERS = 20
TURNS = 200
# An allowed origin lets the table invite phones while the server stays on loopback.
INVITING = (*BOOK, "--allow-origin", f"http://{HOST}:{{port}}")

# By the wall clock, which is the only one that pages share.
_WATCH_TURN = """() => {
  if (window.awaitViews) return awaitViews();
  const [board, whose] = ["#board", "#whose"].map((id) => document.querySelector(id));
  const before = whose.textContent;
  window.sawAt = new Promise((saw) => new MutationObserver((_changes, observer) => {
    if (whose.textContent === before) return;
    observer.disconnect();
    board.offsetHeight; // laid out
    saw(Date.now());
  }).observe(whose, { subtree: true, childList: true, characterData: true }));
}"""
# Phones that take each view and draw nothing, as if each drew on a processor of its own.
_LISTEN = """async ([address, count]) => {
  const { open } = await import("../assets/players-socket.js");
  let left, saw;
  window.awaitViews = () => {
    left = count;
    window.sawAt = new Promise((resolve) => (saw = resolve));
  };
  awaitViews();
  const page = { status() {}, show: () => --left || saw(Date.now()) };
  for (let n = 0; n < count; n++) open(address, page);
  await sawAt;
}"""
_WATCH_CLICK = """() => addEventListener("click", (event) => {
  window.clickedAt = Date.now() - (performance.now() - event.timeStamp);
}, { capture: true })"""


def invite(panel: Locator) -> str:
    """The players' address."""
    for control in ("[name=tab][value=players]", "[data-press=share]", "[data-phones=start]"):
        panel.page.keyboard.press("Shift")  # a key ends the last gesture: this is no double click
        panel.locator(control).click()
    address = panel.locator("[data-phones=address]:not(:empty)").inner_text()
    panel.page.keyboard.press("Shift")
    panel.locator("[name=tab][value=fight]").click()
    panel.page.evaluate(_WATCH_CLICK)
    return address


def join(page: Page, address: str) -> Page:
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address)
    page.locator("#board [aria-current]").wait_for()
    return page


def listen(page: Page, address: str, count: int) -> Page:
    url, _mark, table = address.partition("#t=")
    page.goto(url)
    page.evaluate(_LISTEN, [table, count])
    return page


def time_turn(panel: Locator, phones: Sequence[Page]) -> tuple[float, float]:
    """Milliseconds from the click on Play: to the last phone's board, and to the arbiter's."""
    for phone in phones:
        phone.evaluate(_WATCH_TURN)
    panel.page.keyboard.press("Shift")
    play = panel.locator("[data-press=play]")
    own = harness.time_to_change(panel.locator(".sk-table"), "click", play.click)
    last = max(float(phone.evaluate("sawAt")) for phone in phones)
    return last - float(panel.page.evaluate("clickedAt")), own


def measure(browser: Browser, server: Server, turns: int, pages: int) -> list[Figure]:
    with ExitStack() as tabs:

        def tab() -> Page:
            return tabs.enter_context(harness.cold_tab(browser))

        panel = open_table(tab(), server.url, long_fight(TURNS))
        address = invite(panel)
        # What the server loads once, for any number of players, is not one player's.
        with harness.cold_tab(browser) as page:
            time_turn(panel, [join(page, address)])
        before = server.process.memory_info().rss
        phones = [join(tab(), address) for _player in range(pages)]
        phones += [listen(tab(), address, PLAYERS - pages)] if pages < PLAYERS else []
        last, own = zip(*(time_turn(panel, phones) for _turn in range(turns)), strict=True)
        each = (server.process.memory_info().rss - before) / PLAYERS / 1e3
        if len(kernels := server.kernels()) != 1:
            sys.exit("A player's page started a kernel.")
        kernel = kernels.pop().memory_info().rss / 1e3
    name = f"A turn, on the last of {PLAYERS} phones ({pages} drawing)"
    return [
        Figure(name, "ms", last, own, ratio_at_most(2)),
        Figure("Server memory for each", "kB", [each], [kernel], under(2000, "kB")),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=30, help="to time (default: 30)")
    parser.add_argument(
        "--pages", type=int, default=PLAYERS, help="phones that draw; the rest only receive"
    )
    options = parser.parse_args()
    if not (1 <= options.turns <= 1000 and 1 <= options.pages <= PLAYERS):
        parser.error(f"--turns must be from 1 to 1000, and --pages from 1 to {PLAYERS}")
    with harness.serve(*INVITING) as server, harness.chromium() as browser:
        figures = measure(browser, server, options.turns, options.pages)
        print(f"{harness.hardware(browser)}, Voila {version('voila')}.\n")
    print(harness.table(figures, "Players", "The arbiter's page"))
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
