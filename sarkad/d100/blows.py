"""An attack up to its wound (S1, S17 to S20): all that health and energy have no bearing on."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from sarkad.core.dice import Dice
from sarkad.core.house_rows import Face
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check, Step
from sarkad.d100 import outcome, verdicts
from sarkad.d100.actions import Action, Location
from sarkad.d100.attacks import attack_roll, automatic_success, damage
from sarkad.d100.conditions import Effect, inflicted, suffered
from sarkad.d100.defences import blocking_slot, defence_roll, screen, shrugs_off, stops
from sarkad.d100.outcome import COSTS, Cost
from sarkad.d100.sheet import Fighter, Slot
from sarkad.d100.verdicts import AUTOMATIC, UNDEFENDED, Throw, Verdict, reading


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


@lru_cache(maxsize=1_024)
def _token(_figures: Hashable) -> object:
    """Stands for them, and is far quicker to compare."""
    return object()


class Thrust:
    """The attacker's half of a blow, which is the same against every defence.

    `action` has been `cast_by` them. `strike` is the attack roll, or why there is none.
    """

    def __init__(
        self, attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra: int = 0
    ) -> None:
        self.attacker, self.target, self.action, self.rulings = attacker, target, action, rulings
        self.row = action.attack_type(rulings)
        self.strike = automatic_success(target, action, rulings) or attack_roll(
            attacker, target, action, rulings, extra
        )
        self.check = self.strike if isinstance(self.strike, Check) else None
        self.reading = reading(self.check) if self.check else AUTOMATIC
        self.costs = tuple(attacker_costs(action, rulings))
        self._dealt: dict[Face | None, Step] = {}
        self._effects: dict[Face | None, tuple[Effect, ...]] = {}

    def face(self, place: int | None) -> Face | None:
        return None if place is None else self.rulings.house.faces[place]

    def damage(self, face: Face | None) -> Step:
        if face not in self._dealt:
            self._dealt[face] = damage(self.attacker, self.target, self.action, self.rulings, face)
        return self._dealt[face]

    @cached_property
    def hits(self) -> list[tuple[int, int]]:
        """Each damage that it can deal, with the number of dice that deal it."""
        spans = [each for each in self.reading.spans if each.passes and self.row.is_blow]
        return [(self.damage(self.face(each.face)).value, each.dice) for each in spans]

    @cached_property
    def likeness(self) -> object:
        """The same for those that do the same once the dice are read, whatever their roll."""
        faces = self.rulings.house.faces if self.check else ()
        dealt = [(self.damage(each).value, self.effects(each)) for each in (None, *faces)]
        where = self.action.aim, self.action.piece
        return _token((self.row, where, self.costs, *dealt, *map(self.suffers, faces)))

    def effects(self, face: Face | None) -> tuple[Effect, ...]:
        if face not in self._effects:
            self._effects[face] = inflicted(self.attacker, self.action, self.rulings, face)
        return self._effects[face]

    def suffers(self, face: Face) -> tuple[Effect, ...]:
        return tuple([e for e in suffered(face, self.rulings) if e.takes_on(self.attacker)])


class Parry:
    """The target's half of a blow, which is the same whoever makes that `action`.

    Once its `check` has passed it `stops` the attack, or `shrugs` it off, or only screens.
    """

    def __init__(
        self, target: Fighter, action: Action, check: Check | None, rulings: Rulings
    ) -> None:
        self.target, self.action, self.check = target, action, check
        self.reading = reading(check) if check else UNDEFENDED
        self.screen = screen(target, action, rulings)
        self.stops, self.shrugs = stops(target, action, rulings), shrugs_off(action, rulings)
        # How many dice leave a hit to meet the screen.
        self.through = self.reading.total - self.reading.passing * (self.stops or self.shrugs)
        self.worn: tuple[Slot, ...] = (
            (blocking_slot(target, action.block_with),) if action.defence_type.with_item else ()
        )

    @cached_property
    def likeness(self) -> object:
        """The same for those that do the same once the dice are read, whatever their roll."""
        cover = self.screen.value, self.screen.is_armour
        return _token((self.check is None, self.stops, self.shrugs, self.worn, cover))


class Blow:
    """A legal attack whose dice are still to roll. It can be rolled any number of times."""

    def __init__(
        self, attacker: Fighter, target: Fighter, action: Action, rulings: Rulings, extra: int = 0
    ) -> None:
        action = action.cast_by(attacker)
        guard = guard_roll(target, action, attacker.ambushing, rulings)
        thrust = Thrust(attacker, target, action, rulings, extra)
        self._join(thrust, Parry(target, action, guard, rulings))

    @classmethod
    def of(cls, thrust: Thrust, parry: Parry) -> Self:
        blow = cls.__new__(cls)
        blow._join(thrust, parry)
        return blow

    def _join(self, thrust: Thrust, parry: Parry) -> None:
        self.thrust, self.attacker, self.row = thrust, thrust.attacker, thrust.row
        self.parry, self.target, self.action = parry, parry.target, parry.action
        self.rulings, self.guard = thrust.rulings, parry.check
        self.strike, self.attack = thrust.strike, thrust.check
        self._impacts: dict[Verdict, Impact] = {}

    def throw(self, dice: Dice) -> Throw:
        return verdicts.throw(self.guard, self.attack, dice)

    def rolls(self, throw: Throw) -> list[Step]:
        steps = [self.guard.roll(throw[0])] if self.guard else []
        steps.append(self.strike.roll(throw[1]) if isinstance(self.strike, Check) else self.strike)
        if self.attack and (face := self.attack.face(throw[1])):
            steps.append(
                Step("H1", "face", self.attacker.name, throw[1], (), (face.key.cited,), face.key)
            )
        return steps

    def impact(self, throw: Throw) -> Impact:
        return self.impact_of(verdicts.verdict(self.parry.reading, self.thrust.reading, throw))

    def impact_of(self, verdict: Verdict) -> Impact:
        if (impact := self._impacts.get(verdict)) is None:
            impact = self._impacts[verdict] = self.decided(*verdict)
        return impact

    def decided(
        self, defended: bool, hit: bool, outrolled: bool = False, place: int | None = None
    ) -> Impact:
        """The impact of a `Verdict`."""
        costs, face = self.thrust.costs, self.thrust.face(place)
        if outrolled:
            costs = (COSTS["outrolled"], *costs)
        if self.guard and hit and not defended:
            costs = (COSTS["failed-defence"], *costs)
        suffers = self.thrust.suffers(face) if face else ()
        return self._meet(defended, face, costs, suffers) if hit else Impact(costs, suffers=suffers)

    def damage(self, face: Face | None = None) -> Step:
        return self.thrust.damage(face)

    def _meet(
        self,
        defended: bool,
        face: Face | None,
        costs: tuple[Cost, ...],
        suffers: tuple[Effect, ...],
    ) -> Impact:
        """The target against an attack that has succeeded."""
        parry, action, attack = self.parry, self.action, self.row
        row, name, worn = action.defence_type, self.target.name, parry.worn
        if defended and parry.stops:
            cited = () if attack.is_blow else (attack.source,)
            stopped = Step(row.rule, "stopped", name, 0, (), cited, action.defence)
            return Impact(costs, worn, suffers=suffers, steps=(stopped,))
        effects = self.thrust.effects(face)
        if not attack.is_blow:
            return Impact(costs, worn, heal=attack.heal, effects=effects, suffers=suffers)
        if (piece := action.piece) and not attack.bare_handed:
            worn += (piece,)
        steps: tuple[Step, ...] = ()
        if defended and row.passing == "endures":
            kind = "shrugged-off" if parry.shrugs else "endured"
            steps = (Step(row.rule, kind, name, 0, (), (self.rulings.cite("endure_success"),)),)
        elif defended:
            steps = (Step(row.rule, "only-screens", name, rulings=row.rulings),)
        if defended and parry.shrugs:
            return Impact(costs, worn, landed=True, suffers=suffers, steps=steps)
        dealt, cover = self.damage(face), parry.screen
        wound = outcome.wound(self.target, dealt.value, cover)
        return Impact(
            costs,
            worn,
            landed=True,
            aim=action.aim,
            wound=wound.value,
            held=not wound.value and cover.is_armour and cover.value > 0,
            effects=effects if wound.value else (),
            suffers=suffers,
            steps=(*steps, dealt, wound),
        )
