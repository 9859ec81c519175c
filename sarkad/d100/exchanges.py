"""One attack outside any fight, as a calculator asks for it, and what it depends on."""

from sarkad.core import bounds
from sarkad.core.dice import Dice, Faces, as_dice
from sarkad.core.errors import IllegalError, at
from sarkad.core.house_rows import Face
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Step
from sarkad.d100 import death
from sarkad.d100.actions import Action
from sarkad.d100.attacks import automatic_success, damage_reads, roll_reads
from sarkad.d100.blows import Blow, attacker_costs
from sarkad.d100.conditions import check_borne, condition_columns, effect_reads, inflicted
from sarkad.d100.defences import defence_reads, screen_reads
from sarkad.d100.legality import defence_refusal, equipment_reads, exchange_refusal
from sarkad.d100.locations import floor_reads
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import Fighter
from sarkad.d100.turns import Exchange, Turn


def check_exchange(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> None:
    bounds.one_of(action.kind, rulings.attacks)
    for fighter in (attacker, target):
        check_borne(fighter, rulings)
    # Whatever the dice. What this attack does not use may come from another book.
    with at(attacker.name):
        inflicted(attacker, action.cast_by(attacker), rulings)
    if refusal := exchange_refusal(attacker, target, action, rulings):
        raise IllegalError(refusal)


def exchange(
    attacker: Fighter,
    target: Fighter,
    action: Action,
    dice: Dice | Faces | None = None,
    rulings: Rulings = DEFAULT_RULINGS,
    extra_members: int = 0,
) -> Exchange:
    """Resolve an attack. `extra_members` counts only against a side that failed its courage.

    In the timers of the conditions that it gives, the attacker's id is 0 and the target's 1.
    """
    check_exchange(attacker, target, action, rulings)
    blow = Blow(attacker, target, action, rulings, extra_members)
    return Turn(attacker, target, action, as_dice(dice), rulings).run(blow)


class _Incoming(Blow):
    """A blow of which only the damage is known."""

    known = 0

    def damage(self, face: Face | None = None) -> Step:
        return Step(self.row.rule, "damage", value=self.known)


def defend(
    defender: Fighter, action: Action, blow: int, dice: Dice, rulings: Rulings, surprised: bool
) -> tuple[Step, ...]:
    """The defender's half alone, up to its effects: an attack of `blow` damage has succeeded."""
    if refusal := defence_refusal(defender, action, surprised, rulings):
        raise IllegalError(refusal)
    incoming = _Incoming(Fighter("?", 1, ambushing=surprised), defender, action, rulings)
    incoming.known, guard = blow, incoming.guard
    rolls = [guard.roll(dice.test("defence", guard))] if guard else []
    impact = incoming.decided(any(roll.passed for roll in rolls), hit=True)
    met = [step for step in impact.steps if step.kind != "damage"]
    return (
        *rolls,
        *met,
        *(each.step(defender) for each in impact.effects if each.takes_on(defender)),
    )


def coming_rolls(
    attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra_members: int = 0
) -> dict[str, Check | None]:
    """The dice that this attack is sure to need, in order, each with its check if it has one."""
    blow = Blow(attacker, target, action, rulings, extra_members)
    checks = {"defence": blow.guard, "attack": blow.attack}
    return {
        **{die: check for die, check in checks.items() if check},
        **{cost.die: None for cost in attacker_costs(action, rulings) if cost.die},
    }


def exchange_reads(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> Reads:
    """All that an exchange depends on, whatever its dice, but for durability."""
    action = action.cast_by(attacker)
    faces = () if automatic_success(target, action, rulings) else rulings.house.faces
    gauges = ("health", "energy", *death.tested_stats("adrenaline", rulings))
    may_force = action.force_wound is not False and action.struck
    pays = attacker_costs(action, rulings) or may_force or attacker.timers
    return (
        Reads(gauges if pays else (), gauges)
        | Reads(condition_columns("health", rulings), ("max_health",) if action.heal else ())
        | effect_reads(attacker, action, rulings, faces)
        | equipment_reads(action.kind, rulings)
        | roll_reads(attacker, target, action, rulings)
        | damage_reads(attacker, target, action, rulings)
        | defence_reads(target, action, attacker.ambushing, rulings)
        | screen_reads(target, action, rulings)
        | floor_reads(action.aim, rulings)
        | Reads(switches=("energy_test",))
    )
