"""A trail is all that has happened to one thing, as stamps. It tells which of two copies is later.

The order of the stamps does not count, so two trails that have parted can be joined again.
"""

import hashlib
from collections import Counter

_STAMP = 6


def digest(*parts: object, length: int = 12) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:length]


def stamp(*parts: object) -> str:
    return digest(*parts, length=_STAMP)


def extended(trail: str, state: str) -> str:
    """One change further. The same change to the same copy leaves the same stamp anywhere."""
    return trail + stamp(sorted(_stamps(trail).items()), state)


def beyond(trail: str, other: str) -> str:
    """The stamps that `other` lacks."""
    return "".join((_stamps(trail) - _stamps(other)).elements())


def joined(trail: str, other: str) -> str:
    return trail + beyond(other, trail)


def _stamps(trail: str) -> Counter[str]:
    return Counter(trail[at : at + _STAMP] for at in range(0, len(trail), _STAMP))
