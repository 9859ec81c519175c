"""Whether what a notebook has saved can be shown as it is, which spares `serve` a kernel."""

import hashlib
import json
from collections.abc import Sequence

from sarkad import Numbers
from sarkad_book import values
from sarkad_book.book import Cell, Chapter, source
from sarkad_book.live import stands_alone

STAMP = "sarkad"


def stamp(cells: Sequence[Cell], numbers: Numbers) -> dict[str, object]:
    """What a run leaves in the notebook's metadata. Calculators are drawn anew, and need none."""
    prose = [source(cell) for cell in cells if cell["cell_type"] == "markdown"]
    saved = [value for text in prose for value in values.saved(text)]
    code = (
        i for i, cell in enumerate(cells) if cell["cell_type"] == "code" and source(cell).strip()
    )
    if not saved and all(stands_alone(cells, index) for index in code):
        return {}
    digest = hashlib.sha256(json.dumps([*values.inputs(cells), *saved]).encode())
    return {"numbers": numbers.changes(), "run": digest.hexdigest()[:12]}


def is_stale(chapter: Chapter, numbers: Numbers) -> bool:
    cells = chapter.cells
    for cell in (cell for cell in cells if cell["cell_type"] == "code" and source(cell).strip()):
        failed = any(output["output_type"] == "error" for output in cell.get("outputs", ()))
        if failed or cell.get("execution_count") is None:
            return True
    if saved := json.loads(chapter.path.read_bytes()).get("metadata", {}).get(STAMP):
        return bool(saved != stamp(cells, numbers))
    # Saved by JupyterLab alone or by release 1.0: under the originals, as far as anyone knows.
    quotes = any(values.saved(source(cell)) for cell in cells if cell["cell_type"] == "markdown")
    return quotes or bool(numbers.changes() and stamp(cells, numbers))
