"""The search by which Ilse's twin played the bouts of version 1, for that duel alone.

The order in which it tries things breaks its ties, so that order is part of those bouts.
"""

from collections import defaultdict, deque
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from sarkad import arena
from sarkad.core.frozen import evolve
from sarkad.core.work import Stages, between

_MOST_POSITIONS = 40_000
# How many boosts each may open with, in one search after another. None is any, at any time.
_OPENINGS = (0, 1, 2, 3, None)
_PLENTY, _KNOCK_OUT, _A_STAGE = 10**12, -1, 256


class _Move(NamedTuple):
    action: arena.Action
    damage: int
    to: "_Footing"


class _Footing:
    """The duel without its health."""

    def __init__(self, fight: arena.Fight, known: dict[Hashable, "_Footing"]) -> None:
        rested = tuple([evolve(each, health=_PLENTY) for each in fight.fighters])
        self.fight, self.active, self._known = evolve(fight, fighters=rested), fight.active, known

    def _move(self, kind: arena.ActionKind, spell: str = "") -> _Move:
        action = arena.Action.lenient(kind, 1 - self.active, spell=spell)
        after = self.fight.play(action)[0]
        damage = _PLENTY - after.fighters[1 - self.active].health
        return _Move(action, damage, _footing(after, self._known))

    @cached_property
    def strike(self) -> _Move:
        return max(self._move("attack"), self._move("spell", "Ignis"), key=lambda m: m.damage)

    @cached_property
    def moves(self) -> list[_Move]:
        """But for boosts. A posture that only takes a blow and gains nothing is left out."""
        posture = min(self._move("guard"), self._move("dodge"), key=lambda m: m.to.strike.damage)
        return [self.strike] if posture.to.strike.to is self else [self.strike, posture]

    @cached_property
    def boosts(self) -> list[_Move]:
        return [self._move("boost", "Vigor"), self._move("boost", "Petra")]


def _footing(fight: arena.Fight, known: dict[Hashable, _Footing]) -> _Footing:
    key = fight.active, *((each.conditions, each.boosts) for each in fight.fighters)
    return known.get(key) or known.setdefault(key, _Footing(fight, known))


# The footing; then the health, and the boosts still allowed, of whoever is to play and the other.
_Position = tuple[_Footing, int, int, int | None, int | None]
# Each position, with its moves and the place of the position that each leads to.
_Graph = list[tuple[_Position, list[tuple[_Move, int]]]]


def _explored(start: _Position) -> Stages[_Graph | None]:
    graph: _Graph = [(start, [])]
    places = {start: 0}
    for number, ((footing, own, theirs, may, they_may), leads) in enumerate(graph):
        if not number % (_A_STAGE // 8):
            if number > _MOST_POSITIONS:
                return None
            yield number / _MOST_POSITIONS
        for move in footing.moves + (footing.boosts if may != 0 else []):
            left = may and (may - 1 if move.action.kind == "boost" else 0)
            after = move.to, theirs - move.damage, own, they_may, left
            place = places.setdefault(after, len(graph)) if theirs > move.damage else _KNOCK_OUT
            if place == len(graph):
                graph.append((after, []))
            leads.append((move, place))
    return graph


def _first_move(graph: _Graph) -> Stages[_Move]:
    """From the healthiest win down: the winner keeps all they can, and the loser takes it."""
    sources, best = defaultdict(list), dict[int, _Move]()
    for number, (_position, leads) in enumerate(graph):
        for move, place in leads:
            sources[place].append((number, move))
        if not number % _A_STAGE:
            yield 1.0
    for winner in (0, 1):
        escapes, ends = [len(leads) for _position, leads in graph], defaultdict(list)
        for number, ((footing, health, *_rest), leads) in enumerate(graph):
            if leads[0][1] == _KNOCK_OUT and footing.active == winner:
                ends[health].append(number)
        for health in sorted(ends, reverse=True):
            won = deque(number for number in ends[health] if number not in best)
            best.update({number: graph[number][0][0].strike for number in won})
            while won:
                for number, move in sources[place := won.popleft()]:
                    escapes[number] -= 1
                    chooses = graph[number][0][0].active == winner
                    if number not in best and (chooses or not escapes[number]):
                        best[number] = move
                        won.append(number)
                if not place % _A_STAGE:
                    yield 1.0
    return best.get(0) or next(move for move, place in graph[0][1] if place not in best)


def twins_action(fight: arena.Fight) -> Stages[arena.Action]:
    """By the widest search that fits."""
    root = _footing(fight, {}), fight.actor.health, fight.fighters[1 - fight.active].health
    graph: _Graph = []
    for place, boosts in enumerate(_OPENINGS):
        span = place / len(_OPENINGS), (place + 1) / len(_OPENINGS)
        if not (wider := (yield from between(*span, _explored((*root, boosts, boosts))))):
            break
        graph, before = wider, len(graph)
        if place > 1 and len(graph) ** 2 / before > _MOST_POSITIONS:
            break
    return (yield from _first_move(graph)).action
