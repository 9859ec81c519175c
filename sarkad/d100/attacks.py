"""Attack rolls and damage (S7 to S13)."""

from collections.abc import Callable
from typing import NamedTuple

from sarkad.d100.actions import ATTACKS, LIMBS, Action
from sarkad.d100.opening import outnumbering_bonus
from sarkad.d100.sheet import Fighter
from sarkad.rulings import DEFAULT_RULINGS, Rulings
from sarkad.steps import Check, Step, Term, total

UNARMOURED_BONUS = 30
SUDDEN_DEATH_FACTOR = 6


def share(value: int, percent: int, rulings: Rulings = DEFAULT_RULINGS) -> int:
    """A share of base attack, rounded the table's way."""
    carry = {"down": 0, "nearest": 50, "up": 99}[rulings.rounding]
    return (value * percent + carry) // 100


class _Blow(NamedTuple):
    attacker: Fighter
    target: Fighter
    action: Action
    rulings: Rulings
    cited: list[str]

    def ruling(self, key: str) -> str:
        """A switch's value. Reading it here is what cites it in the step."""
        self.cited.append(self.rulings.cite(key))
        value: str = getattr(self.rulings, key)
        return value


def _share(key: str, percent: int, blow: _Blow) -> Term:
    base = blow.attacker.attack
    if base * percent % 100:
        blow.ruling("rounding")
    return Term(key, share(base, percent, blow.rulings), base)


def _weapon_attack(blow: _Blow) -> Term | None:
    weapon = blow.attacker.weapon_in_hand
    return Term("weapon-attack", weapon.attack) if weapon else None


def _projectile_attack(blow: _Blow) -> Term | None:
    projectile = blow.attacker.projectile
    return Term("projectile-attack", projectile.attack) if projectile else None


def _unarmoured(blow: _Blow) -> Term | None:
    who = blow.attacker if blow.ruling("unarmoured_bonus") == "attacker" else blow.target
    return None if who.armour.unbroken else Term("unarmoured", UNARMOURED_BONUS)


def _too_far(blow: _Blow) -> Term | None:
    attack = ATTACKS[blow.action.kind]
    item = blow.attacker.weapon if attack.needs == "bow" else blow.attacker.projectile
    beyond = blow.action.distance - ((item and item.range) or 0)
    if beyond <= 0:
        return None
    return Term("too-far", -beyond * attack.per_metre, beyond)


def _limb(blow: _Blow) -> Term | None:
    if blow.action.location not in LIMBS:
        return None
    return Term("limb", -ATTACKS[blow.action.kind].limb_penalty)


def _total_armour(blow: _Blow) -> Term:
    who = blow.target if blow.ruling("sudden_death_armour") == "target" else blow.attacker
    return Term("total-armour", -who.armour.total)


def _sixfold(blow: _Blow) -> Term:
    weapon, base = blow.attacker.weapon_in_hand, blow.attacker.attack
    if weapon and (blow.ruling("sudden_death_damage") == "held" or weapon.attack >= base):
        return Term("sixfold-weapon", weapon.attack * SUDDEN_DEATH_FACTOR, weapon.attack)
    return Term("sixfold-attack", base * SUDDEN_DEATH_FACTOR, base)


TERMS: dict[str, Callable[[_Blow], Term | None]] = {
    "attack": lambda blow: Term("attack", blow.attacker.attack),
    "dexterity": lambda blow: Term("dexterity", blow.attacker.dexterity),
    "physique": lambda blow: Term("physique", blow.attacker.physique),
    "target-physique": lambda blow: Term("target-physique", -blow.target.physique),
    "half-attack": lambda blow: _share("half-attack", 50, blow),
    "quarter-attack": lambda blow: _share("quarter-attack", 25, blow),
    "spell-damage": lambda blow: Term("spell-damage", blow.action.damage),
    "weapon-attack": _weapon_attack,
    "projectile-attack": _projectile_attack,
    "unarmoured": _unarmoured,
    "too-far": _too_far,
    "limb": _limb,
    "total-armour": _total_armour,
    "sixfold": _sixfold,
}


def _terms(keys: tuple[str, ...], blow: _Blow) -> tuple[Term, ...]:
    return tuple([term for key in keys if (term := TERMS[key](blow))])


def attack_roll(
    attacker: Fighter,
    target: Fighter,
    action: Action,
    rulings: Rulings = DEFAULT_RULINGS,
    extra_members: int = 0,
) -> Check:
    """The roll to make. See `automatic_success` for when there is none."""
    attack = ATTACKS[action.kind]
    blow = _Blow(attacker, target, action, rulings, [])
    terms = _terms(attack.roll, blow)
    if extra_members > 0:
        terms += (outnumbering_bonus(action.kind, extra_members),)
    if action.kind == "sudden-death" and (target.is_trapped or target.is_down):
        blow.ruling("trapped_sudden_death")
    threshold = attack.threshold or 0
    check = Check(attack.rule, "attack-roll", attacker.name, terms, threshold, tuple(blow.cited))
    return check.plus(action.modifiers.get("attack", 0))


def automatic_success(
    target: Fighter, action: Action, rulings: Rulings = DEFAULT_RULINGS
) -> Step | None:
    """Why the attack needs no roll, if it needs none."""
    if ATTACKS[action.kind].threshold is None:
        return Step(ATTACKS[action.kind].rule, "no-roll", target.name, rulings=("spell",))
    if target.is_down:
        rule, kind, cited = "S6", "automatic-down", ["down"]
    elif target.is_trapped:
        rule, kind, cited = "S4", "automatic-trapped", ["trapped"]
    else:
        return None
    if action.kind == "sudden-death":
        if rulings.trapped_sudden_death == "rolled":
            return None
        cited.append(rulings.cite("trapped_sudden_death"))
    return Step(rule, kind, target.name, rulings=tuple(cited))


def damage(
    attacker: Fighter, target: Fighter, action: Action, rulings: Rulings = DEFAULT_RULINGS
) -> Step:
    """An attack's damage, before any screen or floor."""
    attack = ATTACKS[action.kind]
    blow = _Blow(attacker, target, action, rulings, [])
    terms = _terms(attack.damage, blow)
    on_armour = attack.bare_handed and target.unbroken(action.location)
    if on_armour and blow.ruling("bare_hands_on_armour") == "no-damage":
        terms += (Term("bare-hands", -total(terms)),)
    return Step(attack.rule, "damage", attacker.name, total(terms), terms, tuple(blow.cited))
