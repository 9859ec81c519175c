"""When a healer of either game does better to heal than to strike."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from sarkad import arena, d100
from sarkad.core.fight import BaseFighter

S = TypeVar("S", d100.Spell, arena.Spell)
# Fighters of one side, each after their id.
Friends = Iterable[tuple[int, BaseFighter[Any]]]
# Past it nobody heals, or two healers would never finish.
LAST_HEALING_ROUND = 50
_PAST_HELP = frozenset({"dead", "ko"})


def needs_help(fighter: BaseFighter[Any]) -> bool:
    """At half their health or less."""
    low = 2 * fighter.health <= fighter.max_health
    return low and not fighter.gone and _PAST_HELP.isdisjoint(fighter.conditions)


def best_healing(
    spells: Sequence[S],
    friends: Friends,
    healer: int,
    strike: float,
    threat: Callable[[], float],
) -> tuple[int, S] | None:
    """Whom to heal, the worst off first, and with the first of the spells that give back most.

    For a friend, it has to beat the healer's `strike`. For the healer, it has to beat the `threat`
    of one round, or they would heal until they fell, and never strike back.
    """
    hurt = [(number, each) for number, each in friends if needs_help(each)] if spells else []
    most = max([each.heal for each in spells], default=0)
    for number, friend in sorted(hurt, key=lambda each: each[1].health / each[1].max_health):
        regained = min(most, friend.max_health - friend.health)
        if regained > (threat() if number == healer else strike):
            return number, next(each for each in spells if each.heal >= regained)
    return None
