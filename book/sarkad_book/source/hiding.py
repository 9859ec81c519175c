"""What an author keeps out of the book, with a cell's tag or inside its text."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from urllib.parse import unquote

from bs4 import BeautifulSoup
from bs4.element import Comment

from sarkad_book.source.cells import (
    Cell,
    is_code,
    source,
    tags,
)
from sarkad_book.source.conditions import applied

# Jupyter Book's and nbconvert's tags, less their dashes and underscores. Jupyter Book's
# `hide-input` only folds the code, which no page shows anyway.
_HIDE_RESULT = {"removecell", "removeoutput", "removeoutputs", "hidecell", "hideoutput"}
_HIDE_CODE = {*_HIDE_RESULT, "removeinput", "removesource", "removestdout"}
# Where a published cell keeps its code, for the Python that runs on the author's own machine.
_UNPUBLISHED = "unpublished"
_UNDISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_MAY_HIDE = re.compile(rf"<!--|<[^<>]*(?:hidden|{_UNDISPLAYED.pattern})", re.IGNORECASE)


def _tags(cell: Cell) -> set[str]:
    own = {re.sub(r"[-_\s]", "", tag.lower()) for tag in tags(cell)}
    removed = cell["metadata"].get("transient", {}).get("remove_source")
    return own | {"removesource"} if removed else own


def hides_code(cell: Cell) -> bool:
    """Hiding a result hides its code too, which would give it away."""
    return not _HIDE_CODE.isdisjoint(_tags(cell))


def hides_result(cell: Cell) -> bool:
    return not (_HIDE_RESULT if is_code(cell) else _HIDE_CODE).isdisjoint(_tags(cell))


def code_to_run(cell: Cell) -> str:
    """Hidden or not: it must not go into anything that a reader gets."""
    return str(cell.get(_UNPUBLISHED, source(cell)))


def _published(cell: Cell) -> Cell:
    left = {"cell_type": cell["cell_type"], "metadata": cell["metadata"], "source": ""}
    if cell["cell_type"] != "code":
        return left
    outputs = [] if hides_result(cell) else cell.get("outputs", [])
    if "removestdout" in _tags(cell):
        outputs = [output for output in outputs if output.get("name") != "stdout"]
    return left | {"outputs": outputs, _UNPUBLISHED: code_to_run(cell)}


def published(cells: Iterable[Cell], features: Collection[str]) -> list[Cell]:
    """A hidden cell is emptied where it stands, so that the others keep their numbers."""
    return [_published(cell) if hides_code(cell) else cell for cell in applied(cells, features)]


def visible(html: str) -> str:
    """Text, as Markdown or as HTML, less the comments and hidden elements that Jupyter omits."""
    if not _MAY_HIDE.search(html):
        return html
    soup = BeautifulSoup(html, "html.parser")
    comments = soup.find_all(string=lambda text: isinstance(text, Comment))
    for part in (*comments, *soup.select("[hidden]"), *soup.find_all(style=_UNDISPLAYED)):
        part.extract()
    return soup.decode()


def _shown(cell: Cell) -> object:
    if hides_result(cell) or cell["cell_type"] == "raw":
        return None
    text = source(cell)
    return visible(text) if cell["cell_type"] == "markdown" else (text, cell.get("outputs"))


def hidden_files(names: Collection[str], cells: Sequence[Cell], drafts: Sequence[Cell]) -> set[str]:
    """Those of `names` that only `drafts`, or what `cells` hide, mention."""

    def mentioned(names: Iterable[str], parts: Iterable[object]) -> set[str]:
        text = unquote(json.dumps(list(parts), ensure_ascii=False).replace("\\n", " "))
        files = {name: re.escape(name.rpartition("/")[2]) for name in names}
        return {name for name, file in files.items() if re.search(rf"(?<![\w.-]){file}", text)}

    if not names:
        return set()
    written = ((source(cell), cell.get("outputs")) for cell in (*cells, *drafts))
    named = mentioned(names, written)
    return named - mentioned(named, map(_shown, cells))
