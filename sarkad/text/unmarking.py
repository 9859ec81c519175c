"""A post as the lines that its reader sees, and what its markup says of them.

Posted sheets, players' replies and the arbiter's narration are all read from these.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from sarkad.text.parsing import Tag, parse

# A `stray` is a tag with no partner, which a forum shows as it was typed.
Mark = Literal[
    "bold", "italic", "underline", "struck", "spoiler", "colour", "large", "heading",
    "quoted", "list", "picture", "stray", "unseen",
]  # fmt: skip

_TAGS: dict[Mark, str] = {
    "bold": "b strong summary",
    "italic": "i em",
    "underline": "u",
    "struck": "s strike del strikethrough",
    "spoiler": "spoiler hide",
    "colour": "color colour",
    "large": "size center centre",
    "heading": "h1 h2 h3 h4 h5 h6",
    "quoted": "quote blockquote",
    "list": "list ul ol",
    "picture": "img",
    "unseen": "script style head",
}
_MARKS = {name: mark for mark, names in _TAGS.items() for name in names.split()}
# In a tag's `style` or `class`.
_STYLES: dict[Mark, re.Pattern[str]] = {
    "bold": re.compile(r"font-weight: ?(?:bold|[6-9]00)"),
    "italic": re.compile(r"font-style: ?italic"),
    "underline": re.compile(r"text-decoration[\w-]*: ?underline"),
    "struck": re.compile(r"line-through|\bstrike"),
    "quoted": re.compile(r"(?<![a-z])(?:block)?quote(?!s)"),
}
_BLOCKS = {
    *("p", "div", "pre", "center", "centre", "left", "right", "justify", "align", "indent"),
    *("li", "dl", "dt", "dd", "table", "thead", "tbody", "tr", "caption", "details", "summary"),
    *("section", "article", "aside", "header", "footer", "cite", "hr", "br"),
    *(name for mark in ("heading", "quoted", "list") for name in _TAGS[mark].split()),
}
_LEFT_OUT = {"struck", "picture", "stray"}
_CELLS = {"td", "th"}
_KNOWN = {*_MARKS, *_BLOCKS, *_CELLS, "a", "url", "span", "font", "code", "wbr"}

# `>_<` and `> <` are faces.
_QUOTE = re.compile(r"\s*+(?!> ?\S? ?<(?!\w))(?:>\s*(?=>))*+>(?:\s|\Z|(?=[^\W_]{2}))")
_REST_QUOTED = re.compile(r"\s*+>>>(?:\s|\Z)")
_LEAD = re.compile(r"(\s*+)(?:(#{1,6}\s)|([-*+–]\s|[•·◦▪►➤→]|[0-9]{1,2}[.)]\s))?\s*+")
# What a browser copies of a quote's heading. “Elle a dit : …” is also how a story goes.
_WROTE = re.compile(
    r".{1,120}?\s(?:a\s[ée]crit|wrote)\s?:|(?:\S.{0,60}?\s(?:a\sdit|said)|citation|quote)\s?:\Z"
    r"|(?:quote\sfrom|citation\sde)\s?:|originally\sposted\sby\s",
    re.IGNORECASE,
)


class Run(NamedTuple):
    """Text between two tags. `address` is where it leads, as a link or a picture."""

    text: str
    marks: frozenset[Mark] = frozenset()
    address: str = ""


class Line(NamedTuple):
    """`number` is the line as it was typed, and `place` as it is seen, blank lines included.

    `depth` grows with bullets and indents, and `bullet` is the one that came before the `runs`.
    A quote that a browser copied has a heading and no end. `after_quote` is the place of the last
    such heading, and the paragraph that it opens is `quoted`.
    """

    number: int
    place: int
    runs: tuple[Run, ...]
    bullet: str = ""
    depth: int = 0
    quoted: bool = False
    after_quote: int = 0

    @property
    def marks(self) -> frozenset[Mark]:
        return frozenset(mark for run in self.runs if run.text.strip() for mark in run.marks)

    @property
    def text(self) -> str:
        """What stands. A table's cells are parted by `|`."""
        return joined(run.text for run in self.runs if not run.marks & _LEFT_OUT)

    @property
    def struck(self) -> str:
        return joined(run.text for run in self.runs if "struck" in run.marks)


def joined(texts: Iterable[str]) -> str:
    """Two figures that only markup kept apart stay apart, even as “1 200” or “1.5” would not."""
    parts, end = [], ""
    for text in texts:
        start = text.strip()
        if re.search(r"\d[.,]?\Z", end) and re.match(r"[.,]?\d", start):
            parts.append(" | ")
        parts.append(text)
        end = (end + start)[-2:]
    return "".join(parts).strip()


def lines(text: str) -> list[Line]:
    """Those that are not blank."""
    page, parts = _Page(), parse(text, _KNOWN)
    partners = _partners(parts)
    for index, (number, part) in enumerate(parts):
        if isinstance(part, str):
            page.write(number, part)
        elif index in partners:
            opening = parts[min(index, partners[index])][1]
            assert isinstance(opening, Tag)
            page.tag(number, part, opening)
        else:
            page.lone_tag(number, part)
    page.end_line()
    return list(_with_copied_quotes(_with_leads(page.lines)))


def _partners(parts: list[tuple[int, Tag | str]]) -> dict[int, int]:
    """The index of the tag that closes or opens each."""
    opened, partners = defaultdict[str, list[int]](list), dict[int, int]()
    for index, (_number, tag) in enumerate(parts):
        if isinstance(tag, str):
            continue
        if not tag.closes:
            opened[tag.name].append(index)
        elif opened[tag.name]:
            start = opened[tag.name].pop()
            partners |= {start: index, index: start}
    return partners


