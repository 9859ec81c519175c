"""Which rows of a table are characters, and which are titles, remarks or totals."""

import re

from sarkad.core.bounds import MAX_FIGHTERS, MAX_NUMBER
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError, excerpt
from sarkad.data import numerals
from sarkad.files.roster import layout
from sarkad.files.roster.cells import values as cells
from sarkad.files.roster.grid import Date, Listed, Opening, Row, Spoilt, Unsaved
from sarkad.files.roster.headings import fold, meaning
from sarkad.files.roster.tables.finding import GridTable
from sarkad.files.roster.tables.header import Header
from sarkad.files.roster.tables.unread import RULE, Account

_TOTAL = re.compile(r"(?:(?:sous|sub|grand)[ -]?)?(?:totals?|totaux|somme|sum)\b")
_REMARK = re.compile(r"(?:notes?|remarques?|remarks?|comment(?:aire)?s?|descriptions?)\b")
_MEAN = re.compile(r"(?:moyennes?|average|mean)\b")
# A title or a remark may run into these, so they do not make a row a character.
_ASIDES = ("notes", "player", "state", "extra", "experience", "copper", "spell_any", "origin")


def too_many_characters() -> MalformedError:
    return MalformedError(Message("A roster has at most {limit} characters.", limit=MAX_FIGHTERS))


def characters(table: GridTable, header: Header, earlier: int, account: Account) -> list[Row]:
    """`earlier` is the health in the tables above, which a grand total counts too."""
    kept: list[Row] = []
    titles: list[Row] = []
    section = 0
    for row in table.rows:
        line = Opening(table.grid.line(row.number, row.cells.get(header.places["name"], "")))
        if _is_ruled(row):
            account.dismiss(row)
            continue
        if _is_text(header, row):
            titles.append(row)
        elif _sums_up(header, row, kept, earlier) or _sums_up(header, row, kept[section:], 0):
            account.dismiss(row)
            account.note(Message("{line} is a total and was ignored.", line=line))
        else:
            if _summary(header, row):
                account.note(
                    Message("{line} does not add up, and was kept.", line=line), row.number
                )
            if header.places["name"] in row.carried:
                source = N_("{line} shares a merged name, and is one more character.")
                account.note(Message(source, line=line), row.number)
            kept.append(_spread(header, row))
            if len(kept) > MAX_FIGHTERS:
                raise too_many_characters()
            continue
        section = len(kept)
    return _with_sides(header, kept, titles, account)


def _spread(header: Header, row: Row) -> Row:
    """A figure that is merged across several columns counts in each."""
    merged = {
        place: row.cells[first]
        for first, last in row.spans.items()
        if first != header.places["name"] and cells.is_figure(row.cells.get(first, ""))
        for column, place in header.places.items()
        if first < place <= last and column not in ("name", "side", *_ASIDES)
        if not layout.split(column)[0].endswith(("_name", "_kind", "_stat"))
    }
    return row._replace(cells=merged | row.cells)


def _with_sides(header: Header, kept: list[Row], titles: list[Row], account: Account) -> list[Row]:
    """A side that is written once, at the top of its group, goes to the rows below.

    One side alone, after the names, may as well be that character's own.
    """
    if (place := header.places.get("side")) is None or header.is_ours:
        return kept
    last = kept[-1].number if kept else 0
    heads = [row for row in titles if [*row.cells] == [place] and row.number < last]
    rows = sorted((*kept, *heads), key=lambda row: row.number)
    sides = [fold(row.cells[place]) for row in rows if place in row.cells]
    is_grouped = len(sides) > 1 or heads or place < header.places["name"]
    if not (rows and place in rows[0].cells and is_grouped) or len({*sides}) < len(sides):
        return kept
    filled: dict[int, Row] = {}
    given: dict[str, list[str]] = {}
    for row in rows:
        if place in row.cells:
            top = row
        else:
            account.take(top.number, place)
            filled[row.number] = row._replace(cells=row.cells | {place: top.cells[place]})
            name = row.cells.get(header.places["name"], "")
            given.setdefault(top.cells[place], []).append(excerpt(name))
    if given:
        groups = Listed([f"{excerpt(side)} ({Listed(names)})" for side, names in given.items()])
        account.note(Message("An empty side was read as the one above: {sides}.", sides=groups))
    return [filled.get(row.number, row) for row in kept]


def _is_ruled(row: Row) -> bool:
    return all(RULE.fullmatch(text) for text in row.cells.values())


def _is_text(header: Header, row: Row) -> bool:
    """A row with a stat, a side or a weapon beside its name is a character, even with no health."""
    read = {
        column: text
        for column, place in header.places.items()
        if column not in _ASIDES
        if place not in row.carried and not cells.is_blank(column, text := row.cells.get(place, ""))
    }
    if any(isinstance(text, Spoilt) and not isinstance(text, Date) for text in read.values()):
        return False
    if len(read) > 1:
        remark = _REMARK.match(fold(read.get("name", "")[:40]))
        return bool(remark) and not any(map(cells.is_figure, read.values()))
    return all(
        column == "name" or not (cells.is_figure(text) or meaning(text) not in (None, "who"))
        for column, text in read.items()
    )


def _summary(header: Header, row: Row) -> re.Match[str] | None:
    """In an export, one who has an identity, or failing those a side, is a character."""
    if header.is_ours and header.places.get("origin", header.places.get("side")) in row.cells:
        return None
    name = fold((row.cells.get(header.places["name"]) or row.cells[min(row.cells)])[:40])
    return _TOTAL.match(name) or _MEAN.match(name)


def _sums_up(header: Header, row: Row, others: list[Row], earlier: int) -> bool:
    """Someone may be called Total, so their health has to be the sum of the others' too."""
    if not (others or earlier) or not (summary := _summary(header, row)):
        return False
    health = row.cells.get(header.places["health"], "")
    if cells.is_blank("health", health) or isinstance(health, Unsaved) or health.startswith("="):
        return True
    texts = (each.cells.get(header.places["health"], "") for each in (*others, row))
    try:
        *figures, total = (
            numerals.decimal(cells.bare("health", cells.parts(text)[0]), MAX_FIGHTERS * MAX_NUMBER)
            for text in texts
        )
    except MalformedError:
        return False
    if summary.re is _MEAN:
        return bool(figures) and abs(total - sum(figures) / len(figures)) <= 0.5
    return total - sum(figures) in (0, earlier)
