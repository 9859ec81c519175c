"""A posted sheet's lines without their ornaments."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from sarkad.files.roster.vocabulary.cells import is_number
from sarkad.text import unmarking

PLAIN, BOLD, HEADING = range(3)

# A colour in a chat's `ansi` block, an emoji by its name, one before a figure, and the marks that
# found no partner.
_ORNAMENT = re.compile(
    r"\x1b\[[0-9;]*+m|<a?:\w+:[0-9]+>|(?<![\w:]):[a-z][\w+-]{1,40}:|"
    r"(?![➕➖])[\u2600-\u27bf\U0001f000-\U0001faff]\ufe0f?(?= ?[0-9])|"
    r"\A```\w+\Z|`++|\*\*++|__++|(?<![0-9])\*|\*(?!\s?[0-9])|(?<!\w)_|_(?!\w)"
)
# “𝐅𝐨𝐫𝐜𝐞 : 𝟒𝟖”.
_LETTERING = re.compile("[\U0001d400-\U0001d7ff\uff01-\uff5eℎ]+")
# Never the sign or the point of a figure.
OPENING = re.compile(r"\A(?:(?![-+−–.,][0-9])[^\w\"«“(\['<]|\ufe0f)*+")
_REPLACED_BY = re.compile(r"(?<=[:=]) (?:[-=]?>|[→➜➔]) ?")


class Line(NamedTuple):
    """As `unmarking.Line`. `cells` are those of a table's row, the empty ones included."""

    number: int
    place: int
    text: str
    cells: tuple[str, ...]
    stress: int
    depth: int
    quoted: bool
    struck: str


def plain_lines(text: str) -> Iterator[Line]:
    for line in unmarking.lines(text):
        typed = _LETTERING.sub(lambda found: unicodedata.normalize("NFKC", found[0]), line.text)
        seen = " ".join(unmarking.joined(_ORNAMENT.split(typed.replace("\t", " | "))).split())
        row = seen[1:-1] if seen.startswith("|") and seen.endswith("|") else seen
        plain = _REPLACED_BY.sub(" ", OPENING.sub("", seen)).rstrip("|#~= ")
        if line.bullet in ("-", "–") and is_number(plain):
            plain = f"-{plain}"  # it may be a sign
        if plain or line.struck:
            cells = tuple(each.strip() for each in row.split("|"))
            look = _stress(line), line.depth, line.quoted
            yield Line(line.number, line.place, plain, cells, *look, line.struck)


def _stress(line: unmarking.Line) -> int:
    if line.marks & {"heading", "large"} or line.text.startswith("=="):
        return HEADING
    return BOLD if line.marks & {"bold", "underline", "colour"} else PLAIN
