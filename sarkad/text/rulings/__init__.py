"""The registry of rulings, by id, in the order of the book."""

from sarkad.core.catalogue import _
from sarkad.core.rulings import SWITCHES
from sarkad.text.rulings import arena, d100_exchange, d100_fight
from sarkad.text.rulings.entry import Ruling

RULINGS: dict[str, Ruling] = {
    ruling.id: ruling for ruling in (*d100_fight.ENTRIES, *d100_exchange.ENTRIES, *arena.ENTRIES)
}

__all__ = ["RULINGS", "Ruling", "citation", "departs", "switches_of"]


def switches_of(system: str) -> list[Ruling]:
    """The rulings that a table can switch in `sarkad` or `arena`."""
    return [r for r in RULINGS.values() if r.id in SWITCHES and r.rule[0] == system[0].upper()]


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
