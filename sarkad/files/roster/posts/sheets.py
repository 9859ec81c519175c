"""Character sheets as players post them. Each becomes a table of one row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from sarkad.core import catalogue
from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError, at, excerpt
from sarkad.files.roster import layout
from sarkad.files.roster.characters.rows import too_many_characters
from sarkad.files.roster.grid import MAX_COLUMNS, Grid, Listed, Opening, Row, titled
from sarkad.files.roster.headings import fold, meaning
from sarkad.files.roster.posts.fields import Field, Scan, Title
from sarkad.files.roster.posts.lines import HEADING, Line, struck_out
from sarkad.files.roster.posts.pairs import Pair
from sarkad.files.roster.tables.finding import HEALTH, GridTable
from sarkad.files.roster.tables.header import Label

MAX_LENGTH = 200_000
# A second one of these does not start another sheet.
_MAY_REPEAT = (None, "notes", "note", "player")


@dataclass(frozen=True)
class Posted(Grid):
    """One sheet of a post. `numbers` has the line of each place."""

    numbers: tuple[int, ...] = ()

    TWICE = N_(
        "lines {first} and {second} give the same thing. Remove one, or put a name between them."
    )

    def line(self, number: int, text: str = "") -> Message:
        return _line(number, text)

    def field(self, place: int, heading: str = "") -> Message:
        return _line(self.numbers[place], heading)

    def cell(self, number: int, place: int, heading: str = "") -> Listed:
        return Listed([Opening(self.field(place, heading))])

    def twice(self, headings: dict[int, str]) -> Message:
        first, second = (titled(self.numbers[place], text) for place, text in headings.items())
        return Message(self.TWICE, first=first, second=second)


class Sheet(NamedTuple):
    title: Title | None
    fields: list[Field]

    @property
    def named(self) -> Field | None:
        return next((each for each in self.fields if each.pair.column == "name"), None)

    @property
    def name(self) -> str:
        return self.named.pair.value if self.named else self.title.name if self.title else ""

    @property
    def stats(self) -> list[Field]:
        return [each for each in self.fields if each.is_stat]

    @property
    def is_quoted(self) -> bool:
        return all(each.line.quoted for each in self.stats)


def _line(number: int, text: str = "") -> Message:
    return Message("line {line}", line=titled(number, text))


def starts_a_sheet(text: str) -> bool:
    """Whether one of its first colons follows the label of a name or a stat."""
    labels = re.finditer(r"(?<![\w/])([^\W\d]++)(?:[ \u00a0*_]|[\[<]/\w++[\]>])*+:", text)
    return any(meaning(label[1]) for label in islice(labels, MAX_COLUMNS))


def too_long() -> MalformedError:
    source = N_("This post is too long: it has over {limit} characters. Paste only its sheets.")
    return MalformedError(Message(source, limit=catalogue.number(MAX_LENGTH)))


def find(scan: Scan) -> list[GridTable]:
    """Nothing, unless some line gives a stat."""
    tables, skipped = [], [*scan.skipped]
    sheets = list(_sheets(scan, skipped))
    own = {fold(sheet.name) for sheet in sheets if sheet.stats and not sheet.is_quoted}
    for sheet in sheets:
        if not sheet.stats or (sheet.is_quoted and fold(sheet.name) in own):
            skipped += [each.line for each in sheet.fields]
        else:
            tables.append(_table(sheet))
        if len(tables) > MAX_FIGHTERS:
            raise too_many_characters()
    used = [sheet.title for sheet in sheets if sheet.stats and not sheet.named]
    skipped += [title.line for title in {*scan.titles} - {*used}]
    if not tables:
        return []
    above = [
        Row(number, {0: text}) for number, text in sorted({(e.number, e.text) for e in skipped})
    ]
    grid = tables[0].grid
    if struck := [_line(each.number, each.struck) for each in scan.struck]:
        grid = replace(grid, notes=(*grid.notes, struck_out(struck)))
    return [tables[0]._replace(grid=grid, above=above), *tables[1:]]


def _sheets(scan: Scan, skipped: list[Line]) -> Iterator[Sheet]:
    """A sheet ends at the next name, or at the title that comes before a stat given again."""
    sheet = Sheet(None, [])
    for field in scan.fields:
        column, fields = field.pair.column, sheet.fields
        if len(fields) > MAX_COLUMNS:
            with at(Opening(_line(field.line.number))):
                raise MalformedError(Message("this sheet is too long."))
        repeats = column not in _MAY_REPEAT and not layout.thing_of(column or "")
        earlier = next((f for f in fields if repeats and f.pair.column == column), None)
        if column == "name" and (earlier or _is_apart(sheet, field)):
            yield sheet
            sheet = Sheet(None, [])
        elif earlier and (title := _title(scan, earlier.line.place, field.line.place)):
            cut = sum(each.line.place < title.line.place for each in fields)
            yield Sheet(sheet.title, fields[:cut])
            sheet = Sheet(title, fields[cut:])
        elif earlier and earlier.pair.value == field.pair.value:
            continue
        elif earlier and earlier.line.quoted != field.line.quoted:
            # What the post says itself goes before what it quotes.
            old, field = (field, earlier) if field.line.quoted else (earlier, field)
            skipped.append(old.line._replace(text=f"{old.written}: {old.pair.value}"))
            fields.remove(earlier)
        if field.is_stat and not sheet.title and not sheet.stats:
            sheet = sheet._replace(title=_title(scan, 0, field.line.place))
        sheet.fields.append(field)
    yield sheet


def _is_apart(sheet: Sheet, name: Field) -> bool:
    """A name may close the list of its own stats, but not those under a title or a gap."""
    gap = sheet.stats and name.line.place - sheet.fields[-1].line.place > 1
    return bool(gap or (sheet.stats and sheet.title))


def _title(scan: Scan, after: int, until: int) -> Title | None:
    """The boldest of the nearest titles. A name is over a subtitle, under a heading."""
    block: list[Title] = []
    for title in reversed(scan.titles_within(after, until)):
        if block and block[-1].line.place - title.line.place > 1:
            break
        block.append(title)

    def rank(title: Title) -> tuple[int, int]:
        place, stress = title.line.place, title.line.stress
        return stress, place if stress == HEADING else -place

    return max(block, key=rank, default=None)


def _table(sheet: Sheet) -> GridTable:
    fields, notes = _numbered(sheet.fields), []
    first = (sheet.named or sheet.title or sheet.stats[0]).line.number
    where = Opening(_line(first, sheet.name))
    with at(where):
        if not sheet.name:
            cause = N_("this sheet has no name. Add a line such as “{name}: Aude”.")
            raise MalformedError(Message(cause, name=Label("name")))
        if not any(each.pair.column in HEALTH for each in fields):
            cause = N_("this sheet has no health. Add a line such as “{health}: 40”.")
            raise MalformedError(Message(cause, health=Label("health")))
    if sheet.title and not sheet.named:
        fields.insert(0, Field(sheet.title.line, Pair("name", sheet.name), "name"))
        notes.append(Message("{field} was read as “{column}”.", field=where, column=Label("name")))
    if sheet.is_quoted:
        notes.append(Message("{line} is in a quotation, and was read all the same.", line=where))
    notes += _doubts(sheet)
    labels = Row(first, {n: each.pair.label for n, each in enumerate(fields)})
    written = Row(first, {n: each.written for n, each in enumerate(fields)})
    values = Row(first, {n: each.pair.bare for n, each in enumerate(fields)})
    numbers = tuple(each.line.number for each in fields)
    return GridTable(
        Posted([], notes=tuple(notes), numbers=numbers), labels, [written], [values], []
    )


def _doubts(sheet: Sheet) -> Iterator[Message]:
    """The stats that may be someone else's."""
    last = None
    for field in sheet.stats:
        place = Opening(_line(field.line.number, field.written))
        if last and (field.after_text > last.after_text or field.line.quoted != last.line.quoted):
            source = N_("{line} stands apart, and was read as part of the sheet “{name}”.")
            yield Message(source, line=place, name=excerpt(sheet.name))
        last = field


def _numbered(fields: Iterable[Field]) -> list[Field]:
    """A second “Weapon” is “Weapon 2”, and so are the columns that follow it."""
    counts, numbered = Counter[str](), []
    for field in fields:
        column = field.pair.column or ""
        family, number = layout.thing_of(column) or ("", 0)
        if number == 1 and not re.search(r"[0-9]", field.pair.label):
            counts[family] += column.endswith(("_any", "_name"))
            if counts[family] > 1:
                label = f"{field.pair.label} {counts[family]}"
                field = field._replace(pair=Pair(label, field.pair.value), written=label)
        numbered.append(field)
    return numbered
