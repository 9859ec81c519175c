"""Opening the table on a 10 Mbit/s line, beside a bare Pyodide. Exits with 1 on a missed target."""

import argparse
import gzip
import mimetypes
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from benchmarks import harness, site
from benchmarks.harness import HOST, Figure, Target, ratio_at_most
from benchmarks.site import Samples

BYTES_PER_SECOND = 10e6 / 8
CHUNK = 8192
MOST_KB = 5600
TABLE, BARE = "site/fr/table-sarkad.html", "bare/index.html"
PACKED = (".zip", ".png")
HAS_SNAPSHOT = """async () => {
  const name = (await caches.keys()).find((each) => each.includes(" snapshot "));
  return Boolean(name && (await (await caches.open(name)).keys()).length);
}"""


class Line:
    """A host behind one line, which all its connections share. It gzips, and allows caching."""

    def __init__(self, folder: Path) -> None:
        paths = (path for path in folder.rglob("*") if path.is_file())
        self.files = {
            path.relative_to(folder).as_posix(): (
                path.read_bytes() if path.suffix in PACKED else gzip.compress(path.read_bytes(), 6)
            )
            for path in paths
        }
        # When each piece left, and its length.
        self.sent: list[tuple[float, int]] = []
        self.url = ""
        self._free = 0.0
        self._lock = threading.Lock()

    def _carry(self, length: int) -> None:
        with self._lock:
            # A thread that wakes a little late must not slow the line down.
            self._free = max(self._free, time.monotonic() - 0.005) + length / BYTES_PER_SECOND
            due = self._free
        time.sleep(max(0, due - time.monotonic()))
        self.sent.append((time.time(), length))

    def _answer(self, name: str) -> bytes:
        if (body := self.files.get(name)) is None:
            return b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
        head = [
            "HTTP/1.1 200 OK",
            f"Content-Type: {mimetypes.guess_type(name)[0] or 'application/octet-stream'}",
            f"Content-Length: {len(body)}",
            "Cache-Control: max-age=600",  # as GitHub Pages
            *([] if name.endswith(PACKED) else ["Content-Encoding: gzip"]),
        ]
        return "\r\n".join([*head, "", ""]).encode() + body

    @contextmanager
    def running(self) -> Iterator["Line"]:
        line = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle(self) -> None:
                with suppress(ConnectionError):  # a tab that closed
                    super().handle()

            def do_GET(self) -> None:
                answer = line._answer(self.path.lstrip("/"))
                for start in range(0, len(answer), CHUNK):
                    line._carry(len(piece := answer[start : start + CHUNK]))
                    self.wfile.write(piece)

        with ThreadingHTTPServer((HOST, 0), Handler) as server:
            self.url = f"http://{HOST}:{server.server_port}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield self
            server.shutdown()


def _open(profile: BrowserContext, line: Line, path: str) -> tuple[Page, float, float]:
    """A new tab, the milliseconds until it is live, and the kB that the host had sent by then."""
    page = profile.new_page()
    line.sent.clear()
    (live,) = harness.time_to_see(page, f"{line.url}/{path}", site.LIVE if path == TABLE else "h1")
    moment = (page.evaluate("performance.timeOrigin") + live) / 1e3
    return page, live, sum(length for when, length in list(line.sent) if when <= moment) / 1e3


def visit(profile: BrowserContext, line: Line, path: str, returns: int, samples: Samples) -> None:
    page, live, weight = _open(profile, line, path)
    samples["first"].append(live)
    samples["weight"].append(weight)
    if path == TABLE:
        page.wait_for_function(site.KEPT)
        harness.wait_for(lambda: page.evaluate(HAS_SNAPSHOT))
    for _visit in range(returns):
        page.close()
        time.sleep(1)  # its process ends, and its files reach the disk
        page, live, _weight = _open(profile, line, path)
        samples["return"].append(live)


def compare(table: Samples, bare: Samples) -> Iterator[Figure]:
    light = Target(f"≤ {MOST_KB} kB", lambda weight, _baseline: weight <= MOST_KB)
    for name, key, unit, target in (
        ("Fetched before the table is live", "weight", "kB", light),
        ("First visit, to a live table", "first", "ms", ratio_at_most(0.8)),
        ("Return visit in a new tab (against Pyodide's own)", "return", "ms", ratio_at_most(0.35)),
    ):
        yield Figure(name, unit, table[key], bare[key], target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="first visits to each (default: 7)")
    parser.add_argument("--returns", type=int, default=3, help="returns after each (default: 3)")
    parser.add_argument("--site", type=Path, help="a site that is already built")
    options = parser.parse_args()
    if min(options.runs, options.returns) < 1:
        parser.error("--runs and --returns must be at least 1")
    samples: dict[str, Samples] = {BARE: defaultdict(list), TABLE: defaultdict(list)}
    with tempfile.TemporaryDirectory() as scratch:
        if not site.write_both(Path(scratch), options.site):
            return 2
        line = Line(Path(scratch))
    with line.running():
        # In turns, so that a busy spell on the machine falls on both.
        for _run in range(options.runs):
            for path, own in samples.items():
                with harness.profile_on_disk() as profile:
                    visit(profile, line, path, options.returns, own)
    with harness.chromium() as browser:
        print(f"{harness.hardware(browser)}.\n")
    figures = list(compare(samples[TABLE], samples[BARE]))
    print(harness.table(figures, "Static site", "Bare Pyodide"))
    _weight, first, again = figures
    print(f"\nAgainst Pyodide's first visit, a return takes {again.value / first.baseline:.2f}.")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
