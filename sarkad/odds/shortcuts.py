"""Playing an attack faster, by remembering what the engine made of the same impact before."""

from collections.abc import Hashable, Sequence

from sarkad import d100
from sarkad.core.dice import Dice
from sarkad.core.fight import kinds_of
from sarkad.d100.blows import Impact
from sarkad.odds.repertoire import in_hand, wear_of

# Once it is full nothing is added: the first states met are those that come back most.
MOST_WOUNDS = 2_048
_NONE = Impact()


class Shortcuts:
    """For fights between the same fighters, whose steps nobody reads: clones may swap names."""

    def __init__(self, fighters: Sequence[d100.Fighter]) -> None:
        self._kinds = kinds_of(fighters)
        self._wounded: dict[Hashable, d100.Fighter] = {}

    def struck(
        self, fight: d100.Fight, number: int, action: d100.Action, impact: Impact, dice: Dice
    ) -> d100.Fight:
        """`fight.struck`. It remembers a turn that changed only the target's gauges and wear."""
        actor, target = fight.fighters[fight.turns.waiting[0]], fight.fighters[number]
        key = None
        if not (actor.conditions or target.conditions or action.force_wound):
            if impact == _NONE:
                return fight.end_turn([])
            state = target.health, target.energy, target.ambushing, wear_of(target)
            owned = in_hand(target), target.spare_weapons, target.spare_projectiles
            key = self._kinds[number], state, owned, impact[:-1]
            if wounded := self._wounded.get(key):
                return fight.after(actor, number, wounded, [])
        result = fight.turn(number, action, dice).suffer(impact)
        plain = key and result.attacker is actor and not result.target.conditions
        if plain and len(self._wounded) < MOST_WOUNDS:
            self._wounded[key] = result.target
        return fight.after(result.attacker, number, result.target, [])
