"""The built site beside stock Voila and a bare Pyodide."""

from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.figures import Figure
from benchmarks.harness import LIVE, LIVE_OR_FOLDED, STOCK_VOILA, STORED_OFFLINE, TITLE, Samples
from benchmarks.host import Host
from benchmarks.run import Run
from benchmarks.serving import STOCK_PAGE, keystrokes, open_chapter

# The largest calculator, then the chapter with the most calculators.
FIRST, NEXT = "fight", "attacks"

TURN_PAGE = """([chapter, live]) => new Promise((done) => {
  const start = performance.now();
  const look = () => document.querySelector(`${live}[data-chapter=${chapter}]`)
    ? done(performance.now() - start) : requestAnimationFrame(look);
  document.querySelector(`#contents a[href="${chapter}.html"]`).click();
  look();
})"""


def _note_traffic(host: Host, samples: Samples) -> None:
    samples["weight"].append(host.kilobytes())
    del host.requests["site/service-worker.js"]  # the browser itself checks it for updates
    samples["fetches"].append(max(host.requests.values()))


def visit_bare(browser: Browser, host: Host, samples: Samples) -> None:
    host.forget()
    with harness.cold_tab(browser) as page:
        samples["live"] += harness.time_to_see(page, f"{host.url}/bare/index.html", TITLE)
        _note_traffic(host, samples)


def visit_site(browser: Browser, host: Host, samples: Samples) -> None:
    host.forget()
    with harness.cold_tab(browser) as page:
        open_chapter(page, f"{host.url}/site/fr/{FIRST}.html", samples)
        page.wait_for_function(STORED_OFFLINE)
        _note_traffic(host, samples)
        samples["keys"] += keystrokes(page, FIRST)
        samples["next"].append(harness.settled(page, TURN_PAGE, [NEXT, LIVE]))


def visit_voila(browser: Browser, voila: harness.Server, samples: Samples) -> None:
    url = voila.url + STOCK_PAGE
    with harness.cold_tab(browser) as page:
        open_chapter(page, url.format(FIRST), samples)
        samples["keys"] += keystrokes(page, FIRST)
        warm = page.context.new_page()
        samples["next"] += harness.time_to_see(warm, url.format(NEXT), LIVE_OR_FOLDED)


def measure(run: Run) -> Iterator[Figure]:
    site, stock, bare = Samples(list), Samples(list), Samples(list)
    with run.host() as host, harness.serve(*STOCK_VOILA) as voila, harness.chromium() as browser:
        for _run in run.repeats(3):
            visit_bare(browser, host, bare)
            visit_site(browser, host, site)
            visit_voila(browser, voila, stock)
    for name, key, unit, baseline, most in (
        ("text readable", "text", "ms", stock, 0.15),
        ("fetched before the text", "early", "kB", stock, 0.07),
        ("next chapter", "next", "ms", stock, 0.05),
        ("keystroke", "keys", "ms", stock, 0.75),
        ("calculator live", "live", "ms", bare, 2),
        ("offline copy", "weight", "kB", bare, 1.55),
        ("most fetches of one file", "fetches", "", bare, 1),
    ):
        yield Figure(name, unit, site[key], baseline[key], most=most)
