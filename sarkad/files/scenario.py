"""Scenarios: a fight typed as TOML."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sarkad import log
from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.dice import FixedDice, TypedDice
from sarkad.core.errors import MalformedError, at
from sarkad.core.fields import Fields, keyed, keyword, listed, peek
from sarkad.core.house import NO_HOUSE, House, as_house
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.sides import allied, sides_of
from sarkad.core.steps import D100
from sarkad.data import sheets
from sarkad.files.decoding import parse_toml, read_bytes
from sarkad.files.override_turns import override_kind, play_override
from sarkad.files.turns import find_side, read_turn
from sarkad.games import GAMES, Game
from sarkad.log import Entry, Fighter

__all__ = ["Scenario", "load_scenario", "parse_scenario"]

KEYS = ("system", "seed", "ambush", "rulings", "numbers", "house", "fighters", "turns", "tactics")


@dataclass(frozen=True)
class Scenario:
    """`turns` stay as typed: each is checked against the fight when its moment comes."""

    system: str
    fighters: tuple[Fighter, ...]
    initiative: tuple[int | None, ...]
    turns: tuple[object, ...]
    rulings: Rulings
    ambush: str | None
    seed: int | str
    tactics: Mapping[str, object]

    def play(self, turns: int | None = None) -> list[Entry]:
        """The start of the fight, then the entries of the first `turns` turns."""
        rolled = FixedDice(self.seed)
        faces = [die or rolled.roll("initiative", n) for n, die in enumerate(self.initiative)]
        entries = [log.begin(self.fighters, self.rulings, {"initiative": faces}, self.ambush)]
        for number, table in enumerate(self.turns[:turns], 1):
            fight = entries[-1].fight
            with at(turn_place(number, table)):
                if kind := override_kind(table):
                    entries.append(play_override(kind, table, fight))
                    continue
                action, typed, drawn = read_turn(table, fight)
                entries += drawn
                dice = TypedDice(typed, FixedDice(f"{self.seed}/{number}"))
                entries.append(log.play(entries[-1].fight, action, dice))
        return entries


def turn_place(number: int, table: object) -> Message:
    if actor := peek(table, "actor"):
        return Message("Turn {number} ({actor})", number=number, actor=actor)
    return Message("Turn {number}", number=number)


def _seed(value: object) -> int | str:
    if not isinstance(value, str):
        return bounds.whole(value, -(2**63), 2**63)
    if len(value) > bounds.MAX_NAME:
        raise MalformedError(
            Message("a seed has at most {limit} characters.", limit=bounds.MAX_NAME)
        )
    return value


def _entrant(number: int, table: Any, game: Game, house: House) -> tuple[Fighter, int | None]:
    with at(Message("Fighter {name}", name=peek(table, "name") or number)):
        fighter = sheets.read_fighter(table, game.key, house, number - 1)
        fields = Fields(table, game.keys + game.fight_keys)
        return fighter, fields.get("initiative", lambda die: bounds.whole(die, 1, D100))


def parse_scenario(data: bytes | str) -> Scenario:
    fields = Fields(parse_toml(data), KEYS)
    game = GAMES[fields.need("system", lambda value: keyword(value, GAMES))]
    tables = fields.need("fighters", listed)
    turns = fields.get("turns", listed) or []
    bounds.check_size(fighters=len(tables), turns=len(turns))
    if "ambush" in fields and not game.has_ambush:
        raise MalformedError(Message("The Arena has no ambush."))
    if "house" in fields and not game.has_dice:
        raise MalformedError(Message("The Arena takes no house rules."))
    house = fields.get("house", as_house) or NO_HOUSE
    entrants = [_entrant(number, table, game, house) for number, table in enumerate(tables, 1)]
    fighters = tuple(allied(fighter for fighter, _die in entrants))
    seed = fields.get("seed", _seed)
    rulings = fields.get("rulings", sheets.read_rulings) or DEFAULT_RULINGS
    numbers = fields.get("numbers", sheets.read_numbers) or rulings.numbers
    return Scenario(
        game.key,
        fighters,
        tuple(die for _fighter, die in entrants),
        tuple(turns),
        replace(rulings, numbers=numbers, house=house),
        fields.get("ambush", lambda value: find_side(value, sides_of(fighters))),
        secrets.randbits(63) if seed is None else seed,
        fields.get("tactics", keyed) or {},
    )


def load_scenario(path: str | Path) -> Scenario:
    return parse_scenario(read_bytes(path))


check_public(globals())
