"""Overrides among a scenario's `[[turns]]`."""

from typing import Any

from sarkad import overrides
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fields import Fields, keyword, listed, optional_name, peek
from sarkad.core.sides import allied, side_among
from sarkad.d100.sheet import PIECES, WEAPON_KINDS
from sarkad.data import columns, sheets
from sarkad.files.turns import draws, fighter_id, find_name
from sarkad.games import EQUIPMENT, SARKAD, Game, game_of
from sarkad.log import Entry, Fight

KEYS = {
    "set": ("fighter", "values", "conditions", "give"),
    "heal": ("fighter", "amount"),
    "dispel": ("fighter",),
    "draw": ("fighter", "weapon", "projectile"),
    "add": ("fighter", "before"),
    "remove": ("fighter",),
    "rejoin": ("fighter",),
    "reorder": ("order",),
    "rulings": ("values",),
}
_PLAIN = {"dispel": overrides.dispel, "remove": overrides.remove, "rejoin": overrides.rejoin}


def override_kind(table: object) -> str | None:
    """Which override a turn is, if it is one."""
    return kind if (kind := peek(table, "action").lower()) in KEYS else None


def _replacement(slot: str, table: object) -> dict[str, Any]:
    """All the columns of one item: a table replaces it whole, and `false` takes it away."""
    read = sheets.READERS[SARKAD]["shield" if slot in PIECES else slot]
    item = {} if table is False else vars(read(table))
    known = EQUIPMENT | columns.NAMES | columns.INFLICTS
    own = (column for column in known if column.startswith(f"{slot}_"))
    return {column: item.get(column.removeprefix(f"{slot}_")) for column in own}


def _values(table: object, game: Game) -> dict[str, Any]:
    equipment = sheets.SLOTS if game.equipment else ()
    names = overrides.labels(game.key)
    fields = Fields(table, (*overrides.settable(game.key), *equipment, *names))
    values: dict[str, Any] = {}
    for key, value in fields.values.items():
        with at(key):
            if key == "armour":
                for piece, item in Fields(value, PIECES).values.items():
                    values |= _replacement(piece, item)
            elif key in equipment:
                values |= _replacement(key, value)
            elif key in names:
                values[key] = optional_name(value) or None
            elif key == "weapon_kind":
                values[key] = keyword(value, WEAPON_KINDS)
            else:
                values[key] = sheets.READERS[game].get(key, bounds.whole)(value)
    return values


def play_override(kind: str, table: object, fight: Fight) -> Entry:
    keys = ("fighter", *fight.actor.DRAWN) if kind == "draw" else KEYS[kind]
    fields, game = Fields(table, ("action", *keys)), game_of(fight)
    names = [fighter.name for fighter in fight.fighters]
    if kind == "rulings":
        chosen = fields.need("values", lambda table: sheets.read_rulings(table, fight.rulings))
        return overrides.set_rulings(fight, chosen)
    if kind == "reorder":
        order = fields.need("order", lambda order: [find_name(n, names) for n in listed(order)])
        return overrides.reorder(fight, order)
    if kind == "add":
        entry = game.key, fight.rulings.house, len(names)
        newcomer = fields.need("fighter", lambda sheet: sheets.read_fighter(sheet, *entry))
        (newcomer,) = allied([newcomer], fight.sides)
        return overrides.add(fight, newcomer, fighter_id(fields, "before", fight))
    number = fields.need("fighter", lambda value: find_name(value, names))
    if kind == "draw":
        if not (entries := draws(fields, fight, number, always=True)):
            raise MalformedError(Message("“{key}” is missing.", key="weapon"))
        return overrides.combined(entries)
    if kind == "heal":
        return overrides.heal(fight, number, fields.need("amount", bounds.whole))
    if kind == "set":
        known = overrides.known_conditions(fight)
        conditions, give = (
            fields.get(key, lambda each: [keyword(c, known) for c in listed(each)])
            for key in ("conditions", "give")
        )
        values = fields.get("values", lambda table: _values(table, game)) or {}
        if "side" in values:
            values["side"] = side_among(values["side"], fight.sides)
        return overrides.set_values(fight, number, values, conditions, give or ())
    return _PLAIN[kind](fight, number)
