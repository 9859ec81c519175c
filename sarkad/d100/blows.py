"""An attack up to its wound (S1, S17 to S20): all that health and energy have no bearing on."""

from bisect import bisect
from typing import NamedTuple

from sarkad.core.dice import Dice
from sarkad.core.house_rows import Face
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check, Step
from sarkad.d100 import outcome
from sarkad.d100.actions import Action, Location
from sarkad.d100.attacks import attack_roll, automatic_success, damage
from sarkad.d100.conditions import Effect, inflicted, suffered
from sarkad.d100.defences import Screen, blocking_slot, defence_roll, screen, shrugs_off, stops
from sarkad.d100.outcome import COSTS, Cost
from sarkad.d100.sheet import Fighter, Slot

# The defence die and the attack die. One that is not rolled is 0.
Throw = tuple[int, int]


class Impact(NamedTuple):
    """What the rolls have decided, before anyone loses anything.

    `wound` is before the floor at `aim`. `held` is whether armour took all of the damage. `effects`
    are for the target, and `suffers` for the attacker.
    """

    costs: tuple[Cost, ...] = ()
    worn: tuple[Slot, ...] = ()
    landed: bool = False
    aim: Location | None = None
    wound: int = 0
    held: bool = False
    heal: int = 0
    effects: tuple[Effect, ...] = ()
    suffers: tuple[Effect, ...] = ()
    steps: tuple[Step, ...] = ()


def attacker_costs(action: Action, rulings: Rulings) -> list[Cost]:
    """What is paid on the attempt."""
    attack = action.attack_type(rulings)
    own = [Cost(attack.source, "attacker", attack.energy)] if attack.energy else []
    return [COSTS[key] for key in (action.location_type.cost, attack.cost) if key] + own


def guard_roll(target: Fighter, action: Action, surprised: bool, rulings: Rulings) -> Check | None:
    if action.defence == "none":
        return None
    guard = defence_roll(target, action.defence, action.block_with, surprised, rulings)
    return guard.plus(action.modifiers.get("defence", 0))


class Blow:
    """A legal attack whose dice are still to roll. It can be rolled any number of times.

    `strike` is the attack roll, or why there is none.
    """

    def __init__(
        self, attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra: int = 0
    ) -> None:
        action = action.cast_by(attacker)
        self.attacker, self.target, self.action, self.rulings = attacker, target, action, rulings
        self.row = action.attack_type(rulings)
        self.guard = guard_roll(target, action, attacker.ambushing, rulings)
        self.strike = automatic_success(target, action, rulings) or attack_roll(
            attacker, target, action, rulings, extra
        )
        self.attack = self.strike if isinstance(self.strike, Check) else None
        checks = self.guard, self.attack
        self._bonuses = [check.bonus if check else 0 for check in checks]
        self._cuts = [check.cuts if check else [] for check in checks]
        self._impacts: dict[tuple[int, int, bool], Impact] = {}
        self._wounds: dict[Face | None, tuple[Step, Screen, Step]] = {}

    def throw(self, dice: Dice) -> Throw:
        if self.guard and self.attack:
            return dice.contest(self.guard, self.attack)
        defence = dice.test("defence", self.guard) if self.guard else 0
        return defence, dice.test("attack", self.attack) if self.attack else 0

    def rolls(self, throw: Throw) -> list[Step]:
        steps = [self.guard.roll(throw[0])] if self.guard else []
        steps.append(self.strike.roll(throw[1]) if isinstance(self.strike, Check) else self.strike)
        if self.attack and (face := self.attack.face(throw[1])):
            steps.append(
                Step("H1", "face", self.attacker.name, throw[1], (), (face.key.cited,), face.key)
            )
        return steps

    def impact(self, throw: Throw) -> Impact:
        """Worked out once for each class of throw: the span of each die, and the lower total."""
        (defence, attack), guard, check, cuts = throw, self.guard, self.attack, self._cuts
        outrolled = False
        if guard and check:
            lowest = outcome.outrolled_from(defence + self._bonuses[0], guard.threshold)
            outrolled = lowest is not None and attack + self._bonuses[1] >= lowest
        key = bisect(cuts[0], defence), bisect(cuts[1], attack), outrolled
        if (impact := self._impacts.get(key)) is None:
            defended = guard is not None and guard.passes(defence)
            hit, face = (check.passes(attack), check.face(attack)) if check else (True, None)
            impact = self._impacts[key] = self.decided(defended, hit, outrolled, face)
        return impact

    def decided(
        self, defended: bool, hit: bool, outrolled: bool = False, face: Face | None = None
    ) -> Impact:
        """The impact, given how each roll went."""
        costs = (
            *([COSTS["failed-defence"]] if self.guard and hit and not defended else []),
            *([COSTS["outrolled"]] if outrolled else []),
            *attacker_costs(self.action, self.rulings),
        )
        suffers = tuple([e for e in suffered(face, self.rulings) if e.takes_on(self.attacker)])
        met = self._meet(defended, face) if hit else Impact()
        return met._replace(costs=costs, suffers=suffers)

    def damage(self, face: Face | None = None) -> Step:
        return damage(self.attacker, self.target, self.action, self.rulings, face)

    def _meet(self, defended: bool, face: Face | None) -> Impact:
        """The target against an attack that has succeeded."""
        target, action, rulings, attack = self.target, self.action, self.rulings, self.row
        row, name = action.defence_type, target.name
        worn: tuple[Slot, ...] = (
            (blocking_slot(target, action.block_with),) if row.with_item else ()
        )
        if defended and stops(target, action, rulings):
            cited = () if attack.is_blow else (attack.source,)
            stopped = Step(row.rule, "stopped", name, 0, (), cited, action.defence)
            return Impact(worn=worn, steps=(stopped,))
        effects = inflicted(self.attacker, action, rulings, face)
        if not attack.is_blow:
            return Impact(worn=worn, heal=attack.heal, effects=effects)
        if (piece := action.piece) and not attack.bare_handed:
            worn += (piece,)
        shrugged, steps = defended and shrugs_off(action, rulings), list[Step]()
        if defended and row.passing == "endures":
            kind = "shrugged-off" if shrugged else "endured"
            steps.append(Step(row.rule, kind, name, 0, (), (rulings.cite("endure_success"),)))
        elif defended:
            steps.append(Step(row.rule, "only-screens", name, rulings=row.rulings))
        if shrugged:
            return Impact(worn=worn, landed=True, steps=tuple(steps))
        if face not in self._wounds:
            dealt, cover = self.damage(face), screen(target, action, rulings)
            self._wounds[face] = dealt, cover, outcome.wound(target, dealt.value, cover)
        dealt, cover, wound = self._wounds[face]
        return Impact(
            worn=worn,
            landed=True,
            aim=action.aim,
            wound=wound.value,
            held=not wound.value and cover.is_armour and cover.value > 0,
            effects=effects if wound.value else (),
            steps=(*steps, dealt, wound),
        )
