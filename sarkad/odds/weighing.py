"""Which of several blows does most, or least, to a target."""

from typing import Literal

from sarkad import d100
from sarkad.core.dice import TypedDice
from sarkad.core.frozen import evolve
from sarkad.d100 import Action
from sarkad.d100.legality import exchange_refusal
from sarkad.d100.locations import capped_wound
from sarkad.d100.turns import Turn
from sarkad.odds.adviser import CRITERIA, Advice, advice, left_to_lose
from sarkad.odds.explore import Odds
from sarkad.odds.repertoire import Repertoire, WeighedBlow

Guard = Literal["best", d100.Defence]
# These dice change no wound, so weighing wounds need not branch on them.
_AFTER_THE_WOUND = TypedDice({"effort": 1, "adrenaline": 100, "own_adrenaline": 100})


def _rested(fighter: d100.Fighter) -> d100.Fighter:
    """Energy is left out of a choice, so that one choice serves many turns."""
    return evolve(fighter, energy=fighter.max_energy)


def expected_wound(blow: WeighedBlow, target: d100.Fighter) -> float:
    left, odds = left_to_lose(target), blow.odds
    wounds = [
        min(capped_wound(target, impact.aim, impact.wound, blow.rulings)[0], left) * weight
        for impact, weight in odds.outcomes
        if impact.wound
    ]
    return sum(wounds) / odds.total


def _advice(blow: WeighedBlow, target: d100.Fighter) -> Advice:
    attacker, odds = _rested(blow.attacker), blow.odds
    exchanges = [
        (Turn(attacker, target, blow.action, _AFTER_THE_WOUND, blow.rulings).suffer(each), n)
        for each, n in odds.outcomes
    ]
    return advice(blow.action, target, Odds(tuple(exchanges), odds.total))


def first(blows: list[WeighedBlow], target: d100.Fighter, defending: bool) -> WeighedBlow:
    """The adviser's first choice, had both their energy back. Only a tie is weighed in full."""
    target = _rested(target)
    wounds = [expected_wound(each, target) for each in blows]
    best = min(wounds) if defending else max(wounds)
    tied = [each for each, wound in zip(blows, wounds, strict=True) if wound == best]
    order = CRITERIA["wound"][defending]
    return min(tied, key=lambda each: order(_advice(each, target))) if tied[1:] else tied[0]


def met(repertoire: Repertoire, target: d100.Fighter, attack: Action, guard: Guard) -> WeighedBlow:
    if guard != "best":
        wanted = evolve(attack, defence=guard, block_with=None)
        if not exchange_refusal(repertoire.attacker, target, wanted, repertoire.rulings):
            return repertoire.blow(wanted)
    return first(repertoire.blows(attack), target, defending=True)
