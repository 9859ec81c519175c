"""What one fighter can do to another, as the target's grid tells the outcomes apart."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.odds.expert.fates import UNTOUCHED, Fates, Part, Shock, effort_of, part
from sarkad.odds.expert.spells import aims, is_plain, useful
from sarkad.odds.repertoire import Repertoire, WeighedBlow, blow_state, casting

# For each effort that a turn may take, its shocks to the target, each with its chance.
Outcomes = tuple[tuple[Part, tuple[tuple[Shock, float], ...]], ...]
_CAST = (*SPELL_FIGURES, "spell")


class Strike:
    """An attack against one defence, or a spell."""

    def __init__(self, blow: WeighedBlow, fates: Fates, on_oneself: bool = False) -> None:
        self.blow, self._fates, self.on_oneself = blow, fates, on_oneself

    @cached_property
    def outcomes(self) -> Outcomes:
        odds = self.blow.odds
        if self.on_oneself:
            return ((part(odds.outcomes[0][0], True), ((UNTOUCHED, 1.0),)),)
        efforts: dict[Part, dict[Shock, float]] = {}
        for impact, weight in odds.outcomes:
            shocks = efforts.setdefault(effort_of(impact, self.blow.rulings.numbers), {})
            shock = self._fates.shock(impact)
            shocks[shock] = shocks.get(shock, 0.0) + weight / odds.total
        return tuple([(effort, tuple(shocks.items())) for effort, shocks in efforts.items()])

    @cached_property
    def may_force(self) -> bool:
        return any(shock.held for _effort, shocks in self.outcomes for shock, _chance in shocks)


class Attack:
    """A choice of the attacker's, with a strike for each defence.

    Two hints shorten the search for the best, and change no result: `answer` is the place of the
    strike that last showed it to be a poor one, and `promise` was its chance then.
    """

    def __init__(
        self, action: d100.Action, repertoire: Repertoire, fates: Fates, on_oneself: bool = False
    ) -> None:
        self.action, self.on_oneself, self.answer, self.promise = action, on_oneself, 0, 0.0
        self._repertoire, self._fates = repertoire, fates

    @cached_property
    def strikes(self) -> list[Strike]:
        if not self.on_oneself:
            return [Strike(blow, self._fates) for blow in self._repertoire.blows(self.action)]
        caster, rulings = self._repertoire.attacker, self._repertoire.rulings
        return [Strike(WeighedBlow(caster, caster, self.action, rulings), self._fates, True)]


def look(fighter: d100.Fighter) -> Hashable:
    """All that tells apart, in a blow, two fighters whom the same plan serves."""
    weapon = fighter.weapon
    held = weapon and (weapon.attack, weapon.defence, weapon.kind, weapon.range, weapon.inflicts)
    return blow_state(fighter), held, *[spell.name for spell in fighter.spells]


def _spells(caster: d100.Fighter, like: d100.Action | None) -> list[d100.Action]:
    """`like`'s spell, if it has one, and the sheet's. One plain spell takes another's place."""
    spells = [*map(casting, useful(caster.spells))]
    if not (like and (like.damage or like.spell or not is_plain(like))):
        return spells
    others = (s for s in spells if s.spell != like.spell and not (is_plain(s) and is_plain(like)))
    return [like, *others]


def attacks(repertoire: Repertoire, like: d100.Action | None, fates: Fates) -> Iterator[Attack]:
    """Each attack, and each spell worth casting. `fates` are the target's."""
    attacker, rulings = repertoire.attacker, repertoire.rulings
    legal = repertoire.attacks(like)
    for kind, row in rulings.attacks.items() if legal else ():
        if not row.is_spell:
            for attack in (each for each in legal if each.kind == kind):
                yield Attack(attack, repertoire, fates)
            continue
        for spell in _spells(attacker, like):
            cast = evolve(like, **{key: vars(spell)[key] for key in _CAST}) if like else spell
            for on_oneself in aims(cast := cast.trimmed(), rulings):
                action = evolve(cast, target=None) if on_oneself else cast
                if (choice := Attack(action, repertoire, fates, on_oneself)).strikes:
                    yield choice
