"""A scenario's `[[turns]]`, read against the fight as it stands."""

import unicodedata
from collections.abc import Callable
from typing import Any

from sarkad import arena, d100, overrides
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.dice import SIDES, Faces, TypedDice
from sarkad.core.errors import IllegalError, MalformedError, at, unknown
from sarkad.core.frozen import evolve
from sarkad.core.steps import Refusal
from sarkad.d100.actions import BLOCKING_ITEMS, MODIFIABLE
from sarkad.data.fields import Fields, flag, keyword, listed, name
from sarkad.games import ARENA, SARKAD, Game, game_of
from sarkad.log import Action, Entry, Fight, Fighter

_SARKAD_KEYS = (
    *("location", "defence", "block_with", "distance", "from_behind", "damage", "force_wound"),
    *("side", "dice", "modifiers", "spell", "weapon", "projectile"),
)
_ARENA_KEYS = ("damage", "stat", "amount", "recipient", "spell", "weapon")
_IN_HAND = -1
TURN_DICE = tuple(die for die in SIDES if die != "initiative")


def _composed(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def find_name(value: object, names: list[str]) -> int:
    """The place of a typed name, however its accents, apostrophes and spaces were typed."""
    typed = name(value)
    if typed in names:
        return names.index(typed)
    composed = [_composed(each) for each in names]
    if _composed(typed) in composed:
        return composed.index(_composed(typed))
    raise unknown(typed, names)


def fighter_id(fields: Fields, key: str, fight: Fight) -> int | None:
    names = [fighter.name for fighter in fight.fighters]
    return fields.get(key, lambda value: find_name(value, names))


def _spell(fields: Fields, caster: Fighter, kind: str) -> str:
    """One that the caster knows, or any name if the turn gives the numbers itself."""

    def read(value: object) -> str:
        if kind not in ("spell", "boost"):
            raise MalformedError(Message("this action casts no spell."))
        if "damage" in fields or "amount" in fields:
            return name(value)
        spell = caster.spells[_place(value, caster, [each.name for each in caster.spells])]
        if (wanted := getattr(spell, "kind", kind)) != kind:
            raise MalformedError(Message("it is cast with the action “{kind}”.", kind=wanted))
        return spell.name

    return fields.get("spell", read) or ""


def _place(value: object, owner: Fighter, names: list[str]) -> int:
    if not any(names):
        raise MalformedError(Message("{who} has none with a name.", who=owner.name))
    known = [each for each in names if each]
    return names.index(known[find_name(value, known)])


def draws(fields: Fields, fight: Fight, number: int, always: bool = False) -> list[Entry]:
    """The overrides that put the named things in hand. Of namesakes, a whole one is taken.

    One that is in hand already stays there, unless `always`.
    """
    entries = []
    for slot in (each for each in fight.actor.DRAWN if each in fields):
        fighter = fight.fighters[number]
        things = dict(enumerate(fighter.spares(slot)))
        if held := fighter.held(slot):
            things = things | {_IN_HAND: held} if always else {_IN_HAND: held} | things
        places = sorted(things, key=lambda place: getattr(things[place], "durability", 1) == 0)
        with at(slot):
            place = places[_place(fields.values[slot], fighter, [things[p].name for p in places])]
            if place == _IN_HAND and always:
                raise MalformedError(Message("it is in hand already."))
        if place != _IN_HAND:
            entries.append(overrides.draw(fight, number, slot, place))
            fight = entries[-1].fight
    return entries


def _dice(table: object) -> Faces:
    faces = Fields(table, TURN_DICE).values
    for die, value in faces.items():
        with at(die):
            if die == "courage":
                listed(value)
            else:
                bounds.whole(value, 1, SIDES[die])
    TypedDice(faces)
    return faces


def _modifiers(table: object) -> dict[str, Any]:
    return Fields(table, MODIFIABLE).values


def _sarkad_action(fields: Fields, fight: d100.Fight) -> d100.Action:
    kind = fields.need("action", lambda value: keyword(value, d100.ACTIONS))
    side = None
    if kind == "courage":
        sides = list(fight.sides)
        side = sides[fields.need("side", lambda value: find_name(value, sides))]
    return d100.Action.lenient(
        kind,
        fighter_id(fields, "target", fight),
        location=fields.word("location", d100.LOCATIONS) or "body",
        defence=fields.word("defence", d100.DEFENCES) or "none",
        block_with=fields.word("block_with", BLOCKING_ITEMS),
        from_behind=fields.get("from_behind", flag) or False,
        force_wound=fields.get("force_wound", flag) or False,
        side=side,
        modifiers=fields.get("modifiers", _modifiers) or {},
        **fields.numbers("distance", "damage"),
    )


def _arena_action(fields: Fields, fight: arena.Fight) -> arena.Action:
    kind = fields.need("action", lambda value: keyword(value, arena.ACTIONS))
    if kind == "boost" and ("spell" not in fields or "amount" in fields):
        fields.need("stat", lambda value: keyword(value, BOOSTABLE))
    return arena.Action.lenient(
        kind,
        fighter_id(fields, "target", fight),
        stat=fields.word("stat", BOOSTABLE) or BOOSTABLE[0],
        recipient=fighter_id(fields, "recipient", fight),
        **fields.numbers("damage", "amount"),
    )


_TURNS: dict[Game, tuple[tuple[str, ...], Callable[[Fields, Any], Action]]] = {
    SARKAD: (_SARKAD_KEYS, _sarkad_action),
    ARENA: (_ARENA_KEYS, _arena_action),
}


def _fields(table: object, fight: Fight) -> Fields:
    return Fields(table, ("actor", "action", "target", *_TURNS[game_of(fight)][0]))


def turn_draws(table: object, fight: Fight) -> list[Entry]:
    """What the active fighter draws before this turn, which `read_turn` has accepted."""
    return [] if fight.over else draws(_fields(table, fight), fight, fight.active)


def read_turn(table: object, fight: Fight) -> tuple[Action, Faces]:
    """The action and its typed dice. A turn taken out of order is refused."""
    fields = _fields(table, fight)
    action = _TURNS[game_of(fight)][1](fields, fight)
    actor = fighter_id(fields, "actor", fight)
    if action.kind != "courage":
        if actor is None:
            raise MalformedError(Message("“{key}” is missing.", key="actor"))
        if not fight.over and actor != fight.active:
            raise IllegalError(Refusal("out-of-turn", fight.ORDER_RULE, fight.actor.name))
    elif drawn := [slot for slot in fight.actor.DRAWN if slot in fields]:
        with at(drawn[0]):
            raise MalformedError(Message("a courage test draws nothing."))
    if not fight.over:
        action = evolve(action, spell=_spell(fields, fight.actor, action.kind))
    return action, fields.get("dice", _dice) or {}
