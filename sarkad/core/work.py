"""Long work that can be done a little at a time, so that a page answers in between."""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from sarkad.core.errors import SarkadError

T = TypeVar("T")

# Yields the share that is done, every few milliseconds, and returns the result.
Stages = Generator[float, None, T]


class Work(Generic[T]):
    """`yield from` it inside other stages: several can wait for the same work, or give it up."""

    def __init__(self, begin: Callable[[], Stages[T]]) -> None:
        self.progress, self.done = 0.0, False
        self._begin = begin
        self._stages: Stages[T] | None = None
        self._refusal: SarkadError | None = None
        self._result: T

    def step(self) -> None:
        if self.done:
            return
        # Taken out first: stages that an interrupt has ended start again.
        stages, self._stages = self._stages or self._begin(), None
        try:
            self.progress, self._stages = next(stages), stages
        except StopIteration as end:
            self._result, self.progress, self.done = end.value, 1.0, True
        except SarkadError as refusal:
            self._refusal, self.done = refusal, True

    def advance(self, seconds: float) -> bool:
        """Work for about that long, and say whether it is done."""
        deadline = time.monotonic() + seconds
        self.step()
        while not self.done and time.monotonic() < deadline:
            self.step()
        return self.done

    def result(self) -> T:
        """Do whatever is left."""
        while not self.done:
            self.step()
        if self._refusal:
            raise self._refusal
        return self._result

    def __iter__(self) -> Stages[T]:
        self.step()
        while not self.done:
            yield self.progress
            self.step()
        return self.result()


def finish(stages: Stages[T]) -> T:
    try:
        while True:
            next(stages)
    except StopIteration as end:
        result: T = end.value
        return result


def between(low: float, high: float, stages: Stages[T] | Work[T]) -> Stages[T]:
    """`stages`, as that part of a longer work."""
    steps = iter(stages)
    while True:
        try:
            share = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield low + (high - low) * share
