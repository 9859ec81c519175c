"""The games' terms, each with the rule that defines it."""

from typing import NamedTuple

from sarkad.core.catalogue import N_
from sarkad.text.rules import games_of


class Headword(NamedTuple):
    """`rules` has one rule for each game that uses the word.

    One that a book adds may name its `game`, and has a `lang` if it is written in only one.
    """

    word: str
    rules: tuple[str, ...]
    meaning: str
    game: str = ""
    lang: str = ""

    @property
    def games(self) -> set[str]:
        """Empty if it is no game's in particular."""
        return games_of(self.rules, self.game)


GLOSSARY = {
    "adrenaline-test": Headword(
        N_("adrenaline test"),
        ("S6",),
        N_("The roll that keeps a fighter at 1 health when a blow should have killed them."),
    ),
    "backlash": Headword(
        N_("backlash"),
        ("A3",),
        N_("What an attacker loses when the result of their attack is negative."),
    ),
    "base-attack": Headword(
        N_("base attack"),
        ("S7",),
        N_("A fighter's own skill at striking. It counts in melee rolls and in most damage."),
    ),
    "base-defence": Headword(
        N_("base defence"),
        ("S17",),
        N_("A fighter's own skill at defending, added to every defence roll."),
    ),
    "block": Headword(
        N_("block"),
        ("S18",),
        N_("A defence action that puts a shield, a weapon or an object in the way."),
    ),
    "coma": Headword(
        N_("coma"),
        ("S6",),
        N_("The state of one who failed the adrenaline test. Wounds then come off energy."),
    ),
    "courage-test": Headword(
        N_("courage test"),
        ("S5",),
        N_("The roll of an outnumbered side. If it fails, the larger side hits more easily."),
    ),
    "damage": Headword(
        N_("damage"),
        ("S20", "A3"),
        N_("How hard an attack hits. In Sarkad, the screen has yet to come off it."),
    ),
    "defence-action": Headword(
        N_("defence action"), ("S17",), N_("How a target meets an attack: dodge, block or endure.")
    ),
    "defensive-stance": Headword(
        N_("defensive stance"),
        ("S14",),
        N_("A turn spent adding a d20 to base defence instead of attacking."),
    ),
    "dodge": Headword(
        N_("dodge"),
        ("S17", "A4"),
        N_(
            "In Sarkad, a roll to avoid a blow. In the Arena, "
            "a turn spent so that dexterity replaces endurance."
        ),
    ),
    "durability": Headword(
        N_("durability"),
        ("S22",),
        N_("How many more blows a weapon, a shield or a piece of armour can take."),
    ),
    "endurance": Headword(
        N_("endurance"), ("A3",), N_("What is taken off an attack in the Arena.")
    ),
    "endure": Headword(
        N_("endure"),
        ("S19",),
        N_("A defence action that lets the blow land on the whole of one's armour."),
    ),
    "energy": Headword(
        N_("energy"),
        ("S21",),
        N_("The reserve that pays for efforts, and that keeps a fighter alive at 0 health."),
    ),
    "floor": Headword(
        N_("floor"), ("S15",), N_("The health that one hit to a limb cannot take a fighter below.")
    ),
    "forced-wound": Headword(
        N_("forced wound"),
        ("S21",),
        N_("A wound of 1 pushed through armour that held, for a d6 of energy."),
    ),
    "guard": Headword(N_("guard"), ("A7",), N_("A turn spent to gain {guard} endurance.")),
    "health": Headword(
        N_("health"), ("S20", "A8"), N_("How much hurt a fighter can take before going down.")
    ),
    "initiative": Headword(
        N_("initiative"), ("S2", "A1"), N_("The order of play, set by speed when the fight begins.")
    ),
    "knock-down": Headword(
        N_("knock-down"),
        ("S13",),
        N_("An attack that does no damage, but puts its target on the ground."),
    ),
    "ko": Headword(N_("KO"), ("A8",), N_("The end of an Arena fighter's fight, at 0 health.")),
    "location": Headword(
        N_("location"),
        ("S15",),
        N_("Where an attack is aimed: body, arms, legs, or the head for a sudden death."),
    ),
    "magic-defence": Headword(
        N_("magic defence"), ("S11",), N_("The only thing that opposes a spell in Sarkad.")
    ),
    "ruling": Headword(
        N_("ruling"),
        ("S1", "A1"),
        N_("This book's reading, where the original rules are silent or unclear."),
    ),
    "screen": Headword(
        N_("screen"),
        ("S20",),
        N_("The armour, weapon or shield whose defence comes off the damage."),
    ),
    "sudden-death": Headword(
        N_("sudden death"),
        ("S12",),
        N_(
            "An attack on the head or the vitals: hard to land, and {sudden_death_factor} "
            "times as deadly."
        ),
    ),
    "survival-test": Headword(
        N_("survival test"),
        ("S6",),
        N_("The one roll that a fighter in a coma has to get back up."),
    ),
    "total-armour": Headword(
        N_("total armour"),
        ("S19",),
        N_("The defences of the four pieces of armour, added up. The shield is no part of it."),
    ),
    "trapped": Headword(
        N_("trapped"),
        ("S4",),
        N_("On the ground, disarmed or bound: attacks need no roll, and one can only endure."),
    ),
    "wound": Headword(
        N_("wound"),
        ("S20",),
        N_("The health really lost: damage, less the screen, within the floor."),
    ),
}
