"""The two tests that cheat death."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from sarkad import Check, Rulings, Step, d100, samples
from sarkad.core.catalogue import N_
from sarkad.d100 import death
from sarkad.text.working import head
from sarkad_widgets.calculators.base import Calculator, FormDice, Result, dice, sheets
from sarkad_widgets.kit.form import Form


class _LastChance(Calculator):
    HOUSE_RULES = False
    DIE: ClassVar[str]
    test: Callable[[d100.Fighter, Rulings], Check]
    after: Callable[[d100.Fighter, bool], tuple[d100.Fighter, Step]]

    def calculate(self, form: Form) -> Result:
        rulings = self.rulings
        keys = "energy", *death.tested_stats(self.DIE, rulings)
        with form.grid():
            sheet = self.sheet(form, "target", samples.BRAN).sarkad(*keys)
            fighter = replace(sheet, health=0)
            if fighter.extra:
                fighter, fall = death.drop_extra(fighter)
                return Result(head(fall), [fall], [fighter])
            check = self.test(fighter, rulings)
            roll = check.roll(FormDice(form).test(self.DIE, check))
        fighter, result = self.after(fighter, roll.passed)
        return Result(head(result), [roll, result], [fighter])


class Adrenaline(_LastChance):
    """The test of one who has just lost their last health."""

    TITLE = N_("Adrenaline test")
    DIE = "adrenaline"
    FIELDS: ClassVar = {**sheets("sarkad", "target"), **dice(DIE)}
    test = staticmethod(death.adrenaline_test)
    after = staticmethod(death.after_adrenaline)


class Survival(_LastChance):
    """The last test of one in a coma."""

    TITLE = N_("Survival test")
    DIE = "survival"
    FIELDS: ClassVar = {**sheets("sarkad", "target"), **dice(DIE)}
    test = staticmethod(death.survival_test)
    after = staticmethod(death.after_survival)
