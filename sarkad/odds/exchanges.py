"""The odds of a Sarkad exchange, and of a turn."""

from collections import defaultdict
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from sarkad import d100
from sarkad.core.dice import Faces
from sarkad.core.fight import unique_name
from sarkad.core.frames import frame
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.d100.blows import Blow
from sarkad.d100.exchanges import check_exchange
from sarkad.d100.turns import Turn
from sarkad.odds.explore import Odds, explore

if TYPE_CHECKING:
    import pandas as pd


def exchange_odds(
    attacker: d100.Fighter,
    target: d100.Fighter,
    action: d100.Action,
    rulings: Rulings = DEFAULT_RULINGS,
    extra_members: int = 0,
    dice: Faces | None = None,
) -> Odds[d100.Exchange]:
    """Every outcome of `d100.exchange`, through to the adrenaline tests."""
    check_exchange(attacker, target, action, rulings)
    blow = Blow(attacker, target, action, rulings, extra_members)
    return explore(lambda throw: Turn(attacker, target, action, throw, rulings).run(blow), dice)


def turn_odds(
    fight: d100.Fight, action: d100.Action, dice: Faces | None = None
) -> Odds[d100.Fight]:
    """Every way that the fight can stand at the start of the next turn."""
    return explore(lambda throw: fight.play(action, throw)[0], dice)


class Prospects(NamedTuple):
    """One fighter's chances. What cannot happen is left out."""

    health: dict[int, Fraction]
    energy: dict[int, Fraction]
    conditions: dict[str, Fraction]


def _prospects(odds: Odds[d100.Fighter]) -> Prospects:
    def descending(gauge: str) -> dict[int, Fraction]:
        return dict(sorted(odds.distribution(lambda f: getattr(f, gauge)).items(), reverse=True))

    conditions: dict[str, Fraction] = defaultdict(Fraction)
    for fighter, chance in odds:
        for condition in fighter.conditions:
            conditions[condition] += chance
    return Prospects(descending("health"), descending("energy"), dict(sorted(conditions.items())))


def prospects(odds: Odds[d100.Fight] | Odds[d100.Exchange]) -> dict[str, Prospects]:
    """By name, for each fighter in the fight or the exchange. A namesake is numbered."""
    fates: dict[str, list[tuple[d100.Fighter, int]]] = defaultdict(list)
    for outcome, weight in odds.outcomes:
        everyone = outcome.fighters if isinstance(outcome, d100.Fight) else outcome[:2]
        names: set[str] = set()
        for fighter in (each for each in everyone if not each.gone):
            names.add(name := unique_name(fighter.name, names))
            fates[name].append((fighter, weight))
    return {name: _prospects(Odds(tuple(fate), odds.total)) for name, fate in fates.items()}


def prospects_frame(odds: Odds[d100.Fight] | Odds[d100.Exchange]) -> "pd.DataFrame":
    rows = [
        (name, what, value, chance)
        for name, each in prospects(odds).items()
        for what, chances in each._asdict().items()
        for value, chance in chances.items()
    ]
    return frame(["fighter", "what", "value", "chance"], rows)
