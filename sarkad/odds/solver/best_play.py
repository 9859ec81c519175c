"""Who wins an Arena duel when both play their best, and how."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from sarkad import arena
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, Work, between, finish
from sarkad.log import Entry, Fight, play
from sarkad.odds.solver.positions import MOST_POSITIONS, Graph, Scope
from sarkad.odds.solver.situations import Situations, boost_spells, healing_spell

MOST_OPENING_BOOSTS = 3
_EVERYTHING, _RACE = Scope(None), Scope(0, choices=False)
_OPENINGS = [Scope(boosts) for boosts in range(MOST_OPENING_BOOSTS + 1)]
_A_STAGE = 32


class UnsolvedError(MalformedError):
    """A duel so long that it is only raced through, which would ignore a healing spell."""


class Solution(NamedTuple):
    """The winner keeps as much health as they can, and the loser takes as much as they can.

    `line` is the turns, to the knock-out or until a stalemate repeats itself. Unless it is `exact`,
    it is only the best that a search found within `scope`; the winner may still be `certain`.
    """

    line: tuple[Entry, ...]
    rounds: int
    scope: Scope
    exact: bool
    certain: bool

    @property
    def winner(self) -> arena.Fighter | None:
        """As they end the duel. None in a stalemate."""
        fight = self.line[-1].fight
        assert isinstance(fight, arena.Fight)
        return next(each for each in fight.fighters if each.in_play) if fight.over else None

    def lead(self, side: str) -> float:
        return final_lead(self.line[-1].fight, side)


def final_lead(fight: Fight, side: str) -> float:
    """The share of their health that the winner keeps: negative if it is not this side."""
    if not fight.over:
        return 0
    winner = next(each for each in fight.fighters if each.in_play)
    return (1 if winner.side == side else -1) * winner.health / winner.max_health


def _search(fight: arena.Fight) -> Stages[Graph]:
    """The widest scope that fits."""
    first, second = fight.fighters
    situation, healths = Situations().of(fight), (first.health, second.health)
    casting = boost_spells(first) or boost_spells(second)
    scopes, graph = [*_OPENINGS, _EVERYTHING] if casting else [_EVERYTHING], None
    for place, scope in enumerate(scopes):
        wider = Graph(situation, healths, scope)
        if not (
            yield from between(place / len(scopes), (place + 1) / len(scopes), wider.explore())
        ):
            break
        size, before = len(wider.positions), len(graph.positions) if graph else MOST_POSITIONS
        graph = wider
        # Growing at that rate, the next would only waste time before it failed.
        if place > 1 and size * size / before > MOST_POSITIONS:
            break
    if graph is None:
        graph = Graph(situation, healths, _RACE)
        yield from between(1, 1, graph.explore())
    yield from graph.work_back()
    return graph


def _solve(fight: arena.Fight) -> Stages[tuple[Solution, arena.Action]]:
    graph = yield from _search(fight)
    actions, line, now, rounds = graph.line(), [], fight, 1
    for turn, action in enumerate(actions):
        line.append(entry := play(now, action))
        assert isinstance(entry.fight, arena.Fight)
        rounds, now = now.turns.round, entry.fight
        if not turn % _A_STAGE:
            yield 1.0
    exact = graph.scope == _EVERYTHING
    # A win stands if the loser had every answer, whatever the winner was denied.
    beaten = [each for each in now.fighters if not each.in_play and not boost_spells(each)]
    certain = exact or (graph.scope.choices and bool(beaten))
    return Solution(tuple(line), rounds, graph.scope, exact, certain), actions[0]


@lru_cache(maxsize=128)
def _solving(fight: arena.Fight) -> Work[tuple[Solution, arena.Action]]:
    return Work(partial(_solve, fight))


def solving(fight: arena.Fight) -> Stages[Solution]:
    """`solve`, from any point of a duel, a little at a time."""
    if len(fight.fighters) != 2 or fight.over:
        raise MalformedError(Message("Only a duel can be solved: one fighter against another."))
    solution = (yield from _solving(fight))[0]
    if not solution.scope.choices and any(map(healing_spell, fight.fighters)):
        raise UnsolvedError(
            Message("With a healing spell, this duel has too many lines of play to give a verdict.")
        )
    return solution


def solve(fighters: Sequence[arena.Fighter], *, rulings: Rulings = DEFAULT_RULINGS) -> Solution:
    """A duel from its start, with the weapons in hand and the spells on the sheets."""
    return finish(solving(arena.start(fighters, rulings=rulings)[0]))


def best_action(fight: arena.Fight, target: int) -> Stages[arena.Action]:
    """What the active fighter would do, were they and `target` alone."""

    def alone(place: int, number: int) -> arena.Fighter:
        fighter, owners = fight.fighters[number], {fight.active: 0, target: 1}
        timers = [b.timer._replace(owner=owners.get(b.timer.owner, place)) for b in fighter.boosts]
        boosts = (b._replace(timer=t) for b, t in zip(fighter.boosts, timers, strict=True))
        return evolve(fighter, boosts=tuple(boosts))

    pair = alone(0, fight.active), alone(1, target)
    duel = arena.Fight(pair, TurnOrder((0, 1), (0, 1)), fight.rulings)
    action = (yield from _solving(duel))[1]
    return evolve(action, target=fight.active if action.target == 0 else target)
