"""What the arbiter is told of a file, in the import's preview and by `sarkad roster` alike."""

from typing import NamedTuple

from sarkad.core.catalogue import _
from sarkad.files.roster.notes import Note
from sarkad.files.roster.reading import RosterFile


class Told(NamedTuple):
    unread: list[str]
    encoding: str | None
    harmless: list[str]

    @property
    def lines(self) -> list[str]:
        unread = [_("not read: {figures}", figures=each) for each in self.unread]
        return [*unread, *filter(None, [self.encoding]), *self.harmless]


def told(file: RosterFile) -> Told:
    def worded(note: Note) -> str:
        if note.owner is None:
            return str(note)
        return f"{file.sheets[note.owner]['name']} — {note}"

    encoding = file.encoding and _(
        "This file is not in Unicode, and was read as {encoding}. "
        "If an accent looks wrong, save it as UTF-8.",
        encoding=file.encoding,
    )
    unread = [worded(note) for note in file.notes if note.unread]
    return Told(unread, encoding, [worded(note) for note in file.notes if not note.unread])
