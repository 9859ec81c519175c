"""The `sarkad` command. Each subcommand imports what it needs, so that `play` starts at once."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from typing import Any

from sarkad import LANGUAGES, SarkadError, speaking
from sarkad.core.catalogue import Message
from sarkad_book.commands import publishing, scenarios, starting
from sarkad_book.commands.arguments import Run

REFUSED = 2
INTERRUPTED = 130


class _Version(argparse.Action):
    """Looks the version up only when asked, because that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_details: object) -> None:
        from importlib.metadata import version

        print("sarkad", version("sarkad"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sarkad", description="The Sarkad and Arena rulebook.")
    language: dict[str, Any] = {"choices": LANGUAGES, "type": str.lower}
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.add_argument("--lang", default=LANGUAGES[0], **language)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Run, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.add_argument("--lang", default=argparse.SUPPRESS, **language)
        sub.set_defaults(run=run)
        return sub

    scenarios.add(command)
    starting.add(command)
    publishing.add(command)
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
