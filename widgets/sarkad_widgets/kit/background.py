"""Long work that a view waits for. It is done in slices, between which the page answers."""

import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from sarkad.core.catalogue import _
from sarkad.core.work import Stages, Work
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.html import Content, tag

T = TypeVar("T")

SLICE_SECONDS = 0.04
REDRAW_SECONDS = 0.25  # drawing can take longer than a slice
MOST_KEPT = 8  # so that a slip in a field loses no work
PRESS = "work"


class _Asked(NamedTuple):
    work: Work[Any]
    then: Callable[[Any], None] | None


class Background:
    """What the last drawing asked for goes on. Anything else waits, or is dropped."""

    def __init__(self) -> None:
        self.called = False  # whether the browser has been asked to press for a slice
        self._kept: dict[Hashable, Work[Any]] = {}
        self._asked: dict[Hashable, _Asked] = {}
        self._stopped: set[Hashable] = set()
        self._drawn_at = 0.0

    def new_drawing(self) -> None:
        self._asked, self._drawn_at = {}, time.monotonic()

    def ask(
        self,
        key: Hashable,
        begin: Callable[[], Stages[T] | Work[T]],
        head_start: int = 0,
        then: Callable[[T], None] | None = None,
    ) -> Work[T]:
        """`key` is all that the work depends on. `head_start` stages are done on the spot.

        `then` is given the result, which is not kept.
        """
        if (work := self._kept.pop(key, None)) is None:
            work = Work(lambda: iter(begin()))
            for _stage in range(head_start):
                work.step()
        self._kept = dict([*self._kept.items(), (key, work)][-MOST_KEPT:])
        self._asked[key] = _Asked(work, then)
        return work

    def _unfinished(self) -> dict[Hashable, _Asked]:
        return {key: each for key, each in self._asked.items() if not each.work.done}

    @property
    def due(self) -> _Asked | None:
        return next((v for k, v in self._unfinished().items() if k not in self._stopped), None)

    def advance(self) -> bool:
        """Do one slice, and say whether it is time to draw again."""
        if due := self.due:
            if not due.work.advance(SLICE_SECONDS):
                return time.monotonic() > self._drawn_at + REDRAW_SECONDS
            if due.then:
                self._kept = {key: each for key, each in self._kept.items() if each is not due.work}
                due.then(due.work.result())
        return True

    def stop(self, stopping: bool = True) -> None:
        self._stopped = set(self._unfinished()) if stopping else set()

    def progress(self, work: Work[Any], label: str) -> Content:
        stopped = any(self._asked[key].work is work for key in self._stopped & {*self._asked})
        bar = tag("progress", value=round(100 * work.progress), max=100, aria_label=label)
        toggle = button(_("Carry on") if stopped else _("Stop"), "stop", int(not stopped))
        return tag("div.sk-waiting", tag("p.sk-note", label), tag("div.sk-progress", bar, toggle))
