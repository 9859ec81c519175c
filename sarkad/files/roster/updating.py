"""A file's characters brought into a roster that may already have them."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sarkad.core.errors import at
from sarkad.data import columns
from sarkad.data.sheets import read_character, write_character
from sarkad.files.roster import layout
from sarkad.files.roster.headings import fold
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.reading import RosterFile
from sarkad.files.roster.writing import own_sheet
from sarkad.games import GAMES, Game, game_of
from sarkad.log import Fighter

Mode = Literal["add", "update", "replace"]


class Merged(NamedTuple):
    """`namesakes` are the characters whose name the file has too, with another sheet."""

    characters: list[Fighter]
    added: int
    unchanged: int
    namesakes: list[str]


def merge(held: Sequence[Fighter], file: RosterFile, mode: Mode) -> Merged:
    """`mode` says whether a namesake is added beside, updated, or replaced with all the others.

    One who is updated or replaced keeps their id.
    """
    game = GAMES[file.system]
    offered = [*map(_lasting, file.fighters)]
    free = dict(enumerate(held))
    same = _pair(dict(enumerate(offered)), free, lambda each: replace(each, character=""))
    others = {n: each for n, each in enumerate(offered) if n not in same}
    named = _pair(others, free, lambda each: _key(each.name))
    names = [held[place].name for place in named.values()]
    if mode == "replace":
        ids = {n: held[place].character for n, place in (same | named).items()}
        characters = [replace(each, character=ids.get(n, "")) for n, each in enumerate(offered)]
        return Merged(characters, len(offered), 0, [])
    if mode == "add":
        return Merged([*held, *others.values()], len(others), len(same), names)
    characters, names = list(held), []
    for n, place in named.items():
        with at(held[place].name):
            characters[place] = _updated(held[place], file.sheets[n], file.columns[n], game)
        if characters[place] != held[place]:
            names.append(held[place].name)
    new = [each for n, each in others.items() if n not in named]
    return Merged(characters + new, len(new), len(offered) - len(new) - len(names), names)


def _lasting(fighter: Fighter) -> Fighter:
    """Without what belongs to one fight."""
    return read_character(write_character(fighter), game_of(fighter).key)


def _key(name: str) -> str:
    return " ".join(fold(name).replace("’", "'").split())


def _pair(
    offered: dict[int, Fighter], free: dict[int, Fighter], key: Callable[[Fighter], Hashable]
) -> dict[int, int]:
    """The place that each takes out of `free`. Twins pair off in order."""
    places: dict[Hashable, list[int]] = {}
    for place, each in free.items():
        places.setdefault(key(each), []).append(place)
    pairs = {n: twins.pop(0) for n, each in offered.items() if (twins := places.get(key(each)))}
    for place in pairs.values():
        del free[place]
    return pairs


def _updated(character: Fighter, sheet: Sheet, told: Collection[str], game: Game) -> Fighter:
    """What the file has no column for stays as it was."""
    old, had = layout.take_things(own_sheet(character), game)
    new, has = layout.take_things(sheet, game)
    row = {key: value for key, value in columns.flatten(old).items() if key not in told}
    row.pop("conditions", None)
    row |= columns.flatten(new)
    if not row["health"] and not character.health and not {"state", "conditions"} & {*told}:
        row["conditions"] = old["conditions"]
    for gauge in ("health", "energy"):
        if f"max_{gauge}" in row:
            row[f"max_{gauge}"] = max(row[f"max_{gauge}"], row.get(gauge, 0))
    things = {family: _things(had[family], has[family], family, told) for family in had}
    return _lasting(read_character(layout.with_things(columns.nest(row), things, game), game.key))


def _things(had: list[Sheet], has: list[Sheet], family: str, told: Collection[str]) -> list[Sheet]:
    """Each keeps the parts that the file has no column for. So do those past its last column."""
    own = [column for column in told if (layout.thing_of(column) or " ")[0] == family]
    parts = {layout.split(column)[0].removeprefix(f"{family}_") for column in own}
    if "any" in parts and parts & {"attack", "strength"}:
        parts.add("name")  # which is all that the bare heading can then hold
    room = max(len({layout.split(column)[1] for column in own}), len(has) if own else 0)
    if not room:
        return had
    left, things = dict(enumerate(had)), []
    for place, thing in enumerate(has):
        name = _key(thing.get("name", ""))
        known = (n for n, each in left.items() if _key(each.get("name", "")) == name)
        before = left.pop(next(known, -1) if name else place, {}) if thing else {}
        # A spell's damage and its boost rule each other out.
        kept = {} if family == "spell" and len(thing) > 1 else before
        things.append({part: each for part, each in kept.items() if part not in parts} | thing)
    beyond = max(0, len(had) - room)
    return (things or [{}]) + ([*left.values()][-beyond:] if beyond else [])
