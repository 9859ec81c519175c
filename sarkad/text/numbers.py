"""The house numbers in words."""

import re

from sarkad.core.catalogue import N_, _
from sarkad.core.numbers import NUMBER_KEYS, Numbers

MEANINGS = {
    "courage_threshold": N_("Threshold of the collective courage test."),
    "outnumbering": N_("Attack roll bonus for each extra member."),
    "outnumbering_ranged": N_("Shot or throw bonus for each extra member."),
    "adrenaline_threshold": N_("Threshold of the adrenaline test."),
    "survival_threshold": N_("Threshold of the survival test."),
    "attack_threshold": N_("Threshold of every attack roll but sudden death's."),
    "unarmoured": N_("Bonus to a natural attack's roll, with no armour."),
    "natural_share": N_("A natural attack's damage, as a percentage of base attack."),
    "armed_share": N_("Percentage of base attack added to an armed attack's damage."),
    "shot_share": N_("Percentage of base attack added to a shot's damage."),
    "shot_per_metre": N_("A shot's penalty for each metre beyond its range."),
    "shot_at_limb": N_("A shot's penalty at the arms or legs."),
    "throw_share": N_("Percentage of base attack added to a throw's damage."),
    "throw_per_metre": N_("A throw's penalty for each metre beyond its range."),
    "throw_at_limb": N_("A throw's penalty at the arms or legs."),
    "sudden_death_threshold": N_("Threshold of the sudden death roll."),
    "sudden_death_factor": N_("What sudden death multiplies the damage by."),
    "arm_floor_share": N_("Percentage of the target's health that a hit on the arms leaves."),
    "leg_floor": N_("Health that a hit on the legs leaves the target."),
    "defence_threshold": N_("Threshold of every defence roll."),
    "block_object": N_("Penalty to block with an object."),
    "block_weapon": N_("Penalty to block with a weapon."),
    "block_sword": N_("Penalty to block with a sword."),
    "cost_failed_defence": N_(
        "Energy cost to a defender whose defence fails, if the attack succeeds."
    ),
    "cost_outrolled": N_(
        "Energy cost to a defender who succeeds with a total below the attacker's."
    ),
    "cost_knock_down": N_("Energy cost to each of the two fighters in a knock-down."),
    "cost_limb": N_("Energy cost to an attacker who aims at the arms or legs."),
    "guard": N_("Endurance that a guard adds for one turn."),
    "a_from": N_("Grade out of 20 at which band A starts."),
    "b_from": N_("Grade out of 20 at which band B starts."),
    "c_from": N_("Grade out of 20 at which band C starts."),
    "d_from": N_("Grade out of 20 at which band D starts."),
    "a_experience": N_("Experience in band A."),
    "b_experience": N_("Experience in band B."),
    "c_experience": N_("Experience in band C."),
    "d_experience": N_("Experience in band D."),
    "e_experience": N_("Experience in band E."),
    "a_copper": N_("Copper coins in band A."),
    "b_copper": N_("Copper coins in band B."),
    "c_copper": N_("Copper coins in band C."),
    "d_copper": N_("Copper coins in band D."),
    "e_copper": N_("Copper coins in band E."),
}
QUOTED = re.compile(r"\{\s*(\w+)\s*\}")


def quoting(text: str, numbers: Numbers) -> str:
    """With each `{guard}` replaced by that house number. Any other brace is text."""
    return QUOTED.sub(lambda m: str(numbers[m[1]]) if m[1] in NUMBER_KEYS else m[0], text)


def worded(source: str, numbers: Numbers) -> str:
    """Translate a text that quotes house numbers."""
    return quoting(_(source), numbers)
