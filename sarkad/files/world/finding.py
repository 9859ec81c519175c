"""The tables of one file, of creatures and of things alike."""

import re
from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, takewhile
from typing import NamedTuple

from sarkad.core.catalogue import Message
from sarkad.files.decoding import decoded
from sarkad.files.roster.grid import Grid, GridTable, Row
from sarkad.files.roster.notes import Label, listed
from sarkad.files.roster.posts import sheets
from sarkad.files.roster.posts.fields import Field
from sarkad.files.roster.posts.pairs import MAX_WORDS
from sarkad.files.roster.sources import workbooks
from sarkad.files.roster.sources.worksheet import Worksheet
from sarkad.files.roster.tables import choosing, finding
from sarkad.files.roster.tables.finding import MAX_ROWS_ABOVE, is_health
from sarkad.files.roster.vocabulary import cells, effects
from sarkad.files.roster.vocabulary.headings import is_filler
from sarkad.files.world import vocabulary
from sarkad.files.world.folder import POSTS
from sarkad.files.world.log import Log
from sarkad.files.world.vocabulary import has_headings, is_subject, is_who, kind_headed, part_of

_BEFORE_FIGURE = re.compile(r"\b([^\W\d]++) \+?[0-9]")
_GAP = re.compile(r" {2,}|\t+")
# Unlike a spoiler, which only folds, it keeps a forum's text from some readers.
_HIDE = re.compile(r"\[hide[\]= ]", re.IGNORECASE)


class Found(NamedTuple):
    """`titles` go from the nearest, over its headings, to its file's folders."""

    table: GridTable
    titles: tuple[str, ...]
    log: Log

    @property
    def has_creatures(self) -> bool:
        """A shield may have hit points too."""
        texts = self.table.headings.cells.values()
        is_thing = kind_headed(next(iter(texts))) and not any(map(is_who, texts))
        return any(map(is_health, texts)) and not is_thing


def in_file(name: str, data: bytes, log: Log) -> Iterator[Found]:
    titles = tuple(reversed(name.rpartition(".")[0].split("/")))
    if workbooks.is_workbook(data):
        for grid in workbooks.grids(data, Worksheet.shown):
            title = grid.title or ""
            if not (grid.hidden or title.startswith("_")):
                own = log.within(grid.sheet)
                for note in grid.notes:
                    own.remark(note.message)
                tables = _tables(grid) or choosing.once_split([grid], _tables)
                yield from _titled(tables, [grid], (title, *titles), own, is_prose=True)
        return
    whole = decoded(data)[0]
    if hidden := _HIDE.search(whole):
        cause = Message("the world is public. Remove this hidden text, or only its [hide] tags.")
        return log.problem(cause, Grid([]).line(whole.count("\n", 0, hidden.start()) + 1))
    for text in _side_by_side(whole):
        tables, tried = choosing.best_reading(text, _tables)
        before = len(log.problems)
        tables = _posted(text, tables, log) or tables
        if tables or len(log.problems) == before:
            yield from _titled(tables, tried, titles, log, name.lower().endswith(POSTS))


def _titled(
    tables: list[GridTable], tried: list[Grid], titles: tuple[str, ...], log: Log, is_prose: bool
) -> Iterator[Found]:
    """If it `is_prose`, a text with no table and no figures is taken for the authors' own."""
    if any(grid.cut for grid in [table.grid for table in tables] or tried):
        return log.problem(choosing.too_long())
    if not tables and (rows := [row for grid in tried for row in grid.rows]):
        if is_prose and not any(map(_holds_figure, rows)):
            log.remark(Message("no table was found. Start its name with “_” to leave it out."))
        else:
            top = next((row for row in rows if len(row.cells) > 1), rows[0])
            log.problem(no_headings(), tried[0].line(top.number))
    over = [_over(table) for table in tables]
    for table, own, below in zip(tables, over, [*over[1:], []], strict=False):
        for row in filter(_holds_figure, table.above):
            skipped(table, row, log)
        rows = [row for row in table.rows if row not in below]
        texts = (text for row in own for text in row.cells.values())
        if rows:
            yield Found(table._replace(rows=rows), (*texts, *titles), log)
    return None


