"""Runs the benchmarks and prints one Markdown table. Exits with 1 if one fails or misses."""

import argparse
import os
import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks import harness
from benchmarks.figures import HEAD
from benchmarks.run import Run

# Each is a module with a function `measure(run)`, which yields figures.
NAMES = (
    *("opening", "site", "serving", "rebuild", "world", "table", "campaign", "players"),
    *("odds", "simulation", "long_work", "house", "expert", "strength", "calibration", "solver"),
)


def hardware() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        processor = next(line for line in lines if "model name" in line).partition(": ")[2]
    memory = psutil.virtual_memory().total / 2**30
    with harness.chromium() as browser:
        return (
            f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB; "
            f"{platform.system()}, Python {platform.python_version()}, Chromium {browser.version}, "
            f"Voila {version('voila')}, icepool {version('icepool')}."
        )


def report(name: str, run: Run) -> bool:
    """Print a benchmark's rows. Whether it ran to its end and met every target."""
    start, met = time.monotonic(), True
    try:
        for figure in import_module(f"benchmarks.{name}").measure(run):
            print(figure.row(name), flush=True)
            met &= figure.met
    except Exception:
        traceback.print_exc()
        print(f"| `{name}` | | | | | **failed** |", flush=True)
        met = False
    print(f"{name} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {' '.join(NAMES)}")
    parser.add_argument("--repeats", type=float, default=1, help="a factor on each one's repeats")
    parser.add_argument("--site", type=Path, metavar="DIR", help="a site that is already built")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"no benchmark is called {unknown[0]}: choose from {', '.join(NAMES)}")
    if not 0 < options.repeats <= 20:
        parser.error("--repeats must be above 0, and 20 at most")
    if options.site and not (options.site / "service-worker.js").is_file():
        parser.error(f"{options.site} is not a built site")
    print(f"{hardware()}\n\n{HEAD}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(Path(scratch), options.repeats, options.site)
        results = [report(name, run) for name in options.names or NAMES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
