"""Labels and values that only their places in a post tie together."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from sarkad.files.roster.posts.lines import Line
from sarkad.files.roster.posts.pairs import Pair, is_label
from sarkad.files.roster.vocabulary import cells
from sarkad.files.roster.vocabulary.headings import meaning

# Tried in turn, since a slash is also part of “45/60”, and a space of “Défense magique”.
_GAPS = [*map(re.compile, (r"\s[-–—/•·]\s|[,;]\s", r"\s(?=[A-ZÉ])", r"\s", r"[\s/]+"))]


def with_pairs(lines: Iterable[Line]) -> Iterator[tuple[Line, list[Pair]]]:
    """Each line, with its pairs if it is a row of values under a row of labels."""
    labels: list[str] = []
    top = None
    for line in _unstacked(lines):
        if pairs := _under(labels, line):
            top = None
            yield line, pairs
            continue
        if top:
            yield top, []
        labels = _labels(line.text, line.cells)
        if not (top := line if labels else None):
            yield line, _beside(line)
    if top:
        yield top, []


def _labels(text: str, row: tuple[str, ...] = ()) -> list[str]:
    """“Name | HP | Race”, or with no bars “STR END DEX”."""
    if ":" in text.rstrip(": "):
        return []
    if len(row) > 1:
        is_top = sum(map(is_label, row)) > 1 and not any(map(cells.is_figure, row))
        return [row[0] or "name", *row[1:]] if is_top else []
    split = (gap.split(text.rstrip(": ")) for gap in _GAPS)
    return [] if meaning(text) else next(filter(_are_labels, split), [])


def _are_labels(texts: list[str]) -> bool:
    """A few may be another game's, as in “STR END DEX CHA”."""
    others = [text for text in texts if not is_label(text)]
    is_few = len(texts) - len(others) > max(1, len(others))
    return is_few and all(text.isalpha() and text[0].isupper() for text in others)


def _under(labels: list[str], line: Line) -> list[Pair]:
    if not labels:
        return []
    if len(line.cells) == len(labels) and any(map(cells.is_figure, line.cells)):
        pairs = [pair for pair in map(Pair, labels, line.cells) if pair.value]
        return sorted(pairs, key=lambda pair: pair.column != "name")
    return _spaced(labels, line.text)


def _spaced(labels: list[str], text: str) -> list[Pair]:
    """With no bars, an empty cell leaves no trace: there must be one value for each label."""
    for values in (gap.split(text) for gap in _GAPS):
        pairs = [*map(Pair, labels, values)]
        fits = all(pair.is_text or cells.is_number(pair.value) for pair in pairs)
        if len(values) == len(labels) and fits and any(map(cells.is_number, values)):
            return pairs
    return []


def _beside(line: Line) -> list[Pair]:
    """“STR/END/DEX: 48/40/31”."""
    labels, _colon, values = line.text.partition(":")
    return _spaced(_labels(labels.strip()), values.strip()) if values else []


def _kind(line: Line) -> str:
    label = Pair(line.text.rstrip(": "), "")
    if len(line.cells) == 1 and cells.is_number(line.text):
        return "figure"
    return "label" if is_label(label.label) and not label.is_text else ""


def _unstacked(lines: Iterable[Line]) -> Iterator[Line]:
    """A browser copies a grid one cell to a line, and perhaps all its labels first."""
    for is_grid, run in groupby(lines, lambda line: bool(_kind(line))):
        stacks = [[*stack] for _same, stack in groupby(run, _kind)]
        if not is_grid:
            yield from stacks[0]
        elif _kind(stacks[0][0]) == "figure" and _kind(stacks[-1][0]) == "label":
            # Each figure may be over its label, or under the one before: none is guessed.
            yield from (line for stack in stacks[::2] for line in stack)
        else:
            first = _kind(stacks[0][0]) == "figure"
            yield from stacks[0] if first else ()
            for labels, figures in zip_longest(stacks[first::2], stacks[first + 1 :: 2]):
                yield from _interleaved(labels, figures or [])


def _interleaved(labels: list[Line], figures: list[Line]) -> list[Line]:
    """Several figures under several labels take none, unless they are as many."""
    if len(labels) == len(figures):
        return [line for pair in zip(labels, figures, strict=True) for line in pair]
    return figures if min(len(labels), len(figures)) > 1 else [*labels, *figures]
