"""Headings on several rows, such as “Weapon” over “Attack” and “Range”, made into one row."""

from sarkad.files.roster.grid import Row
from sarkad.files.roster.vocabulary.cells import is_figure
from sarkad.files.roster.vocabulary.headings import is_item, is_known, meaning

MAX_TIERS = 3


def meanings(row: Row) -> set[str]:
    return {meant for text in row.cells.values() if (meant := meaning(text))}


def is_wordy(row: Row) -> bool:
    return not any(map(is_figure, row.cells.values()))


def gather(rows: list[Row], index: int, free: int) -> tuple[Row, range]:
    """The headings around `rows[index]`, and the rows that they take up, none before `free`."""
    row, first, last = rows[index], index, index

    def adjoins(upper: int, other: int) -> bool:
        return (
            last - first + 1 < MAX_TIERS
            and free <= upper < len(rows) - 1
            and rows[upper].number + 1 == rows[upper + 1].number
            and is_wordy(rows[other])
        )

    while adjoins(last, last + 1) and _continues(row, rows[last + 1]):
        last += 1
        row = _stack(row, rows[last])
    while adjoins(first - 1, first - 1):
        stacked = _stack(rows[first - 1], row)
        if max(rows[first - 1].cells) <= min(row.cells) or meanings(stacked) == meanings(row):
            break  # a title
        row, first = stacked, first - 1
    return row._replace(number=rows[index].number), range(first, last + 1)


def _continues(upper: Row, lower: Row) -> bool:
    """Whether `lower` is more headings, and neither a character nor the title of a section."""
    for place, text in lower.cells.items():
        if meaning(upper.cells.get(place, "")) == "name" and text != upper.cells[place]:
            return False
    names = {place for place, text in lower.cells.items() if meaning(text) == "name"}
    if "health" in meanings(lower) and names and not names & upper.cells.keys():
        return False  # headings in their own right
    before, after = meanings(upper), meanings(_stack(upper, lower))
    return bool(after - before) or (after == before and all(map(is_known, lower.cells.values())))


def _stack(upper: Row, lower: Row) -> Row:
    """A group reaches as far as it is merged, or else as far as it makes sense."""
    cells: dict[int, str] = {}
    taken: set[str | None] = set()
    group, sure, merged = "", -1, False
    for place in sorted({*upper.cells, *lower.cells}):
        if place in upper.cells:
            group, merged = upper.cells[place], place in upper.spans
            sure = upper.spans.get(place, place)
        elif place > sure and (merged or place - 1 not in cells):
            group = ""
        own = lower.cells.get(place, "")
        if not own or own == group:
            cells[place], group = group, ""
        elif group and _belongs(group, own, place <= sure, taken):
            cells[place] = f"{group} {own}"
        else:
            cells[place], group = own, ""
        taken.add(meaning(cells[place]))
    width = lower.width and max(lower.width, upper.width or 0)
    return Row(lower.number, cells, width, lower.spans)


def _belongs(group: str, own: str, sure: bool, taken: set[str | None]) -> bool:
    alone, joined = meaning(own), meaning(f"{group} {own}")
    if alone in ("name", "health") and alone not in taken and joined != "max_health":
        return False
    if meaning(group) in ("name", "who"):
        return False
    if joined:
        return sure or joined not in taken
    # A shield's attack means nothing here, but it must not become the character's.
    return is_item(group) and (sure or not alone)
