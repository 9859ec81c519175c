"""Narrowing down how a duel ends, one question at a time, for as long as the effort allows."""

from collections.abc import Iterator
from functools import cached_property
from itertools import cycle, islice
from typing import Literal, NamedTuple

from sarkad import arena
from sarkad.core.frozen import evolve
from sarkad.core.work import Stages, between
from sarkad.odds.solver.healers import HealerSearch
from sarkad.odds.solver.plans import Goal, Plan
from sarkad.odds.solver.search import Effort, Races, Search
from sarkad.odds.solver.situations import Duel

MOST_STEPS = 30_000
# A question that stays open is asked again with more steps, and the moves in another order:
# how lasting boosts are made first, and whether a healer's search is hasty.
_FIRST_STEPS, _GROWTH = 300, 1.6
_MANNERS = (0, True), (10, True), (0, False), (30, True)
_DOUBTS = 3  # questions left open in a round
_SIMPLER_SHARE = 6  # of the effort, one part for each fighter with fewer spells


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
        self._searches: dict[tuple[int, int, int], Search] = {}
        self._healers: dict[tuple[int, int, bool], Search] = {}
        first, second = (
            each.max_health if means.heal else each.health
            for each, means in zip(fight.fighters, self.duel.means, strict=True)
        )
        self.scope = Scope(-second, first)
        self._lasting, self._hasty = _MANNERS[0]
        self.plan: Plan | None = None

    @cached_property
    def _every_move(self) -> Duel:
        return Duel(self.fight, every=True)

    def _search(self, side: int, kept: int, final: int = 1) -> Search:
        # Without healing, the maximum plays no part, and one search serves for any health.
        means = self.duel.means[side]
        top = means.most_health - (kept if means.heal else 0)
        if (key := (side, top, final)) not in self._searches:
            self._searches[key] = Search(self.duel, self._races, *key)
        return self._searches[key]

    def goals(self, side: int, health: int) -> Iterator[tuple[Goal, tuple[bool, ...]]]:
        """The searches that can tell whether that side wins with that health, and which answers.

        A healer may keep it throughout, or regain it by the end.
        """
        throughout = Goal(self._search(side, health - 1), health - 1)
        if health == 1 or not self.duel.means[side].heal:
            yield throughout, (True, False)
            return
        yield throughout, (True,)
        yield Goal(hopeful := self._search(side, 0, health), 0), (False,)
        if (key := (side, health, self._hasty)) not in self._healers:
            search = HealerSearch(
                self._every_move, self._races, health, hopeful, throughout.search, key[2]
            )
            self._healers[key] = search
        yield Goal(self._healers[key], 0), (True, False)

    def keeps(
        self, fight: arena.Fight, side: int, health: int, steps: float
    ) -> Stages[Plan | Literal[False] | None]:
        """How that side wins with that much health or more, if it does. None if it is not known."""
        for goal, answers in self.goals(side, health):
            position = goal.at(fight)
            found = yield from goal.search.wins(position, self.effort, steps, self._lasting)
            yield self.effort.share
            if found is None or bool(found) not in answers:
                continue
            if not found:
                return False
            # What a healer has to spare may be lost at their maximum.
            heals = self.duel.means[side].heal
            spare = 0 if heals else sum(position[1:]) - sum(found.position[1:])
            return Plan(goal._replace(kept=goal.kept + spare), found, health + spare)
        return None

    def _adopt(self, side: int, plan: Plan) -> None:
        self.plan, self.scope = plan, Scope(plan.health, self.scope.of(side).most).of(side)

    def _ask(self, result: int, steps: float) -> Stages[bool]:
        """Cut the scope between that result and the one below, and say whether it could be."""
        side = int(result <= 0)
        keeps = yield from self.keeps(self.fight, side, 1 - result if side else result, steps)
        if keeps is None:
            return False
        least, most = self.scope
        if keeps:
            self._adopt(side, keeps)
        else:
            self.scope = Scope(result, most) if side else Scope(least, result - 1)
        return True

    def _halve(self, steps: float) -> Stages[None]:
        """Where a question stays open, try one below it and one above it."""
        doubts: list[int] = []
        while len(doubts) < _DOUBTS and self._is_open():
            least, most = self.scope
            within = [each for each in doubts if least < each <= most]
            low, high = min(within, default=most + 1), max(within, default=least)
            results = [(least + low) // 2] * (low - least > 1)
            results += [(high + most + 1) // 2] * (most > high)
            if not results:
                return
            result = results[0] if len(within) % 2 else results[-1]
            if not (yield from self._ask(result, steps)):
                doubts.append(result)

    def _is_open(self) -> bool:
        return self.scope.least < self.scope.most and self.effort.spent < self.effort.most

    def _simplify(self, side: int) -> Stages[None]:
        """A win that needs only damage and protection is quick to find, and holds with more."""
        fighter = self.fight.fighters[side]
        plain = tuple(s for s in fighter.spells if not s.heal and s.stat in (None, "endurance"))
        if plain == fighter.spells or self.scope.of(side).most <= 0:
            return
        simpler = Inquiry(self.fight.with_fighter(side, evolve(fighter, spells=plain)))
        least = max(0, self.scope.of(side).least)
        simpler.scope = Scope(least, max(least, fighter.health)).of(side)
        simpler.effort.most //= _SIMPLER_SHARE
        share = self.effort.share
        yield from between(share, share, simpler._rounds())
        self.effort.spent += simpler.effort.spent
        if simpler.plan:
            self._adopt(side, simpler.plan)

    def _rounds(self, steps: float = _FIRST_STEPS, count: int | None = None) -> Stages[None]:
        for self._lasting, self._hasty in islice(cycle(_MANNERS), count):
            for result in (1, 0):
                if self.scope.least < result <= self.scope.most:
                    yield from self._ask(result, steps)
            if self.scope.winner is not None:
                yield from self._halve(steps)
            if not self._is_open():
                return
            steps *= _GROWTH

    def narrow(self) -> Stages[None]:
        yield from self._rounds(count=2)
        for side in (0, 1):
            if self._is_open():
                yield from self._simplify(side)
        yield from self._rounds(_FIRST_STEPS * _GROWTH**2)
        self.effort.most += MOST_STEPS // 4  # for choosing moves
        self._lasting, self._hasty = 0, False
