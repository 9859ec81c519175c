"""Positions with a known result, which also settle every position that is no better or no worse."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Generic, TypeVar

from sarkad.odds.solver.situations import FIELD, Position, Situation

T = TypeVar("T")


@lru_cache(maxsize=8)
def _guards(fields: int) -> int:
    """The top bit of each field. Added to a difference, it survives where that is not negative."""
    return sum(1 << FIELD * (field + 1) - 1 for field in range(fields))


def has_as_much(one: Position, other: Position) -> bool:
    """Whether the mover has as much in the first as in the second, and their foe no more."""
    if one.own < other.own or one.foes > other.foes:
        return False
    difference = one.situation.code - other.situation.code
    guards = _guards(one.situation.duel.width)
    return (difference + guards) & guards == guards


def as_good(one: Position, other: Position) -> bool:
    """Where every move counts, only the mover's own health is sure to help."""
    if one.situation.duel.every:
        return one.situation is other.situation and one.own >= other.own and one.foes == other.foes
    return has_as_much(one, other)


class _Stairs(Generic[T]):
    """The least pairs that were added: `firsts` rises as `seconds` falls."""

    def __init__(self) -> None:
        self.firsts: list[int] = []
        self.seconds: list[int] = []
        self.results: list[T] = []

    def add(self, first: int, second: int, result: T) -> None:
        start = end = bisect_left(self.firsts, first)
        under = bisect_right(self.firsts, first)
        if under and self.seconds[under - 1] <= second:
            return
        while end < len(self.seconds) and self.seconds[end] >= second:
            end += 1
        self.firsts[start:end], self.seconds[start:end] = [first], [second]
        self.results[start:end] = [result]


class Frontier(Generic[T]):
    """With a `sign` of 1, a result holds for better positions. With -1, for worse ones."""

    def __init__(self, sign: int) -> None:
        self.compared = 0
        self._sign = sign
        self._stairs: dict[object, _Stairs[T]] = {}
        self._codes: list[tuple[int, _Stairs[T]]] = []
        # By situation: how many of the codes it has been compared with, and those that cover it.
        self._covers: dict[Situation, tuple[int, list[_Stairs[T]]]] = {}

    def add(self, position: Position, result: T) -> None:
        situation, own, foes = position
        key = (situation, foes) if situation.duel.every else situation.code
        if not (stairs := self._stairs.get(key)):
            stairs = self._stairs[key] = _Stairs()
            if not situation.duel.every:
                self._codes.append((self._sign * situation.code, stairs))
        stairs.add(self._sign * own, -self._sign * foes, result)

    def _covering(self, situation: Situation) -> list[_Stairs[T]]:
        seen, covers = self._covers.get(situation) or (0, [])
        if seen < len(self._codes):
            code = self._sign * situation.code
            guards = _guards(situation.duel.width)
            code += guards
            covers += [s for other, s in self._codes[seen:] if (code - other) & guards == guards]
            self.compared += len(self._codes) - seen
            self._covers[situation] = len(self._codes), covers
        return covers

    def get(self, position: Position) -> T | None:
        situation, own, foes = position
        if not situation.duel.every:
            covers = self._covering(situation)
        else:
            covers = [same] if (same := self._stairs.get((situation, foes))) else []
        first, second = self._sign * own, -self._sign * foes
        self.compared += len(covers)
        for stairs in reversed(covers):
            if (at := bisect_right(stairs.firsts, first)) and stairs.seconds[at - 1] <= second:
                return stairs.results[at - 1]
        return None
