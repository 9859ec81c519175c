"""One attack, from the defence roll to the adrenaline test (S1)."""

from collections.abc import Iterable
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.dice import AnswerNeeded, Dice, Faces, as_dice
from sarkad.core.errors import IllegalError
from sarkad.core.frozen import evolve
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Step, Term, total
from sarkad.d100 import death, outcome
from sarkad.d100.actions import ATTACKS, Action
from sarkad.d100.attacks import attack_roll, automatic_success, damage, damage_reads, roll_reads
from sarkad.d100.defences import (
    blocking_slot,
    defence_reads,
    defence_roll,
    screen,
    screen_reads,
    shrugs_off,
    stops,
)
from sarkad.d100.legality import defence_refusal, equipment_reads, exchange_refusal
from sarkad.d100.locations import capped_wound, floor_reads
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import EMPTY_HANDED, Condition, Fighter, Slot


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
    anyone = evolve(defender, ambushing=surprised)
    return Resolution(anyone, defender, action, dice, rulings).withstand(blow)


def _attacker_costs(action: Action) -> list[str]:
    """The keys of `outcome.COSTS` that are paid on the attempt."""
    return [cost for cost in (action.location_type.cost, ATTACKS[action.kind].cost) if cost]


def _guard(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> Check | None:
    if action.defence == "none":
        return None
    guard = defence_roll(target, action.defence, action.block_with, attacker.ambushing, rulings)
    return guard.plus(action.modifiers.get("defence", 0))


def _strike(
    attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra_members: int
) -> Check | Step:
    """The roll to make, or why there is none."""
    automatic = automatic_success(target, action, rulings)
    return automatic or attack_roll(attacker, target, action, rulings, extra_members)


def coming_rolls(
    attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra_members: int = 0
) -> dict[str, Check | None]:
    """The dice that this attack is sure to need, in order, each with its check if it has one."""
    checks = {
        "defence": _guard(attacker, target, action, rulings),
        "attack": _strike(attacker, target, action, rulings, extra_members),
    }
    efforts = (outcome.COSTS[key].die for key in _attacker_costs(action))
    return {
        **{die: check for die, check in checks.items() if isinstance(check, Check)},
        **{die: None for die in efforts if die},
    }


def exchange_reads(attacker: Fighter, target: Fighter, action: Action, rulings: Rulings) -> Reads:
    """All that an exchange depends on, whatever its dice, but for durability."""
    gauges = ("health", "energy", *death.tested_stats("adrenaline", rulings))
    may_force = action.force_wound is not False and action.struck
    return (
        Reads(gauges if _attacker_costs(action) or may_force else (), gauges)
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
        self.costs: list[str] = []
        self.worn: list[Slot] = []
        self.landed = False
        self.wound = 0
        self.effect: Condition | None = None
        self.paid = 0, 0

    def run(self, extra_members: int) -> Exchange:
        attacker, target = self.attacker, self.target
        try:
            self._resolve(*self._rolls(extra_members))
            self._pay()
            for slot in self.worn:
                self.target = self._note(outcome.wear(self.target, slot))
            self.target = self._cheat_death(target, self.target, "adrenaline", self.landed)
            self.attacker = self._cheat_death(attacker, self.attacker, "own_adrenaline", False)
        except AnswerNeeded as question:
            question.steps = tuple(self.steps)
            raise
        effect = self.effect if self.effect in self.target.conditions else None
        steps = tuple(self.steps)
        return Exchange(
            self.attacker, self.target, steps, self.landed, self.wound, effect, *self.paid
        )

    def tire(self, costs: Iterable[str]) -> Fighter:
        """The attacker alone, after an attack that incurred these keys of `outcome.COSTS`."""
        before, self.costs = self.attacker, list(costs)
        self._pay()
        return self._cheat_death(before, self.attacker, "own_adrenaline", False)

    def withstand(self, blow: int) -> tuple[Step, ...]:
        """The target alone, against an attack of `blow` damage that succeeds."""
        target, action = self.target, self.action
        if guard := _guard(self.attacker, target, action, self.rulings):
            self.steps.append(guard.roll(self.dice.test("defence", guard)))
        if self._gets_through(defended=guard is not None and self.steps[-1].passed):
            self.steps.append(outcome.wound(target, blow, screen(target, action, self.rulings)))
        return tuple(self.steps)

    def _note(self, change: tuple[Fighter, tuple[Step, ...]]) -> Fighter:
        self.steps += change[1]
        return change[0]

    def _rolls(self, extra_members: int) -> tuple[Step | None, Step]:
        attacker, target, action, dice = self.attacker, self.target, self.action, self.dice
        if attacker.ambushing and action.kind != "spell":
            kind = "surprised-from-behind" if action.from_behind else "surprised"
            self.steps.append(Step("S3", kind, target.name, rulings=("ambush",)))
        guard = _guard(attacker, target, action, self.rulings)
        strike = _strike(attacker, target, action, self.rulings, extra_members)
        defence: Step | None
        if isinstance(strike, Step):
            defence, attack = guard.roll(dice.test("defence", guard)) if guard else None, strike
        elif guard:
            defence_die, attack_die = dice.contest(guard, strike)
            defence, attack = guard.roll(defence_die), strike.roll(attack_die)
        else:
            defence, attack = None, strike.roll(dice.test("attack", strike))
        self.steps += [defence, attack] if defence else [attack]
        return defence, attack

    def _resolve(self, defence: Step | None, attack: Step) -> None:
        hit = attack.passed
        defended = defence is not None and defence.passed
        if defence and not defended and hit:
            self.costs.append("failed-defence")
        if defence and attack.threshold is not None:
            lowest = outcome.outrolled_from(defence.value, defence.threshold or 0)
            if lowest is not None and attack.value >= lowest:
                self.costs.append("outrolled")
        self.costs += _attacker_costs(self.action)
        if hit and self._gets_through(defended):
            self._strike_home()

    def _gets_through(self, defended: bool) -> bool:
        """Meet an attack that has succeeded, and say whether there is damage left to screen."""
        target, action = self.target, self.action
        if action.defence_type.with_item:
            self.worn.append(blocking_slot(target, action.block_with))
        if defended and stops(target, action):
            rule = action.defence_type.rule
            cited = ("knock-down",) if action.kind == "knock-down" else ()
            self.steps.append(Step(rule, "stopped", target.name, 0, (), cited, action.defence))
        elif action.kind == "knock-down" and action.effect:
            self._inflict(action.attack_type.rule, action.effect, "knock-down")
        else:
            return self._land(defended)
        return False

    def _land(self, defended: bool) -> bool:
        target, action, rulings = self.target, self.action, self.rulings
        row, self.landed = action.defence_type, True
        if (piece := action.piece) and not ATTACKS[action.kind].bare_handed:
            self.worn.append(piece)
        if defended and row.passing == "endures":
            shrugged = shrugs_off(action, rulings)
            kind = "shrugged-off" if shrugged else "endured"
            self.steps.append(
                Step(row.rule, kind, target.name, 0, (), (rulings.cite("endure_success"),))
            )
            return not shrugged
        if defended:
            self.steps.append(Step(row.rule, "only-screens", target.name, rulings=row.rulings))
        return True

    def _strike_home(self) -> None:
        target, action, rulings = self.target, self.action, self.rulings
        blow = damage(self.attacker, target, action, rulings)
        cover = screen(target, action, rulings)
        wound = outcome.wound(target, blow.value, cover)
        self.steps += [blow, wound]
        if wound.value:
            self.wound, limits = capped_wound(target, action.aim, wound.value, rulings)
            self.steps += limits
        elif cover.is_armour and cover.value > 0:
            self._offer_forced_wound()
        self.target = self._note(outcome.take_wound(target, self.wound))
        effect = action.effect if wound.value and not target.is_down else None
        if effect and (effect not in EMPTY_HANDED or target.weapon_in_hand):
            self._inflict(action.location_type.rule, effect, "limb-effect")

    def _offer_forced_wound(self) -> None:
        action = self.action
        points, _ = capped_wound(self.target, action.aim, outcome.FORCED_WOUND, self.rulings)
        if not points:
            return
        if action.force_wound is None:
            raise AnswerNeeded("force_wound")
        if action.force_wound:
            self.wound = points
            self.costs.append("forced-wound")
        kind = "forced-wound" if action.force_wound else "force-declined"
        self.steps.append(Step("S21", kind, self.attacker.name, self.wound, (), ("forced-wound",)))

    def _inflict(self, rule: str, condition: Condition, ruling: str) -> None:
        self.effect = condition
        self.target = self.target.having(condition)
        self.steps.append(Step(rule, "becomes", self.target.name, 0, (), (ruling,), condition))

    def _pay(self) -> None:
        defender: tuple[Term, ...] = ()
        attacker: tuple[Term, ...] = ()
        for key in self.costs:
            cost = outcome.COSTS[key]
            points = self.dice.roll(cost.die) if cost.die else self.rulings.numbers.of(cost.points)
            term = (Term(key, -points),) if points else ()
            if cost.payer != "attacker":
                defender += term
            if cost.payer != "defender":
                attacker += term
        self.paid = -total(attacker), -total(defender)
        self.target = self._note(outcome.pay(self.target, defender))
        self.attacker = self._note(outcome.pay(self.attacker, attacker))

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
