"""What a row does to the sheet of the character that it is."""

from collections.abc import Callable, Collection, Hashable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, TypeVar

from sarkad.core.spelling import spelling
from sarkad.data import columns
from sarkad.data.sheets import read_character, write_character
from sarkad.files.roster import layout
from sarkad.files.roster.export_id import sealed
from sarkad.files.roster.layout import Sheet, maximum_of, own_sheet
from sarkad.games import Fighter, game_of

K = TypeVar("K")
T = TypeVar("T")
# A character's things of one family, by a key that stays with each from one sheet to another.
Keyed = dict[Hashable, Sheet]


def lasting(fighter: Fighter) -> Fighter:
    """Without what belongs to one fight."""
    return read_character(write_character(fighter), game_of(fighter).key)


def pair(offered: dict[int, T], free: dict[K, T], key: Callable[[T], Hashable]) -> dict[int, K]:
    """Take those that have the same `key` out of both. Twins pair off in order."""
    places: dict[Hashable, list[K]] = {}
    for place, each in free.items():
        places.setdefault(key(each), []).append(place)
    places.pop(None, None)
    pairs = {n: twins.pop(0) for n, each in offered.items() if (twins := places.get(key(each)))}
    for n, place in pairs.items():
        del offered[n], free[place]
    return pairs


def overwritten(
    character: Fighter, sheet: Sheet, told: Collection[str], exported: bool = False
) -> Fighter:
    """What the file has no column for stays as it was, and so does a maximum left blank.

    If the row was `exported` from this very sheet, its things are still in their own columns.
    """
    game = game_of(character)
    old, had = layout.take_things(own_sheet(character), game)
    new, has = layout.take_things(sheet, game)
    row = {key: v for key, v in columns.flatten(old).items() if key not in told or "max_" in key}
    row.pop("conditions", None)
    row |= _unhealed(row, columns.flatten(new), told)
    if not row["health"] and not character.health and not {"state", "conditions"} & {*told}:
        row["conditions"] = old["conditions"]
    for gauge in character.gauges:
        row[f"max_{gauge}"] = max(row.get(f"max_{gauge}", 0), row.get(gauge, 0))
    things = {f: _things(had[f], has[f], f, told, exported) for f in had}
    return lasting(read_character(layout.with_things(columns.nest(row), things, game), game.key))


def still_worn(character: Fighter, sheet: Sheet, as_new: Collection[str]) -> Sheet:
    """Naming a thing of the world again does not repair it."""
    had, sheet = _items(own_sheet(character)), deepcopy(sheet)
    for key, item in _items(sheet):
        was = next((old for old in had if _same(*old) == _same(key, item)), None)
        if was:
            had.remove(was)
        if key in as_new and "durability" in item:
            item.setdefault("max_durability", item["durability"])
            if was and was[1].get("durability", 0) < was[1].get("max_durability", 0):
                item["durability"] = min(item["durability"], was[1]["durability"])
    return sheet


def _items(sheet: Sheet) -> list[tuple[str, Sheet]]:
    """Each weapon by its name, and each other item by its slot."""
    weapons = (
        e for e in (sheet.get("weapon"), *sheet.get("spare_weapons", ())) if isinstance(e, dict)
    )
    worn = {"shield": sheet.get("shield", {}), **sheet.get("armour", {})}
    return [*((each.get("name", ""), each) for each in weapons), *worn.items()]


def _same(key: str, item: Sheet) -> Hashable:
    """With no name, only its defence tells one shield from another."""
    return _name(item) or (key, item.get("defence"))


def _unhealed(old: Sheet, new: Sheet, told: Collection[str]) -> Sheet:
    """A gauge that has no column was read as its maximum, if that has one. It stays as it was."""
    full = (
        k
        for k in new
        if k not in told and (top := maximum_of(k)) in told and new[k] == new.get(top)
    )
    return new | {key: min(old[key], new[key]) for key in full if key in old}


def replaced(character: Fighter, sheet: Sheet) -> Fighter:
    """The file's sheet alone, with the character's identity and maximums."""
    game = game_of(character)
    things = layout.take_things(write_character(character), game)[1]
    counts = {family: len(owned) for family, owned in things.items()}
    return overwritten(character, sheet, layout.every_column(game, counts))


def edited(
    character: Fighter, origin: Fighter, sheet: Sheet, told: Collection[str]
) -> tuple[Fighter, Fighter, Fighter]:
    """An `Arrival`'s sheet, overruled and written. `origin` is the character as exported."""
    game = game_of(character)
    noted = replace(character, notes=sheet.get("notes", "")) if "notes" in told else character
    notes = (each.notes for each in (noted, character) if sealed(each).notes == origin.notes)
    origin = replace(origin, notes=next(notes, origin.notes if "notes" in told else noted.notes))
    written = overwritten(origin, sheet, told, exported=True)
    (base, had), (file, has), (here, owned) = map(_parts, (origin, written, character))

    def merged(overrule: bool) -> Fighter:
        rest = dict(_merged(base, file, here, overrule))
        rest["health"], rest["conditions"] = rest["health"]
        things = {f: _merged_things(had[f], has[f], owned[f], overrule) for f in had}
        return read_character(layout.with_things(_capped(rest), things, game), game.key)

    return merged(False), merged(True), written


