"""`sarkad refresh`: saving a notebook with fresh outputs, and nothing that depends on the run."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from zlib import crc32

import nbformat
from nbformat import NotebookNode

from sarkad import SarkadError
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.mistakes import noting, refuse
from sarkad_book.run.execution import execute
from sarkad_book.source.cells import Output, merged, saved_outputs
from sarkad_book.source.chapter import Chapter
from sarkad_widgets import settings
from sarkad_widgets.settings import Settings

# The same on every machine. With less, JupyterLab would ask which kernel to start.
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# What editors note about a session, and what JupyterLab writes when its inspector is merely open.
_SESSION = {"widgets", "vscode", "execution", "ExecuteTime", "collapsed", "scrolled", "trusted"}
_DEFAULTS = {"editable": True, "deletable": True, "slideshow": {"slide_type": ""}, "tags": []}
ADDRESS = r" at 0x[0-9a-fA-F]+(?=>)"
TABLE_ID = r"T_[0-9a-f]{5}"


def _lasting(metadata: NotebookNode) -> NotebookNode:
    kept = {
        key: value
        for key, value in metadata.items()
        if key not in _SESSION and (key, value) not in _DEFAULTS.items()
    }
    return NotebookNode(kept)


def _steady(cell: NotebookNode) -> list[Output]:
    """The cell's outputs, less warnings, addresses in memory and the random ids of pandas."""
    outputs = merged(cell.outputs)
    tables = (f"T_{crc32(f'{cell.source}{number}'.encode()) >> 12:05x}" for number in count())
    for output in outputs:
        if "execution_count" in output:
            output["execution_count"] = cell.execution_count
        for shown in (output, *saved_outputs(output)):
            data = shown.get("data", {})
            if "text/plain" in data:
                data["text/plain"] = re.sub(ADDRESS, "", data["text/plain"])
            for random in re.findall(f'<table id="({TABLE_ID})"', data.get("text/html", "")):
                data["text/html"] = data["text/html"].replace(random, next(tables))
    return outputs


def _fresh(path: Path, book: Settings) -> NotebookNode:
    notebook = execute(Chapter(path), book)
    notebook.metadata = nbformat.from_dict({**_lasting(notebook.metadata), **KERNEL})
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    numbers = count(1)
    for cell in notebook.cells:
        cell.metadata = _lasting(cell.metadata)
        if cell.cell_type == "code":
            cell.execution_count = next(numbers)
            cell.outputs = _steady(cell)
    return notebook


def _save(notebook: NotebookNode, path: Path) -> None:
    """Beside the old one first, which a full disk would otherwise leave empty."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        nbformat.write(notebook, draft)
        shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def refreshed(data: bytes, lang: str, book: Settings | None = None) -> str:
    """A notebook that has no file, run as a chapter of that edition."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, lang, "-")
        path.parent.mkdir()
        path.write_bytes(data)
        try:
            return str(nbformat.writes(_fresh(path, book or Settings())))
        except SarkadError as error:
            error.places = [place for place in error.places if place != path]
            raise


def _notebooks_in(folder: Path) -> Iterator[Path]:
    """Not the checkpoints, nor the standard ones in an environment that a book's folder holds."""
    for path in sorted(folder.iterdir()):
        is_tools = path.name.startswith(".") or (path / "pyvenv.cfg").exists()
        if path.suffix == ".ipynb":
            yield path
        elif path.is_dir() and not (is_tools or path.is_symlink()):
            yield from _notebooks_in(path)


def refresh(paths: Iterable[Path]) -> None:
    """Run each notebook, or each in a folder, and save those that have no mistake."""
    errors: list[SarkadError] = []
    for path in paths:
        if not path.exists():
            with noting(errors), at(path):
                raise MalformedError(Message("There is no such file."))
            continue
        for each in _notebooks_in(path) if path.is_dir() else [path]:
            with noting(errors):
                real = each.resolve()
                _save(_fresh(real, settings.read(real.parent.parent)), real)
                print(each, flush=True)
    refuse(errors)
