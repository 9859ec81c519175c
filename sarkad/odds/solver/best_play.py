"""Who wins an Arena duel when both play their best, and how."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from sarkad import arena
from sarkad.core.bounds import MAX_BOOSTS
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, Work, between, finish
from sarkad.log import Entry, Fight
from sarkad.odds.arena_means import best_armed
from sarkad.odds.solver.bounds import Inquiry, Scope
from sarkad.odds.solver.lines import holding_out, line_of
from sarkad.odds.solver.plans import Plan


class Solution(NamedTuple):
    """The winner keeps as much health as they can, and the loser takes as much as they can.

    Only what is proved is told. It is `certain` if the winner or the stalemate is, and `exact` if
    the winner's health is too. `line` is the turns, to the knock-out or until a stalemate repeats
    itself: there are none unless it is certain. `fighters` are as they were at first.
    """

    line: tuple[Entry, ...]
    rounds: int
    scope: Scope
    exact: bool
    certain: bool
    fighters: tuple[arena.Fighter, ...] = ()

    @property
    def winner(self) -> arena.Fighter | None:
        """With the health that they are sure of. None in a stalemate, or if it is not certain."""
        if (side := self.scope.winner) is None:
            return None
        fight = self.line[-1].fight
        assert isinstance(fight, arena.Fight)
        return evolve(fight.fighters[side], health=self.scope.of(side).least)

    @property
    def stalemate(self) -> bool:
        return self.scope == (0, 0)

    def leads(self, side: str) -> tuple[float, float]:
        """The least and the most that `final_lead` can be with best play."""
        place = [each.side for each in self.fighters].index(side)
        own, foe = self.fighters[place], self.fighters[1 - place]
        least, most = (n / (own if n > 0 else foe).max_health for n in self.scope.of(place))
        return least, most

    def lead(self, side: str) -> float:
        """What the winner is sure of. It is 0 if none is certain."""
        least, most = self.leads(side)
        return max(least, min(most, 0))


def final_lead(fight: Fight, side: str) -> float:
    """The share of their health that the winner keeps: negative if it is not this side."""
    if not fight.over:
        return 0
    winner = next(each for each in fight.fighters if each.in_play)
    return (1 if winner.side == side else -1) * winner.health / winner.max_health


def _solve(fight: arena.Fight) -> Stages[Solution]:
    inquiry = Inquiry(fight)
    yield from between(0, 0.9, inquiry.narrow())
    scope = inquiry.scope
    exact = scope.least == scope.most
    certain = exact or scope.winner is not None
    line = (yield from between(0.9, 1, line_of(inquiry))) if certain else ()
    rounds = line[-1].round if line else 0
    return Solution(line, rounds, scope, exact, certain, fight.fighters)


@lru_cache(maxsize=128)
def _solving(fight: arena.Fight) -> Work[Solution]:
    return Work(partial(_solve, fight))


def solving(fight: arena.Fight) -> Stages[Solution]:
    """`solve`, from any point of a duel, a little at a time."""
    if len(fight.fighters) != 2 or fight.over:
        raise MalformedError(Message("Only a duel can be solved: one fighter against another."))
    return (yield from _solving(fight))


def solve(fighters: Sequence[arena.Fighter], *, rulings: Rulings = DEFAULT_RULINGS) -> Solution:
    """A duel from its start, with each one's strongest weapon and the spells on their sheet."""
    fight = arena.start(fighters, rulings=rulings)[0]
    return finish(solving(evolve(fight, fighters=tuple(map(best_armed, fight.fighters)))))


@lru_cache(maxsize=32)
def _plans(_sheets: tuple[arena.Fighter, ...], _rulings: Rulings) -> list[Plan]:
    """The last plan that the first of them made against the second, if any."""
    return []


def _choose(duel: arena.Fight) -> Stages[arena.Action]:
    """Many moves may keep a win in hand, and go round in circles. Keeping to one plan cannot."""
    sheets = (evolve(each, health=0, boosts=(), conditions=frozenset()) for each in duel.fighters)
    kept = _plans(tuple(sheets), duel.rulings)
    plan = kept[0].reaching(duel) if kept else None
    inquiry = Inquiry(duel)
    if plan:
        inquiry.scope = inquiry.scope._replace(least=plan.health)
    yield from inquiry.narrow()
    if inquiry.scope.winner != 0:
        return (yield from between(1, 1, holding_out(inquiry, duel)))
    plan = inquiry.plan.reaching(duel) if inquiry.plan else plan
    assert plan
    kept[:] = [plan]
    return plan.action(duel)


def best_action(fight: arena.Fight, target: int) -> Stages[arena.Action]:
    """What the active fighter would do, were they and `target` alone."""

    def alone(place: int, number: int) -> arena.Fighter:
        fighter, owners = fight.fighters[number], {fight.active: 0, target: 1}
        timers = [b.timer._replace(owner=owners.get(b.timer.owner, place)) for b in fighter.boosts]
        boosts = (b._replace(timer=t) for b, t in zip(fighter.boosts, timers, strict=True))
        spells = (spell for spell in fighter.spells if not (full and spell.stat))
        return evolve(fighter, boosts=tuple(boosts), spells=tuple(spells))

    full = sum(len(each.boosts) for each in fight.fighters) >= MAX_BOOSTS
    pair = alone(0, fight.active), alone(1, target)
    action = yield from _choose(arena.Fight(pair, TurnOrder((0, 1), (0, 1)), fight.rulings))
    return evolve(action, target={0: fight.active, 1: target, None: None}[action.target])
