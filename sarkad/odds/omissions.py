"""What a match-up's tactics make no use of, which is to be said beside its result."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from sarkad.core.fight import kinds_of
from sarkad.core.rulings import Rulings
from sarkad.odds.expert import Duellist
from sarkad.odds.tactics import EXPERT, Tactic


class Omissions(NamedTuple):
    """The fights themselves follow every rule.

    `uncast` names the spells that heal or only give a condition, which no plain tactic casts.
    `unweighed` holds what the expert's choices ignore: see `Duellist.ignored`.
    """

    uncast: tuple[str, ...]
    unweighed: tuple[str, ...]


def omissions(
    fighters: Sequence[Any], tactics: Mapping[str, Tactic], rulings: Rulings
) -> Omissions:
    """For either game: the Arena's match-ups have no `tactics` of this kind, and no expert."""
    kinds = dict(zip(kinds_of(fighters), fighters, strict=True)).values()
    experts = [f for f in kinds if f.side in tactics and tactics[f.side].attack == EXPERT]
    spells = (spell for each in kinds if each not in experts for spell in each.spells)
    uncast = (s.name for s in spells if not s.damage and (s.heal or vars(s).get("inflicts")))
    duels = (Duellist(a, b, rulings) for a, b in product(experts, kinds) if a.side != b.side)
    unweighed = (key for duel in duels for key in duel.ignored)
    return Omissions(tuple(dict.fromkeys(uncast)), tuple(dict.fromkeys(unweighed)))
