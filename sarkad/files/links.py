"""A calculator's inputs, packed for a link.

A link holds all that decides the result, so that whoever opens it sees the same one.
"""

from typing import Any, NamedTuple

from sarkad.arena.sheet import SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.data.codec import Document, Format, pack
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.games import GAMES, Fighter, game_of


class Shared(NamedTuple):
    values: dict[str, str]
    rulings: Rulings
    fighters: tuple[Fighter, ...]


def public(fighter: Fighter) -> Fighter:
    """Without what decides no result and is nobody else's business."""
    private: dict[str, Any] = dict.fromkeys(("player", "notes", "character"), "")
    private |= {key: 0 for key in SAVINGS if hasattr(fighter, key)}
    return evolve(fighter, **private)


def _write(shared: Shared) -> Document:
    usual = Rulings().as_table()
    return {
        "values": shared.values,
        "rulings": {key: v for key, v in shared.rulings.as_table().items() if v != usual.get(key)},
        "fighters": [[game_of(each).key, write_fighter(public(each))] for each in shared.fighters],
    }


def _read(document: Document) -> Shared:
    values = dict(document["values"].items())
    "".join([*values, *values.values()]).encode()  # refuses all but text, and lone surrogates
    sheets = document["fighters"]
    fighters = tuple(read_fighter(sheet, bounds.one_of(game, GAMES)) for game, sheet in sheets)
    return Shared(values, Rulings(**document["rulings"]), fighters)


_ASK_AGAIN = Message("This link is damaged or cut short. Ask for it again.")
LINK = Format(Message("This link"), 2, _read, _write, most_bytes=64_000, damaged=_ASK_AGAIN)


def write_link(shared: Shared) -> str:
    return pack(LINK.document(shared))


def read_link(text: str) -> Shared:
    return LINK.unpacked(text)
