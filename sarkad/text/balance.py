"""What each switch changes for the sample characters, measured on the engine."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from sarkad import arena, d100
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.catalogue import N_, _, number
from sarkad.core.dice import Dice
from sarkad.core.frames import frame
from sarkad.core.frozen import evolve
from sarkad.core.numbers import ORIGINAL_NUMBERS, Numbers
from sarkad.core.rulings import DEFAULT_RULINGS, SWITCHES, Rulings
from sarkad.d100 import Action
from sarkad.odds.exchanges import exchange_odds
from sarkad.odds.simulation import MatchUp, Rate
from sarkad.odds.tactics import Captain, Tactic
from sarkad.samples import AUDE, BRAN, CELIA, ILSE, OGRE
from sarkad.text import wording, words
from sarkad.text.advice import roughly
from sarkad.text.chances import percent
from sarkad.text.numbers import worded
from sarkad.text.rulings import RULINGS

if TYPE_CHECKING:
    import pandas as pd

Figure = Fraction | int
_MOST_ROUNDS = 50


class Probe(NamedTuple):
    """A situation in which a switch matters, and the figure that shows it."""

    what: str
    measure: Callable[[Rulings], Figure]
    write: Callable[[Figure], str] = number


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

PROBES = {
    "rounding": Probe(
        N_("The damage of Aude's armed attack"),
        lambda rulings: d100.damage(AUDE, BRAN, Action("armed"), rulings).value,
    ),
    "trapped_sudden_death": Probe(
        N_("The chance that Aude's sudden death hits Bran on the ground"),
        _mean(_SUDDEN_DEATH, _landed, BRAN.having("grounded")),
        percent,
    ),
    "energy_test": Probe(
        N_("The chance that Bran, with 2 energy left, passes the adrenaline test"),
        lambda rulings: d100.adrenaline_test(replace(BRAN, energy=2), rulings).chance,
        percent,
    ),
    "unarmoured_bonus": Probe(
        N_("The chance that Aude's fist hits Bran, who does not defend"),
        _mean(Action("natural"), _landed),
        percent,
    ),
    "bare_hands_on_armour": Probe(
        N_("The wound when Aude's fist hits Bran's body"),
        lambda rulings: _hit(Action("natural"), rulings).wound,
    ),
    "sudden_death_armour": Probe(
        N_("The chance that Aude's sudden death hits Bran, who does not defend"),
        _mean(_SUDDEN_DEATH, _landed),
        percent,
    ),
    "sudden_death_damage": Probe(
        N_("The damage of Aude's sudden death"),
        lambda rulings: d100.damage(AUDE, BRAN, _SUDDEN_DEATH, rulings).value,
    ),
    "arm_floor": Probe(
        N_("What is left of Bran's last 12 health after Aude's sword hits his arm"),
        lambda rulings: _hit(_ARMS, rulings, replace(BRAN, health=12)).target.health,
    ),
    "at_floor": Probe(
        N_("The chance that Aude's attack at the arms puts Bran, at 5 health, in a coma"),
        _mean(_ARMS, lambda each: each.target.is_down, replace(BRAN, health=5)),
        percent,
    ),
    "endure_success": Probe(
        N_("The average wound from Aude's armed attack, when Bran endures"),
        _mean(_ENDURED, lambda each: each.wound),
    ),
    "sudden_death_screen": Probe(
        N_("The wound when Aude's sudden death hits Bran, who endures"),
        lambda rulings: _hit(replace(_SUDDEN_DEATH, defence="endure"), rulings).wound,
    ),
    "dodge_backlash": Probe(
        N_("The health that the Ogre loses by attacking Ilse, who dodges with 70 dexterity"),
        lambda rulings: OGRE.health - arena.attack(OGRE, _NIMBLE_ILSE, rulings).attacker.health,
    ),
    "spell_backlash": Probe(
        N_("The health that the Ogre loses by casting a spell of 5 damage at Ilse"),
        lambda rulings: OGRE.health - arena.spell(OGRE, ILSE, 5, rulings).attacker.health,
    ),
    "grade_boundary": Probe(
        N_("The copper coins for a grade of {a_from}"),
        lambda rulings: arena.reward(rulings.numbers.a_from, rulings).copper,
    ),
}


def _readings(key: str, numbers: Numbers) -> dict[str, Rulings]:
    values: tuple[Any, ...] = SWITCHES[key]
    return {value: evolve(DEFAULT_RULINGS, numbers=numbers, **{key: value}) for value in values}


def measure(key: str, numbers: Numbers = ORIGINAL_NUMBERS) -> dict[str, Figure]:
    """A switch's probe under each of its values, the other switches being the book's."""
    readings = _readings(key, numbers)
    return {value: PROBES[key].measure(rulings) for value, rulings in readings.items()}


def switch_frame(system: str, numbers: Numbers = ORIGINAL_NUMBERS) -> "pd.DataFrame":
    """One row for each value of each of a game's switches."""
    letter = {"sarkad": "S", "arena": "A"}[system]
    rows = [
        (
            _(ruling.title),
            worded(probe.what, numbers),
            _(ruling.options[value]),
            probe.write(figure),
        )
        for key, probe in PROBES.items()
        if (ruling := RULINGS[key]).rule.startswith(letter)
        for value, figure in measure(key, numbers).items()
    ]
    return frame([_("Ruling"), _("What is measured"), _("Reading"), _("Result")], rows)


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
    options = RULINGS["endure_success"].options
    rows = [
        (_(options[value]), _("Passed") if passed else _("Failed"), *map(number, figures))
        for (value, passed), figures in enduring(numbers).items()
    ]
    return frame([_("Reading"), _("Endure roll"), _("Wound"), _("Energy spent")], rows)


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
        "book": DEFAULT_RULINGS.under(numbers),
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


def expert_frame(played: Mapping[str, Counter[str]]) -> "pd.DataFrame":
    """Célia and Bran know no spell."""
    groups: dict[str, dict[str, str]] = {
        _("Attacks made"): {k: words.action(k) for k in d100.ATTACKS if k != "spell"},
        _("Aimed at"): {key: words.label(key) for key in d100.LOCATIONS},
        _("Met with"): {key: words.action(key) for key in d100.DEFENCES},
    }
    rows = [
        (title, name, *(_share(counts, key) for counts in played.values()))
        for title, names in groups.items()
        for key, name in names.items()
    ]
    return frame([_("What is measured"), _("Choice"), _("Book"), _("Rolled"), _("Endure")], rows)


def _share(counts: Counter[str], key: str) -> str:
    return roughly(counts[key] / counts["attacks"]) if counts[key] else _("never")


def mirror_frame(rates: Mapping[tuple[str, str], Rate]) -> "pd.DataFrame":
    options = RULINGS["trapped_sudden_death"].options
    rows = [
        (_(options[value]), name, percent(rate.value), wording.span(rate))
        for (value, name), rate in rates.items()
    ]
    return frame([_("Reading"), _("Character"), _("Wins"), _("95% interval")], rows)
