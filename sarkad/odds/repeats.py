"""The chance of bringing a target down by repeating one attack.

The attacker's health and energy change nothing about a blow until they drop. So the fight is
followed with a tireless attacker, who has every condition of the real one. The real one's gauges
are followed beside it, which spares trying every pair of the two.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod
from typing import Generic, NamedTuple, TypeVar

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.dice import SIDES, Dice
from sarkad.core.errors import IllegalError, SarkadError
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer, TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.work import Stages, finish
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.blows import Impact
from sarkad.d100.conditions import condition_columns, inflicted, suffered
from sarkad.d100.death import tested_stats
from sarkad.d100.exchanges import exchange_reads
from sarkad.d100.legality import could_block_with
from sarkad.d100.outcome import COSTS, Cost
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import EMPTY_HANDED
from sarkad.d100.turns import Turn
from sarkad.odds.explore import Odds, explore
from sarkad.odds.repertoire import WeighedBlow, blow_state

S = TypeVar("S", bound=Hashable)

MOST_REPEATS = 10
DOWN = -1
_PLENTY = 10**12
_PASS, _PICK_UP = d100.Action("pass"), d100.Action("pick-up")
# Weights are whole numbers out of every throw of every die, which is quicker than fractions.
_THROWS = prod(SIDES.values())
# What a cost's die shows is nothing to a tireless attacker: it is rolled for the real one.
_COST_DICE = {cost.die: 1 for cost in COSTS.values() if cost.die}
_BYSTANDER = d100.Fighter("?", bounds.MAX_NUMBER, energy=bounds.MAX_NUMBER)


class _Toll(NamedTuple):
    """What one turn takes from the attacker: its costs, and the losses of the `conditions`."""

    attacks: bool
    costs: tuple[Cost, ...]
    conditions: tuple[str, ...]


class _States(Generic[S]):
    """Numbers each state once, since comparing fights is slow."""

    def __init__(self, first: S) -> None:
        self.states, self._numbers = [first], {first: 0}

    def number(self, state: S) -> int:
        if (number := self._numbers.setdefault(state, len(self.states))) == len(self.states):
            self.states.append(state)
        return number


def _tireless(fight: d100.Fight, number: int) -> d100.Fight:
    actor = fight.fighters[number]
    if actor.health == actor.energy == _PLENTY:
        return fight
    actor = evolve(actor.without("adrenaline", "risen"), health=_PLENTY, energy=_PLENTY)
    return fight.with_fighter(number, actor)


def _again(action: d100.Action) -> Iterator[d100.Action]:
    """`action`, then with the defences left to a target who can no longer make that one."""
    yield action
    if action.defence != "none":
        yield replace(action, block_with=None)
        for defence, row in DEFENCE_TYPES.items():
            if row.roll and row.when_trapped:
                yield replace(action, defence=defence, block_with=None)
        yield replace(action, defence="none", block_with=None)


def _suffered(action: d100.Action, rulings: Rulings) -> set[str]:
    faces = () if rulings.attack(action.kind).is_spell else rulings.house.faces
    return {each.condition for face in faces for each in suffered(face, rulings)}


def may_fumble(action: d100.Action, rulings: Rulings) -> bool:
    """Whether a repeat may go to picking up a weapon, and so is a turn rather than an attack."""
    return not EMPTY_HANDED.isdisjoint(_suffered(action, rulings))


def repeat_reads(
    attacker: d100.Fighter, target: d100.Fighter, action: d100.Action, rulings: Rulings
) -> Reads:
    """What the later attacks depend on: surprise is over, items break and the target may fall."""
    attacker, action = evolve(attacker, ambushing=False), action.cast_by(attacker)
    reads, effects = Reads(target=condition_columns("health", rulings)), set[str]()
    # A form must still be drawn for a sheet that inflicts another book's condition.
    with suppress(SarkadError):
        for face in (None, *rulings.house.faces):
            effects |= {each.condition for each in inflicted(attacker, action, rulings, face)}
    targets = [target, *(target.having(e) for e in target.CONDITIONS if e in effects)]
    actions = [action]
    if any(rulings.conditions[key].health for key in _suffered(action, rulings)):
        reads |= Reads(("health", "energy", *tested_stats("adrenaline", rulings)))
    if action.defence_type.with_item:
        actions += [
            replace(action, block_with=slot)
            for slot in could_block_with(target, action, False, rulings)
        ]
    if len(targets) > 1 or action.defence_type.with_item:
        actions += _again(action)
    for state, each in product(targets, actions):
        if not d100.defence_refusal(state, each, False, rulings):
            reads |= exchange_reads(attacker, state, each, rulings)
    return reads


class _Rounds:
    """The fight from one of the tireless attacker's turns to the next. States go by number.

    Many ways lead to the same state, so each part of a round is worked out once.
    """

    def __init__(self, fight: d100.Fight, action: d100.Action, target: int) -> None:
        self.first, self.action, self.target = fight, action, target
        self.states = _States(_tireless(fight, fight.active))
        # Each of the others may take an adrenaline test in their own turn.
        self.throws = SIDES["own_adrenaline"] ** (len(fight.fighters) - 1)
        self._blows: dict[Hashable, tuple[d100.Action, Counter[Impact], int] | None] = {}
        self.tolls = _States(_Toll(False, (), ()))
        self.turns: dict[int, Counter[tuple[int, int]]] = {}
        self.rests: dict[int, Counter[int]] = {}

    def _number(self, fight: d100.Fight) -> int:
        if fight.fighters[self.target].is_down:
            return DOWN
        fight = evolve(fight, turns=fight.turns._replace(round=self.first.turns.round))
        return self.states.number(_tireless(fight, self.first.active))

    def _blow(self, fight: d100.Fight) -> tuple[d100.Action, Counter[Impact], int] | None:
        """The turn that can be played, and the weights of its impacts out of a total."""
        actor, target = fight.actor, fight.fighters[self.target]
        extra = fight.extra_members(target)
        key = blow_state(actor), blow_state(target), extra, fight.over
        if key not in self._blows:
            turn = next((a for a in (*_again(self.action), _PICK_UP) if not fight.refusal(a)), None)
            impacts, total = Counter({Impact(): 1}), 1
            if turn and turn.is_attack:
                odds = WeighedBlow(actor, target, turn, fight.rulings, extra).odds
                impacts, total = Counter(), odds.total
                for impact, weight in odds.outcomes:
                    impacts[impact._replace(steps=())] += weight
            self._blows[key] = (turn, impacts, total) if turn else None
        return self._blows[key]

    def turn(self, state: int) -> Counter[tuple[int, int]]:
        """Out of `_THROWS`, by the state after the attacker's turn and by its toll."""
        fight, weights = self.states.states[state], Counter[tuple[int, int]]()
        if not (blow := self._blow(fight)):
            return weights
        turn, impacts, total = blow
        rows = fight.rulings.conditions
        draining = tuple([key for key, _timer in fight.actor.timers if rows[key].health])
        for impact, weight in impacts.items():
            play = (
                partial(fight.struck, self.target, turn, impact)
                if turn.is_attack
                else partial(fight.play, turn)
            )
            odds = explore(play, _COST_DICE)
            for (after, steps), share in odds.outcomes:
                forced = [COSTS["forced-wound"] for step in steps if step.kind == "forced-wound"]
                costs = tuple(
                    [each for each in (*impact.costs, *forced) if each.payer != "defender"]
                )
                toll = self.tolls.number(_Toll(turn.is_attack, costs, draining))
                weights[self._number(after), toll] += (
                    weight * share * _THROWS // (total * odds.total)
                )
        return weights

    def rest(self, state: int) -> Counter[int]:
        """Out of `throws`, by the state once the others have had their turn."""

        def play(dice: Dice) -> int:
            fight = self.states.states[state]
            while not (
                fight.over
                or fight.active == self.first.active
                or fight.fighters[self.target].is_down
            ):
                idle = _PASS if d100.action_refusal(fight.actor, "pick-up") else _PICK_UP
                fight = fight.play(idle, dice)[0]
            return self._number(fight)

        odds, weights = explore(play), Counter[int]()
        for after, weight in odds.outcomes:
            weights[after] += weight * self.throws // odds.total
        return weights


