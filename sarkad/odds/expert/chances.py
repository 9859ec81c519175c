"""The chance of winning that each of the expert's choices gives."""

from sarkad.odds.expert.outlooks import Duellist


class Expert(Duellist):
    """A `Duellist` whose figures are fit to show."""
