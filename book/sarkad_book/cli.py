"""The `sarkad` command. Each subcommand imports what it needs, so that `play` starts at once."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from sarkad import LANGUAGES, SarkadError, bounds, speaking
from sarkad.catalogue import _
from sarkad.errors import at
from sarkad.text.markup import MARKUPS

REFUSED = 2
INTERRUPTED = 130
DEFAULT_PORT = 8866


def _print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def _play(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import load_scenario
    from sarkad.reports import report, results

    with at(options.file):
        entries = load_scenario(options.file).play()
    if options.format == "json":
        _print_json(results(entries))
    else:
        print(report(entries, options.format), end="")


def _roster(options: argparse.Namespace) -> None:
    from sarkad.files.roster import load_roster, summary

    with at(options.file):
        roster = load_roster(options.file)
    warnings = [str(warning) for warning in roster.warnings]
    if options.format == "json":
        shared = _("Several characters are called “{name}”. In a scenario, names must differ.")
        warnings += [shared.format(name=name) for name in roster.namesakes]
    for warning in warnings:
        print(_("{place}: {cause}", place=options.file, cause=warning), file=sys.stderr)
    if options.format == "json":
        _print_json({"system": roster.system, "fighters": roster.sheets})
    else:
        print(summary(roster), end="")


def _odds(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import load_scenario
    from sarkad.odds import wording
    from sarkad.odds.scenarios import last_turn
    from sarkad.text.chances import percent

    with at(options.file):
        turn = last_turn(load_scenario(options.file))
    if options.format == "json":
        _print_json({"fighters": wording.prospects_json(turn.prospects)})
        return
    print(*wording.prospects_lines(turn.prospects), sep="\n")
    if chances := turn.down_within():
        print(_("If the attack is repeated, with fresh dice, the target is down…"))
    for repeats, chance in enumerate(chances, 1):
        print("    " + _("{head}: {body}", head=wording.within(repeats), body=percent(chance)))


def _duel(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import load_scenario
    from sarkad.odds import wording
    from sarkad.odds.scenarios import match_up
    from sarkad.odds.simulation import MOST_FIGHTS

    with at("--fights"):
        bounds.whole(options.fights, 1, MOST_FIGHTS)
    with at(options.file):
        result = match_up(load_scenario(options.file), options.fights, options.seed)
    if options.format == "json":
        _print_json(wording.match_up_json(result))
    else:
        print(*wording.match_up_lines(result), sep="\n")


def _serve(options: argparse.Namespace) -> None:
    from sarkad_book.book import Book
    from sarkad_book.server import serve

    book = Book.open(options.book, options.rulings)
    serve(book, options.host, options.port, options.lang, not options.no_browser)


def _build(options: argparse.Namespace) -> None:
    from sarkad_book.book import Book
    from sarkad_book.site.build import build

    book = Book.open(options.book, options.rulings)
    build(book, options.out, options.lang, lambda stage: print(stage, flush=True))


def _refresh(options: argparse.Namespace) -> None:
    from sarkad_book.execution import refresh

    refresh(options.notebooks)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sarkad", description="The Sarkad and Arena rulebook.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.add_argument("--lang", choices=LANGUAGES, default=LANGUAGES[0], type=str.lower)
        sub.set_defaults(run=run)
        return sub

    play = command("play", _play, "play a scenario and print its report")
    play.add_argument("file", metavar="FILE", type=Path)
    play.add_argument("--format", choices=[*MARKUPS, "json"], default="text", type=str.lower)

    roster = command("roster", _roster, "check a CSV or XLSX roster and print its characters")
    odds = command("odds", _odds, "give the exact odds of a Sarkad scenario's last turn")
    duel = command("duel", _duel, "set a scenario's sides against each other")
    duel.add_argument("--fights", type=int, default=1_000, metavar="N", help="for Sarkad")
    duel.add_argument("--seed", type=int, metavar="N", help="in place of the scenario's")
    for sub in (roster, odds, duel):
        sub.add_argument("file", metavar="FILE", type=Path)
        sub.add_argument("--format", choices=["text", "json"], default="text", type=str.lower)

    serve = command("serve", _serve, "serve the book with Voila")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, metavar="N")
    serve.add_argument("--host", default="127.0.0.1", metavar="H")
    serve.add_argument("--no-browser", action="store_true")

    build = command("build", _build, "write the book as a static site")
    build.add_argument("out", metavar="OUT", type=Path)
    for sub in (serve, build):
        sub.add_argument("--book", type=Path, metavar="DIR", help="your own copy of book/")
        sub.add_argument("--rulings", type=Path, metavar="FILE", help="default rulings, in TOML")

    refresh = command("refresh", _refresh, "run notebooks and save their outputs")
    refresh.add_argument("notebooks", metavar="PATH", type=Path, nargs="+")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    with speaking(options.lang):
        try:
            options.run(options)
            sys.stdout.flush()
        except SarkadError as error:
            print(error, file=sys.stderr)
            return REFUSED
        except KeyboardInterrupt:
            return INTERRUPTED
        except BrokenPipeError:
            # The reader (`head`, say) has had enough; Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
