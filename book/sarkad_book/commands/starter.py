"""What `init` and `copy` write: a new book's files, and a standard chapter to edit."""

import json
import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from string import Template

import nbformat

from sarkad import SarkadError
from sarkad.core.catalogue import Message, _
from sarkad.core.errors import at, unknown
from sarkad.files import contents, grade, house, world
from sarkad.files.contents import Part
from sarkad.games import GAMES
from sarkad_book.source import conditions, standard
from sarkad_book.source.book import Book
from sarkad_book.source.standard import PACKAGE, STANDARD
from sarkad_widgets.settings import OF_THE_HOUSE, OF_THE_WORLD

STARTER = PACKAGE / "starter"
# The standard book's other settings, which every book gets without a copy.
_NOT_COPIED = (contents.FILE, "search.toml")
# Conditions that a copy keeps, since these change as the author works.
_UNSETTLED = re.compile(rf"\b(if|unless)-(?=({'|'.join(OF_THE_WORLD + OF_THE_HOUSE)}|criteria)\b)")


def no_source() -> str:
    return _("To publish on GitHub, first write where sarkad comes from in requirements.txt.")


def _toml(value: object) -> str:
    """JSON writes text and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False)


def _commented(settings: str) -> str:
    """So that the book pins nothing, and an upgrade brings its fixes."""
    return re.sub(r"^(?=[^#\n])", "# ", settings, flags=re.MULTILINE)


def _part(part: Part) -> str:
    titles = ", ".join(f"{lang} = {_toml(title)}" for lang, title in part.title.items())
    title = f"title = {{ {titles} }}\n" if titles else ""
    chapters = [slug for slug in part.chapters if slug not in standard.GUIDES]
    return f"\n[[parts]]\n{title}chapters = {_toml(chapters)}"


def _template(name: str, **values: str) -> str:
    return Template((STARTER / "book" / name).read_text("utf-8")).safe_substitute(values)


def _requirements(source: str | Path) -> str:
    about = _("Where sarkad comes from: its git address, or a wheel (.whl) in this folder.")
    warning = _("Never write “sarkad” alone: a package of that name on PyPI is not this one.")
    line = f"./{source.name}" if isinstance(source, Path) else source
    example = _("TO FILL IN, without the #: {line}", line="sarkad @ git+https://…")
    return f"# {about}\n# {warning}\n{line or f'# {example}'}\n"


def book_files(lang: str, title: str, game: str | None, source: str | Path) -> dict[str, bytes]:
    """By their path in the book. `source` is how to install the package."""
    parts = "\n".join(map(_part, standard.contents_of(STANDARD).parts or ()))
    games = f"games = {_toml([game])}" if game else '# games = ["sarkad"]'
    texts = {
        contents.FILE: _template(
            f"{lang}/{contents.FILE}", title=_toml(title), games=games, parts=_commented(parts)
        ),
        "README.md": _template(f"{lang}/README.md"),
        "requirements.txt": _requirements(source),
        ".gitignore": _template("gitignore"),
        ".github/workflows/site.yml": _template("site.yml", lang=lang, no_source=no_source()),
    }
    advice = _("Nothing here applies until you remove the # before it.")
    for path in STANDARD.glob("*.toml"):
        if path.name not in _NOT_COPIED:
            texts[path.name] = f"# {advice}\n\n{_commented(path.read_text('utf-8'))}"
    if game:
        unused = house.FILE if GAMES[game].has_grades else grade.FILE
        del texts[unused]
        texts["README.md"] = re.sub(rf".*`{unused}`.*\n", "", texts["README.md"])
    files = {name: text.encode() for name, text in texts.items()}
    for path in (STARTER / world.FOLDER / lang).glob(f"{game or '*'}-*"):
        files[f"{world.FOLDER}/{path.name}"] = path.read_bytes()
    return files | ({source.name: source.read_bytes()} if isinstance(source, Path) else {})


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """All of them, or none if anything stands in the way of one."""
    paths = {folder / name: data for name, data in files.items()}
    above = (parent for path in paths for parent in path.parents if not parent.is_dir())
    for taken in filter(os.path.lexists, [*paths, *above]):
        with at(taken):
            raise SarkadError(Message("This file already exists. Nothing was written."))
    for path, data in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _for_its_games(path: Path, features: Collection[str]) -> bytes:
    """With no text for other books. A `~` hides a condition while the others are applied."""
    notebook = json.loads(_UNSETTLED.sub(r"\1~", path.read_text("utf-8")))
    if not conditions.holds(notebook["cells"][0], features):
        with at(path.stem):
            raise SarkadError(Message("This chapter is about a game that the book does not play."))
    kept = (cell for cell in notebook["cells"] if conditions.holds(cell, features))
    notebook["cells"] = conditions.applied(kept, features)
    text = re.sub(r"\b(if|unless)~", r"\1-", json.dumps(notebook))
    return f"{nbformat.writes(nbformat.reads(text, as_version=4))}\n".encode()


def chapter_files(book: Book, name: str) -> dict[str, bytes]:
    """A standard chapter, for each edition that lacks its own. If none does, for them all."""
    if book.root == STANDARD:
        raise SarkadError(Message("Give your own copy of the book, with --book."))
    slug = Path(name.strip()).stem.casefold()
    if slug not in (known := standard.notebooks(STANDARD, book.editions[0])):
        raise unknown(slug, sorted(known))
    names = [f"{lang}/{slug}.ipynb" for lang in book.editions]
    lacking = [each for each in names if not (book.root / each).exists()]
    features = book.settings.features
    return {each: _for_its_games(STANDARD / each, features) for each in lacking or names}
