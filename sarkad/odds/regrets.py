"""The turn of a finished duel that cost a player most, by the expert's lights."""

from collections.abc import Sequence
from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.work import Stages, between
from sarkad.log import Action, Fight
from sarkad.odds.expert import Expert
from sarkad.odds.solver.best_play import best_action, final_lead, solving
from sarkad.odds.tactics import forced_turn

# Less than this is within what the expert cannot tell apart.
LEAST_REGRET = 0.01


class Regret(NamedTuple):
    """How the player stood with the `best` choice and with the one `played`.

    In Sarkad that is their chance of winning, and in the Arena `Solution.lead`.
    """

    fight: Fight
    played: Action
    best: Action
    after_played: float
    after_best: float

    @property
    def cost(self) -> float:
        return self.after_best - self.after_played


def _in_sarkad(fight: d100.Fight, action: d100.Action, player: int) -> Stages[Regret | None]:
    if forced_turn(fight.actor) or (fight.active != player and action.kind not in d100.ATTACKS):
        return None
    expert = Expert.at(fight, 1 - fight.active)
    yield from expert.work
    if fight.active == player:
        best, *others = expert.attacks()
        answers = expert.defences(action) if action.kind in d100.ATTACKS else []
        # Passing is at best a stance.
        played = answers[0] if answers else next(each for each in (best, *others) if not each.blow)
        return Regret(fight, action, best.action, played.chance, best.chance)
    best, played = expert.defences(action)[0], expert.outlook(action)
    return Regret(fight, action, best.action, 1 - played.chance, 1 - best.chance)


def _in_arena(fight: arena.Fight, action: arena.Action, player: int) -> Stages[Regret | None]:
    if fight.active != player:
        return None
    best, side = (yield from best_action(fight, 1 - player)), fight.actor.side

    def lead(chosen: arena.Action) -> Stages[float]:
        after = fight.play(chosen)[0]
        if not after.over:
            return (yield from solving(after)).lead(side)
        return final_lead(after, side)

    if fight.play(best)[0] == fight.play(action)[0]:
        return None
    played = yield from lead(action)
    return Regret(fight, action, best, played, (yield from lead(best)))


def costliest(turns: Sequence[tuple[Fight, Action]], player: int) -> Stages[Regret | None]:
    """Each turn is a duel and what was played in it."""
    worst = None
    for place, (fight, action) in enumerate(turns):
        if isinstance(fight, d100.Fight):
            assert isinstance(action, d100.Action)
            stages = _in_sarkad(fight, action, player)
        else:
            assert isinstance(action, arena.Action)
            stages = _in_arena(fight, action, player)
        regret = yield from between(place / len(turns), place / len(turns), stages)
        if regret and regret.cost >= LEAST_REGRET and (not worst or regret.cost > worst.cost):
            worst = regret
        yield place / len(turns)
    return worst
