"""Playing an attack faster, by remembering what the engine made of the same impact before."""

from collections.abc import Hashable, Sequence

from sarkad import d100
from sarkad.core.dice import Dice
from sarkad.core.fight import kinds_of
from sarkad.core.frozen import evolve
from sarkad.d100.blows import Impact
from sarkad.d100.exchanges import Resolution
from sarkad.odds.repertoire import wear_of

# Once it is full nothing is added: the first states met are those that come back most.
MOST_WOUNDS = 2_048
_MISS = Impact()


class Shortcuts:
    """For fights between the same fighters, whose steps nobody reads: clones may swap names."""

    def __init__(self, fighters: Sequence[d100.Fighter]) -> None:
        self._kinds = kinds_of(fighters)
        self._wounded: dict[Hashable, d100.Fighter] = {}
        self._calm: d100.Fight | None = None

    def struck(
        self, fight: d100.Fight, number: int, action: d100.Action, impact: Impact, dice: Dice
    ) -> d100.Fight:
        """`fight.struck`. Anything out of the ordinary goes the long way."""
        if impact.effect or not (fight is self._calm or fight.is_calm):
            return fight.struck(number, action, impact, dice)[0]
        fighters, turns = fight.fighters, fight.turns
        actor, target = fighters[turns.waiting[0]], fighters[number]
        usual = not (actor.conditions or target.conditions or action.force_wound)
        if not (usual and impact == _MISS):
            key = self._kinds[number], target.health, target.energy, wear_of(target), impact[:-1]
            if usual and (wounded := self._wounded.get(key)):
                fighters = (*fighters[:number], wounded, *fighters[number + 1 :])
            else:
                result = Resolution(actor, target, action, dice, fight.rulings).suffer(impact)
                fight, wounded = fight.exchanged(result, number, []), result.target
                if not (result.attacker.in_play and wounded.in_play):
                    return fight.end_turn([])
                fighters = fight.fighters
                diceless = usual and result.attacker is actor and not wounded.conditions
                if diceless and len(self._wounded) < MOST_WOUNDS:
                    self._wounded[key] = wounded
        turns = turns.advanced()
        while not fighters[turns.waiting[0]].in_play:
            turns = turns.advanced()
        self._calm = evolve(fight, fighters=fighters, turns=turns)
        return self._calm
