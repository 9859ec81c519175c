"""Every blow that one fighter can aim at another, worked out once and used for many turns."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from sarkad import arena, d100
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.d100.attacks import seen_of
from sarkad.d100.blows import Blow, Impact, Parry, Thrust, guard_roll
from sarkad.d100.legality import (
    action_refusal,
    aim_refusal,
    defence_options,
    defence_refusal,
    exchange_refusal,
)
from sarkad.d100.verdicts import Reading, Verdict, throw, verdict
from sarkad.odds.explore import Odds, explore

T = TypeVar("T")
MOST_HALVES = 64  # attacks that one profile remembers, made and met
_NATURAL, _SPELL = d100.Action("natural"), d100.Action("spell")


def remember(known: dict[Hashable, T], key: Hashable, value: T, most: int) -> T:
    """`known` is emptied when it is full, which keeps memory constant."""
    if len(known) >= most:
        known.clear()
    known[key] = value
    return value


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


@lru_cache(maxsize=64)
def _aimed(like: d100.Action, house: House) -> list[d100.Action]:
    kinds, locations = house.attack_types, d100.LOCATIONS
    return [evolve(like, kind=kind, location=at).trimmed() for kind in kinds for at in locations]


@lru_cache(maxsize=256)
def _defended(attack: d100.Action, _house: House) -> list[d100.Action]:
    """Two houses may give one key two names, which equal actions would not tell apart."""
    return defence_options(attack)


def legal_attacks(
    attacker: d100.Fighter, target: d100.Fighter, rulings: Rulings, like: d100.Action | None = None
) -> list[d100.Action]:
    """Undefended. `like` gives the distance, the approach and the spell, if it is hostile."""
    like = evolve(like or _NATURAL, defence="none", force_wound=False)
    like = evolve(like, kind="spell").cast_by(attacker)
    return [
        each
        for each in _aimed(like, rulings.house)
        if each.kind != "spell" or is_hostile(like, rulings)
        if not exchange_refusal(attacker, target, each, rulings)
    ]


def legal_defences(
    attacker: d100.Fighter, target: d100.Fighter, attack: d100.Action, rulings: Rulings
) -> list[d100.Action]:
    return [
        a for a in defence_options(attack) if not exchange_refusal(attacker, target, a, rulings)
    ]


def casting(spell: d100.Spell) -> d100.Action:
    figures = {key: vars(spell)[key] for key in SPELL_FIGURES}
    return evolve(_SPELL, spell=spell.name, **figures)


def strongest_spell(caster: d100.Fighter) -> d100.Action | None:
    """The most damaging, with all its figures. Of equals, one that inflicts, then the cheapest."""
    harmful = (each for each in caster.spells if each.damage or not (each.heal or each.inflicts))
    spell = max(harmful, key=lambda s: (s.damage, bool(s.inflicts), -s.energy), default=None)
    return casting(spell) if spell else None


@lru_cache(maxsize=1_024)
def _verdicts(guard: Reading, attack: Reading) -> Odds[Verdict]:
    return explore(lambda dice: verdict(guard, attack, throw(guard.check, attack.check, dice)))


class WeighedBlow(Blow):
    @cached_property
    def odds(self) -> Odds[Impact]:
        odds = _verdicts(self.parry.reading, self.thrust.reading)
        return Odds(tuple([(self.impact_of(each), n) for each, n in odds.outcomes]), odds.total)


class Front(NamedTuple):
    """A fighter before one attack: their legal defences, and what its `Thrust` reads of them."""

    parries: list[Parry]
    seen: Hashable


class Profile:
    """One fighter's halves of blows, whoever the foe. It holds while their `blow_state` does."""

    def __init__(self, fighter: d100.Fighter, rulings: Rulings) -> None:
        self.fighter, self.rulings = fighter, rulings
        self._attacks: dict[Hashable, list[d100.Action]] = {}
        self._thrusts: dict[Hashable, Thrust] = {}
        self._fronts: dict[Hashable, Front] = {}
        self._guards: dict[Hashable, Check | None] = {}
        self._others: dict[Hashable, Profile] = {}

    def turned(self, fighter: d100.Fighter) -> "Profile":
        """That of the same fighter, in another state."""
        return self._others.get(key := blow_state(fighter)) or remember(
            self._others, key, Profile(fighter, self.rulings), MOST_HALVES
        )

    def attacks(self, target: d100.Fighter, like: d100.Action | None) -> list[d100.Action]:
        if (key := (like, target.conditions)) not in self._attacks:
            self._attacks[key] = legal_attacks(self.fighter, target, self.rulings, like)
        return self._attacks[key]

    def thrust(
        self, attack: d100.Action, target: d100.Fighter, front: Front, extra: int
    ) -> Thrust | None:
        """None if they cannot make that attack."""
        key = attack, front.seen, extra
        if thrust := self._thrusts.get(key):
            return thrust
        if action_refusal(self.fighter, attack.kind, self.rulings):
            return None
        thrust = Thrust(self.fighter, target, attack, self.rulings, extra)
        return remember(self._thrusts, key, thrust, MOST_HALVES)

    def front(self, attack: d100.Action, surprised: bool) -> Front:
        if front := self._fronts.get((attack, surprised)):
            return front
        fighter, rulings = self.fighter, self.rulings
        parries = [
            self.parry(each, surprised)
            for each in _defended(attack, rulings.house)
            if not defence_refusal(fighter, each, surprised, rulings)
        ]
        front = Front(
            [] if aim_refusal(fighter, attack, rulings) else parries,
            seen_of(fighter, attack, rulings),
        )
        return remember(self._fronts, (attack, surprised), front, MOST_HALVES)

    def parry(self, action: d100.Action, surprised: bool) -> Parry:
        key = action.defence, action.block_with, surprised, action.modifiers.get("defence")
        if key not in self._guards:
            self._guards[key] = guard_roll(self.fighter, action, surprised, self.rulings)
        return Parry(self.fighter, action, self._guards[key], self.rulings)


