"""Long work in a terminal: it shows its progress, and Ctrl-C stops it."""

import shutil
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from sarkad.core.catalogue import _
from sarkad.core.work import Stages

T = TypeVar("T")

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.25


class Stopped(KeyboardInterrupt):
    """Ctrl-C, taken between two stages: whatever the work has counted so far adds up."""


@contextmanager
def _deferred_interrupt() -> Iterator[list[int]]:
    """The list is filled by Ctrl-C. A second one does not wait for the end of the stage."""
    heard: list[int] = []
    usual = signal.getsignal(signal.SIGINT)
    # A command that was started in the background ignores Ctrl-C, and must go on doing so.
    in_main_thread = threading.current_thread() is threading.main_thread()
    if usual is not signal.default_int_handler or not in_main_thread:
        yield heard
        return

    def hear(number: int, _frame: object) -> None:
        heard.append(number)
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, hear)
    try:
        yield heard
    finally:
        signal.signal(signal.SIGINT, usual)


def _draw(line: str) -> None:
    """Over the last one. A line that wrapped could not be drawn over."""
    width = min(shutil.get_terminal_size().columns, 80) - 1
    print(f"\r{line[:width]:{width}}\r", end="", file=sys.stderr, flush=True)


def follow(stages: Stages[T]) -> T:
    """`finish`, with a line on standard error if that is a terminal and the work is long."""
    start, drawn = time.monotonic(), False
    due = QUIET_SECONDS if sys.stderr and sys.stderr.isatty() else float("inf")
    try:
        with _deferred_interrupt() as heard:
            while not heard:
                share = next(stages)
                if (seconds := time.monotonic() - start) >= due:
                    due, drawn = seconds + REDRAW_SECONDS, True
                    text = _("{share} done in {seconds} s. Ctrl-C stops it.")
                    done = _("{value}%", value=int(100 * share))
                    _draw(text.format(share=done, seconds=int(seconds)))
        raise Stopped
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        if drawn:
            _draw("")
