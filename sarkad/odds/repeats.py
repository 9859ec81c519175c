"""The chance of bringing a target down by repeating one attack.

The attacker's tiredness changes nothing about a blow until they drop. So the fight is followed
with a tireless attacker, and the real one beside it, which spares trying every pair of the two.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import Generic, TypeVar

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.dice import SIDES
from sarkad.core.errors import IllegalError
from sarkad.core.frozen import evolve
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.blows import Impact
from sarkad.d100.conditions import inflicted
from sarkad.d100.exchanges import exchange_reads
from sarkad.d100.legality import could_block_with
from sarkad.d100.outcome import COSTS
from sarkad.d100.reads import Reads
from sarkad.d100.turns import Turn
from sarkad.odds.explore import explore

S = TypeVar("S", bound=Hashable)
Costs = tuple[str, ...]

MOST_REPEATS = 10
DOWN = -1
# Weights are whole numbers out of every throw of every die, which is quicker than fractions.
_THROWS = prod(SIDES.values())
# What a cost's die shows is nothing to a tireless attacker: it is rolled for the real one.
_COST_DICE = {cost.die: 1 for cost in COSTS.values() if cost.die}
_BYSTANDER = d100.Fighter("?", bounds.MAX_NUMBER, energy=bounds.MAX_NUMBER)


class _States(Generic[S]):
    """Numbers each state once, since comparing fights is slow."""

    def __init__(self, first: S) -> None:
        self.states, self._numbers = [first], {first: 0}

    def number(self, state: S) -> int:
        if (number := self._numbers.setdefault(state, len(self.states))) == len(self.states):
            self.states.append(state)
        return number


def _tireless(fight: d100.Fight) -> d100.Fight:
    most = bounds.MAX_NUMBER
    actor = evolve(fight.actor.without("adrenaline", "risen"), health=most, energy=most)
    return fight.with_fighter(fight.active, actor)


def _again(action: d100.Action) -> Iterator[d100.Action]:
    """`action`, then with the defences left to a target who can no longer make that one."""
    yield action
    if action.defence != "none":
        yield replace(action, block_with=None)
        for defence, row in DEFENCE_TYPES.items():
            if row.roll and row.when_trapped:
                yield replace(action, defence=defence, block_with=None)
        yield replace(action, defence="none", block_with=None)


def repeat_reads(
    attacker: d100.Fighter, target: d100.Fighter, action: d100.Action, rulings: Rulings
) -> Reads:
    """What the later attacks depend on: surprise is over, items break and the target may fall."""
    attacker, reads = evolve(attacker, ambushing=False), Reads()
    effects = (each.condition for each in inflicted(attacker, action, rulings))
    targets, actions = (
        [target, *(target.having(e) for e in effects if e in target.CONDITIONS)],
        [action],
    )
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


def _costs(steps: tuple[Step, ...]) -> Costs:
    """The lines of the energy table that the attacker paid for."""
    keys = {term.key for step in steps if step.kind == "energy" for term in step.terms}
    return tuple(key for key, cost in COSTS.items() if key in keys and cost.payer != "defender")


def _blows(
    fight: d100.Fight, action: d100.Action, target: int, number: Callable[[d100.Fight], int]
) -> Counter[tuple[int, Costs]]:
    """Weights by the fight at the attacker's next turn, or `DOWN`, and by what the blow cost."""
    weights: Counter[tuple[int, Costs]] = Counter()
    legal = next((each for each in _again(action) if not fight.refusal(each)), None)
    if legal is None:
        return weights
    odds = explore(lambda dice: fight.play(legal, dice), _COST_DICE)
    for (after, steps), weight in odds.outcomes:
        state = DOWN
        if not after.fighters[target].is_down:
            while not after.over and after.active != fight.active:
                must_pick_up = not d100.action_refusal(after.actor, "pick-up")
                after = after.play(d100.Action("pick-up" if must_pick_up else "pass"))[0]
            state = number(_tireless(evolve(after, turns=fight.turns)))
        weights[state, _costs(steps)] += weight * _THROWS // odds.total
    return weights


def down_within(
    fight: d100.Fight, action: d100.Action, repeats: int = MOST_REPEATS
) -> list[Fraction]:
    """The chance that the target is down after 1, 2… `repeats` of the active fighter's attack.

    Everyone else passes in between. Wear, costs and falls carry over, and the attacker stops if
    they go down themselves.
    """
    bounds.one_of(action.kind, fight.rulings.attacks)
    if (refusal := fight.refusal(action)) or (target := action.target) is None:
        raise IllegalError(refusal)
    fights, attackers = _States(_tireless(fight)), _States(fight.actor)

    @cache
    def blows(state: int) -> Counter[tuple[int, Costs]]:
        return _blows(fights.states[state], action, target, fights.number)

    @cache
    def tired(attacker: int, costs: Costs) -> list[tuple[int, int]]:
        one = attackers.states[attacker]
        paid = Impact(tuple([COSTS[key] for key in costs]))
        odds = explore(
            lambda dice: Turn(one, _BYSTANDER, action, dice, fight.rulings).suffer(paid).attacker
        )
        standing = ((each, weight) for each, weight in odds.outcomes if not each.is_down)
        return [
            (attackers.number(each), weight * _THROWS // odds.total) for each, weight in standing
        ]

    going, down, total, chances = Counter({(0, 0): 1}), 0, 1, []
    for _repeat in range(bounds.whole(repeats, 1, MOST_REPEATS)):
        following: Counter[tuple[int, int]] = Counter()
        down, total = down * _THROWS**2, total * _THROWS**2
        unpaid: Counter[tuple[int, int, Costs]] = Counter()
        for (state, attacker), weight in going.items():
            for (after, costs), blow in blows(state).items():
                if after == DOWN:
                    down += weight * blow * _THROWS
                else:
                    unpaid[after, attacker, costs] += weight * blow
        for (after, attacker, costs), weight in unpaid.items():
            for left, fatigue in tired(attacker, costs):
                following[after, left] += weight * fatigue
        going = following
        chances.append(Fraction(down, total))
    return chances


def face_off(
    attacker: d100.Fighter, target: d100.Fighter, rulings: Rulings = DEFAULT_RULINGS
) -> d100.Fight:
    """The two alone, as they are, with `attacker` to act. The target's id is 1."""
    pair = evolve(attacker, side="attacker"), evolve(target, side="target")
    return d100.Fight(pair, TurnOrder((0, 1), (0, 1)), rulings)
