"""A choice's real chance, from duels that the engine plays out under all of the rules.

Both fighters choose by the plan. Luck is taken out of each duel's result: at every turn, the plan
says how much better or worse than the average the dice left the first fighter. That sum is 0 on
average whatever the plan believes, so a poor plan costs precision and never truth.
"""

from collections.abc import Hashable
from functools import partial
from itertools import product
from random import Random

from sarkad import d100
from sarkad.core.bounds import MAX_TURNS
from sarkad.core.dice import SIDES, Dice
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer, TurnOrder
from sarkad.core.work import Stages, between
from sarkad.odds.expert.duellist import Duellist
from sarkad.odds.expert.grid import OWN, seen
from sarkad.odds.expert.lookahead import EVEN, USUAL_STANCE, Outlook
from sarkad.odds.expert.moves import UnforeseenError
from sarkad.odds.expert.samples import Sample
from sarkad.odds.expert.strikes import look
from sarkad.odds.explore import explore
from sarkad.odds.repertoire import remember, wear_of
from sarkad.odds.spares import rearmed

MOST_POSITIONS = 4_096
# After this many turns in a row that could hurt nobody, the two are waiting for each other.
STANDOFF = 12
# Past `NEAR`, a choice holds for all gauges that share their leading bits. While both fighters
# have more health than `FAR`, the plan knows too little of their luck to pay for weighing it.
NEAR, FAR, _BITS = 128, 256, 4
# What a new choice and each new outcome cost, beside a turn that has been played before.
_CHOOSING, _EXPLORING = 50, 5
_A_STAGE = 200


class _Position:
    """`chance` is the first fighter's, or None if the plan does not have this position.

    It is the plan's, until the position is known to be `decided`: no die has a say from it on.
    """

    def __init__(self, fight: d100.Fight, chance: float | None) -> None:
        self.fight, self.chance, self.decided = fight, chance, fight.over
        self.choice: Outlook | None = None
        # By the dice that the choice costs: where it can lead, and how likely each is.
        self.ways: dict[_Price, _Ways] = {}


_Price = tuple[int, int] | None
_Ways = tuple[list[_Position], list[float]]


def _state(fighter: d100.Fighter) -> Hashable:
    drawn = fighter.spare_weapons and (fighter.weapon, fighter.spare_weapons)
    passing = fighter.conditions, fighter.timers, fighter.stance, fighter.ambushing
    return fighter.health, fighter.energy, fighter.survived, passing, wear_of(fighter), drawn


def _leading(gauge: int) -> int:
    spare_bits = gauge.bit_length() - _BITS if gauge > NEAR else 0
    return gauge >> spare_bits << spare_bits


def _roughly(fighter: d100.Fighter) -> Hashable:
    """Far from the end, a few points change no choice."""
    gauges = _leading(fighter.health), _leading(fighter.energy)
    return gauges, fighter.survived, fighter.timers, look(fighter)


def _entered(fighter: d100.Fighter, number: int | None, place: int) -> d100.Fighter:
    """As the fighter at `place` in a duel. `number` was their id, if it is known."""
    fighter = seen(fighter, number)
    timers = tuple([(key, Timer(place, t.turns)) for key, t in fighter.timers if t.owner == OWN])
    fighter = evolve(fighter, side=str(place), timers=timers)
    if "grounded" in fighter.conditions.difference(dict(timers)):
        return fighter.given("grounded", Timer(1 - place, 1))
    return fighter


def _prices(choice: Outlook) -> list[_Price]:
    """These two dice sway a duel too little for their luck to be worth taking out."""
    costs = choice.blow.odds.outcomes[0][0].costs if choice.blow else ()
    effort = SIDES["effort"] if any(cost.die for cost in costs) else 1
    force = SIDES["force"] if choice.action.force_wound else 1
    return [*product(range(1, effort + 1), range(1, force + 1))] if effort * force > 1 else [None]


def _luck(ways: _Ways, taken: _Position) -> float:
    mean = 0.0
    for position, weight in zip(*ways, strict=True):
        if position.chance is None or taken.chance is None:
            return 0
        mean += position.chance * weight
    return (taken.chance or 0) - mean


def _gauges(fight: d100.Fight) -> tuple[int, ...]:
    first, second = fight.fighters
    return first.health, first.energy, second.health, second.energy


