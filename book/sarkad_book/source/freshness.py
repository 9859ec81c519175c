"""Whether what a notebook has saved can be shown as it is, which spares `serve` a kernel."""

import hashlib
import json
from collections.abc import Sequence

from sarkad import Numbers
from sarkad.files.words import book_words
from sarkad_book.source import values
from sarkad_book.source.book import Cell, Chapter, source
from sarkad_book.source.widget_cells import stands_alone

STAMP = "sarkad"


def stamp(chapter: Chapter, cells: Sequence[Cell], numbers: Numbers) -> dict[str, object]:
    """What a run leaves in the notebook's metadata. Calculators are drawn anew, and need none."""
    prose = [source(cell) for cell in cells if cell["cell_type"] == "markdown"]
    saved = [value for text in prose for value in values.saved(text)]
    code = (
        i for i, cell in enumerate(cells) if cell["cell_type"] == "code" and source(cell).strip()
    )
    if not saved and all(stands_alone(cells, index) for index in code):
        return {}
    words = book_words(chapter.path.parents[1]).items()
    digest = hashlib.sha256(json.dumps([*values.inputs(cells), *saved, *words]).encode())
    return {"numbers": numbers.changes(), "run": digest.hexdigest()[:12]}


def is_stale(chapter: Chapter, numbers: Numbers) -> bool:
    cells = chapter.written
    for cell in (cell for cell in cells if cell["cell_type"] == "code" and source(cell).strip()):
        failed = any(output["output_type"] == "error" for output in cell.get("outputs", ()))
        if failed or cell.get("execution_count") is None:
            return True
    if saved := json.loads(chapter.path.read_bytes()).get("metadata", {}).get(STAMP):
        return bool(saved != stamp(chapter, cells, numbers))
    # Saved by JupyterLab alone or by release 1.0: under the originals, as far as anyone knows.
    quotes = any(values.saved(source(cell)) for cell in cells if cell["cell_type"] == "markdown")
    changed = numbers.changes() or book_words(chapter.path.parents[1])
    return quotes or bool(changed and stamp(chapter, cells, numbers))