def _marks(tag: Tag) -> list[Mark]:
    look = " ".join(tag.attributes.get(key, "") for key in ("style", "class")).lower()
    styled = [mark for mark, style in _STYLES.items() if style.search(look)]
    return [_MARKS[tag.name], *styled] if tag.name in _MARKS else styled


class _Page:
    """Lays tags and text out in lines. As on a forum, a typed line break is one."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._runs: list[Run] = []
        self._marks = Counter[Mark]()
        self._address = ""
        self._number = self._place = self._depth = self._cells = 0
        # The line breaks that await more text, whether a tag made the last, and whether they are
        # only the layout of a table's row.
        self._breaks, self._by_tag, self._between_cells = 1, False, False
        self._is_item = self._is_struck = False

    def write(self, number: int, text: str, *marks: Mark, address: str = "") -> None:
        if self._marks["unseen"]:
            return
        for offset, part in enumerate(text.split("\n")):
            if offset:
                self._breaks += not self._by_tag
                self._by_tag = self._is_struck = False
            if part.strip():
                self._begin(number + offset)
            elif self._breaks or self._between_cells:
                continue
            own = {*+self._marks, *marks}
            if self._is_struck:
                own.add("struck")
            self._runs.append(Run(part, frozenset(own), address or self._address))

    def _begin(self, number: int) -> None:
        """Text comes: on a new line, if a break awaited it."""
        if self._breaks and not (self._between_cells and self._runs):
            self.end_line()
            self._number, self._place = number, self._place + self._breaks
            self._depth = 1 + self._marks["list"] if self._is_item else 0
        self._breaks, self._by_tag, self._between_cells, self._is_item = 0, False, False, False

    def end_line(self) -> None:
        if self._runs:
            self.lines.append(Line(self._number, self._place, tuple(self._runs), "", self._depth))
        self._runs = []

    def tag(self, number: int, tag: Tag, opening: Tag) -> None:
        marks, value = _marks(opening), tag.attributes.get("value", "")
        if "spoiler" in marks and opening.attributes.get("value"):
            self._break()
            self.write(number, value, "bold")
            self._break()
        elif "quoted" in marks:
            self._break()
        self._lay_out(number, tag)
        self._marks.update(dict.fromkeys(marks, -1 if tag.closes else 1))
        if tag.name in ("a", "url"):
            self._address = tag.attributes.get("href", value)

    def lone_tag(self, number: int, tag: Tag) -> None:
        """It marks nothing, except that a line which opens with a stroke is meant to be struck."""
        self._lay_out(number, tag)
        if self._breaks and "struck" in _marks(tag) and not tag.closes:
            self._is_struck = True
        elif tag.name not in _KNOWN and not tag.attributes:
            self.write(number, tag.typed)
        elif tag.name not in _BLOCKS | _CELLS and "src" not in tag.attributes:
            self.write(number, tag.typed, "stray")

    def _lay_out(self, number: int, tag: Tag) -> None:
        if source := tag.attributes.get("src"):
            self.write(number, source, "picture", address=source)
        elif tag.name in _CELLS and not tag.closes:
            if self._cells:
                self._between_cells = True
                self._begin(number)
                self._runs.append(Run(" | "))
            self._between_cells = bool(self._cells)
            self._cells += 1
        elif tag.name in ("br", "hr") and not tag.closes:
            self._breaks += 1 + (tag.name == "hr")
            self._by_tag, self._is_struck = True, False
        elif tag.name in _BLOCKS:
            self._break()
            if tag.name == "li":
                self._is_item = not tag.closes
            if tag.name in ("tr", "table"):
                self._cells, self._between_cells = 0, False

    def _break(self) -> None:
        self._breaks, self._by_tag, self._is_struck = max(1, self._breaks), True, False


def _with_leads(lines: Iterable[Line]) -> Iterator[Line]:
    """Read what opens each line in Markdown or plain text: a quote, a heading, a bullet."""
    rest_quoted, numbers = False, {0, 1}
    for line in lines:
        first, *others = line.runs
        rest_quoted |= bool(_REST_QUOTED.match(first.text))
        quote = _QUOTE.match(first.text)
        lead = _LEAD.match(first.text, quote.end() if quote else 0)
        assert lead
        indent, heading, bullet = lead.groups("")
        runs = [first._replace(text=first.text[lead.end() :]), *others]
        # A list counts from 1. Any other number is a figure.
        number = int(bullet[:-2]) if bullet[:1].isdigit() else 0
        if number not in numbers or not any(run.text.strip() for run in runs):
            runs[0], bullet = first._replace(text=bullet + runs[0].text), ""
        elif bullet:
            numbers.add(number + 1)
        if heading:
            runs = [run._replace(marks=run.marks | {"heading"}) for run in runs]
        if any(run.text.strip() for run in runs):
            yield line._replace(
                runs=tuple(runs),
                bullet=bullet.strip(),
                depth=(line.depth or 1) + len(indent) if bullet else line.depth,
                quoted=rest_quoted or bool(quote) or "quoted" in line.marks,
            )


def _with_copied_quotes(lines: Iterable[Line]) -> Iterator[Line]:
    heading, last, is_open = 0, None, False
    for line in lines:
        if line.quoted:
            # Its markup says where this quote ends.
            heading, is_open = 0 if last and last.place == heading else heading, False
        elif _WROTE.match(line.text):
            heading, is_open = line.place, True
        elif last and last.place != heading and line.place > last.place + 1:
            is_open = False
        last = line
        yield line if line.quoted else line._replace(quoted=is_open, after_quote=heading)
