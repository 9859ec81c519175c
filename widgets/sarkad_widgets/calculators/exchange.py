"""A full Sarkad exchange, with its energy and wear."""

from dataclasses import replace
from typing import ClassVar

from sarkad import AnswerNeeded, d100, samples
from sarkad.core.catalogue import N_, _
from sarkad.d100.exchanges import exchange_reads
from sarkad.d100.reads import Reads
from sarkad.text.sentences import sentence
from sarkad.text.things import Names, listed, used
from sarkad_widgets.calculators.attacks import ATTACK_FIELDS, ask_attack, unlearned, usual_attacker
from sarkad_widgets.calculators.base import Calculator, FormDice, Result, dice, with_wear
from sarkad_widgets.calculators.defences import (
    DEFENCE_FIELDS,
    ask_guard,
    ask_situation,
    in_situation,
    is_surprise,
)
from sarkad_widgets.forms.sheet_form import SLOT_OF
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.presets import TICKS, Fields


class Exchange(Calculator):
    """From the two rolls to the adrenaline test."""

    TITLE = N_("A full exchange")
    FIELDS: ClassVar[Fields] = {
        **ATTACK_FIELDS,
        **DEFENCE_FIELDS,
        **dice("attack", "effort", "force", "adrenaline", "own_adrenaline"),
        "force_wound": TICKS,
    }

    def reads(
        self, form: Form, attacker: d100.Fighter, target: d100.Fighter, action: d100.Action
    ) -> Reads:
        """What the result depends on. It shows both fighters' bars, and the wear of armour."""
        worn = action.struck and not self.rulings.attack(action.kind).bare_handed
        shown = Reads(("health", "energy"), (f"has_{action.struck}",) if worn else ())
        return shown | exchange_reads(
            attacker, target, replace(action, force_wound=None), self.rulings
        )

    def ask(self, form: Form) -> tuple[d100.Fighter, d100.Fighter, d100.Action]:
        """Everything but the dice."""
        draft, rulings = form.draft(), self.rulings
        action, situation = ask_attack(draft, rulings), ask_situation(draft)
        automatic = d100.automatic_success(
            in_situation(draft, samples.BRAN, situation), action, rulings
        )
        caster = self.loaded(form, "attacker", samples.AUDE)
        action = ask_attack(form, rulings, not automatic, caster)
        action = replace(action, from_behind=ask_situation(form) == "behind")
        unseen = self.sheet(draft, "target", samples.BRAN)
        action, target, items = ask_guard(form, unseen, action, situation, rulings, wear=True)

        def ready(attacker: d100.Fighter) -> d100.Fighter:
            return replace(unlearned(attacker), ambushing=is_surprise(situation))

        usual = usual_attacker(action, rulings)
        reads = self.settled(
            form, usual, lambda each: self.reads(draft, ready(each), target, action)
        )
        self._switches = reads.switches
        wearing = [key for key in reads.target if SLOT_OF.get(key) in (action.struck, "weapon")]
        with form.box("div.sk-pair"):
            with form.fold(_("Attacker's sheet"), "attacker"), form.grid():
                attacker = ready(self.sheet(form, "attacker", usual).sarkad(*reads.attacker))
            with form.fold(_("Target's sheet"), "target"), form.grid():
                sheet = self.sheet(form, "target", samples.BRAN)
                target = unlearned(sheet.sarkad(*reads.target, *items, *with_wear(wearing)))
        return attacker, in_situation(form, target, situation, action.defence != "none"), action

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
        names = Names(listed(used(action.kind, attacker, action.spell, self.rulings.house)))
        parts = action.kind, attacker.name, target.name, action.location, result.steps
        told = sentence(*parts, names=names)
        return Result(told, result.steps, result[:2], switches=self._switches)
