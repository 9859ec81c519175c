"""The built site beside stock Voila and a bare Pyodide. Exits with 1 if a target is missed."""

import argparse
import gzip
import shutil
import subprocess
import sys
import tempfile
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import harness, serving
from benchmarks.harness import HOST, Figure, Target, ratio_at_most, under
from sarkad_book.site.runtime import PYODIDE_FILES, stock_pyodide

# The largest calculator, then the chapter with the most calculators.
FIRST, NEXT = "fight", "attacks"
TEXT, LIVE = "h1", ".sk-panel[data-state=live]"

BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><h1 hidden>Ready</h1><script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => (document.querySelector("h1").hidden = false);
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""

# All that the page had asked for by then, whether or not it had arrived.
BYTES_BEFORE = """time => performance.getEntries()
  .filter((entry) => entry.startTime <= time)
  .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""
TURN_PAGE = """([chapter, live]) => new Promise((done) => {
  const start = performance.now();
  const look = () => document.querySelector(`${live}[data-chapter=${chapter}]`)
    ? done(performance.now() - start) : requestAnimationFrame(look);
  document.querySelector(`#contents a[href="${chapter}.html"]`).click();
  look();
})"""
KEPT = "document.documentElement.dataset.offline === 'all'"

Samples = defaultdict[str, list[float]]


class Host:
    """Python's own file server, which does not compress. It counts the requests for each file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.requests: Counter[str] = Counter()
        self.url = ""

    @contextmanager
    def running(self) -> Iterator["Host"]:
        requests = self.requests

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code: int | str = "", size: int | str = "") -> None:
                requests[self.path.lstrip("/")] += 1

        handler = partial(Handler, directory=str(self.folder))
        with ThreadingHTTPServer((HOST, 0), handler) as server:
            self.url = f"http://{HOST}:{server.server_port}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield self
            server.shutdown()

    def note_traffic(self, samples: Samples) -> None:
        files = (self.folder / path for path in self.requests.elements())
        samples["weight"].append(sum(len(gzip.compress(f.read_bytes(), 6)) for f in files) / 1e3)
        samples["fetches"].append(max(self.requests.values()))
        self.requests.clear()


def write_bare(folder: Path) -> None:
    """Pyodide as npm ships it, started in a worker by an otherwise empty page."""
    folder.mkdir()
    for name in (*PYODIDE_FILES, "python_stdlib.zip"):
        shutil.copy(stock_pyodide() / name, folder)
    (folder / "index.html").write_text(BARE_PAGE)
    (folder / "worker.js").write_text(BARE_WORKER)


def write_both(root: Path, built: Path | None = None) -> bool:
    """The folders `bare` and `site`, which is built unless it is given. Whether that worked."""
    write_bare(root / "bare")
    if built:
        shutil.copytree(built, root / "site")
        return True
    build = [sys.executable, "-m", "sarkad_book", "build", str(root / "site"), "--lang", "fr"]
    return not subprocess.run(build, stdout=subprocess.DEVNULL).returncode


def _open(page: Page, url: str, samples: Samples) -> None:
    text, live = harness.time_to_see(page, url, TEXT, LIVE)
    samples["text"].append(text)
    samples["live"].append(live)
    samples["early"].append(page.evaluate(BYTES_BEFORE, text) / 1e3)


def visit_site(browser: Browser, host: Host, samples: Samples) -> None:
    with harness.cold_tab(browser) as page:
        _open(page, f"{host.url}/site/fr/{FIRST}.html", samples)
        page.wait_for_function(KEPT)
        host.note_traffic(samples)
        samples["keys"] += serving.keystrokes(page, serving.CHAPTERS[FIRST])
        samples["next"].append(page.evaluate(TURN_PAGE, [NEXT, LIVE]))
    host.requests.clear()


def visit_bare(browser: Browser, host: Host, samples: Samples) -> None:
    with harness.cold_tab(browser) as page:
        samples["live"] += harness.time_to_see(page, f"{host.url}/bare/index.html", TEXT)
        host.note_traffic(samples)


def visit_voila(browser: Browser, voila: harness.Server, samples: Samples) -> None:
    chapters = f"{voila.url}/voila/render/fr"
    with harness.cold_tab(browser) as page:
        _open(page, f"{chapters}/{FIRST}.ipynb", samples)
        samples["keys"] += serving.keystrokes(page, serving.CHAPTERS[FIRST])
        warm = page.context.new_page()
        samples["next"] += harness.time_to_see(warm, f"{chapters}/{NEXT}.ipynb", LIVE)


def compare(site: Samples, voila: Samples, bare: Samples) -> Iterator[Figure]:
    once = Target("1", lambda most, _baseline: most == 1)
    for name, key, unit, baseline, target in (
        ("Text readable, cold", "text", "ms", voila, ratio_at_most(0.15)),
        ("Fetched before the text shows", "early", "kB", voila, under(300, "kB")),
        ("First live calculator, cold", "live", "ms", bare, ratio_at_most(2)),
        ("Next chapter's calculator", "next", "ms", voila, under(300, "ms")),
        ("Keystroke to result", "keys", "ms", voila, under(20, "ms")),
        ("Everything for offline use, gzipped", "weight", "kB", bare, under(10_000, "kB")),
        ("Most fetches of one file", "fetches", "", bare, once),
    ):
        against = "Voila" if baseline is voila else "Pyodide"
        yield Figure(f"{name} (against {against})", unit, site[key], baseline[key], target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="visits to each (default: 5)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1")
    site: Samples = defaultdict(list)
    stock: Samples = defaultdict(list)
    bare: Samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        if not write_both(root):
            return 2
        with (
            Host(root).running() as host,
            harness.serve(*serving.STOCK) as voila,
            harness.chromium() as browser,
        ):
            # In turns, so that a busy spell on the machine falls on all three.
            for _run in range(runs):
                visit_bare(browser, host, bare)
                visit_site(browser, host, site)
                visit_voila(browser, voila, stock)
            print(f"{harness.hardware(browser)}, Voila {version('voila')}.\n")
    figures = list(compare(site, stock, bare))
    print(harness.table(figures, "Static site", "Baseline"))
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
