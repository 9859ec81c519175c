"""One turn, whatever its action, from its first die to the last adrenaline test (S1).

The fight, the calculators, the odds and the simulation all play it here.
"""

from collections.abc import Iterable
from typing import NamedTuple

from sarkad.core.dice import AnswerNeeded, Dice
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check, Step, Term
from sarkad.d100 import death, outcome
from sarkad.d100.actions import Action
from sarkad.d100.blows import Blow, Impact
from sarkad.d100.conditions import Effect, added_by_conditions
from sarkad.d100.locations import capped_wound
from sarkad.d100.outcome import COSTS, Cost
from sarkad.d100.sheet import UNTIL_PICK_UP, Fighter


class Exchange(NamedTuple):
    """The two fighters afterwards, and how it went. `effect` is the first condition inflicted."""

    attacker: Fighter
    target: Fighter
    steps: tuple[Step, ...]
    landed: bool
    wound: int
    effect: str | None
    attacker_cost: int
    target_cost: int


def survival_roll(fighter: Fighter, action: Action, rulings: Rulings) -> Check:
    return death.survival_test(fighter, rulings).plus(action.modifiers.get("survival", 0))


def acts_again(action: Action, actor: Fighter) -> bool:
    """One who rises acts in that same turn. `actor` is as the action left them."""
    return action.kind == "survive" and not actor.is_down