def no_headings() -> Message:
    return Message(
        "No headings tell what is listed. Creatures need “{name}” and “{health}”. "
        "Anything else needs its figures' headings, and over its names one of: {kinds}.",
        name=Label("name"),
        health=Label("health"),
        kinds=listed([*map(Message, vocabulary.NOUNS.values())]),
    )


def _holds_figure(row: Row) -> bool:
    return len(row.cells) > 1 and any(map(cells.is_number, row.cells.values()))


def skipped(table: GridTable, row: Row, log: Log) -> None:
    """A row that is no one's."""
    line = table.grid.line(row.number, " ".join(row.cells.values()))
    if _holds_figure(row):
        log.problem(Message("these figures are under no heading that the rules use."), line)
    elif not all(map(cells.RULE.fullmatch, row.cells.values())):
        log.remark(Message("this has no figures, and was left out."), line)


def _over(table: GridTable) -> list[Row]:
    """A title and its subtitle, the nearest first."""
    rows = table.grid.rows
    top = bisect_left(rows, table.tiers[0].number, key=lambda row: row.number)
    return [*takewhile(lambda row: len(row.cells) == 1, reversed(rows[max(0, top - 2) : top]))]


def _tables(grid: Grid) -> list[GridTable]:
    found = _upright(grid)
    # Under a health in the margin, “Weapon, Range” is two tiers of headings for columns.
    above = (text for row in (found[0].above if found else ()) for text in row.cells.values())
    if (not found or any(map(is_health, above))) and (
        turned := finding.turned(grid, vocabulary.is_stat)
    ):
        other = _upright(turned)
        return other if choosing.is_filled(other) else found or other
    return found


def _upright(grid: Grid) -> list[GridTable]:
    bands = _bands(grid)
    found = [finding.upright(band, vocabulary.is_stat, has_headings) for band in bands]
    strays = [r for band, own in zip(bands, found, strict=True) if not own for r in band.rows]
    tables = [_without_units(table) for own in found for table in own]
    return [tables[0]._replace(above=tables[0].above + strays), *tables[1:]] if tables else []


def _without_units(table: GridTable) -> GridTable:
    """A row of dashes or of “(m)” under the headings does not replace them."""
    upper = table.tiers[0].cells
    texts = {n: upper.get(n, t) if is_filler(t) else t for n, t in table.headings.cells.items()}
    return table._replace(headings=table.headings._replace(cells=texts))


def _bands(grid: Grid) -> list[Grid]:
    """Tables side by side, each in a grid. A cut runs down until other headings cross it."""
    rows, runs = grid.rows, [[*_heading_runs(row, grid.veiled)] for row in grid.rows]
    edge = min((run.stop for own in runs for run in own), default=0)
    cuts: list[set[int]] = []
    for index, row in enumerate(rows):
        cuts.append(here := {*(cuts[-1] if cuts else [0])})
        near = [e for e in rows[max(0, index - 1) : index + 2] if abs(e.number - row.number) == 1]
        for run in runs[index]:
            here -= {*run[1:]}
            gutter = run.start - 1
            if run.start >= edge and (
                gutter in row.cells or all(gutter not in e.cells for e in near)
            ):
                here.add(run.start)
                # Its title goes with it.
                for above in range(max(0, index - 2), index):
                    filled = rows[above].cells.keys()
                    if gutter not in filled and len(filled & run) == 1:
                        cuts[above].add(run.start)
    bands: dict[int, list[Row]] = defaultdict(list)
    for row, starts in zip(rows, map(sorted, cuts), strict=True):
        for n, places in groupby(sorted(row.cells), partial(bisect, starts)):
            bands[starts[n - 1]].append(row._replace(cells={p: row.cells[p] for p in places}))
    return [replace(grid, rows=bands[first]) for first in sorted(bands)]


def _heading_runs(row: Row, veiled: frozenset[int]) -> Iterator[range]:
    """The stretches of a row that head a table each.

    One ends at an empty cell. Those of things also end at names whose figures they already have.
    """
    if not has_headings(row):
        return
    runs: list[dict[int, str]] = []
    end = -2
    for place, text in sorted(row.cells.items()):
        if (
            not runs
            or not veiled.issuperset(range(end + 1, place))
            or _repeats(runs[-1], row, place)
        ):
            runs.append({})
        runs[-1][place], end = text, row.spans.get(place, place)
    for run in runs:
        texts = run.values()
        # Apart from their creature, “Attack, Weapon” and “Weapon, Weapon attack” are still its own.
        figure = next((n for n, text in run.items() if part_of(text) or is_health(text)), None)
        is_led = any(kind_headed(run[n]) for n in run if n < (figure or 0))
        is_own = any(map(is_who, texts)) or (is_led and not any(map(is_health, texts)))
        if figure is not None and is_own:
            yield range(min(run), max(run) + 1)


