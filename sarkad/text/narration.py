"""The arbiter's narration in a post's markup, whichever markup it was typed in."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from urllib.parse import quote

from sarkad.text import unmarking
from sarkad.text.markup import Markup
from sarkad.text.parsing import ADDRESS
from sarkad.text.unmarking import Line, Mark, Run

_MAIL = r"(?<![\w.+-])[\w.+-]++@(?!(?i:everyone|here))[\w-]++(?:\.[\w-]++)+"
_ADDRESSES = re.compile(rf"({ADDRESS}|{_MAIL})")
# What a post keeps for the heading over a line.
_HEADING_ROOM = 100
_BOLD: frozenset[Mark] = frozenset({"bold"})


def written(narration: str, style: Markup) -> str:
    """Emphasis, quotes and addresses are kept, and the rest is as inert as a name."""
    opening, closing = style.quote.split("{}")
    text, place = "", 0
    for line in unmarking.lines(narration):
        text += "\n" * min(2, line.place - place)
        place = line.place
        template = style.quote if line.quoted and not line.after_quote else "{}"
        text += "\n".join(map(template.format, _fitted([*_words(line)], style)))
    return (text.replace(f"{closing}\n{opening}", "\n") if closing else text).strip()


def _words(line: Line) -> Iterator[Run]:
    """Each word, space and address as a run of its own."""
    if line.depth:
        yield from (Run(line.bullet or "•"), Run(" "))
    for run in line.runs:
        marks = run.marks | _BOLD if "heading" in run.marks else run.marks
        target = run.address if re.match(ADDRESS, run.address) else ""
        for place, part in enumerate(_ADDRESSES.split(run.text)):
            if place % 2:
                yield Run(target or part, marks, target or part)
            else:
                yield from (Run(word, marks, target) for word in re.findall(r"\s+|\S+", part))


def _fitted(words: Sequence[Run], style: Markup) -> list[str]:
    """A line, or its halves if no post could hold it: a cut would leave its marks unpaired."""
    text = _marked(words, [*style.emphasis], style).strip()
    if len(words) < 2 or not style.limit or style.length(text) < style.limit - _HEADING_ROOM:
        return [text]
    half = len(words) // 2
    half -= half > 1 and not words[half].text.isspace()
    return [*filter(None, _fitted(words[:half], style) + _fitted(words[half:], style))]


def _marked(words: Sequence[Run], marks: Sequence[str], style: Markup) -> str:
    """Of the marks that open together, the one that lasts longest goes outside."""
    text, start = "", 0
    while start < len(words):
        rest = words[start:]
        lengths = {mark: len([*takewhile(partial(_has, mark), rest)]) for mark in marks}
        mark = max(marks, key=lengths.__getitem__, default="")
        if length := lengths.get(mark):
            part = _marked(rest[:length], [each for each in marks if each != mark], style)
            # Markdown wants its marks against the words.
            if inner := part.strip():
                part = part.replace(inner, style.emphasis[mark].format(inner), 1)
        else:
            bare = [*takewhile(lambda word: word.marks.isdisjoint(marks), rest)]
            links = groupby(bare, lambda word: word.address)
            part = "".join(_linked("".join(w.text for w in run), to, style) for to, run in links)
            length = len(bare)
        text, start = text + part, start + length
    return text


def _has(mark: str, word: Run) -> bool:
    return mark in word.marks


def _linked(text: str, address: str, style: Markup) -> str:
    if not address or not text.strip():
        return style.escape(text)
    if not re.match(ADDRESS, address):
        # An e-mail address is left for the forum to find.
        return "@".join(map(style.escape, address.split("@")))
    safe = _safe(address)
    if text == address:
        return style.address.format(safe)
    return style.inline_link.format(label=style.escape(text), address=safe)


def _safe(address: str) -> str:
    """The same page, with nothing in its address that ends a tag or calls a whole server."""
    address = re.sub(r"\A(?=www\.)", "https://", address, flags=re.IGNORECASE)
    address = re.sub(r"[][\\`|*<>\"\s]", lambda mark: quote(mark[0]), address)
    return re.sub(r"@(?=everyone|here|&)", "%40", address, flags=re.IGNORECASE)
