"""The rows of a table as one game reads them, sound or not."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sarkad.core.catalogue import LANGUAGES, N_, Message, number
from sarkad.core.errors import MalformedError
from sarkad.files.roster.grid import Date, Formatted, Row, Spoilt
from sarkad.files.roster.layout import part_of
from sarkad.files.roster.notes import Later
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.vocabulary import cells
from sarkad.files.roster.vocabulary.effects import condition, says_none
from sarkad.files.world import vocabulary
from sarkad.files.world.finding import Found
from sarkad.files.world.log import Log
from sarkad.games import GAMES, Fighter, Game
from sarkad.world import Detail, Kind, Listing, Thing

MAX_DETAIL = 5_000
_EDITION = re.compile(rf"(.+?) ?[(\[]({'|'.join(LANGUAGES)})[)\]]", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Entry(NamedTuple):
    """`log` is its own. It has no `listing` if it has a problem, or its table has.

    `misfits` counts the problems that may mean that the row is for the other game.
    """

    game: str
    kind: Kind
    name: str
    listing: Listing | None
    log: Log
    line: Message
    misfits: int


def edition_of(heading: str) -> tuple[str, str]:
    """“Description (en)” is “Description”, in English."""
    heading = " ".join(_CONTROLS.sub(" ", heading).split())
    found = _EDITION.fullmatch(heading)
    return (found[1], found[2].lower()) if found else (heading, "")


def games_for(found: Found, suited: Collection[Game], games: Sequence[str]) -> list[Game]:
    """The book's, among the `suited` ones."""
    kept = [GAMES[key] for key in games if GAMES[key] in suited]
    if not kept:
        cause = Message("this table is for a game that the book does not have, and was left out.")
        found.log.remark(cause, found.table.top)
    return kept


def not_in_arena(found: Found, place: int) -> None:
    cause = Message("the Arena has no energy and no conditions. There, this is only shown as text.")
    found.log.remark(cause, found.table.cell(found.table.headings.number, place))


def entries_of(readers: Sequence["Reader"]) -> Iterator[Entry]:
    """A row that several games read is for those in which it makes most sense."""
    is_sound = all(each.is_sound for each in readers)
    for entries in zip(*(map(each.entry, each.rows) for each in readers), strict=True):
        fewest = min(each.misfits for each in entries)
        for each in (each for each in entries if each.misfits == fewest):
            yield each if is_sound and not each.log.problems else each._replace(listing=None)


class Reader(ABC):
    """The columns that are not `used` become details."""

    def __init__(
        self, found: Found, header: Columns, kind: Kind, rows: list[Row], used: Collection[int]
    ) -> None:
        self.table, self.log, self.header = found.table, found.log, header
        self.kind, self.rows, self.name = kind, rows, header.places["name"]
        self.is_sound = True
        # A cell that names no condition may still be worth reading.
        self.mixed = {n for n in used if part_of(header.effects.get(n, "")) == "inflicts"}
        others = sorted({place for row in rows for place in row.cells} - {*used} | self.mixed)
        self.texts = {n: edition_of(self.table.heading(n)) for n in others if self._is_text(n)}

    @abstractmethod
    def figures(self, row: Row) -> Fighter | Thing:
        """What else there is to say of the row is left with the `header`."""

    @abstractmethod
    def near(self, heading: str, has_figures: bool) -> object:
        """The column that a heading is, or may be a slip for, if the table lacks it."""

    def _is_text(self, place: int) -> bool:
        table, heading = self.table, self.table.heading(place)
        has_figures = any(cells.is_figure(row.cells.get(place, "")) for row in self.rows)
        tell = self.log.problem if has_figures else self.log.remark
        where = table.cell(table.headings.number, place)
        if not heading and place < (table.headings.width or place + 1):
            tell(Message("this has no heading, and was left out."), where)
        source = N_("the rules do not know this heading. Did you mean “{near}”?")
        bare = heading.partition("(")[0].strip()
        if not bare or vocabulary.is_text(bare) or place in self.header.effects:
            return bool(heading)
        if near := self.near(bare, has_figures):
            tell(Message(source, near=near), where)
            self.is_sound &= not has_figures
        elif has_figures and (near := self.near(bare.split()[0], has_figures)):
            self.log.remark(Message(source, near=near), where)  # “Attaque spéciale”
        return True

    def entry(self, row: Row) -> Entry:
        header, log, name, listing = self.header, self.log.apart(), "", None
        header.refusals = refusals = list[MalformedError]()
        header.slips = 0
        with suppress(MalformedError):
            name = cells.name(row.cells.get(self.name, ""))
        details = tuple(self._details(row, log))
        try:
            figures = self.figures(row)
            carries = tuple(dict.fromkeys(header.carried[row.number]))
            listing = Listing(header.game.key, self.kind, name, figures, details, carries)
        except MalformedError as error:
            # A cell that could not be read is also found to be missing.
            if all(_where(error) != _where(each) for each in refusals):
                refusals.append(error)
        for each in refusals:
            log.problem(each)
        tell(header, log)
        if log.problems:
            log.remarks.clear()
        line = self.table.grid.line(row.number)
        misfits = len(log.problems) - header.slips
        return Entry(header.game.key, self.kind, name, listing, log, line, misfits)

    def _details(self, row: Row, log: Log) -> Iterable[Detail]:
        for place, (heading, lang) in self.texts.items():
            text = row.cells.get(place, "")
            if place in self.mixed and (says_none(text) or condition(text, self.header.house)):
                continue
            if isinstance(text, Formatted) and cells.has_figure(text.shown):
                text = text.shown
            if isinstance(text, Spoilt) and not isinstance(text, Date):
                log.problem(text.cause, self.table.cell(row.number, place))
            elif max(len(text), len(heading)) > MAX_DETAIL:
                source = N_("a text has at most {limit} characters.")
                cause = Message(source, limit=Later(number, MAX_DETAIL))
                log.problem(cause, self.table.cell(row.number, place))
            elif not cells.is_blank("", text):
                yield Detail(heading, _CONTROLS.sub(" ", str(text)), lang)


def _where(error: MalformedError) -> list[str]:
    return [*map(str, error.places)]


def tell(header: Columns, log: Log) -> None:
    """Hand over what the roster's reader has had to say. A figure left unread is a problem."""
    for message, is_unread, *_others in header.leftovers.said:
        if is_unread:
            source = N_("{cause} Give a figure its heading, or move it to a column of text.")
            log.problem(Message(source, cause=message.values["cause"]), message.values["place"])
        else:
            log.remark(message)
    header.leftovers.said.clear()
