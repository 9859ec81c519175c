"""Which of several blows does most, or least, to a target."""

from collections.abc import Iterable
from typing import Literal

from sarkad import d100
from sarkad.core.dice import TypedDice
from sarkad.core.frozen import evolve
from sarkad.d100 import Action
from sarkad.d100.blows import Parry, Thrust
from sarkad.d100.locations import capped_wound
from sarkad.d100.outcome import past_screen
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


def _wounds(thrust: Thrust, parries: list[Parry], target: d100.Fighter) -> list[float]:
    """The expected wound against each, counting only what the target has left to lose."""
    most = capped_wound(target, thrust.action.aim, left_to_lose(target), thrust.rulings)[0]
    wounds, hits, dice = [], thrust.hits, thrust.reading.total
    for parry in parries:
        points = 0
        for damage, weight in hits:
            wound = past_screen(damage, parry.screen.value)
            points += weight * (wound if wound < most else most)
        wounds.append(points * parry.through / (dice * parry.reading.total))
    return wounds


def expected_wound(blow: WeighedBlow, target: d100.Fighter) -> float:
    return _wounds(blow.thrust, [blow.parry], target)[0]


def _advice(blow: WeighedBlow, target: d100.Fighter) -> Advice:
    attacker, odds = _rested(blow.attacker), blow.odds
    exchanges = [
        (Turn(attacker, target, blow.action, _AFTER_THE_WOUND, blow.rulings).suffer(each), n)
        for each, n in odds.outcomes
    ]
    return advice(blow.action, target, Odds(tuple(exchanges), odds.total))


def _settled(tied: list[WeighedBlow], target: d100.Fighter, defending: bool) -> WeighedBlow:
    order = CRITERIA["wound"][defending]
    return min(tied, key=lambda each: order(_advice(each, target))) if tied[1:] else tied[0]


def hardest(repertoire: Repertoire, target: d100.Fighter, attacks: Iterable[Action]) -> WeighedBlow:
    """The adviser's first choice among these legal attacks, each against its best defence.

    It is chosen as if both had their energy back. Only a tie is weighed in full.
    """
    target, most = _rested(target), -1.0
    for attack in attacks:
        thrust, parries = repertoire.halves(attack)
        assert thrust
        least = min(wounds := _wounds(thrust, parries, target))
        if least > most:
            most, tied = least, []
        if least == most:
            tied.append((thrust, [p for p, w in zip(parries, wounds, strict=True) if w == least]))
    blows = [
        _settled([repertoire.joined(thrust, each) for each in parries], target, defending=True)
        for thrust, parries in tied
    ]
    return _settled(blows, target, defending=False)


def met(repertoire: Repertoire, target: d100.Fighter, attack: Action, guard: Guard) -> WeighedBlow:
    named = None if guard == "best" else repertoire.against(attack, guard)
    return named or hardest(repertoire, target, [attack])
