"""A calculation as data. `sarkad.text` turns it into sentences."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from sarkad.core.catalogue import _
from sarkad.core.house_rows import Face, HouseKey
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
    share or a factor that is not the original's. A house rule is cited as `house:key`.
    `detail` qualifies `kind`: a location, a piece of equipment, a stat, a band or a `change`.
    That of a roll is `hit` or `miss` if its die's face decided it.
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
        """Whether a roll succeeded. An automatic success has no threshold to reach."""
        if self.threshold is None:
            return True
        return self.detail == "hit" or (self.value >= self.threshold and self.detail != "miss")


def total(terms: tuple[Term, ...]) -> int:
    result = 0
    for term in terms:  # twice as fast as `sum`, on so few
        result += term.value
    return result


def house_cited(terms: tuple[Term, ...]) -> tuple[str, ...]:
    """The house rules that these terms come from, as their step cites them."""
    cited: tuple[str, ...] = ()
    for term in terms:
        if type(term.key) is HouseKey:
            cited += (term.key,)
    return cited


class Check(NamedTuple):
    """A d100 roll that has not been made yet. It alone says what each face of its die means."""

    rule: str
    kind: str
    who: str
    terms: tuple[Term, ...]
    threshold: int
    rulings: tuple[str, ...] = ()
    faces: tuple[Face, ...] = ()

    @property
    def bonus(self) -> int:
        return total(self.terms)

    @property
    def needed(self) -> int:
        """The lowest die whose total is enough. It can be under 1 or over 100."""
        return self.threshold - self.bonus

    @property
    def cuts(self) -> list[int]:
        """The dice at which its outcome can change, in order. Between two, nothing does."""
        ends = (end for face in self.faces for end in (face.first, face.last + 1))
        return sorted({self.needed, *ends}) if self.faces else [self.needed]

    def spans(self, dice: range = range(1, D100 + 1)) -> list[range]:
        """`dice`, parted at the cuts."""
        inner = [cut for cut in self.cuts if dice.start < cut < dice.stop]
        return [*map(range, [dice.start, *inner], [*inner, dice.stop])]

    def face(self, die: int) -> Face | None:
        return next((each for each in self.faces if each.first <= die <= each.last), None)

    def passes(self, die: int) -> bool:
        return self.roll(die).passed

    @property
    def chance(self) -> Fraction:
        return Fraction(sum([len(span) for span in self.spans() if self.passes(span[0])]), D100)

    def plus(self, modifier: int) -> "Check":
        """The same roll with an arbiter's modifier."""
        return self._replace(terms=(*self.terms, Term("modifier", modifier))) if modifier else self

    def roll(self, die: int) -> Step:
        terms, cited, result = (Term("d100", die), *self.terms), self.rulings, ""
        if self.faces and (face := self.face(die)):
            cited, result = (*cited, face.key.cited), face.result
        return Step(
            self.rule, self.kind, self.who, total(terms), terms, cited, result, self.threshold
        )


class Refusal(NamedTuple):
    """Why the rules forbid something: a key of `REASONS`, a rule, a name."""

    reason: str
    rule: str
    who: str = ""

    def __str__(self) -> str:
        return f"{_(REASONS[self.reason], who=self.who)} ({self.rule})"
