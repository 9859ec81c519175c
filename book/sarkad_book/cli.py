"""The `sarkad` command. Each subcommand imports what it needs, so that `play` starts at once."""

import argparse
import errno
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sarkad import LANGUAGES, SarkadError, speaking
from sarkad.core import bounds
from sarkad.core.catalogue import Message, _
from sarkad.core.errors import at
from sarkad.text.markup import MARKUPS
from sarkad_book import MOST_KERNELS

if TYPE_CHECKING:
    from sarkad_book.book import Book

REFUSED = 2
INTERRUPTED = 130
DEFAULT_PORT = 8866
STDIN = "-"
LOOPBACK = "127.0.0.1"
# Not a string, so that no value of --host can be taken for it.
EVERY_INTERFACE = object()


def _name(file: str) -> object:
    return Message("standard input") if file == STDIN else Path(file)


def _read(file: str) -> bytes:
    from sarkad.files.decoding import read_bytes, too_large

    if file != STDIN:
        return read_bytes(file)
    data = sys.stdin.buffer.read(bounds.MAX_FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > bounds.MAX_FILE_BYTES:
        raise too_large(bounds.MAX_FILE_BYTES)
    return data


def _print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def _play(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import parse_scenario
    from sarkad.reports import report, results

    with at(_name(options.file)):
        entries = parse_scenario(_read(options.file)).play()
    if options.format == "json":
        _print_json(results(entries))
    else:
        print(report(entries, options.format), end="")


def _roster(options: argparse.Namespace) -> None:
    from sarkad.campaign import entry_refusal
    from sarkad.files.roster import parse_roster, summary, telling

    with at(_name(options.file)):
        roster = parse_roster(_read(options.file))
    warnings = telling.told(roster).lines
    if options.format == "json":
        shared = _("Several characters are called “{name}”. In a scenario, names must differ.")
        warnings += [shared.format(name=name) for name in roster.namesakes]
        warnings += filter(None, map(entry_refusal, roster.fighters))
    for warning in warnings:
        print(_("{place}: {cause}", place=_name(options.file), cause=warning), file=sys.stderr)
    if options.format == "json":
        _print_json({"system": roster.system, "fighters": roster.sheets})
    else:
        print(summary(roster), end="")


def _odds(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import parse_scenario
    from sarkad.files.scenario_odds import last_turn
    from sarkad.text import wording
    from sarkad.text.chances import percent

    with at(_name(options.file)):
        turn = last_turn(parse_scenario(_read(options.file)))
    if options.format == "json":
        _print_json({"fighters": wording.prospects_json(turn.prospects)})
        return
    print(*wording.prospects_lines(turn.prospects), sep="\n")
    if chances := turn.down_within():
        print(_("If the attack is repeated, with fresh dice, the target is down…"))
    for repeats, chance in enumerate(chances, 1):
        print("    " + _("{head}: {body}", head=wording.within(repeats), body=percent(chance)))


def _duel(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import parse_scenario
    from sarkad.files.scenario_odds import best_play, match_up
    from sarkad.odds.simulation import MOST_FIGHTS
    from sarkad.text import advice, wording

    with at("--fights"):
        bounds.whole(options.fights, 1, MOST_FIGHTS)
    with at(_name(options.file)):
        scenario = parse_scenario(_read(options.file))
        if options.solve:
            solution = best_play(scenario)
            data, lines = advice.solution_json(solution), advice.solution_lines(solution)
        else:
            result = match_up(scenario, options.fights, options.seed)
            data, lines = wording.match_up_json(result), wording.match_up_lines(result)
    if options.format == "json":
        _print_json(data)
    else:
        print(*lines, sep="\n")


def _book(options: argparse.Namespace) -> "Book":
    from sarkad_book.book import Book, parse_rulings

    book = Book.open(options.book)
    if options.rulings is not None:
        with at(_name(options.rulings)):
            book = replace(book, rulings=parse_rulings(_read(options.rulings)))
    if options.numbers is None:
        return book.renumbered()
    with at(_name(options.numbers)):
        return replace(book, given_numbers=_read(options.numbers)).renumbered()


def _serve(options: argparse.Namespace) -> None:
    from sarkad_book.server import serve

    with at("--max-kernels"):
        bounds.whole(options.max_kernels, 1, 1_000)
    everywhere = options.host is EVERY_INTERFACE
    serve(
        _book(options),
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

    build(_book(options), options.out, options.lang, partial(print, flush=True), options.all)


def _refresh(options: argparse.Namespace) -> None:
    from sarkad_book.refresh import refresh, refreshed

    refresh(Path(file) for file in options.notebooks if file != STDIN)
    if STDIN in options.notebooks:
        with at(_name(STDIN)):
            print(refreshed(_read(STDIN), options.lang))


def _new(options: argparse.Namespace) -> None:
    from sarkad_book.book import Book
    from sarkad_book.new import new_chapter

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
    from sarkad_book.access import origin

    if not origin(text) or "*" in text:
        raise argparse.ArgumentTypeError("give an address such as https://example.org")
    return text


class _Version(argparse.Action):
    """Looks the version up only when asked, because that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_details: object) -> None:
        from importlib.metadata import version

        print("sarkad", version("sarkad"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sarkad", description="The Sarkad and Arena rulebook.")
    language: dict[str, Any] = {"choices": LANGUAGES, "type": str.lower}
    file: dict[str, Any] = {"metavar": "FILE", "help": "a file, or - for standard input"}
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.add_argument("--lang", default=LANGUAGES[0], **language)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.add_argument("--lang", default=argparse.SUPPRESS, **language)
        sub.set_defaults(run=run)
        return sub

    play = command("play", _play, "play a scenario and print its report")
    play.add_argument("file", **file)
    play.add_argument("--format", choices=[*MARKUPS, "json"], default="text", type=str.lower)

    roster = command("roster", _roster, "check a spreadsheet or a post, and print its characters")
    odds = command("odds", _odds, "give the exact odds of a Sarkad scenario's last turn")
    duel = command("duel", _duel, "set a scenario's sides against each other")
    duel.add_argument("--fights", type=int, default=1_000, metavar="N", help="for Sarkad")
    duel.add_argument("--seed", type=int, metavar="N", help="in place of the scenario's")
    duel.add_argument("--solve", action="store_true", help="an Arena duel, with best play")
    for sub in (roster, odds, duel):
        sub.add_argument("file", **file)
        sub.add_argument("--format", choices=["text", "json"], default="text", type=str.lower)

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
    for sub in (serve, build, new):
        sub.add_argument("--book", type=Path, metavar="DIR", help="your own copy of book/")
    for sub in (serve, build):
        sub.add_argument("--rulings", metavar="FILE", help="default rulings, in TOML, or -")
        sub.add_argument("--numbers", metavar="FILE", help="house numbers, in TOML, or -")

    refresh = command("refresh", _refresh, "run notebooks and save their outputs")
    refresh.add_argument("notebooks", metavar="PATH", nargs="+", help="a file, a folder, or -")
    return parser


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    """argparse would hide a failure to write its help."""
    said = io.StringIO()
    try:
        with redirect_stdout(said):
            return _parser().parse_args(arguments)
    finally:
        print(said.getvalue(), end="", flush=True)


def _system_failure(error: OSError) -> SarkadError:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    failure = SarkadError(Message("The disk is full.") if full else error.strerror or error)
    failure.places += filter(None, [error.filename])
    return failure


def _drain() -> None:
    """Drop what cannot be written, or Python would complain again on exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    lang = LANGUAGES[0]
    try:
        options = _options(arguments)
        with speaking(lang := options.lang):
            options.run(options)
        print(end="", flush=True)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        pass  # the reader (`head`, say) has had enough
    except (SarkadError, OSError) as error:
        refusal = _system_failure(error) if isinstance(error, OSError) else error
        with suppress(OSError):
            print(refusal.explain(lang), file=sys.stderr)
        return REFUSED
    finally:
        _drain()
    return 0
