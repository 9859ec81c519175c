"""The arbiter's last word. Each function takes a fight and returns the log entry that changes it.

An override takes no turn. It ends one only if it puts the active fighter out of the fight.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from sarkad import arena, d100
from sarkad.arena.marks import Mark
from sarkad.core import bounds
from sarkad.core.arguments import check_public, expect
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError, MalformedError, at
from sarkad.core.fight import check_name
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.core.order import Timer
from sarkad.core.rulings import SWITCHES, Rulings
from sarkad.core.steps import Change, Refusal, Step
from sarkad.d100.death import fallen_state
from sarkad.d100.outcome import ADRENALINE_HEALTH, go_down, revived
from sarkad.d100.sheet import DOWN
from sarkad.data import columns, sheets
from sarkad.games import GAMES, game_of
from sarkad.log import Entry, Fight, Fighter, Override

__all__ = [
    "add",
    "dispel",
    "draw",
    "heal",
    "rejoin",
    "remove",
    "reorder",
    "set_rulings",
    "set_values",
]

AT_ZERO_HEALTH = DOWN | {"risen", "ko"}
_CITED = ("overrides",)


def _step(kind: str, who: str = "", detail: str = "", value: int = 0) -> Step:
    return Step("", kind, who, value, (), _CITED, detail)


def _entry(before: Fight, after: Fight, steps: list[Step], done: Override) -> Entry:
    overrides = (done,) if steps else ()
    sides = after.sides_in_play
    if before.over:
        unsettled = sides != before.sides_in_play
    else:
        unsettled = len(sides) < 2 or not after.actor.in_play
    if unsettled:
        after = after.resume(steps)
    return Entry("override", after, tuple(steps), before.turns.round, overrides=overrides)


def combined(entries: Sequence[Entry]) -> Entry:
    """Overrides that were made one on top of the other, as a single entry."""
    fight = entries[-1].fight
    steps = [step for entry in entries for step in entry.steps]
    if not fight.over:
        # One of them may have ended the fight, and a later one reopened it.
        steps = [step for step in steps if step.kind not in ("victory", "no-winner")]
    overrides = tuple(each for entry in entries for each in entry.overrides)
    return evolve(entries[0], fight=fight, steps=tuple(steps), overrides=overrides)


def _present(fight: Fight, number: int) -> Fighter:
    fighter = fight.fighters[bounds.whole(number, 0, len(fight.fighters) - 1)]
    if fighter.gone:
        raise IllegalError(Refusal("gone", fight.ORDER_RULE, fighter.name))
    return fighter


def _swap(fight: Any, number: int, fighter: Fighter) -> Fight:
    changed: Fight = fight.with_fighter(number, fighter)
    return changed


def settable(system: str) -> tuple[str, ...]:
    """The columns that `set_values` takes. A name is for good: the log knows fighters by it."""
    game = GAMES[system]
    extra = ["stance"] if "stance" in game.fighter.CONDITIONS else []
    return tuple(c for c in dict.fromkeys((*game.columns, "max_health", *extra)) if c != "name")


def labels(system: str) -> tuple[str, ...]:
    """The other columns that it takes: the name of what is in hand, and what that inflicts."""
    game = GAMES[system]
    names = (f"{slot}_name" for slot in game.fighter.DRAWN)
    return (*names, *(columns.INFLICTS if game.equipment else ()))


def values_of(fighter: Fighter) -> dict[str, Any]:
    """The columns that are filled. Names, spares and spells are no columns."""
    known = (*game_of(fighter).columns, *columns.INFLICTS)
    row = {k: v for k, v in columns.flatten(sheets.write_fighter(fighter)).items() if k in known}
    unwritten = [key for key in ("max_health", "stance") if hasattr(fighter, key)]
    return row | {key: getattr(fighter, key) for key in unwritten}


def _with_values(fighter: Fighter, values: Mapping[str, Any]) -> Fighter:
    sheet = columns.nest({**values_of(fighter), **values})
    game = game_of(fighter)
    if "weapon_name" in values and not game.equipment:
        sheet["weapon_name"] = values["weapon_name"] or ""
    if game.has_grades:
        sheet.setdefault("grade", None)
    for slot in fighter.DRAWN if game.equipment else ():
        if slot in sheet and f"{slot}_name" not in values:
            sheet[slot]["name"] = fighter.name_of(slot)
    return replace(fighter, **sheet | sheets.read_equipment(sheet, game))


def _with_conditions(fighter: Fighter, wanted: frozenset[Any], health_set: bool) -> Fighter:
    """Make health and conditions agree. Whichever the arbiter set wins; health, if both were."""
    states = wanted & AT_ZERO_HEALTH
    added = sorted(states - fighter.conditions)
    if health_set:
        health = fighter.health
    else:
        health = 0 if states else max(fighter.health, ADRENALINE_HEALTH)
    if isinstance(fighter, arena.Fighter):
        conditions: frozenset[arena.Condition] = wanted - {"ko"} if health else frozenset({"ko"})
        return evolve(fighter, health=health, conditions=conditions)
    if health:
        # Adrenaline is spent only by health that was set.
        fighter = revived(fighter.keeping(wanted), health if health_set else ADRENALINE_HEALTH)
    else:
        usual = fallen_state(fighter, on_feet="risen" in states)
        state = added[0] if added else "dead" if "dead" in states else usual
        survived = True if state in ("risen", "unconscious") else fighter.survived
        fighter = evolve(fighter, survived=survived, conditions=wanted - AT_ZERO_HEALTH | {state})
        fighter = (
            fighter.keeping(fighter.conditions - {"adrenaline"})
            if state == "risen"
            else go_down(fighter, state)
        )
    return evolve(fighter.keeping(fighter.conditions), health=health)


def known_conditions(fight: Fight) -> tuple[str, ...]:
    """Those that the arbiter can give."""
    return (*fight.rulings.conditions,) if isinstance(fight, d100.Fight) else fight.actor.CONDITIONS


def _named(fight: Fight, conditions: Collection[str]) -> frozenset[str]:
    known, house = known_conditions(fight), fight.rulings.house
    with at("conditions"):
        return frozenset(house.named(bounds.one_of(each, known)) for each in conditions)


def _started(fighter: Any, number: int, given: Collection[str], house: House) -> Any:
    """A house condition that is given by hand comes between two turns: the next one counts."""
    for row in house.conditions:
        if row.key in given and row.key in fighter.conditions:
            fighter = fighter.given(row.key, Timer(number, row.turns))
    return fighter


def _gauges(fighter: Fighter) -> list[int]:
    return [value for value, _maximum in fighter.gauges.values()]


def _changed(before: Fighter, values: Mapping[str, Any], wanted: frozenset[Any]) -> Fighter:
    after = _with_values(before, values)
    with at("max_health"):
        bounds.whole(after.max_health, 1)
    if values.get("stance") and values["stance"] != values_of(before).get("stance"):
        wanted |= {"stance"}
    if wanted == before.conditions and _gauges(after) == _gauges(before):
        # A state that the arbiter chose earlier outlasts a change to something else.
        return after
    return _with_conditions(after, wanted, after.health != before.health)


def _condition_steps(before: Fighter, after: Fighter) -> list[Step]:
    """One that starts again is told like a new one."""
    old, new = ({*getattr(each, "timers", ())} for each in (before, after))
    return [
        _step("condition-on" if each in after.conditions else "condition-off", after.name, each)
        for each in sorted({*(before.conditions ^ after.conditions), *dict(new - old)})
    ]


def _reward_steps(fight: Fight, name: str) -> tuple[Step, ...]:
    """Logged, so that a saved fight keeps the reward as it was given."""
    reward = fight.rewards.get(name)
    return reward.steps if reward else ()


def set_values(
    fight: Fight,
    number: int,
    values: Mapping[str, Any],
    conditions: Collection[str] | None = None,
    give: Collection[str] = (),
) -> Entry:
    """Set columns of a sheet (None empties one) and, if given, the whole list of conditions.

    `weapon_name` and `projectile_name` rename what is in hand, `weapon_inflicts` and
    `projectile_inflicts` name its condition, and `extra` marks an extra. The conditions in `give`
    are added to the list, and a house one that is running starts again.
    """
    before = _present(fight, number)
    was_extra = getattr(before, "extra", None)
    if "extra" in values and isinstance(before, d100.Fighter):
        values = dict(values)
        before = replace(before, extra=values.pop("extra"))
    for column in values:
        bounds.one_of(column, (*settable(fight.SYSTEM), *labels(fight.SYSTEM)))
    wanted = _named(fight, (*(before.conditions if conditions is None else conditions), *give))
    given = {*give, *wanted.difference(before.conditions)}
    after: Fighter = _started(_changed(before, values, wanted), number, given, fight.rulings.house)
    fight.check_sheet(cast(Any, after))
    old, new = values_of(before), values_of(after)
    keys = (key for key in settable(fight.SYSTEM) if key != "side")
    done = {key: new.get(key) for key in keys if old.get(key) != new.get(key)}
    steps = [
        _step("set", after.name, Change(key, old.get(key), value).detail)
        for key, value in done.items()
    ]
    for slot in before.DRAWN:
        if after.name_of(slot) not in ("", before.name_of(slot)):
            done[f"{slot}_name"] = after.name_of(slot)
            steps.append(_step("renamed", after.name, slot))
        column, held = f"{slot}_inflicts", after.held(slot)
        if held and old.get(column) != new.get(column):
            done[column] = new.get(column)
            condition = fight.rulings.house.named(done[column] or "")
            steps.append(_step(f"{slot}-inflicts", after.name, condition))
    if after.side != before.side:
        done["side"] = after.side
        steps.append(_step("changes-side", after.name))
    if (extra := getattr(after, "extra", None)) != was_extra:
        done["extra"] = bool(extra)
        steps.append(_step("extra-on" if extra else "extra-off", after.name))
    steps += _condition_steps(before, after)
    changed = _swap(fight, number, after)
    if "grade" in values and (reward := _reward_steps(changed, after.name)):
        done["grade"] = new["grade"]
        steps += reward
    gained, lost = (
        tuple(step.detail for step in steps if step.kind == kind)
        for kind in ("condition-on", "condition-off")
    )
    return _entry(fight, changed, steps, Override("set", number, done, gained, lost))


def with_marks(grading: Entry, marks: Sequence[Mark]) -> Entry:
    """An entry that sets a grade, with the marks that it comes from."""
    done = tuple(each._replace(marks=tuple(marks)) for each in grading.overrides)
    return evolve(grading, overrides=done)


def heal(fight: Fight, number: int, amount: int) -> Entry:
    """Give back health, up to the maximum."""
    before = _present(fight, number)
    health = before.healing(bounds.whole(amount)).value
    after = _changed(before, {"health": health}, before.conditions)
    steps = [_step("heals", after.name, value=health - before.health)]
    steps += _condition_steps(before, after)
    return _entry(
        fight, _swap(fight, number, after), steps, Override("heal", number, amount=amount)
    )


def dispel(fight: Fight, number: int) -> Entry:
    """End every spell running on an Arena fighter."""
    fighter = _present(fight, number)
    after = _swap(fight, number, fighter.dispelled())
    return _entry(fight, after, [_step("dispelled", fighter.name)], Override("dispel", number))


def draw(fight: Fight, number: int, slot: str, place: int) -> Entry:
    """Take in hand the spare `weapon` or `projectile` at `place`, where the other one goes."""
    fighter = _present(fight, number)
    step = Step("", "draws", fighter.name, place, rulings=("drawing",), detail=slot)
    after = _swap(fight, number, fighter.drawing(slot, place))
    return _entry(fight, after, [step], Override("draw", number, slot=slot, place=place))


def add(fight: Fight, fighter: Fighter, before: int | None = None) -> Entry:
    """A newcomer, last or `before` another. They act this round if their place is to come."""
    bounds.check_size(fighters=len(fight.fighters) + 1)
    with at("fighter"):
        expect(fighter, type(fight.actor))
    if not fighter.health and AT_ZERO_HEALTH.isdisjoint(fighter.conditions):
        with at(fighter.name):
            raise MalformedError(Message("at 0 health, a fighter cannot be standing."))
    fight.check_sheet(cast(Any, fighter))
    check_name(fighter.name, [other.name for other in fight.fighters])
    if before is not None:
        _present(fight, before)
    number = len(fight.fighters)
    after = _swap(evolve(fight, turns=fight.turns.joined(number, before)), number, fighter)
    return _entry(
        fight, after, [_step("joins", fighter.name)], Override("add", number, before=before)
    )


def remove(fight: Fight, number: int) -> Entry:
    fighter = _present(fight, number)
    after = _swap(fight, number, evolve(fighter, gone=True))
    return _entry(fight, after, [_step("leaves", fighter.name)], Override("remove", number))


def rejoin(fight: Fight, number: int) -> Entry:
    """One who was removed comes back as they were, at their place in the order."""
    fighter = fight.fighters[bounds.whole(number, 0, len(fight.fighters) - 1)]
    if not fighter.gone:
        raise IllegalError(Message("{who} has not left the fight.", who=fighter.name))
    after = _swap(fight, number, evolve(fighter, gone=False))
    return _entry(fight, after, [_step("rejoins", fighter.name)], Override("rejoin", number))


def reorder(fight: Fight, order: Sequence[int]) -> Entry:
    """A new order for those present. Who has acted this round waits for the next."""
    if sorted(order) != sorted(fight.present):
        raise MalformedError(Message("the order names each fighter once."))
    places = iter(order)
    whole = [n if fight.fighters[n].gone else next(places) for n in fight.turns.order]
    steps = [_step("placed", fight.fighters[n].name, value=at_) for at_, n in enumerate(order, 1)]
    after = fight.reordered(tuple(whole), steps)
    return _entry(fight, after, steps, Override("reorder", order=tuple(map(int, order))))


def _house_steps(old: House, new: House) -> Iterator[Step]:
    yield from (_step("house-dropped", detail=row.key) for row in old if row.key not in new.rows)
    for row in new:
        if (was := old.rows.get(row.key)) is None:
            yield _step("house-added", detail=row.key)
        elif (was, was.key.name) != (row, row.key.name):
            yield _step("house-changed", detail=row.key)


def set_rulings(fight: Fight, rulings: Rulings) -> Entry:
    """Play on under other rulings. What has been played stays as it was.

    A house condition that they lack ends, and any other keeps the turns that it has left.
    They are refused while a sheet inflicts one that they lack.
    """
    old = {key: getattr(fight.rulings, key) for key in SWITCHES}
    changed = tuple(rulings.cite(key) for key in old if old[key] != getattr(rulings, key))
    changed += tuple(
        f"{d.key}={d.after}" for d in rulings.numbers.differences(fight.rulings.numbers)
    )
    after, steps = evolve(fight, rulings=rulings), [Step("", "new-rulings", rulings=changed)]
    if isinstance(fight, d100.Fight) and rulings.house != fight.rulings.house:
        steps += _house_steps(fight.rulings.house, rulings.house)
        for number, before in enumerate(fight.fighters):
            kept = before.keeping(
                frozenset(c for c in before.conditions if c in rulings.conditions)
            )
            after.check_sheet(cast(Any, kept))
            after = _swap(after, number, kept)
            steps += _condition_steps(before, kept)
    for fighter in fight.fighters:
        if (reward := _reward_steps(after, fighter.name)) != _reward_steps(fight, fighter.name):
            steps += reward
    return _entry(fight, after, steps, Override("rulings"))


def again(fight: Fight, done: Override, result: Fight) -> Entry:
    """`done`, which once led to `result`, on another state of the same fight."""
    number = done.fighter
    match done.kind:
        case "set":
            held: set[Any] = {*_present(fight, number).conditions} - {*done.lost}
            return with_marks(set_values(fight, number, done.values, held, done.gained), done.marks)
        case "heal":
            return heal(fight, number, done.amount)
        case "draw":
            return draw(fight, number, done.slot, done.place)
        case "add":
            return add(fight, result.fighters[number], done.before)
        case "reorder":
            return reorder(fight, done.order)
        case "rulings":
            return set_rulings(fight, result.rulings)
    return {"dispel": dispel, "remove": remove, "rejoin": rejoin}[done.kind](fight, number)


check_public(globals())
