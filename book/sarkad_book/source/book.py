"""A book on disk: its settings, its own notebooks, and the standard ones that it inherits."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from sarkad import LANGUAGES, MalformedError, Rulings, speaking
from sarkad.core.catalogue import Message
from sarkad.core.errors import at
from sarkad.files import contents, world
from sarkad.files.contents import HOME as HOME
from sarkad.files.contents import Contents
from sarkad.files.numbers import parse_numbers
from sarkad.text.rules import RULES
from sarkad_book.source import search_words, standard
from sarkad_book.source.cells import Cell
from sarkad_book.source.chapter import Chapter
from sarkad_book.source.conditions import applied
from sarkad_book.source.hiding import hidden_files
from sarkad_book.source.standard import PACKAGE as PACKAGE
from sarkad_book.source.standard import STANDARD
from sarkad_widgets import settings
from sarkad_widgets.settings import Settings

# Names the book to open when none is given.
VARIABLE = "SARKAD_BOOK"
HOUSE_RULES = "house-rules"
PLAYERS = "players"
# With their media types. Not `mimetypes`, which on Windows believes whatever is in the registry.
PICTURES = {f".{kind}": f"image/{kind}" for kind in ("gif", "jpeg", "png", "webp")}
PICTURES |= {".jpg": "image/jpeg", ".svg": "image/svg+xml"}


def _is_book(folder: Path) -> bool:
    has_chapters = any(standard.notebooks(folder, lang) for lang in LANGUAGES)
    return has_chapters or (folder / contents.FILE).is_file() or (folder / world.FOLDER).is_dir()


def find(folder: Path | None = None) -> Path:
    """The root of the book that `folder` is, or is an edition of. It reads no file."""
    above = (Path.cwd(), *Path.cwd().parents)
    here = next((each for each in above if (each / contents.FILE).is_file()), STANDARD)
    given = Path(folder or os.environ.get(VARIABLE) or here)
    root = given.resolve()
    for each in (root, root.parent) if root.name in LANGUAGES else (root,):
        if _is_book(each):
            return each
    with at(given):
        raise MalformedError(
            Message("This is not a book: it has no contents.toml. `sarkad init` starts one.")
        )


@dataclass(frozen=True)
class Book:
    """`open` refuses a faulty file. One that is made from its fields has checked nothing."""

    root: Path
    settings: Settings
    contents: Contents
    # From `--numbers`: a file that comes before the book's own.
    given_numbers: bytes = b""

    @classmethod
    def open(cls, folder: Path | None = None) -> "Book":
        book = cls(find(folder), Settings(), Contents()).reloaded()
        book.everyday_words()  # a bad search.toml is refused now, not at the first search
        return book

    def reloaded(self) -> "Book":
        """With its settings as their files stand now, under what the command line gave."""
        own = settings.read(self.root)
        book = replace(self, settings=own, contents=standard.contents_of(self.root))
        book.check_editions()
        numbers, switches = parse_numbers(self.given_numbers, own.numbers), self.settings.switches
        own = replace(own, numbers=numbers, switches=switches, left_out=book.left_out)
        book = replace(book, settings=own)
        # Unchanged, it keeps what it has worked out: a server asks at each request.
        return self if book == self else book

    def check_editions(self) -> None:
        if not self.editions:
            with at(self.root):
                raise MalformedError(
                    Message("A book is a folder with fr/index.ipynb or en/index.ipynb in it.")
                )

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
        return search_words.read([STANDARD, self.root])

    def edition(self, lang: str) -> str:
        """That one if the book has it, or else the one that it has."""
        return lang if lang in self.editions else self.editions[0]

    @property
    def inherits(self) -> bool:
        return standard.inherits(self.root, self.contents)

    def owns(self, chapter: Chapter) -> bool:
        """Whether its notebook is in the book's folder, and not inherited."""
        return chapter.path.parent.parent == self.root

    @property
    def languages(self) -> list[str]:
        """Those that its pages may speak. The players' page needs no edition."""
        return [lang for lang in LANGUAGES if lang in (self.contents.editions or LANGUAGES)]

    @property
    def editions(self) -> list[str]:
        return [
            lang
            for lang in self.languages
            if self.inherits or (self.root / lang / f"{HOME}.ipynb").is_file()
        ]

    def chapters(self, lang: str) -> list[Chapter]:
        """An edition's pages, with those that it inherits or borrows from the other."""
        found = {
            slug: chapter
            for slug, chapter in self._notebooks(lang).items()
            if slug not in self.contents.leave_out and chapter.is_wanted
        }
        if (title := self.contents.title.get(lang)) and standard.is_unnamed(found.get(HOME)):
            found[HOME] = found[HOME]._replace(new_title=title)
        order = standard.order(self.contents, found, lang, self.inherits)
        return [found[slug]._replace(part=part) for slug, part in order.items()]

    @property
    def left_out(self) -> tuple[str, ...]:
        """The chapters that it could have had, but for `leave_out`, its games or its features."""
        known = {*self.contents.leave_out, *(standard.GUIDES if self.inherits else ())}
        known.update(*map(self._notebooks, self.editions))
        shown = {chapter.slug for lang in self.editions for chapter in self.chapters(lang)}
        return tuple(sorted(known - shown))

    def _notebooks(self, lang: str) -> dict[str, Chapter]:
        """The author's text in any language comes before a standard one, whose rule may differ."""
        features = self.settings.features

        def read(paths: dict[str, Path]) -> dict[str, Chapter]:
            return {slug: Chapter(path, features=features) for slug, path in paths.items()}

        found = read(standard.notebooks(self.root, lang))
        for other in (each for each in self.editions if each != lang):
            for slug, theirs in read(standard.notebooks(self.root, other)).items():
                own, leads = found.get(slug), other == self.contents.original
                if not own or (leads and not own.outline.covers(theirs.outline)):
                    found[slug] = theirs._replace(lent_to=lang)
        return read(standard.inherited(self.contents, lang) if self.inherits else {}) | found

    def at_home(self, chapter: Chapter) -> Chapter:
        """The chapter as a page of the edition that it is written for."""
        return (chapter.lent_to and self.chapter(chapter.lang, chapter.slug)) or chapter

    def rules(self, lang: str) -> dict[str, str]:
        """The chapter of each rule. A heading such as `## S24 · …` is enough to make one."""
        rules = {rule: entry.chapter for rule, entry in RULES.items()}
        stated = [(rule, c.slug) for c in self.chapters(lang) for rule in c.outline.rules]
        return rules | {r: slug for r, slug in reversed(stated) if (r, rules.get(r)) not in stated}

    @cached_property
    def fingerprint(self) -> str:
        """Of its settings."""
        return sha256(self.settings.packed()).hexdigest()

    def version(self, chapter: Chapter) -> int:
        """Changes whenever the chapter must be drawn again."""
        rules = self.rules(chapter.lang).items()
        return hash((chapter.path, chapter.path.stat().st_mtime_ns, *rules, self.fingerprint))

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
        for path in (p for each in LANGUAGES for p in (self.root / each).glob("[!.]*.ipynb")):
            is_out = path.name.startswith("_") or path.stem in self.settings.left_out
            with suppress(MalformedError):  # its own page says so
                drafts += (written := Chapter(path).written)
                if path.parent.name in self.editions and not is_out:
                    cells += applied(written, self.settings.features)
        hidden = hidden_files(named, cells, drafts) | {name for name in named if "/." in f"/{name}"}
        return {name: path for name, path in named.items() if name not in hidden}
