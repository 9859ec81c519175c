"""A whole Arena fight."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from sarkad.arena import exchanges
from sarkad.arena.rewards import Reward, reward
from sarkad.arena.sheet import TARGETED, Action, ActionKind, Boost, Condition, Fighter
from sarkad.core import bounds
from sarkad.core.arguments import expect
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError, MalformedError
from sarkad.core.fight import BaseFight, check_entrants
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer, TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Refusal, Step, Term

# An action that prepares for attacks: its condition, its rule and its ruling.
POSTURES: dict[ActionKind, tuple[Condition, str, str]] = {
    "dodge": ("dodging", "A4", "arena-dodge"),
    "guard": ("guarding", "A7", "arena-guard"),
}


@dataclass(frozen=True)
class Fight(BaseFight[Fighter]):
    SYSTEM: ClassVar = "arena"
    ORDER_RULE: ClassVar = "A2"
    END_RULE: ClassVar = "A8"

    @property
    def rewards(self) -> dict[str, Reward]:
        return {
            each.name: reward(each.grade, self.rulings, each.name)
            for each in self.fighters
            if each.grade is not None
        }

    def refusal(self, action: Action) -> Refusal | None:
        """Why `play` would refuse `action`, or None if it is legal."""
        expect(action, Action)
        if self.over:
            return Refusal("over", self.END_RULE)
        if action.kind not in TARGETED:
            return None
        aimed_at, heals = [action.target], bool(action.cast_by(self.actor).heal)
        if action.kind == "boost" and action.recipient not in (None, self.active):
            aimed_at.append(action.recipient)
        for number in aimed_at:
            if (refusal := self.target_refusal(number, heals)) or number is None:
                return refusal
            if "ko" in self.fighters[number].conditions:
                return Refusal("ko", "A8", self.fighters[number].name)
        return None

    def play(self, action: Action) -> tuple[Self, tuple[Step, ...]]:
        """The fight after the active fighter's action, and its steps."""
        if refusal := self.refusal(action):
            raise IllegalError(refusal)
        steps = list[Step]()
        fight = self._opened(steps)
        actor, action = fight.actor, action.cast_by(fight.actor)
        if action.kind in POSTURES:
            condition, rule, ruling = POSTURES[action.kind]
            steps.append(Step(rule, "becomes", actor.name, rulings=(ruling,), detail=condition))
            fight = fight.with_fighter(self.active, actor.having(condition))
        elif action.kind == "pass" or action.target is None:
            steps.append(Step("A2", "pass", actor.name))
        elif action.kind == "boost":
            fight = fight._boost(action, self.fighters[action.target], steps)
        elif action.heal:
            target = fight.fighters[action.target]
            steps.append(healed := target.healing(action.heal))
            fight = fight.with_fighter(action.target, evolve(target, health=healed.value))
        else:
            target = self.fighters[action.target]
            if action.kind == "attack":
                result = exchanges.attack(actor, target, self.rulings)
            else:
                result = exchanges.spell(actor, target, action.damage, self.rulings)
            steps += result.steps
            fight = fight.with_fighter(self.active, result.attacker)
            fight = fight.with_fighter(action.target, result.target)
        return fight.end_turn(steps), tuple(steps)

    def _boost(self, action: Action, opponent: Fighter, steps: list[Step]) -> Self:
        limit = bounds.MAX_BOOSTS
        if sum(len(each.boosts) for each in self.fighters) >= limit:
            raise MalformedError(
                Message("A fight has at most {limit} boosts running at once.", limit=limit)
            )
        number = self.active if action.recipient is None else action.recipient
        recipient = self.fighters[number]
        duration = exchanges.duration(self.actor, opponent)
        boost = Boost(action.stat, action.amount, Timer.following(self.active, duration.value))
        steps += [duration, Step("A6", "boost", recipient.name, boost.amount, detail=boost.stat)]
        return self.with_fighter(number, evolve(recipient, boosts=(*recipient.boosts, boost)))

    def _before_turn(self, steps: list[Step]) -> Self:
        actor = self.actor
        for condition, rule, ruling in POSTURES.values():
            if condition in actor.conditions:
                steps.append(Step(rule, "ends", actor.name, rulings=(ruling,), detail=condition))
                actor = actor.without(condition)
        return self.with_fighter(self.active, actor)

    def _timed(self) -> set[int]:
        return {boost.timer.owner for each in self.fighters for boost in each.boosts}

    def _after_turn(self, ended: int, steps: list[Step]) -> Self:
        fight = self
        for number, fighter in enumerate(self.fighters):
            if not fighter.boosts:
                continue
            running = []
            for boost in fighter.boosts:
                if boost.timer.owner != ended:
                    running.append(boost)
                elif timer := boost.timer.ticked():
                    running.append(Boost(boost.stat, boost.amount, timer))
                else:
                    steps.append(
                        Step("A6", "boost-ends", fighter.name, boost.amount, detail=boost.stat)
                    )
            fight = fight.with_fighter(number, evolve(fighter, boosts=tuple(running)))
        return fight

    def _after_fight(self, steps: list[Step]) -> Self:
        fighters = tuple(each.without("dodging", "guarding") for each in self.fighters)
        return evolve(self, fighters=fighters)


def start(
    fighters: Sequence[Fighter], *, rulings: Rulings = DEFAULT_RULINGS
) -> tuple[Fight, tuple[Step, ...]]:
    """Order the fighters by speed. The sort is stable, so a tie keeps the order of entry."""
    check_entrants(fighters)
    order = tuple(sorted(range(len(fighters)), key=lambda number: -fighters[number].speed))
    steps = tuple(
        Step("A1", "initiative", each.name, each.speed, (Term("speed", each.speed),))
        for each in (fighters[number] for number in order)
    )
    return Fight(tuple(fighters), TurnOrder(order, order), rulings), steps