class Playouts:
    """From the turn that `duellist` has worked out. The dice are seeded.

    `effort` counts the work done, in step with the time but the same on any machine.
    """

    def __init__(self, duellist: Duellist) -> None:
        self._duellist, self.effort = duellist, 0
        both, ids = (duellist.attacker, duellist.target), duellist.ids or (None, None)
        fighters = tuple(map(_entered, both, ids, (0, 1)))
        self._start = d100.Fight(fighters, TurnOrder((0, 1), (0, 1)), duellist.rulings)
        self._positions: dict[Hashable, _Position] = {}
        self._choices: dict[Hashable, Outlook] = {}

    def _position(self, fight: d100.Fight) -> _Position:
        if fight.over:
            return _Position(fight, EVEN if fight.winner is None else float(fight.winner == "0"))
        first, second = fight.fighters
        key = fight.active, _state(first), _state(second)
        if (position := self._positions.get(key)) is None:
            if len(self._positions) >= MOST_POSITIONS:
                for each in self._positions.values():
                    each.ways.clear()
                self._positions.clear()
            position = self._positions[key] = _Position(fight, self._duellist.reckoned(fight))
        return position

    def _choose(self, position: _Position) -> Stages[Outlook]:
        fight = position.fight
        if (armed := rearmed(fight.actor)) is not fight.actor:
            fight = position.fight = fight.with_fighter(fight.active, armed)
        far = max(_gauges(fight)) > NEAR
        key = far and (fight.active, *map(_roughly, fight.fighters))
        if known := self._choices.get(key):
            return known
        self.effort += _CHOOSING
        try:
            choice = self._duellist.later(fight)
        except UnforeseenError:
            choice = yield from Duellist.at(fight, 1 - fight.active).work
        return remember(self._choices, key, choice, MOST_POSITIONS) if far else choice

    def _ways(self, position: _Position, choice: Outlook, price: _Price) -> _Ways:
        if price not in position.ways:
            position.ways[price] = self._explored(position.fight, choice, price)
        return position.ways[price]

    def _explored(self, fight: d100.Fight, choice: Outlook, price: _Price) -> _Ways:
        action, target = choice.action, 1 - fight.active
        if blow := choice.blow:
            typed = price and {"effort": price[0], "force": price[1]}
            turns = [
                (explore(partial(fight.struck, target, action, impact), typed), n / blow.odds.total)
                for impact, n in blow.odds.outcomes
            ]
        else:
            action = evolve(action, target=fight.active) if choice.on_oneself else action
            turns = [(explore(partial(fight.play, action), {"stance": USUAL_STANCE}), 1)]
        ends = [(end, p * n / odds.total) for odds, p in turns for (end, _), n in odds.outcomes]
        self.effort += _EXPLORING * len(ends)
        return [self._position(end) for end, _p in ends], [p for _end, p in ends]

    def _rolled(self, fight: d100.Fight, choice: Outlook, dice: Dice) -> _Position | None:
        """Where a blow leads far from the end, if it has dice."""
        if not (blow := choice.blow) or min(each.health for each in fight.fighters) <= FAR:
            return None
        if len(blow.odds.outcomes) == 1:
            return None
        self.effort += _EXPLORING
        after = fight.struck(1 - fight.active, choice.action, blow.impact(blow.throw(dice)), dice)
        return self._position(after[0]) if after[0].over else _Position(after[0], None)

    def _duel(
        self, position: _Position, sample: Sample, seed: int, to_a_die: bool = False
    ) -> Stages[None]:
        """It adds to `sample`, unless it only goes as far as the first die."""
        chance, dice, pause = Random(seed), Dice(f"{seed}"), self.effort
        luck, quiet, rolls, since_a_die = 0.0, 0, sample.rolls, list[_Position]()
        for _turn in range(MAX_TURNS):
            if position.decided or quiet == STANDOFF:
                break
            if (choice := position.choice) is None:
                choice = position.choice = yield from self._choose(position)
            rolled, hurts = True, True
            if not (after := self._rolled(position.fight, choice, dice)):
                ways = self._ways(position, choice, price := chance.choice(_prices(choice)))
                after, rolled = chance.choices(*ways)[0], bool(price or ways[0][1:])
                luck += _luck(ways, after)
                hurts = any(_gauges(each.fight) != _gauges(position.fight) for each in ways[0])
            if rolled and to_a_die:
                return
            if rolled:
                since_a_die.clear()
            else:
                since_a_die.append(position)
            position, quiet = after, 0 if hurts else quiet + 1
            sample.turns, sample.rolls = sample.turns + 1, sample.rolls + rolled
            self.effort += 1
            if self.effort > pause:
                pause = self.effort + _A_STAGE
                yield 0.0
        result = (position.chance or 0) if position.decided else EVEN
        if position.decided or quiet == STANDOFF or rolls == sample.rolls:
            for each in since_a_die:
                each.chance, each.decided = result, True
        sample.add(result, luck)

    def _exactly(self, start: _Position, choice: Outlook, until: int) -> Stages[float | None]:
        """The chance, if no die has a say after this turn."""
        chances = []
        for price in _prices(choice):
            ways = self._ways(start, choice, price)
            for position in ways[0]:
                yield from self._duel(position, Sample(), 0, to_a_die=True)
                if not position.decided or self.effort > until:
                    return None
            won = sum([(each.chance or 0) * p for each, p in zip(*ways, strict=True)])
            chances.append(won / sum(ways[1]))
        return sum(chances) / len(chances)

    def measuring(self, choice: Outlook, margin: float, effort: int) -> Stages[Sample]:
        """Duels that open with `choice`, until it is known within `margin` or `effort` is spent."""
        start, sample = _Position(self._start, None), Sample()
        start.choice, done, until = choice, 0.0, self.effort + effort
        sample.exact = yield from self._exactly(start, choice, until)
        while sample.margin > margin and (self.effort < until or not sample.duels):
            spent = 1 - max(0, until - self.effort) / effort
            done = max(done, (margin / sample.margin) ** 2, spent)
            yield from between(done, done, self._duel(start, sample, sample.duels))
        return sample
