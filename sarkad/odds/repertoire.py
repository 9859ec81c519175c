"""Every blow that one fighter can aim at another, worked out once and used for many turns."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

from sarkad import arena, d100
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.d100.blows import Blow, Impact
from sarkad.d100.legality import defence_options, exchange_refusal
from sarkad.odds.explore import Odds, explore


def wear_of(fighter: d100.Fighter) -> tuple[int | None, ...]:
    """What is left of each item. This is asked at every turn, so it is spelt out."""
    weapon, shield, armour = fighter.weapon, fighter.shield, fighter.armour
    head, body, arms, legs = armour.head, armour.body, armour.arms, armour.legs
    return (
        weapon.durability if weapon else 0,
        shield.durability if shield else 0,
        head.durability if head else 0,
        body.durability if body else 0,
        arms.durability if arms else 0,
        legs.durability if legs else 0,
    )


def in_hand(fighter: d100.Fighter) -> Hashable:
    """Which of their weapons and projectiles they hold, whatever its wear."""
    if not (fighter.spare_weapons or fighter.spare_projectiles):
        return None
    held = fighter.weapon
    figures = held and (held.attack, held.defence, held.kind, held.range, held.inflicts, held.name)
    return figures, fighter.projectile


def unread_conditions(rulings: Rulings) -> frozenset[str]:
    """Those that no `Blow` reads, such as adrenaline or a poison."""
    return frozenset(
        key
        for key, row in rulings.conditions.items()
        if not (key == "stance" or row.down or row.trapped or row.attack_roll or row.defence_roll)
    )


def blow_state(fighter: d100.Fighter, unread: frozenset[str] = frozenset()) -> Hashable:
    """All that a fight can change in a fighter and that a `Blow` reads: no timer's length."""
    weapon, shield, head, body, arms, legs = wear_of(fighter)
    broken = weapon == 0, shield == 0, head == 0, body == 0, arms == 0, legs == 0
    return fighter.conditions - unread, fighter.stance, fighter.ambushing, broken, in_hand(fighter)


def is_hostile(spell: d100.Action | d100.Spell, rulings: Rulings) -> bool:
    """Whether one would cast it on an enemy. An action's figures come from `cast_by`."""
    if spell.damage or spell.heal or not (row := rulings.conditions.get(spell.inflicts)):
        return spell.damage > 0
    return row.trapped or min(-row.health, row.attack_roll, row.defence_roll) < 0


def is_helpful(actor: Any, action: d100.Action | arena.Action, rulings: Rulings) -> bool:
    """Whether it is a spell that heals or protects: it is for an ally, and does no harm to rank."""
    cast = action.cast_by(actor)
    gives = isinstance(cast, d100.Action) and cast.inflicts and not is_hostile(cast, rulings)
    return bool(cast.heal or gives)


def legal_attacks(
    attacker: d100.Fighter, target: d100.Fighter, rulings: Rulings, like: d100.Action | None = None
) -> list[d100.Action]:
    """Undefended. `like` gives the distance, the approach and the spell, if it is hostile."""
    like = evolve(like or d100.Action("natural"), defence="none", force_wound=False)
    like = evolve(like, kind="spell").cast_by(attacker)
    options = (
        evolve(like, kind=kind, location=location).trimmed()
        for kind in rulings.attacks
        for location in d100.LOCATIONS
        if kind != "spell" or is_hostile(like, rulings)
    )
    return [each for each in options if not exchange_refusal(attacker, target, each, rulings)]


def legal_defences(
    attacker: d100.Fighter, target: d100.Fighter, attack: d100.Action, rulings: Rulings
) -> list[d100.Action]:
    return [
        a for a in defence_options(attack) if not exchange_refusal(attacker, target, a, rulings)
    ]


def strongest_spell(caster: d100.Fighter) -> d100.Action | None:
    """The most damaging, with all its figures. Of equals, one that inflicts, then the cheapest."""
    harmful = (each for each in caster.spells if each.damage or not (each.heal or each.inflicts))
    spell = max(harmful, key=lambda s: (s.damage, bool(s.inflicts), -s.energy), default=None)
    return d100.Action("spell", spell=spell.name).cast_by(caster) if spell else None


class WeighedBlow(Blow):
    @cached_property
    def odds(self) -> Odds[Impact]:
        return explore(lambda dice: self.impact(self.throw(dice)))


class Repertoire:
    """It holds for as long as both fighters keep their `blow_state`."""

    def __init__(
        self, attacker: d100.Fighter, target: d100.Fighter, rulings: Rulings, extra_members: int = 0
    ) -> None:
        self.attacker, self.target = attacker, target
        self.rulings, self.extra_members = rulings, extra_members
        self._attacks: dict[d100.Action | None, list[d100.Action]] = {}
        self._blows: dict[d100.Action, list[WeighedBlow]] = {}

    def attacks(self, like: d100.Action | None = None) -> list[d100.Action]:
        if like not in self._attacks:
            self._attacks[like] = legal_attacks(self.attacker, self.target, self.rulings, like)
        return self._attacks[like]

    def blow(self, action: d100.Action) -> WeighedBlow:
        return WeighedBlow(self.attacker, self.target, action, self.rulings, self.extra_members)

    def blows(self, attack: d100.Action) -> list[WeighedBlow]:
        """`attack` against each legal defence."""
        if (blows := self._blows.get(attack)) is None:
            defences = legal_defences(self.attacker, self.target, attack, self.rulings)
            blows = self._blows[attack] = [self.blow(each) for each in defences]
        return blows
