"""A book on disk: one folder of notebooks for each edition, and `contents.toml`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sarkad import LANGUAGES, MalformedError, Rulings, speaking
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.data.fields import Fields, listed, name
from sarkad.files.decoding import parse_toml, read_bytes
from sarkad.files.numbers import parse_numbers
from sarkad.text.rules import RULES
from sarkad_book.source import search_words
from sarkad_book.source.cells import Cell
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.hiding import hidden_files
from sarkad_widgets import settings
from sarkad_widgets.settings import Settings

PACKAGE = Path(__file__).parents[1]
HOME = "index"
# Names the book to open when none is given.
VARIABLE = "SARKAD_BOOK"
HOUSE_RULES = "house-rules"
PLAYERS = "players"
# With their media types. Not `mimetypes`, which on Windows believes whatever is in the registry.
PICTURES = {f".{kind}": f"image/{kind}" for kind in ("gif", "jpeg", "png", "webp")}
PICTURES |= {".jpg": "image/jpeg", ".svg": "image/svg+xml"}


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
        paths, features = (self.root / lang).glob("[!._]*.ipynb"), self.settings.features
        return [each for path in paths if (each := Chapter(path, features=features)).is_wanted]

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
