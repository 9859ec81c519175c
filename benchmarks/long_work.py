"""How soon Stop answers during a simulation."""

from collections.abc import Iterator

from playwright.sync_api import Browser, Locator

from benchmarks import harness
from benchmarks.figures import Figure
from benchmarks.harness import BOOK
from benchmarks.run import Run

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
    with run.host() as host, harness.serve(*BOOK) as server, harness.chromium() as browser:
        yield stopping(browser, f"{host.url}/site", "static", run)
        yield stopping(browser, server.url, "served", run)
