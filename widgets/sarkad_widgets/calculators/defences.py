"""Sarkad's defensive actions, and the situations that limit them."""

from dataclasses import replace

from sarkad import IllegalError, Step, d100, samples
from sarkad.catalogue import N_, _
from sarkad.d100.defences import DEFENCE_RULES, shrugs_off, stops
from sarkad_widgets.calculators import needs
from sarkad_widgets.calculators.base import Calculator, FormDice, Result
from sarkad_widgets.choices import ask_defence
from sarkad_widgets.form import Form, Option

SITUATIONS = {
    "ready": N_("Ready"),
    "stance": N_("Defensive stance"),
    "surprised": N_("Surprised"),
    "behind": N_("Surprised from behind"),
    "trapped": N_("Trapped"),
}
THREATS = {"armed": N_("Melee"), "shot": N_("Shot or throw"), "spell": N_("Spell")}
DAMAGE = 17


def ask_situation(form: Form) -> str:
    options = [Option(key, _(label)) for key, label in SITUATIONS.items()]
    return form.choice("situation", _("The defender is"), options)


def in_situation(form: Form, defender: d100.Fighter, situation: str) -> d100.Fighter:
    if situation == "stance":
        with form.grid():
            return replace(defender.having("stance"), stance=FormDice(form).roll("stance"))
    return defender.having("grounded") if situation == "trapped" else defender


def is_surprise(situation: str) -> bool:
    return situation in ("surprised", "behind")


class Defence(Calculator):
    """A defence roll against an attack on the body that succeeds, and what gets through."""

    TITLE = N_("Defensive actions")

    def calculate(self, form: Form) -> Result:
        rulings = self.rulings
        threats = [Option(kind, _(label)) for kind, label in THREATS.items()]
        kind = form.choice("threat", _("Against"), threats)
        situation = ask_situation(form)
        action = d100.Action(kind, from_behind=situation == "behind")

        def defender_in(where: Form, keys: tuple[str, ...]) -> d100.Fighter:
            with where.group(_("Defender"), "target"):
                return self.sheet(where, "target", samples.BRAN).sarkad(*keys)

        # The sheet decides which defences are legal, yet its fields come after that choice.
        unseen = form.draft()
        sheet = in_situation(unseen, defender_in(unseen, needs.BLOCKING), situation)
        action = ask_defence(form, sheet, action, is_surprise(situation), defences=DEFENCE_RULES)
        keys = (*needs.of_defender(action.defence), *needs.of_target(action, rulings))
        # Keep the items on show while they are the reason a block is greyed out.
        wanted = form.values.get("defence") == "block" or action.defence == "block"
        if wanted or (kind == "shot" and not sheet.shield):
            keys += needs.BLOCKING
        defender = in_situation(form, defender_in(form, keys), situation)
        if refusal := d100.defence_refusal(defender, action, is_surprise(situation)):
            raise IllegalError(refusal)

        steps: list[Step] = []
        with form.grid():
            damage = form.number("damage", _("The attack's damage"), DAMAGE)
            if action.defence != "none":
                check = d100.defence_roll(
                    defender, action.defence, action.block_with, is_surprise(situation)
                )
                steps.append(check.roll(FormDice(form).test("defence", check)))
        passed = bool(steps) and steps[0].passed
        if passed and (stops(defender, action) or shrugs_off(action, rulings)):
            return Result(
                _("The defence succeeds: {who} takes no wound.", who=defender.name), steps
            )
        wound = d100.wound(defender, damage, d100.screen(defender, action, rulings))
        if not steps:
            source = _("No defence action is possible: {who} takes a wound of {wound}.")
        elif passed:
            source = _("The defence succeeds, but only screens: {who} takes a wound of {wound}.")
        else:
            source = _("The defence fails: {who} takes a wound of {wound}.")
        return Result(source.format(who=defender.name, wound=wound.value), [*steps, wound])