class Repertoire:
    """It holds for as long as both fighters keep their `blow_state`."""

    def __init__(
        self,
        attacker: d100.Fighter | Profile,
        target: d100.Fighter | Profile,
        rulings: Rulings,
        extra_members: int = 0,
    ) -> None:
        """A profile that has met others gives the right figures, but may give their steps."""
        self._own = attacker if isinstance(attacker, Profile) else Profile(attacker, rulings)
        self._theirs = target if isinstance(target, Profile) else Profile(target, rulings)
        self.attacker, self.target = self._own.fighter, self._theirs.fighter
        self.rulings, self.extra_members = rulings, extra_members
        self._blows: dict[tuple[Thrust, Parry], WeighedBlow] = {}

    def between(self, attacker: d100.Fighter, target: d100.Fighter) -> "Repertoire":
        """That of the same two, in other states."""
        profiles = self._own.turned(attacker), self._theirs.turned(target)
        return Repertoire(*profiles, self.rulings, self.extra_members)

    def attacks(self, like: d100.Action | None = None) -> list[d100.Action]:
        return self._own.attacks(self.target, like)

    def attack(self, kind: str, location: d100.Location) -> d100.Action | None:
        """That one of `attacks`, if it is legal."""
        for each in self.attacks():
            if each.kind == kind and each.location == location:
                return each
        return None

    def halves(self, attack: d100.Action) -> tuple[Thrust | None, list[Parry]]:
        """Those of `blows`, for whoever would weigh them before making any."""
        attack = attack.cast_by(self.attacker) if attack.spell else attack
        front = self._theirs.front(attack, self.attacker.ambushing)
        return self._own.thrust(attack, self.target, front, self.extra_members), front.parries

    def against(self, attack: d100.Action, defence: d100.Defence) -> WeighedBlow | None:
        """`attack` against that defence, with the usual item, if both are legal."""
        thrust, target = self.halves(attack)[0], self.target
        if not thrust:
            return None
        action = evolve(thrust.action, defence=defence, block_with=None)
        if exchange_refusal(self.attacker, target, action, self.rulings):
            return None
        return self.joined(thrust, self._theirs.parry(action, self.attacker.ambushing))

    def joined(self, thrust: Thrust, parry: Parry) -> WeighedBlow:
        if (blow := self._blows.get((thrust, parry))) is None:
            blow = self._blows[thrust, parry] = WeighedBlow.of(thrust, parry)
        return blow

    def blows(self, attack: d100.Action) -> list[WeighedBlow]:
        """`attack` against each legal defence."""
        thrust, parries = self.halves(attack)
        return [self.joined(thrust, each) for each in parries] if thrust else []
