"""A book on disk: one folder of notebooks for each edition, and `contents.toml`."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup

from sarkad import LANGUAGES, MalformedError, Rulings
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.data.fields import Fields, listed, name
from sarkad.data.sheets import read_rulings
from sarkad.files.decoding import parse_toml, read_bytes
from sarkad.files.numbers import book_numbers, parse_numbers
from sarkad.files.words import book_words
from sarkad.text.rewording import Words
from sarkad.text.rules import RULES
from sarkad.text.typography import typeset
from sarkad_book.source import search_words
from sarkad_book.source.hiding import hidden_files, hides_code, published, visible
from sarkad_book.source.markup import markdown
from sarkad_book.source.outline import Outline, outline
from sarkad_book.source.values import plain
from sarkad_widgets import house

PACKAGE = Path(__file__).parents[1]
HOME = "index"
# Names the book to open when none is given.
VARIABLE = "SARKAD_BOOK"
HOUSE_RULES = "house-rules"
PLAYERS = "players"
PICTURES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
WIDGET = "application/vnd.jupyter.widget-view+json"

Cell = dict[str, Any]


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def is_calculator(cell: Cell) -> bool:
    return any(WIDGET in output.get("data", {}) for output in cell.get("outputs", ()))


@lru_cache(maxsize=256)
def _written(path: Path, _modified: int) -> list[Cell]:
    try:
        cells: list[Cell] = json.loads(path.read_bytes())["cells"]
        for cell in cells:
            cell["cell_type"], source(cell), hides_code(cell)
    except (ValueError, LookupError, TypeError, AttributeError):
        with at(path):
            raise MalformedError(Message("This is not a notebook.")) from None
    return cells


@lru_cache(maxsize=256)
def _cells(path: Path, modified: int) -> list[Cell]:
    return published(_written(path, modified))


@lru_cache(maxsize=256)
def _title(text: str) -> str:
    """The words of the Markdown's main heading, if it has one."""
    heading = BeautifulSoup(visible(markdown(plain(text))), "html.parser").h1
    for call in heading.select("[data-note]") if heading else ():
        call.extract()
    return " ".join(re.split(r"[ \n]+", heading.get_text())).strip() if heading else ""


@lru_cache(maxsize=256)
def _outline(path: Path, modified: int) -> Outline:
    try:
        return outline(_cells(path, modified))
    except MalformedError:  # its own page says so
        return outline([])


class Chapter(NamedTuple):
    """`lent_to` is the edition that shows it for want of a translation that is up to date."""

    path: Path
    part: str = ""
    lent_to: str = ""

    @property
    def lang(self) -> str:
        """The language that it is written in."""
        return self.path.parent.name

    @property
    def edition(self) -> str:
        return self.lent_to or self.lang

    @property
    def outline(self) -> Outline:
        return _outline(self.path, self.path.stat().st_mtime_ns)

    @property
    def slug(self) -> str:
        return self.path.stem

    @property
    def url(self) -> str:
        """From the root of the site."""
        return f"{self.edition}/{self.slug}.html"

    @property
    def written(self) -> list[Cell]:
        """Its cells with all that they hide, to run them. What readers get comes from `cells`."""
        return _written(self.path, self.path.stat().st_mtime_ns)

    @property
    def cells(self) -> list[Cell]:
        return _cells(self.path, self.path.stat().st_mtime_ns)

    @property
    def title(self) -> str:
        with suppress(MalformedError):  # every page lists it, and only its own should fail
            for text in (source(cell) for cell in self.cells if cell["cell_type"] == "markdown"):
                if found := _title(text):
                    return typeset(found, self.lang)
        return self.slug

    def place(self, number: int) -> Message:
        """Where a cell is, counted from 1, for an error."""
        notebook = f"{self.lang}/{self.path.name}"
        return Message("{notebook}, cell {number}", notebook=notebook, number=number)


def _own_notebooks() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    packaged = PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else PACKAGE.parent


def everyday_words(root: Path | None) -> dict[str, search_words.Everyday]:
    """What search knows of players' words: ours, and those of the book in `root`."""
    return search_words.read(filter(None, [_own_notebooks(), root]))


def parse_rulings(data: bytes) -> Rulings:
    table = parse_toml(data)
    headed = [key.lower() for key in table] == ["rulings"]
    return read_rulings(next(iter(table.values())) if headed else table)


