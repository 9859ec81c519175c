"""The rules of two games: `sarkad.d100` for Sarkad, `sarkad.arena` for the Arena."""

from sarkad.catalogue import LANGUAGES, speaking
from sarkad.dice import AnswerNeeded, Dice, FixedDice, TypedDice
from sarkad.errors import IllegalError, MalformedError, SarkadError
from sarkad.rulings import SWITCHES, Rulings
from sarkad.steps import Check, Refusal, Step, Term

__all__ = [
    "LANGUAGES",
    "SWITCHES",
    "AnswerNeeded",
    "Check",
    "Dice",
    "FixedDice",
    "IllegalError",
    "MalformedError",
    "Refusal",
    "Rulings",
    "SarkadError",
    "Step",
    "Term",
    "TypedDice",
    "speaking",
]
