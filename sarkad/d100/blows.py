"""An attack up to its wound (S1, S17 to S20): all that health and energy have no bearing on."""

from typing import NamedTuple

from sarkad.core.dice import Dice
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check, Step
from sarkad.d100 import outcome
from sarkad.d100.actions import ATTACKS, Action, Location
from sarkad.d100.attacks import attack_roll, automatic_success, damage
from sarkad.d100.defences import blocking_slot, defence_roll, screen, shrugs_off, stops
from sarkad.d100.sheet import Condition, Fighter, Slot

# The defence die and the attack die. One that is not rolled is 0.
Throw = tuple[int, int]


class Impact(NamedTuple):
    """What the rolls have decided, before anyone loses anything.

    `wound` is before the floor at `aim`. `held` is whether armour took all of the damage. `costs`
    are keys of `outcome.COSTS`.
    """

    costs: tuple[str, ...] = ()
    worn: tuple[Slot, ...] = ()
    landed: bool = False
    aim: Location | None = None
    wound: int = 0
    held: bool = False
    effect: Condition | None = None
    steps: tuple[Step, ...] = ()


def attacker_costs(action: Action) -> list[str]:
    """The keys of `outcome.COSTS` that are paid on the attempt."""
    return [cost for cost in (action.location_type.cost, ATTACKS[action.kind].cost) if cost]


def guard_roll(target: Fighter, action: Action, surprised: bool, rulings: Rulings) -> Check | None:
    if action.defence == "none":
        return None
    guard = defence_roll(target, action.defence, action.block_with, surprised, rulings)
    return guard.plus(action.modifiers.get("defence", 0))


def meet(target: Fighter, action: Action, defended: bool, rulings: Rulings) -> tuple[Impact, bool]:
    """The target against an attack that has succeeded, and whether damage is left to screen."""
    row, name = action.defence_type, target.name
    worn: tuple[Slot, ...] = (blocking_slot(target, action.block_with),) if row.with_item else ()
    if defended and stops(target, action):
        cited = ("knock-down",) if action.kind == "knock-down" else ()
        stopped = Step(row.rule, "stopped", name, 0, (), cited, action.defence)
        return Impact(worn=worn, steps=(stopped,)), False
    if action.kind == "knock-down":
        return Impact(worn=worn, effect=action.effect), False
    if (piece := action.piece) and not ATTACKS[action.kind].bare_handed:
        worn += (piece,)
    shrugged, steps = defended and shrugs_off(action, rulings), list[Step]()
    if defended and row.passing == "endures":
        kind = "shrugged-off" if shrugged else "endured"
        steps.append(Step(row.rule, kind, name, 0, (), (rulings.cite("endure_success"),)))
    elif defended:
        steps.append(Step(row.rule, "only-screens", name, rulings=row.rulings))
    return Impact(worn=worn, landed=True, steps=tuple(steps)), not shrugged


class Blow:
    """A legal attack whose dice are still to roll. It can be rolled any number of times.

    `strike` is the attack roll, or why there is none.
    """

    def __init__(
        self, attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra: int = 0
    ) -> None:
        self.attacker, self.target, self.action, self.rulings = attacker, target, action, rulings
        self.guard = guard_roll(target, action, attacker.ambushing, rulings)
        self.strike = automatic_success(target, action, rulings) or attack_roll(
            attacker, target, action, rulings, extra
        )
        self.attack = self.strike if isinstance(self.strike, Check) else None
        self._bonuses = (
            self.guard.bonus if self.guard else 0,
            self.attack.bonus if self.attack else 0,
        )
        self._impacts: dict[tuple[bool, bool, bool], Impact] = {}

    def throw(self, dice: Dice) -> Throw:
        if self.guard and self.attack:
            return dice.contest(self.guard, self.attack)
        defence = dice.test("defence", self.guard) if self.guard else 0
        return defence, dice.test("attack", self.attack) if self.attack else 0

    def rolls(self, throw: Throw) -> list[Step]:
        attack = self.strike.roll(throw[1]) if isinstance(self.strike, Check) else self.strike
        return [self.guard.roll(throw[0]), attack] if self.guard else [attack]

    def impact(self, throw: Throw) -> Impact:
        guard, check = self.guard, self.attack
        defence, attack = throw[0] + self._bonuses[0], throw[1] + self._bonuses[1]
        lowest = outcome.outrolled_from(defence, guard.threshold) if guard and check else None
        verdict = (
            guard is not None and defence >= guard.threshold,
            check is None or attack >= check.threshold,
            lowest is not None and attack >= lowest,
        )
        if (impact := self._impacts.get(verdict)) is None:
            impact = self._impacts[verdict] = self._impact(*verdict)
        return impact

    def _impact(self, defended: bool, hit: bool, outrolled: bool) -> Impact:
        target, action, rulings = self.target, self.action, self.rulings
        costs = (
            *(["failed-defence"] if self.guard and hit and not defended else []),
            *(["outrolled"] if outrolled else []),
            *attacker_costs(action),
        )
        met, through = meet(target, action, defended, rulings) if hit else (Impact(), False)
        if not through:
            return Impact(costs, *met[1:])
        blow, cover = (
            damage(self.attacker, target, action, rulings),
            screen(target, action, rulings),
        )
        wound = outcome.wound(target, blow.value, cover)
        held = not wound.value and cover.is_armour and cover.value > 0
        effect, steps = action.effect if wound.value else None, (*met.steps, blow, wound)
        return Impact(costs, met.worn, True, action.aim, wound.value, held, effect, steps)
