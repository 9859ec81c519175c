"""The subcommands that read a scenario or a roster: `play`, `roster`, `odds` and `duel`."""

import argparse
import json
import sys
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.core.errors import at
from sarkad.text.markup import MARKUPS
from sarkad_book.commands.arguments import AddCommand, file_name, read_file
from sarkad_book.commands.progress import Stopped, follow

if TYPE_CHECKING:
    from sarkad.files.scenario import Scenario
    from sarkad.odds import Duel, Tally
    from sarkad.odds.omissions import Omissions


def _print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def _play(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import parse_scenario
    from sarkad.reports import report, results

    with at(file_name(options.file)):
        entries = parse_scenario(read_file(options.file)).play()
    if options.format == "json":
        _print_json(results(entries))
    else:
        print(report(entries, options.format), end="")


def _roster(options: argparse.Namespace) -> None:
    from sarkad.campaign import entry_refusal
    from sarkad.files.roster import parse_roster, summary, wording

    book: dict[str, Any] = {}
    if options.book:
        from sarkad_book.source.book import find
        from sarkad_widgets import settings

        own = settings.read(find(options.book))
        book = {"default": own.games[0], "world": own.world, "games": own.games, "house": own.house}
    with at(file_name(options.file)):
        roster = parse_roster(read_file(options.file), **book)
    warnings = wording.all_remarks(roster)
    if options.format == "json":
        shared = _("Several characters are called “{name}”. In a scenario, names must differ.")
        warnings += [shared.format(name=name) for name in roster.namesakes]
        warnings += filter(None, map(entry_refusal, roster.fighters))
    for warning in warnings:
        print(_("{place}: {cause}", place=file_name(options.file), cause=warning), file=sys.stderr)
    if options.format == "json":
        _print_json({"system": roster.system, "fighters": roster.sheets})
    else:
        print(summary(roster), end="")


def _odds(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import parse_scenario
    from sarkad.files.scenario_odds import last_turn
    from sarkad.text import wording

    with at(file_name(options.file)):
        turn = last_turn(parse_scenario(read_file(options.file)))
    if options.format == "json":
        _print_json({"fighters": wording.prospects_json(turn.prospects)})
        return
    print(*wording.prospects_lines(turn.prospects), sep="\n")
    if chances := follow(turn.repeating()):
        print(*wording.repeat_lines(chances, turn.action, turn.fight.rulings), sep="\n")


def _fought(
    scenario: "Scenario", options: argparse.Namespace
) -> "tuple[Tally | Duel, Omissions, bool]":
    """The result, what it left out, and whether Ctrl-C cut it short."""
    from sarkad.files.scenario_odds import arena_duel, match_up, omitted
    from sarkad.games import GAMES

    left, stopped = omitted(scenario), False
    if not GAMES[scenario.system].has_dice:
        return follow(arena_duel(scenario)), left, stopped
    match = match_up(scenario, options.seed)
    try:
        follow(match.playing(options.fights))
    except Stopped:
        if not match.tally.fights:
            print(_("Stopped before the end of the first fight."), file=sys.stderr)
            raise
        stopped = True
    return match.tally, left._replace(unweighed=match.unweighed), stopped


def _duel(options: argparse.Namespace) -> None:
    from sarkad.files.scenario import parse_scenario
    from sarkad.files.scenario_odds import best_play
    from sarkad.odds.simulation import MOST_FIGHTS
    from sarkad.text import wording
    from sarkad.text.best_play import solution_json, solution_lines

    with at("--fights"):
        bounds.whole(options.fights, 1, MOST_FIGHTS)
    stopped = False
    with at(file_name(options.file)):
        scenario = parse_scenario(read_file(options.file))
        if options.solve:
            solution = follow(best_play(scenario))
            data, lines = solution_json(solution), solution_lines(solution)
        else:
            result, left, stopped = _fought(scenario, options)
            data, lines = wording.match_up_json(result), wording.match_up_lines(result)
            data |= {key: names for key, names in left._asdict().items() if names}
            lines = chain(lines, wording.omission_lines(left))
    if stopped:
        data["stopped"] = True
        lines = chain([wording.stopped_line(data["fights"], options.fights)], lines)
    if options.format == "json":
        _print_json(data)
    else:
        print(*lines, sep="\n")
    if stopped:
        raise Stopped


def add(command: AddCommand) -> None:
    file: dict[str, Any] = {"metavar": "FILE", "help": "a file, or - for standard input"}
    play = command("play", _play, "play a scenario and print its report")
    play.add_argument("file", **file)
    play.add_argument("--format", choices=[*MARKUPS, "json"], default="text", type=str.lower)

    roster = command("roster", _roster, "check a spreadsheet or a post, and print its characters")
    roster.add_argument("--book", type=Path, metavar="DIR", help="whose things a sheet may name")
    odds = command("odds", _odds, "give the exact odds of a Sarkad scenario's last turn")
    duel = command("duel", _duel, "set a scenario's sides against each other")
    duel.add_argument("--fights", type=int, default=1_000, metavar="N", help="for Sarkad")
    duel.add_argument("--seed", type=int, metavar="N", help="in place of the scenario's")
    duel.add_argument("--solve", action="store_true", help="an Arena duel, with best play")
    for sub in (roster, odds, duel):
        sub.add_argument("file", **file)
        sub.add_argument("--format", choices=["text", "json"], default="text", type=str.lower)
