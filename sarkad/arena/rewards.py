"""Grades and rewards (A9)."""

from itertools import pairwise
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.numbers import MAX_GRADE, ORIGINAL_NUMBERS, Numbers
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term


class Band(NamedTuple):
    letter: str
    lowest: int
    highest: int
    experience: int
    copper: int


def bands(numbers: Numbers = ORIGINAL_NUMBERS) -> tuple[Band, ...]:
    """From the best down. Each ends where the one above it starts."""
    edges = MAX_GRADE, *(numbers[f"{key}_from"] for key in "abcd"), 0
    return tuple(
        Band(key.upper(), low, high, numbers[f"{key}_experience"], numbers[f"{key}_copper"])
        for key, (high, low) in zip("abcde", pairwise(edges), strict=True)
    )


BANDS = bands()


class Reward(NamedTuple):
    band: str
    experience: int
    copper: int
    steps: tuple[Step, ...]


def reward(grade: float, rulings: Rulings = DEFAULT_RULINGS, who: str = "") -> Reward:
    bounds.decimal(grade, MAX_GRADE)
    fitting = [band for band in bands(rulings.numbers) if band.lowest <= grade <= band.highest]
    band = fitting[0] if rulings.grade_boundary == "higher" else fitting[-1]
    cited = (rulings.cite("grade_boundary"),) if len(fitting) > 1 else ()
    terms = (
        Term("lowest", band.lowest),
        Term("highest", band.highest),
        Term("experience", band.experience),
        Term("copper", band.copper),
    )
    step = Step("A9", "reward", who, band.experience, terms, cited, band.letter)
    return Reward(band.letter, band.experience, band.copper, (step,))
