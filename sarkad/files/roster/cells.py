"""The value of one cell."""

import re
from decimal import Decimal

from sarkad.arena.sheet import MAX_GRADE
from sarkad.catalogue import Message
from sarkad.dice import SIDES
from sarkad.errors import MalformedError, excerpt, unknown
from sarkad.files import fields, typed
from sarkad.files.roster.headings import fold
from sarkad.text import words

NO_WEAPON = "none"
_KINDS = {
    "weapon": ("weapon", "arme", "other", "autre", "other weapon", "autre arme"),
    "sword": ("sword", "epee"),
    "object": ("object", "objet"),
    NO_WEAPON: ("none", "no weapon", "aucune", "aucun", "aucune arme", "sans arme", "mains nues"),
}
_BOUND = ("bound", "ligote", "ligotee")
_NOTHING = re.compile(r"[-–—−]+|n/a", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,20})?e[+-]?[0-9]{1,2}", re.IGNORECASE)


def is_blank(column: str, text: str) -> bool:
    """A dash stands for nothing, except as a name."""
    return not text or (column not in ("name", "side") and bool(_NOTHING.fullmatch(text)))


def kind(text: str) -> str | None:
    word = " ".join(fold(text[:40]).split())
    return next((kind for kind, spellings in _KINDS.items() if word in spellings), None)


def _figure(text: str) -> str:
    if text.startswith("="):
        raise MalformedError(
            Message(
                "the formula “{text}” has no saved result. Type the number, or open the file in "
                "a spreadsheet and save it again.",
                text=excerpt(text),
            )
        )
    text = text.removeprefix("'")
    return f"{Decimal(text.replace(',', '.')):f}" if _SCIENTIFIC.fullmatch(text) else text


def read(column: str, text: str) -> object:
    if column in ("name", "side"):
        # A line break is layout, unless stray quotes have made one cell of several rows.
        swallowed = "\n" in text and re.search(r"[\t;,|] ?[0-9]", text)
        return fields.name(text if swallowed else re.sub(r"[\t\r\n]+", " ", text))
    if column == "weapon_kind":
        if found := kind(text):
            return found
        raise unknown(text, [words.word(each) for each in _KINDS if each != NO_WEAPON])
    if column == "conditions":
        if fold(text[:40]) in _BOUND:
            return ["bound"]
        raise unknown(text, [words.word("bound")])
    if column == "grade":
        return typed.decimal(re.sub(rf"/\s?{MAX_GRADE}\Z", "", _figure(text)).strip(), MAX_GRADE)
    if column == "initiative":
        return typed.whole(_figure(text), 1, SIDES[column])
    return typed.whole(_figure(text), int(column == "health"))
