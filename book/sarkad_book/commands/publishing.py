"""The subcommands that work on a book: `check`, `serve`, `build`, `new` and `refresh`."""

import argparse
import re
import sys
from collections.abc import Sized
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sarkad import Rulings, SarkadError
from sarkad.core import bounds
from sarkad.core.catalogue import _, ngettext
from sarkad.core.errors import at
from sarkad.core.mistakes import refuse
from sarkad_book.commands.arguments import STDIN, AddCommand, file_name, read_file

if TYPE_CHECKING:
    from sarkad_book.source.book import Book

DEFAULT_PORT = 8866
MOST_KERNELS = 20
LOOPBACK = "127.0.0.1"
# Not a string, so that no value of --host can be taken for it.
EVERY_INTERFACE = object()


def _switches(file: str) -> Rulings:
    """They may stand under `[rulings]`, as in a scenario."""
    from sarkad.data.sheets import read_rulings
    from sarkad.files.decoding import parse_toml

    with at(file_name(file)):
        table = parse_toml(read_file(file))
        headed = [key.lower() for key in table] == ["rulings"]
        return read_rulings(next(iter(table.values())) if headed else table)


def _problems(options: argparse.Namespace) -> list[SarkadError]:
    """The remarks are printed at once."""
    from sarkad_book.check.findings import check
    from sarkad_book.source.book import find

    problems, remarks = check(find(options.book))
    for remark in remarks:
        print(_("Remark: {remark}", remark=remark), file=sys.stderr)
    return problems


def _count(problems: Sized) -> str:
    return ngettext("{count} problem to mend.", "{count} problems to mend.", len(problems))


def _stop_on(problems: list[SarkadError]) -> None:
    refuse(problems and [*problems, SarkadError(_count(problems))])


def _check(options: argparse.Namespace) -> None:
    from sarkad_book.source.book import find

    _stop_on(_problems(options))
    print(_("No problem found in {path}.", path=find(options.book)))


def _book(options: argparse.Namespace, problems: list[SarkadError]) -> "Book":
    """One that cannot even be opened is refused with all its `problems`."""
    from sarkad_book.source.book import Book

    try:
        book = Book.open(options.book)
    except SarkadError:
        _stop_on(problems)
        raise
    if options.rulings is not None:
        book = book.with_switches(_switches(options.rulings))
    if options.numbers is None:
        return book
    with at(file_name(options.numbers)):
        return replace(book, given_numbers=read_file(options.numbers)).reloaded()


def _serve(options: argparse.Namespace) -> None:
    from sarkad_book.serve.server import serve

    with at("--max-kernels"):
        bounds.whole(options.max_kernels, 1, 1_000)
    everywhere = options.host is EVERY_INTERFACE
    book = _book(options, problems := _problems(options))
    if problems:
        print(*problems, _count(problems), sep="\n", file=sys.stderr, flush=True)
    serve(
        book,
        LOOPBACK if everywhere else options.host,
        options.port,
        options.lang,
        not options.no_browser,
        most_kernels=options.max_kernels,
        base_url=options.base_url,
        server_url=options.server_url,
        origins=options.allow_origin,
        everywhere=everywhere,
    )


def _build(options: argparse.Namespace) -> None:
    from sarkad_book.site.build import build

    _stop_on(_problems(options))
    build(_book(options, []), options.out, options.lang, partial(print, flush=True), options.all)


def _refresh(options: argparse.Namespace) -> None:
    from sarkad_book.run.refresh import refresh, refreshed

    refresh(Path(file) for file in options.notebooks if file != STDIN)
    if STDIN in options.notebooks:
        with at(file_name(STDIN)):
            print(refreshed(read_file(STDIN), options.lang))


def _new(options: argparse.Namespace) -> None:
    from sarkad_book.commands.new_chapter import new_chapter
    from sarkad_book.source.book import Book

    path = new_chapter(Book.open(options.book), options.name, options.lang)
    print(
        _("The chapter is in {path}. To move it in the book, list it in contents.toml.", path=path)
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _url_path(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~@%-][\w.~@%-]*", part, re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError("give a path such as /sarkad/, with no host")
    return "/".join(["", *parts, ""])


def _origin(text: str) -> str:
    from sarkad_book.serve.access import origin

    if not origin(text) or "*" in text:
        raise argparse.ArgumentTypeError("give an address such as https://example.org")
    return text


def add(command: AddCommand) -> None:
    check = command("check", _check, "list the book's problems, without running it")
    serve = command("serve", _serve, "serve the book with Voila")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N")
    serve.add_argument(
        "--host",
        nargs="?",
        default=LOOPBACK,
        const=EVERY_INTERFACE,
        metavar="H",
        help="the address to listen on; alone, the whole local network, for the players' phones",
    )
    serve.add_argument("--no-browser", action="store_true")
    serve.add_argument(
        "--max-kernels",
        type=int,
        default=MOST_KERNELS,
        metavar="N",
        help="the most pages with live calculators at once (%(default)s)",
    )
    proxy = serve.add_argument_group("behind a proxy")
    proxy.add_argument(
        "--allow-origin",
        type=_origin,
        action="append",
        default=[],
        metavar="URL",
        help="an address at which readers see the book",
    )
    path: dict[str, Any] = {"type": _url_path, "metavar": "PATH"}
    proxy.add_argument("--base-url", "--base_url", default="/", help="the book's path", **path)
    proxy.add_argument(
        "--server-url", "--server_url", help="its path here, if the proxy changes it", **path
    )

    build = command("build", _build, "write the book as a static site")
    build.add_argument("out", metavar="OUT", type=Path)
    build.add_argument("--all", action="store_true", help="run everything, even what is unchanged")
    new = command("new", _new, "start a chapter with a rule, an example and a calculator")
    new.add_argument("name", metavar="NAME", help="the name of its file, or its title")
    for sub in (check, serve, build, new):
        sub.add_argument("--book", type=Path, metavar="DIR", help="your book's folder")
    for sub in (serve, build):
        sub.add_argument("--rulings", metavar="FILE", help="default rulings, in TOML, or -")
        sub.add_argument("--numbers", metavar="FILE", help="house numbers, in TOML, or -")

    refresh = command("refresh", _refresh, "run notebooks and save their outputs")
    refresh.add_argument("notebooks", metavar="PATH", nargs="+", help="a file, a folder, or -")
