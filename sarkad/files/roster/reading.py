"""From a spreadsheet to characters: all of them, or a refusal that names the cell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sarkad.bounds import MAX_FIGHTERS, MAX_NUMBER
from sarkad.catalogue import Message
from sarkad.errors import MalformedError, at, excerpt
from sarkad.files import columns, typed
from sarkad.files.decoding import read_bytes
from sarkad.files.roster import cells, delimited, workbook
from sarkad.files.roster.grid import Row
from sarkad.files.roster.header import REQUIRED, Header, find, ignored
from sarkad.files.roster.headings import fold
from sarkad.files.sheets import read_fighter
from sarkad.log import Fighter


@dataclass(frozen=True)
class RosterFile:
    """`sheets` have the scenario format's keys, and only those that the file filled."""

    system: str
    sheets: list[dict[str, Any]]
    warnings: list[Message]

    @property
    def fighters(self) -> list[Fighter]:
        return [read_fighter(sheet, self.system) for sheet in self.sheets]

    @property
    def namesakes(self) -> list[str]:
        """The names that several characters share."""
        counts = Counter(sheet["name"] for sheet in self.sheets)
        return [name for name, count in counts.items() if count > 1]


def too_many_characters() -> MalformedError:
    return MalformedError(Message("A roster has at most {limit} characters.", limit=MAX_FIGHTERS))


def parse_roster(data: bytes | str, default: str = "sarkad") -> RosterFile:
    """`default` is the game of a file whose columns all belong to both."""
    if isinstance(data, bytes) and workbook.is_workbook(data):
        header, below = find(workbook.readings(data), default)
    else:
        header, below = find(delimited.readings(data), default)
    rows = list(_characters(header, below))
    warnings = list(ignored(header, rows))
    if _ends_with_total(header, rows):
        warnings.append(Message("Row {row} is a total and was ignored.", row=rows.pop().number))
    if len(rows) > MAX_FIGHTERS:
        raise too_many_characters()
    return RosterFile(header.system, [_sheet(header, row, warnings) for row in rows], warnings)


def load_roster(path: str | Path) -> RosterFile:
    return parse_roster(read_bytes(path))


def _characters(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    """Without repeats of the header, ruled lines or a code fence. It stops at too many."""
    count = 0
    for row in rows:
        ruled = all(len(text) > 2 and not text.strip("-:` ") for text in row.cells.values())
        if ruled or row.cells == header.row.cells:
            continue
        if (count := count + 1) > MAX_FIGHTERS + 1:  # the last may be a total
            raise too_many_characters()
        yield row


def _ends_with_total(header: Header, rows: list[Row]) -> bool:
    """Someone may be called Total, so their health has to be the sum of the others' too."""
    name, health = (header.places[column] for column in REQUIRED)
    label = fold(rows[-1].cells.get(name, "")[:20]).rstrip(" :") if len(rows) > 2 else ""
    if label not in ("total", "totals", "totaux", "somme", "sum"):
        return False
    highest = MAX_FIGHTERS * MAX_NUMBER
    try:
        *figures, total = (typed.whole(row.cells.get(health, ""), 0, highest) for row in rows)
    except MalformedError:
        return False
    return total == sum(figures)


def _sheet(header: Header, row: Row, warnings: list[Message]) -> dict[str, Any]:
    def refuse(place: int, cause: Message) -> None:
        with at(header.place(row.number, place)):
            raise MalformedError(cause)

    if header.row.width is not None and max(row.cells) >= header.row.width:
        cause = Message(
            "this row is longer than the header. Put quotes around any cell with a separator in it."
        )
        refuse(max(row.cells), cause)
    values: dict[str, Any] = {}
    for column, place in header.places.items():
        text = row.cells.get(place, "")
        if cells.is_blank(column, text):
            if column in REQUIRED:
                refuse(place, Message("this cell must be filled in."))
            continue
        where = header.place(row.number, place)
        with at(where):
            if column == "weapon" and header.system == "sarkad":
                values |= _weapon(header, text, where, warnings)
            else:
                values[column] = cells.read(column, text)
    for gauge in ("health", "energy"):
        value, high = values.get(gauge, 0), values.get(f"max_{gauge}")
        if high is not None and value > high:
            cause = Message("{value} is above the maximum, {high}.", value=value, high=high)
            refuse(header.places[gauge], cause)
    if values.get("weapon_kind") == cells.NO_WEAPON:
        del values["weapon_kind"]
        for column in [column for column in values if column.startswith("weapon_")]:
            if values.pop(column):
                place = header.places.get(column, header.places.get("weapon", 0))
                refuse(place, Message("this character has no weapon."))
    # One order, whatever the file's.
    order = dict.fromkeys((*columns.COLUMNS[header.system], *values))
    return columns.nest({column: values.get(column) for column in order})


def _weapon(header: Header, text: str, where: Message, warnings: list[Message]) -> dict[str, Any]:
    """In Sarkad a bare "weapon" column holds a kind, an attack, or what the weapon is called."""
    has_kind = "weapon_kind" in header.places
    if not has_kind and (kind := cells.kind(text)):
        return {"weapon_kind": kind}
    if "weapon_attack" in header.places:
        warnings.append(
            Message(
                "{place}: “{text}” is not a kind of weapon, and was ignored.",
                place=where,
                text=excerpt(text),
            )
        )
        return {}
    column = "weapon_kind" if text[0].isalpha() and not has_kind else "weapon_attack"
    return {column: cells.read(column, text)}
