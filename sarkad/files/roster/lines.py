"""Which rows of a table are characters, and which are titles, remarks or totals."""

import re

from sarkad.core.bounds import MAX_FIGHTERS, MAX_NUMBER
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.data import typed
from sarkad.files.roster import cells
from sarkad.files.roster.grid import Date, Listed, Opening, Row, Spoilt
from sarkad.files.roster.header import Header
from sarkad.files.roster.headings import fold, meaning
from sarkad.files.roster.tables import Table

_TOTAL = re.compile(r"(?:(?:sous|sub|grand)[ -]?)?(?:totals?|totaux|somme|sum)\b")
_REMARK = re.compile(r"(?:notes?|remarques?|remarks?|comment(?:aire)?s?|descriptions?)\b")
_MEAN = re.compile(r"(?:moyennes?|average|mean)\b")
# A title or a remark may run into these, so they do not make a row a character.
_ASIDES = ("notes", "player", "state", "extra", "experience", "copper", "spell_any", "origin")


def too_many_characters() -> MalformedError:
    return MalformedError(Message("A roster has at most {limit} characters.", limit=MAX_FIGHTERS))


def characters(table: Table, header: Header, earlier: int, notes: list[Message]) -> list[Row]:
    """`earlier` is the health in the tables above, which a grand total counts too."""
    kept: list[Row] = []
    skipped = [row for row in table.above if not _is_ruled(row)]
    section = 0
    for row in table.rows:
        line = Opening(table.grid.line(row.number, row.cells.get(header.places["name"], "")))
        if _is_ruled(row):
            continue
        if _is_text(header, row):
            skipped.append(row)
        elif _sums_up(header, row, kept, earlier) or _sums_up(header, row, kept[section:], 0):
            notes.append(Message("{line} is a total and was ignored.", line=line))
        else:
            if _summary(header, row):
                notes.append(Message("{line} does not add up, and was kept.", line=line))
            if header.places["name"] in row.carried:
                notes.append(
                    Message("{line} shares a merged name, and is one more character.", line=line)
                )
            kept.append(row)
            if len(kept) > MAX_FIGHTERS:
                raise too_many_characters()
            continue
        section = len(kept)
    if skipped:
        lines = [table.grid.line(row.number, " ".join(row.cells.values())) for row in skipped]
        notes.append(Message("Skipped, with no character to read: {lines}.", lines=Listed(lines)))
    return kept


def _is_ruled(row: Row) -> bool:
    """A ruled line or a code fence."""
    return all(re.fullmatch(r"[-:=+_` ]{3,}|```\w+", text) for text in row.cells.values())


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
    name = fold(row.cells.get(header.places["name"], "")[:40])
    found = _TOTAL.match(name) or _MEAN.match(name)
    return found if found and not header.is_export else None


def _sums_up(header: Header, row: Row, others: list[Row], earlier: int) -> bool:
    """Someone may be called Total, so their health has to be the sum of the others' too."""
    if not (others or earlier) or not (summary := _summary(header, row)):
        return False
    texts = (each.cells.get(header.places["health"], "") for each in (*others, row))
    try:
        *figures, total = (
            typed.decimal(cells.bare("health", cells.parts(text)[0]), MAX_FIGHTERS * MAX_NUMBER)
            for text in texts
        )
    except MalformedError:
        return False
    if summary.re is _MEAN:
        return bool(figures) and abs(total - sum(figures) / len(figures)) <= 0.5
    return total - sum(figures) in (0, earlier)
