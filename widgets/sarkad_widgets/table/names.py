"""Fighters' names where room is short: each keeps the parts that tell it from the others."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from sarkad.log import Fight
from sarkad_widgets.kit.html import Content, tag

# In characters. The start of a name always shows, and a part that is no longer saves no room.
START = 2
SHORT = 5
# How much of a long word is kept on each side of the letter that differs.
AROUND = 5


def _telling(name: str, forks: list[int]) -> Iterator[int]:
    """The letters around each fork, where another name that starts alike parts from this one."""
    for fork in forks:
        if name[fork : fork + 1] == " ":  # the other name ends here, or its word goes on
            fork += 1
        fork = min(fork, len(name) - 1)
        first, after = name.rfind(" ", 0, fork), f"{name} ".find(" ", fork)
        yield from range(max(first, fork - AROUND, 0), min(after, fork + AROUND + 1))


@lru_cache(maxsize=8)
def _pieces(names: tuple[str, ...]) -> Mapping[str, list[tuple[str, bool]]]:
    """Each name in pieces, with whether a piece can be spared."""
    following: dict[str, set[str]] = defaultdict(set)
    for name in names:
        for at in range(START, len(name) + 1):
            following[name[:at]].add(name[at : at + 1])
    cut = {}
    for name in names:
        forks = [at for at in range(START, len(name) + 1) if len(following[name[:at]]) > 1]
        kept = set(_telling(name, forks))
        runs = groupby(range(len(name)), key=kept.__contains__)
        texts = [("".join(name[at] for at in run), is_kept) for is_kept, run in runs]
        cut[name] = [(text, not is_kept and len(text) >= SHORT) for text, is_kept in texts]
    return cut


def clipped(fight: Fight, name: str) -> Content:
    pieces = _pieces(tuple(each.name for each in fight.fighters))[name]
    spans = [tag("span.sk-spare" if spare else "span", text) for text, spare in pieces]
    return tag("b.sk-clipped", spans)
