"""What each house rule changes for the sample characters, the other rules being in force."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from sarkad import d100
from sarkad.core.house import House
from sarkad.core.house_rows import Face, HouseAttack, HouseCondition, Row, write_row
from sarkad.core.order import Timer
from sarkad.core.rulings import Rulings
from sarkad.odds.exchanges import exchange_odds
from sarkad.odds.simulation import MatchUp, Rate
from sarkad.odds.tactics import Tactic
from sarkad.samples import AUDE, BRAN, CELIA

MOST_DUELS = 1_000
# Shared among all the rules. Turns, and not seconds, so that every machine gives the same figures.
MOST_TURNS = 100_000
# With more rules, each one's share would tell nothing, and none is played.
MOST_SIMULATED = 30
_STRIKE = d100.Action("armed", defence="dodge")


class BlowOdds(NamedTuple):
    """Exact. `wound` and the attacker's `cost` are averages, misses included."""

    lands: Fraction
    wound: Fraction
    worst: int
    cost: Fraction
    inflicts: dict[str, Fraction]
    suffers: dict[str, Fraction]


class Duels(NamedTuple):
    """How often the first of two fighters wins."""

    wins: Rate
    played: int


class Effect(NamedTuple):
    """Each pair is without the rule, then with it. `received` is a blow at a condition's bearer."""

    attacker: d100.Fighter
    blow: tuple[BlowOdds, BlowOdds]
    duels: tuple[Duels, ...]
    received: tuple[BlowOdds, BlowOdds] | None = None


def blow_odds(
    attacker: d100.Fighter, target: d100.Fighter, action: d100.Action, rulings: Rulings
) -> BlowOdds:
    odds = exchange_odds(attacker, target, action, rulings)

    def gained(place: int, before: d100.Fighter) -> dict[str, Fraction]:
        chances: dict[str, Fraction] = {}
        for conditions, chance in odds.distribution(lambda each: each[place].conditions).items():  # type: ignore[union-attr]
            for key in conditions - before.conditions:
                chances[key] = chances.get(key, 0) + chance
        return chances

    return BlowOdds(
        odds.chance(lambda each: each.landed),
        odds.mean(lambda each: each.wound),
        max(each.wound for each, _chance in odds),
        odds.mean(lambda each: each.attacker_cost),
        gained(1, target),
        gained(0, attacker),
    )


def _duels(
    pair: tuple[d100.Fighter, d100.Fighter],
    rulings: Rulings,
    turns: int,
    attacks: tuple[str, str] = ("armed", "armed"),
) -> Duels:
    sides = "first", "second"
    fighters = [replace(each, name=side, side=side) for each, side in zip(pair, sides, strict=True)]
    # With many faces, weighing the best defence would take a hundred times longer.
    tactics = {side: Tactic(each, "dodge") for side, each in zip(sides, attacks, strict=True)}
    match = MatchUp(fighters, tactics, rulings=rulings, seed=1)
    while match.tally.fights < MOST_DUELS and match.tally.turns < turns:
        match.run(1)
    return Duels(match.tally.win_rate("first"), match.tally.fights)


def _face(row: Face, rulings: Rulings, turns: int, with_all: Duels) -> Effect:
    others = [write_row(each) for each in rulings.house.faces if each != row]
    without = replace(rulings, house=House(**rulings.house.as_table() | {"faces": others}))
    odds = partial(blow_odds, AUDE, BRAN, _STRIKE)
    duels = _duels((AUDE, BRAN), without, turns), with_all
    return Effect(AUDE, (odds(without), odds(rulings)), duels)


def _attack(row: HouseAttack, rulings: Rulings, turns: int) -> Effect:
    attacker, defence = (CELIA, "block") if row.row.ranged else (AUDE, "dodge")

    def odds(kind: str) -> BlowOdds:
        return blow_odds(attacker, BRAN, d100.Action(kind, defence=defence), rulings)  # type: ignore[arg-type]

    duels = _duels((attacker, attacker), rulings, turns, (row.key.cited, row.like))
    return Effect(attacker, (odds(row.like), odds(row.key)), (duels,))


def _condition(row: HouseCondition, rulings: Rulings, turns: int) -> Effect:
    def bearer(number: int) -> d100.Fighter:
        return AUDE.given(row.key, Timer(number, row.turns))

    odds = partial(blow_odds, action=_STRIKE, rulings=rulings)
    return Effect(
        AUDE,
        (odds(AUDE, BRAN), odds(bearer(0), BRAN)),
        (_duels((bearer(0), AUDE), rulings, turns),),
        (odds(BRAN, AUDE), odds(BRAN, bearer(1))),
    )


def effects(rulings: Rulings, turns: int = MOST_TURNS) -> Iterator[tuple[Row, Effect]]:
    """For each of its house rules. The more there are, the fewer duels each one gets.

    A face is weighed in Aude's duels with Bran. An attack is made by a fighter whose double makes
    the one that it is like. A condition is Aude's when her duel with her double begins.
    """
    house = rulings.house
    turns = turns // (len(house.rows) + 1) if len(house.rows) <= MOST_SIMULATED else 0
    with_all = _duels((AUDE, BRAN), rulings, turns) if house.faces else None
    for row in house:
        if isinstance(row, HouseAttack):
            yield row, _attack(row, rulings, turns)
        elif isinstance(row, HouseCondition):
            yield row, _condition(row, rulings, turns)
        elif with_all:
            yield row, _face(row, rulings, turns, with_all)
