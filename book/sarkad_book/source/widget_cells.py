"""Cells that show widgets: which of them can run alone, and what the others leave on file.

A panel that needs no other cell is drawn by `panel.js` alone. Any other widget needs Jupyter's
front end, and its whole notebook run.
"""

import ast
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from sarkad_book.source.cells import SAVED, WIDGET, Cell, Output, is_code, merged, source, views
from sarkad_book.source.hiding import code_to_run, hides_code
from sarkad_widgets.pages.names import Names, names_in

Models = Mapping[str, Mapping[str, Any]]

ALWAYS_LOADED = {"sarkad", "sarkad_widgets", "markupsafe", "openpyxl", *sys.stdlib_module_names}
# nbval takes what an `Output` widget catches for the cell's own output.
UNCOMPARED = "nbval-ignore-output"
# And an error that it catches for the cell's failure.
CATCHES = "nbval-raises-exception"


@lru_cache(maxsize=1024)
def names_of(text: str, imports: bool = True) -> Names | None:
    try:
        module = ast.parse(text)
        if not imports:
            module.body = [s for s in module.body if not isinstance(s, ast.Import | ast.ImportFrom)]
        return names_in(compile(module, "<cell>", "exec"))
    except SyntaxError:  # IPython's own syntax
        return None


def stands_alone(cells: Sequence[Cell], index: int) -> bool:
    """Whether this cell ends with what may be a panel, and shares nothing with another cell.

    Such a cell's code goes into its page, so a hidden one never does.
    """
    if hides_code(cells[index]):
        return False
    text, shown = source(cells[index]), views(cells[index])
    own, assigned = names_of(text), names_of(text, imports=False)
    if not (own and assigned and [each["output_type"] for each in shown] == ["execute_result"]):
        return False
    below = [names_of(code_to_run(c)) for c in cells[index + 1 :] if is_code(c)]
    lent = any(names and names.borrowed & assigned.bound for names in below)
    return not (own.borrowed or lent) and own.modules | own.later_modules <= ALWAYS_LOADED


def _html(html: str) -> Output:
    return {"data": {"text/html": html}}


def _saved(model_id: str, models: Models) -> Iterator[Output]:
    """A widget as plain outputs: each control's value, and whatever it displays."""
    model = models.get(model_id.removeprefix("IPY_MODEL_"), {})
    kind, value = model.get("_model_name"), model.get("value")
    if labels := model.get("_options_labels"):
        chosen = model["index"] if isinstance(model["index"], list) else [model["index"]]
        value = [labels[place] for place in chosen if place is not None]
    if "preview" in model:
        fields = f"<fieldset disabled>{model['preview']}</fieldset>"
        yield _html(f'<div class="sk-panel">{fields}</div>')
    elif kind in ("HTMLModel", "HTMLMathModel"):
        yield _html(str(value))
    elif value not in (None, "", []) and kind not in ("PasswordModel", "PlayModel"):
        parts = value if isinstance(value, list) else [value]
        words = [("✓" if part else "✗") if isinstance(part, bool) else str(part) for part in parts]
        label = escape(model.get("description", ""))
        yield _html(f"<p>{label} <b>{escape(', '.join(words))}</b></p>")
    for place, child in enumerate(model.get("children", ())):
        if title := "".join(model.get("titles", [])[place : place + 1]):
            yield _html(f"<p><b>{escape(title)}</b></p>")
        yield from _saved(child, models)
    for output in merged(model.get("outputs", ())):
        if WIDGET in output.get("data", {}):
            yield from _saved(output["data"][WIDGET]["model_id"], models)
        else:
            yield {key: output[key] for key in ("data", "text", "ename", "evalue") if key in output}


def add_tag(cell: Cell, tag: str) -> None:
    if tag not in cell["metadata"].setdefault("tags", []):
        cell["metadata"]["tags"].append(tag)


def keep_results(cells: Sequence[Cell], models: Models, capturing: frozenset[int]) -> None:
    """After a run, save what widgets show and drop what is new each time, such as their ids.

    `capturing` are the places of the cells that wrote into an `Output`.
    """
    for index, cell in enumerate(cells):
        for view in views(cell):
            data = view["data"]
            model_id, data[WIDGET]["model_id"] = data[WIDGET]["model_id"], ""
            is_panel = "preview" in models.get(model_id, {})
            if not (is_panel and stands_alone(cells, index)):
                view["metadata"][SAVED] = list(_saved(model_id, models))
            if not is_panel:
                data["text/plain"] = re.sub(r"(?s)\(.*", "(…)", data.get("text/plain", ""))
                capturing |= {index}
        if index in capturing:
            add_tag(cell, UNCOMPARED)
