"""Whether what a notebook has saved can be shown as it is, which spares `serve` a kernel."""

import hashlib
import json
from collections.abc import Sequence

from sarkad_book.source import values
from sarkad_book.source.book import Cell, Chapter, source
from sarkad_book.source.widget_cells import stands_alone
from sarkad_widgets.settings import Settings

STAMP = "sarkad"


def _changed(settings: Settings) -> list[str]:
    """Those that a run may depend on, but for the numbers, which a stamp names."""
    usual = vars(Settings()) | {"numbers": settings.numbers, "switches": settings.switches}
    return [f"{key}={value!r}" for key, value in vars(settings).items() if value != usual[key]]


def stamp(cells: Sequence[Cell], settings: Settings) -> dict[str, object]:
    """What a run leaves in the notebook's metadata. Calculators are drawn anew, and need none."""
    prose = [source(cell) for cell in cells if cell["cell_type"] == "markdown"]
    saved = [value for text in prose for value in values.saved(text)]
    code = (
        i for i, cell in enumerate(cells) if cell["cell_type"] == "code" and source(cell).strip()
    )
    if not saved and all(stands_alone(cells, index) for index in code):
        return {}
    digest = hashlib.sha256(
        json.dumps([*values.inputs(cells), *saved, *_changed(settings)]).encode()
    )
    return {"numbers": settings.numbers.changes(), "run": digest.hexdigest()[:12]}


def is_stale(chapter: Chapter, settings: Settings) -> bool:
    cells = chapter.written
    for cell in (cell for cell in cells if cell["cell_type"] == "code" and source(cell).strip()):
        failed = any(output["output_type"] == "error" for output in cell.get("outputs", ()))
        if failed or cell.get("execution_count") is None:
            return True
    if saved := json.loads(chapter.path.read_bytes()).get("metadata", {}).get(STAMP):
        return bool(saved != stamp(cells, settings))
    # Saved by JupyterLab alone: under the originals, as far as anyone knows.
    quotes = any(values.saved(source(cell)) for cell in cells if cell["cell_type"] == "markdown")
    changed = settings.numbers.changes() or _changed(settings)
    return quotes or bool(changed and stamp(cells, settings))
