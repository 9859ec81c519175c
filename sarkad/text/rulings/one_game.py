"""What the texts that speak of both games say in a book of one."""

from sarkad.core.catalogue import N_
from sarkad.text.glossary import GLOSSARY
from sarkad.text.rulings import RULINGS

_DRAWING, _CARRY_OVER, _REST = RULINGS["drawing"], RULINGS["carry-over"], RULINGS["rest"]
_WHY_DRAWING = N_(
    "The original says nothing of changing weapons. An arbiter who wants it to cost a turn has "
    "the fighter pass."
)
_WHY_CARRY_OVER = N_(
    "The original says nothing of recovery. The book keeps the accounts, and the arbiter decides "
    "what is recovered."
)
_REASONS = {_DRAWING.reason: _WHY_DRAWING, _CARRY_OVER.reason: _WHY_CARRY_OVER}

# By a book's games, the source that stands in for each usual one.
ALONE: dict[tuple[str, ...], dict[str, str]] = {
    ("sarkad",): {
        **_REASONS,
        _DRAWING.statement: N_(
            "Taking another weapon or projectile in hand is a change made by the arbiter, and "
            "takes no turn. A disarmed fighter still has to pick up."
        ),
        _CARRY_OVER.statement: N_(
            "Health, energy and durability carry over to the next fight, and so does being in a "
            "coma, unconscious or dead. Everything else ends with the fight. A character who is "
            "down enters a new fight only once the arbiter has healed them."
        ),
        _REST.statement: N_(
            "When the arbiter grants a rest, health and energy return to their maximum and the "
            "character is on their feet. The dead stay dead unless the arbiter brings them back. "
            "A repair returns every item to its full durability, even a broken one."
        ),
        GLOSSARY["dodge"].meaning: N_("A roll to avoid a blow."),
    },
    ("arena",): {
        **_REASONS,
        _DRAWING.statement: N_(
            "Taking another weapon in hand is a change made by the arbiter, and takes no turn."
        ),
        _CARRY_OVER.statement: N_(
            "Health carries over to the next fight. Spells, dodges and guards end with the fight. "
            "A character who is knocked out enters a new fight only once the arbiter has healed "
            "them."
        ),
        RULINGS["arena-order"].reason: N_(
            "The original says only that the faster acts first, and gives no way to break a tie."
        ),
        _REST.title: N_("Rest gives back the maximum"),
        _REST.statement: N_(
            "When the arbiter grants a rest, health returns to its maximum and the character is "
            "on their feet."
        ),
        GLOSSARY["damage"].meaning: N_("The health that an attack takes off its target."),
        GLOSSARY["dodge"].meaning: N_("A turn spent so that dexterity replaces endurance."),
    },
}