def _parts(character: Fighter) -> tuple[Sheet, layout.Things]:
    game = game_of(character)
    rest, things = layout.take_things(own_sheet(character), game)
    # A state goes with 0 health, so the two change as one.
    rest["health"] = (rest["health"], rest.pop("conditions", None))
    if game.equipment:
        rest.setdefault("armour", {})
    elif not character.held("weapon"):
        things["weapon"][0] = {}
    return rest, things


def _merged(base: Any, file: Any, here: Any, overrule: bool) -> Any:
    """The file's value wherever it left the base's. None is one that is not there."""
    if file in (base, here):
        return here
    if here == base:
        return file
    if isinstance(file, dict) and isinstance(here, dict) and not _clash(file, here):
        merged = {
            key: _merged((base or {}).get(key), file.get(key), here.get(key), overrule)
            for key in {**here, **file}
        }
        return {key: value for key, value in merged.items() if value is not None}
    return file if overrule else here


def _clash(one: Sheet, other: Sheet) -> bool:
    return any(map(other.get, layout.ruled_out(one))) or ("stat" in one) != ("stat" in other)


def _capped(table: Sheet) -> Sheet:
    """A gauge from one sheet may be above its maximum from the other."""
    tops = {key: min(v, table[f"max_{key}"]) for key, v in table.items() if f"max_{key}" in table}
    return {key: _capped(v) if isinstance(v, dict) else v for key, v in (table | tops).items()}


def _figures(thing: Sheet) -> Hashable:
    return frozenset(part for part in thing.items() if part[0] not in ("name", "durability"))


def _name(thing: Sheet) -> Hashable:
    return spelling(thing.get("name", "")) or None


# How a thing is known again, from the surest sign to the least sure.
_SIGNS: tuple[Callable[[Sheet], Hashable], ...] = (
    lambda thing: frozenset(thing.items()),
    lambda thing: (_name(thing), _figures(thing)),
    _name,
    _figures,
)


def _filled(things: list[Sheet]) -> dict[int, Sheet]:
    return {place: thing for place, thing in enumerate(things) if thing}


def _keyed(things: list[Sheet], *known: Mapping[Any, Sheet], in_place: bool = False) -> Keyed:
    """Each under the key of the one that it is among those `known`, or else under a new key.

    With no other sign, a thing is the one whose place it took if it has no name, or `in_place`.
    """
    left, keys = _filled(things), dict[int, Hashable]()
    for place, thing in _filled(things).items():
        # One that is as it was, or has only lost cells, has not moved, even if it has a twin.
        was = known[-1].get(place, {})
        if thing == was or (in_place and thing.items() <= was.items()):
            keys[place] = place
            del left[place]
    for sign in _SIGNS:
        for others in known:
            keys |= pair(left, {k: v for k, v in others.items() if k not in keys.values()}, sign)
    for place, thing in left.items():
        is_free = place in known[0] and place not in keys.values()
        keys[place] = place if is_free and (in_place or "name" not in thing) else object()
    return {keys[place]: things[place] for place in sorted(keys)}


def _merged_things(
    had: list[Sheet], has: list[Sheet], owned: list[Sheet], overrule: bool
) -> list[Sheet]:
    """Each keeps its own cells, even if another has been drawn since."""
    base = _filled(had)
    file = _keyed(has, base, in_place=True)
    here = _keyed(owned, base, file)
    things = dict(_merged(base, file, here, overrule))
    exported, chosen, drawn = (
        next(iter(keyed)) if keyed and listed[0] else None
        for keyed, listed in ((base, had), (file, has), (here, owned))
    )
    first = _merged(exported, chosen, drawn, overrule)
    order = {**here, **file} if [*file] == [*base] else {**file, **here}
    return [_capped(things.pop(first, {})), *(_capped(things[k]) for k in order if k in things)]


def _things(
    had: list[Sheet], has: list[Sheet], family: str, told: Collection[str], exported: bool
) -> list[Sheet]:
    """Each keeps the parts that the file has no column for. So do those that have none at all."""
    parts: dict[int, set[str]] = {}
    for column in told:
        if (thing_of := layout.thing_of(column)) and thing_of[0] == family:
            part = layout.part_of(column)
            parts.setdefault(thing_of[1] - 1, set()).add(part)
    if not (parts or any(has)):
        return had
    left: dict[Any, Sheet] = _filled(had)
    things = [] if has and has[0] else [{} if 0 in parts else left.pop(0, {})]
    for key, thing in _keyed(has, left, in_place=exported).items():
        own = parts.get(key) if exported and isinstance(key, int) else None
        things.append(_thing(left.pop(key, {}), thing, own or set().union(*parts.values())))
    if exported:
        return things + [thing for place, thing in left.items() if place not in parts]
    beyond = max(0, len(had) - max(len(parts), len(has)))
    return things + ([*left.values()][-beyond:] if beyond else [])


def _thing(old: Sheet, new: Sheet, told: set[str]) -> Sheet:
    if "any" in told and told & {"attack", "strength"}:
        told = told | {"name"}  # which is all that the bare heading can then hold
    if "name" in old and not told & {"any", "name"}:
        new = new | {"name": old["name"]}  # a spell's was only made up from its heading
    if ("stat" in old and "damage" in new) or ("damage" in old and "stat" in new):
        return new
    told = told | layout.ruled_out(new)
    kept = {part: each for part, each in old.items() if part not in told or "max_" in part}
    new = _unhealed(kept, new, told)
    if "kind" in kept and "name" in new:
        return kept | new | {"kind": kept["kind"]}  # the row's was only guessed from the name
    return kept | new
