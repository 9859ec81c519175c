"""Character sheets as players post them. Each becomes a table of one row."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from sarkad.core import catalogue
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError, excerpt
from sarkad.core.spelling import fold
from sarkad.files.roster import layout
from sarkad.files.roster.grid import MAX_COLUMNS, MAX_POST, Grid, GridTable, Row, titled
from sarkad.files.roster.notes import Label, Note, listed, read_as, refusal, struck_out
from sarkad.files.roster.posts.fields import Field, IsThing, Post, Title
from sarkad.files.roster.posts.lines import HEADING, Line
from sarkad.files.roster.posts.pairs import Pair
from sarkad.files.roster.tables.choosing import is_filled
from sarkad.files.roster.tables.tiers import meanings
from sarkad.files.roster.vocabulary.headings import meaning

# A second one of these does not start another sheet.
_MAY_REPEAT = (None, "notes", "note", "player")


@dataclass(frozen=True)
class PostedGrid(Grid):
    """One sheet of a post. `numbers` has the line of each place."""

    numbers: tuple[int, ...] = ()

    TWICE = N_(
        "lines {first} and {second} give the same thing. Remove one, or put a name between them."
    )

    def line(self, number: int, text: str = "") -> Message:
        return _line(number, text)

    def field(self, place: int, heading: str = "") -> Message:
        return _line(self.numbers[place], heading)

    def cell(self, number: int, place: int, heading: str = "") -> object:
        return self.field(place, heading)

    def twice(self, headings: dict[int, str]) -> Message:
        first, second = (titled(self.numbers[place], text) for place, text in headings.items())
        return Message(self.TWICE, first=first, second=second)


class PostedSheet(NamedTuple):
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


def in_post(text: str, is_thing: IsThing, refused: Sequence[GridTable] = ()) -> list[GridTable]:
    """Nothing, unless some line gives a stat."""
    return tables_of(post, character_table) if (post := as_post(text, is_thing, refused)) else []


def as_post(text: str, is_thing: IsThing, refused: Sequence[GridTable]) -> Post | None:
    """If the text was `refused` as tables, that stands, unless it has a post's values lined up."""
    # A Markdown table of stats may have its character's name over it.
    is_nameless = "|--" in text.replace(" ", "").replace(":", "") and not any(
        "name" in meanings(table.headings) for table in refused
    )
    is_table = is_filled(refused) and not is_nameless
    if is_table and not all(table.grid.turned for table in refused):
        return None
    if len(text) > MAX_POST:
        if not is_table and _starts_a_sheet(text):
            source = N_(
                "This post is too long: it has over {limit} characters. Paste only its sheets."
            )
            raise MalformedError(Message(source, limit=catalogue.number(MAX_POST)))
        return None
    post = Post(text, is_thing)
    return post if post.has_colons or not is_table else None


def _starts_a_sheet(text: str) -> bool:
    """Whether one of its first colons follows the label of a name or a stat."""
    labels = re.finditer(r"(?<![\w/])([^\W\d]++)(?:[ \u00a0*_]|[\[<]/\w++[\]>])*+:", text)
    return any(meaning(label[1]) for label in islice(labels, MAX_COLUMNS))


def tables_of(
    post: Post, table_of: Callable[[PostedSheet], GridTable | None], needs_stat: bool = True
) -> list[GridTable]:
    tables, skipped = [], [*post.skipped]
    sheets = list(_sheets(post, skipped))
    own = {fold(sheet.name) for sheet in sheets if sheet.stats and not sheet.is_quoted}
    for sheet in sheets:
        if not (sheet.stats or (sheet.named and not needs_stat)) or (
            sheet.is_quoted and fold(sheet.name) in own
        ):
            skipped += [each.line for each in sheet.fields]
        elif table := table_of(sheet):
            tables.append(table)
    used = [sheet.title for sheet in sheets if sheet.stats and not sheet.named]
    skipped += [title.line for title in {*post.titles} - {*used}]
    if not tables:
        return []
    above = [Row(n, {0: text}) for n, text in sorted({(e.number, e.text) for e in skipped})]
    grid = tables[0].grid
    if struck := [_line(each.number, each.struck) for each in post.struck]:
        grid = replace(grid, notes=(*grid.notes, struck_out(listed(struck, len(struck)))))
    return [tables[0]._replace(grid=grid, above=above), *tables[1:]]


