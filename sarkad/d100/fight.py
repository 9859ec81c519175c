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
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Refusal, Step
from sarkad.d100 import legality, opening, upkeep
from sarkad.d100.actions import Action
from sarkad.d100.blows import Blow, Impact
from sarkad.d100.conditions import check_conditions
from sarkad.d100.exchanges import coming_rolls
from sarkad.d100.sheet import Fighter
from sarkad.d100.turns import Turn, acts_again, survival_roll


@dataclass(frozen=True)
class Fight(BaseFight[Fighter]):
    """`shaken` holds the sides whose last courage test failed (S5)."""

    shaken: frozenset[str] = frozenset()

    SYSTEM: ClassVar = "sarkad"
    ORDER_RULE: ClassVar = "S1"
    END_RULE: ClassVar = "S6"

    def check_sheet(self, fighter: Fighter) -> None:
        check_conditions(fighter, self.rulings)

    def standing(self, side: str | None) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side and each.is_standing]

    def extra_members(self, target: Fighter) -> int:
        """By how many the active fighter's side outnumbers `target`'s, if that side is shaken."""
        if target.side not in self.shaken:
            return 0
        sides = [each.side for each in self.fighters if each.is_standing]
        return opening.outnumbers_by(sides.count(self.actor.side), sides.count(target.side))

    def refusal(self, action: Action) -> Refusal | None:
        """Why `play` would refuse `action`, or None if it is legal."""
        expect(action, Action)
        if self.over:
            return Refusal("over", self.END_RULE)
        if action.kind == "courage":
            return self._courage_refusal(action.side or "")
        actor, rulings = self.actor, self.rulings
        if (
            refusal := legality.action_refusal(actor, action.kind, rulings)
        ) or not action.is_attack:
            return refusal
        attack = action.cast_by(actor).attack_type(rulings)
        refusal = self.target_refusal(action.target, attack.is_spell and not attack.is_blow)
        if refusal or action.target is None:
            return refusal
        return legality.exchange_refusal(actor, self.fighters[action.target], action, rulings)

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
            return {"survival": survival_roll(self.actor, action, self.rulings)}
        if action.target is None:
            return {"stance": None} if action.kind == "stance" else {}
        target = self.fighters[action.target]
        return coming_rolls(self.actor, target, action, self.rulings, self.extra_members(target))

    def play(
        self, action: Action, dice: Dice | Faces | None = None
    ) -> tuple[Self, tuple[Step, ...]]:
        """The fight after the active fighter's action, and its steps."""
        if refusal := self.refusal(action):
            raise IllegalError(refusal)
        dice, steps = as_dice(dice), list[Step]()
        if action.kind == "courage":
            return self.test_courage(action, dice)
        fight = self._opened(steps)
        target = fight.active if action.target is None else action.target
        result = fight.turn(target, action, dice).run(fight._blow(target, action))
        if acts_again(action, result.attacker):
            return fight.with_fighter(target, result.attacker), (*steps, *result.steps)
        steps += result.steps
        return fight.after(result.attacker, target, result.target, steps), tuple(steps)

    def struck(
        self, target: int, action: Action, impact: Impact, dice: Dice
    ) -> tuple[Self, tuple[Step, ...]]:
        """`play` from the point where a legal attack's `Blow` has given its impact."""
        steps: list[Step] = []
        fight = self._opened(steps)
        result = fight.turn(target, action, dice).suffer(impact)
        steps += result.steps
        return fight.after(result.attacker, target, result.target, steps), tuple(steps)

    def _blow(self, number: int, action: Action) -> Blow | None:
        if not action.is_attack:
            return None
        target = self.fighters[number]
        return Blow(self.actor, target, action, self.rulings, self.extra_members(target))

    def turn(self, target: int, action: Action, dice: Dice) -> Turn:
        ids = self.turns.waiting[0], target
        return Turn(self.fighters[ids[0]], self.fighters[target], action, dice, self.rulings, ids)

    def after(self, actor: Fighter, number: int, target: Fighter, steps: list[Step]) -> Self:
        """At the start of the next turn, with both fighters as this one left them."""
        fighters = list(self.fighters)
        fighters[self.turns.waiting[0]], fighters[number] = actor, target
        return self.end_turn(steps, tuple(fighters))

    def test_courage(self, action: Action, dice: Dice) -> tuple[Self, tuple[Step, ...]]:
        """`play`, for a courage test that is known to be legal."""
        members = self.standing(action.side)
        modifier = action.modifiers.get("courage", 0)
        unrolled = opening.courage_test(members, [0] * len(members), modifier, self.rulings)
        faces = dice.group("courage", len(members), (unrolled.threshold or 0) - unrolled.value)
        test = opening.courage_test(members, faces, modifier, self.rulings)
        shaken = self.shaken - {test.who} if test.passed else self.shaken | {test.who}
        return evolve(self, shaken=shaken), (test,)

    def _before_turn(self, steps: list[Step]) -> Self:
        actor = self.fighters[self.turns.waiting[0]]
        opened = upkeep.opening_turn(actor, self.rulings, steps)
        return self if opened is actor else self.with_fighter(self.active, opened)

    def _timed(self) -> set[int]:
        timed = set()
        for number, each in enumerate(self.fighters):
            if each.ambushing:
                timed.add(number)
            for _condition, timer in each.timers:
                timed.add(timer.owner)
        return timed

    def _after_turn(self, ended: int, steps: list[Step]) -> Self:
        closed = upkeep.closing_turn(actor := self.fighters[ended])
        fight = self if closed is actor else self.with_fighter(ended, closed)
        for fighter in fight.fighters:
            if fighter.timers:
                ticked = [upkeep.ticked(f, ended, self.rulings, steps) for f in fight.fighters]
                return evolve(fight, fighters=tuple(ticked))
        return fight

    def _after_fight(self, steps: list[Step]) -> Self:
        fighters = [upkeep.leaving_fight(each, self.rulings, steps) for each in self.fighters]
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
    for fighter in fighters:
        check_conditions(fighter, rulings)
    steps = []
    if ambush is not None:
        with at("ambush"):
            bounds.one_of(ambush, dict.fromkeys(fighter.side for fighter in fighters))
        steps.append(Step("S3", "ambush", ambush, rulings=("ambush",)))
        fighters = [evolve(each, ambushing=each.side == ambush) for each in fighters]
    faces = opening.initiative_dice(fighters, as_dice(dice))
    order = opening.turn_order(fighters, faces, ambush)
    steps += [opening.initiative(fighters[number], faces[number]) for number in order]
    return Fight(tuple(fighters), TurnOrder(order, order), rulings), tuple(steps)
