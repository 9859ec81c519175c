"""Twenty phones watch a fight."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from playwright.sync_api import Locator, Page

from benchmarks import harness
from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import BOOK, HOST
from benchmarks.run import Run
from benchmarks.table import long_fight, open_table, tap, time_action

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
  return sawAt;
}"""
_WATCH_CLICK = """() => addEventListener("click", (event) => {
  window.clickedAt = Date.now() - (performance.now() - event.timeStamp);
}, { capture: true })"""


def invite(panel: Locator) -> str:
    """The players' address."""
    for control in ("[name=tab][value=players]", "[data-press=share]", "[data-phones=start]"):
        tap(panel.locator(control))
    address = panel.locator("[data-phones=address]:not(:empty)").inner_text()
    tap(panel.locator("[name=tab][value=fight]"))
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
    harness.settled(page, _LISTEN, [table, count])
    return page


def time_turn(panel: Locator, phones: Sequence[Page]) -> tuple[float, float]:
    """Milliseconds from the click on Play: to the last phone's board, and to the arbiter's."""
    for phone in phones:
        phone.evaluate(_WATCH_TURN)
    own = time_action(panel)
    last = max(float(harness.settled(phone, "sawAt")) for phone in phones)
    return last - float(panel.page.evaluate("clickedAt")), own


def measure(run: Run) -> Iterator[Figure]:
    with harness.serve(*INVITING) as server, harness.chromium() as browser, ExitStack() as tabs:

        def tab() -> Page:
            return tabs.enter_context(harness.cold_tab(browser))

        def turns(name: str, phones: Sequence[Page]) -> Figure:
            last, own = zip(*(time_turn(panel, phones) for _turn in run.repeats(15)), strict=True)
            return Figure(name, "ms", last, own, most=2)

        panel = open_table(tab(), server.url, long_fight(TURNS))
        address = invite(panel)
        first = join(tab(), address)
        # What the server loads once, for any number of players, is not one player's.
        time_turn(panel, [first])
        before = server.process.memory_info().rss
        with harness.cold_tab(browser) as page:
            yield turns("one drawing", [first, listen(page, address, PLAYERS - 1)])
        yield turns(
            "all drawing", [first, *(join(tab(), address) for _other in range(PLAYERS - 1))]
        )
        each = (server.process.memory_info().rss - before) / (PLAYERS - 1) / 1e3
        if len(kernels := server.kernels()) != 1:
            raise UnsoundError("A player's page started a kernel.")
        kernel = kernels.pop().memory_info().rss / 1e3
    yield Figure("memory each", "kB", [each], [kernel], most=0.025)
