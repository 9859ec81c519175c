"""A grade worked out from a book's own criteria. The rules (A9) give none."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from sarkad.core.catalogue import exact
from sarkad.core.numbers import MAX_GRADE

_STEP = Fraction(1, 100)


class Criterion(NamedTuple):
    """Its texts are by language."""

    name: Mapping[str, str]
    weight: float
    out_of: float
    hint: Mapping[str, str] = {}


class Mark(NamedTuple):
    criterion: Criterion
    value: float


def points(marks: Sequence[Mark]) -> list[Fraction]:
    """What each mark brings to the grade."""
    scale = MAX_GRADE / sum((exact(criterion.weight) for criterion, _value in marks), Fraction())
    return [scale * exact(c.weight) * exact(value) / exact(c.out_of) for c, value in marks]


def grade(marks: Sequence[Mark]) -> float:
    """To the nearest hundredth. Bands meet at whole numbers, so it is never rounded to one."""
    total = sum(points(marks), Fraction())
    rounded = int(total / _STEP + Fraction(1, 2)) * _STEP
    if rounded.denominator == 1 and rounded != total:
        rounded += _STEP if total > rounded else -_STEP
    return int(rounded) if rounded.denominator == 1 else float(rounded)
