"""A calculation as data. `sarkad.text` turns it into sentences."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from sarkad.core.catalogue import _
from sarkad.core.refusals import REASONS

D100 = 100


class Term(NamedTuple):
    """One addend. `of` is the number it was derived from, such as the 22 in 25% of 22."""

    key: str
    value: int
    of: int | None = None


Value = int | float | str | None


class Change(NamedTuple):
    """A column of a sheet that the arbiter set. None is an empty one."""

    column: str
    old: Value = None
    new: Value = None

    @property
    def detail(self) -> str:
        """As saved fights, results and `Step.detail` have to spell it."""
        return ":".join("" if part is None else str(part) for part in self)


def _value(text: str) -> Value:
    for number in (int, float):
        with suppress(ValueError):
            if str(number(text)) == text:
                return number(text)
    return text or None


class Step(NamedTuple):
    """One line of working.

    `rulings` names the rulings that decided it; a switch is cited as `key=value`, and so is a
    share or a factor that is not the original's.
    `detail` qualifies `kind`: a location, a piece of equipment, a stat, a band or a `change`.
    """

    rule: str
    kind: str
    who: str = ""
    value: int = 0
    terms: tuple[Term, ...] = ()
    rulings: tuple[str, ...] = ()
    detail: str = ""
    threshold: int | None = None

    @property
    def change(self) -> Change:
        """What a step of the kind `set` did."""
        column, *values = self.detail.split(":")
        return Change(column, *map(_value, values[:2]))

    @property
    def passed(self) -> bool:
        """Whether a roll reached its threshold. An automatic success has none to reach."""
        return self.threshold is None or self.value >= self.threshold


def total(terms: tuple[Term, ...]) -> int:
    result = 0
    for term in terms:  # twice as fast as `sum`, on so few
        result += term.value
    return result


class Check(NamedTuple):
    """A d100 roll that has not been made yet."""

    rule: str
    kind: str
    who: str
    terms: tuple[Term, ...]
    threshold: int
    rulings: tuple[str, ...] = ()

    @property
    def bonus(self) -> int:
        return total(self.terms)

    @property
    def needed(self) -> int:
        """The lowest die that passes. It can be under 1 or over 100."""
        return self.threshold - self.bonus

    @property
    def chance(self) -> Fraction:
        return Fraction(min(D100, max(0, D100 + 1 - self.needed)), D100)

    def plus(self, modifier: int) -> "Check":
        """The same roll with an arbiter's modifier."""
        return self._replace(terms=(*self.terms, Term("modifier", modifier))) if modifier else self

    def roll(self, die: int) -> Step:
        terms = (Term("d100", die), *self.terms)
        return Step(
            self.rule, self.kind, self.who, total(terms), terms, self.rulings, "", self.threshold
        )


class Refusal(NamedTuple):
    """Why the rules forbid something: a key of `REASONS`, a rule, a name."""

    reason: str
    rule: str
    who: str = ""

    def __str__(self) -> str:
        return f"{_(REASONS[self.reason], who=self.who)} ({self.rule})"
