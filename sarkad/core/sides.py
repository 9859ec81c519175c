"""Sides: which of them a typed name means, and which of them are the players'."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from sarkad.core.fight import BaseFighter
from sarkad.core.frozen import evolve

F = TypeVar("F", bound=BaseFighter[Any])
Fighters = Sequence[BaseFighter[Any]]
Party = tuple[str, ...]  # the players' sides

_PLAYERS = {"heroes", "heros", "players", "joueurs", "party", "pcs", "pj", "pjs"}
_SPELLING = re.compile(r"[\u0300-\u036f\s'’-]")


def _folded(side: str) -> str:
    return _SPELLING.sub("", unicodedata.normalize("NFKD", side).casefold()) or side


def side_among(typed: str, sides: Collection[str]) -> str:
    """The one of `sides` that differs only by case, accents or spaces. With none, a new side."""
    if typed in sides:
        return typed
    key = _folded(typed)
    return next((side for side in sides if _folded(side) == key), typed)


def allied(fighters: Iterable[F], sides: Iterable[str] = ()) -> list[F]:
    """With each side in one spelling: that of `sides`, or else the first.

    A side that is its fighter's own name was not typed, so “Gob” and “gob” remain two.
    """
    fighters = list(fighters)
    known = dict.fromkeys((*sides, *(each.side for each in fighters if each.side == each.name)))
    for place, fighter in enumerate(fighters):
        known[side := side_among(fighter.side, known)] = None
        fighters[place] = evolve(fighter, side=side)
    return fighters


def sides_of(fighters: Iterable[BaseFighter[Any]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.side for each in fighters))


def _has_player(fighter: BaseFighter[Any]) -> bool:
    return bool(fighter.player) or getattr(fighter, "grade", None) is not None


def stated_party(fighters: Fighters) -> Party:
    """The sides that the sheets give as the players', if any.

    They are those with a player or a grade, or else those called “Heroes” or the like.
    """
    called = (each for each in fighters if _folded(each.side) in _PLAYERS)
    return sides_of(filter(_has_player, fighters)) or sides_of(called)


def new_to_party(party: Party, before: Fighters, after: Fighters) -> Party:
    """The sides that have just appeared and are the players': a hero, or a player, founded them."""
    sides, was = sides_of(before), {each.name: each.side for each in before}
    return sides_of(
        each
        for each in after
        if each.side not in (*sides, *party)
        and (was[each.name] in party if each.name in was else _has_player(each))
    )


def followed(party: Party | None, before: Fighters, after: Fighters) -> Party | None:
    """What was said at set-up, once fighters have come, gone or changed sides.

    None if nothing was said, or if all the sides that were named have gone.
    """
    if not party:
        return party if after else None
    ours = (*party, *new_to_party(party, before, after))
    return tuple(side for side in sides_of(after) if side in ours) or None
