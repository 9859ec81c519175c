"""Sarkad's defensive actions, and the situations that limit them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from sarkad import Rulings, d100, samples
from sarkad.core.catalogue import N_, _
from sarkad.d100.actions import BLOCKING_ITEMS, DEFENCE_TYPES
from sarkad.d100.conditions import effect_reads
from sarkad.d100.defences import DEFENCE_RULES, defence_reads, screen_reads
from sarkad.d100.exchanges import defend
from sarkad.d100.legality import could_block_with
from sarkad_widgets.calculators.base import Calculator, FormDice, Result, dice, sheets, with_wear
from sarkad_widgets.forms.choices import BookWords, action_options, ask_defence
from sarkad_widgets.forms.sheet_form import PRESENCE, SheetForm
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.presets import Fields

SITUATIONS = {
    "ready": N_("Ready"),
    "stance": N_("Defensive stance"),
    "surprised": N_("Surprised"),
    "behind": N_("Surprised from behind"),
    "trapped": N_("Trapped"),
}
THREATS = {
    "armed": N_("Melee"),
    "shot": N_("Shot or throw"),
    "spell": N_("Spell"),
}
DAMAGE = 17
DEFENCE_FIELDS: Fields = {
    "situation": SITUATIONS,
    "defence": d100.DEFENCES,
    "block_with": BLOCKING_ITEMS,
    **dice("defence", "stance"),
}


def ask_situation(form: Form) -> str:
    options = [Option(key, _(label)) for key, label in SITUATIONS.items()]
    return form.choice("situation", _("The defender is"), options)


def in_situation(
    form: Form, defender: d100.Fighter, situation: str, defending: bool = True
) -> d100.Fighter:
    form = form if defending else form.draft()
    if situation == "stance":
        with form.grid():
            return replace(defender.having("stance"), stance=FormDice(form).roll("stance"))
    return defender.having("grounded") if situation == "trapped" else defender


def is_surprise(situation: str) -> bool:
    return situation in ("surprised", "behind")


def ask_guard(
    form: Form,
    unseen: SheetForm,
    action: d100.Action,
    situation: str,
    rulings: Rulings,
    defences: Iterable[d100.Defence] = d100.DEFENCES,
    wear: bool = False,
) -> tuple[d100.Action, d100.Fighter, list[str]]:
    """The defence, the defender as far as it depends on them, and the columns to show for it.

    The sheet decides which defences are legal, yet comes after them: it is read `unseen`.
    """
    surprised = is_surprise(situation)
    loaded = in_situation(unseen.form, unseen.sarkad(), situation)
    slots = could_block_with(loaded, action, surprised, rulings)
    items = [PRESENCE[slot] for slot in slots]
    items = with_wear(items) if wear else items
    defender = in_situation(unseen.form, unseen.sarkad(*items), situation)
    action = ask_defence(form, defender, action, surprised, defences=defences, rulings=rulings)
    # The items stay on show while a block is wanted, or may be greyed out for lack of one.
    bare = any(not any(map(each.unbroken, slots)) for each in (loaded, defender))
    asked = form.values.get("defence"), action.defence
    wanted = any(row.with_item for key, row in DEFENCE_TYPES.items() if key in asked)
    return action, defender, items if wanted or bare or len(slots) == 1 else []


def _house_attacks(rulings: Rulings) -> list[str]:
    return [each.key for each in rulings.house.attacks]


class Defence(Calculator):
    """A defence roll against an attack on the body that succeeds, and what gets through."""

    TITLE = N_("Defensive actions")
    FIELDS: ClassVar = {
        "threat": BookWords(lambda rulings: [*THREATS, *_house_attacks(rulings)]),
        "damage": None,
        **DEFENCE_FIELDS,
        **sheets("sarkad", "target"),
    }

    def calculate(self, form: Form) -> Result:
        rulings = self.rulings
        threats = [Option(kind, _(label)) for kind, label in THREATS.items()]
        kind = form.choice(
            "threat", _("Against"), threats + action_options(_house_attacks(rulings))
        )
        # Against a spell, no situation allows a defence.
        situation = "ready" if kind == "spell" else ask_situation(form)
        action, surprised = (
            d100.Action(kind, from_behind=situation == "behind"),
            is_surprise(situation),
        )
        unseen = self.sheet(form.draft(), "target", samples.BRAN)
        action, defender, items = ask_guard(form, unseen, action, situation, rulings, DEFENCE_RULES)
        reads = (
            defence_reads(defender, action, surprised, rulings)
            | screen_reads(defender, action, rulings)
            | effect_reads(samples.LOUP, action, rulings, ())
        )
        with form.group(_("Defender"), "target"):
            defender = self.sheet(form, "target", samples.BRAN).sarkad(*reads.target, *items)
        defender = in_situation(form, defender, situation, action.defence != "none")
        with form.grid():
            damage = form.number("damage", _("The attack's damage"), DAMAGE)
            steps = defend(defender, action, damage, FormDice(form), rulings, surprised)
        wound = next((step.value for step in steps if step.kind == "wound"), None)
        if wound is None:
            source = _("The defence succeeds: {who} takes no wound.")
        elif action.defence == "none":
            source = _("No defence action is possible: {who} takes a wound of {wound}.")
        elif steps[0].passed:
            source = _("The defence succeeds, but only screens: {who} takes a wound of {wound}.")
        else:
            source = _("The defence fails: {who} takes a wound of {wound}.")
        headline = source.format(who=defender.name, wound=wound)
        return Result(headline, steps, switches=reads.switches)
