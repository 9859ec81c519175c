"""What a static site needs for stock widgets: Jupyter's front end, and a kernel to speak to it."""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

from sarkad import speaking
from sarkad.core.catalogue import _
from sarkad_book.render import pages
from sarkad_book.site import runtime
from sarkad_book.site.cache import Cache
from sarkad_book.site.versions import Files, stamped
from sarkad_book.source.book import PACKAGE, Book
from sarkad_book.source.cells import Cell, is_code, tags
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.hiding import code_to_run, hides_code
from sarkad_book.source.widget_cells import CATCHES
from sarkad_widgets import settings
from sarkad_widgets.kit.html import join
from sarkad_widgets.kit.results import note

# By import name, with the name of each one's distribution. Older IPythons need `decorator`.
KERNEL = {
    "IPython": "ipython",
    "ipywidgets": "ipywidgets",
    "traitlets": "traitlets",
    "comm": "comm",
    "decorator": "decorator",
}
MARKUP = {
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "mdit_py_plugins": "mdit-py-plugins",
    "latex2mathml": "latex2mathml",
}
OWN = (
    "run/markdown_outputs.py",
    "source/markup.py",
    *(f"site/kernel/{n}.py" for n in ("messages", "needs", "running")),
)


def _gather(packages: Mapping[str, str], folder: Path) -> None:
    for name, project in packages.items():
        runtime.copy_package(name, folder)
        # Some read their own version as they are imported.
        about = folder / f"{name}-{version(project)}.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Name: {project}\nVersion: {version(project)}\n")
    for name in OWN:
        (folder / "sarkad_book" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PACKAGE / name, folder / "sarkad_book" / name)
    shutil.copy(runtime.HERE / "kernel/shell.py", folder / "IPython/core/interactiveshell.py")
    (folder / "IPython/__init__.py").write_text("from IPython.core.getipython import get_ipython\n")


def _npm_licences(work: Path) -> bytes:
    """Of each package that esbuild took something from."""
    inputs = json.loads((work / "inputs.json").read_bytes())["inputs"]
    homes = (re.match(r".*node_modules/(@[^/]+/)?[^/]+", path) for path in inputs)
    texts = []
    for home in sorted({work / found[0] for found in homes if found}):
        if (home / "package.json").is_file():
            about = json.loads((home / "package.json").read_bytes())
            texts.append(
                f"==== {about['name']} {about['version']}: {about.get('license')}".encode()
            )
            texts += [path.read_bytes() for path in sorted(home.glob("[Ll][Ii][Cc][Ee][Nn]*"))]
    return b"\n\n".join(texts)


def _make(book: Book, packages: Mapping[str, str], trials: list[dict[str, Any]]) -> Files:
    """The front end, its kernel and their licences, and in `frozen.json` how the trials went."""
    node, _npm = runtime.find_node()
    pyodide = runtime.stock_pyodide()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        runtime.copy_bundles(work)
        (work / "book" / settings.PACKED).write_bytes(book.settings.packed())
        _gather(packages, work / "kernel")
        (work / "notebooks.json").write_text(json.dumps(trials))
        runtime.run([node, runtime.HERE / "bundle.mjs", pyodide.parent, work], work)
        runtime.run([node, runtime.HERE / "compile.mjs", pyodide, work], work)
        made = {path.name: path.read_bytes() for path in (work / "out").iterdir()}
        return made | {"licences.txt": _npm_licences(work)}


def _trial(run: dict[str, Any], cells: Sequence[Cell]) -> dict[str, Any]:
    """What the page would run, with the hidden cells that it must do without."""
    code = [(number, cell) for number, cell in enumerate(cells, 1) if is_code(cell)]
    hidden = {rank: number for rank, (number, cell) in enumerate(code) if hides_code(cell)}
    left_out = [[rank, code_to_run(code[rank][1])] for rank in hidden]
    return run | {
        "cells": sorted([*run["cells"], *left_out]),
        "hidden": list(hidden.items()),
        "catching": [rank for rank, (_number, cell) in enumerate(code) if CATCHES in tags(cell)],
    }


def _worded(cause: str) -> str:
    if cause.isdigit():
        return _("it needs the code of cell {number}, which is hidden", number=cause)
    if cause == "open":
        return _("it reads a file, which the site does not have")
    if cause.startswith("%") or all(part.isidentifier() for part in cause.split(".")):
        return _("it needs {package}, which the site does not have", package=cause)
    return cause


def _freeze(chapter: Chapter, article: BeautifulSoup, causes: dict[str, str]) -> None:
    """Leave the saved result of each cell that cannot run, and say so."""
    last = {str(slot["data-code"]): slot for slot in article.select(".sk-widget")}
    for slot in article.select(".sk-widget"):
        if (cause := causes.get(str(slot["data-code"]))) is None:
            continue
        slot["data-state"] = "frozen"
        if slot is last[str(slot["data-code"])]:
            warning = _(
                "Warning: {place} cannot run in a browser ({cause}). Its saved result is shown.",
                place=chapter.place(int(str(slot["data-cell"]))),
                cause=_worded(cause),
            )
            print(warning, file=sys.stderr, flush=True)
            with speaking(chapter.lang):
                text = _("This is a saved result: a browser alone cannot work it out again.")
            slot.append(BeautifulSoup(join(note(text)), "html.parser"))
    if not article.select(".sk-widget:not([data-state=frozen])"):
        article.select("#notebook")[0].extract()


def prepare(
    cache: Cache, articles: Mapping[Chapter, BeautifulSoup], cells: Mapping[Chapter, Sequence[Cell]]
) -> Files:
    """Try each page's widgets in Pyodide, and mark its article. Gives the files that they load."""
    notebooks = {c: found for c, text in articles.items() if (found := text.select("#notebook"))}
    if not notebooks:
        return {}
    runs = [json.loads(str(found[0]["data-run"])) for found in notebooks.values()]
    marked_up = re.search(r"(?i)markdown|latex|\bMath\(", json.dumps(runs))
    wanted = KERNEL | MARKUP if marked_up else KERNEL
    packages = {name: project for name, project in wanted.items() if find_spec(name)}
    trials = [_trial(run, cells[c]) for c, run in zip(notebooks, runs, strict=True)]
    inputs = list(map(cache.read_by, notebooks)), packages, trials
    made = cache.keep("widgets", inputs, lambda: _make(cache.book, packages, trials))
    for chapter, causes in zip(notebooks, json.loads(made["frozen.json"]), strict=True):
        _freeze(chapter, articles[chapter], causes)
    live = [found for chapter in notebooks for found in articles[chapter].select("#notebook")]
    if not live:
        return {}
    own = {name: data for name, data in pages.widget_assets().items() if name != "served.js"}
    own |= {name: made[name] for name in ("jupyter.js", "jupyter.css", "kernel.zip")}
    folder, files = stamped("widgets", own)
    for notebook in live:
        notebook["data-folder"] = folder
    files |= {f"licences/{name}.txt": runtime.licence(name) for name in packages.values()}
    return files | {"licences/jupyter-widgets.txt": made["licences.txt"]}
