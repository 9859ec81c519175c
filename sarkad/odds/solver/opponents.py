"""Finding a creature for a player: how hard each one is, and how to make one a close fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from sarkad import arena
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.fight import unique_name
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, between, finish
from sarkad.odds.arena_means import best_armed
from sarkad.odds.solver.best_play import Solution, solving

Difficulty = Literal["easy", "fair", "close", "won", "unsettled", "stalemate", "deadly"]
# The share of their health that the player keeps. These are labels, not rules.
EASY_FROM, CLOSE_UNDER = 0.75, 0.25
SCALED = ("health", "strength", "weapon", "endurance", "dexterity")
# Scaling can turn a safe win into a loss at one step, as when a spell stops getting through. Then
# these percentages of the last size that was beaten are given more strength.
_RETREATS = 100, 90, 70
_PLAYER = "player"
_USUAL_TRIES = 12  # for the progress alone


class Rating(NamedTuple):
    creature: arena.Fighter
    solution: Solution

    @property
    def lead(self) -> float:
        """What is proved: from 1, the player wins unhurt, to -1, the creature does."""
        return self.solution.lead(_PLAYER)

    @property
    def difficulty(self) -> Difficulty:
        """The duel is only `won` if what is proved leaves room for several labels."""
        if not self.solution.certain:
            return "unsettled"
        least, most = map(_difficulty, self.solution.leads(_PLAYER))
        return least if least == most else "won"


def _difficulty(lead: float) -> Difficulty:
    if lead <= 0:
        return "deadly" if lead else "stalemate"
    return "easy" if lead >= EASY_FROM else "fair" if lead >= CLOSE_UNDER else "close"


def rating(player: arena.Fighter, creature: arena.Fighter, rulings: Rulings) -> Stages[Rating]:
    name = unique_name(creature.name, [player.name])
    pair = replace(player, side=_PLAYER), replace(creature, name=name, side="creature")
    fight = arena.start([best_armed(each) for each in pair], rulings=rulings)[0]
    return Rating(creature, (yield from solving(fight)))


def rank_creatures(
    player: arena.Fighter, creatures: Sequence[arena.Fighter], rulings: Rulings = DEFAULT_RULINGS
) -> list[Rating]:
    """From easy to deadly."""
    return finish(ranking(player, creatures, rulings))


def ranking(
    player: arena.Fighter, creatures: Sequence[arena.Fighter], rulings: Rulings
) -> Stages[list[Rating]]:
    ratings = []
    for place, creature in enumerate(creatures):
        span = place / len(creatures), (place + 1) / len(creatures)
        ratings.append((yield from between(*span, rating(player, creature, rulings))))
    return sorted(ratings, key=lambda each: (-each.lead, each.solution.rounds))


def scaled(creature: arena.Fighter, percent: int) -> arena.Fighter:
    """Speed is left alone: it only says who goes first."""
    stats: dict[str, Any] = {
        key: min(MAX_NUMBER, (getattr(creature, key) * percent + 50) // 100) for key in SCALED
    }
    stats["max_health"] = stats["health"] = max(1, stats["health"])
    return replace(creature, **stats)


def _stronger(creature: arena.Fighter, more: int) -> arena.Fighter:
    return replace(creature, strength=min(MAX_NUMBER, creature.strength + more))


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
        build: Callable[[int], arena.Fighter], step: int, high: int
    ) -> Stages[tuple[int, Rating]]:
        """Doubling, then halving. It stops at the first fight that is close."""
        low, best = 0, None
        while low + 1 < high:
            tried = min(low + step, (low + high) // 2)
            found = yield from rate(build(tried))
            if found.difficulty == "close":
                return tried, found
            if found.lead <= 0:
                high = tried
            else:
                low, step, best = tried, 2 * step, found
        return low, best or (yield from rate(build(low)))

    size, best = yield from hardest(partial(scaled, creature), 100, 100 * MAX_NUMBER)
    for share in _RETREATS:
        if best.lead <= 0 or best.difficulty == "close":
            break
        base = scaled(creature, size * share // 100)
        found = (yield from hardest(partial(_stronger, base), 8, MAX_NUMBER))[1]
        if found.lead > 0:
            best = min(best, found, key=lambda each: each.solution.leads(_PLAYER)[::-1])
    return best
