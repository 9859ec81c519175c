"""A file's characters and notes in words, for the import's preview and `sarkad roster` alike."""

from collections.abc import Mapping
from typing import Any

from sarkad.core.catalogue import _, ngettext, number
from sarkad.core.house import NO_HOUSE, House
from sarkad.files.roster import layout
from sarkad.files.roster.reading import RosterFile
from sarkad.games import GAMES
from sarkad.text import words


def cell_text(column: str, value: Any, house: House = NO_HOUSE) -> str:
    shown = layout.shown(column, value, house)
    return shown if isinstance(shown, str) else number(shown)


def figures(row: Mapping[str, Any], house: House = NO_HOUSE) -> list[str]:
    """A label and a value for each column but the name and the side."""

    def figure(column: str, value: Any) -> str:
        if column == "conditions":
            return ", ".join(map(words.label, value))
        label = _("Initiative die") if column == "initiative" else layout.label(column)
        return f"{label} {cell_text(column, value, house)}"

    return [figure(key, value) for key, value in row.items() if key not in ("name", "side")]


def headcount(count: int, system: str) -> str:
    game = _(GAMES[system].name)
    return ngettext("{game}: {count} character", "{game}: {count} characters", count, game=game)


def summary(roster: RosterFile) -> str:
    lines = [headcount(len(roster.sheets), roster.system)]
    for sheet in roster.sheets:
        row = layout.flat(sheet, GAMES[roster.system])
        lines += ["", f"{row['name']} ({row['side']})" if "side" in row else row["name"]]
        lines += ["    " + each.replace("\n", "\n        ") for each in figures(row, roster.house)]
    return "\n".join(lines) + "\n"


def remarks(file: RosterFile, unread: bool, wanting: bool = False) -> list[str]:
    """The `unread` or `wanting` notes, or else the harmless ones, after their owners' names."""
    return [
        str(note) if note.owner is None else f"{file.sheets[note.owner]['name']} — {note}"
        for note in file.notes
        if (note.unread, note.wanting) == (unread, wanting)
    ]


def encoding_warning(file: RosterFile) -> str | None:
    return file.encoding and _(
        "This file is not in Unicode, and was read as {encoding}. "
        "If an accent looks wrong, save it as UTF-8.",
        encoding=file.encoding,
    )


def all_remarks(file: RosterFile) -> list[str]:
    unread = [_("not read: {figures}", figures=each) for each in remarks(file, unread=True)]
    wanting = remarks(file, unread=False, wanting=True)
    return [
        *unread,
        *wanting,
        *filter(None, [encoding_warning(file)]),
        *remarks(file, unread=False),
    ]
