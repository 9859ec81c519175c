"""Rows of chances, each packed in one integer, so that Python adds a whole row in one operation.

The browser has no numpy. A lane is 32 bits: a chance times a weight takes 30, and the top bit is
left free for comparing.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter, mul
from sys import byteorder

BITS = 15
ONE = 1 << BITS
_TOP = 31


def _packed(lanes: "array[int]") -> int:
    return int.from_bytes(lanes, byteorder)


class Mix:
    """A weighted sum of rows. It is `ONE` times too large until `Lanes.rescaled`."""

    __slots__ = ("pick", "weights")

    def __init__(self, shares: Mapping[int, float]) -> None:
        weights = [round(share * ONE) for share in shares.values()]
        if weights:  # rounding must lose nothing, or a long duel would leak away
            weights[weights.index(max(weights))] += round(sum(shares.values()) * ONE) - sum(weights)
        self.weights, self.pick = tuple(weights), itemgetter(*shares, 0, 0)  # always gives a tuple

    def of(self, rows: Sequence[int]) -> int:
        total: int = sum(map(mul, self.weights, self.pick(rows)))
        return total


class Lanes:
    def __init__(self, count: int) -> None:
        self.count = count
        self.each = self.row([1] * count)
        self.tops = self.each << _TOP
        self._half, self._chances = self.each << (BITS - 1), self.each * (2 * ONE - 1)

    @staticmethod
    def row(values: Iterable[int]) -> int:
        return _packed(array("I", values))

    def mask(self, chosen: Iterable[bool]) -> int:
        return self.row([(1 << _TOP) - 1 if each else 0 for each in chosen])

    def rescaled(self, mixed: int) -> int:
        return (mixed + self._half) >> BITS & self._chances

    def higher(self, row: int, other: int) -> int:
        """Lane by lane. It is `row` itself if `other` is nowhere above it."""
        holds = (row | self.tops) - other & self.tops
        return row if holds == self.tops else other ^ (row ^ other) & holds - (holds >> _TOP)

    def lower(self, row: int, other: int) -> int:
        """It is `row` itself if `other` is nowhere below it."""
        holds = (other | self.tops) - row & self.tops
        return row if holds == self.tops else other ^ (row ^ other) & holds - (holds >> _TOP)

    def covers(self, row: int, other: int) -> bool:
        """Whether `other` is nowhere above `row`."""
        return (row | self.tops) - other & self.tops == self.tops

    def flat(self, rows: Iterable[int]) -> "array[int]":
        return array("I", b"".join([row.to_bytes(4 * self.count, byteorder) for row in rows]))

    def columns(self, rows: Iterable[int], lanes: Iterable[int] | None = None) -> list[int]:
        """All of them, or those of `lanes`."""
        flat, count = self.flat(rows), self.count
        return [_packed(flat[lane::count]) for lane in (range(count) if lanes is None else lanes)]
