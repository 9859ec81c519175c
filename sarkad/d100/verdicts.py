"""What a blow's two dice decide. It depends on a few numbers, which many blows share."""

from functools import lru_cache
from typing import NamedTuple

from sarkad.core.dice import Dice
from sarkad.core.house_rows import Face
from sarkad.core.steps import Check, Term
from sarkad.d100.outcome import outrolled_from

# The defence die and the attack die. One that is not rolled is 0.
Throw = tuple[int, int]
# Whether the defence passed, the attack hit and the defence was outrolled; the attack die's face.
Verdict = tuple[bool, bool, bool, int | None]


class Span(NamedTuple):
    """So many dice that mean the same. A face goes by its place, as houses name theirs apart."""

    dice: int
    passes: bool
    face: int | None = None


class Reading:
    """What `check` makes of each die, whoever rolls it. With no check, the die is 0."""

    def __init__(self, check: Check | None, unrolled: bool = False) -> None:
        self.check, self.spans = check, [Span(1, unrolled)]
        self.bonus, self.threshold = (check.bonus, check.threshold) if check else (0, 0)
        self.by_die = self.spans[:]
        if check:
            self.spans = [_span(check, each) for each in check.spans()]
            for span in self.spans:
                self.by_die += [span] * span.dice
        self.total = sum([span.dice for span in self.spans])
        self.passing = sum([span.dice for span in self.spans if span.passes])


def _span(check: Check, dice: range) -> Span:
    face = check.face(dice[0])
    return Span(len(dice), check.passes(dice[0]), check.faces.index(face) if face else None)


UNDEFENDED, AUTOMATIC = Reading(None), Reading(None, unrolled=True)


@lru_cache(maxsize=512)
def _reading(bonus: int, threshold: int, faces: tuple[Face, ...]) -> Reading:
    return Reading(Check("", "", "", (Term("", bonus),), threshold, (), faces))


def reading(check: Check) -> Reading:
    return _reading(check.bonus, check.threshold, check.faces)


def throw(guard: Check | None, attack: Check | None, dice: Dice) -> Throw:
    if guard and attack:
        return dice.contest(guard, attack)
    return dice.test("defence", guard) if guard else 0, dice.test("attack", attack) if attack else 0


def verdict(guard: Reading, attack: Reading, dice: Throw) -> Verdict:
    defence, roll = dice
    lowest = outrolled_from(defence + guard.bonus, guard.threshold) if defence and roll else None
    _count, hit, face = attack.by_die[roll]
    outrolled = lowest is not None and roll + attack.bonus >= lowest
    return guard.by_die[defence].passes, hit, outrolled, face
