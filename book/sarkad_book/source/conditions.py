"""What a chapter says only in some books, such as those that play the Arena or have creatures.

A condition is `if-…` or `unless-…` and one of `FEATURES`; where there are several, all must hold.
It is a cell's tag, the class of a `span` or a `div`, or a comment on a line such as a table's row.
JupyterLab shows them all, but for an element that is also `hidden`.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import SarkadError, unknown
from sarkad_book.source.cells import Cell, is_code, source, tags
from sarkad_book.source.values import CODE_SPAN, FENCE
from sarkad_widgets.settings import FEATURES

_CONDITION = re.compile(r"(if|unless)-([\w-]+)")
_SEVERAL = r"(?:\ *\b(?<!-)(?:if|unless)(?:-\w+)+)+\ *"
_PART = re.compile(
    rf"""(?msx) {FENCE}
    | ^(?P<indent>\ *) (?P<before>(?:[^`\n]|`[^`\n]*`)*?) \ *<!--(?P<line>{_SEVERAL})-->
      (?P<after>[^\n]*\n? (?:(?P=indent)\ +\S[^\n]*\n?)*)
    | <(?P<tag>span|div) (?:\ hidden)? \ class=["'](?P<marked>{_SEVERAL})["'] (?:\ hidden)? >
    | <(?P<opened>span|div)\b | </(?P<closed>span|div)> | {CODE_SPAN}
    | \bclass=["'][\w\ -]*?\b(?<!-)(?P<stray>(?:if|unless)(?:-\w+)+)
    """
)


def _all_hold(words: Iterable[str], features: Collection[str]) -> bool:
    marks = filter(None, map(_CONDITION.fullmatch, words))
    return all((mark[2] in features) == (mark[1] == "if") for mark in marks)


def holds(cell: Cell, features: Collection[str]) -> bool:
    return _all_hold(tags(cell), features)


def _parts(text: str, features: Collection[str]) -> str:
    """Less the parts that do not hold, and less the marks of those that do."""
    kept, place = "", 0
    # For each open element: where it starts in `kept`, and its conditions.
    elements: list[tuple[int, str | None]] = []
    while found := _PART.search(text, place):
        kept, place = kept + text[place : found.start()], found.end()
        if found["line"]:
            line = found["indent"] + found["before"] + found["after"]
            kept += _parts(line, features) if _all_hold(found["line"].split(), features) else ""
        elif found["tag"] or found["opened"]:
            elements.append((len(kept), found["marked"]))
            kept += "" if found["tag"] else found[0]
        else:
            start, marked = elements.pop() if found["closed"] and elements else (0, None)
            if not marked:
                kept += found[0]
            elif not _all_hold(marked.split(), features):
                kept = kept[:start]
    return kept + text[place:]


def _applied(cell: Cell, features: Collection[str]) -> Cell:
    if not holds(cell, features):
        empty = {"cell_type": cell["cell_type"], "metadata": {}, "source": ""}
        return empty | {"outputs": []} if is_code(cell) else empty
    if cell["cell_type"] == "markdown" and _CONDITION.search(text := source(cell)):
        return {**cell, "source": _parts(text, features)}
    return cell


def applied(cells: Iterable[Cell], features: Collection[str]) -> list[Cell]:
    """A cell that is left out is emptied where it stands, so that the others keep their numbers."""
    return [_applied(cell, features) for cell in cells]


def mistakes(cell: Cell) -> Iterator[SarkadError]:
    """Its conditions that name nothing that a book can have, or stand where they do nothing."""
    parts = [*_PART.finditer(source(cell))] if cell["cell_type"] == "markdown" else []
    words = [*tags(cell), *(w for p in parts for w in (p["line"] or p["marked"] or "").split())]
    for mark in filter(None, map(_CONDITION.fullmatch, words)):
        if mark[2] not in FEATURES:
            yield unknown(mark[0], [f"{mark[1]}-{each}" for each in FEATURES])
    for stray in filter(None, (part["stray"] for part in parts)):
        cause = N_("“{name}” works only on a span or a div with no other class or attribute.")
        yield SarkadError(Message(cause, name=stray))
