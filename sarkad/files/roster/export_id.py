"""An export's last column: who each row is, and the sheet that they had when it was written.

With it, an import can tell a cell that was edited from one that the game has since left behind.
"""

import json
from dataclasses import replace

from sarkad.campaign.trails import digest
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.data.sheets import read_character, write_character
from sarkad.files.packing import DAMAGE, pack, unpack
from sarkad.games import Fighter

VERSION = 1
_MOST_BYTES = 500_000


def sealed(character: Fighter) -> Fighter:
    """With a fingerprint for notes: they may be long, and meant for the arbiter alone."""
    return replace(character, notes=digest(character.notes.split()))


def write_origin(character: Fighter) -> str:
    return pack({"version": VERSION, "sheet": write_character(sealed(character))})


def read_origin(text: str, system: str) -> Fighter:
    """The `sealed` character."""
    try:
        document = json.loads(unpack(text, _MOST_BYTES))
        if document["version"] <= VERSION:
            return read_character(document["sheet"], system)
    except (*DAMAGE, MalformedError):
        raise MalformedError(
            Message("this cell was changed, so it no longer says who the character is.")
        ) from None
    raise MalformedError(Message("this cell comes from a newer version of the book."))
