"""What a cell prints, as Jupyter shows it. `theme/widgets/outputs.js` does the same, live."""

import re
from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

Output = TypeVar("Output", bound=dict[str, Any])


def merged(outputs: Iterable[Output]) -> list[Output]:
    """One output for each run of printing: where a stream is cut depends on the clock.

    Warnings, on standard error, are for the author alone.
    """
    kept: list[Output] = []
    for output in (output for output in outputs if output.get("name") != "stderr"):
        if output.get("name") and kept and kept[-1].get("name"):
            kept[-1]["text"] = "".join([*kept[-1]["text"], *output["text"]])
        else:
            kept.append(copy(output))
    return kept


def _overwritten(line: str) -> str:
    shown: list[str] = []
    cursor = 0
    for piece in re.split(r"([\r\b])", line):
        if piece == "\r":
            cursor = 0
        elif piece != "\b":
            shown[cursor : cursor + len(piece)] = piece
            cursor += len(piece)
        elif cursor:
            cursor -= 1
            del shown[cursor]
    return "".join(shown)


def on_screen(text: str) -> str:
    """Without colours, and with what a carriage return or a backspace wrote over."""
    plain = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text)
    return "\n".join(map(_overwritten, plain.split("\n")))
