"""A whole Sarkad fight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from sarkad.core import bounds
from sarkad.core.arguments import expect
from sarkad.core.dice import Dice, Faces, as_dice
from sarkad.core.errors import IllegalError, at
from sarkad.core.fight import BaseFight, check_entrants
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer, TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Refusal, Step, Term
from sarkad.d100 import death, legality, opening
from sarkad.d100.actions import ATTACKS, Action
from sarkad.d100.blows import Impact
from sarkad.d100.exchanges import Exchange, Resolution, coming_rolls
from sarkad.d100.sheet import (
    CONDITION_TYPES,
    TIMED,
    UNTIL_OWN_TURN,
    UNTIL_PICK_UP,
    Condition,
    Fighter,
)


def _end(fighter: Fighter, conditions: frozenset[Condition], steps: list[Step]) -> Fighter:
    for key, row in CONDITION_TYPES.items():
        if key in conditions and key in fighter.conditions:
            steps.append(Step(row.rule, "ends", fighter.name, rulings=row.rulings, detail=key))
    return fighter.without(*conditions)


@dataclass(frozen=True)
class Fight(BaseFight[Fighter]):
    """`shaken` holds the sides whose last courage test failed (S5)."""

    shaken: frozenset[str] = frozenset()

    SYSTEM: ClassVar = "sarkad"
    ORDER_RULE: ClassVar = "S1"
    END_RULE: ClassVar = "S6"

    @property
    def is_calm(self) -> bool:
        """Whether nothing is waiting for a turn to end or to open."""
        lasting = (UNTIL_OWN_TURN.isdisjoint(each.conditions) for each in self.fighters)
        return self.displaced is None and not self._timed() and all(lasting)

    def standing(self, side: str | None) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side and each.is_standing]

    def extra_members(self, target: Fighter) -> int:
        """By how many the active fighter's side outnumbers `target`'s, if that side is shaken."""
        if target.side not in self.shaken:
            return 0
        sides = [each.side for each in self.fighters if each.is_standing]
        return max(0, sides.count(self.actor.side) - sides.count(target.side))

    def refusal(self, action: Action) -> Refusal | None:
        """Why `play` would refuse `action`, or None if it is legal."""
        expect(action, Action)
        if self.over:
            return Refusal("over", self.END_RULE)
        if action.kind == "courage":
            return self._courage_refusal(action.side or "")
        if refusal := legality.action_refusal(self.actor, action.kind):
            return refusal
        if action.kind not in ATTACKS:
            return None
        if (refusal := self.target_refusal(action.target)) or action.target is None:
            return refusal
        target = self.fighters[action.target]
        return legality.aim_refusal(target, action) or legality.defence_refusal(
            target, action, self.actor.ambushing
        )

    def _courage_refusal(self, side: str) -> Refusal | None:
        sizes = Counter(each.side for each in self.fighters if each.is_standing)
        if not sizes[side]:
            return Refusal("nobody-standing", "S5", side)
        if sizes[side] == max(sizes.values()):
            return Refusal("not-outnumbered", "S5", side)
        return None

    def rolls(self, action: Action) -> dict[str, Check | None]:
        """The dice that the active fighter's action is sure to need, each with its check if any."""
        expect(action, Action)
        if action.kind == "survive":
            return {"survival": self._survival_test(action)}
        if action.kind not in ATTACKS or action.target is None:
            return {"stance": None} if action.kind == "stance" else {}
        target = self.fighters[action.target]
        return coming_rolls(self.actor, target, action, self.rulings, self.extra_members(target))

    def _survival_test(self, action: Action) -> Check:
        check = death.survival_test(self.actor, self.rulings)
        return check.plus(action.modifiers.get("survival", 0))

    def play(
        self, action: Action, dice: Dice | Faces | None = None
    ) -> tuple[Self, tuple[Step, ...]]:
        """The fight after the active fighter's action, and its steps."""
        if refusal := self.refusal(action):
            raise IllegalError(refusal)
        dice, steps = as_dice(dice), list[Step]()
        if action.kind == "courage":
            return self._test_courage(action, dice)
        fight = self._opened(steps)
        if action.kind in ATTACKS and action.target is not None:
            fight = fight._attack(action, action.target, dice, steps)
        else:
            fight = fight.with_fighter(self.active, fight._act_alone(action, dice, steps))
        # One who rises acts in that same turn.
        if action.kind != "survive" or fight.actor.is_down:
            fight = fight.end_turn(steps)
        return fight, tuple(steps)

    def struck(
        self, target: int, action: Action, impact: Impact, dice: Dice
    ) -> tuple[Self, tuple[Step, ...]]:
        """`play` from the point where a legal attack's `Blow` has given its impact."""
        steps: list[Step] = []
        fight = self._opened(steps)
        resolution = Resolution(fight.actor, fight.fighters[target], action, dice, self.rulings)
        fight = fight.exchanged(resolution.suffer(impact), target, steps)
        return fight.end_turn(steps), tuple(steps)

    def _attack(self, action: Action, target_id: int, dice: Dice, steps: list[Step]) -> Self:
        target = self.fighters[target_id]
        resolution = Resolution(self.actor, target, action, dice, self.rulings)
        return self.exchanged(resolution.run(self.extra_members(target)), target_id, steps)

    def exchanged(self, result: Exchange, target_id: int, steps: list[Step]) -> Self:
        """With both fighters as the exchange left them. The turn has yet to end."""
        steps += result.steps
        target = result.target
        if result.effect in TIMED:
            target = evolve(target, grounded_until=Timer.following(self.active, 1))
        fighters = list(self.fighters)
        fighters[self.active], fighters[target_id] = result.attacker, target
        return evolve(self, fighters=tuple(fighters))

    def _act_alone(self, action: Action, dice: Dice, steps: list[Step]) -> Fighter:
        actor = self.actor
        if action.kind == "stance":
            bonus = dice.roll("stance")
            terms = (Term("d20", bonus),)
            steps.append(Step("S14", "stance", actor.name, bonus, terms, ("stance",)))
            return evolve(actor.having("stance"), stance=bonus)
        if action.kind == "pick-up":
            steps.append(Step("S15", "pick-up", actor.name))
            return actor.without(*UNTIL_PICK_UP)
        if action.kind == "survive":
            check = self._survival_test(action)
            roll = check.roll(dice.test("survival", check))
            actor, result = death.after_survival(actor, roll.passed)
            steps += [roll, result]
            return actor
        steps.append(Step("S1", "pass", actor.name))
        return actor

    def _test_courage(self, action: Action, dice: Dice) -> tuple[Self, tuple[Step, ...]]:
        members = self.standing(action.side)
        modifier = action.modifiers.get("courage", 0)
        unrolled = opening.courage_test(members, [0] * len(members), modifier, self.rulings)
        faces = dice.group("courage", len(members), (unrolled.threshold or 0) - unrolled.value)
        test = opening.courage_test(members, faces, modifier, self.rulings)
        shaken = self.shaken - {test.who} if test.passed else self.shaken | {test.who}
        return evolve(self, shaken=shaken), (test,)

    def _before_turn(self, steps: list[Step]) -> Self:
        if UNTIL_OWN_TURN.isdisjoint(self.actor.conditions):
            return self
        actor = _end(self.actor, UNTIL_OWN_TURN, steps)
        return self.with_fighter(self.active, evolve(actor, stance=0))

    def _timed(self) -> set[int]:
        timed = set()
        for number, each in enumerate(self.fighters):
            if each.grounded_until:
                timed.add(each.grounded_until.owner)
            if each.ambushing:
                timed.add(number)
        return timed

    def _after_turn(self, steps: list[Step]) -> Self:
        fight, active = self, self.active
        if self.fighters[active].ambushing:
            fight = fight.with_fighter(active, evolve(self.actor, ambushing=False))
        for number, fighter in enumerate(fight.fighters):
            if (timer := fighter.grounded_until) and timer.owner == active:
                fighter = evolve(fighter, grounded_until=timer.ticked())
                if fighter.grounded_until is None:
                    fighter = _end(fighter, TIMED, steps)
                fight = fight.with_fighter(number, fighter)
        return fight

    def _after_fight(self, steps: list[Step]) -> Self:
        fighters = []
        for fighter in self.fighters:
            if "risen" in fighter.conditions:
                fighter, fall = death.settle(fighter, falls=True)
                steps += fall
            fighter = fighter.without(*UNTIL_OWN_TURN, *TIMED)
            fighters.append(evolve(fighter, stance=0, grounded_until=None))
        return evolve(self, fighters=tuple(fighters))


def start(
    fighters: Sequence[Fighter],
    dice: Dice | Faces | None = None,
    *,
    ambush: str | None = None,
    rulings: Rulings = DEFAULT_RULINGS,
) -> tuple[Fight, tuple[Step, ...]]:
    """Roll initiative and open the first turn. Typed dice go in `{"initiative": [...]}`."""
    check_entrants(fighters)
    steps = []
    if ambush is not None:
        with at("ambush"):
            bounds.one_of(ambush, dict.fromkeys(fighter.side for fighter in fighters))
        steps.append(Step("S3", "ambush", ambush, rulings=("ambush",)))
        fighters = [evolve(each, ambushing=each.side == ambush) for each in fighters]
    dice = as_dice(dice)
    faces = [dice.roll("initiative", number) for number in range(len(fighters))]
    order = opening.turn_order(fighters, faces, ambush)
    steps += [opening.initiative(fighters[number], faces[number]) for number in order]
    return Fight(tuple(fighters), TurnOrder(order, order), rulings), tuple(steps)
