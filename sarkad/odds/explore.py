"""Exact odds from the engine itself, run once for each class of dice that it tells apart."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import Any, Generic, TypeVar

from sarkad.core.dice import SIDES, Dice, Faces, TypedDice
from sarkad.core.steps import D100, Check
from sarkad.d100.outcome import outrolled_from

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

# Each class of outcome: one throw that stands for it, and how many throws it holds.
Classes = Sequence[tuple[T, int]]
# The classes taken so far: each one's throw, its size, and the size of all those beside it.
_Path = list[tuple[Any, int, int]]


@dataclass(frozen=True)
class Odds(Generic[T]):
    """Every way that something can turn out. The weights add up to `total`."""

    outcomes: tuple[tuple[T, int], ...]
    total: int

    def __iter__(self) -> Iterator[tuple[T, Fraction]]:
        return ((outcome, Fraction(weight, self.total)) for outcome, weight in self.outcomes)

    def mean(self, value: Callable[[T], int]) -> Fraction:
        return Fraction(sum([value(each) * weight for each, weight in self.outcomes]), self.total)

    def chance(self, holds: Callable[[T], object]) -> Fraction:
        return self.mean(lambda outcome: bool(holds(outcome)))

    def given(self, holds: Callable[[T], object]) -> "Odds[T]":
        """The odds once it is known that `holds`, which must be possible."""
        kept = tuple([(outcome, weight) for outcome, weight in self.outcomes if holds(outcome)])
        return Odds(kept, sum([weight for _outcome, weight in kept]))

    def distribution(self, key: Callable[[T], K]) -> dict[K, Fraction]:
        weights: dict[K, int] = defaultdict(int)
        for outcome, weight in self.outcomes:
            weights[key(outcome)] += weight
        return {value: Fraction(weight, self.total) for value, weight in weights.items()}


def contest_classes(
    defence: Check, attack: Check, defence_faces: range, attack_faces: range
) -> Classes[tuple[int, int]]:
    """Pairs of dice by each roll's span, and by whether the defence is outrolled."""
    classes, bonus, threshold = [], defence.bonus, defence.threshold
    for defences in defence.spans(defence_faces):
        bars = [outrolled_from(face + bonus, threshold) for face in defences]
        for attacks in attack.spans(attack_faces):
            pairs, top, count = len(defences) * len(attacks), attacks[-1], len(attacks)
            best = top + attack.bonus
            beaten_by = [best - bar + 1 for bar in bars if bar is not None and bar <= best]
            lower = sum([count if n > count else n for n in beaten_by])
            if lower:
                classes.append(((defences[0], top), lower))
            if lower < pairs:
                classes.append(((defences[-1], attacks[0]), pairs - lower))
    return classes


def sum_classes(dice: Sequence[range], needed: int) -> Classes[list[int]]:
    """Throws of several dice, by whether they reach `needed` between them."""
    ways = [1]
    for faces in dice:
        running = [0, *accumulate(ways + [0] * (len(faces) - 1))]
        ways = [running[n] - running[max(0, n - len(faces))] for n in range(1, len(running))]
    short = sum(ways[: max(0, needed - sum(faces[0] for faces in dice))])
    classes = ([f[0] for f in dice], short), ([f[-1] for f in dice], sum(ways) - short)
    return [each for each in classes if each[1]]


class _Branching(Dice):
    """Replays `path`, takes the first class beyond it, and adds those passed by to `untried`."""

    def __init__(
        self, typed: dict[tuple[str, int], int], path: _Path, untried: list[_Path]
    ) -> None:
        self.typed, self.path, self.untried = typed, path, untried
        self.depth, self.weight, self.total = 0, 1, 1

    def _faces(self, name: str, index: int = 0) -> range:
        face = self.typed.get((name, index))
        return range(face, face + 1) if face else range(1, SIDES[name] + 1)

    def _pick(self, classify: Callable[[], Classes[T]]) -> T:
        if self.depth == len(self.path):
            classes = classify()
            total = sum([weight for _throw, weight in classes])
            self.untried += [[*self.path, (*other, total)] for other in classes[1:]]
            self.path.append((*classes[0], total))
        throw: T
        throw, weight, total = self.path[self.depth]
        self.depth += 1
        self.weight *= weight
        self.total *= total
        return throw

    def roll(self, name: str, index: int = 0) -> int:
        return self._pick(lambda: [(face, 1) for face in self._faces(name, index)])

    def test(self, name: str, check: Check) -> int:
        return self._pick(lambda: [(part[0], len(part)) for part in check.spans(self._faces(name))])

    def contest(self, defence: Check, attack: Check) -> tuple[int, int]:
        return self._pick(
            lambda: contest_classes(defence, attack, self._faces("defence"), self._faces("attack"))
        )

    def group(self, name: str, count: int, needed: int) -> list[int]:
        return self._pick(lambda: sum_classes([self._faces(name, n) for n in range(count)], needed))


def explore(play: Callable[[Dice], T], typed: Faces | None = None) -> Odds[T]:
    """The odds of whatever `play` returns. Dice in `typed` are known; the others are not.

    An outcome's steps show one throw of its class, not the only one.
    """
    known = TypedDice(typed).faces if typed else {}
    untried: list[_Path] = [[]]
    runs = []
    while untried:
        dice = _Branching(known, untried.pop(), untried)
        runs.append((play(dice), dice.weight, dice.total))
    total = lcm(*(run[2] for run in runs))
    return Odds(tuple([(outcome, weight * total // of) for outcome, weight, of in runs]), total)


def group_chance(count: int, needed: int) -> Fraction:
    """The chance that `count` d100 reach `needed` between them."""
    classes = sum_classes([range(1, D100 + 1)] * count, needed)
    return Fraction(sum(ways for faces, ways in classes if sum(faces) >= needed), D100**count)
