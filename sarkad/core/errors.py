"""What the package raises on purpose. `str(error)` is a sentence for the reader."""

from collections.abc import Iterable

from sarkad.core.catalogue import Message, _, speaking


class SarkadError(ValueError):
    """A refusal, with the places (turn, fighter, field) that it is about."""

    def __init__(self, cause: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.places: list[object] = []

    def __str__(self) -> str:
        if not self.places:
            return str(self.cause)
        return _("{place}: {cause}", place=", ".join(map(str, self.places)), cause=self.cause)

    def explain(self, lang: str) -> str:
        with speaking(lang):
            return str(self)


class MalformedError(SarkadError):
    """The input cannot be read: an unknown key, a value out of bounds, a damaged file."""


class MisuseError(MalformedError, TypeError):
    """A program gave the wrong kind of thing: an unknown keyword, or the other game's object."""


class IllegalError(SarkadError):
    """The input is well formed, but the rules forbid it."""


class at:
    """Name `place` in any refusal raised inside the block.

    A class, not a generator: every field of every sheet is checked inside one.
    """

    def __init__(self, place: object) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        if isinstance(error, SarkadError):
            error.places.insert(0, self.place)


def excerpt(value: object, length: int = 40) -> str:
    """A user's value, short enough for a message and with nothing that steers a terminal."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[: length + 1])
    return text if len(text) <= length else text[:length] + "…"


def unknown(value: object, known: Iterable[str]) -> MalformedError:
    """The error for a word that is not among `known`, with the nearest one that is."""
    from difflib import get_close_matches  # only mistakes pay for this import

    word = excerpt(value)
    folded = {name.casefold(): name for name in known}
    for near in get_close_matches(word.casefold(), folded, n=1):
        return MalformedError(
            Message("“{word}” is unknown. Did you mean “{near}”?", word=word, near=folded[near])
        )
    choices = excerpt(", ".join(folded.values()), 240)
    return MalformedError(
        Message("“{word}” is unknown. Choose from: {choices}.", word=word, choices=choices)
    )