@dataclass(frozen=True)
class Book:
    """`rulings` are the defaults of the readers' calculators, and carry the book's numbers."""

    root: Path
    rulings: Rulings
    # A file of numbers that comes before the book's own.
    given_numbers: bytes = b""

    @classmethod
    def open(cls, folder: Path | None = None, rulings: Path | None = None) -> "Book":
        """`folder` holds the editions, or is one of them. `rulings` is a TOML file of switches."""
        root = Path(folder or os.environ.get(VARIABLE) or _own_notebooks()).resolve()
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
        book_words(root)
        everyday_words(root)
        return book

    def renumbered(self) -> "Book":
        """With its `numbers.toml` as it stands now."""
        numbers = parse_numbers(self.given_numbers, book_numbers(self.root))
        return replace(self, rulings=replace(self.rulings, numbers=numbers))

    @property
    def environment(self) -> dict[str, str]:
        """What a kernel needs, to run cells under this book's numbers."""
        return house.environment(self.rulings.numbers)

    @property
    def words(self) -> Words:
        return book_words(self.root)

    @property
    def editions(self) -> list[str]:
        return [lang for lang in LANGUAGES if (self.root / lang / f"{HOME}.ipynb").is_file()]

    def chapters(self, lang: str) -> list[Chapter]:
        """An edition's pages, with those that it borrows from the other."""
        original, parts = self._contents(lang)
        unlisted = {chapter.slug: chapter for chapter in self._notebooks(lang)}
        for other in (each for each in self.editions if each != lang):
            for theirs in self._notebooks(other):
                own = unlisted.get(theirs.slug)
                if not own or (other == original and not own.outline.covers(theirs.outline)):
                    unlisted[theirs.slug] = theirs._replace(lent_to=lang)
        chapters = []
        for title, slugs in parts:
            chapters += [unlisted.pop(s)._replace(part=title) for s in slugs if s in unlisted]
        last = chapters[-1].part if chapters else ""
        return chapters + [unlisted[slug]._replace(part=last) for slug in sorted(unlisted)]

    def _notebooks(self, lang: str) -> list[Chapter]:
        return [Chapter(path) for path in (self.root / lang).glob("[!._]*.ipynb")]

    def at_home(self, chapter: Chapter) -> Chapter:
        """The chapter as a page of the edition that it is written for."""
        return (chapter.lent_to and self.chapter(chapter.lang, chapter.slug)) or chapter

    def rules(self, lang: str) -> dict[str, str]:
        """The chapter of each rule. A heading such as `## S24 · …` is enough to make one."""
        rules = {rule: entry.chapter for rule, entry in RULES.items()}
        stated = [(rule, c.slug) for c in self.chapters(lang) for rule in c.outline.rules]
        return rules | {r: slug for r, slug in reversed(stated) if (r, rules.get(r)) not in stated}

    def version(self, chapter: Chapter) -> int:
        """Changes whenever the chapter must be drawn again."""
        shared = json.dumps([self.rules(chapter.lang), self.words, self.environment])
        return hash((chapter.path.stat().st_mtime_ns, shared))

    def chapter(self, lang: str, slug: str) -> Chapter | None:
        chapters = self.chapters(lang) if lang in self.editions else []
        return next((chapter for chapter in chapters if chapter.slug == slug), None)

    def pictures(self, lang: str) -> dict[str, Path]:
        """An edition's image files, by their path from its folder, less those that are hidden."""
        folder = self.root / lang
        paths = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() in PICTURES)
        named = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
        cells: list[Cell] = []
        drafts: list[Cell] = []
        for path in (p for each in self.editions for p in (self.root / each).glob("[!.]*.ipynb")):
            with suppress(MalformedError):  # its own page says so
                (drafts if path.name.startswith("_") else cells).extend(Chapter(path).written)
        hidden = hidden_files(named, cells, drafts) | {name for name in named if "/." in f"/{name}"}
        return {name: path for name, path in named.items() if name not in hidden}

    def _contents(self, lang: str) -> tuple[str | None, list[tuple[str, list[str]]]]:
        """The edition that the other translates, if the book names one, and the parts."""
        own = self.root / "contents.toml"
        path = own if own.is_file() else _own_notebooks() / own.name
        parts = []
        with at(path):
            contents = Fields(parse_toml(read_bytes(path)), ["original", "parts"])
            original = contents.word("original", LANGUAGES) if path == own else None
            for table in contents.need("parts", listed):
                part = Fields(table, ["title", "chapters"])
                titles = part.get("title", lambda titles: Fields(titles, LANGUAGES))
                slugs = part.need("chapters", lambda slugs: list(map(name, listed(slugs))))
                parts.append(((titles and titles.get(lang, name)) or "", slugs))
        return original, parts
