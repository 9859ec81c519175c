"""What a reading has to say about a file. It is worded later, in its reader's language."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sarkad.core.catalogue import Message, sentence_case
from sarkad.core.errors import MalformedError, at, excerpt
from sarkad.files.roster import layout
from sarkad.text import words

DIGIT = r"[\d¹²³¼-¾⅐-⅞]"
_FIGURE = re.compile(rf"[+\-−]?{DIGIT}++(?:[.,/]{DIGIT}++)*+")


class Note(NamedTuple):
    """An `unread` note names figures that are in no field. Any other is harmless.

    `owner` is the place of its character among the file's sheets, or None if it is no one's.
    One that is `wanting` names a thing that has no figures, and should be seen.
    """

    message: Message
    unread: bool = False
    owner: int | None = None
    wanting: bool = False

    def __str__(self) -> str:
        return sentence_case(str(self.message))


class Later(partial[str]):
    """A call that is made when its text is shown."""

    def __str__(self) -> str:
        return self()


# A column's heading, and a word of the game.
Label, Word = partial(Later, layout.label), partial(Later, words.word)


def listed(items: Sequence[object], most: int = 50) -> Later:
    more = f"… (+{len(items) - most})" if len(items) > most else ""
    return Later(lambda: ", ".join(map(str, items[:most])) + more)


def about(place: object, cause: object) -> Message:
    return Message("{place}: {cause}", place=place, cause=cause)


def placed(place: object) -> at:
    """Start any refusal with `place`."""
    return at(Later(lambda: sentence_case(str(place))))


def refusal(place: object, cause: object) -> MalformedError:
    error = MalformedError(cause)
    error.places.append(placed(place).place)
    return error


def struck_out(places: Later) -> Note:
    return Note(Message("Struck out, and left out: {cells}.", cells=places))


def read_as(field: object, column: str) -> Message:
    return Message("{field} was read as “{column}”.", field=field, column=Label(column))


def quoted(text: str) -> str:
    return excerpt(text) + cut_off(text)


def cut_off(text: str) -> str:
    """The figures that an excerpt does not show."""
    shown = len(excerpt(text).removesuffix("…"))
    figures = [excerpt(found[0]) for found in _FIGURE.finditer(text) if found.end() > shown]
    return f" [{listed(figures)}]" if figures else ""
