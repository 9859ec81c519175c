"""Carrying on past a refusal, so that one run can list them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

from sarkad.core.errors import MalformedError, SarkadError

T = TypeVar("T")


class Mistakes(MalformedError):
    """Several refusals, one below the other. `sound` is what could be read in spite of them."""

    def __init__(self, errors: Iterable[SarkadError], sound: Any = None) -> None:
        self.errors, self.sound = apart(errors), sound
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, apart([self])))


def apart(errors: Iterable[SarkadError]) -> list[SarkadError]:
    """Each single refusal, with all its places."""
    found = []
    for error in errors:
        if not isinstance(error, Mistakes):
            found.append(error)
            continue
        for each in map(copy, error.errors):
            each.places = [*error.places, *each.places]
            found.append(each)
    return found


def refuse(errors: Sequence[SarkadError], sound: object = None) -> None:
    if errors:
        raise Mistakes(errors, sound)


@contextmanager
def noting(errors: list[SarkadError]) -> Iterator[None]:
    """Carry on after the block's refusal."""
    try:
        yield
    except SarkadError as error:
        errors.append(error)


def salvaged(errors: list[SarkadError], read: Callable[[], T], empty: T) -> T:
    """What `read` gives. If it refuses, that is noted, and this gives as much as was sound."""
    try:
        return read()
    except SarkadError as error:
        errors.append(error)
        return getattr(error, "sound", None) or empty
