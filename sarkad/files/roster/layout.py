"""A whole character as one row. Each weapon, projectile and spell has numbered columns.

A column of the second weapon is `weapon_attack 2`. The first has no number, and is in hand.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from sarkad.core.bounds import MAX_FIGHTERS
from sarkad.core.catalogue import N_, Message, _, sentence_case
from sarkad.core.errors import MalformedError
from sarkad.core.house import NO_HOUSE, House
from sarkad.data import columns
from sarkad.data.sheets import write_character
from sarkad.games import ARENA, SARKAD, Fighter, Game
from sarkad.text import words
from sarkad.text.things import condition

Sheet = dict[str, Any]
# By family, in order. An empty table in first place is an empty hand.
Things = dict[str, list[Sheet]]

# What a character may own several of, and the columns of each.
PARTS: dict[Game, dict[str, tuple[str, ...]]] = {
    SARKAD: {
        "weapon": (
            *("name", "kind", "attack", "defence", "durability", "max_durability", "range"),
            "inflicts",
        ),
        "projectile": ("name", "attack", "range", "inflicts"),
        "spell": ("name", "damage", "heal", "energy", "inflicts"),
    },
    ARENA: {"weapon": ("name", "strength"), "spell": ("name", "damage", "heal", "stat", "amount")},
}
# The parts that the original rules lack (H4, H5).
EFFECTS = ("heal", "energy", "inflicts")
FAMILIES = tuple(PARTS[SARKAD])
HEALTH = {"health", "max_health"}
_LAST = {
    SARKAD: ("state", "extra", "player", "notes"),
    ARENA: ("state", "experience", "copper", "player", "notes"),
}
_LABELS = {
    "state": N_("state"),
    "extra": N_("extra"),
    "experience": N_("XP"),
    "copper": N_("coins"),
    "player": N_("player"),
    "notes": N_("notes"),
    "origin": N_("export ID"),
}
_NUMBERED = {
    "weapon_name": N_("weapon {n}"),
    "weapon_kind": N_("kind of weapon {n}"),
    "weapon_attack": N_("weapon {n} attack"),
    "weapon_defence": N_("weapon {n} defence"),
    "weapon_durability": N_("weapon {n} durability"),
    "weapon_range": N_("weapon {n} range"),
    "weapon_strength": N_("weapon {n} strength"),
    "weapon_inflicts": N_("weapon {n} inflicts"),
    "projectile_inflicts": N_("projectile {n} inflicts"),
    "projectile_name": N_("projectile {n}"),
    "projectile_attack": N_("projectile {n} attack"),
    "projectile_range": N_("throwing range {n}"),
    "spell_name": N_("spell {n}"),
    "spell_damage": N_("spell {n} damage"),
    "spell_heal": N_("spell {n} healing"),
    "spell_energy": N_("spell {n} energy cost"),
    "spell_inflicts": N_("spell {n} inflicts"),
    "spell_stat": N_("spell {n} stat"),
    "spell_amount": N_("spell {n} bonus"),
}


def too_many_characters() -> MalformedError:
    return MalformedError(Message("A roster has at most {limit} characters.", limit=MAX_FIGHTERS))


def numbered(column: str, number: int) -> str:
    return column if number == 1 else f"{column} {number}"


def split(column: str) -> tuple[str, int]:
    base, _space, number = column.partition(" ")
    return base, int(number or 1)


def thing_of(column: str) -> tuple[str, int] | None:
    """The family and the number of the thing that a column describes."""
    base, number = split(column)
    family, _bar, part = base.partition("_")
    return (family, number) if part and family in FAMILIES else None


def counted(columns: Iterable[str]) -> dict[str, int]:
    """How many things of each family these columns have room for."""
    return dict(sorted(filter(None, map(thing_of, columns))))


def part_of(column: str) -> str:
    """`attack` for `weapon_attack 2`."""
    return split(column)[0].partition("_")[2]


def is_effect(column: str) -> bool:
    return bool(thing_of(column)) and part_of(column) in EFFECTS


def ruled_out(spell: Mapping[str, Any]) -> set[str]:
    """The parts that cannot join these: a spell deals damage, heals or boosts."""
    ways = ({"damage"}, {"heal"}, {"stat", "amount"})
    own = next((way for way in ways if any(spell.get(p) for p in way - {"amount"})), None)
    return set().union(*ways) - own if own else set()


def is_wordy(column: str) -> bool:
    """Whether it is a thing's, and may hold words."""
    return part_of(column) in ("any", "name", "kind", "stat")


def maximum_of(column: str) -> str:
    is_wear = "durability" in column
    return column.replace("durability", "max_durability") if is_wear else f"max_{column}"


