"""The Arena has no dice, so a duel can be solved. No rule is here: the engine plays each move."""

from sarkad.odds.solver.best_play import Solution, solve
from sarkad.odds.solver.opponents import Rating, close_fight, rank_creatures

__all__ = ["Rating", "Solution", "close_fight", "rank_creatures", "solve"]
