"""What a choice is worth before the dice are rolled. It holds no rule: it runs the engine."""

from sarkad.core.arguments import check_public
from sarkad.odds.adviser import Advice, Adviser, advice_frame
from sarkad.odds.duels import Bout, Duel, bout, duel
from sarkad.odds.exchanges import (
    Prospects,
    exchange_odds,
    prospects,
    prospects_frame,
    turn_odds,
)
from sarkad.odds.expert import Expert, Outlook
from sarkad.odds.explore import Odds, explore
from sarkad.odds.repeats import down_within, face_off
from sarkad.odds.simulation import MatchUp, Rate, Tally
from sarkad.odds.solver import Rating, Solution, close_fight, rank_creatures, solve
from sarkad.odds.tactics import Tactic

__all__ = [
    "Advice",
    "Adviser",
    "Bout",
    "Duel",
    "Expert",
    "MatchUp",
    "Odds",
    "Outlook",
    "Prospects",
    "Rate",
    "Rating",
    "Solution",
    "Tactic",
    "Tally",
    "advice_frame",
    "bout",
    "close_fight",
    "down_within",
    "duel",
    "exchange_odds",
    "explore",
    "face_off",
    "prospects",
    "prospects_frame",
    "rank_creatures",
    "solve",
    "turn_odds",
]


check_public(globals())
