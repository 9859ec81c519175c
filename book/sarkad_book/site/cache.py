"""What builds have worked out, filed under all that they read, wherever the book's folder is."""

import hashlib
import json
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from html import unescape
from pathlib import Path
from typing import TypeVar

from bs4 import BeautifulSoup
from platformdirs import user_cache_path

import sarkad
import sarkad_widgets
from sarkad import LANGUAGES
from sarkad.core.house import NO_HOUSE
from sarkad_book.render import pages
from sarkad_book.site.folder import MARKER
from sarkad_book.source import values
from sarkad_book.source.book import PACKAGE, Book
from sarkad_book.source.cells import Cell, source
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.conditions import holds
from sarkad_book.source.dependencies import changed_settings, is_self_contained
from sarkad_book.source.hiding import published

T = TypeVar("T")
SOURCES = (Path(sarkad.__file__).parent, Path(sarkad_widgets.__file__).parent, PACKAGE)
MOST_BYTES = 300_000_000


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _files(root: Path) -> Iterator[Path]:
    """All but what tools keep, built sites, and a book and this package in each other."""
    seen = {PACKAGE.resolve(), PACKAGE.resolve() / "notebooks"} - {root.resolve()}
    for folder, folders, names in os.walk(root, followlinks=True):
        if {MARKER, "pyvenv.cfg"} & {*names} or (real := Path(folder).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(
            f for f in folders if not f.startswith((".", "__pycache__", "node_modules"))
        )
        yield from (path for name in sorted(names) if (path := Path(folder, name)).is_file())


def _hashes(root: Path) -> dict[str, str]:
    hashes = {}
    for path in _files(root):
        with suppress(OSError), path.open("rb") as file:  # no cell can read it either
            name = path.relative_to(root).as_posix()
            hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def _installed() -> list[str]:
    """Each name holds a package's version."""
    return sorted(path.name for folder in sys.path for path in Path(folder).glob("*.dist-info"))


def _run_by(cell: Cell) -> object:
    """What a run reads of a cell: of prose, only its expressions."""
    text = source(cell)
    read = text if cell["cell_type"] == "code" else values.expressions(text)
    return cell["cell_type"], cell["metadata"].get("tags"), read


def _with_results(cell: Cell, ran: Cell) -> Cell:
    if cell["cell_type"] == "code":
        return ran
    found = (unescape(value or "") for value in values.saved(source(ran)))
    return deepcopy(cell) | {"source": values.filled(source(cell), found)}


def _make_room(home: Path) -> None:
    """Remove what was used longest ago."""
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        files, size = {path: path.stat() for path in home.rglob("*") if path.is_file()}, 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime):
            if (size := size + files[path].st_size) > MOST_BYTES:
                path.unlink()


class Cache:
    """With `afresh`, it reads nothing. A failure is never kept."""

    def __init__(self, book: Book, afresh: bool = False) -> None:
        self.book, self.home, self.afresh = book, user_cache_path("sarkad") / "builds", afresh
        _make_room(self.home)
        self.code = _digest(sys.version, _installed(), *map(_hashes, SOURCES))
        beside = _hashes(book.root)
        self.notebooks = {
            name: beside.pop(name, "")
            for lang in LANGUAGES
            for name in (f"{lang}/{path.name}" for path in book.root.glob(f"{lang}/[!._]*.ipynb"))
        }
        self.data = _digest(beside)

    def keep(self, name: str, inputs: object, make: Callable[[], T]) -> T:
        """What `make` gave under this name, with the same packages and `inputs`."""
        path = self.home / _digest(self.code, name, inputs)
        if not self.afresh:
            with suppress(OSError):
                check, _space, data = path.read_bytes().partition(b" ")
                if check.decode("latin-1") == hashlib.sha256(data).hexdigest():
                    kept: T = pickle.loads(data)
                    os.utime(path)
                    return kept
        with suppress(OSError):
            path.unlink()  # or it would outlive a run that fails
        made = make()
        data = pickle.dumps(made)
        with suppress(OSError), tempfile.TemporaryDirectory(dir=self.home) as scratch:
            draft = Path(scratch, "draft")
            draft.write_bytes(hashlib.sha256(data).hexdigest().encode() + b" " + data)
            draft.replace(path)
        return made

    def _files_read(self, cells: list[Cell]) -> object:
        """None, or every file of the book; but the chapters only if some code seems to open one."""
        if is_self_contained(cells):
            return None
        code = "\n".join(source(cell) for cell in cells if cell["cell_type"] == "code")
        return self.data, self.notebooks if "ipynb" in code or "%run" in code else None

    def read_by(self, chapter: Chapter) -> object:
        """All that a run of it depends on."""
        cells, book = chapter.written, self.book
        run = [_run_by(cell) if holds(cell, chapter.features) else None for cell in cells]
        changed = changed_settings(cells, book.settings)
        rulings = replace(book.rulings, house=NO_HOUSE)  # `changed` has it, if it is read
        return run, self._files_read(cells), rulings.as_table(), changed

    def article(self, chapter: Chapter, cells: list[Cell]) -> BeautifulSoup:
        slugs = [each.slug for each in self.book.chapters(chapter.lang)]
        book = self.book.fingerprint, self.book.rules(chapter.lang), slugs
        inputs = self._files_read(cells), cells, book
        html = self.keep(
            f"page {chapter.url}", inputs, lambda: pages.article(self.book, chapter, cells).decode()
        )
        return BeautifulSoup(html, "html.parser")

    def run(self, chapter: Chapter, execute: Callable[[], list[Cell]]) -> list[Cell]:
        """What the chapter publishes: its prose as it is now, with the results of a run."""
        cells = chapter.written
        ran = self.keep(f"run {chapter.url}", self.read_by(chapter), lambda: json.dumps(execute()))
        pairs = zip(cells, json.loads(ran), strict=True)
        return published((_with_results(*pair) for pair in pairs), chapter.features)
