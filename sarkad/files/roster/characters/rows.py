"""Which rows of a table are characters, and which are titles, remarks or totals."""

import re

from sarkad.core.bounds import MAX_FIGHTERS, MAX_NUMBER
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError
from sarkad.core.spelling import fold
from sarkad.data import numerals
from sarkad.files.roster import layout
from sarkad.files.roster.characters.sides import with_sides
from sarkad.files.roster.grid import Date, Row, Spoilt, Unsaved
from sarkad.files.roster.tables.header import Header
from sarkad.files.roster.vocabulary import cells
from sarkad.files.roster.vocabulary.headings import meaning

_TOTAL = re.compile(r"(?:(?:sous|sub|grand)[ -]?)?(?:totals?|totaux|somme|sum)\b")
_REMARK = re.compile(r"(?:notes?|remarques?|remarks?|comment(?:aire)?s?|descriptions?)\b")
_MEAN = re.compile(r"(?:moyennes?|average|mean)\b")
# A title or a remark may run into these, so they do not make a row a character.
_ASIDES = ("notes", "player", "state", "extra", "experience", "copper", "spell_any", "origin")


def character_rows(header: Header, earlier: int, most: int = MAX_FIGHTERS) -> list[Row]:
    """`earlier` is the health in the tables above, which a grand total counts too."""
    kept: list[Row] = []
    titles: list[Row] = []
    section, leftovers = 0, header.leftovers
    for row in header.table.rows:
        line = header.table.grid.line(row.number, row.cells.get(header.places["name"], ""))
        if all(map(cells.RULE.fullmatch, row.cells.values())):
            leftovers.dismiss(row)
        elif _is_text(header, row):
            titles.append(row)
            section = len(kept)
        elif _sums_up(header, row, kept, earlier) or _sums_up(header, row, kept[section:], 0):
            leftovers.dismiss(row)
            leftovers.note(Message("{line} is a total and was ignored.", line=line))
            section = len(kept)
        else:
            if _summary(header, row):
                source = N_("{line} does not add up, and was kept.")
                leftovers.note(Message(source, line=line), row.number)
            if header.places["name"] in row.carried:
                source = N_("{line} shares a merged name, and is one more character.")
                leftovers.note(Message(source, line=line), row.number)
            kept.append(_spread(header, row))
            if len(kept) > most:
                raise layout.too_many_characters()
    return with_sides(header, kept, titles)


def _spread(header: Header, row: Row) -> Row:
    """A figure that is merged across several columns counts in each."""
    merged = {
        place: row.cells[first]
        for first, last in row.spans.items()
        if first != header.places["name"] and cells.is_figure(row.cells.get(first, ""))
        for column, place in header.places.items()
        if first < place <= last and column not in ("name", "side", *_ASIDES)
        if layout.part_of(column) not in ("name", "kind", "stat") and not layout.is_effect(column)
    }
    return row._replace(cells=merged | row.cells)


def _is_text(header: Header, row: Row) -> bool:
    """A row with a stat, a side or a weapon beside its name is a character, even with no health."""
    read = {
        column: text
        for column, place in header.places.items()
        if column not in _ASIDES and not layout.is_effect(column)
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
