"""Opening the table on a 10 Mbit/s line, beside a bare Pyodide."""

import time
from collections.abc import Iterator

from playwright.sync_api import BrowserContext, Page

from benchmarks import harness
from benchmarks.figures import Figure
from benchmarks.harness import LIVE, STORED_OFFLINE, TITLE, Samples
from benchmarks.host import Host
from benchmarks.run import Run

BYTES_PER_SECOND = 10e6 / 8
TABLE, BARE = "site/fr/table-sarkad.html", "bare/index.html"
HAS_SNAPSHOT = """async () => {
  const name = (await caches.keys()).find((each) => each.includes(" snapshot "));
  return Boolean(name && (await (await caches.open(name)).keys()).length);
}"""


def _open(profile: BrowserContext, host: Host, path: str) -> tuple[Page, float, float]:
    """A new tab, the milliseconds until it is live, and the kB that the host had sent by then."""
    page = profile.new_page()
    host.forget()
    (live,) = harness.time_to_see(page, f"{host.url}/{path}", LIVE if path == TABLE else TITLE)
    return page, live, host.kilobytes((page.evaluate("performance.timeOrigin") + live) / 1e3)


def visit(host: Host, path: str, returns: range, samples: Samples) -> None:
    with harness.profile_on_disk() as profile:
        page, live, weight = _open(profile, host, path)
        samples["first"].append(live)
        samples["weight"].append(weight)
        if path == TABLE:
            page.wait_for_function(STORED_OFFLINE)
            harness.wait_for(lambda: page.evaluate(HAS_SNAPSHOT))
        for _visit in returns:
            page.close()
            time.sleep(1)  # its process ends, and its files reach the disk
            page, live, _weight = _open(profile, host, path)
            samples["return"].append(live)


def measure(run: Run) -> Iterator[Figure]:
    table, bare = Samples(list), Samples(list)
    with run.host(BYTES_PER_SECOND) as host:
        for _run in run.repeats(3):
            visit(host, BARE, run.repeats(3), bare)
            visit(host, TABLE, run.repeats(3), table)
    # With this version of Pyodide, that keeps it under 5.6 MB.
    yield Figure("fetched", "kB", table["weight"], bare["weight"], most=0.875)
    yield Figure("first visit", "ms", table["first"], bare["first"], most=0.8)
    yield Figure("return visit", "ms", table["return"], bare["return"], most=0.3)
