"""A file's characters brought into a roster that may already have them: who each row is."""

from dataclasses import replace
from typing import Literal, NamedTuple

from sarkad.campaign.accounts import Campaign, anonymous, new_character
from sarkad.core.errors import at
from sarkad.core.spelling import spelling
from sarkad.files.roster.layout import own_row
from sarkad.files.roster.reading import RosterFile
from sarkad.files.roster.updates import merging
from sarkad.games import Fighter

Standing = Literal["new", "known", "namesake", "deleted"]


class Arrival(NamedTuple):
    """One row. `sheet` is what the roster would hold, and `held` what it holds now.

    A row is `known` by its export ID, or because it would change nothing. One that only has the
    name of a character is their `namesake`: it is they, or else the `stranger`. A known row has a
    stranger too if its name was edited, since someone new may have been typed over it.

    For an exported row, `sheet` takes the cells that changed in the file alone. `overruled` takes
    those that changed in the roster too, which is not the default, because a file that is imported
    a second time still holds its old edits. `written` takes every cell. Each is None where it is
    the same as the one before.
    """

    standing: Standing
    sheet: Fighter
    held: Fighter | None = None
    stranger: Fighter | None = None
    overruled: Fighter | None = None
    written: Fighter | None = None


def arrivals(campaign: Campaign, file: RosterFile, whole: bool = False) -> list[Arrival]:
    """One for each of the file's sheets. With `whole`, a row is the whole of its character."""
    origins, rows = _originals(file), dict(enumerate(map(merging.lasting, file.fighters)))
    free = dict(campaign.by_id)
    found: dict[int, Arrival] = {}
    for n, origin in origins.items():
        sheet, told = file.sheets[n], file.columns[n]
        with at(rows[n].name):
            rows[n] = merging.replaced(origin, sheet)
            if held := free.pop(origin.character, None):
                merged, overruled, written = merging.edited(held, origin, sheet, told)
                if whole:
                    merged = overruled = written
                is_renamed = rows[n].name not in (origin.name, held.name)
                found[n] = Arrival(
                    "known",
                    merged,
                    held,
                    replace(rows[n], character=new_character()) if is_renamed else None,
                    overruled if overruled != merged else None,
                    written if written != overruled else None,
                )
            elif origin.character in campaign.accounts:
                found[n] = Arrival("deleted", rows[n])
    left = {n: row for n, row in rows.items() if n not in found}
    pairs = merging.pair(left, free, anonymous)
    pairs |= merging.pair(left, free, lambda each: spelling(each.name))
    for n, row in rows.items():
        stranger = replace(row, character=row.character or new_character())
        if n in pairs:
            held, told = campaign.by_id[pairs[n]], file.columns[n]
            with at(held.name):
                if anonymous(held) == anonymous(row):
                    after = held
                elif whole:
                    after = merging.replaced(held, file.sheets[n])
                else:
                    sheet = merging.still_worn(held, file.sheets[n], file.as_new.get(n, ()))
                    after = merging.overwritten(held, sheet, told)
            found[n] = Arrival("known" if after == held else "namesake", after, held, stranger)
        elif n in left:
            found[n] = Arrival("new", stranger)
    return [found[n] for n in rows]


def _originals(file: RosterFile) -> dict[int, Fighter]:
    """Of the rows that share an export ID, the least edited. The others were copied from it."""
    fighters = file.fighters

    def distance(n: int) -> tuple[bool, int]:
        row, origin = own_row(fighters[n]), own_row(file.origins[n])
        return row["name"] != origin["name"], sum(row.get(c) != origin.get(c) for c in row | origin)

    first: dict[str, int] = {}
    for n in sorted(file.origins, key=distance):
        first.setdefault(file.origins[n].character, n)
    return {n: file.origins[n] for n in first.values()}
