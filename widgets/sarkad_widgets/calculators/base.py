"""What calculators share: sheets to load, dice to type, and one way to show a result."""

from collections.abc import Sequence
from typing import NamedTuple

from sarkad import Check, Dice, SarkadError, Step, d100
from sarkad.catalogue import _
from sarkad.files.columns import COLUMNS
from sarkad.log import Fighter
from sarkad_widgets import results, stored
from sarkad_widgets.calculators.sharing import Shareable
from sarkad_widgets.controls import button
from sarkad_widgets.form import Form
from sarkad_widgets.html import Content, tag
from sarkad_widgets.sheet_form import SheetForm

# The dice that calculators open with, picked so that the opening example has something to show.
OPENING_DICE = {
    "defence": 20,
    "attack": 62,
    "effort": 3,
    "force": 3,
    "stance": 12,
    "adrenaline": 45,
    "own_adrenaline": 45,
    "survival": 31,
}


class Result(NamedTuple):
    headline: str
    steps: Sequence[Step]
    fighters: Sequence[Fighter] = ()
    more: Content = None


class FormDice(Dice):
    """Draws a field for each die at the moment the engine asks for it."""

    def __init__(self, form: Form) -> None:
        self.form = form

    def roll(self, name: str, index: int = 0) -> int:
        return self.form.die(name, OPENING_DICE[name]) or OPENING_DICE[name]

    def test(self, name: str, check: Check) -> int:
        return self.form.die(name, OPENING_DICE[name], check) or OPENING_DICE[name]


class Calculator(Shareable):
    """Subclasses write `calculate`, which draws the fields and returns the result."""

    def calculate(self, form: Form) -> Result:
        raise NotImplementedError

    def view(self, form: Form) -> None:
        result, problems = None, []
        self._sheets: dict[str, SheetForm] = {}
        with form.box("div.sk-fields", self.link_note()):
            try:
                result = self.calculate(form)
            except SarkadError as error:
                problems = [str(error)]
        problems = form.errors or problems
        if problems or result is None:
            form.add(tag("p.sk-headline.sk-refused", " ".join(problems), aria_live="polite"))
            return
        form.add(tag("p.sk-headline", result.headline, aria_live="polite"))
        working = results.working(result.steps) if result.steps else None
        after = results.standing(*result.fighters) if result.fighters else None
        form.add(tag("div.sk-result", working, after, result.more))
        form.add(self.link_box(form, {name: each.loaded for name, each in self._sheets.items()}))

    def tools(self) -> Content:
        reset = button(_("Reset"), "reset", style="sk-quiet", disabled=not self.values)
        return tag("span", self.share_button(), reset)

    def on_reset(self, _value: str) -> None:
        self.values = {}

    def changed(self, name: str) -> None:
        if name.endswith("_sheet"):
            self.forget(name.removesuffix("sheet"), but=(name,))

    def whole_sheet(self, form: Form, legend: str, prefix: str, default: Fighter) -> d100.Fighter:
        """A Sarkad character to pick, with all their numbers in a fold."""
        with form.box("fieldset.sk-stack", tag("legend", legend), data_key=prefix):
            sheet = self.sheet(form, prefix, default)
            sheet.pick()
            with form.fold(_("The whole sheet"), "sheet"), form.grid():
                return sheet.sarkad(*(k for k in COLUMNS["sarkad"] if k not in ("name", "side")))

    def sheet(self, form: Form, prefix: str, default: Fighter) -> SheetForm:
        system = "sarkad" if isinstance(default, d100.Fighter) else "arena"
        linked = (
            [f for f in self.shared.fighters if type(f) is type(default)] if self.shared else []
        )
        sheet = SheetForm(form, prefix, [*linked, *stored.cast(self.store, system)], default)
        self._sheets[f"{prefix}_sheet"] = sheet
        return sheet
