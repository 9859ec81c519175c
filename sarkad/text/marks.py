"""A player's marks in words."""

from collections.abc import Callable, Sequence

from sarkad.arena.marks import Mark
from sarkad.core.catalogue import _, language, number


def in_full(value: float) -> str:
    return number(value, places=20)


def marked(mark: Mark, escape: Callable[[str], str] = str) -> str:
    criterion, value = mark
    return f"{escape(criterion.name[language()])} {in_full(value)}/{in_full(criterion.out_of)}"


def marks_line(who: str, marks: Sequence[Mark], escape: Callable[[str], str] = str) -> str:
    """A weight is said when it is not what the mark is out of."""
    said = [
        marked(mark, escape)
        if mark.criterion.weight == mark.criterion.out_of
        else _(
            "{mark} (weight {weight})",
            mark=marked(mark, escape),
            weight=in_full(mark.criterion.weight),
        )
        for mark in marks
    ]
    return _("{head}: {body}", head=escape(who), body=_("; ").join(said))
