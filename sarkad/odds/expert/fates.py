"""What a turn does to one fighter.

Once an attack's rolls are made, neither fighter's fate depends on the other's gauges. So each is
run through the engine alone, facing a dummy. The engine runs once for all the states that differ
only by health and energy which the turn cannot reach, or by wear.
"""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import NamedTuple

from sarkad import d100
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.dice import Dice
from sarkad.core.numbers import Numbers
from sarkad.core.order import TurnOrder
from sarkad.core.steps import Step
from sarkad.d100.blows import Impact
from sarkad.d100.legality import action_refusal
from sarkad.d100.locations import cap
from sarkad.d100.outcome import COSTS, Cost, wear
from sarkad.d100.sheet import EMPTY_HANDED, Slot
from sarkad.odds.expert.grid import OTHER, OWN, Grid, Mode, State, Wear
from sarkad.odds.explore import explore

MOST_RUNS = 4_096
FORCED = COSTS["forced-wound"]

_PLENTY = 10**9
_DUMMY = d100.Fighter("dummy", MAX_NUMBER, energy=MAX_NUMBER)
_TURNS = {True: TurnOrder((0, 1), (0, 1)), False: TurnOrder((1, 0), (1, 0))}
# Once there is an impact, the rest of a turn is the same for any attack.
_STRIKING = {forced: d100.Action("natural", force_wound=forced) for forced in (False, True)}
_IDLE = d100.Action("survive"), d100.Action("pick-up"), d100.Action("pass")


class Part:
    """A fighter's part in a turn, as the one who `acts` or as the target.

    With no `impact`, it is a turn of theirs with no attack. There is one object for each, so that
    it is quick to look up.
    """

    def __init__(self, impact: Impact | None, acts: bool, forced: bool) -> None:
        self.impact, self.acts, self.forced = impact, acts, forced
        effects = impact.effects if impact else ()
        self.disarms = any(each.condition in EMPTY_HANDED for each in effects)
        self.heals = bool(impact and impact.heal)

    @cached_property
    def forcing(self) -> "Part":
        """The attacker's, with the price of a forced wound."""
        assert self.impact
        return part(self.impact._replace(costs=(*self.impact.costs, FORCED)), True)


@lru_cache(maxsize=MOST_RUNS)
def part(impact: Impact, acts: bool, forced: bool = False) -> Part:
    return Part(impact, acts, forced)


IDLE = Part(None, True, False)


def _owed(costs: tuple[Cost, ...], payer: str, numbers: Numbers) -> tuple[Cost, ...]:
    """What one of the two pays, with the points in one sum: their reasons change nothing."""
    own = [cost for cost in costs if cost.payer in (payer, "both")]
    points = sum([numbers.of(cost.points) for cost in own if not cost.die])
    return (*[Cost("points", payer, points)] * bool(points), *[cost for cost in own if cost.die])


def effort_of(impact: Impact, numbers: Numbers) -> Part:
    """What an attack does to the attacker."""
    return part(Impact(_owed(impact.costs, "attacker", numbers), suffers=impact.suffers), True)


class Shock:
    """What an attack does to its target. As with a `Part`, there is one object for each."""

    def __init__(self, impact: Impact, owed: tuple[Cost, ...] = ()) -> None:
        self.wound, self.aim = impact.wound, impact.aim
        self.worn, self.held = impact.worn, impact.held
        self._impact = impact._replace(costs=owed, aim=None, worn=())
        self._parts: dict[tuple[int, bool], Part] = {}

    def part(self, wound: int, forced: bool) -> Part:
        """With that wound instead, and no floor."""
        if (known := self._parts.get((wound, forced))) is None:
            impact = self._impact._replace(wound=wound, held=forced)
            known = self._parts[wound, forced] = part(impact, False, forced)
        return known


_shock = lru_cache(maxsize=MOST_RUNS)(Shock)
UNTOUCHED = _shock(Impact())


class Fate(NamedTuple):
    """What comes of a turn for one fighter, by whether a wound was forced or they act again."""

    states: dict[tuple[bool, State], float]
    lost: float  # health and energy together
    falls: float


class _End(NamedTuple):
    """One outcome of a run. A fighter who is out of play has no `mode`."""

    chance: float
    marked: bool
    mode: Mode | None
    health: int
    energy: int
    down: bool


