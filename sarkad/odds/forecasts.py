"""How a duel stands for a player after a choice of theirs, if both play well from there on."""

from typing import NamedTuple

from sarkad import arena
from sarkad.core.work import Stages
from sarkad.log import Action
from sarkad.odds.expert import Outlook
from sarkad.odds.solver.best_play import final_lead, solving


class Forecast(NamedTuple):
    """In the Arena, the proved bounds of `final_lead`. In Sarkad, both are the chance of a win."""

    action: Action
    least: float
    most: float


def solved(fight: arena.Fight, action: arena.Action) -> Stages[Forecast]:
    """For the active fighter."""
    after, side = fight.play(action)[0], fight.actor.side
    if after.over:
        return Forecast(action, lead := final_lead(after, side), lead)
    return Forecast(action, *(yield from solving(after)).leads(side))


def expected(outlook: Outlook, defending: bool = False) -> Forecast:
    chance = 1 - outlook.chance if defending else outlook.chance
    return Forecast(outlook.action, chance, chance)
