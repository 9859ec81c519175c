"""From a folder to a world, with every problem that it has."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sarkad import d100
from sarkad.core.catalogue import N_, Message, number, speaking
from sarkad.core.errors import MalformedError, SarkadError, excerpt
from sarkad.core.house import NO_HOUSE, House
from sarkad.core.spelling import spelling
from sarkad.files.decoding import read_bytes
from sarkad.files.roster.notes import Later, listed
from sarkad.files.world import folder as files
from sarkad.files.world.creatures import creatures_of
from sarkad.files.world.entries import Entry
from sarkad.files.world.finding import Found, in_file
from sarkad.files.world.log import Log
from sarkad.files.world.things import things_of
from sarkad.world import NO_WORLD, Listing, World

FOLDER = "world"
MAX_CREATURES = 1_000
MAX_THINGS = 2_000
# In characters. Every reader downloads them.
MAX_TEXT = 1_000_000


class Reading(NamedTuple):
    """A row with a problem is not in the `world`. A remark is a guess, and stops nothing."""

    world: World = NO_WORLD
    problems: tuple[SarkadError, ...] = ()
    remarks: tuple[SarkadError, ...] = ()


def read_world(folder: Path, games: Sequence[str], house: House = NO_HOUSE) -> Reading:
    """The same value for as long as no file changes. Past a limit, its world is empty."""
    return _reading(folder.absolute(), tuple(games), files.files_of(folder), house)


@lru_cache(maxsize=8)
def _reading(
    folder: Path, games: tuple[str, ...], found: tuple[files.File, ...], house: House
) -> Reading:
    log, world = Log(), NO_WORLD
    # A world is the same in every edition.
    with speaking("en"):
        with log.within(FOLDER).catching():
            files.check_size(found)
            world = _world(_tables(folder, found, log), games, house, log)
        return Reading(world, _once(log.problems), _once(log.remarks))


def _tables(folder: Path, found: Iterable[files.File], log: Log) -> list[Found]:
    tables: list[Found] = []
    counts = {True: 0, False: 0}
    for file in found:
        own, new = log.within(f"{FOLDER}/{excerpt(file.name, 200)}"), list[Found]()
        with own.catching():
            files.check_format(file.name)
            new += in_file(file.name, read_bytes(folder / file.name), own)
        for each in new:
            counts[each.has_creatures] += sum(len(row.cells) > 1 for row in each.table.rows)
        if counts[True] > MAX_CREATURES or counts[False] > MAX_THINGS:
            source = N_("A world has at most {creatures} creatures and {things} things.")
            limits = {
                "creatures": Later(number, MAX_CREATURES),
                "things": Later(number, MAX_THINGS),
            }
            raise MalformedError(Message(source, **limits))
        tables += new
    return tables


def _world(tables: list[Found], games: Sequence[str], house: House, log: Log) -> World:
    """Things first, since creatures name them."""
    things, creatures = list[Entry](), list[Entry]()
    for found in (each for each in tables if not each.has_creatures):
        things += things_of(found, games, house)
    things = _distinct(things, log)
    # One that has a problem is still known, so that the problem is told only once.
    no_figures = d100.Armour()
    known = World(tuple(e.listing or Listing(e.game, e.kind, e.name, no_figures) for e in things))
    broken = {(each.game, each.kind, each.name) for each in things if not each.listing}
    for found in (each for each in tables if each.has_creatures):
        with found.log.catching():
            creatures += creatures_of(found, games, known, house)
    listings, lacking = list[Listing](), dict[str, None]()
    for each in filter(None, (entry.listing for entry in (*_distinct(creatures, log), *things))):
        if any((each.game, *carried) in broken for carried in each.carries):
            lacking[excerpt(each.name)] = None
        else:
            listings.append(each)
    if lacking:
        source = N_("Left out until what they carry can be read: {names}.")
        log.within(FOLDER).remark(Message(source, names=listed([*lacking])))
    if sum(len(detail.text) for each in listings for detail in each.details) > MAX_TEXT:
        source = N_("A world's texts have at most {limit} characters in all.")
        raise MalformedError(Message(source, limit=Later(number, MAX_TEXT)))
    return World(tuple(listings))


def _distinct(entries: Iterable[Entry], log: Log) -> list[Entry]:
    """The first of each name. What each has to say goes to the `log`."""
    kept: dict[object, Entry] = {}
    for entry in entries:
        key = entry.game, entry.kind, spelling(entry.name)
        if entry.name and (first := kept.setdefault(key, entry)) is not entry:
            source = N_("“{name}” is given twice. It is also in {place}.")
            place = listed(first.log.where(first.line))
            entry.log.problem(Message(source, name=excerpt(entry.name), place=place), entry.line)
        log.take(entry.log)
    return [*kept.values()]


def _once(errors: Iterable[MalformedError]) -> tuple[MalformedError, ...]:
    """In the files' order. A table that suits both games says the same in each."""
    first: dict[str, MalformedError] = {}
    for error in sorted(errors, key=_place):
        first.setdefault(_said(error), error)
    return tuple(first.values())


def _place(error: MalformedError) -> list[str]:
    """With its numbers padded, so that row 9 comes before row 10."""
    return [re.sub(r"[0-9]+", lambda n: n[0].zfill(6), str(place)) for place in error.places]


def _said(error: MalformedError) -> str:
    """Without waiting for the search for a near name."""
    cause = error.cause
    return f"{[*map(str, error.places)]} {cause.args[-2:] if isinstance(cause, Later) else cause}"
