"""A spell that is not on the caster's sheet: one of the world's, or numbers that are typed."""

from sarkad.core.catalogue import _
from sarkad.games import Action, game_of
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms import picker
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.table.context import Context, changed

# The figures that each action takes from a spell. The field that names it is called as the action.
FIGURES = {"spell": ("damage",), "boost": ("stat", "amount")}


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
    field = last.kind
    choices = picker.things(game_of(caster), "spell", FIGURES[field][0])
    usual = picker.WORLD + last.spell if last.spell and not is_own(caster, last) else ""
    before = [Option("", _("Another spell"))]
    if (key := form.values.get(field, usual)) and not choices.get(key):
        before.append(Option(key, key.removeprefix(picker.WORLD)))
    elif not choices:
        return ""
    key = picker.pick(form, field, words.action("spell"), choices, usual, before=before)
    return key.removeprefix(picker.WORLD)


@changed(*FIGURES)
def _fill(table: Context, name: str) -> None:
    if listing := picker.thing(table.game, "spell", table.values[name]):
        table.values |= {key: str(getattr(listing.figures, key)) for key in FIGURES[name]}
