"""The tables of the balance chapter, from the figures of `sarkad.odds.balance`."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from sarkad import d100
from sarkad.core.catalogue import N_, _, number
from sarkad.core.frames import frame
from sarkad.core.numbers import Numbers
from sarkad.odds.simulation import Rate
from sarkad.text import wording, words
from sarkad.text.advice import roughly
from sarkad.text.chances import percent
from sarkad.text.numbers import worded
from sarkad.text.rulings import RULINGS, switches_of

if TYPE_CHECKING:
    import pandas as pd

MEASURED = {
    "rounding": N_("The damage of Aude's armed attack"),
    "trapped_sudden_death": N_("The chance that Aude's sudden death hits Bran on the ground"),
    "energy_test": N_("The chance that Bran, with 2 energy left, passes the adrenaline test"),
    "unarmoured_bonus": N_("The chance that Aude's fist hits Bran, who does not defend"),
    "bare_hands_on_armour": N_("The wound when Aude's fist hits Bran's body"),
    "sudden_death_armour": N_("The chance that Aude's sudden death hits Bran, who does not defend"),
    "sudden_death_damage": N_("The damage of Aude's sudden death"),
    "arm_floor": N_("What is left of Bran's last 12 health after Aude's sword hits his arm"),
    "at_floor": N_("The chance that Aude's attack at the arms puts Bran, at 5 health, in a coma"),
    "endure_success": N_("The average wound from Aude's armed attack, when Bran endures"),
    "sudden_death_screen": N_("The wound when Aude's sudden death hits Bran, who endures"),
    "dodge_backlash": N_(
        "The health that the Ogre loses by attacking Ilse, who dodges with 70 dexterity"
    ),
    "spell_backlash": N_("The health that the Ogre loses by casting a spell of 5 damage at Ilse"),
    "grade_boundary": N_("The copper coins for a grade of {a_from}"),
}
_CHANCES = (
    "trapped_sudden_death",
    "energy_test",
    "unarmoured_bonus",
    "sudden_death_armour",
    "at_floor",
)


def switches_measured(system: str) -> list[str]:
    return [key for key in MEASURED if key in switches_of(system)]


def switch_frame(
    figures: Mapping[str, Mapping[str, Fraction | int]], numbers: Numbers
) -> "pd.DataFrame":
    rows = [
        (
            _(RULINGS[key].title),
            worded(MEASURED[key], numbers),
            _(RULINGS[key].options[value]),
            percent(figure) if key in _CHANCES else number(figure),
        )
        for key, readings in figures.items()
        for value, figure in readings.items()
    ]
    return frame([_("Ruling"), _("What is measured"), _("Reading"), _("Result")], rows)


def endure_frame(costs: Mapping[tuple[str, bool], tuple[Fraction, Fraction]]) -> "pd.DataFrame":
    options = RULINGS["endure_success"].options
    rows = [
        (_(options[value]), _("Passed") if passed else _("Failed"), *map(number, figures))
        for (value, passed), figures in costs.items()
    ]
    return frame([_("Reading"), _("Endure roll"), _("Wound"), _("Energy spent")], rows)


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
