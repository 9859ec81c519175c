"""Whether what a notebook has saved can be shown as it is, which spares `serve` a kernel."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from sarkad_book.source import values
from sarkad_book.source.cells import Cell, is_code, prose_of, source, tags
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.conditions import holds
from sarkad_book.source.dependencies import changed_settings
from sarkad_book.source.widget_cells import stands_alone
from sarkad_widgets.settings import Settings

STAMP = "sarkad"


def _inputs(cells: Sequence[Cell]) -> Iterator[str]:
    """All that a run depends on in a notebook: its code and its prose's expressions, in order."""
    for cell in cells:
        if is_code(cell) and source(cell).strip():
            yield f"{'example' in tags(cell)} {source(cell)}"
        elif cell["cell_type"] == "markdown" and (found := values.expressions(source(cell))):
            yield f"{'example' in tags(cell)} {found}"


def _skipped(cells: Sequence[Cell], settings: Settings, whole_end: bool) -> list[int]:
    """The cells that a run leaves as they are, and whose results a page would otherwise show.

    With `whole_end`, not those below the last that runs: running them changes nothing above.
    """
    inputs = [i for i, c in enumerate(cells) if any(_inputs([c])) and not stands_alone(cells, i)]
    run = [i for i in inputs if holds(cells[i], settings.features)]
    return [i for i in inputs if i not in run and not (whole_end and i > max(run, default=-1))]


def stamp(cells: Sequence[Cell], settings: Settings, whole_end: bool = False) -> dict[str, object]:
    """What a run leaves in the notebook's metadata. Calculators are drawn anew, and need none."""
    saved = [value for text in prose_of(cells) for value in values.saved(text)]
    code = (i for i, cell in enumerate(cells) if is_code(cell) and source(cell).strip())
    if not saved and all(stands_alone(cells, index) for index in code):
        return {}
    book = [*changed_settings(cells, settings), *_skipped(cells, settings, whole_end)]
    digest = hashlib.sha256(json.dumps([*_inputs(cells), *saved, *book]).encode())
    return {"numbers": settings.numbers.changes(), "run": digest.hexdigest()[:12]}


def is_stale(chapter: Chapter, settings: Settings) -> bool:
    cells = chapter.written
    for cell in (cell for cell in cells if is_code(cell) and source(cell).strip()):
        failed = any(output["output_type"] == "error" for output in cell.get("outputs", ()))
        if holds(cell, settings.features) and (failed or cell.get("execution_count") is None):
            return True
    if saved := json.loads(chapter.path.read_bytes()).get("metadata", {}).get(STAMP):
        return saved not in (stamp(cells, settings), stamp(cells, settings, whole_end=True))
    # Saved by JupyterLab alone: under the originals, as far as anyone knows.
    quotes = any(map(values.saved, prose_of(cells)))
    changed = settings.numbers.changes() or changed_settings(cells, settings)
    return quotes or bool(changed and stamp(cells, settings))
