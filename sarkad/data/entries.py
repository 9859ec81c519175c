"""A log entry as JSON: its steps, and what it changed in the fight.

Results are stored, not replayed, so a rule that is corrected later cannot change an old fight.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import lru_cache, partial
from typing import Any

from sarkad import arena
from sarkad.core import bounds
from sarkad.core.dice import SIDES
from sarkad.core.fields import Fields, flag, keyed, listed
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.core.house_rows import HouseKey
from sarkad.core.order import Timer, TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Step, Term
from sarkad.data import shapes, sheets
from sarkad.data.codec import require
from sarkad.data.marks import read_marks, write_marks
from sarkad.data.older_entries import older_action, older_overrides, with_timers
from sarkad.games import GAMES, SARKAD, Game, game_of
from sarkad.log import Action, Entry, Fight, Fighter, Override, read_narration

_LARGEST = 10**12
_KEY = re.compile(r"[A-Za-z0-9_:=.+-]{0,80}")


# ---- Writing


def _plain(value: Any) -> Any:
    return sorted(value) if isinstance(value, frozenset) else sheets.plain(value)


def _fighter_changes(before: object, after: Any) -> dict[str, Any]:
    empty = (key for key in game_of(after).belongings if not vars(after)[key])
    old = vars(before) if before else {key: vars(after)[key] for key in empty}
    names = (field.name for field in fields(after))
    return {n: _plain(vars(after)[n]) for n in names if n not in old or old[n] != vars(after)[n]}


def _changes(before: Fight | None, after: Fight) -> dict[str, Any]:
    old = dict(enumerate(before.fighters)) if before else {}
    changed = {
        str(number): _fighter_changes(old.get(number), fighter)
        for number, fighter in enumerate(after.fighters)
        if old.get(number) is not fighter and old.get(number) != fighter
    }
    order, waiting, round_ = after.turns
    # Those who wait are nearly always the tail of the order, and then a count says it all.
    changes: dict[str, Any] = {
        "round": round_,
        "waiting": len(waiting) if order[-len(waiting) :] == waiting else waiting,
    }
    if changed:
        changes["fighters"] = changed
    if not before or before.turns.order != order:
        changes["order"] = order
    if not before or before.rulings != after.rulings:
        changes["rulings"] = after.rulings.as_table()
    for key in ("over", "winner", "shaken"):
        if hasattr(after, key) and (not before or getattr(before, key) != getattr(after, key)):
            changes[key] = _plain(getattr(after, key))
    if after.displaced is not None:
        changes["displaced"] = after.displaced
    return changes


def write_action(action: Action) -> dict[str, Any]:
    """The fields that differ from their defaults. Its kind is the entry's `what`."""
    written: dict[str, Any] = {}
    for field in fields(action)[1:]:
        value = vars(action)[field.name]
        if value != field.default and value != {}:
            # A number or a flag may have come out of pandas.
            written[field.name] = None if value is None else _PLAIN.get(field.name, _plain)(value)
    return written


def _sorted(table: Mapping[str, Any]) -> dict[str, Any]:
    """So that a file whose keys were sorted is recognised as the same fight."""
    return dict(sorted(table.items()))


_PLAIN: dict[str, Any] = {
    **dict.fromkeys(("target", "recipient"), int),
    **dict.fromkeys(("from_behind", "force_wound"), bool),
    "modifiers": _sorted,
}


def _write_override(done: Override) -> dict[str, Any]:
    written = done._replace(values=_sorted(done.values))._asdict()
    unset = Override._field_defaults
    kept = {key: value for key, value in written.items() if key == "kind" or value != unset[key]}
    return kept | ({"marks": write_marks(done.marks)} if done.marks else {})


