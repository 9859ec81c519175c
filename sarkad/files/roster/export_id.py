"""An export's last column: who each row is, and the sheet that they had when it was written.

With it, an import can tell a cell that was edited from one that the game has since left behind.
"""

from dataclasses import replace

from sarkad.campaign.trails import digest
from sarkad.core.catalogue import Message
from sarkad.data.codec import Format, pack
from sarkad.data.sheets import read_character, write_character
from sarkad.games import Fighter


def sealed(character: Fighter) -> Fighter:
    """With a fingerprint for notes: they may be long, and meant for the arbiter alone."""
    return replace(character, notes=digest(character.notes.split()))


FORMAT: Format[Fighter] = Format(
    Message("this cell"),
    1,
    lambda document, system: read_character(document["sheet"], system),
    lambda character: {"sheet": write_character(sealed(character))},
    most_bytes=500_000,
    damaged=Message("this cell was changed, so it no longer says who the character is."),
)


def write_origin(character: Fighter) -> str:
    return pack(FORMAT.document(character))
