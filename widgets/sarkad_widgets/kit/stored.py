"""The table's rulings and its roster, as the browser keeps them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sarkad import SWITCHES, Rulings
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.games import GAMES
from sarkad.log import Fighter

RULINGS = "rulings"
ROSTER = "roster"


def chosen_rulings(store: Mapping[str, str]) -> dict[str, Any]:
    """The switches that the table has set. Anything unreadable counts as not set."""
    try:
        chosen = json.loads(store[RULINGS])["rulings"]
        return {key: value for key, value in chosen.items() if value in SWITCHES.get(key, ())}
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
        return {}


def read_rulings(store: Mapping[str, str], defaults: Rulings) -> Rulings:
    chosen = chosen_rulings(store)
    return replace(defaults, **chosen) if chosen else defaults


def write_rulings(chosen: Mapping[str, str]) -> dict[str, str | None]:
    return {RULINGS: json.dumps({"version": 1, "rulings": chosen}) if chosen else None}


def roster_key(system: str) -> str:
    return f"{ROSTER}.{system}"


@lru_cache(maxsize=4)
def _characters(text: str, system: str) -> tuple[Fighter, ...]:
    try:
        return tuple(read_fighter(sheet, system) for sheet in json.loads(text)["fighters"])
    except (LookupError, ValueError, TypeError, RecursionError):
        return ()


def read_fighters(store: Mapping[str, str], key: str, system: str) -> tuple[Fighter, ...]:
    return _characters(store.get(key, ""), system)


def write_fighters(fighters: Sequence[Fighter], key: str) -> dict[str, str | None]:
    sheets = [write_fighter(fighter) for fighter in fighters]
    return {key: json.dumps({"version": 1, "fighters": sheets}) if sheets else None}


def read_roster(store: Mapping[str, str], system: str) -> tuple[Fighter, ...]:
    return read_fighters(store, roster_key(system), system)


def write_roster(fighters: Sequence[Fighter], system: str) -> dict[str, str | None]:
    return write_fighters(fighters, roster_key(system))


def cast(store: Mapping[str, str], system: str) -> tuple[Fighter, ...]:
    """The characters that can be loaded: the roster's, then the book's examples."""
    return (*read_roster(store, system), *GAMES[system].samples)
