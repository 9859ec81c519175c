"""Grades and rewards (A9)."""

from typing import NamedTuple

from sarkad.arena.sheet import MAX_GRADE
from sarkad.core import bounds
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term


class Band(NamedTuple):
    letter: str
    lowest: int
    highest: int
    experience: int
    copper: int


BANDS = (
    Band("A", 16, MAX_GRADE, 9, 500),
    Band("B", 11, 16, 7, 350),
    Band("C", 7, 11, 5, 200),
    Band("D", 3, 7, 3, 100),
    Band("E", 0, 3, 1, 50),
)


class Reward(NamedTuple):
    band: str
    experience: int
    copper: int
    steps: tuple[Step, ...]


def reward(grade: float, rulings: Rulings = DEFAULT_RULINGS, who: str = "") -> Reward:
    bounds.decimal(grade, MAX_GRADE)
    fitting = [band for band in BANDS if band.lowest <= grade <= band.highest]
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
