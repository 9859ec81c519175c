"""The chance of winning from every pair of states, by value iteration.

The attacker takes the best attack, the target then takes the best defence, and the attacker then
decides whether to force a wound. A draw or an endless duel is worth a half to each.
"""

from array import array
from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from sarkad import d100
from sarkad.core.rulings import Rulings
from sarkad.core.work import Stages, between
from sarkad.d100.legality import action_refusal
from sarkad.odds.expert.fates import IDLE, Part
from sarkad.odds.expert.grid import Detail, Grid, Mode, State
from sarkad.odds.expert.lanes import ONE, Lanes, Mix
from sarkad.odds.expert.moves import OUT, Footing, Hit, Side
from sarkad.odds.expert.spells import certain_wound
from sarkad.odds.repertoire import blow_state

MOST_ROUNDS = 150
# Most choices are never the best. They are looked at again only after this many more rounds.
FIRST_REVIEW, REVIEW_GROWTH = 2, 2
_LISTING, _USUAL_ROUNDS = 0.5, 10  # for the progress alone
_LAST_BREATH = frozenset({"adrenaline", "risen"})

# An attack is a mask of those who can make it, and its defences. A defence is a mix, or two if
# the wound can be forced.
_Attack = tuple[int, list[list[Mix]]]
# A mode to plan for beyond those that play reaches: whose it is, and whether as they act.
Seed = tuple[int, bool, Mode]


