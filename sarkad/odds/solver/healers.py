"""The health that a healer ends with, which their foe can spoil by falling too soon.

A weaker foe is then not always better, so every move is tried. Two simpler searches settle most
positions first.
"""

from sarkad.core.work import finish
from sarkad.odds.solver.frontiers import as_good, has_as_much
from sarkad.odds.solver.search import Effort, Found, Proof, Races, Search
from sarkad.odds.solver.situations import UPRIGHT, Duel, Position

_STEPS_ASIDE = 200


class HealerSearch(Search):
    """What `hopeful` loses is lost. What `steady` wins never falls under the `final` health.

    A `hasty` search leaves out the turns that only let boosts run down, and so refutes less.
    """

    def __init__(
        self, duel: Duel, races: Races, final: int, hopeful: Search, steady: Search, hasty: bool
    ) -> None:
        super().__init__(duel, races, steady.side, duel.means[steady.side].most_health, final)
        self._hopeful, self._steady = hopeful, steady
        self._hasty = hasty

    def _repeats(self, earlier: Position, position: Position) -> bool:
        if as_good(earlier, position):
            return True
        idle = self._hasty and has_as_much(earlier, position)
        self._cut_short |= idle
        return idle

    def _settled(self, position: Position, effort: Effort) -> Found | None:
        if (found := super()._settled(position, effort)) is not None:
            return found
        situation, own, foes = position
        if situation.posture != UPRIGHT:
            upright = self.duel.situation(situation.active, UPRIGHT, situation.timers)
            proof = self._won.get(Position(upright, own, foes))
            if proof and proof.action and proof.action.kind != "attack":
                return proof._replace(position=Position(situation, proof.position.own, foes))
        alike = self._steady.duel.situation(situation.active, situation.posture, situation.timers)
        kept = self.final - 1

        def aside(search: Search, health: int) -> Found | None:
            return finish(
                search.wins(Position(alike, health, foes), effort, _STEPS_ASIDE, self.lasting)
            )

        if own > kept and (rest := aside(self._steady, own - kept)):
            least = Position(situation, rest.position.own + kept, foes)
            return Proof(least, then=(self._steady, kept, rest))
        return False if aside(self._hopeful, own) is False else None
