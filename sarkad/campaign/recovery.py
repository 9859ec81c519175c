"""Rest and repair. The rules give no amounts, so each gives back the maximum."""

from sarkad.campaign.carryover import maxima, state_of, tracked, with_carried
from sarkad.core.catalogue import _
from sarkad.games import Fighter
from sarkad.text import words


def rested(character: Fighter, *, revive: bool = False) -> Fighter:
    """With full health and energy. The dead stay dead, unless the arbiter chooses to `revive`."""
    if state_of(character) == "dead" and not revive:
        return character
    full = {key: top for key, (_level, top) in character.gauges.items()}
    return with_carried(character, {**full, "state": ""})


def repaired(character: Fighter) -> Fighter:
    """With every item at its full durability, even a broken one."""
    full = maxima(character)
    return with_carried(character, {key: full[key] for key in tracked(character)})


def entry_refusal(character: Fighter) -> str | None:
    """Why they cannot enter a fight."""
    if not (state := state_of(character)):
        return None
    return _(
        "{who} ({state}) cannot fight until healed.", who=character.name, state=words.word(state)
    )
