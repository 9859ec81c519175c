"""One attack, from the defence roll to the adrenaline test (S1)."""

from collections.abc import Iterable
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.dice import AnswerNeeded, Dice, Faces, as_dice
from sarkad.core.errors import IllegalError
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Step, Term
from sarkad.d100 import death, outcome
from sarkad.d100.actions import ATTACKS, Action
from sarkad.d100.attacks import damage_reads, roll_reads
from sarkad.d100.blows import Blow, Impact, attacker_costs, guard_roll, meet
from sarkad.d100.defences import defence_reads, screen, screen_reads
from sarkad.d100.legality import defence_refusal, equipment_reads, exchange_refusal
from sarkad.d100.locations import capped_wound, floor_reads
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import EMPTY_HANDED, Condition, Fighter


class Exchange(NamedTuple):
    """The two fighters afterwards, and how it went. `effect` is the condition inflicted."""

    attacker: Fighter
    target: Fighter
    steps: tuple[Step, ...]
    landed: bool
    wound: int
    effect: Condition | None
    attacker_cost: int
    target_cost: int


def exchange(
    attacker: Fighter,
    target: Fighter,
    action: Action,
    dice: Dice | Faces | None = None,
    rulings: Rulings = DEFAULT_RULINGS,
    extra_members: int = 0,
) -> Exchange:
    """Resolve an attack. `extra_members` counts only against a side that failed its courage."""
    bounds.one_of(action.kind, ATTACKS)
    if refusal := exchange_refusal(attacker, target, action):
        raise IllegalError(refusal)
    return Resolution(attacker, target, action, as_dice(dice), rulings).run(extra_members)


def defend(
    defender: Fighter, action: Action, blow: int, dice: Dice, rulings: Rulings, surprised: bool
) -> tuple[Step, ...]:
    """The defender's half alone, up to the wound: an attack of `blow` damage has succeeded."""
    if refusal := defence_refusal(defender, action, surprised):
        raise IllegalError(refusal)
    guard = guard_roll(defender, action, surprised, rulings)
    rolls = (guard.roll(dice.test("defence", guard)),) if guard else ()
    met, through = meet(defender, action, any(roll.passed for roll in rolls), rulings)
    if through:
        return *rolls, *met.steps, outcome.wound(defender, blow, screen(defender, action, rulings))
    return *rolls, *met.steps, *([_becomes(defender, action, met.effect)] if met.effect else [])


def _becomes(target: Fighter, action: Action, condition: Condition) -> Step:
    if action.aim:
        rule, ruling = action.location_type.rule, "limb-effect"
    else:
        rule, ruling = action.attack_type.rule, "knock-down"
    return Step(rule, "becomes", target.name, 0, (), (ruling,), condition)


def coming_rolls(
    attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra_members: int = 0
) -> dict[str, Check | None]:
    """The dice that this attack is sure to need, in order, each with its check if it has one."""
    blow = Blow(attacker, target, action, rulings, extra_members)
    checks = {"defence": blow.guard, "attack": blow.attack}
    efforts = (outcome.COSTS[key].die for key in attacker_costs(action))
    return {
        **{die: check for die, check in checks.items() if check},
        **{die: None for die in efforts if die},
    }


def exchange_reads(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> Reads:
    """All that an exchange depends on, whatever its dice, but for durability."""
    gauges = ("health", "energy", *death.tested_stats("adrenaline", rulings))
    may_force = action.force_wound is not False and action.struck
    return (
        Reads(gauges if attacker_costs(action) or may_force else (), gauges)
        | Reads(target=("weapon_kind",) if action.effect in EMPTY_HANDED else ())
        | equipment_reads(action.kind)
        | roll_reads(attacker, target, action, rulings)
        | damage_reads(attacker, target, action, rulings)
        | defence_reads(target, action, attacker.ambushing)
        | screen_reads(target, action, rulings)
        | floor_reads(action.aim, rulings)
        | Reads(switches=("energy_test",))
    )


class Resolution:
    """The scratch pad of one exchange that is known to be legal."""

    def __init__(
        self, attacker: Fighter, target: Fighter, action: Action, dice: Dice, rulings: Rulings
    ) -> None:
        self.attacker, self.target = attacker, target
        self.action, self.dice, self.rulings = action, dice, rulings
        self.steps: list[Step] = []

    def run(self, extra_members: int) -> Exchange:
        attacker, target, action = self.attacker, self.target, self.action
        if attacker.ambushing and action.kind != "spell":
            kind = "surprised-from-behind" if action.from_behind else "surprised"
            self.steps.append(Step("S3", kind, target.name, rulings=("ambush",)))
        blow = Blow(attacker, target, action, self.rulings, extra_members)
        try:
            throw = blow.throw(self.dice)
            self.steps += blow.rolls(throw)
            return self.suffer(blow.impact(throw))
        except AnswerNeeded as question:
            question.steps = tuple(self.steps)
            raise

    def suffer(self, impact: Impact) -> Exchange:
        """The rest of the exchange, once its rolls are made."""
        attacker, target = self.attacker, self.target
        costs, wound, effect = impact.costs, 0, None
        self.steps += impact.steps
        if impact.wound:
            wound, limits = capped_wound(target, impact.aim, impact.wound, self.rulings)
            self.steps += limits
        elif impact.held and (wound := self._forced_wound(impact)):
            costs += ("forced-wound",)
        if wound:
            self.target = self._note(outcome.take_wound(target, wound))
        takes = impact.effect not in EMPTY_HANDED or target.weapon_in_hand
        if impact.effect and takes and not target.is_down:
            effect, self.target = impact.effect, self.target.having(impact.effect)
            self.steps.append(_becomes(target, self.action, effect))
        paid = self._pay(costs) if costs else (0, 0)
        for slot in impact.worn:
            self.target = self._note(outcome.wear(self.target, slot))
        if not self.target.health:
            self.target = self._cheat_death(target, self.target, "adrenaline", impact.landed)
            effect = effect if effect in self.target.conditions else None
        attacker = self._cheat_death(attacker, self.attacker, "own_adrenaline", False)
        steps = tuple(self.steps)
        return Exchange(attacker, self.target, steps, impact.landed, wound, effect, *paid)

    def tire(self, costs: Iterable[str]) -> Fighter:
        """The attacker alone, after an attack that incurred these keys of `outcome.COSTS`."""
        before = self.attacker
        self._pay(costs)
        return self._cheat_death(before, self.attacker, "own_adrenaline", False)

    def _note(self, change: tuple[Fighter, tuple[Step, ...]]) -> Fighter:
        self.steps += change[1]
        return change[0]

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

    def _pay(self, costs: Iterable[str]) -> tuple[int, int]:
        """What the attacker and the defender owed."""
        defender: tuple[Term, ...] = ()
        attacker: tuple[Term, ...] = ()
        own = theirs = 0
        for key in costs:
            cost = outcome.COSTS[key]
            points = self.dice.roll(cost.die) if cost.die else self.rulings.numbers.of(cost.points)
            term = (Term(key, -points),) if points else ()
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
            return self._note(death.settle(fighter, struck))
        retest = die == "own_adrenaline" and "adrenaline" in before.conditions
        if fighter.health > 0 and not retest:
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
