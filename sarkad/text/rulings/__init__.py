"""The registry of rulings, by id, in the order of the book."""

from sarkad.core.catalogue import _
from sarkad.core.rulings import SWITCHES
from sarkad.games import game_named
from sarkad.text.rulings import arena, d100_exchange, d100_fight
from sarkad.text.rulings.entry import Ruling

RULINGS: dict[str, Ruling] = {
    ruling.id: ruling for ruling in (*d100_fight.ENTRIES, *d100_exchange.ENTRIES, *arena.ENTRIES)
}
# Filed under a rule of Sarkad, and in force in the Arena too, where they go with these rules.
IN_BOTH_GAMES = {"drawing": "A2", "carry-over": "A8", "rest": "A8"}

__all__ = ["IN_BOTH_GAMES", "RULINGS", "Ruling", "citation", "departs", "rulings_of", "switches_of"]


def rulings_of(system: str) -> list[Ruling]:
    letter = game_named(system).letter
    return [ruling for ruling in RULINGS.values() if ruling.rule.startswith(letter)]


def switches_of(system: str) -> dict[str, Ruling]:
    """By key, the rulings that a table can switch in `sarkad` or `arena`."""
    return {ruling.id: ruling for ruling in rulings_of(system) if ruling.id in SWITCHES}


def departs(cited: str) -> bool:
    """Whether a step cites a switch that is not set the book's way."""
    key, _equals, value = cited.partition("=")
    return value in SWITCHES.get(key, ())[1:]


def citation(cited: str, linked: bool = False) -> str:
    """The words for a ruling that a step cites. One from a later release has none.

    It is `linked` if it comes from a shared link, and not from the reader's table.
    """
    key, _equals, value = cited.partition("=")
    if linked:
        return _("This link's ruling: {text}", text=_(RULINGS[key].options[value]))
    if departs(cited):
        return _("Your table's ruling: {text}", text=_(RULINGS[key].options[value]))
    return _("Ruling: {title}", title=_(RULINGS[key].title)) if key in RULINGS else ""
