"""A book on disk: one folder of notebooks for each edition, and `contents.toml`."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup

from sarkad import LANGUAGES, MalformedError, Rulings, speaking
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.data.fields import Fields, listed, name
from sarkad.files.decoding import parse_toml, read_bytes
from sarkad.files.numbers import parse_numbers
from sarkad.text.rules import RULES
from sarkad.text.typography import typeset
from sarkad_book.source import search_words
from sarkad_book.source.hiding import hidden_files, hides_code, published, visible
from sarkad_book.source.markup import markdown
from sarkad_book.source.outline import Outline, outline
from sarkad_book.source.values import plain
from sarkad_widgets import settings
from sarkad_widgets.settings import Settings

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


@dataclass(frozen=True)
class Book:
    root: Path
    settings: Settings
    # From `--numbers`: a file that comes before the book's own.
    given_numbers: bytes = b""

    @classmethod
    def open(cls, folder: Path | None = None) -> "Book":
        """`folder` holds the editions, or is one of them."""
        root = Path(folder or os.environ.get(VARIABLE) or _own_notebooks()).resolve()
        if root.name in LANGUAGES and (root / f"{HOME}.ipynb").is_file():
            root = root.parent
        book = cls(root, settings.read(root))
        if not book.editions:
            with at(folder):
                raise MalformedError(
                    Message("A book is a folder with fr/index.ipynb or en/index.ipynb in it.")
                )
        # A bad contents.toml or search.toml is refused now, not on the first page.
        book.chapters(book.editions[0])
        book.everyday_words()
        return book

    def reloaded(self) -> "Book":
        """With its settings as their files stand now, under what the command line gave."""
        own = settings.read(self.root)
        numbers, switches = parse_numbers(self.given_numbers, own.numbers), self.settings.switches
        return replace(self, settings=replace(own, numbers=numbers, switches=switches))

    def with_switches(self, switches: Rulings) -> "Book":
        return replace(self, settings=replace(self.settings, switches=switches))

    @property
    def rulings(self) -> Rulings:
        """The defaults of the readers' calculators, with the book's numbers."""
        return self.settings.rulings

    @contextmanager
    def speaking(self, lang: str) -> Iterator[None]:
        """Write everything inside the block in `lang`, with this book's words and numbers."""
        with speaking(lang), settings.using(self.settings):
            yield

    def everyday_words(self) -> dict[str, search_words.Everyday]:
        """What search knows of players' words: ours, and this book's."""
        return search_words.read([_own_notebooks(), self.root])

    def edition(self, lang: str) -> str:
        """That one if the book has it, or else the one that it has."""
        return lang if lang in self.editions else self.editions[0]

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
        rules = self.rules(chapter.lang).items()
        return hash((chapter.path.stat().st_mtime_ns, *rules, self.settings.packed()))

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