class TurnValues:
    """`values` has a row for each state of the target, and a lane for each of the actor's."""

    def __init__(self, actor: Side, target: Side) -> None:
        self.actor, self.target = actor, target
        self.values: list[int] = []
        self._groups: dict[Hashable, tuple[int, d100.Fighter]] = {}
        self._group_of: list[int | None] = [None]
        # For each effort, then each state that it may leave the target in, a place in the outlooks.
        self._efforts: dict[Part, dict[int, int]] = {IDLE: {}}
        self._next_place = count()
        self._spent: list[list[Mix]] = []
        self._spared: list[Mix] = [Mix({})]
        self._attacks_of: list[dict[Hashable, tuple[set[int], list[list[Mix]]]]] = [{}]
        self._listed: list[int] = [0]  # how many groups each row has the attacks of

    def _group(self, state: State) -> int | None:
        """Attackers whose blows are alike are worked out together."""
        fighter = self.actor.grid.fighter(state)
        if action_refusal(fighter, "natural"):
            return None
        rows = self.actor.grid.rulings.conditions
        key = blow_state(
            fighter.without(*[k for k in fighter.conditions if not rows[k].attack_roll])
        )
        return self._groups.setdefault(key, (len(self._groups), fighter))[0]

    def _struck(self, state: State) -> d100.Fighter:
        """The target, less the conditions that change no blow at them."""
        fighter, house = self.target.grid.fighter(state), self.target.grid.rulings.house
        unfelt = {row.key for row in house.conditions if not row.defence_roll}
        return fighter.keeping(fighter.conditions - unfelt - _LAST_BREATH)

    def _mix(self, hit: Hit) -> Mix:
        shares = {}
        for effort, numbers in hit.shares.items():
            places = self._efforts.setdefault(effort, {})
            for number, share in numbers.items():
                if number not in places:
                    places[number] = next(self._next_place)
                shares[places[number]] = share
        return Mix(shares)

    def list_moves(self) -> Iterator[None]:
        """For the states that are new since the last call. It yields once for each."""
        actor, target = self.actor, self.target
        self._group_of += map(self._group, actor.acting.all[len(self._group_of) :])
        for row, state in enumerate(target.waiting.all):
            footing = Footing(target, state)  # not kept: each is listed once
            if row == len(self._attacks_of):
                self._spared.append(self._mix(footing.spared()))
                self._attacks_of.append({})
                self._listed.append(0)
            for group, attacker in list(self._groups.values())[self._listed[row] :] if row else ():
                for choice in target.faces(attacker, self._struck(state)):
                    strikes = choice.strikes
                    alike = tuple([each.outcomes for each in strikes])
                    if (attack := self._attacks_of[row].get(alike)) is None:
                        mixes = [[*map(self._mix, footing.hits(each))] for each in strikes]
                        attack = self._attacks_of[row][alike] = set(), mixes
                    attack[0].add(group)
                self._listed[row] += 1
                yield
        self._spent += [[Mix({})] for _new in range(len(self._spent), len(self._efforts))]
        for effort, spent in zip(self._efforts, self._spent, strict=True):
            for lane in range(len(spent), len(self._group_of)):
                able = effort is IDLE or self._group_of[lane] is not None
                footing = Footing(actor, actor.acting.all[lane])
                spent.append(Mix(footing.spend(effort)[0] if able else {}))
                yield

    def begin(self) -> None:
        actor, groups = self.actor, self._group_of
        self.lanes = lanes = Lanes(len(groups))
        masks = [lanes.mask([each == n for each in groups]) for n in range(len(self._groups))]
        self._attacks: list[list[_Attack]] = [
            [(sum([masks[n] for n in able]), mixes) for able, mixes in row.values()]
            for row in self._attacks_of
        ]
        rising = (
            (n, actor.at(state).spend(IDLE)[1]) for n, state in enumerate(actor.acting.all) if n
        )
        self._rising = [(lane, Mix(shares)) for lane, shares in rising if shares]
        self._useful = list(self._attacks)
        self.values = [lanes.row([ONE // 2, *[ONE] * (lanes.count - 1)])]
        self.values += [lanes.row([0, *[ONE // 2] * (lanes.count - 1)])] * (len(self._attacks) - 1)

    def _outlooks(self, other: "TurnValues") -> Stages[list[int]]:
        """For each effort and each state that the target may be left in, the actor's chances."""
        theirs = other.lanes
        ours = [theirs.each * ONE - row for row in other.values]
        outlooks = [0] * sum(map(len, self._efforts.values()))
        for places, mixes in zip(self._efforts.values(), self._spent, strict=True):
            rows = [theirs.rescaled(mix.of(ours)) if mix.weights else 0 for mix in mixes]
            for place, column in zip(places.values(), theirs.columns(rows, places), strict=True):
                outlooks[place] = column
            yield 0.0
        return outlooks

    def improve(self, other: "TurnValues", review: bool, settled: float) -> Stages[bool]:
        """Look one turn further, and say whether any chance has moved by more than `settled`."""
        outlooks = yield from self._outlooks(other)
        lanes, values = self.lanes, [self.values[OUT]]
        for row in range(1, len(self._attacks)):
            best = self._spared[row].of(outlooks)
            if review:
                best = self._review(row, best, outlooks)
            else:
                for least, defences in self._useful[row]:
                    for mixes in defences:
                        least = lanes.lower(least, self._worth(mixes, outlooks))
                    best = lanes.higher(best, least)
            values.append(lanes.rescaled(best))
            if not row % 16:
                yield 0.0
        if self._rising:
            rows, columns = Lanes(len(values) - 1), lanes.columns(values[1:])
            for lane, mix in self._rising:
                columns[lane] += rows.rescaled(mix.of(columns))
            values[1:] = rows.columns(columns)
        margin, before, self.values = lanes.each * round(settled * ONE), self.values, values
        return not all(
            lanes.covers(old + margin, new) and lanes.covers(new + margin, old)
            for old, new in zip(before, values, strict=True)
        )

    def _worth(self, mixes: list[Mix], outlooks: list[int]) -> int:
        worth = mixes[0].of(outlooks)
        return self.lanes.higher(worth, mixes[1].of(outlooks)) if len(mixes) > 1 else worth

    def _review(self, row: int, best: int, outlooks: list[int]) -> int:
        """Try every attack and defence. Those that count go first, so the rest are cut short."""
        lanes, useful, counted, idle = self.lanes, [], [], []
        for attack in self._attacks[row]:
            able, defences = attack
            least, kept = able, []
            for mixes in tuple(defences):
                if (lower := lanes.lower(least, self._worth(mixes, outlooks))) is not least:
                    least = lower
                    kept.append(mixes)
                    defences.insert(0, defences.pop(defences.index(mixes)))
                    if lanes.covers(best, least):
                        idle.append(attack)
                        break
            else:
                best = lanes.higher(best, least)
                useful.append((able, kept))
                counted.append(attack)
        self._attacks[row], self._useful[row] = [*reversed(counted), *idle], useful
        return best


class Values(NamedTuple):
    """`chances[n]` is for fighter `n`'s turn, flat: row after row of `TurnValues.values`."""

    sides: list[Side]
    chances: list["array[int]"]

    def chance(self, places: tuple[int, int], actor: d100.Fighter, other: d100.Fighter) -> float:
        """The actor's, as their turn opens. `places` are theirs and the other's in `sides`."""
        own, theirs, chances = self.sides[places[0]], self.sides[places[1]], self.chances[places[0]]
        # What the plan never gives them, such as a stance, it takes no account of.
        if not actor.conditions <= own.acting.conditions:
            actor = actor.keeping(actor.conditions & own.acting.conditions)
        if not other.conditions <= theirs.waiting.conditions:
            other = other.keeping(other.conditions & theirs.waiting.conditions)
        lanes, width, total = own.acting.around(own.grid.state(actor)), len(own.acting.all), 0.0
        for row, p in theirs.waiting.around(theirs.grid.state(other)):
            for lane, q in lanes:
                total += chances[row * width + lane] * p * q
        return total / ONE


def solve(
    sheets: tuple[d100.Fighter, ...], rulings: Rulings, detail: Detail, seeds: frozenset[Seed]
) -> Stages[Values]:
    """`sheets` are both fighters, reduced, or a single one who faces their twin."""
    sides = [
        Side(Grid(sheet, rulings, detail, certain_wound(foe, sheet, rulings)))
        for sheet, foe in zip(sheets, reversed(sheets), strict=True)
    ]
    for side in sides:
        if rested := side.grid.state(side.grid.sheet):
            side.acting.add(rested[0])
            side.waiting.add(rested[0])
    for place, acts, mode in sorted(seeds, key=repr):
        for each, _share in sides[place].grid.modes(mode):
            (sides[place].acting if acts else sides[place].waiting).add(each)
    turns = [
        TurnValues(actor, target) for actor, target in zip(sides, reversed(sides), strict=True)
    ]
    listed, before = 0, -1
    while listed != before:
        before = listed
        for turn in turns:
            for _state in turn.list_moves():
                listed += 1
                yield _LISTING * listed / (listed + 500)
    for turn in turns:
        turn.begin()
    moving, review_at, gap = True, 0, FIRST_REVIEW
    for round_ in range(MOST_ROUNDS):
        review, moving = round_ >= review_at or not moving, False
        if review:
            review_at, gap = round_ + gap, gap * REVIEW_GROWTH
        progress = _LISTING + (1 - _LISTING) * round_ / (round_ + _USUAL_ROUNDS)
        for turn, other in zip(turns, reversed(turns), strict=True):
            moving |= yield from between(
                progress, progress, turn.improve(other, review, detail.settled)
            )
        if review and not moving:
            break
    for side in sides:
        side.close()
    return Values(sides, [turn.lanes.flat(turn.values) for turn in turns])
