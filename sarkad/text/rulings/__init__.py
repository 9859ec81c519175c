"""The registry of rulings, by id, in the order of the book."""

from sarkad.text.rulings import arena, d100_exchange, d100_fight
from sarkad.text.rulings.entry import Ruling

RULINGS: dict[str, Ruling] = {
    ruling.id: ruling for ruling in (*d100_fight.ENTRIES, *d100_exchange.ENTRIES, *arena.ENTRIES)
}

__all__ = ["RULINGS", "Ruling"]
