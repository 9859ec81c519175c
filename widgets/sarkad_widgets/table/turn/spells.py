"""A spell that is not on the caster's sheet: one of the world's, or numbers that are typed."""

from sarkad.games import Action, game_of
from sarkad.log import Fighter
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.forms.spells import FIGURES, another, pick_spell
from sarkad_widgets.kit.form import Form


def is_own(caster: Fighter, action: Action) -> bool:
    """Whether it casts a spell as the sheet has it."""
    return any(
        each.name == action.spell
        and action.damage in (0, each.damage)
        and getattr(action, "amount", 0) in (0, getattr(each, "amount", 0))
        for each in caster.spells
    )


def ask_name(form: Form, caster: Fighter, last: Action) -> str:
    """`last` is their latest action of this kind. Its spell outlasts any change to the world."""
    usual = WORLD + last.spell if last.spell and not is_own(caster, last) else ""
    key, _spell = pick_spell(
        form, last.kind, [another()], usual, game_of(caster), FIGURES[last.kind]
    )
    return key.removeprefix(WORLD)
