"""Choosing a spell: the caster's own, one of the world's, or figures that are typed."""

from collections.abc import Mapping
from typing import Any

from sarkad import arena
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.catalogue import _
from sarkad.games import ARENA, Fighter, Game, game_of
from sarkad.text import words
from sarkad_widgets.forms import offers, picker
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.kit.form import Form, Option

# The field of each figure that an action takes from a spell.
FIGURES = {"spell": {"damage": "damage"}, "boost": {"stat": "stat", "amount": "amount"}}


def another() -> Option[str]:
    return Option("", _("Another spell"))


def pick_spell(
    form: Form, name: str, own: list[Option[str]], usual: str, game: Game, fields: Mapping[str, str]
) -> tuple[str, Any]:
    """The key that is chosen, and the world's spell if it is one.

    Choosing one copies each of its figures into its one of `fields`, where they outlast it.
    """
    things, key = offers.things(game, "spell", next(iter(fields))), form.values.get(name, usual)

    def copied(chosen: str) -> dict[str, str]:
        spell = offers.thing(game, "spell", chosen)
        return {to: str(getattr(spell.figures, part)) for part, to in fields.items() if spell}

    form.pickers.fills[name] = copied
    if key.startswith(WORLD) and not things.get(key):
        own = [*own, Option(key, key.removeprefix(WORLD))]
    elif not things and len(own) == 1 and not own[0].value:
        return "", None
    key = picker.among(form, name, words.action("spell"), own, things, usual)
    listing = offers.thing(game, "spell", key)
    return key, listing and listing.figures


def ask_spell(
    form: Form, name: str, caster: Fighter, typed_in: str, other: bool = True
) -> tuple[str, int]:
    """A spell that does damage: the caster's own, by name alone, or the world's with its damage.

    That is in the field `typed_in`. For any `other` spell, the caller draws that field.
    """
    spells = [each for each in caster.spells if getattr(each, "kind", "spell") == "spell"]
    own = [Option(each.name, each.name, detail=str(each.damage)) for each in spells]
    if other or not own:
        own.append(another() if other else Option("", _("No spell")))
    strongest = max(spells, key=lambda each: each.damage).name if spells else ""
    usual = "" if other and form.values.get(typed_in) else strongest
    key, spell = pick_spell(form, name, own, usual, game_of(caster), {"damage": typed_in})
    if not key.startswith(WORLD):
        return key, 0
    damage = form.number(typed_in, words.label("spell-damage"), spell and spell.damage)
    return key.removeprefix(WORLD), damage


def ask_boost(form: Form) -> arena.Spell | None:
    """One of the world's boost spells, if it has any."""
    key, spell = pick_spell(form, "spell", [another()], "", ARENA, FIGURES["boost"])
    if not key:
        return None
    options = [Option(stat, f"+ {words.label(stat)}") for stat in BOOSTABLE]
    stat = form.select("stat", _("Effect"), options, spell.stat if spell else "")
    amount = form.number("amount", _("Amount"), spell and spell.amount)
    return arena.Spell(key.removeprefix(WORLD), stat=stat, amount=amount)
