"""Fighters' names where room is short: each keeps the parts that tell it from the others."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from sarkad.log import Fight
from sarkad_widgets.kit.html import Content, tag

# In characters. The start of a name always shows, and cutting a shorter part saves no room.
START = 2
SHORT = 5
# How much of a long word is kept on each side of the letter that differs.
AROUND = 5


def _around(name: str, fork: int) -> range:
    """The letters that show where another name, alike so far, parts from this one."""
    # At a space, the other name ends or its word goes on: this one's next word tells them apart.
    fork = min(fork + name.startswith(" ", fork), len(name) - 1)
    first, after = name.rfind(" ", 0, fork), f"{name} ".find(" ", fork)
    return range(max(first, fork - AROUND, 0), min(after, fork + AROUND + 1))


def _spans(name: str, forks: list[int]) -> Iterator[Content]:
    styles = dict.fromkeys(range(len(name)), "span.sk-spare")
    for fork in forks:
        style = "span.sk-telling" if fork == forks[-1] else "span"
        styles |= dict.fromkeys(_around(name, fork), style)
    for style, run in groupby(styles, key=styles.__getitem__):
        text = "".join(name[at] for at in run)
        yield tag("span.sk-telling" if len(text) < SHORT else style, text)


@lru_cache(maxsize=8)
def _clipped(names: tuple[str, ...]) -> Mapping[str, Content]:
    following: dict[str, set[str]] = defaultdict(set)
    for name in names:
        for at in range(START, len(name) + 1):
            following[name[:at]].add(name[at : at + 1])
    drawn = {}
    for name in names:
        forks = [at for at in range(START, len(name) + 1) if len(following[name[:at]]) > 1]
        drawn[name] = tag("b.sk-clipped", list(_spans(name, forks)))
    return drawn


def clipped(fight: Fight, name: str) -> Content:
    return _clipped(tuple(each.name for each in fight.fighters))[name]