def _paid(
    attacker: d100.Fighter, action: d100.Action, toll: _Toll, rulings: Rulings
) -> Odds[d100.Fighter]:
    """The real attacker afterwards. Their timers are the tireless one's business."""
    for key in toll.conditions:
        attacker = attacker.given(key, Timer(0, 1))
    turn, impact = action if toll.attacks else _PICK_UP, Impact(toll.costs)
    return explore(
        lambda dice: _untimed(
            Turn(attacker, _BYSTANDER, turn, dice, rulings).suffer(impact).attacker
        )
    )


def _untimed(fighter: d100.Fighter) -> d100.Fighter:
    return fighter.without(*dict(fighter.timers)) if fighter.timers else fighter


def down_within(
    fight: d100.Fight, action: d100.Action, repeats: int = MOST_REPEATS
) -> list[Fraction]:
    """The chance that the target is down within 1, 2… `repeats` rounds of the same attack.

    A round runs from the active fighter's turn to their next, and everyone else passes in it.
    Whoever is disarmed spends their turn picking up their weapon, the attacker too. Wear, costs and
    conditions carry over, and the count stops if the attacker goes down.
    """
    return finish(repeating(fight, action, repeats))


def repeating(
    fight: d100.Fight, action: d100.Action, repeats: int = MOST_REPEATS
) -> Stages[list[Fraction]]:
    """`down_within`, a little at a time."""
    bounds.one_of(action.kind, fight.rulings.attacks)
    refusal = fight.refusal(action) or fight.target_refusal(action.target)
    if refusal or (target := action.target) is None:
        raise IllegalError(refusal)
    rounds, attackers = _Rounds(fight, action, target), _States(_untimed(fight.actor))

    @cache
    def tired(attacker: int, toll: int) -> Counter[int]:
        odds = _paid(attackers.states[attacker], action, rounds.tolls.states[toll], fight.rulings)
        weights = Counter[int]()
        for each, weight in odds.outcomes:
            if not each.is_down:
                weights[attackers.number(each)] += weight * _THROWS // odds.total
        return weights

    going, down, total, chances = Counter({(0, 0): 1}), Fraction(0), 1, []
    for repeat in range(bounds.whole(repeats, 1, MOST_REPEATS)):
        unpaid, paid = Counter[tuple[int, int, int]](), Counter[tuple[int, int]]()
        for (state, attacker), weight in going.items():
            if state not in rounds.turns:
                rounds.turns[state] = rounds.turn(state)
                yield repeat / repeats
            for (after, toll), share in rounds.turns[state].items():
                unpaid[after, attacker, toll] += weight * share
        total *= _THROWS
        down += Fraction(sum(w for key, w in unpaid.items() if key[0] == DOWN), total)
        for (state, attacker, toll), weight in unpaid.items():
            for left, share in tired(attacker, toll).items() if state != DOWN else ():
                paid[state, left] += weight * share
        going = Counter()
        for (state, attacker), weight in paid.items():
            if state not in rounds.rests:
                rounds.rests[state] = rounds.rest(state)
                yield repeat / repeats
            for after, share in rounds.rests[state].items():
                going[after, attacker] += weight * share
        total *= _THROWS * rounds.throws
        down += Fraction(sum([going.pop(key) for key in [*going] if key[0] == DOWN]), total)
        chances.append(down)
    return chances


def face_off(
    attacker: d100.Fighter, target: d100.Fighter, rulings: Rulings = DEFAULT_RULINGS
) -> d100.Fight:
    """The two alone, as they are, with `attacker` to act. The target's id is 1."""
    pair = evolve(attacker, side="attacker"), evolve(target, side="target")
    return d100.Fight(pair, TurnOrder((0, 1), (0, 1)), rulings)
