"""The turn of a finished duel that cost a player most."""

from collections.abc import Sequence
from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.work import Stages, between
from sarkad.log import Action, Fight
from sarkad.odds.expert import Duellist, Expert
from sarkad.odds.forecasts import Forecast, expected, solved
from sarkad.odds.solver.best_play import best_action, solving
from sarkad.odds.tactics import forced_turn

# Less than this is within what the expert cannot tell apart.
LEAST_REGRET = 0.01


class Regret(NamedTuple):
    """`turn` is its place among those that were gone over."""

    turn: int
    played: Forecast
    best: Forecast


def _had_a_choice(fight: Fight, action: Action, player: int) -> bool:
    if isinstance(fight, d100.Fight) and forced_turn(fight.actor):
        return False
    is_attack = isinstance(action, d100.Action) and action.is_attack and action.kind != "spell"
    return fight.active == player or is_attack


def _weighed(
    mind: type[Duellist], fight: d100.Fight, action: d100.Action, player: int
) -> Stages[tuple[Forecast, Forecast]]:
    """What was played, and the best."""
    judge = mind.at(fight, 1 - fight.active, action if action.kind == "spell" else None)
    yield from judge.work
    if fight.active != player:
        if isinstance(judge, Expert):
            yield from judge.defending(action)
        return expected(judge.outlook(action), True), expected(judge.defences(action)[0], True)
    ranking = judge.attacks()
    choice = action.kind, action.aim, action.spell, action.target == player
    alike = (
        each
        for each in ranking
        if (each.action.kind, each.action.aim, each.action.spell, each.on_oneself) == choice
    )
    # A spell that changes nothing is a pass.
    played = next(alike, None) or (yield from judge.passing())
    return expected(played)._replace(action=action), expected(ranking[0])


def _rough_cost(fight: Fight, action: Action, player: int) -> Stages[float]:
    """Good for ranking the turns, and quicker than `_compared`."""
    if isinstance(fight, d100.Fight) and isinstance(action, d100.Action):
        played, best = yield from _weighed(Duellist, fight, action, player)
        return best.least - played.most
    assert isinstance(fight, arena.Fight) and isinstance(action, arena.Action)
    least = (yield from solving(fight)).leads(fight.actor.side)[0]
    return least - (yield from solved(fight, action)).most


def _compared(fight: Fight, action: Action, player: int) -> Stages[tuple[Forecast, Forecast]]:
    if isinstance(fight, d100.Fight) and isinstance(action, d100.Action):
        return (yield from _weighed(Expert, fight, action, player))
    assert isinstance(fight, arena.Fight) and isinstance(action, arena.Action)
    best = yield from best_action(fight, 1 - player)
    return (yield from solved(fight, action)), (yield from solved(fight, best))


def costliest(turns: Sequence[tuple[Fight, Action]], player: int) -> Stages[Regret | None]:
    """Each turn is a duel and what was played in it. Only a measured or proved loss counts."""
    costs = {}
    for place, turn in enumerate(turns):
        if _had_a_choice(*turn, player):
            share = 0.7 * place / len(turns)
            costs[place] = yield from between(share, share, _rough_cost(*turn, player))
            yield share
    worst = max(costs, key=costs.__getitem__, default=None)
    if worst is None or costs[worst] < LEAST_REGRET:
        return None
    played, best = yield from between(0.7, 1, _compared(*turns[worst], player))
    return Regret(worst, played, best) if best.least - played.most >= LEAST_REGRET else None
