"""The subcommands that start a book of one's own: `init` and `copy`."""

import argparse
import re
import sys
from pathlib import Path

from sarkad import LANGUAGES
from sarkad.core import bounds
from sarkad.core.catalogue import _, sentence_case
from sarkad.core.errors import at
from sarkad.games import GAMES
from sarkad_book.commands.arguments import AddCommand


def _quoted(path: Path) -> str:
    return str(path) if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'


def _next_commands(folder: Path, lang: str) -> str:
    """Under `run.py`, the command is not on the user's PATH."""
    is_module = Path(sys.argv[0]).name == "__main__.py"
    program = _quoted(Path(sys.executable).with_name("sarkad")) if is_module else "sarkad"
    language = "" if lang == LANGUAGES[0] else f" --lang {lang}"
    return f"  cd {_quoted(folder)}\n  {program} serve{language}"


def _init(options: argparse.Namespace) -> None:
    from sarkad_book.commands import installation, starter

    folder, source = options.folder, installation.source()
    named = sentence_case(re.sub("[-_]", " ", folder.resolve().name).strip()) or "Sarkad"
    with at("--title"):
        title = bounds.name(named if options.title is None else options.title.strip())
    starter.write_new(folder, starter.book_files(options.lang, title, options.game, source))
    print(_("Your book is in {folder}. To open it:", folder=folder))
    print(_next_commands(folder, options.lang))
    print(_("Then edit contents.toml and the spreadsheets in world/. README.md tells the rest."))
    if not source:
        print(starter.no_source())


def _copy(options: argparse.Namespace) -> None:
    from sarkad_book.commands import starter
    from sarkad_book.source.book import Book

    book = Book.open(options.book)
    files = starter.chapter_files(book, options.name)
    starter.write_new(book.root, files)
    print(*(book.root / name for name in files), sep="\n")
    print(_("This copy is yours to edit. It no longer follows upgrades: delete it to go back."))
    if Path(next(iter(files))).stem in book.reloaded().left_out:
        print(_("The book does not show this chapter yet: see leave_out, or fill in world/."))


def add(command: AddCommand) -> None:
    init = command("init", _init, "start a book of your own, which inherits the standard chapters")
    init.add_argument("folder", metavar="DIR", type=Path)
    init.add_argument("--title", help="its name; by default, the folder's")
    init.add_argument("--game", choices=GAMES, type=str.lower, help="its only game")
    copy = command("copy", _copy, "copy a standard chapter into your book, to edit it")
    copy.add_argument("name", metavar="NAME", help="the name of its file, such as attacks")
    copy.add_argument("--book", type=Path, metavar="DIR", help="your book's folder")
