"""Dice are passed in, so one engine runs on typed dice, seeded dice and exact odds."""

import random
from collections.abc import Mapping, Sequence
from math import floor

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import SarkadError, at, unknown
from sarkad.core.steps import D100, Check, Step

SIDES = {
    "defence": D100,
    "attack": D100,
    "effort": 6,
    "force": 6,
    "stance": 20,
    "adrenaline": D100,
    "own_adrenaline": D100,
    "survival": D100,
    "courage": D100,
    "initiative": D100,
}

Faces = Mapping[str, int | Sequence[int]]


class AnswerNeeded(SarkadError):
    """The turn cannot go on without a die, or a choice, named `name`.

    `steps` is what has happened so far. Play the turn again with the answer added.
    """

    def __init__(self, name: str, index: int = 0, check: Check | None = None) -> None:
        super().__init__(Message("“{name}” is needed to go on.", name=name))
        self.name = name
        self.index = index
        self.check = check
        self.steps: tuple[Step, ...] = ()


class Dice:
    """Rolls from a generator. The engine says what each die is for, which exact odds rely on."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed).random

    def roll(self, name: str, index: int = 0) -> int:
        """One die. `index` tells apart those that share a name, one for each fighter."""
        if name not in SIDES:
            raise unknown(name, SIDES)
        return floor(self._random() * SIDES[name]) + 1

    def test(self, name: str, check: Check) -> int:
        """A d100 of which only the span of `check` matters."""
        return self.roll(name)

    def contest(self, defence: Check, attack: Check) -> tuple[int, int]:
        """Two d100, of which only each span and the lower total matter."""
        return self.test("defence", defence), self.test("attack", attack)

    def group(self, name: str, count: int, needed: int) -> list[int]:
        """`count` d100, of which only reaching `needed` between them matters."""
        return [self.roll(name, index) for index in range(count)]


class FixedDice(Dice):
    """Each die depends on the seed and its name alone, so replaying a turn re-rolls nothing."""

    def __init__(self, seed: int | str) -> None:
        self._seed = seed

    def roll(self, name: str, index: int = 0) -> int:
        return Dice(f"{self._seed}/{name}/{index}").roll(name)


class TypedDice(Dice):
    """Dice that someone rolled. One left out comes from `rest`, or raises `AnswerNeeded`."""

    def __init__(self, faces: Faces, rest: Dice | None = None) -> None:
        self.faces: dict[tuple[str, int], int] = {}
        self._rest = rest
        for name, given in faces.items():
            sides = SIDES[bounds.one_of(name, SIDES)]
            with at(name):
                for index, face in enumerate(given if isinstance(given, list | tuple) else [given]):
                    self.faces[name, index] = bounds.whole(face, 1, sides)

    def roll(self, name: str, index: int = 0) -> int:
        if (name, index) in self.faces:
            return self.faces[name, index]
        if self._rest is None:
            raise AnswerNeeded(name, index)
        return self._rest.roll(name, index)

    def test(self, name: str, check: Check) -> int:
        if self._rest is None and (name, 0) not in self.faces:
            raise AnswerNeeded(name, check=check)
        return self.roll(name)


def as_dice(dice: Dice | Faces | None) -> Dice:
    """Take a mapping as typed dice, and None as "roll them"."""
    if isinstance(dice, Dice):
        return dice
    return Dice() if dice is None else TypedDice(dice)
