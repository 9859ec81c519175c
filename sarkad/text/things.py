"""The names that players give to weapons, projectiles and spells, and what those do."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from sarkad.core.catalogue import _, number
from sarkad.core.house import NO_HOUSE, House
from sarkad.log import Entry, Fighter
from sarkad.text import words

Escape = Callable[[str], str]

# What each action is made with.
_USES = {
    **dict.fromkeys(("armed", "sudden-death", "pick-up", "attack"), ("weapon",)),
    "shot": ("weapon", "projectile"),
    "throw": ("projectile",),
}
# These can be done with a broken weapon, so naming it or not would tell its durability.
_EVEN_BROKEN = ("sudden-death", "pick-up")


class Names(NamedTuple):
    """Each in its quotes. `held` is by fighter and slot, with `block` for what they block with."""

    used: str = ""
    held: tuple[tuple[tuple[str, str], str], ...] = ()


def quoted(name: str, escape: Escape = str, secret: bool = False) -> str:
    """A name such as "Sword +2" tells a number, so a hidden fighter's is left out."""
    if not name or (secret and any(each.isnumeric() for each in name)):
        return ""
    return _("“{name}”", name=escape(name))


def condition(key: str, house: House = NO_HOUSE) -> str:
    """Its name, or its key if it is another book's. This is users' text."""
    return words.word(house.named(key)) if key in house.inflictable else key


def effects(thing: object, house: House = NO_HOUSE) -> list[str]:
    """What a spell, a weapon or a projectile does beyond its damage, and what it costs (H4, H5)."""
    heal, inflicts, energy = (getattr(thing, key, "") for key in ("heal", "inflicts", "energy"))
    told = (
        heal and _("heals {amount}", amount=number(int(heal))),
        inflicts and _("inflicts {condition}", condition=condition(inflicts, house)),
        energy and _("costs {amount} energy", amount=number(int(energy))),
    )
    return [*filter(None, told)]


def does(spell: object, house: House = NO_HOUSE) -> str:
    """All that a spell of either game does: “damage 9, inflicts Poisoned, costs 2 energy”."""
    damage, more = getattr(spell, "damage", 0), effects(spell, house)
    if stat := getattr(spell, "stat", None):
        return f"+{getattr(spell, 'amount', 0)} {words.word(stat)}"
    blow = [f"{words.word('damage')} {number(damage)}"] if damage or not more else []
    return ", ".join((*blow, *more))


def used(what: str, actor: Fighter, spell: str = "", house: House = NO_HOUSE) -> list[str]:
    """The names of what this action is made with. A broken weapon counts as absent."""
    if what in ("spell", "boost"):
        return [spell] if spell else []
    like = getattr(house.rows.get(what), "like", what)
    slots = (slot for slot in _USES.get(like, ()) if actor.durability.get(slot) != 0)
    return [name for slot in slots if (name := actor.name_of(slot))]


def used_in(entry: Entry) -> list[str]:
    """Drawing is an entry of its own, so what is in hand afterwards is what was used."""
    actors = (each for each in entry.fight.fighters if each.name == entry.actor)
    actor = next(actors, None)
    return used(entry.what, actor, entry.spell, entry.fight.rulings.house) if actor else []


def listed(names: list[str], escape: Escape = str, secret: bool = False) -> str:
    shown = [text for name in names if (text := quoted(name, escape, secret))]
    return _("{one} and {other}", one=shown[0], other=shown[1]) if shown[1:] else "".join(shown)


def names_in(entry: Entry, escape: Escape = str, hidden: Collection[str] = ()) -> Names:
    """`hidden` and the result know fighters by their escaped names."""
    held, concerned = {}, {step.who for step in entry.steps}
    for fighter in (each for each in entry.fight.fighters if each.name in concerned):
        who = escape(fighter.name)
        for slot in fighter.DRAWN:
            held[who, slot] = quoted(fighter.name_of(slot), escape, who in hidden)
        told = who not in hidden or (entry.attack and entry.attack.block_with)
        if told and _blocks_with_weapon(entry, fighter):
            held[who, "block"] = held[who, "weapon"]
    secret = escape(entry.actor) in hidden
    using = "" if secret and entry.what in _EVEN_BROKEN else listed(used_in(entry), escape, secret)
    return Names(using, tuple(held.items()))


def _blocks_with_weapon(entry: Entry, fighter: Fighter) -> bool:
    if entry.attack and entry.attack.block_with:
        return entry.attack.block_with == "weapon"
    shield = getattr(fighter, "shield", None)
    just_broken = any((step.kind, step.detail) == ("breaks", "shield") for step in entry.steps)
    return not shield or (shield.durability == 0 and not just_broken)


def wear(fighter: Fighter, escape: Escape = str) -> Iterator[str]:
    """What is left of each tracked item, spare weapons included."""
    for slot, left in fighter.durability.items():
        yield f"{quoted(fighter.name_of(slot), escape) or words.item(slot)} {left}"
    for spare in fighter.spare_weapons:
        if (remains := getattr(spare, "durability", None)) is not None:
            yield f"{quoted(spare.name, escape) or _('spare weapon')} {remains}"
