"""One fighter, reduced to a few levels of health, energy and wear."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from sarkad import d100
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer
from sarkad.core.rulings import Rulings
from sarkad.d100.defences import blocking_slot, defence_roll
from sarkad.d100.sheet import LASTING, PIECES, SLOTS, Slot, Timers
from sarkad.odds.expert.spells import is_plain, useful
from sarkad.odds.spares import best_spare

LEAST_ENERGY_LEVELS = 3
# Past this many casts to bring a fighter down, their health is not parted cast by cast.
MOST_CASTS = 12
# A house condition's turns left are followed at levels this far apart.
TIMER_STEP = 3
# A fighter with at most this many states, counting wear point by point, is not reduced at all.
MOST_WHOLE = 64
# In the plan and in every timer that the expert sees, a fighter's id is `OWN`.
OWN, OTHER = 0, 1


class Detail(NamedTuple):
    """How finely a plan is worked out.

    Each fighter has that many `levels`: pairs of health and energy. Wear is followed on one item,
    at the first of the `wear_levels` that reaches its durability, and only for one who blocks
    better than they dodge by that `edge`. The plan is `settled` once no chance moves by more than
    that in a round.
    """

    levels: int
    wear_levels: tuple[tuple[int, ...], ...]
    edge: float
    settled: float


DETAIL = Detail(levels=15, wear_levels=((0, 1, 12),), edge=12, settled=0.004)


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


Wear = tuple[int, ...]
# A mode, health, energy and wear. None is a fighter who is out of play.
State = tuple[Mode, int, int, Wear] | None


def _levels(low: int, high: int, count: int) -> list[int]:
    """Closer together near the bottom, where each point counts most."""
    span = high - low
    if span < count:
        return list(range(low, high + 1))
    bent = [n / (count - 1) for n in range(count)]
    return [low + n + round((span + 1 - count) * share**1.7) for n, share in enumerate(bent)]


def _casts(health: int, wound: int) -> list[int]:
    """The least and the most health that takes each number of casts of a spell to bring down.

    With a level at each, no cast is mistaken for a chance of one more or one fewer.
    """
    if not wound or health > MOST_CASTS * wound:
        return []
    return [edge for top in range(wound, health, wound) for edge in (top, top + 1)]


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


def _followed(fighter: d100.Fighter, detail: Detail) -> dict[Slot, int]:
    """What they block with if it wears, or else their best armour that does; and its top level."""
    wearing = {s: item for s in SLOTS if (item := fighter.item(s)) and item.durability}
    if _is_small(fighter):
        return {slot: item.durability or 0 for slot, item in wearing.items()}
    rested = fighter.keeping(frozenset())
    if defence_roll(rested, "block").bonus - defence_roll(rested, "dodge").bonus < detail.edge:
        return {}
    pieces = sorted(wearing.keys() & {*PIECES}, key=lambda s: (-wearing[s].defence, s))
    for slot in (each for each in (blocking_slot(fighter), *pieces) if each in wearing):
        for levels in detail.wear_levels:
            if (wearing[slot].durability or 0) <= levels[-1]:
                return {slot: levels[-1]}
    return {}


def reduced(fighter: d100.Fighter, detail: Detail = DETAIL) -> d100.Fighter:
    """The sheet that the expert plans with: rested, nameless, and with little of its wear."""
    if spare := best_spare(fighter):
        # With another to draw, they never run out.
        held = fighter.weapon if fighter.weapon and fighter.unbroken("weapon") else spare
        fighter = evolve(fighter, weapon=evolve(held, durability=None))
    followed = _followed(fighter, detail)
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


class Grid:
    """`certain` is the wound that the other fighter's strongest spell does to this one."""

    def __init__(
        self, sheet: d100.Fighter, rulings: Rulings, detail: Detail = DETAIL, certain: int = 0
    ) -> None:
        self.sheet, self.rulings, whole = sheet, rulings, _is_small(sheet)
        most, tops = MOST_WHOLE if whole else detail.levels, sheet.durability
        self.energies = _levels(0, sheet.max_energy, max(LEAST_ENERGY_LEVELS, most // sheet.health))
        healths = _levels(1, sheet.max_health, most // len(self.energies))
        self.healths = sorted({*healths, *_casts(sheet.max_health, certain)})
        self.followed: list[Slot] = [slot for slot in SLOTS if slot in tops]
        self.wears: list[Sequence[int]] = [
            range(top + 1) if whole else next(w for w in detail.wear_levels if w[-1] == top)
            for top in (tops[slot] for slot in self.followed)
        ]
        self._sheets: dict[tuple[Mode, Wear], d100.Fighter] = {}

    def wear(self, fighter: d100.Fighter) -> Wear:
        return tuple([item.durability or 0 for s in self.followed if (item := fighter.item(s))])

    def state(self, fighter: d100.Fighter) -> State:
        if not fighter.in_play:
            return None
        health, conditions = fighter.health, fighter.conditions
        fixed = health if health <= ("adrenaline" in conditions) else None
        timers = fighter.timers and tuple([each for each in fighter.timers if each[1].owner == OWN])
        mode = Mode(conditions, fighter.survived, fixed, timers)
        return mode, health, fighter.energy, self.wear(fighter)

    def states(self, mode: Mode) -> Iterator[State]:
        healths = self.healths if mode.health is None else [mode.health]
        return product([mode], healths, self.energies, product(*self.wears))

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
