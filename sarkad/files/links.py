"""A calculator's inputs, packed for a link.

A link holds all that decides the result, so that whoever opens it sees the same one.
"""

import json
from typing import Any, NamedTuple

from sarkad.arena.sheet import SAVINGS
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.data.columns import flatten
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.files.packing import DAMAGE, pack, unpack
from sarkad.games import GAMES, game_of
from sarkad.log import Fighter

VERSION = 2
MOST_BYTES = 64_000


class Shared(NamedTuple):
    values: dict[str, str]
    rulings: Rulings
    fighters: tuple[Fighter, ...]


def public(fighter: Fighter) -> Fighter:
    """Without what decides no result and is nobody else's business."""
    private: dict[str, Any] = dict.fromkeys(("player", "notes", "character"), "")
    private |= {key: 0 for key in SAVINGS if hasattr(fighter, key)}
    return evolve(fighter, **private)


def _fits_version_1(fighter: Fighter) -> bool:
    return set(flatten(write_fighter(fighter))) <= set(game_of(fighter).columns)


def write_link(shared: Shared) -> str:
    usual = Rulings().as_table()
    fighters = [public(each) for each in shared.fighters]
    # Version 1 wherever it is enough, so that older books go on opening those links.
    simple = not shared.rulings.numbers.changes() and all(map(_fits_version_1, fighters))
    document = {
        "version": 1 if simple else VERSION,
        "values": shared.values,
        "rulings": {key: v for key, v in shared.rulings.as_table().items() if v != usual.get(key)},
        "fighters": [[game_of(each).key, write_fighter(each)] for each in fighters],
    }
    return pack(document)


def read_link(text: str) -> Shared:
    try:
        document = json.loads(unpack(text, MOST_BYTES))
        newer = document["version"] > VERSION
        if not newer:
            values = {name: value + "" for name, value in document["values"].items()}
            json.dumps(values, ensure_ascii=False).encode()  # refuses lone surrogates
            fighters = tuple(
                read_fighter(sheet, bounds.one_of(system, GAMES))
                for system, sheet in document["fighters"]
            )
            return Shared(values, Rulings(**document["rulings"]), fighters)
    except DAMAGE:
        raise MalformedError(
            Message("This link is damaged or cut short. Ask for it again.")
        ) from None
    raise MalformedError(Message("This link comes from a newer version of the book."))
