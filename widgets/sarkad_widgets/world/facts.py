"""What the book says of a creature or a thing, and where."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from zlib import crc32

from sarkad import arena, d100
from sarkad.core.catalogue import N_, _, language
from sarkad.core.spelling import spelling
from sarkad.d100.sheet import PIECES
from sarkad.files.roster import layout
from sarkad.games import Fighter, game_of
from sarkad.text import words
from sarkad.text.things import condition, effects
from sarkad.text.typography import NO_BREAK, typeset
from sarkad.world import Kind, Listing, Thing
from sarkad_widgets import settings

# One of each kind, and a list of them.
NAMES: dict[Kind, tuple[str, str]] = {
    "creature": (N_("Creature"), N_("Creatures")),
    "weapon": (N_("Weapon"), N_("Weapons")),
    "projectile": (N_("Projectile"), N_("Projectiles")),
    "shield": (N_("Shield"), N_("Shields")),
    "armour": (N_("Armour"), N_("Pieces of armour")),
    "spell": (N_("Spell"), N_("Spells")),
}
KEY_STATS = 3
# By label. None is a blank, such as the durability of what never wears out.
Figures = dict[str, int | str | None]


class Carried(NamedTuple):
    kind: Kind
    names: tuple[str, ...]
    thing: Thing


def anchor(listing: Listing) -> str:
    """It depends on no other listing, so that links outlive the author's next row."""
    name = spelling(listing.name)
    # "Sword +1" and "Sword -1" have the same letters.
    mark = [] if re.fullmatch("[a-z0-9 ]+", name) else [f"{crc32(name.encode()):x}"]
    return "-".join([listing.game, listing.kind, *re.findall("[a-z0-9]+", name), *mark])


def details(listing: Listing) -> dict[str, str]:
    """This edition's, by heading. Columns that have the same heading are read as one."""
    found: dict[str, list[str]] = {}
    for heading, text, lang in listing.details:
        if text and lang in ("", language()):
            found.setdefault(heading, []).append(text)
    if notes := getattr(listing.figures, "notes", ""):
        found.setdefault(layout.label("notes"), []).append(notes)
    return {heading: "\n".join(dict.fromkeys(texts)) for heading, texts in found.items()}


def gauges(fighter: Fighter) -> Figures:
    return {
        words.label(gauge): level if level == most else f"{level}/{most}"
        for gauge, (level, most) in fighter.gauges.items()
    }


def _label(key: str) -> str:
    """With no other attack or defence beside them, these two need no "base"."""
    short = {"attack": _("Attack"), "defence": _("Defence")}
    return short.get(key) or typeset(layout.label(key), language())


def _metres(reach: int | None) -> str | None:
    return None if reach is None else f"{reach}{NO_BREAK}m"


def _armour(armour: d100.Armour) -> Figures:
    worn = {piece: item for piece in PIECES if (item := getattr(armour, piece))}
    wear = {words.word(piece): item.durability for piece, item in worn.items()}
    alike = {*wear.values()}
    return {
        **{_label(piece): worn[piece].defence if piece in worn else None for piece in PIECES},
        _label("durability"): alike.pop() if len(alike) == 1 else spelt_out(wear),
    }


def figures(of: Fighter | Thing) -> Figures:
    """A creature's stats, less its gauges, or all of a thing's."""
    if isinstance(of, Fighter) or not effects(of):
        return _original(of)
    no_damage: Figures = {} if getattr(of, "damage", 1) else {_label("damage"): None}
    return (
        _original(of)
        | no_damage
        | {
            _("Healing"): getattr(of, "heal", 0) or None,
            _("Energy cost"): getattr(of, "energy", 0) or None,
            _("Inflicts"): condition(getattr(of, "inflicts", ""), settings.current().house) or None,
        }
    )


def _original(of: Fighter | Thing) -> Figures:
    def plain(*keys: str) -> Figures:
        return {_label(key): getattr(of, key) for key in keys}

    match of:
        case d100.Fighter():
            return plain(*game_of(of).stats)
        case arena.Fighter():
            return plain(*game_of(of).stats, *arena.sheet.SAVINGS)
        case d100.Weapon():
            return plain("attack", "defence", "durability") | {
                _label("range"): _metres(of.range),
                _("Counts as"): None if of.kind == "weapon" else words.word(of.kind),
            }
        case d100.Projectile():
            return plain("attack") | {_label("range"): _metres(of.range)}
        case d100.Item():
            return plain("defence", "durability")
        case d100.Armour():
            return _armour(of)
        case d100.Spell():
            return plain("damage")
        case arena.Weapon():
            return plain("strength")
        case arena.Spell(stat=None):
            return plain("damage") | {_("Bonus"): None}
    return {_label("damage"): None, _("Bonus"): f"+{of.amount} {words.word(of.stat or '')}"}


def spelt_out(some: Mapping[str, int | str | None]) -> str:
    """As in "attack 14, defence 3"."""
    return ", ".join(f"{label.lower()}{NO_BREAK}{value}" for label, value in some.items() if value)


def summary(listing: Listing) -> str:
    """Its kind and its key figures, as one sentence."""
    of = listing.figures
    key = figures(of)
    if isinstance(of, Fighter):
        key = gauges(of) | dict(list(key.items())[:KEY_STATS])
    kind, told = _(NAMES[listing.kind][0]), spelt_out(key)
    text = _("{head}: {body}", head=kind, body=told) if told else kind
    return typeset(f"{text}.", language())


def carried(creature: Listing) -> Iterator[Carried]:
    """What is in hand comes first."""
    fighter = creature.figures
    assert isinstance(fighter, Fighter)
    owned: dict[Kind, tuple[Thing | None, ...]]
    if isinstance(fighter, d100.Fighter):
        owned = {
            "weapon": (fighter.weapon, *fighter.spare_weapons),
            "projectile": (fighter.projectile, *fighter.spare_projectiles),
            "shield": (fighter.shield,),
            "armour": (fighter.armour if fighter.armour != d100.Armour() else None,),
        }
    else:  # a weapon with no name is only a stat
        held = fighter.held("weapon") if fighter.weapon_name else None
        owned = {"weapon": (held, *fighter.spare_weapons)}
    owned["spell"] = fighter.spells
    for kind, things in owned.items():
        for thing in filter(None, things):
            # A shield or an armour does not know its own name.
            listed = [name for each, name in creature.carries if each == kind]
            names = listed if kind in ("shield", "armour") else [getattr(thing, "name", "")]
            yield Carried(kind, tuple(filter(None, names)), thing)
