"""Attacks and spells (A3 to A8)."""

from typing import NamedTuple

from sarkad.arena.sheet import Fighter, Stat
from sarkad.core.frozen import evolve
from sarkad.core.numbers import original
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term, total

GUARD_BONUS = original("guard")
SHORTEST_DURATION = 1


class Exchange(NamedTuple):
    """The two fighters afterwards. `result` is the formula's, which can be negative."""

    attacker: Fighter
    target: Fighter
    steps: tuple[Step, ...]
    result: int


def _own(fighter: Fighter, stat: Stat) -> tuple[Term, ...]:
    boost = fighter.boost(stat)
    base = Term(stat, getattr(fighter, stat))
    return (base, Term("boost", boost)) if boost else (base,)


def _opposed(fighter: Fighter, stat: Stat) -> tuple[Term, ...]:
    return tuple(Term(f"target-{term.key}", -term.value) for term in _own(fighter, stat))


def _hurt(fighter: Fighter, rule: str, loss: Term) -> tuple[Fighter, tuple[Step, ...]]:
    terms = (Term("before", fighter.health), loss)
    fighter = evolve(fighter, health=max(0, total(terms)))
    step = Step(rule, "health", fighter.name, fighter.health, terms)
    if fighter.health:
        return fighter, (step,)
    knocked_out = Step("A8", "becomes", fighter.name, detail="ko")
    return evolve(fighter, conditions=frozenset({"ko"})), (step, knocked_out)


def _apply(
    attacker: Fighter, target: Fighter, result: Step, rulings: Rulings, switch: str | None
) -> Exchange:
    """`switch` names the ruling that decides backlash, where one does."""
    cited = (rulings.cite(switch),) if switch else ()
    if result.value > 0:
        target, steps = _hurt(target, result.rule, Term("damage", -result.value))
    elif result.value == 0:
        steps = (Step(result.rule, "harmless", target.name, rulings=("arena-zero",)),)
    elif switch and getattr(rulings, switch) == "no":
        kind = "deflected" if result.kind == "spell-result" else "harmless"
        steps = (Step(result.rule, kind, target.name, rulings=cited),)
    else:
        backlash = Step(result.rule, "backlash", attacker.name, -result.value, rulings=cited)
        attacker, steps = _hurt(attacker, result.rule, Term("backlash", result.value))
        steps = (backlash, *steps)
    return Exchange(attacker, target, (result, *steps), result.value)


def attack(attacker: Fighter, target: Fighter, rulings: Rulings = DEFAULT_RULINGS) -> Exchange:
    dodging = "dodging" in target.conditions
    terms = (*_own(attacker, "strength"), Term("weapon", attacker.weapon))
    terms += _opposed(target, "dexterity" if dodging else "endurance")
    if "guarding" in target.conditions and not dodging:
        terms += (Term("guard", -rulings.numbers.of(GUARD_BONUS)),)
    result = Step("A4" if dodging else "A3", "attack-result", attacker.name, total(terms), terms)
    return _apply(attacker, target, result, rulings, "dodge_backlash" if dodging else None)


def spell(
    caster: Fighter, target: Fighter, damage: int, rulings: Rulings = DEFAULT_RULINGS
) -> Exchange:
    terms = (*_own(caster, "dexterity"), Term("spell-damage", damage))
    terms += _opposed(target, "dexterity")
    result = Step("A5", "spell-result", caster.name, total(terms), terms, ("arena-spell",))
    return _apply(caster, target, result, rulings, "spell_backlash")


def duration(caster: Fighter, opponent: Fighter) -> Step:
    """How many of the caster's following turns a boost or protection spell lasts."""
    terms = (*_own(caster, "dexterity"), *_opposed(opponent, "dexterity"))
    turns = max(SHORTEST_DURATION, total(terms))
    return Step("A6", "duration", caster.name, turns, terms, ("arena-boost",))
