"""A scenario's `[[turns]]`, read against the fight as it stands."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sarkad import d100, overrides
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.dice import SIDES, Faces, TypedDice
from sarkad.core.errors import IllegalError, MalformedError, at, unknown
from sarkad.core.fields import Fields, listed, name
from sarkad.core.frozen import evolve
from sarkad.core.steps import Refusal
from sarkad.d100.actions import LOCATIONS, MODIFIABLE
from sarkad.data import shapes
from sarkad.games import game_of
from sarkad.log import Action, Entry, Fight, Fighter

_IN_HAND = -1
TURN_DICE = tuple(die for die in SIDES if die != "initiative")


def _composed(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def find_name(value: object, names: Sequence[str]) -> int:
    """The place of a typed name, however its accents, apostrophes and spaces were typed."""
    typed = name(value)
    if typed in names:
        return names.index(typed)
    composed = [_composed(each) for each in names]
    if _composed(typed) in composed:
        return composed.index(_composed(typed))
    raise unknown(typed, names)


def find_side(value: object, sides: Sequence[str]) -> str:
    return sides[find_name(value, sides)]


def fighter_id(fields: Fields, key: str, fight: Fight) -> int | None:
    names = [fighter.name for fighter in fight.fighters]
    return fields.get(key, lambda value: find_name(value, names))


def _spell(fields: Fields, caster: Fighter, kind: str) -> str:
    """One that the caster knows, or any name if the turn gives the numbers itself."""

    def read(value: object) -> str:
        if kind not in ("spell", "boost"):
            raise MalformedError(Message("this action casts no spell."))
        names = [each.name for each in caster.spells]
        if any(key in fields for key in ("damage", "heal", "amount")):
            with suppress(MalformedError):
                return names[find_name(value, names)]
            return name(value)
        spell = caster.spells[_place(value, caster, names)]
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


def _action(fields: Fields, fight: Fight, readers: dict[str, shapes.Reader[Any]]) -> Action:
    """Without its spell. Fighters and sides are given by name."""
    kind = fields.need("action", readers.pop("kind"))
    for key in readers.keys() & {"target", "recipient"}:
        readers[key] = partial(find_name, names=[each.name for each in fight.fighters])
    chosen = fields.read({key: readers[key] for key in readers if key not in ("side", "spell")})
    if kind == "courage":
        chosen["side"] = fields.need("side", partial(find_side, sides=fight.sides))
    if kind == "boost" and ("spell" not in fields or "amount" in fields):
        fields.need("stat", readers["stat"])
    return game_of(fight).action.lenient(kind, **chosen)


def read_turn(table: object, fight: Fight) -> tuple[Action, Faces, list[Entry]]:
    """The action, its typed dice, and what is drawn first. A turn taken out of order is refused."""
    game = game_of(fight)
    readers = shapes.fields_of(game.action, location=shapes.word(LOCATIONS), modifiers=_modifiers)
    if isinstance(fight, d100.Fight):
        readers["kind"] = shapes.word(fight.rulings.actions)
    own = *[*readers][1:], *fight.actor.DRAWN, *(["dice"] if game.has_dice else [])
    fields = Fields(table, ("actor", "action", *own))
    action = _action(fields, fight, readers)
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
    dice = fields.get("dice", _dice) or {}
    return action, dice, [] if fight.over else draws(fields, fight, fight.active)
