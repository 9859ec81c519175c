"""Narrowing down how a duel ends, one question at a time, for as long as the effort allows."""

from collections.abc import Iterator
from functools import cached_property
from itertools import cycle
from typing import Literal, NamedTuple

from sarkad import arena
from sarkad.core.work import Stages
from sarkad.odds.solver.plans import Goal, Plan
from sarkad.odds.solver.search import Effort, Races, Search
from sarkad.odds.solver.situations import Duel

MOST_STEPS = 30_000
# A question that stays open is asked again with more steps, and the moves in another order.
_FIRST_STEPS, _GROWTH, _LASTINGS = 300, 1.6, (10, 30, 0)


class Scope(NamedTuple):
    """The results that are not ruled out, from the `least` to the `most` for the first fighter.

    A result is the health that they win with, 0 for a stalemate, or less the health of their foe.
    """

    least: int
    most: int

    def of(self, side: int) -> "Scope":
        return Scope(-self.most, -self.least) if side else self

    @property
    def winner(self) -> int | None:
        return 0 if self.least > 0 else 1 if self.most < 0 else None


class Inquiry:
    """`plan` is how the winner keeps the health that `scope` promises them."""

    def __init__(self, fight: arena.Fight) -> None:
        self.fight, self.effort = fight, Effort(MOST_STEPS)
        self.duel, self._races = Duel(fight), Races()
        self._searches: dict[tuple[Duel, int, int, int], Search] = {}
        first, second = (
            each.max_health if means.heal else each.health
            for each, means in zip(fight.fighters, self.duel.means, strict=True)
        )
        self.scope = Scope(-second, first)
        self._lasting = 0
        self.plan: Plan | None = None

    @cached_property
    def _every_move(self) -> Duel:
        return Duel(self.fight, every=True)

    def _goal(self, duel: Duel, side: int, kept: int, final: int = 1) -> Goal:
        # Without healing, the maximum plays no part, and one search serves for any health.
        top = duel.means[side].most_health - (kept if duel.means[side].heal else 0)
        if (key := (duel, side, top, final)) not in self._searches:
            self._searches[key] = Search(duel, self._races, side, top, final)
        return Goal(self._searches[key], kept)

    def goals(self, side: int, health: int) -> Iterator[tuple[Goal, tuple[bool, ...]]]:
        """The searches that can tell whether that side wins with that health, and which answers.

        A healer may keep it throughout, or regain it by the end.
        """
        throughout = self._goal(self.duel, side, health - 1)
        if health == 1 or not self.duel.means[side].heal:
            yield throughout, (True, False)
            return
        yield throughout, (True,)
        yield self._goal(self.duel, side, 0, health), (False,)
        yield self._goal(self._every_move, side, 0, health), (True, False)

    def keeps(
        self, fight: arena.Fight, side: int, health: int, steps: float
    ) -> Stages[Plan | Literal[False] | None]:
        """How that side wins with that much health or more, if it does. None if it is not known."""
        for goal, answers in self.goals(side, health):
            position = goal.at(fight)
            found = yield from goal.search.wins(position, self.effort, steps, self._lasting)
            if found is None or bool(found) not in answers:
                continue
            if not found:
                return False
            # What a healer has to spare may be lost at their maximum.
            heals = self.duel.means[side].heal
            spare = 0 if heals else sum(position[1:]) - sum(found.position[1:])
            return Plan(goal._replace(kept=goal.kept + spare), found, health + spare)
        return None

    def _ask(self, result: int, steps: float) -> Stages[bool]:
        """Cut the scope between that result and the one below, and say whether it could be."""
        side = int(result <= 0)
        keeps = yield from self.keeps(self.fight, side, 1 - result if side else result, steps)
        if keeps is None:
            return False
        least, most = self.scope
        if keeps:
            self.plan = keeps
            self.scope = Scope(least, -keeps.health) if side else Scope(keeps.health, most)
        else:
            self.scope = Scope(result, most) if side else Scope(least, result - 1)
        return True

    def _halve(self, steps: float) -> Stages[None]:
        """Where a question stays open, go on below it and above it."""
        low = high = None  # the least and the most of the questions that stayed open
        while self.effort.spent < self.effort.most:
            least, most = self.scope
            if low is None or high is None or low > most or high <= least:
                low, high = most + 1, least
            if low - least > 1:
                result = (least + low) // 2
            elif most > high:
                result = (high + most + 1) // 2
            else:
                return
            if not (yield from self._ask(result, steps)):
                low, high = min(low, result), max(high, result)

    def narrow(self) -> Stages[None]:
        steps, lastings = float(_FIRST_STEPS), cycle(_LASTINGS)
        while self.scope.least < self.scope.most and self.effort.spent < self.effort.most:
            for result in (1, 0):
                if self.scope.least < result <= self.scope.most:
                    yield from self._ask(result, steps)
            if self.scope.winner is not None:
                yield from self._halve(steps)
            steps, self._lasting = steps * _GROWTH, next(lastings)
        self.effort.most += MOST_STEPS // 4  # for choosing moves