def _sheets(post: Post, skipped: list[Line]) -> Iterator[PostedSheet]:
    """A sheet ends at the next name, or at the title that comes before a stat given again."""
    sheet = PostedSheet(None, [])
    for field in post.fields:
        column, fields = field.pair.column, sheet.fields
        if len(fields) > MAX_COLUMNS:
            raise refusal(_line(field.line.number), Message("this sheet is too long."))
        repeats = column not in _MAY_REPEAT and not layout.thing_of(column or "")
        earlier = next((f for f in fields if repeats and f.pair.column == column), None)
        if column == "name" and (earlier or _is_apart(sheet, field)):
            yield sheet
            sheet = PostedSheet(None, [])
        elif earlier and (title := _title(post, earlier.line.place, field.line.place)):
            cut = sum(each.line.place < title.line.place for each in fields)
            yield PostedSheet(sheet.title, fields[:cut])
            sheet = PostedSheet(title, fields[cut:])
        elif earlier and earlier.pair.value == field.pair.value:
            continue
        elif earlier and earlier.line.quoted != field.line.quoted:
            # What the post says itself goes before what it quotes.
            old, field = (field, earlier) if field.line.quoted else (earlier, field)
            skipped.append(old.line._replace(text=f"{old.written}: {old.pair.value}"))
            fields.remove(earlier)
        if field.is_stat and not sheet.title and not sheet.stats:
            sheet = sheet._replace(title=_title(post, 0, field.line.place))
        sheet.fields.append(field)
    yield sheet


def _is_apart(sheet: PostedSheet, name: Field) -> bool:
    """A name may close the list of its own stats, but not those under a title or a gap."""
    gap = sheet.stats and name.line.place - sheet.fields[-1].line.place > 1
    return bool(gap or (sheet.stats and sheet.title))


def _title(post: Post, after: int, until: int) -> Title | None:
    """The boldest of the nearest titles. A name is over a subtitle, under a heading."""
    block: list[Title] = []
    for title in reversed(post.titles_within(after, until)):
        if block and block[-1].line.place - title.line.place > 1:
            break
        block.append(title)

    def rank(title: Title) -> tuple[int, int]:
        place, stress = title.line.place, title.line.stress
        return stress, place if stress == HEADING else -place

    return max(block, key=rank, default=None)


def character_table(sheet: PostedSheet) -> GridTable:
    table = any_table(sheet)
    if not any(each.pair.column in layout.HEALTH for each in sheet.fields):
        cause = N_("this sheet has no health. Add a line such as “{health}: 40”.")
        where = _line(table.headings.number, sheet.name)
        raise refusal(where, Message(cause, health=Label("health")))
    return table


def any_table(sheet: PostedSheet) -> GridTable:
    fields, notes = _numbered(sheet.fields), []
    first = (sheet.named or sheet.title or sheet.stats[0]).line.number
    where = _line(first, sheet.name)
    if not sheet.name:
        cause = N_("this sheet has no name. Add a line such as “{name}: Aude”.")
        raise refusal(where, Message(cause, name=Label("name")))
    if sheet.title and not sheet.named:
        fields.insert(0, Field(sheet.title.line, Pair("name", sheet.name), "name"))
        notes.append(read_as(where, "name"))
    if sheet.is_quoted:
        notes.append(Message("{line} is in a quotation, and was read all the same.", line=where))
    notes += _doubts(sheet)
    labels = Row(first, {n: each.pair.label for n, each in enumerate(fields)})
    written = Row(first, {n: each.written for n, each in enumerate(fields)})
    values = Row(first, {n: each.pair.bare for n, each in enumerate(fields)})
    numbers = tuple(each.line.number for each in fields)
    grid = PostedGrid([], notes=tuple(map(Note, notes)), numbers=numbers)
    return GridTable(grid, labels, [written], [values], [])


def _doubts(sheet: PostedSheet) -> Iterator[Message]:
    """The stats that may be someone else's."""
    last = None
    for field in sheet.stats:
        place = _line(field.line.number, field.written)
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