def write_entry(entry: Entry, before: Fight | None) -> dict[str, Any]:
    optional = {key: getattr(entry, key) for key in ("actor", "follows", "by_tactic")}
    optional["typed"] = _sorted(entry.typed)
    done: dict[str, Any] = {"action": write_action(entry.action)} if entry.action else {}
    if entry.what == "override":
        done["overrides"] = [*map(_write_override, entry.overrides)]
    return {
        "what": entry.what,
        "round": entry.round,
        **done,
        **{key: value for key, value in optional.items() if value},
        "steps": entry.steps,
        "changes": _changes(before, entry.fight),
    } | ({"narration": entry.narration} if entry.narration else {})


# ---- Reading. A wrong shape raises `codec.DAMAGE`, which the caller words.


@lru_cache(maxsize=1024)
def _key(value: str) -> str:
    """Keys can reach a report as they are, so they hold nothing that a forum would interpret."""
    require(_KEY.fullmatch(value))
    return value


@lru_cache(maxsize=1024)
def _who(value: str) -> str:
    return bounds.optional_name(value)


def _integer(value: object) -> int:
    return bounds.whole(value, -_LARGEST, _LARGEST)


_optional = shapes.optional(_integer)


def _keys(house: House, earlier: House) -> Callable[[str], str]:
    """A house rule's key gets its name back."""

    def key(value: str) -> str:
        named = house.named(earlier.named(value))
        return named if isinstance(named, HouseKey) else _key(value)

    return key if house or earlier else _key


def _step(
    key: Callable[[str], str], rule: str, kind: str, who: str, value: int, terms: Any, *rest: Any
) -> Step:
    rulings, detail, threshold = rest
    return Step(
        _key(rule),
        _key(kind),
        _who(who),
        _integer(value),
        tuple([Term(key(term), _integer(amount), _optional(of)) for term, amount, of in terms]),
        tuple(map(key, listed(rulings))),
        key(detail),
        _optional(threshold),
    )


_timer = shapes.row(
    Timer,
    owner=partial(bounds.whole, high=bounds.MAX_FIGHTERS),
    turns=partial(bounds.whole, low=1, high=_LARGEST),
)
_boost = shapes.row(arena.Boost, timer=_timer)


def _boosts(value: Any) -> tuple[arena.Boost, ...]:
    require(len(value) <= bounds.MAX_BOOSTS)
    return tuple(map(_boost, value))


_FIGHT_READERS: dict[str, shapes.Reader[Any]] = {
    "boosts": _boosts,
    # As they are, since the steps know fighters and sides by them.
    "name": bounds.name,
    "side": bounds.name,
}


def _fighter(before: Any, changes: dict[str, Any], game: Game, house: House) -> Fighter:
    readers = sheets.READERS[game] | _FIGHT_READERS
    readers["conditions"] = lambda keys: frozenset(map(house.named, listed(keys)))
    readers["timers"] = lambda timers: tuple((house.named(k), _timer(t)) for k, t in listed(timers))
    values = {key: readers[key](value) for key, value in with_timers(changes).items()}
    if before is None:
        return game.fighter(**values)
    require("name" not in values)
    after: Fighter = replace(before, **values)
    return after


def _fighters(
    before: Fight | None, changes: dict[str, Any], game: Game, house: House
) -> tuple[Any, ...]:
    fighters: list[Fighter] = list(before.fighters) if before else []
    for key, changed in sorted(changes.items(), key=lambda item: int(item[0])):
        number = bounds.whole(int(key), 0, min(len(fighters), bounds.MAX_FIGHTERS - 1))
        if number < len(fighters):
            fighters[number] = _fighter(fighters[number], changed, game, house)
        else:
            newcomer = _fighter(None, changed, game, house)
            require(all(other.name != newcomer.name for other in fighters))
            fighters.append(newcomer)
    return tuple(fighters)