class Fates:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._runs: dict[Hashable, list[_End]] = {}
        self._reaches: dict[tuple[Mode, Part], int] = {}
        self._caps: dict[Hashable, int] = {}
        self._worn: dict[tuple[Wear, tuple[Slot, ...]], Wear] = {}

    def shock(self, impact: Impact) -> Shock:
        costs = tuple([cost for cost in impact.costs if cost.payer != "attacker"])
        worn = tuple([slot for slot in impact.worn if slot in self.grid.followed])
        owed = _owed(costs, "defender", self.grid.rulings.numbers)
        return _shock(impact._replace(costs=costs, worn=worn, suffers=(), steps=()), owed)

    def idle(self, state: State) -> d100.Action:
        """A turn with no attack. The plan has no stance, which would double its size."""
        fighter = self.grid.fighter(state)
        return next(each for each in _IDLE if not action_refusal(fighter, each.kind))

    def acting(self, state: State, effort: Part) -> Fate:
        """Their own turn. An effort that heals or has effects is a spell on themselves."""
        assert state is not None
        return self._fate(state, effort, 0, state[3])

    def suffering(self, state: State, shock: Shock, forced: bool = False) -> Fate:
        assert state is not None
        _mode, health, energy, worn = state
        wound = shock.wound
        if shock.aim:
            most = self._cap(state, shock.aim)
            wound, forced = wound if wound < most else most, forced and most > 0
        if shock.worn:
            worn = self._worn_down(state, shock.worn)
        # All of the wound but its last point comes off first: the rest of the turn is the same.
        left = health or energy or 1
        taken = (wound if wound < left else left) - 1 if wound else 0
        return self._fate(state, shock.part(1 if wound else 0, forced), taken, worn)

    def _cap(self, state: State, aim: d100.Location) -> int:
        assert state is not None
        if (most := self._caps.get(key := (state[1], aim))) is None:
            step = cap(self.grid.fighter(state), aim, self.grid.rulings)
            most = self._caps[key] = step.value if step else _PLENTY
        return most

    def _worn_down(self, state: State, slots: tuple[Slot, ...]) -> Wear:
        assert state is not None
        if (worn := self._worn.get(key := (state[3], slots))) is None:
            fighter = self.grid.fighter(state)
            for slot in slots:
                fighter = wear(fighter, slot)[0]
            worn = self._worn[key] = self.grid.wear(fighter)
        return worn

    def _reach(self, mode: Mode, part: Part, worn: Wear) -> int:
        """More health and energy than the turn can take, or than anyone has if all of it counts."""
        if (reach := self._reaches.get((mode, part))) is None:
            reach = _PLENTY
            if mode.health is None and not part.heals and "adrenaline" not in mode.conditions:
                ends = self._run((mode, _PLENTY, _PLENTY, worn), part)
                reach = 1 + max([2 * _PLENTY - end.health - end.energy for end in ends])
            self._reaches[mode, part] = reach
        return reach

    def _fate(self, state: State, part: Part, taken: int, worn: Wear) -> Fate:
        assert state is not None
        mode, health, energy, before = state
        total = health + energy
        health, energy = (health - taken, energy) if health else (0, energy - taken)
        more_health = more_energy = 0
        if health >= (reach := self._reach(mode, part, before)):
            more_health, more_energy = health - reach, energy - reach if energy > reach else 0
        near = mode, health - more_health, energy - more_energy, before
        # There is no disarming someone whose weapon is broken.
        key = near[:3], part, part.disarms and tuple(map(bool, before))
        if (ends := self._runs.get(key)) is None:
            if len(self._runs) >= MOST_RUNS:
                self._runs.clear()
            ends = self._runs[key] = self._run(near, part)
        states: dict[tuple[bool, State], float] = {}
        lost = falls = 0.0
        for chance, marked, to, left, rested, down in ends:
            left, rested = left + more_health, rested + more_energy
            end = marked, to and (to, left, rested, worn)
            states[end] = states.get(end, 0.0) + chance
            lost, falls = lost + chance * (total - left - rested), falls + chance * down
        return Fate(states, lost, falls)

    def _run(self, state: State, part: Part) -> list[_End]:
        fight = d100.Fight((self.grid.fighter(state), _DUMMY), _TURNS[part.acts], self.grid.rulings)

        def play(dice: Dice) -> tuple[d100.Fight, tuple[Step, ...]]:
            if (impact := part.impact) is None:
                return fight.play(self.idle(state), dice)
            target = OTHER if part.acts and not (impact.heal or impact.effects) else OWN
            return fight.struck(target, _STRIKING[part.forced], impact, dice)

        odds, ends = explore(play, {"force": 1} if part.forced else None), []
        for (after, steps), weight in odds.outcomes:
            fighter = after.fighters[OWN]
            if part.acts:
                marked = after.active == OWN and not after.over
            else:
                marked = part.forced and any(step.kind == FORCED.key for step in steps)
            mode = to[0] if (to := self.grid.state(fighter)) else None
            gauges = fighter.health, fighter.energy
            ends.append(_End(weight / odds.total, marked, mode, *gauges, fighter.is_down))
        return ends
