"""A full Sarkad exchange, with its energy and wear."""

from dataclasses import replace

from sarkad import AnswerNeeded, d100, samples
from sarkad.catalogue import N_, _
from sarkad.text.sentences import sentence
from sarkad_widgets.calculators import needs
from sarkad_widgets.calculators.attacks import ask_attack, usual_attacker
from sarkad_widgets.calculators.base import Calculator, FormDice, Result
from sarkad_widgets.calculators.defences import ask_situation, in_situation, is_surprise
from sarkad_widgets.choices import ask_defence
from sarkad_widgets.form import Form


class Exchange(Calculator):
    """From the two rolls to the adrenaline test."""

    TITLE = N_("A full exchange")

    def ask(self, form: Form) -> tuple[d100.Fighter, d100.Fighter, d100.Action]:
        """Everything but the dice."""
        action, rulings = ask_attack(form), self.rulings
        situation = ask_situation(form)
        action = replace(action, from_behind=situation == "behind")
        items = (*needs.BLOCKING, "weapon_durability", "shield_durability")

        unseen = form.draft()
        sheet = self.sheet(unseen, "target", samples.BRAN).sarkad(*items)
        sheet = in_situation(unseen, sheet, situation)
        action = ask_defence(form, sheet, action, is_surprise(situation))

        keys = ["health", *(["max_health"] if action.location == "arms" else []), "energy"]
        keys += [*needs.of_defender(action.defence), *needs.of_target(action, rulings)]
        keys += [f"{action.struck}_durability"] if action.struck else []
        if "block" in (form.values.get("defence"), action.defence) or action.location == "arms":
            keys += items
        with form.box("div.sk-pair"):
            with form.fold(_("Attacker's sheet"), "attacker"), form.grid():
                own = ["health", "energy", *needs.of_attacker(action.kind, rulings)]
                attacker = self.sheet(form, "attacker", usual_attacker(action)).sarkad(*own)
            with form.fold(_("Target's sheet"), "target"), form.grid():
                target = self.sheet(form, "target", samples.BRAN).sarkad(*keys)
        attacker = replace(attacker, ambushing=is_surprise(situation))
        return attacker, in_situation(form, target, situation), action

    def calculate(self, form: Form) -> Result:
        attacker, target, action = self.ask(form)
        try:
            asking = replace(action, force_wound=None)
            d100.exchange(attacker, target, asking, FormDice(form.draft()), self.rulings)
        except AnswerNeeded:
            forced = form.toggle("force_wound", _("The armour holds: force a wound"))
            action = replace(action, force_wound=forced)
        with form.grid():
            result = d100.exchange(attacker, target, action, FormDice(form), self.rulings)
        told = sentence(action.kind, attacker.name, target.name, action.location, result.steps)
        return Result(told, result.steps, [result.attacker, result.target])
