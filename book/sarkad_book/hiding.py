"""What an author's tags keep out of the book."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import unquote

Cell = dict[str, Any]

# Jupyter Book's and nbconvert's tags, less their dashes and underscores. Jupyter Book's
# `hide-input` only folds the code, which no page shows anyway.
_HIDE_RESULT = {"removecell", "removeoutput", "removeoutputs", "hidecell", "hideoutput"}
_HIDE_CODE = {*_HIDE_RESULT, "removeinput", "removesource", "removestdout"}
# Where a published cell keeps its code, for the Python that runs on the author's own machine.
_UNPUBLISHED = "unpublished"


def _tags(cell: Mapping[str, Any]) -> set[str]:
    metadata = cell["metadata"]
    tags = {re.sub(r"[-_\s]", "", tag.lower()) for tag in metadata.get("tags", ())}
    return tags | {"removesource"} if metadata.get("transient", {}).get("remove_source") else tags


def hides_code(cell: Mapping[str, Any]) -> bool:
    """Hiding a result hides its code too, which would give it away."""
    return not _HIDE_CODE.isdisjoint(_tags(cell))


def hides_result(cell: Mapping[str, Any]) -> bool:
    is_code = cell["cell_type"] == "code"
    return not (_HIDE_RESULT if is_code else _HIDE_CODE).isdisjoint(_tags(cell))


def code_to_run(cell: Mapping[str, Any]) -> str:
    """Hidden or not: it must not go into anything that a reader gets."""
    return "".join(cell.get(_UNPUBLISHED, cell["source"]))


def _published(cell: Cell) -> Cell:
    left = {"cell_type": cell["cell_type"], "metadata": cell["metadata"], "source": ""}
    if cell["cell_type"] != "code":
        return left
    outputs = [] if hides_result(cell) else cell.get("outputs", [])
    if "removestdout" in _tags(cell):
        outputs = [output for output in outputs if output.get("name") != "stdout"]
    return left | {"outputs": outputs, _UNPUBLISHED: code_to_run(cell)}


def published(cells: Iterable[Cell]) -> list[Cell]:
    """A hidden cell is emptied where it stands, so that the others keep their numbers."""
    return [_published(cell) if hides_code(cell) else cell for cell in cells]


def hidden_files(names: Iterable[str], cells: Sequence[Cell]) -> set[str]:
    """Those of `names` that only hidden cells mention."""

    def text(hidden: bool) -> str:
        own = (cell for cell in cells if hides_result(cell) == hidden)
        parts = [("".join(cell["source"]), cell.get("outputs")) for cell in own]
        return unquote(json.dumps(parts, ensure_ascii=False).replace("\\n", " "))

    def mentions(text: str, name: str) -> bool:
        return bool(re.search(rf"(?<![\w.-]){re.escape(name.rpartition('/')[2])}", text))

    hidden = text(hidden=True)
    suspects = {name for name in names if mentions(hidden, name)}
    shown = text(hidden=False) if suspects else ""
    return {name for name in suspects if not mentions(shown, name)}
