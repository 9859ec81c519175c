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


def _expert(fight: d100.Fight, action: d100.Action, player: int) -> Expert | None:
    """Nobody, if the player had no choice to make."""
    defends = action.is_attack and action.kind != "spell"
    if forced_turn(fight.actor) or not (fight.active == player or defends):
        return None
    return Expert.at(fight, 1 - fight.active, action if action.kind == "spell" else None)


def ignored_in(turns: Sequence[tuple[Fight, Action]], player: int) -> tuple[str, ...]:
    """What the expert cannot take into account in a duel, whose turns it then cannot compare."""
    experts = (
        _expert(fight, action, player)
        for fight, action in turns
        if isinstance(fight, d100.Fight) and isinstance(action, d100.Action)
    )
    return tuple(dict.fromkeys(name for each in experts if each for name in each.ignored))


def _in_sarkad(fight: d100.Fight, action: d100.Action, player: int) -> Stages[Regret | None]:
    if not (expert := _expert(fight, action, player)) or expert.ignored:
        return None
    yield from expert.work
    if fight.active != player:
        best, played = expert.defences(action)[0], expert.outlook(action)
        return Regret(fight, action, best.action, 1 - played.chance, 1 - best.chance)
    ranking = expert.attacks()
    if action.target == player:
        alike = [o for o in ranking if o.on_oneself and o.action.spell == action.spell]
    else:
        alike = expert.defences(action)
    # Passing is at best a stance, and so is a spell that does no good.
    played = alike[0] if alike else next(each for each in ranking if not each.action.is_attack)
    return Regret(fight, action, ranking[0].action, played.chance, ranking[0].chance)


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
