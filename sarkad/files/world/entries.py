"""A row of the world as one game reads it, sound or not."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.files.roster.grid import Row
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.vocabulary import cells
from sarkad.files.world.details import details_of
from sarkad.files.world.finding import Found
from sarkad.files.world.log import Log
from sarkad.games import GAMES, Fighter, Game
from sarkad.world import Kind, Listing, Thing


class Entry(NamedTuple):
    """`log` is its own, and starts at its row. It has no `listing` if that has a problem."""

    game: str
    kind: Kind
    name: str
    listing: Listing | None
    log: Log
    line: Message


def games_for(found: Found, suited: Sequence[Game], games: Sequence[str]) -> list[Game]:
    """Those of the book, among the `suited` ones. A table that none marks out suits any."""
    kept = [GAMES[key] for key in games if GAMES[key] in suited or not suited]
    if not kept:
        cause = Message("this table is for a game that the book does not have, and was left out.")
        found.log.remark(cause, found.table.top)
    return kept


def entry_of(
    found: Found,
    header: Columns,
    row: Row,
    kind: Kind,
    texts: dict[int, tuple[str, str]],
    read: Callable[[Row], Fighter | Thing | None],
) -> Entry:
    """`read` gives the figures, and leaves what else it has to say with the `header`."""
    log, name, figures, said = found.log.apart(), "", None, header.leftovers.said
    header.refusals = refusals = list[MalformedError]()
    with suppress(MalformedError):
        name = cells.name(row.cells.get(header.places["name"], ""))
    with header.trying():
        figures = read(row)
    # A cell that could not be read is then missed, too.
    for error in {
        str(each.places[:1] and each.places[0]): each for each in reversed(refusals)
    }.values():
        log.problems.insert(0, log.placed(error))
    for message, is_unread, number in said:
        if number is not None:
            (log.problem if is_unread else log.remark)(message)
    said.clear()
    details = tuple(details_of(found.table, row, texts, log))
    carries = tuple(dict.fromkeys(header.carried[row.number]))
    listing = Listing(header.game.key, kind, name, figures, details, carries) if figures else None
    line = found.table.grid.line(row.number)
    return Entry(header.game.key, kind, name, None if log.problems else listing, log, line)


def best(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Of one row in each game. It is not for a game in which it makes less sense."""
    fewest = min((len(each.log.problems) for each in entries), default=0)
    return [each for each in entries if len(each.log.problems) == fewest]
