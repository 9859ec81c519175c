"""What the benchmarks share: a browser, servers and stopwatches."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, BrowserContext, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
HOST = "127.0.0.1"
PATIENCE_SECONDS = 60

BOOK = ("sarkad_book", "serve", "--no-browser", "--host", HOST, "--port", "{port}")
STOCK_VOILA = ("voila", "book", "--no-browser", f"--Voila.ip={HOST}", "--port={port}")

TITLE, LIVE = "h1", ".sk-panel[data-state=live]"
# A live calculator, or the fold that holds one.
LIVE_OR_FOLDED = f":is({LIVE}, .try:has(> [data-state=live]))"
STORED_OFFLINE = "document.documentElement.dataset.offline === 'all'"

Samples = defaultdict[str, list[float]]

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # Other hosts fail at once. Intercepting requests instead would slow down the ones measured.
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
]

# Notes the first frame in which each selector is visible, in ms since the navigation began.
_WATCH_FRAMES = """selectors => {
  window.seenAt = {};
  const look = () => {
    for (const selector of selectors) {
      const visible = [...document.querySelectorAll(selector)].some((e) => e.checkVisibility());
      if (visible) seenAt[selector] ??= performance.now();
    }
    if (Object.keys(seenAt).length < selectors.length) requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}"""

_WATCH_CHANGE = """(element, type) => {
  const [before, panel] = [element.textContent, element.closest("form") ?? element];
  let start, shown;
  window.changedAfter = null;
  addEventListener(type, (event) => (start = event.timeStamp), { capture: true, once: true });
  new MutationObserver((_changes, observer) => {
    if (element.textContent === before) return;
    shown ??= performance.now() - start;
    if (panel.ariaBusy === "true") return;
    window.changedAfter = { shown, ms: performance.now() - start };
    observer.disconnect();
  }).observe(panel, {
    subtree: true, childList: true, characterData: true, attributeFilter: ["aria-busy"],
  });
}"""

_WATCH_ANSWER = """panel => {
  let start;
  window.changedAfter = null;
  addEventListener("input", (event) => (start = event.timeStamp), { capture: true, once: true });
  new MutationObserver((_changes, observer) => {
    if (!start || panel.ariaBusy === "true") return;
    window.changedAfter = { ms: performance.now() - start };
    observer.disconnect();
  }).observe(panel, { attributeFilter: ["aria-busy"] });
}"""


def _chromium_path() -> str:
    if not (path := shutil.which("chromium")):
        sys.exit("chromium is not on PATH: install it, on Debian with `apt-get install chromium`")
    return path


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_chromium_path(), args=CHROMIUM_FLAGS)


@contextmanager
def profile_on_disk() -> Iterator[BrowserContext]:
    """A new profile with a reader's caches: a private one keeps no large file."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            folder, executable_path=_chromium_path(), args=CHROMIUM_FLAGS
        ) as context,
    ):
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context


@contextmanager
def cold_tab(browser: Browser) -> Iterator[Page]:
    """A tab in a new profile: no cache, no cookies, no storage."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context.new_page()


def time_to_see(page: Page, url: str, *selectors: str) -> list[float]:
    """Open `url`. For each selector, the milliseconds until something it matches is visible."""
    page.add_init_script(f"({_WATCH_FRAMES})({list(selectors)!r})")
    page.goto(url, wait_until="commit")
    page.wait_for_function("n => Object.keys(window.seenAt ?? {}).length === n", arg=len(selectors))
    seen: dict[str, float] = page.evaluate("seenAt")
    return [seen[selector] for selector in selectors]


def unfold(element: Locator) -> None:
    element.wait_for(state="attached")
    element.locator("xpath=ancestor::details").evaluate_all("all => all.map((e) => e.open = true)")


def times_to_change(element: Locator, event: str, act: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds from the DOM `event` that `act` causes until `element` is redrawn, then idle."""
    element.evaluate(_WATCH_CHANGE, event)
    act()
    times = element.page.wait_for_function("changedAfter").json_value()
    return times["shown"], times["ms"]


def time_to_change(element: Locator, event: str, act: Callable[[], object]) -> float:
    """Until it is redrawn and idle."""
    return times_to_change(element, event, act)[1]


def time_to_answer(panel: Locator, act: Callable[[], object]) -> float:
    """Milliseconds from the input that `act` causes until the panel is idle, changed or not."""
    panel.evaluate(_WATCH_ANSWER)
    act()
    return float(panel.page.wait_for_function("changedAfter").json_value()["ms"])


def settled(page: Page, script: str, argument: object = None) -> Any:
    """What the promise that `script` gives comes to. Unlike `evaluate`, this times out."""
    return page.wait_for_function(script, arg=argument).json_value()


def milliseconds(work: Callable[[], object], calls: int = 1) -> float:
    """For one of `calls` calls."""
    start = time.perf_counter()
    for _call in range(calls):
        work()
    return 1e3 * (time.perf_counter() - start) / calls


def wait_for(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
    """Whether `condition` came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process

    def kernels(self) -> set[psutil.Process]:
        found = set()
        for child in self.process.children():
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.add(child)
        return found


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((HOST, port)) == 0


@contextmanager
def serve(*arguments: str) -> Iterator[Server]:
    """Run `python -m ARGUMENTS`, in which `{port}` stands for a free port, until it is left."""
    port = _free_port()
    command = [sys.executable, "-m", *(each.replace("{port}", str(port)) for each in arguments)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=ROOT, stdout=quiet, stderr=quiet) as process:
        try:
            wait_for(lambda: process.poll() is not None or _listens(port))
            if not _listens(port):
                raise RuntimeError(f"This server did not start: {' '.join(command)}")
            yield Server(f"http://{HOST}:{port}", psutil.Process(process.pid))
        finally:
            process.terminate()
