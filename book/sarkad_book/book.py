"""A book on disk: one folder of notebooks for each edition, and `contents.toml`."""

import json
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sarkad import LANGUAGES, MalformedError, Rulings
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.data.fields import Fields, listed, name
from sarkad.data.sheets import read_rulings
from sarkad.files.decoding import parse_toml, read_bytes
from sarkad.files.numbers import book_numbers
from sarkad.text.typography import typeset
from sarkad_widgets import house

PACKAGE = Path(__file__).parent
HOME = "index"
PICTURES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
WIDGET = "application/vnd.jupyter.widget-view+json"

Cell = dict[str, Any]


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def is_calculator(cell: Cell) -> bool:
    return any(WIDGET in output.get("data", {}) for output in cell.get("outputs", ()))


@lru_cache(maxsize=256)
def _cells(path: Path, _modified: int) -> list[Cell]:
    try:
        cells: list[Cell] = json.loads(path.read_bytes())["cells"]
        for cell in cells:
            cell["cell_type"], cell["metadata"], source(cell)
    except (ValueError, LookupError, TypeError):
        with at(path):
            raise MalformedError(Message("This is not a notebook.")) from None
    return cells


class Chapter(NamedTuple):
    path: Path
    part: str = ""

    @property
    def lang(self) -> str:
        return self.path.parent.name

    @property
    def slug(self) -> str:
        return self.path.stem

    @property
    def url(self) -> str:
        """From the root of the site."""
        return f"{self.lang}/{self.slug}.html"

    @property
    def cells(self) -> list[Cell]:
        return _cells(self.path, self.path.stat().st_mtime_ns)

    @property
    def title(self) -> str:
        for cell in self.cells:
            if cell["cell_type"] == "markdown" and (found := re.match(r"# +(.+)", source(cell))):
                return typeset(found[1], self.lang)
        return self.slug

    def place(self, number: int) -> Message:
        """Where a cell is, counted from 1, for an error."""
        notebook = f"{self.lang}/{self.path.name}"
        return Message("{notebook}, cell {number}", notebook=notebook, number=number)


def _own_notebooks() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    packaged = PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else PACKAGE.parent


def parse_rulings(data: bytes) -> Rulings:
    table = parse_toml(data)
    headed = [key.lower() for key in table] == ["rulings"]
    return read_rulings(next(iter(table.values())) if headed else table)


@dataclass(frozen=True)
class Book:
    """`rulings` are the defaults of the readers' calculators, and carry the book's numbers."""

    root: Path
    rulings: Rulings

    @classmethod
    def open(cls, folder: Path | None = None, rulings: Path | None = None) -> "Book":
        """`folder` holds the editions, or is one of them. `rulings` is a TOML file of switches."""
        root = (folder or _own_notebooks()).resolve()
        if root.name in LANGUAGES and (root / f"{HOME}.ipynb").is_file():
            root = root.parent
        with at(rulings):
            switches = parse_rulings(read_bytes(rulings)) if rulings else Rulings()
        book = cls(root, replace(switches, numbers=book_numbers(root)))
        if not book.editions:
            with at(folder):
                raise MalformedError(
                    Message("A book is a folder with fr/index.ipynb or en/index.ipynb in it.")
                )
        book.chapters(book.editions[0])  # refuses a bad contents.toml now, not on the first page
        return book

    @property
    def environment(self) -> dict[str, str]:
        """What a kernel needs, to run cells under this book's numbers."""
        return house.environment(self.rulings.numbers)

    @property
    def editions(self) -> list[str]:
        return [lang for lang in LANGUAGES if (self.root / lang / f"{HOME}.ipynb").is_file()]

    def chapters(self, lang: str) -> list[Chapter]:
        unlisted = {path.stem: path for path in sorted((self.root / lang).glob("[!._]*.ipynb"))}
        chapters = []
        for title, slugs in self._parts(lang):
            chapters += [Chapter(unlisted.pop(slug), title) for slug in slugs if slug in unlisted]
        last = chapters[-1].part if chapters else ""
        return chapters + [Chapter(path, last) for path in unlisted.values()]

    def chapter(self, lang: str, slug: str) -> Chapter | None:
        chapters = self.chapters(lang) if lang in self.editions else []
        return next((chapter for chapter in chapters if chapter.slug == slug), None)

    def pictures(self, lang: str) -> dict[str, Path]:
        """The image files of an edition, by their path from its folder."""
        folder = self.root / lang
        paths = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() in PICTURES)
        named = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
        return {name: path for name, path in named.items() if "/." not in f"/{name}"}

    def _parts(self, lang: str) -> list[tuple[str, list[str]]]:
        path = self.root / "contents.toml"
        if not path.is_file():
            path = _own_notebooks() / path.name
        parts = []
        with at(path):
            for table in Fields(parse_toml(read_bytes(path)), ["parts"]).need("parts", listed):
                part = Fields(table, ["title", "chapters"])
                titles = part.get("title", lambda titles: Fields(titles, LANGUAGES))
                slugs = part.need("chapters", lambda slugs: list(map(name, listed(slugs))))
                parts.append(((titles and titles.get(lang, name)) or "", slugs))
        return parts
