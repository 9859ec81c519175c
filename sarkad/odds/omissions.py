"""What a match-up's tactics make no use of, which is to be said beside its result."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sarkad import arena, d100
from sarkad.core.fight import kinds_of
from sarkad.core.rulings import Rulings
from sarkad.odds.means import OWN_MEANS
from sarkad.odds.support import is_weighed
from sarkad.odds.tactics import EXPERT, STYLES, Tactic


class Omissions(NamedTuple):
    """The fights themselves follow every rule.

    `uncast` names the spells that heal, boost or only give a condition, and that their side's
    tactic never casts.
    `unweighed` holds what the expert's choices ignore, which only `MatchUp.unweighed` can tell.
    """

    uncast: tuple[str, ...]
    unweighed: tuple[str, ...] = ()


def _is_left_out(spell: arena.Spell | d100.Spell, plan: str, rulings: Rulings) -> bool:
    if isinstance(spell, arena.Spell):
        return bool(spell.stat or (spell.heal and plan != OWN_MEANS))
    if plan in STYLES:
        return not is_weighed(spell, rulings)
    return plan != EXPERT and not spell.damage and bool(spell.heal or spell.inflicts)


def omissions(
    fighters: Sequence[Any], tactics: Mapping[str, Tactic | str], rulings: Rulings
) -> Omissions:
    """For either game: an Arena tactic is a word, and never the expert."""
    kinds = dict(zip(kinds_of(fighters), fighters, strict=True)).values()
    plans = {side: each if isinstance(each, str) else each.attack for side, each in tactics.items()}
    uncast = (
        spell.name
        for each in kinds
        for spell in each.spells
        if _is_left_out(spell, plans.get(each.side, OWN_MEANS), rulings)
    )
    return Omissions(tuple(dict.fromkeys(uncast)))
