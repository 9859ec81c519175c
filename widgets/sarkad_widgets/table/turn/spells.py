"""A spell that is not on the caster's sheet: one of the world's, or figures that are typed."""

from dataclasses import replace
from typing import Any, TypeVar

from sarkad import MalformedError, arena, d100
from sarkad.core.catalogue import _, sentence_case
from sarkad.d100.actions import SPELL_FIGURES
from sarkad.games import Action, game_of
from sarkad.log import Fight, Fighter
from sarkad.text.things import effects
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.forms.spells import FIGURES, another, ask_figures, pick_spell
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag

A = TypeVar("A", d100.Action, arena.Action)


def figures_of(action: Action) -> dict[str, Any]:
    """Those that it has, of a spell of either game."""
    return {key: value for key in (*SPELL_FIGURES, "amount") if (value := vars(action).get(key))}


def is_own(caster: Fighter, action: Action) -> bool:
    """Whether it casts a spell as the sheet has it."""
    figures = figures_of(action).items()
    return any(
        each.name == action.spell and figures <= vars(each).items() for each in caster.spells
    )


def ask_name(form: Form, caster: Fighter, last: Action) -> str:
    """`last` is their latest action of this kind. Its spell outlasts any change to the world."""
    usual = WORLD + last.spell if last.spell and not is_own(caster, last) else ""
    key, _spell = pick_spell(
        form, last.kind, [another()], usual, game_of(caster), FIGURES[last.kind]
    )
    return key.removeprefix(WORLD)


def _ask_figures(form: Form, fight: Fight, last: Action) -> dict[str, Any]:
    # A spell that has been chosen brings its own figures.
    again = "spell" not in form.values and not is_own(fight.actor, last)
    usual = {**(figures_of(last) if again else {}), "damage": last.damage}
    if inflicts := form.values.get("inflicts"):
        usual["inflicts"] = inflicts
    every = any(map(effects, fight.actor.spells))
    return ask_figures(form, game_of(fight), fight.rulings.house, usual, every=every)


def takes_two_lines(form: Form, fight: Fight, last: Action) -> bool:
    return len(_ask_figures(form.draft(), fight, last)) > 1


def _cast(fight: Any, action: A, figures: dict[str, Any]) -> A:
    condition = figures.get("inflicts")
    if condition and condition not in fight.rulings.house.inflictable:
        raise MalformedError(_("This fight's rules have no condition “{key}”.", key=condition))
    return replace(action, **figures).cast_by(fight.actor)


def ask_typed(form: Form, fight: Fight, action: A, last: A) -> A:
    """One of the world's, or figures that are typed. Those that cannot be cast are an error."""
    apart = takes_two_lines(form, fight, last)
    with form.box("div.sk-line", data_key="aim"):
        named = replace(action, spell=ask_name(form, fight.actor, last))
        figures = {} if apart else _ask_figures(form, fight, last)
    with form.box("div.sk-line.sk-figures", data_key="figures"):
        figures = _ask_figures(form, fight, last) if apart else figures
    try:
        action = _cast(fight, named, figures)
    except MalformedError as error:
        form.errors.append(sentence_case(str(error)))
    if apart and form.errors:
        form.add(tag("small.sk-problem", form.errors[0], role="alert"))
    return action
