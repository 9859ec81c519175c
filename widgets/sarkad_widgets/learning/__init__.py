"""Learning by playing: guided fights, sparring, practice, the body diagram and reference sheets."""

from sarkad_widgets.learning.body import BodyDiagram
from sarkad_widgets.learning.guide import ArenaFirstFight, FirstFight
from sarkad_widgets.learning.practice import Practice
from sarkad_widgets.learning.reference import QuickReference
from sarkad_widgets.learning.sparring import ArenaSparring, Sparring

__all__ = [
    "ArenaFirstFight",
    "ArenaSparring",
    "BodyDiagram",
    "FirstFight",
    "Practice",
    "QuickReference",
    "Sparring",
]
