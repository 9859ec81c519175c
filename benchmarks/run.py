"""What the benchmarks of one run share: the number of repeats, and one built site."""

import shutil
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf
from pathlib import Path

from benchmarks.harness import ROOT
from benchmarks.host import Host
from sarkad_book.site.runtime import PYODIDE_FILES, stock_pyodide

BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><h1 hidden>Ready</h1><script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => (document.querySelector("h1").hidden = false);
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""


def sarkad(*arguments: object) -> float:
    """Run the command, and give the seconds that it took."""
    command = [sys.executable, "-m", "sarkad_book", *map(str, arguments)]
    stock_pyodide()  # a download is no part of a build's time
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


@dataclass
class Run:
    scratch: Path
    factor: float
    given_site: Path | None

    def repeats(self, usual: int) -> range:
        return range(ceil(usual * self.factor))

    @cached_property
    def book(self) -> Path:
        """A copy, which may be edited."""
        ignore = shutil.ignore_patterns("sarkad_book")
        return Path(shutil.copytree(ROOT / "book", self.scratch / "book", ignore=ignore))

    def build(self, site: Path, *flags: str) -> float:
        """The seconds that it took."""
        return sarkad("build", site, "--book", self.book, *flags)

    @cached_property
    def full_build(self) -> tuple[Path, float]:
        """The site, and the seconds that it took."""
        return self.scratch / "site", self.build(self.scratch / "site", "--all")

    def host(
        self, bytes_per_second: float = inf, site: Path | None = None
    ) -> AbstractContextManager[Host]:
        """Serves `site/`, and in `bare/` npm's Pyodide, which an empty page starts in a worker."""
        site = site or self.given_site or self.full_build[0]
        paths = (path for path in site.rglob("*") if path.is_file())
        files = {f"site/{path.relative_to(site).as_posix()}": path.read_bytes() for path in paths}
        for name in (*PYODIDE_FILES, "python_stdlib.zip"):
            files[f"bare/{name}"] = (stock_pyodide() / name).read_bytes()
        files |= {"bare/index.html": BARE_PAGE.encode(), "bare/worker.js": BARE_WORKER.encode()}
        return Host(files, bytes_per_second).running()
