"""The rulings of a book that has house rules."""

from sarkad.core.catalogue import N_
from sarkad.text.rulings import RULINGS
from sarkad.text.rulings.entry import Ruling

_ENTRIES = (
    Ruling(
        "given-condition",
        "S1",
        title=N_("A condition given by hand"),
        statement=N_(
            "A condition that the arbiter gives comes between two turns, so its bearer's coming "
            "turn counts."
        ),
        reason=N_("A change made by the arbiter takes no turn, so no turn is in progress."),
    ),
    Ruling(
        "spell-effects",
        "S11",
        title=N_("Spells that heal or cost"),
        statement=N_(
            "A spell heals before its cost is paid, and a caster who is still on adrenaline then "
            "takes the test again. None is cast on the dead. A spell with no figure at all is a "
            "blow of 0 damage."
        ),
        reason=N_("Health is settled before energy, as after any other attack."),
    ),
    Ruling(
        "knock-down-face",
        "S13",
        title=N_("A face of the die on a knock-down"),
        statement=N_("A face inflicts nothing on the target of a knock-down."),
        reason=N_("Only a blow that beats the screen inflicts, and a knock-down is not a blow."),
    ),
    Ruling(
        "added-damage",
        "S20",
        title=N_("Damage added by the arbiter"),
        statement=N_("What the arbiter adds to the damage comes before a face's multiplier."),
        reason=N_("A face multiplies the damage last."),
    ),
    Ruling(
        "no-negative-cost",
        "S21",
        title=N_("No cost gives anything back"),
        statement=N_("A house attack gives no energy back, and a condition no health."),
        reason=N_("Recovery is left to spells and to the arbiter."),
    ),
)
ON_HOUSE_RULES = {ruling.id: ruling for ruling in _ENTRIES}

# The source that stands in for each usual one, where a face hits or misses whatever the total.
WITH_SURE_FACES = {
    RULINGS["threshold"].statement: N_(
        "A roll succeeds when the die plus its modifiers equals or beats the threshold. The only "
        "exceptions are the faces of the attack die that this book's house rules decide."
    )
}
