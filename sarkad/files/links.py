"""A calculator's inputs, packed for a link.

A link holds all that decides the result, so that whoever opens it sees the same one.
"""

from typing import Any, NamedTuple

from sarkad.arena.sheet import SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.data.codec import Document, Format, pack, unpack
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.games import GAMES, Fighter, game_of


class Shared(NamedTuple):
    values: dict[str, str]
    rulings: Rulings
    fighters: tuple[Fighter, ...]


def _private(fighter: Fighter) -> dict[str, Any]:
    blanks: dict[str, Any] = dict.fromkeys(("player", "notes", "character"), "")
    return blanks | {key: 0 for key in SAVINGS if hasattr(fighter, key)}


def as_character(fighter: Fighter, character: Fighter) -> Fighter:
    """With what `public` took from that character."""
    return evolve(fighter, **{key: getattr(character, key) for key in _private(character)})


def public(fighter: Fighter) -> Fighter:
    """Without what decides no result and is nobody else's business."""
    return evolve(fighter, **_private(fighter))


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
# A reader of version 2 would pass over the fields that house rules add, and give another result.
LINK = Format(Message("This link"), 3, _read, _write, most_bytes=64_000, damaged=_ASK_AGAIN)


def write_link(shared: Shared) -> str:
    """Never one that is too large to be opened."""
    link = pack(LINK.document(shared))
    try:
        unpack(link, LINK.most_bytes)
    except ValueError:
        why = Message("These sheets and house rules are too large to fit in a link.")
        raise MalformedError(why) from None
    return link


def read_link(text: str) -> Shared:
    return LINK.unpacked(text)