def _turns(before: Fight | None, changes: dict[str, Any], count: int) -> TurnOrder:
    order = before.turns.order if before else ()
    if "order" in changes:
        order = tuple(map(_integer, changes["order"]))
        require(sorted(order) == list(range(count)))
    require(len(order) == count)
    if isinstance(changes["waiting"], list):
        waiting = tuple(map(_integer, changes["waiting"]))
        require(waiting and len(set(waiting)) == len(waiting) and set(waiting) <= set(order))
    else:
        waiting = order[-bounds.whole(changes["waiting"], 1, count) :]
    return TurnOrder(order, waiting, bounds.whole(changes["round"], 1, _LARGEST))


def _fight(before: Fight | None, changes: dict[str, Any], game: Game) -> Fight:
    rulings = before.rulings if before else DEFAULT_RULINGS
    rulings = Rulings(**changes["rulings"]) if "rulings" in changes else rulings
    fighters = _fighters(before, changes.get("fighters", {}), game, rulings.house)
    turns = _turns(before, changes, len(fighters))
    fight = before or game.fight(fighters, turns)
    state: dict[str, Any] = {"fighters": fighters, "turns": turns, "displaced": None}
    if "displaced" in changes:
        state["displaced"] = bounds.whole(changes["displaced"], 0, len(fighters) - 1)
    if "over" in changes:
        state["over"] = flag(changes["over"])
    if "winner" in changes:
        state["winner"] = None if changes["winner"] is None else bounds.name(changes["winner"])
    if "shaken" in changes and hasattr(fight, "shaken"):
        state["shaken"] = frozenset(map(bounds.name, listed(changes["shaken"])))
    fight = evolve(fight, rulings=rulings, **state)
    for number in changes.get("fighters", {}):
        fight.check_sheet(fighters[int(number)])
    require(fight.over or fight.actor.in_play)
    return fight


_ACTIONS = {game: shapes.fields_of(game.action, modifiers=keyed) for game in GAMES.values()}


def read_action(kind: Any, data: object, fight: Fight, game: Game) -> Action:
    given = Fields(data, _ACTIONS[game]).read(_ACTIONS[game])
    require(all(given.get(key, 0) < len(fight.fighters) for key in ("target", "recipient")))
    bounds.optional_name(given.get("side", ""))
    require(game is not SARKAD or kind in fight.rulings.actions)
    return game.action.lenient(kind, **given)


def _column(value: object) -> object:
    """Whether it suits its column is checked if it is ever set again."""
    require(not isinstance(value, list | dict))
    return value


_overrides = shapes.several(shapes.table(Override, values=shapes.by_key(_column), marks=read_marks))


def _faces(die: str, faces: object) -> tuple[int, ...]:
    require(len(listed(faces)) <= bounds.MAX_FIGHTERS)
    return tuple(bounds.whole(face, 0, SIDES[die]) for face in listed(faces))


def read_entry(data: dict[str, Any], before: Fight | None, game: Game) -> Entry:
    fight = _fight(before, data["changes"], game)
    # An entry that changes the house rules also names those that it drops.
    key = _keys(fight.rulings.house, (before or fight).rulings.house)
    entry = Entry(
        key(data["what"]),
        fight,
        tuple([_step(key, *listed(step)) for step in listed(data["steps"])]),
        bounds.whole(data["round"], 1, _LARGEST),
        _who(data.get("actor", "")),
        typed={die: _faces(die, faces) for die, faces in keyed(data.get("typed", {})).items()},
        follows=flag(data.get("follows", False)),
        by_tactic=flag(data.get("by_tactic", False)),
        narration=read_narration(data["narration"]) if "narration" in data else "",
    )
    if before is None:
        return entry
    if entry.what == "override":
        done = data["overrides"] if "overrides" in data else [*older_overrides(entry, data)]
        entry = evolve(entry, overrides=_overrides(done))
        require(all(each.fighter < len(entry.fight.fighters) for each in entry.overrides))
        return entry
    chosen = data["action"] if "action" in data else older_action(entry, data, before)
    return evolve(entry, action=read_action(entry.what, chosen, before, game))
