"""A forum post as plain lines, which keep their numbers and what their markup said of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_LINE = 3_000
PLAIN, BOLD, HEADING = range(3)

_TAGS = (
    "b|i|u|em|strong|colou?r|size|font|center|centre|left|right|justify|align|indent|url|code|"
    "list|ul|ol|li|table|tbody|thead|tr|td|th|quote|blockquote|spoiler|hide|hr|h[1-6]|div|span|p"
)
_REST = r"(?:[=: ][^\[\]<>]{0,200})?[\]>]"
_TAG = re.compile(rf"[\[<](/?)({_TAGS}){_REST}", re.I)
# What is struck out is an old value, and a picture is only an address.
_GONE = re.compile(
    rf"[\[<](s|strike|del|img){_REST}[^\n]{{0,300}}?[\[<]/\1{_REST}|~~[^~\s][^~]{{0,80}}~~|"
    r"!\[[^\[\]]{0,80}\]\([^()]{0,300}\)",
    re.I,
)
_BREAK = re.compile(r"[\[<]br ?/?[\]>]|(?=\[\*\]|[\[<](?:li|tr)[\]>])", re.I)
_CELL_END = re.compile(r"[\[<]/t[dh][\]>]\s*+\Z", re.I)
_CELL = re.compile(r"\s*+[\[<]t[dh]\b", re.I)
_TITLED = re.compile(r"\[(?:spoiler|hide)=\"?([^\[\]\"]{1,80})\"?\]", re.I)
_LINK = re.compile(r"\[([^\[\]]{1,80})\]\(http[^()]{0,300}\)")
_EMPHASIS = re.compile(r"\*\*++|__++|`++|\|\||(?<![0-9])\*|\*(?!\s?[0-9])|(?<!\w)_|_(?!\w)")
_BULLET = re.compile(r"(?:\[\*\]|[0-9]{1,2}[.)]\s|[^\w\"«“(\['<]|\ufe0f)++")
_LIST_MARK = re.compile(r"\s*+(?:\[\*\]|[\[<]li[\]>]|[-*+–]\s|[•·◦▪►➤→]|[0-9]{1,2}[.)]\s)", re.I)
_HEADING = re.compile(r"\s*+(?:#{1,6}\s|={2,})|.{0,80}?[\[<](?:h[1-6]|size|cent(?:er|re))\b", re.I)
_BOLD = re.compile(r"\*\*|__|[\[<](?:b|u|strong|colou?r)\b", re.I)


class Line(NamedTuple):
    """`depth` grows with bullets and indents. A table's cells are parted by `|`."""

    number: int
    text: str
    stress: int = PLAIN
    depth: int = 0
    quoted: bool = False


def lines(text: str) -> Iterator[Line]:
    quotes = lists = 0
    for number, raw in _rows(text):
        if len(raw) > MAX_LINE:
            yield Line(number, raw[:MAX_LINE], depth=-1)
            continue
        for title in _TITLED.findall(raw):
            yield Line(number, title.strip(), BOLD)
        for part in filter(None, _BREAK.split(_GONE.sub("", raw))):
            marked = re.sub(r"\A(?:\s*+>)++ ?", "", part)
            tags = [(name.lower(), -1 if end else 1) for end, name in _TAG.findall(marked)]
            opened = [change for name, change in tags if name.endswith("quote")]
            quoted = bool(quotes or opened) or marked != part
            quotes = max(0, quotes + sum(opened))
            indent = len(marked) - len(marked.lstrip())
            depth = 1 + indent + lists if _LIST_MARK.match(marked) else 0
            lists = max(0, lists + sum(n for name, n in tags if name in ("list", "ul", "ol")))
            stress = HEADING if _HEADING.match(marked) else BOLD if _BOLD.search(marked) else PLAIN
            if plain := _plain(marked):
                yield Line(number, plain, stress, depth, quoted)


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """The cells of a table's row come together, even if each was typed on its own line."""
    start, row = 1, ""
    for number, raw in enumerate(text.split("\n"), 1):
        if len(row) < MAX_LINE and _CELL.match(raw) and _CELL_END.search(row):
            row += raw
        else:
            yield start, row
            start, row = number, raw
    yield start, row


def _plain(marked: str) -> str:
    def gap(tag: re.Match[str]) -> str:
        return " | " if tag[1] and tag[2].lower() in ("td", "th") else ""

    text = _TAG.sub(gap, _LINK.sub(r"\1", marked)).replace("[*]", "").replace("&nbsp;", " ")
    text = " ".join(_EMPHASIS.sub("", text).replace("\t", " | ").split())
    bullet = _BULLET.match(text)
    return text[bullet.end() if bullet else 0 :].rstrip("|#~ ")
