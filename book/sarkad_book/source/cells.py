"""A notebook's cells and outputs, as the plain data that its file holds."""

from collections.abc import Iterable
from copy import copy
from typing import Any

Cell = dict[str, Any]
Output = dict[str, Any]

WIDGET = "application/vnd.jupyter.widget-view+json"
# In the metadata of a widget's output: what it showed when the notebook was run.
SAVED = "saved"


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def is_code(cell: Cell) -> bool:
    return bool(cell["cell_type"] == "code")


def prose_of(cells: Iterable[Cell]) -> list[str]:
    return [source(cell) for cell in cells if cell["cell_type"] == "markdown"]


def views(cell: Cell) -> list[Output]:
    return [output for output in cell.get("outputs", ()) if WIDGET in output.get("data", {})]


def is_calculator(cell: Cell) -> bool:
    return bool(views(cell))


def saved_outputs(output: Output) -> list[Output]:
    return list(output.get("metadata", {}).get(SAVED, ()))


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
