"""The columns that the rules do not use, which are shown as they are typed."""

import re
from collections.abc import Callable, Collection, Iterator

from sarkad.core.catalogue import LANGUAGES, N_, Message, number
from sarkad.files.roster.grid import Date, GridTable, Row, Spoilt
from sarkad.files.roster.notes import Later
from sarkad.files.roster.vocabulary import cells
from sarkad.files.world import vocabulary
from sarkad.files.world.log import Log
from sarkad.world import Detail

MAX_DETAIL = 5_000
_EDITION = re.compile(rf"(.+?)\s*[(\[]({'|'.join(LANGUAGES)})[)\]]", re.IGNORECASE | re.DOTALL)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def edition_of(heading: str) -> tuple[str, str]:
    """“Description (en)” is “Description”, in English."""
    heading = " ".join(heading.split())
    found = _EDITION.fullmatch(heading)
    return (found[1], found[2].lower()) if found else (heading, "")


def texts_of(
    table: GridTable, used: Collection[int], near: Callable[[str], object], log: Log
) -> dict[int, tuple[str, str]]:
    """The heading and the edition of each other column. `near` finds what one may be a slip for."""
    texts = {}
    for place in sorted({place for row in table.rows for place in row.cells} - {*used}):
        heading, field = table.heading(place), table.field(place)
        column = (row.cells.get(place, "") for row in table.rows)
        tell = log.problem if any(map(cells.is_number, column)) else log.remark
        if heading:
            texts[place] = edition_of(heading)
        elif place < (table.headings.width or place + 1):
            tell(Message("this has no heading, and was left out."), field)
        if heading and not vocabulary.is_text(heading) and (meant := near(heading)):
            source = N_("the rules do not know this heading. Did you mean “{near}”?")
            tell(Message(source, near=meant), field)
    return texts


def details_of(
    table: GridTable, row: Row, texts: dict[int, tuple[str, str]], log: Log
) -> Iterator[Detail]:
    for place, (heading, lang) in texts.items():
        text = row.cells.get(place, "")
        if isinstance(text, Spoilt) and not isinstance(text, Date):
            log.problem(text.cause, table.cell(row.number, place))
        elif len(text) + len(heading) > MAX_DETAIL:
            cause = Message(
                "a text has at most {limit} characters.", limit=Later(number, MAX_DETAIL)
            )
            log.problem(cause, table.cell(row.number, place))
        elif not cells.is_blank("", text):
            yield Detail(_CONTROLS.sub(" ", heading), _CONTROLS.sub(" ", str(text)), lang)
