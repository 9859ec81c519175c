"""What each switch changes for the sample characters, measured on the engine.

Its figures follow house numbers, and no house rule: `house_balance` weighs those.
It also gives its figures as tables to read, so it alone in `odds` imports `text`.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from sarkad import arena, d100
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.dice import Dice
from sarkad.core.frozen import evolve
from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.d100 import Action
from sarkad.odds.captain import Captain
from sarkad.odds.exchanges import exchange_odds
from sarkad.odds.simulation import MatchUp, Rate
from sarkad.odds.tactics import Tactic
from sarkad.samples import AUDE, BRAN, CELIA, ILSE, OGRE
from sarkad.text import balance as text
from sarkad.text.balance import expert_frame as expert_frame
from sarkad.text.balance import mirror_frame as mirror_frame

if TYPE_CHECKING:
    import pandas as pd

Figure = Fraction | int
_MOST_ROUNDS = 50


def _mean(
    action: Action, value: Callable[[d100.Exchange], int], target: d100.Fighter = BRAN
) -> Callable[[Rulings], Figure]:
    return lambda rulings: exchange_odds(AUDE, target, action, rulings).mean(value)


def _hit(action: Action, rulings: Rulings, target: d100.Fighter = BRAN) -> d100.Exchange:
    action = replace(action, modifiers={"attack": MAX_NUMBER})
    return exchange_odds(AUDE, target, action, rulings, dice={"attack": 100}).outcomes[0][0]


def _landed(exchange: d100.Exchange) -> bool:
    return exchange.landed


_SUDDEN_DEATH, _ARMS = Action("sudden-death"), Action("armed", location="arms")
_ENDURED = Action("armed", defence="endure")
_NIMBLE_ILSE = replace(ILSE, dexterity=70).having("dodging")

# For each switch, a situation in which it matters, and the figure that shows it.
PROBES: dict[str, Callable[[Rulings], Figure]] = {
    "rounding": lambda rulings: d100.damage(AUDE, BRAN, Action("armed"), rulings).value,
    "trapped_sudden_death": _mean(_SUDDEN_DEATH, _landed, BRAN.having("grounded")),
    "energy_test": lambda rulings: d100.adrenaline_test(replace(BRAN, energy=2), rulings).chance,
    "unarmoured_bonus": _mean(Action("natural"), _landed),
    "bare_hands_on_armour": lambda rulings: _hit(Action("natural"), rulings).wound,
    "sudden_death_armour": _mean(_SUDDEN_DEATH, _landed),
    "sudden_death_damage": lambda rulings: d100.damage(AUDE, BRAN, _SUDDEN_DEATH, rulings).value,
    "arm_floor": lambda rulings: _hit(_ARMS, rulings, replace(BRAN, health=12)).target.health,
    "at_floor": _mean(_ARMS, lambda each: each.target.is_down, replace(BRAN, health=5)),
    "endure_success": _mean(_ENDURED, lambda each: each.wound),
    "sudden_death_screen": lambda rulings: (
        _hit(replace(_SUDDEN_DEATH, defence="endure"), rulings).wound
    ),
    "dodge_backlash": lambda rulings: (
        OGRE.health - arena.attack(OGRE, _NIMBLE_ILSE, rulings).attacker.health
    ),
    "spell_backlash": lambda rulings: (
        OGRE.health - arena.spell(OGRE, ILSE, 5, rulings).attacker.health
    ),
    "grade_boundary": lambda rulings: arena.reward(rulings.numbers.a_from, rulings).copper,
}


def _readings(key: str, numbers: Numbers) -> dict[str, Rulings]:
    values: tuple[Any, ...] = SWITCHES[key]
    return {value: evolve(DEFAULT_RULINGS, numbers=numbers, **{key: value}) for value in values}


def measure(key: str, numbers: Numbers = ORIGINAL_NUMBERS) -> dict[str, Figure]:
    """A switch's probe under each of its values, the other switches being the book's.

    No house rule is in force.
    """
    readings = _readings(key, numbers)
    return {value: PROBES[key](rulings) for value, rulings in readings.items()}


def switch_frame(system: str, numbers: Numbers = ORIGINAL_NUMBERS) -> "pd.DataFrame":
    """One row for each value of each of a game's switches."""
    figures = {key: measure(key, numbers) for key in text.switches_measured(system)}
    return text.switch_frame(figures, numbers)


def _endured(rulings: Rulings, passed: bool) -> tuple[Fraction, Fraction]:
    odds = exchange_odds(AUDE, BRAN, _ENDURED, rulings)
    hits = odds.given(lambda each: each.landed and each.steps[0].passed == passed)
    return hits.mean(lambda each: each.wound), hits.mean(lambda each: each.target_cost)


def enduring(
    numbers: Numbers = ORIGINAL_NUMBERS,
) -> dict[tuple[str, bool], tuple[Fraction, Fraction]]:
    """Bran's average wound and energy cost when Aude's sword hits, by reading and by his roll."""
    return {
        (value, passed): _endured(rulings, passed)
        for value, rulings in _readings("endure_success", numbers).items()
        for passed in (True, False)
    }


def endure_frame(numbers: Numbers = ORIGINAL_NUMBERS) -> "pd.DataFrame":
    return text.endure_frame(enduring(numbers))


def mirror_duels(
    fights: int = 1_000, seed: int = 1, numbers: Numbers = ORIGINAL_NUMBERS
) -> dict[tuple[str, str], Rate]:
    """How often legs then sudden death beats a twin's armed attacks, by reading and character."""
    tactics = {"legs": Tactic("leg-then-sudden-death"), "armed": Tactic("armed")}
    rates = {}
    for value, rulings in _readings("trapped_sudden_death", numbers).items():
        for fighter in (AUDE, BRAN):
            twins = [replace(fighter, name=side, side=side) for side in tactics]
            tally = MatchUp(twins, tactics, rulings=rulings, seed=seed).run(fights)
            rates[value, fighter.name] = tally.win_rate("legs")
    return rates


def expert_play(
    duels: int = 30, seed: int = 1, numbers: Numbers = ORIGINAL_NUMBERS
) -> dict[str, Counter[str]]:
    """What two experts play as Célia and Bran: in the book, then with each big ruling changed.

    An attack counts under "attacks", and under its kind, its location and its defence.
    """
    readings = {
        "book": Rulings(numbers=numbers),
        "rolled": _readings("trapped_sudden_death", numbers)["rolled"],
        "no-damage": _readings("endure_success", numbers)["no-damage"],
    }
    counts = {key: Counter[str]() for key in readings}
    for key, rulings in readings.items():
        captain = Captain(dict.fromkeys((CELIA.side, BRAN.side), Tactic("expert")))
        for dice in (Dice(f"{seed}/{duel}") for duel in range(duels)):
            fight = d100.start([CELIA, BRAN], dice, rulings=rulings)[0]
            while not fight.over and fight.turns.round <= _MOST_ROUNDS:
                if (action := captain.choose(fight)).kind in d100.ATTACKS:
                    counts[key].update(["attacks", action.kind, action.aim or "", action.defence])
                fight = fight.play(action, dice)[0]
    return counts
