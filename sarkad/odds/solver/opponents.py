"""Finding a creature for a player: how hard each one is, and how to make one a close fight."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from sarkad import arena
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.errors import at
from sarkad.core.fight import unique_name
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, between, finish
from sarkad.odds.solver.best_play import Solution, UnsolvedError, solving

Difficulty = Literal["easy", "fair", "close", "stalemate", "deadly"]
# The share of their health that the player keeps. These are labels, not rules.
EASY_FROM, CLOSE_UNDER = 0.75, 0.25
SCALED = ("health", "strength", "weapon", "endurance", "dexterity")
_PLAYER = "player"
_USUAL_TRIES = 12  # for the progress alone


class Rating(NamedTuple):
    creature: arena.Fighter
    solution: Solution

    @property
    def lead(self) -> float:
        """From 1, the player wins unhurt, to -1, the creature does."""
        return self.solution.lead(_PLAYER)

    @property
    def difficulty(self) -> Difficulty:
        if self.lead <= 0:
            return "deadly" if self.lead else "stalemate"
        return "easy" if self.lead >= EASY_FROM else "fair" if self.lead >= CLOSE_UNDER else "close"


def rating(player: arena.Fighter, creature: arena.Fighter, rulings: Rulings) -> Stages[Rating]:
    name = unique_name(creature.name, [player.name])
    pair = replace(player, side=_PLAYER), replace(creature, name=name, side="creature")
    return Rating(creature, (yield from solving(arena.start(pair, rulings=rulings)[0])))


def rank_creatures(
    player: arena.Fighter, creatures: Sequence[arena.Fighter], rulings: Rulings = DEFAULT_RULINGS
) -> list[Rating]:
    """From easy to deadly."""
    return finish(ranking(player, creatures, rulings))


def ranking(
    player: arena.Fighter, creatures: Sequence[arena.Fighter], rulings: Rulings, some: bool = False
) -> Stages[list[Rating]]:
    """If `some` will do, a creature whose duel has no verdict is left out rather than refused."""
    ratings = []
    for place, creature in enumerate(creatures):
        span = place / len(creatures), (place + 1) / len(creatures)
        with suppress(UnsolvedError) if some else at(creature.name):
            ratings.append((yield from between(*span, rating(player, creature, rulings))))
    return sorted(ratings, key=lambda each: (-each.lead, each.solution.rounds))


def scaled(creature: arena.Fighter, percent: int) -> arena.Fighter:
    """Speed is left alone: it only says who goes first."""
    stats: dict[str, Any] = {
        key: min(MAX_NUMBER, (getattr(creature, key) * percent + 50) // 100) for key in SCALED
    }
    stats["max_health"] = stats["health"] = max(1, stats["health"])
    return replace(creature, **stats)


def close_fight(
    player: arena.Fighter, creature: arena.Fighter, rulings: Rulings = DEFAULT_RULINGS
) -> Rating:
    """The creature, scaled until the player only just wins, then made stronger if need be.

    The result can fall short of `close`: one more point may turn a safe win into a loss.
    """
    return finish(scaling(player, creature, rulings))


def scaling(player: arena.Fighter, creature: arena.Fighter, rulings: Rulings) -> Stages[Rating]:
    tries = 0

    def rate(each: arena.Fighter) -> Stages[Rating]:
        nonlocal tries
        tries += 1
        share = tries / (tries + _USUAL_TRIES / 2)
        return between(share, share, rating(player, each, rulings))

    def hardest(
        build: Callable[[int], arena.Fighter], low: int, step: int, high: int
    ) -> Stages[Rating]:
        """Doubling, then halving. It stops at the first fight that is close."""
        best = None
        while low + 1 < high:
            tried = min(low + step, (low + high) // 2)
            if (found := (yield from rate(build(tried)))).lead <= 0:
                high = tried
            elif found.difficulty == "close":
                return found
            else:
                low, step, best = tried, 2 * step, found
        return best or (yield from rate(build(low)))

    found = yield from hardest(lambda percent: scaled(creature, percent), 0, 100, 100 * MAX_NUMBER)
    if found.lead < CLOSE_UNDER:
        return found
    base = found.creature
    stronger = hardest(lambda n: replace(base, strength=n), base.strength, 8, MAX_NUMBER + 1)
    return (yield from stronger)
