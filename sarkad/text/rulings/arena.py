"""The Arena's rulings (A1 to A9)."""

from sarkad.core.catalogue import N_
from sarkad.text.rulings.entry import Ruling

ENTRIES = (
    Ruling(
        "arena-order",
        "A1",
        title=N_("Ties and groups"),
        statement=N_(
            "Fighters of equal speed keep the order in which they entered. The order lasts the "
            "whole fight, however many take part."
        ),
        reason=N_(
            "The original says only that the faster acts first, and the Arena has no dice to "
            "break a tie."
        ),
    ),
    Ruling(
        "arena-zero",
        "A3",
        title=N_("A result of 0"),
        statement=N_("When the result is exactly 0, nobody loses health."),
        reason=N_(
            "The original covers positive and negative results only. Whichever side 0 is put on, "
            "there is nothing to subtract."
        ),
    ),
    Ruling(
        "arena-dodge",
        "A4",
        title=N_("How long a dodge lasts"),
        statement=N_(
            "A dodge lasts until the start of the dodger's next turn. Dexterity replaces "
            "endurance even when it is the lower of the two."
        ),
        reason=N_(
            "A dodge takes one turn's action, so it covers one round of attacks. The original "
            "swaps one figure for the other, with no condition."
        ),
    ),
    Ruling(
        "dodge_backlash",
        "A4",
        title=N_("Backlash after a dodge"),
        statement=N_(
            "An attack on a dodging fighter gives a negative result. Does the attacker lose that "
            "much health?"
        ),
        reason=N_(
            "The original's example stops at −10. A dodge changes only the stat that is "
            "subtracted, so the rest of A3 still holds."
        ),
        options={
            "yes": N_("A dodged attack with a negative result hurts the attacker."),
            "no": N_("A dodged attack with a negative result hurts nobody."),
        },
    ),
    Ruling(
        "arena-spell",
        "A5",
        title=N_("The formula of a damage spell"),
        statement=N_(
            "The result is the caster's dexterity + the spell's damage − the target's dexterity, "
            "and a hit takes that much health. Neither a dodge nor a guard changes it."
        ),
        reason=N_(
            "The original prints “60 − 50 = 30” and “20 − 50 = −10”. Both come out right once the "
            "spell's 20 damage is added."
        ),
    ),
    Ruling(
        "spell_backlash",
        "A5",
        title=N_("Backlash from a spell"),
        statement=N_(
            "A damage spell gives a negative result. Does it turn on its caster, as an attack "
            "would?"
        ),
        reason=N_(
            "Damage is said to work as for an attack, but in the original's example the spell is "
            "deflected, not sent back."
        ),
        options={
            "no": N_("A spell with a negative result is deflected and hurts nobody."),
            "yes": N_("A spell with a negative result costs its caster that much health."),
        },
    ),
    Ruling(
        "arena-boost",
        "A6",
        title=N_("Running a boost or a protection"),
        statement=N_(
            "The duration is the caster's dexterity minus the opponent's, even for a spell on "
            "oneself. The arbiter enters the stat (strength, endurance or dexterity) and the "
            "amount. A duration of N ends with the caster's Nth following turn, skipped turns "
            "included. Boosts add up, and those already running count in every formula, this "
            "duration included."
        ),
        reason=N_(
            "The original's sentence subtracts the other way round, but both its examples go this "
            "way, and they favour the defter caster. What each spell gives is not in the rules."
        ),
    ),
    Ruling(
        "arena-guard",
        "A7",
        title=N_("How long a guard lasts"),
        statement=N_("The +{guard} to endurance lasts until the start of the fighter's next turn."),
        reason=N_(
            "The original says one turn. To be of any use, that turn has to cover the opponents' "
            "attacks."
        ),
    ),
    Ruling(
        "arena-knock-out",
        "A8",
        title=N_("Knock-outs and the last side standing"),
        statement=N_(
            "Health stops at 0, and backlash can knock a fighter out. With more than two "
            "fighters, the fight ends when only one side is left."
        ),
        reason=N_(
            "The original knocks out whoever has no health left, however they lost it, and "
            "describes only duels."
        ),
    ),
    Ruling(
        "grade_boundary",
        "A9",
        title=N_("A grade between two bands"),
        statement=N_(
            "A grade of exactly {a_from}, {b_from}, {c_from} or {d_from} appears in two "
            "bands. Which one takes it?"
        ),
        reason=N_(
            "The original's bands overlap at their ends. The player gets the benefit of the doubt."
        ),
        options={
            "higher": N_("A grade on a boundary earns the higher band."),
            "lower": N_("A grade on a boundary earns the lower band."),
        },
    ),
    Ruling(
        "arena-grades",
        "A9",
        title=N_("Who is rewarded"),
        statement=N_(
            "A grade may have decimals. Each player who is graded gets their own reward, win or "
            "lose."
        ),
        reason=N_(
            "The table of rewards depends on the grade alone and says nothing of victory. The "
            "grade comes from a spreadsheet, which need not give a whole number."
        ),
    ),
)

# Only in a book that gives criteria.
CRITERIA = Ruling(
    "grade-criteria",
    "A9",
    title=N_("Adding up the marks"),
    statement=N_(
        "Each of this book's criteria counts by its weight, and the sum is brought to 20. It is "
        "kept to two decimals, and never rounded to a whole number: 15.996 is 15.99."
    ),
    reason=N_("The original gives no criteria. Rounding must not move a player into another band."),
)
