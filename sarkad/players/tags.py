"""What a line calls a fight, a moment, a fighter or a thing, in forms that a forum leaves whole."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache

from sarkad import d100
from sarkad.record import Record
from sarkad.text import things

# No vowel, so no word; no X, so no smiley; nothing that reads as something else.
_ALPHABET = "34679CDFGHJKMNPQRTVW"
CODE_LENGTH, SEAL_LENGTH = 5, 2
_LONGEST_TAG = 32
_UNTIED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})


def _digest(facts: object) -> int:
    return zlib.crc32(ascii(facts).encode())


def _spelt(number: int, length: int) -> str:
    base = len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


def code(record: Record) -> str:
    """From the fight's id, which is drawn apart from its seed."""
    return _spelt(_digest(record.id), CODE_LENGTH)


def _moment(record: Record) -> int:
    place = record.played - 1
    while record.entries[place].what in ("override", "courage"):
        place -= 1
    last = record.entries[place]
    conditions = [sorted(each.conditions) for each in last.fight.fighters]
    facts = last.what, last.actor, last.target, last.location, conditions, record.fight.active
    return _digest(facts)


def seal(record: Record) -> str:
    """Tells two turns of the same number apart, by who acts and what everyone saw of the last."""
    return _spelt(_moment(record), SEAL_LENGTH)


def attack_seal(record: Record, attack: d100.Action) -> str:
    """Tells apart the attacks of one turn, by what the defender is told of them.

    It is counted on from the turn's seal, so that it never matches that one by chance, nor that
    of another kind of attack or another location.
    """
    rulings = record.fight.rulings
    blows = [
        (kind, aim)
        for kind, row in rulings.attacks.items()
        for aim in (d100.LOCATIONS if row.aimed else [None])
    ]
    used = things.used(attack.kind, record.fight.actor, attack.spell, rulings.house)
    # Neither a number in a name nor a weapon's breaking may show through it.
    names = [name for name in used if things.quoted(name, secret=True)]
    details = _digest((attack.target, names if attack.kind != "sudden-death" else []))
    band = details % ((len(_ALPHABET) ** SEAL_LENGTH - 1) // len(blows))
    blow = blows.index((attack.kind, attack.aim))
    return _spelt(_moment(record) + 1 + band * len(blows) + blow, SEAL_LENGTH)


@lru_cache(maxsize=4096)
def plain(character: str) -> str:
    """In lower case and with no accent. What is unseen goes, and punctuation becomes a space."""
    lowered = unicodedata.normalize("NFKD", character).upper().casefold()
    parts = unicodedata.normalize("NFKD", lowered).translate(_UNTIED)
    seen = (each for each in parts if unicodedata.category(each) not in ("Mn", "Mc", "Me", "Cf"))
    return "".join(each if each.isalnum() else " " for each in seen)


def fold(text: str) -> str:
    """What is compared: the same whatever became of the case, accents and punctuation."""
    return " ".join("".join(map(plain, text)).split())


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).replace("’", "'")
    kept = (
        each if unicodedata.category(each)[0] in "LMN" or each in "'-" else " " for each in letters
    )
    stem = " ".join(re.sub(r"(?<!\w)['-]+|['-]+(?!\w)", " ", "".join(kept)).split())
    if len(stem) <= _LONGEST_TAG:
        return stem
    # The end is what tells clones apart.
    *first, last = stem.split()
    start = " ".join(first)[: _LONGEST_TAG - 12].rstrip(" '-")
    return f"{start} {last[: _LONGEST_TAG - 1 - len(start)]}".strip(" '-")


def tags(names: Iterable[str]) -> list[str]:
    """One for each name, no two of which fold alike. A later name never changes an earlier tag."""
    taken: dict[str, str] = {}
    for place, name in enumerate(names, 1):
        tag = _stem(name) if fold(_stem(name)) else f"n{place}"
        while fold(tag) in taken:
            tag += f" n{place}"
        taken[fold(tag)] = tag
    return list(taken.values())
