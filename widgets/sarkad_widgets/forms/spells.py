"""Choosing a spell: the caster's own, one of the world's, or figures that are typed."""

from collections.abc import Mapping
from typing import Any

from sarkad import Rulings, arena
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.catalogue import _, sentence_case
from sarkad.core.house import House
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.games import ARENA, Fighter, Game, game_of
from sarkad.text import words
from sarkad.text.things import condition, does, effects
from sarkad_widgets.forms import offers, picker
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.kit.form import Form, Option

# The field of each figure that an action takes from a spell.
FIGURES = {
    "spell": {key: key for key in SPELL_FIGURES},
    "boost": {"stat": "stat", "amount": "amount"},
}


def another() -> Option[str]:
    return Option("", _("Another spell"))


def pick_spell(
    form: Form, name: str, own: list[Option[str]], usual: str, game: Game, fields: Mapping[str, str]
) -> tuple[str, Any]:
    """The key that is chosen, and the world's spell if it is one.

    Choosing one copies each of its figures into its one of `fields`, where they outlast it.
    """
    having = "spell" if "heal" in fields else next(iter(fields))
    things, key = offers.things(game, "spell", having), form.values.get(name, usual)

    def copied(chosen: str) -> dict[str, str]:
        spell = offers.thing(game, "spell", chosen)
        if not spell:
            return {}
        figures = {to: getattr(spell.figures, part, "") for part, to in fields.items()}
        # A figure that the spell lacks is cleared, and otherwise brings up no field.
        kept = {*form.values, fields.get("damage"), fields.get("amount")}
        return {to: str(value) for to, value in figures.items() if value or to in kept}

    form.pickers.fills[name] = copied
    if key.startswith(WORLD) and not things.get(key):
        own = [*own, Option(key, key.removeprefix(WORLD))]
    elif not things and len(own) == 1 and not own[0].value:
        return "", None
    key = picker.among(form, name, words.action("spell"), own, things, usual)
    listing = offers.thing(game, "spell", key)
    return key, listing and listing.figures


def ask_inflicts(form: Form, name: str, label: str, house: House, usual: str) -> str:
    """One that these rules lack stays on offer if it is `usual`, to be refused and changed."""
    keys = dict.fromkeys((*house.inflictable, usual) if usual else house.inflictable)
    options = [Option(key, sentence_case(condition(key, house))) for key in keys]
    return form.select(name, label, [Option("", _("Nothing")), *options], usual)


def ask_figures(
    form: Form,
    game: Game,
    house: House,
    usual: Mapping[str, Any],
    prefix: str = "",
    every: bool = False,
) -> dict[str, Any]:
    """A spell's figures, as an action takes them. They open on the `usual` ones.

    Beyond damage, one has a field only if it is in use, or with house rules, or for `every`.
    """

    def wanted(key: str) -> bool:
        return bool(house or every or usual.get(key)) or prefix + key in form.values

    heals = form.draft().number(f"{prefix}heal", "", None) if wanted("heal") else 0
    labels = {"damage": words.label("spell-damage"), "heal": words.label("healing")}
    labels |= {} if game is ARENA else {"energy": _("Energy cost")}
    opening = {**usual, "damage": 0} if heals else usual
    figures: dict[str, Any] = {
        key: form.number(prefix + key, label, opening.get(key))
        for key, label in labels.items()
        if key == "damage" or wanted(key)
    }
    if figures["damage"] and heals:
        # As for a wrong field, so that the rest of the form is still drawn.
        form.errors.append(sentence_case(_("a spell has either damage or healing.")))
        figures["damage"] = 0
    if game is not ARENA and wanted("inflicts"):
        name, given = f"{prefix}inflicts", usual.get("inflicts", "")
        figures["inflicts"] = ask_inflicts(form, name, _("The spell inflicts"), house, given)
    return figures


def ask_cast(
    form: Form,
    caster: Fighter,
    rulings: Rulings,
    prefix: str = "",
    damage: int | None = None,
    other: bool = True,
) -> tuple[str, dict[str, Any]]:
    """A spell's name and all its figures: the caster's own, the world's, or any `other`.

    That one has no name, and opens on `damage`. Without it, no spell is no name and no figures.
    """
    game, house = game_of(caster), rulings.house
    fields = {key: prefix + key for key in SPELL_FIGURES}
    spells: dict[str, Any] = {
        each.name: each for each in caster.spells if getattr(each, "kind", "spell") == "spell"
    }
    own = [
        Option(name, name, detail=does(each, house) if effects(each) else str(each.damage))
        for name, each in spells.items()
    ]
    if other or not own:
        own.append(another() if other else Option("", _("No spell")))
    strongest = max(spells, key=lambda name: spells[name].damage, default="")
    is_typed = other and any(map(form.values.get, fields.values()))
    key, spell = pick_spell(
        form, f"{prefix}spell", own, "" if is_typed else strongest, game, fields
    )
    if key in spells:
        return key, {part: value for part, value in vars(spells[key]).items() if part in fields}
    if not (key or other):
        return "", {}
    usual = vars(spell) if spell else {"damage": None if key else damage}
    every = any(map(effects, spells.values()))
    return key.removeprefix(WORLD), ask_figures(form, game, house, usual, prefix, every)


def ask_boost(form: Form) -> arena.Spell | None:
    """One of the world's boost spells, if it has any."""
    key, spell = pick_spell(form, "spell", [another()], "", ARENA, FIGURES["boost"])
    if not key:
        return None
    options = [Option(stat, f"+ {words.label(stat)}") for stat in BOOSTABLE]
    stat = form.select("stat", _("Effect"), options, spell.stat if spell else "")
    amount = form.number("amount", _("Amount"), spell and spell.amount)
    return arena.Spell(key.removeprefix(WORLD), stat=stat, amount=amount)
