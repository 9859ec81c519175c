"""The settings of the book that is being run, wherever its cells run.

To add one, give `Settings` a field and `read` its line. Whoever starts a Python for the book hands
it the whole value as one file: a kernel finds it through `VARIABLE`, and a browser in this package.
"""

import io
import os
import pickle
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from sarkad import LANGUAGES, Numbers, Rulings
from sarkad.arena.marks import Criterion
from sarkad.core import catalogue
from sarkad.core.errors import SarkadError, at
from sarkad.core.house import NO_HOUSE, House
from sarkad.core.mistakes import refuse, salvaged
from sarkad.core.numbers import ORIGINAL_NUMBERS, Difference
from sarkad.games import GAMES
from sarkad.text import rewording
from sarkad.text.glossary import Headword
from sarkad.text.numbers import quoting
from sarkad.text.rewording import ADDED, SOURCES, Additions, Words
from sarkad.text.rules import games_of
from sarkad.text.rulings import Ruling
from sarkad.text.rulings.house import WITH_SURE_FACES
from sarkad.text.rulings.one_game import ALONE
from sarkad.world import NO_WORLD, World

T = TypeVar("T")
VARIABLE = "SARKAD_SETTINGS"
FILE = "settings.pickle"
# Where a build puts it, among the browser's packages.
PACKED = f"sarkad_widgets/{FILE}"
# What a chapter may ask whether the book has. A sure face hits or misses whatever the total.
OF_THE_HOUSE = ("house", "faces", "sure-faces", "house-attacks", "house-conditions")
OF_THE_WORLD = ("world", "creatures", "things")
FEATURES = (*GAMES, "both-games", *OF_THE_WORLD, "criteria", "guide", *OF_THE_HOUSE)


@dataclass(frozen=True)
class Settings:
    """Each default is that of a book that changes nothing."""

    numbers: Numbers = ORIGINAL_NUMBERS
    words: Words = field(default_factory=dict, hash=False)
    games: tuple[str, ...] = tuple(GAMES)
    world: World = NO_WORLD
    # The chapters that the book has chosen to do without. A link to one is plain text.
    left_out: tuple[str, ...] = ()
    additions: Additions = field(default_factory=Additions, hash=False)
    criteria: tuple[Criterion, ...] = field(default=(), hash=False)
    house: House = NO_HOUSE
    # From `--rulings`: what the readers' panels open with. Worked examples do not follow them.
    switches: Rulings = field(default_factory=Rulings)

    @property
    def rulings(self) -> Rulings:
        return replace(self.switches, numbers=self.numbers, house=self.house)

    @property
    def changed_numbers(self) -> list[Difference]:
        """Those of its own games."""
        return [d for d in self.numbers.differences() if games_of([d.rule]) <= {*self.games}]

    @property
    def glossary(self) -> dict[str, Headword]:
        return rewording.glossary(self.games, self.additions)

    @property
    def ruling_entries(self) -> dict[str, Ruling]:
        return rewording.rulings(self.games, self.additions, bool(self.criteria), bool(self.house))

    @property
    def has_sure_faces(self) -> bool:
        return any(face.result for face in self.house.faces)

    @property
    def features(self) -> tuple[str, ...]:
        """Those of `FEATURES` that the book has."""
        kinds = {each.kind for each in self.world.listings}
        has = {
            "world": kinds,
            "creatures": "creature" in kinds,
            "things": kinds - {"creature"},
            "criteria": self.criteria,
            "house": self.house,
            "faces": self.house.faces,
            "sure-faces": self.has_sure_faces,
            "house-attacks": self.house.attacks,
            "house-conditions": self.house.conditions,
        }
        both = ["both-games"] if len(self.games) > 1 else []
        guide = [] if "writing" in self.left_out else ["guide"]
        return (*self.games, *both, *guide, *filter(has.get, has))

    def packed(self) -> bytes:
        return self._packed

    @cached_property
    def _packed(self) -> bytes:
        data = io.BytesIO()
        # Python's own: in fast mode, the C one fails past fifty frozen sets, so fifty creatures.
        pickler = pickle._Pickler(data, protocol=5)
        pickler.fast = True  # equal settings give equal bytes, whatever objects they share
        pickler.dump(replace(self))  # its fields alone
        return data.getvalue()

    def environment(self, folder: str | Path) -> dict[str, str]:
        """Writes them in a private `folder`, and gives what a kernel needs to find them."""
        data = self.packed()
        # A file never changes, so a kernel keeps the settings that it started with.
        path = Path(folder, f"{crc32(data):08x}-{FILE}")
        if not path.exists():
            path.write_bytes(data)
        return {VARIABLE: str(path)}


