"""Attack rolls and damage (S7 to S13)."""

from collections.abc import Callable, Hashable
from functools import reduce
from operator import or_
from typing import NamedTuple

from sarkad.core.house_rows import Face
from sarkad.core.numbers import original
from sarkad.core.rows import AttackType
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Step, Term, house_cited, total
from sarkad.d100.actions import Action
from sarkad.d100.conditions import added_by_conditions, condition_columns
from sarkad.d100.opening import outnumbering_bonus
from sarkad.d100.reads import ARMOUR, Reads
from sarkad.d100.sheet import PIECES, Fighter

WHOLE = 100
SUDDEN_DEATH_FACTOR = original("sudden_death_factor")
# A term's key is part of the results' format, so it stays whatever its share has become.
SHARES = {"half-attack": original("natural_share"), "quarter-attack": original("armed_share")}
_ANYONE = Fighter("?", 1)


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

    @property
    def attack(self) -> AttackType:
        return self.rulings.attack(self.action.kind)

    def ruling(self, key: str) -> str:
        """A switch's value. Reading it here is what cites it in the step."""
        self.cited.append(self.rulings.cite(key))
        value: str = getattr(self.rulings, key)
        return value

    def rate(self, figure: int) -> int:
        """A share or a factor. The step cites it, to be worded the same in any book."""
        self.cited.extend(self.rulings.numbers.cite(figure))
        return self.rulings.numbers.of(figure)


def share_figure(attack: AttackType, key: str) -> int:
    return SHARES[key] if attack.share is None else attack.share


def _share(key: str, blow: _Blow) -> Term:
    base, percent = blow.attacker.attack, blow.rate(share_figure(blow.attack, key))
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
    return None if who.armour.unbroken else Term("unarmoured", blow.rulings.numbers.unarmoured)


def _too_far(blow: _Blow) -> Term | None:
    attack = blow.attack
    item = blow.attacker.weapon if attack.needs == "bow" else blow.attacker.projectile
    beyond = blow.action.distance - ((item and item.range) or 0)
    if beyond <= 0:
        return None
    return Term("too-far", -beyond * blow.rulings.numbers.of(attack.per_metre), beyond)


def _limb(blow: _Blow) -> Term | None:
    if not blow.action.location_type.limb:
        return None
    return Term("limb", -blow.rulings.numbers.of(blow.attack.limb_penalty))


def _total_armour(blow: _Blow) -> Term:
    who = blow.target if blow.ruling("sudden_death_armour") == "target" else blow.attacker
    return Term("total-armour", -who.armour.total)


def _sixfold(blow: _Blow) -> Term:
    weapon, base = blow.attacker.weapon_in_hand, blow.attacker.attack
    factor = blow.rate(SUDDEN_DEATH_FACTOR)
    if weapon and (blow.ruling("sudden_death_damage") == "held" or weapon.attack >= base):
        return Term("sixfold-weapon", weapon.attack * factor, weapon.attack)
    return Term("sixfold-attack", base * factor, base)


def _bare_on_armour(blow: _Blow) -> bool:
    """Whether it does no damage for that."""
    on_armour = blow.attack.bare_handed and blow.target.unbroken(blow.action.location_type.piece)
    return bool(on_armour) and blow.ruling("bare_hands_on_armour") == "no-damage"


def _sixfold_reads(blow: _Blow) -> Reads:
    held = blow.attacker.weapon_in_hand and blow.rulings.sudden_death_damage == "held"
    own = ("weapon_attack",) if held else ("attack", "weapon_attack")
    return Reads(own, switches=("sudden_death_damage",))


def _too_far_reads(blow: _Blow) -> Reads:
    item = "weapon" if blow.attack.needs == "bow" else "projectile"
    return Reads((f"{item}_range",), action=("distance",))


def _whose(switch: str, columns: tuple[str, ...]) -> Callable[[_Blow], Reads]:
    """`columns` of the fighter that `switch` names."""
    return lambda blow: Reads(**{blow.ruling(switch): columns}, switches=(switch,))


class Formula(NamedTuple):
    """A term, and what it reads: always the same, or a function of the blow."""

    term: Callable[[_Blow], Term | None]
    reads: Reads | Callable[[_Blow], Reads]


def _stat(name: str) -> Formula:
    return Formula(lambda blow: Term(name, getattr(blow.attacker, name)), Reads((name,)))


_SHARE_READS = Reads(("attack",), switches=("rounding",))
TERMS = {
    "attack": _stat("attack"),
    "dexterity": _stat("dexterity"),
    "physique": _stat("physique"),
    "target-physique": Formula(
        lambda blow: Term("target-physique", -blow.target.physique), Reads(target=("physique",))
    ),
    "half-attack": Formula(lambda blow: _share("half-attack", blow), _SHARE_READS),
    "quarter-attack": Formula(lambda blow: _share("quarter-attack", blow), _SHARE_READS),
    "spell-damage": Formula(
        lambda blow: Term("spell-damage", blow.action.cast_by(blow.attacker).damage),
        Reads(action=("damage",)),
    ),
    "weapon-attack": Formula(_weapon_attack, Reads(("weapon_attack",))),
    "projectile-attack": Formula(_projectile_attack, Reads(("projectile_attack",))),
    "unarmoured": Formula(
        _unarmoured, _whose("unarmoured_bonus", tuple(f"has_{piece}" for piece in PIECES))
    ),
    "too-far": Formula(_too_far, _too_far_reads),
    "limb": Formula(_limb, Reads(action=("location",))),
    "total-armour": Formula(_total_armour, _whose("sudden_death_armour", ARMOUR)),
    "sixfold": Formula(_sixfold, _sixfold_reads),
}


