"""One fighter, reduced to a few levels of health and energy, and what a turn does to them.

Once an attack's rolls are made, neither fighter's fate depends on the other's gauges. So each is
run through the engine alone, facing a dummy.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from sarkad import d100
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.dice import Dice
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer, TurnOrder
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Step
from sarkad.d100.blows import Impact
from sarkad.d100.defences import blocking_slot
from sarkad.d100.legality import action_refusal
from sarkad.d100.locations import capped_wound
from sarkad.d100.outcome import COSTS, wear
from sarkad.d100.sheet import EMPTY_HANDED, LASTING, PIECES, SLOTS, Slot, Timers
from sarkad.odds.adviser import left_to_lose
from sarkad.odds.expert.spells import is_plain, useful
from sarkad.odds.explore import explore

# Pairs of health and energy, for each fighter. Time grows about as the square of this.
LEVELS = 21
LEAST_ENERGY_LEVELS = 3
# Wear is followed on one item, at the first of these sets of levels that reaches its durability.
WEAR_LEVELS = ((0, 3, 12), (0, 12, 48))
# A house condition's turns left are followed at levels this far apart.
TIMER_STEP = 3
# A fighter with at most this many states, counting wear point by point, is not reduced at all.
MOST_WHOLE = 64
MOST_REMEMBERED = 20_000
FORCED = COSTS["forced-wound"]

_DUMMY = d100.Fighter("dummy", MAX_NUMBER, energy=MAX_NUMBER)
# In the plan and in every timer that the expert sees, a fighter's id is `OWN`.
OWN, OTHER = 0, 1
_TURNS = {True: TurnOrder((0, 1), (0, 1)), False: TurnOrder((1, 0), (1, 0))}
# Once there is an impact, the rest of a turn is the same for any attack.
_STRIKING = {forced: d100.Action("natural", force_wound=forced) for forced in (False, True)}
_IDLE = d100.Action("survive"), d100.Action("pick-up"), d100.Action("pass")


class Detail(NamedTuple):
    """How finely a plan follows a fighter: see `LEVELS` and `WEAR_LEVELS`."""

    levels: int
    wear_levels: tuple[tuple[int, ...], ...]


DETAIL = Detail(LEVELS, WEAR_LEVELS)


class Mode(NamedTuple):
    """A fighter's state but for gauges and wear. `health` is theirs where the mode fixes it.

    `timers` are those that count their own turns. A fall that has none is the other's doing.
    """

    conditions: frozenset[str]
    survived: bool | None
    health: int | None
    timers: Timers

    def timed(self, key: str, turns: int) -> "Mode":
        """With that many turns left of one of its conditions, which has no timer yet."""
        if not turns:
            return self._replace(conditions=self.conditions - {key})
        return self._replace(timers=(*self.timers, (key, Timer(OWN, turns))))


# What a turn does to whoever plays it, or None for a turn with no attack and no spell.
Effort = Impact | None
_Play = Callable[[d100.Fight, Dice], tuple[d100.Fight, tuple[Step, ...]]]
Wear = tuple[int, ...]
# A mode, health, energy and wear. None is a fighter who is out of play.
State = tuple[Mode, int, int, Wear] | None


class Fate(NamedTuple):
    """What comes of a turn for one fighter, by whether a wound was forced or they act again."""

    states: dict[tuple[bool, State], float]
    lost: float  # health and energy together
    falls: float


def _levels(low: int, high: int, count: int) -> list[int]:
    """Closer together near the bottom, where each point counts most."""
    span = high - low
    if span < count:
        return list(range(low, high + 1))
    bent = [n / (count - 1) for n in range(count)]
    return [low + n + round((span + 1 - count) * share**1.7) for n, share in enumerate(bent)]


def _nearest(levels: Sequence[int], value: int) -> list[tuple[int, float]]:
    place = bisect_left(levels, value)
    if levels[place] == value:
        return [(value, 1.0)]
    below, above = levels[place - 1], levels[place]
    share = (value - below) / (above - below)
    return [(below, 1 - share), (above, share)]


def whole_states(fighter: d100.Fighter) -> int:
    wear = prod([left + 1 for left in fighter.durability.values()])
    return fighter.max_health * (fighter.max_energy + 1) * wear


def _is_small(fighter: d100.Fighter) -> bool:
    return whole_states(fighter) <= MOST_WHOLE


def timer_levels(sheet: d100.Fighter, turns: int) -> list[int]:
    """For a house condition that lasts so many turns, on a reduced sheet."""
    return [*range(0, turns, 1 if _is_small(sheet) else TIMER_STEP), turns]


def _followed(fighter: d100.Fighter) -> dict[Slot, int]:
    """What they block with if it wears, or else their best armour that does; and its top level."""
    wearing = {s: item for s in SLOTS if (item := fighter.item(s)) and item.durability}
    if _is_small(fighter):
        return {slot: item.durability or 0 for slot, item in wearing.items()}
    pieces = sorted(wearing.keys() & {*PIECES}, key=lambda s: (-wearing[s].defence, s))
    for slot in (each for each in (blocking_slot(fighter), *pieces) if each in wearing):
        for levels in WEAR_LEVELS:
            if (wearing[slot].durability or 0) <= levels[-1]:
                return {slot: levels[-1]}
    return {}


def reduced(fighter: d100.Fighter) -> d100.Fighter:
    """The sheet that the expert plans with: rested, nameless, and with little of its wear."""
    followed = _followed(fighter)
    for slot in SLOTS:
        if (item := fighter.item(slot)) and item.durability is not None:
            kept = evolve(item, durability=followed.get(slot), max_durability=None)
            fighter = fighter.with_item(slot, kept if item.durability else None)
    spells = useful(fighter.spells)
    if len(spells) == 1 and is_plain(spells[0]):
        spells = (evolve(spells[0], name="?"),)
    return evolve(
        fighter,
        name="?",
        side="?",
        player="",
        notes="",
        character="",
        health=fighter.max_health,
        energy=fighter.max_energy,
        conditions=fighter.conditions & LASTING,
        spare_weapons=(),
        spare_projectiles=(),
        spells=spells,
        stance=0,
        survived=None,
        ambushing=False,
        timers=(),
    )


def seen(fighter: d100.Fighter, number: int | None) -> d100.Fighter:
    """With the timers that count their own turns. `number` is their id, if it is known."""
    if not fighter.timers:
        return fighter
    own = [(k, t) for k, t in fighter.timers if t.owner == number or k not in fighter.CONDITIONS]
    return evolve(fighter, timers=tuple([(key, Timer(OWN, timer.turns)) for key, timer in own]))


def effort_of(impact: Impact) -> Impact:
    """The part of an impact that falls on the attacker."""
    costs = tuple([cost for cost in impact.costs if cost.payer != "defender"])
    return Impact(costs, suffers=impact.suffers)


def _armed(worn: Wear, impact: Impact) -> Hashable:
    """There is no disarming someone whose weapon is broken."""
    disarms = impact.effects and any(each.condition in EMPTY_HANDED for each in impact.effects)
    return disarms and tuple(map(bool, worn))


class Grid:
    def __init__(self, sheet: d100.Fighter, rulings: Rulings, levels: int = LEVELS) -> None:
        self.sheet, self.rulings, self.is_whole = sheet, rulings, _is_small(sheet)
        most, tops = MOST_WHOLE if self.is_whole else levels, sheet.durability
        self.energies = _levels(0, sheet.max_energy, max(LEAST_ENERGY_LEVELS, most // sheet.health))
        self.healths = _levels(1, sheet.max_health, most // len(self.energies))
        self.followed: list[Slot] = [slot for slot in SLOTS if slot in tops]
        self.wears: list[Sequence[int]] = [
            range(top + 1) if self.is_whole else next(w for w in WEAR_LEVELS if w[-1] == top)
            for top in (tops[slot] for slot in self.followed)
        ]
        self._sheets: dict[tuple[Mode, Wear], d100.Fighter] = {}
        self._fates: dict[Hashable, Fate] = {}
        # One copy of each: with many, the garbage collector's pauses would freeze a page.
        self._ends: dict[tuple[bool, State], tuple[bool, State]] = {}
        self._worn: dict[tuple[Wear, tuple[Slot, ...]], Wear] = {}

    def _wear(self, fighter: d100.Fighter) -> Wear:
        return tuple([item.durability or 0 for s in self.followed if (item := fighter.item(s))])

    def state(self, fighter: d100.Fighter) -> State:
        if not fighter.in_play:
            return None
        health, conditions = fighter.health, fighter.conditions
        fixed = health if health <= ("adrenaline" in conditions) else None
        timers = fighter.timers and tuple([each for each in fighter.timers if each[1].owner == OWN])
        mode = Mode(conditions, fighter.survived, fixed, timers)
        return mode, health, fighter.energy, self._wear(fighter)

    def states(self, mode: Mode) -> Iterator[State]:
        healths = self.healths if mode.health is None else [mode.health]
        return product([mode], healths, self.energies, product(*self.wears))

    def skips_turns(self, state: State) -> bool:
        """Whether it has a timer that is not followed turn by turn."""
        rows, timers = self.rulings.conditions, state[0].timers if state else ()
        return not self.is_whole and any(rows[key].turns > 1 for key, _timer in timers)

    def modes(self, mode: Mode) -> list[tuple[Mode, float]]:
        """Those around it whose timers are at a level. A turn's passing is a chance of dropping."""
        modes = [(mode._replace(timers=()) if mode.timers else mode, 1.0)]
        for key, timer in mode.timers:
            near = [(timer.turns, 1.0)]
            if key in self.rulings.house.rows:
                levels = timer_levels(self.sheet, self.rulings.conditions[key].turns)
                near = _nearest(levels, timer.turns)
            modes = [(each.timed(key, left), p * q) for each, p in modes for left, q in near]
        return modes

    def nearest(self, state: State, real: bool) -> list[tuple[State, float]]:
        """The levels around a state, weighted so as to keep its mean.

        In the plan, wear is a chance of dropping a level. But a `real` item is not partly broken.
        """
        if state is None:
            return [(None, 1.0)]
        mode, health, energy, worn = state
        healths = _nearest(self.healths, health) if mode.health is None else [(health, 1.0)]
        wears: list[tuple[Wear, float]] = [((), 1.0)]
        for levels, left in zip(self.wears, worn, strict=True):
            near = _nearest(levels, max(left, levels[1]) if real and left else left)
            wears = [((*each, level), p * q) for each, p in wears for level, q in near]
        return [
            ((m, h, e, w), p * q * r * s)
            for m, s in self.modes(mode)
            for h, p in healths
            for e, q in _nearest(self.energies, energy)
            for w, r in wears
        ]

    def fighter(self, state: State) -> d100.Fighter:
        assert state is not None
        mode, health, energy, worn = state
        if (mode, worn) not in self._sheets:
            sheet = evolve(
                self.sheet, conditions=mode.conditions, survived=mode.survived, timers=mode.timers
            )
            if "grounded" in mode.conditions.difference(dict(mode.timers)):
                sheet = sheet.given("grounded", Timer(OTHER, 1))
            for slot, left in zip(self.followed, worn, strict=True):
                item = sheet.item(slot)
                sheet = sheet.with_item(slot, item and evolve(item, durability=left))
            self._sheets[mode, worn] = sheet
        return evolve(self._sheets[mode, worn], health=health, energy=energy)

    def suffered(self, impact: Impact) -> Impact:
        """The part of an impact that falls on this fighter as its target."""
        costs = tuple([cost for cost in impact.costs if cost.payer != "attacker"])
        worn = tuple([slot for slot in impact.worn if slot in self.followed])
        return impact._replace(costs=costs, worn=worn, suffers=(), steps=())

    def idle(self, state: State) -> d100.Action:
        """A turn with no attack. The plan has no stance, which would double its size."""
        fighter = self.fighter(state)
        return next(each for each in _IDLE if not action_refusal(fighter, each.kind))

    def after_acting(self, state: State, effort: Effort) -> Fate:
        """Their own turn. An effort that heals or has effects is a spell on themselves."""
        assert state is not None

        def play(fight: d100.Fight, dice: Dice) -> tuple[d100.Fight, tuple[Step, ...]]:
            if effort is None:
                return fight.play(self.idle(state), dice)
            target = OWN if effort.heal or effort.effects else OTHER
            return fight.struck(target, _STRIKING[False], effort, dice)

        key = state[:3], effort, effort and _armed(state[3], effort)
        return self._whatever_the_wear(key, state[3], state, True, play)

    def after_suffering(self, state: State, impact: Impact, forced: bool) -> Fate:
        assert state is not None

        def play(fight: d100.Fight, dice: Dice) -> tuple[d100.Fight, tuple[Step, ...]]:
            return fight.struck(OWN, _STRIKING[forced], impact, dice)

        if (worn := self._worn.get((state[3], impact.worn))) is None:
            fighter = self.fighter(state)
            for slot in impact.worn:
                fighter = wear(fighter, slot)[0]
            worn = self._worn[state[3], impact.worn] = self._wear(fighter)
        key = state[:3], self._felt(state, impact, forced), forced, _armed(state[3], impact)
        return self._whatever_the_wear(key, worn, state, False, play, forced)

    def _felt(self, state: State, impact: Impact, forced: bool) -> Hashable:
        """Many impacts come to the same, once a floor or a lack of health has cut the wound."""
        wound = impact.wound
        if wound:
            target = self.fighter(state)
            capped = capped_wound(target, impact.aim, wound, self.rulings)[0]
            wound = min(capped, left_to_lose(target))
        given = [each.condition for each in impact.effects]
        return impact.costs, impact.landed, forced and impact.aim, wound, impact.heal, *given

    def _whatever_the_wear(
        self, key: Hashable, worn: Wear, state: State, acts: bool, play: _Play, forced: bool = False
    ) -> Fate:
        """Wear changes nothing else, so the engine runs once for all of its levels."""
        if (fate := self._fates.get(key)) is None:
            if len(self._fates) >= MOST_REMEMBERED:
                self.forget()
            fate = self._fates[key] = self._fate(state, acts, play, forced)
        states = {(mark, to and (*to[:3], worn)): p for (mark, to), p in fate.states.items()}
        return Fate(states, fate.lost, fate.falls)

    def forget(self) -> None:
        self._fates.clear()
        self._ends.clear()

    def _fate(self, state: State, acts: bool, play: _Play, forced: bool) -> Fate:
        before = self.fighter(state)
        fight = d100.Fight((before, _DUMMY), _TURNS[acts], self.rulings)
        odds = explore(lambda dice: play(fight, dice), {"force": 1} if forced else None)
        states: dict[tuple[bool, State], float] = defaultdict(float)
        lost = falls = 0.0
        for (after, steps), weight in odds.outcomes:
            fighter, chance = after.fighters[OWN], weight / odds.total
            if acts:
                marked = after.active == OWN and not after.over
            else:
                marked = forced and any(step.kind == FORCED.key for step in steps)
            end = marked, self.state(fighter)
            states[self._ends.setdefault(end, end)] += chance
            lost += chance * (before.health + before.energy - fighter.health - fighter.energy)
            falls += chance * fighter.is_down
        return Fate(states, lost, falls)