def read(folder: Path) -> Settings:
    """Those of the book in `folder`, as its files stand now. A refusal names every mistake."""
    # Here, because a published page never reads TOML.
    from sarkad.files import contents, grade, house, world
    from sarkad.files.numbers import parse_numbers
    from sarkad.files.words import parse_words

    errors: list[SarkadError] = []

    def sound(name: str, parse: Callable[[bytes], T]) -> T:
        return salvaged(errors, lambda: from_file(folder / name, parse), parse(b""))

    games = sound(contents.FILE, contents.parse_contents).games
    words, additions = sound("words.toml", parse_words)
    own = sound(house.FILE, house.parse_house) if "sarkad" in games else NO_HOUSE
    with using(Settings()):  # a heading's words would ask for these very settings
        reading = world.read_world(folder / world.FOLDER, games, own)
    criteria = sound(grade.FILE, grade.parse_criteria)
    settings = Settings(
        games=games,
        world=reading.world,
        numbers=sound("numbers.toml", parse_numbers),
        house=own,
        words=words,
        additions=additions,
        criteria=criteria if "arena" in games else (),
    )
    refuse(errors, settings)
    return settings


def from_file(path: Path, parse: Callable[[bytes], T]) -> T:
    """A missing file reads as an empty one."""
    from sarkad.files.decoding import read_bytes

    with at(path):
        value: T = _parsed(parse, read_bytes(path) if path.exists() else b"")
    return value


@lru_cache(maxsize=32)
def _parsed(parse: Callable[[bytes], object], data: bytes) -> Any:
    return parse(data)


@lru_cache(maxsize=4)
def _handed_over(path: str | None) -> Settings:
    """With no `path`, those in this package. A build has put none there while it packs Python."""
    settings = Settings()
    if path:
        settings = pickle.loads(Path(path).read_bytes())
    else:
        with suppress(OSError):
            settings = pickle.loads(pkgutil.get_data("sarkad_widgets", FILE) or b"")
    return settings


_in_use: ContextVar[Settings | None] = ContextVar("settings", default=None)


def current() -> Settings:
    """Those of `using`, else those handed over, else (JupyterLab) the book's above this folder."""
    if given := _in_use.get():
        return given
    if (path := os.environ.get(VARIABLE)) or sys.platform == "emscripten":
        return _handed_over(path)
    here = Path.cwd()
    for folder in (here, *here.parents):
        if any((folder / name).exists() for name in (*LANGUAGES, "contents.toml")):
            return read(folder)
    return Settings()


@contextmanager
def using(settings: Settings) -> Iterator[None]:
    """Run the block under `settings`, whatever the book's are."""
    token = _in_use.set(settings)
    try:
        yield
    finally:
        _in_use.reset(token)


def reword(source: str) -> str | None:
    """The book's own text for one of the catalogue's, if it has one."""
    if source not in SOURCES and not source.startswith(ADDED):
        return None
    book = current()
    text = book.words.get(catalogue.language(), {}).get(source)
    stand_ins = ALONE.get(book.games, {}) | (WITH_SURE_FACES if book.has_sure_faces else {})
    if not text and source in stand_ins:
        return catalogue._(stand_ins[source])
    return text and quoting(text, book.numbers)


catalogue.reword = reword
