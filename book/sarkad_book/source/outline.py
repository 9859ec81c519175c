"""What can be told of a notebook from its sources: its rules, and if a translation follows it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sarkad.text.rules import RULE_ID
from sarkad_book.source.cells import Cell, is_code, source
from sarkad_book.source.hiding import visible

_FENCED = re.compile(r"^(`{3,}|~{3,}).*?^\1", re.MULTILINE | re.DOTALL)
_RULE_HEADING = re.compile(rf"^#{{2,3}} +({RULE_ID})\s+·\s", re.MULTILINE)
_WORDS_IN_CODE = re.compile(r'""".*?"""|"[^"\n]*"|\'[^\'\n]*\'|#[^\n]*', re.DOTALL)


class Outline(NamedTuple):
    """`shape` is what translating leaves alone: the paragraphs, and the numbers in the code."""

    rules: tuple[str, ...]
    shape: tuple[str, ...]

    def covers(self, original: "Outline") -> bool:
        """Whether it has all that the original has, in order. It may have more."""
        own = iter(self.shape)
        return all(each in own for each in original.shape) and {*original.rules} <= {*self.rules}


def outline(cells: Iterable[Cell]) -> Outline:
    rules: list[str] = []
    shape: list[str] = []
    for cell in cells:
        if not (text := source(cell).strip()):
            continue
        if is_code(cell):
            shape.append(" ".join(re.findall(r"\b\d+", _WORDS_IN_CODE.sub("", text))))
        elif cell["cell_type"] == "markdown":
            text = visible(_FENCED.sub("code", text)).strip()
            rules += _RULE_HEADING.findall(text)
            blocks = filter(None, re.split(r"\n\s*\n", text))
            shape += ["#" if block[:1] == "#" else "¶" for block in blocks]
    return Outline(tuple(rules), tuple(shape))
