"""A proof at work in a real fight."""

from typing import NamedTuple

from sarkad import arena
from sarkad.odds.solver.frontiers import as_good
from sarkad.odds.solver.search import Proof, Search
from sarkad.odds.solver.situations import Position


class Goal(NamedTuple):
    """A search, and the health that its fighter may not spend."""

    search: Search
    kept: int

    def position(self, fight: arena.Fight) -> Position | None:
        if not (position := self.search.duel.position(fight)):
            return None
        if fight.active == self.search.side:
            return position._replace(own=position.own - self.kept)
        return position._replace(foes=position.foes - self.kept)

    def at(self, fight: arena.Fight) -> Position:
        """For a fight that follows from the one that the search began with."""
        position = self.position(fight)
        assert position
        return position


class Plan(NamedTuple):
    """How to win with that `health`, whatever the foe does."""

    goal: Goal
    proof: Proof
    health: int

    def reaching(self, fight: arena.Fight) -> "Plan | None":
        """What is left of it at the winner's turn, unless they stand worse than it foresaw."""
        if not (position := self.goal.position(fight)):
            return None
        for proof in (*self.proof.answers, self.proof):
            is_theirs = proof.position.situation.active == fight.active
            if is_theirs and as_good(position, proof.position):
                if not proof.then:
                    return self._replace(proof=proof)
                search, kept, rest = proof.then
                return Plan(Goal(search, kept), rest, self.health)
        return None

    def action(self, fight: arena.Fight) -> arena.Action:
        return self.proof.action or self.goal.at(fight).situation.strike.action