def _terms(keys: tuple[str, ...], blow: _Blow) -> tuple[Term, ...]:
    return tuple([term for key in keys if (term := TERMS[key].term(blow))])


def _added(attack: AttackType, amount: int) -> tuple[Term, ...]:
    return (Term(attack.source, amount),) if amount else ()


def _reads(keys: tuple[str, ...], blow: _Blow) -> Reads:
    declared = (TERMS[key].reads for key in keys)
    return reduce(or_, (each(blow) if callable(each) else each for each in declared), Reads())


def roll_reads(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> Reads:
    """What the attack roll depends on, if there is one."""
    attack = rulings.attack(action.kind)
    keys = () if automatic_success(target, action, rulings) else attack.roll
    reads = _reads(keys, _Blow(attacker, target, action, rulings, []))
    if keys:
        reads |= Reads(condition_columns("attack_roll", rulings))
    if attack.trapped_switch and (target.is_trapped or target.is_down):
        reads |= Reads(switches=(attack.trapped_switch,))
    return reads


def damage_reads(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> Reads:
    attack = rulings.attack(action.kind)
    reads = _reads(attack.damage, _Blow(attacker, target, action, rulings, []))
    if attack.bare_handed:
        covered = (f"has_{action.piece}",) if rulings.bare_hands_on_armour == "no-damage" else ()
        reads |= Reads(target=covered, switches=("bare_hands_on_armour",))
    return reads


def seen_of(target: Fighter, action: Action, rulings: Rulings) -> Hashable:
    """The same for any two targets between whom this attack's roll and damage make no difference.

    A term reads one of the two fighters, never both, so any attacker will do to tell.
    """
    blow = _Blow(_ANYONE, target, action, rulings, [])
    terms = _terms(blow.attack.roll + blow.attack.damage, blow)
    return terms, target.is_down, target.is_trapped, _bare_on_armour(blow)


def attack_roll(
    attacker: Fighter,
    target: Fighter,
    action: Action,
    rulings: Rulings = DEFAULT_RULINGS,
    extra_members: int = 0,
) -> Check:
    """The roll to make. See `automatic_success` for when there is none."""
    attack = rulings.attack(action.kind)
    blow = _Blow(attacker, target, action, rulings, [])
    terms = _terms(attack.roll, blow) + _added(attack, attack.adds_to_roll)
    if extra_members > 0:
        terms += (outnumbering_bonus(action.kind, extra_members, rulings),)
    terms += added_by_conditions(attacker, "attack_roll", rulings)
    if attack.trapped_switch and (target.is_trapped or target.is_down):
        blow.ruling(attack.trapped_switch)
    threshold, cited = rulings.numbers.of(attack.threshold or 0), (*blow.cited, *house_cited(terms))
    check = Check(
        attack.rule, "attack-roll", attacker.name, terms, threshold, cited, rulings.house.faces
    )
    return check.plus(action.modifiers.get("attack", 0))


def automatic_success(
    target: Fighter, action: Action, rulings: Rulings = DEFAULT_RULINGS
) -> Step | None:
    """Why the attack needs no roll, if it needs none."""
    attack = rulings.attack(action.kind)
    if attack.is_spell:
        return Step(attack.rule, "no-roll", target.name, rulings=(attack.source,))
    if target.is_down:
        rule, kind, cited = "S6", "automatic-down", ["down"]
    elif target.is_trapped:
        rule, kind, cited = "S4", "automatic-trapped", ["trapped"]
    else:
        return None
    if switch := attack.trapped_switch:
        if getattr(rulings, switch) == "rolled":
            return None
        cited.append(rulings.cite(switch))
    return Step(rule, kind, target.name, rulings=tuple(cited))


def damage(
    attacker: Fighter,
    target: Fighter,
    action: Action,
    rulings: Rulings = DEFAULT_RULINGS,
    face: Face | None = None,
) -> Step:
    """An attack's damage, before any screen or floor. `face` is that of its die, if it has one."""
    attack = rulings.attack(action.kind)
    blow = _Blow(attacker, target, action, rulings, [])
    terms = _terms(attack.damage, blow) + _added(attack, attack.adds_to_damage)
    if _bare_on_armour(blow):
        terms += (Term("bare-hands", -total(terms)),)
    if modifier := action.modifiers.get("damage", 0):
        terms += (Term("modifier", modifier),)
    value = max(0, total(terms))
    if face and face.damage_percent != WHOLE:
        multiplied = value * face.damage_percent // WHOLE
        terms += (Term(face.key.cited, multiplied - value, face.damage_percent),)
        value = multiplied
    cited = (*blow.cited, *house_cited(terms))
    return Step(attack.rule, "damage", attacker.name, value, terms, cited)