class Turn:
    """The scratch pad of one turn that is known to be legal.

    `ids` are the two fighters', which their timers name. They are the same if the action is aimed
    at nobody, or is a spell on its caster.
    """

    def __init__(
        self,
        attacker: Fighter,
        target: Fighter,
        action: Action,
        dice: Dice,
        rulings: Rulings,
        ids: tuple[int, int] = (0, 1),
    ) -> None:
        self.attacker, self.target, self.ids = attacker, target, ids
        self.action, self.dice, self.rulings = action, dice, rulings
        self.steps: list[Step] = []

    def run(self, blow: Blow | None) -> Exchange:
        """An attack comes with its `blow`, which many turns can share."""
        try:
            return self.suffer(self._attack(blow) if blow else self._act())
        except AnswerNeeded as question:
            question.steps = tuple(self.steps)
            raise

    def _attack(self, blow: Blow) -> Impact:
        if self.attacker.ambushing and not blow.row.is_spell:
            kind = "surprised-from-behind" if self.action.from_behind else "surprised"
            self.steps.append(Step("S3", kind, self.target.name, rulings=("ambush",)))
        throw = blow.throw(self.dice)
        self.steps += blow.rolls(throw)
        return blow.impact(throw)

    def _act(self) -> Impact:
        """An action that is aimed at nobody: the actor is its target, and it has no impact."""
        actor, kind = self.target, self.action.kind
        if kind == "stance":
            bonus = self.dice.roll("stance")
            terms = (Term("d20", bonus),)
            self.steps.append(Step("S14", "stance", actor.name, bonus, terms, ("stance",)))
            self.target = evolve(actor.having("stance"), stance=bonus)
        elif kind == "pick-up":
            self.steps.append(Step("S15", "pick-up", actor.name))
            self.target = actor.without(*UNTIL_PICK_UP)
        elif kind == "survive":
            check = survival_roll(actor, self.action, self.rulings)
            roll = check.roll(self.dice.test("survival", check))
            self.target, result = death.after_survival(actor, roll.passed)
            self.steps += [roll, result]
        else:
            self.steps.append(Step("S1", "pass", actor.name))
        return Impact()

    def suffer(self, impact: Impact) -> Exchange:
        """The rest of the turn, once its rolls are made."""
        alone = self.ids[0] == self.ids[1]
        # Read first: a condition that comes during this turn takes nothing in it.
        losses = self.attacker.timers and added_by_conditions(self.attacker, "health", self.rulings)
        self.steps += impact.steps
        if impact.heal:
            self.target = self._note(outcome.heal(self.target, impact.heal))
        target, costs, wound = self.target, impact.costs, 0
        if impact.wound:
            wound, limits = capped_wound(target, impact.aim, impact.wound, self.rulings)
            self.steps += limits
        elif impact.held and (wound := self._forced_wound(impact)):
            costs += (COSTS["forced-wound"],)
        if wound:
            self.target = self._note(outcome.take_wound(target, wound))
        first = None
        for effect in impact.effects:
            if effect.takes_on(target):
                self.target = self._give(self.target, effect, self.ids[1])
                first = first or effect.condition
        attacker = self.attacker = self.target if alone else self.attacker
        paid = self._pay(costs) if costs else (0, 0)
        if losses:
            self.attacker = self._note(outcome.drain(self.attacker, losses))
        for slot in impact.worn:
            self.target = self._note(outcome.wear(self.target, slot))
        if not (alone or self.target.health):
            self.target = self._cheat_death(target, self.target, "adrenaline", impact.landed)
        self.attacker = self._cheat_death(attacker, self.attacker, "own_adrenaline", False)
        for effect in impact.suffers:
            if not self.attacker.is_down:
                self.attacker = self._give(self.attacker, effect, self.ids[0])
        attacker, target = self.attacker, self.attacker if alone else self.target
        first = None if first and target.is_down else first
        return Exchange(attacker, target, tuple(self.steps), impact.landed, wound, first, *paid)

    def _note(self, change: tuple[Fighter, tuple[Step, ...]]) -> Fighter:
        self.steps += change[1]
        return change[0]

    def _give(self, bearer: Fighter, effect: Effect, number: int) -> Fighter:
        self.steps.append(effect.step(bearer))
        timer = self.rulings.conditions[effect.condition].timer(self.ids[0], number)
        return bearer.given(effect.condition, timer)

    def _forced_wound(self, impact: Impact) -> int:
        """The points that the attacker takes by force, if that is offered and they accept."""
        points, _ = capped_wound(self.target, impact.aim, outcome.FORCED_WOUND, self.rulings)
        if not points:
            return 0
        if (forced := self.action.force_wound) is None:
            raise AnswerNeeded("force_wound")
        kind, points = ("forced-wound", points) if forced else ("force-declined", 0)
        self.steps.append(Step("S21", kind, self.attacker.name, points, (), ("forced-wound",)))
        return points

    def _pay(self, costs: Iterable[Cost]) -> tuple[int, int]:
        """What the attacker and the defender owed."""
        defender: tuple[Term, ...] = ()
        attacker: tuple[Term, ...] = ()
        own = theirs = 0
        for cost in costs:
            points = self.dice.roll(cost.die) if cost.die else self.rulings.numbers.of(cost.points)
            term = (Term(cost.key, -points),) if points else ()
            if cost.payer != "attacker":
                defender, theirs = defender + term, theirs + points
            if cost.payer != "defender":
                attacker, own = attacker + term, own + points
        if defender:
            self.target = self._note(outcome.pay(self.target, defender))
        if attacker:
            self.attacker = self._note(outcome.pay(self.attacker, attacker))
        return own, theirs

    def _cheat_death(self, before: Fighter, fighter: Fighter, die: str, struck: bool) -> Fighter:
        if before.health == 0:
            return self._note(death.settle(fighter, struck)) if self.action.is_attack else fighter
        retest = die == "own_adrenaline" and "adrenaline" in before.conditions
        if fighter.health > 0 and not (retest and self.action.is_attack):
            return fighter
        if fighter.extra and not fighter.health:
            fighter, fall = death.drop_extra(fighter)
            self.steps.append(fall)
            return fighter
        check = death.adrenaline_test(fighter, self.rulings).plus(self.action.modifiers.get(die, 0))
        roll = check.roll(self.dice.test(die, check))
        fighter, result = death.after_adrenaline(fighter, roll.passed)
        self.steps += [roll, result]
        return fighter
