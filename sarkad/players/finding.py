"""Finding the lines in a reply, whatever a forum has done to it."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from sarkad.core.catalogue import LANGUAGES, Message, _, number, speaking
from sarkad.core.errors import MalformedError
from sarkad.players.lines import END, HEAD, SEPARATOR
from sarkad.players.tags import CODE_LENGTH, SEAL_LENGTH, plain

MAX_REPLY = 100_000
_LONGEST_LINE = 600

# Every repeat is bounded or cannot backtrack, so the time is in proportion to the text.
_QUOTE = re.compile(r"\[(/?)quote(?=[\]=: \u00a0])|<(/?)blockquote(?=[>\s])", re.IGNORECASE)
_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]|<br ?/?>|</(?:p|div|li)>|\[br\]", re.IGNORECASE)
_MARKDOWN_QUOTE = re.compile(r"^[^\S\n]*+>(?:>> (?s:.*)|.*)", re.MULTILINE)
_TAG = re.compile(
    r"\[/?[a-z]{1,12}\d?(?:(?:[=:]| [\w-]{1,20}=)[^\[\]\n]{0,300}+)?\]"
    r"|</?[a-z]{1,12}\d?(?: [\w-]{1,20}=[^<>\n]{0,300}+)? ?/?>",
    re.IGNORECASE,
)
# Python will not read a number of thousands of digits.
_HUGE_ENTITY = re.compile(r"&#(?=[0-9]{12})")
_MINUS = re.compile(r"(?<=\s)[-−](?=\d)")
_STOP = re.compile(r"\.(?!\d)")


class Found(NamedTuple):
    """A line, folded. Each of its `readings` is its parts after the head, the likeliest first."""

    code: str
    seal: str
    turn: int
    readings: tuple[tuple[str, ...], ...]
    quoted: bool

    def written(self, parts: tuple[str, ...]) -> str:
        head = _(HEAD, code=self.code.upper(), seal=self.seal.upper(), turn=self.turn)
        return SEPARATOR.join((head, *parts)) + END


def _folded(text: str) -> str:
    """As `tags.fold`, but with the punctuation that shapes a line."""
    text = _MINUS.sub("minus ", _TAG.sub("", text))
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


def _passages(text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it is quoted. As on a forum, a tag that has no partner quotes nothing."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for tag in _QUOTE.finditer(text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, tag.start()))
    place = 0
    for start, end in (*spans, (len(text), len(text))):
        outside = text[place:start]
        yield _MARKDOWN_QUOTE.sub(".", outside), False
        yield "\n".join(_MARKDOWN_QUOTE.findall(outside)), True
        yield text[start:end], True
        place = end


def _parts(body: str) -> tuple[str, ...]:
    return tuple(" ".join(part.replace(",", " ").split()) for part in body.split("/"))


def lines_in(reply: str) -> Iterator[Found]:
    """Those that are not quoted come in their order."""
    if len(reply) > MAX_REPLY:
        raise MalformedError(
            Message("A reply has at most {limit} characters.", limit=number(MAX_REPLY))
        )
    # Twice: a forum may escape what was escaped already.
    for _pass in range(2):
        reply = html.unescape(_HUGE_ENTITY.sub(" ", reply))
    head = _head()
    for passage, quoted in _passages(_BREAK.sub("\n", reply)):
        _story, *rest = head.split(_folded(passage))
        for place in range(0, len(rest), 4):
            code, seal, turn, after = rest[place : place + 4]
            body = _STOP.split(after[:_LONGEST_LINE], maxsplit=1)[0]
            # It may have been wrapped, or else have lost its full stop.
            readings = dict.fromkeys((_parts(body), _parts(body.partition("\n")[0])))
            yield Found(code, seal, int(turn), tuple(readings), quoted)