def _repeats(run: dict[int, str], row: Row, place: int) -> bool:
    if not (is_subject(row.cells[place]) and kind_headed(run[min(run)])):
        return False
    had = {*map(part_of, run.values())} - {None}
    again = (part_of(text) in had for other, text in row.cells.items() if other > place)
    return any(again) and not any(map(is_health, run.values()))


def _side_by_side(text: str) -> list[str]:
    """CSV tables that are printed beside one another, with only spaces between them."""

    def heads(part: str) -> bool:
        texts = re.split("[;,]", part)
        return all(texts) and has_headings(Row(0, dict(enumerate(texts))))

    lines = text.split("\n")
    for line in lines[:MAX_ROWS_ABOVE]:
        if len(parts := _GAP.split(line.strip(), 2)) > 1 and all(map(heads, parts[:2])):
            edge = line.rindex(parts[1]) if len(parts) == 2 else line.index(parts[1], len(parts[0]))
            left, right = zip(*(_halves(each, edge) for each in lines), strict=True)
            return ["\n".join(left), *_side_by_side("\n".join(right))]
    return [text]


def _halves(line: str, edge: int) -> tuple[str, str]:
    gap = min(_GAP.finditer(line), key=lambda gap: abs(gap.end() - edge), default=None)
    return (line[: gap.start()], line[gap.end() :]) if gap else (line, "")


def _may_be_name(text: str) -> bool:
    """The things are not yet known. If it is none of them, that will be a problem."""
    return text[:1].isalpha() and len(text.partition(",")[0].split()) <= MAX_WORDS


def _of_thing(field: Field) -> Field:
    """Under the label that starts or fills a character's sheet, so that it does a thing's."""
    label = "attack" if part_of(field.written) == "damage" else field.pair.label
    label = "name" if kind_headed(field.written) else label
    return field._replace(pair=field.pair._replace(label=label))


def _with_main_figures(fields: list[Field]) -> Iterator[Field]:
    """A spell with no damage still starts a sheet under its title, by one of its effects."""
    if not any(said.sure for each in fields if (said := effects.heading(each.written))):
        yield from fields
        return
    is_named = any(each.pair.column == "name" for each in fields)
    for _texts, group in groupby(fields, lambda each: each.after_text):
        own = [*group]
        has_main = is_named or any(each.pair.label == "attack" for each in own)
        main = None if has_main else next((e for e in own if effects.heading(e.written)), None)
        yield from (
            e._replace(pair=e.pair._replace(label="attack")) if e is main else e for e in own
        )


def _posted(text: str, tables: list[GridTable], log: Log) -> list[GridTable]:
    """A post has creatures if it gives any health, and otherwise things."""
    if not (post := sheets.as_post(text, _may_be_name, tables)):
        return []
    has_creatures = any(is_health(each.pair.label) for each in post.fields)
    # “Hallebarde : attaque 14” is not read, but nor is it the authors' prose.
    has_stats = any(vocabulary.is_stat(each.pair.label) for each in post.fields)
    if not (tables or has_stats) and any(map(vocabulary.is_stat, _BEFORE_FIGURE.findall(text))):
        log.problem(no_headings())
        return []
    if not has_creatures:
        post.fields = [*_with_main_figures([*map(_of_thing, post.fields)])]

    def table_of(sheet: sheets.PostedSheet) -> GridTable | None:
        with log.catching():
            if has_creatures:
                return sheets.character_table(sheet)
            table = sheets.any_table(sheet)
            return table._replace(headings=table.tiers[0])
        return None

    found = sheets.tables_of(post, table_of, needs_stat=has_creatures)
    if lines := [t.grid.line(row.number, row.cells[0]) for t in found for row in t.above]:
        log.remark(Message("Not read, and left out: {lines}.", lines=listed(lines)))
    return found