def shown(column: str, value: Any, house: House = NO_HOUSE) -> Any:
    """A value as its cell shows it. A condition that the `house` lacks goes by its key."""
    if value and part_of(column) == "inflicts":
        return condition(value, house)
    if value is True:
        return _("yes")
    is_word = column == "state" or part_of(column) in ("kind", "stat")
    return words.word(value) if value and is_word else value


def label(column: str) -> str:
    """A column's heading. A thing's name goes under the thing's bare heading, `any`."""
    base, number = split(column.replace("_any", "_name"))
    if base in columns.MAXIMA:
        return _("{column} (max)", column=label(column.replace("_max", "")))
    if base in _NUMBERED:
        return sentence_case(" ".join(_(_NUMBERED[base], n=number if number > 1 else "").split()))
    return sentence_case(_(_LABELS[base])) if base in _LABELS else words.column(base)


def every_column(game: Game, counts: Mapping[str, int]) -> list[str]:
    """In an export's order, for that many things of each family, or else one."""

    def of(family: str) -> list[str]:
        numbers = range(1, (counts.get(family) or 1) + 1)
        return [numbered(f"{family}_{part}", n) for n in numbers for part in PARTS[game][family]]

    order = ["name", "side", "health", "max_health"]
    for column in game.columns:
        family = column.partition("_")[0]
        order += of(family) if family in FAMILIES else [column]
        order += [each for each in columns.MAXIMA if each.replace("_max", "") == column]
    return list(dict.fromkeys((*order, *of("spell"), *_LAST[game])))


def usual_columns(game: Game, counts: Mapping[str, int]) -> list[str]:
    return [column for column in every_column(game, counts) if not is_effect(column)]


def own_sheet(fighter: Fighter) -> Sheet:
    """A sheet to edit. Each maximum is written out, so that it does not follow its gauge down.

    The side of one who is alone in it is left out, so that it follows their name.
    """
    sheet = write_character(fighter)
    sheet |= {f"max_{gauge}": top or None for gauge, (_level, top) in fighter.gauges.items()}
    items = (sheet.get("weapon"), sheet.get("shield"), *sheet.get("armour", {}).values())
    for item in (*items, *sheet.get("spare_weapons", ())):
        if isinstance(item, dict) and item.get("durability"):
            item.setdefault("max_durability", item["durability"])
    if fighter.side == fighter.name:
        del sheet["side"]
    return {key: value for key, value in sheet.items() if value is not None}


def own_row(fighter: Fighter) -> Sheet:
    return columns.flatten(own_sheet(fighter))


def take_things(sheet: Mapping[str, Any], game: Game) -> tuple[Sheet, Things]:
    """A sheet without its weapons, projectiles and spells, and these."""
    rest, things = dict(sheet), Things()
    if not game.equipment:
        held = {"name": rest.pop("weapon_name", None), "strength": rest.pop("weapon", None)}
        rest["weapon"] = {part: value for part, value in held.items() if value is not None}
    for family in PARTS[game]:
        if family == "spell":
            things[family] = rest.pop("spells", [])
        else:
            things[family] = [rest.pop(family, {}), *rest.pop(f"spare_{family}s", ())]
    return rest, things


def with_things(rest: Mapping[str, Any], things: Things, game: Game) -> Sheet:
    """The reverse of `take_things`, with the keys in one order."""
    sheet = dict(rest)
    for family, owned in things.items():
        held, *spares = [_ordered(thing, PARTS[game][family]) for thing in owned or [{}]]
        if family == "spell":
            sheet["spells"] = [each for each in (held, *spares) if each] or None
            continue
        sheet[f"spare_{family}s"] = [each for each in spares if each] or None
        if game.equipment:
            sheet[family] = held or None
        else:
            sheet |= {"weapon": held.get("strength"), "weapon_name": held.get("name")}
    return _ordered(sheet, (*game.keys, *sheet))


def _ordered(table: Mapping[str, Any], keys: Iterable[str]) -> Sheet:
    return {key: table[key] for key in keys if table.get(key) not in (None, "")}


def flat(sheet: Mapping[str, Any], game: Game) -> Sheet:
    """The columns that a sheet fills."""
    rest, things = take_things(sheet, game)
    row = columns.flatten(rest)
    for family, owned in things.items():
        for number, thing in enumerate(owned, 1):
            row |= {numbered(f"{family}_{part}", number): each for part, each in thing.items()}
    conditions = row.pop("conditions", ())
    row["state"] = next((each for each in conditions if each in game.lasting), None)
    row["conditions"] = [each for each in conditions if each not in game.lasting] or None
    order = every_column(game, {family: len(owned) for family, owned in things.items()})
    stats = order[: order.index("weapon_name")]
    return _ordered(row, (*stats, *(key for key in sheet if key in game.fight_keys), *order))
