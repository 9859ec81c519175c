"""What a reading has to say about a file."""

from typing import NamedTuple

from sarkad.core.catalogue import Message


class Note(NamedTuple):
    """An `unread` note names figures that are in no field. Any other is harmless.

    `owner` is the place of its character among the file's sheets, or None if it is no one's.
    """

    message: Message
    unread: bool = False
    owner: int | None = None

    def __str__(self) -> str:
        return str(self.message)
