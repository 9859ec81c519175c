"""Finding the lines in a reply, whatever a forum has done to it."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from sarkad.core.catalogue import LANGUAGES, Message, _, number, speaking
from sarkad.core.errors import MalformedError
from sarkad.players.lines import END, HEAD, SEPARATOR
from sarkad.players.tags import CODE_LENGTH, SEAL_LENGTH, plain
from sarkad.text import unmarking

MAX_REPLY = 100_000
_LONGEST_LINE = 600

_MINUS = re.compile(r"(?<=\s)[-−](?=\d)")
_STOP = re.compile(r"\.(?!\d)")

# A quote that a browser copied has no end. A line somewhere below its heading is `unsure` if it
# goes against one above.
Standing = Literal["own", "unsure", "quoted", "struck"]


class Found(NamedTuple):
    """A line, folded. Each of its `readings` is its parts after the head, the likeliest first."""

    code: str
    seal: str
    turn: int
    readings: tuple[tuple[str, ...], ...]
    standing: Standing
    after_quote: int = 0

    @property
    def counts(self) -> bool:
        return self.standing in ("own", "unsure")

    @property
    def speaker(self) -> tuple[object, ...]:
        """Who speaks, and when."""
        return self.code, self.turn, self.readings[0][0]

    @property
    def said(self) -> tuple[object, ...]:
        return self.speaker, self.seal, self.readings[-1]

    def written(self, parts: tuple[str, ...]) -> str:
        head = _(HEAD, code=self.code.upper(), seal=self.seal.upper(), turn=self.turn)
        return SEPARATOR.join((head, *parts)) + END


def _folded(text: str) -> str:
    """As `tags.fold`, but with the punctuation that shapes a line."""
    text = _MINUS.sub("minus ", text)
    return re.sub(" +", " ", "".join(each if each in "/.,\n" else plain(each) for each in text))


def _head() -> re.Pattern[str]:
    openings, turns = [], []
    for lang in LANGUAGES:
        with speaking(lang):
            opening, _code, _comma, turn, _number = _(HEAD).replace(",", " ,").split()
        openings.append(_folded(opening))
        turns.append(_folded(turn))
    gap = r"\s{0,4}"
    return re.compile(
        rf"(?:{'|'.join(openings)}){gap}(\w{{{CODE_LENGTH}}}){gap}(\w{{{SEAL_LENGTH}}}){gap},"
        rf"{gap}(?:{'|'.join(turns)}){gap}([0-9]{{1,6}}){gap}/"
    )


def _parts(body: str) -> tuple[str, ...]:
    """A part that was struck out leaves an empty one."""
    parts = (" ".join(part.replace(",", " ").split()) for part in body.split("/"))
    first, *others = parts
    return first, *filter(None, others)


def _in_passage(
    passage: str, head: re.Pattern[str], standing: Standing, after_quote: int = 0
) -> Iterator[Found]:
    _story, *rest = head.split(_folded(passage))
    for place in range(0, len(rest), 4):
        code, seal, turn, after = rest[place : place + 4]
        body = _STOP.split(after[:_LONGEST_LINE], maxsplit=1)[0]
        # It may have been wrapped, or else have lost its full stop.
        readings = dict.fromkeys((_parts(body), _parts(body.partition("\n")[0])))
        yield Found(code, seal, int(turn), tuple(readings), standing, after_quote)


def lines_in(reply: str) -> list[Found]:
    """Those that count come in their order."""
    if len(reply) > MAX_REPLY:
        raise MalformedError(
            Message("A reply has at most {limit} characters.", limit=number(MAX_REPLY))
        )
    head, lines = _head(), unmarking.lines(reply)
    found: list[Found] = []
    for (quoted, heading), group in groupby(lines, lambda line: (line.quoted, line.after_quote)):
        passage = "\n".join(f"{line.bullet} {line.text}" for line in group)
        new = [*_in_passage(passage, head, "quoted" if quoted else "own", heading)]
        if heading and len(new) > 1 and _replaces(new[-1], new[-2]):
            # Some forums leave no blank line between a quote and the answer to it.
            new[-1] = new[-1]._replace(standing="own")
        found += new
    struck = "\n".join(line.struck for line in lines)
    return [*_doubted(found), *_in_passage(struck, head, "struck")]


def _replaces(line: Found, earlier: Found) -> bool:
    return line.speaker == earlier.speaker or line.turn > earlier.turn


def _doubted(found: list[Found]) -> Iterator[Found]:
    """A line that is itself quoted further down may well have been replaced there."""
    sure: dict[tuple[object, ...], Found] = {}
    for line in found:
        above = sure.get(line.speaker)
        is_echo = above and above.said == line.said
        if not line.counts:
            if is_echo:
                del sure[line.speaker]
        elif above and line.after_quote not in (0, above.after_quote) and not is_echo:
            line = line._replace(standing="unsure")
        else:
            sure[line.speaker] = line
        yield line
