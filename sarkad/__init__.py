"""The rules of two games: `sarkad.d100` for Sarkad, `sarkad.arena` for the Arena."""

from sarkad.core.catalogue import LANGUAGES, speaking
from sarkad.core.dice import AnswerNeeded, Dice, FixedDice, TypedDice
from sarkad.core.errors import IllegalError, MalformedError, SarkadError
from sarkad.core.house import House
from sarkad.core.numbers import Numbers
from sarkad.core.rulings import SWITCHES, Rulings
from sarkad.core.steps import Check, Refusal, Step, Term

__all__ = [
    "LANGUAGES",
    "SWITCHES",
    "AnswerNeeded",
    "Check",
    "Dice",
    "FixedDice",
    "House",
    "IllegalError",
    "MalformedError",
    "Numbers",
    "Refusal",
    "Rulings",
    "SarkadError",
    "Step",
    "Term",
    "TypedDice",
    "speaking",
]
