"""The table before a fight starts."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sarkad import SarkadError
from sarkad.bounds import MAX_FIGHTERS
from sarkad.catalogue import _
from sarkad.files.decoding import too_many
from sarkad.log import Fighter
from sarkad.record import Record
from sarkad_widgets import stored
from sarkad_widgets.controls import button, row
from sarkad_widgets.form import Form
from sarkad_widgets.html import tag
from sarkad_widgets.results import note
from sarkad_widgets.table import entrants, setup
from sarkad_widgets.table.keeper import Keeper
from sarkad_widgets.table.turn import submit

T = TypeVar("T")


class Preparation(Keeper):
    """The draft is saved too: typing six fighters is work worth keeping."""

    @property
    def draft(self) -> Sequence[Fighter]:
        return stored.read_fighters(self.store, self.draft_key, self.SYSTEM)

    def read(self, ask: Callable[[Form], T]) -> T:
        """What a part of the form holds now. A wrong field refuses the button that asked."""
        form = Form(self.uid, self.values, self.presets)
        answer = ask(form)
        if form.errors:
            raise SarkadError(" ".join(form.errors))
        return answer

    def ask_entrants(self, form: Form, others: Sequence[Fighter]) -> list[Fighter]:
        return entrants.ask_entrants(
            form, self.SYSTEM, stored.cast(self.store, self.SYSTEM), others
        )

    def show_setup(self, form: Form) -> None:
        draft = self.draft
        if not draft:
            sample = button(_("Start a sample fight"), "sample", style="sk-primary")
            form.add(tag("div.sk-row", sample, data_key="sample"))
        with form.box("fieldset.sk-stack", tag("legend", _("Add fighters")), data_key="add"):
            self.ask_entrants(form, draft)
            everyone = stored.read_roster(self.store, self.SYSTEM)
            roster = button(_("Add the whole roster"), "enlist-roster") if everyone else None
            form.add(row(button(_("Add"), "enlist", disabled=bool(form.errors)), roster))
        if draft:
            form.errors.clear()
            form.add(tag("h3.sk-entered", _("Fighters"), f" ({len(draft)})", tabindex=-1))
            plan = setup.ask_plan(form, self.SYSTEM, draft)
            if len({fighter.side for fighter in plan.fighters}) < 2:
                form.errors.append(_("A fight needs at least two sides."))
                form.add(note(form.errors[-1]))
            submit(form, _("Start the fight"), "start")

    def changed(self, name: str) -> None:
        if name == f"{entrants.PREFIX}_sheet":
            self.forget(f"{entrants.PREFIX}_", but=(name, f"{entrants.PREFIX}_side"))

    def _redraft(self, fighters: Sequence[Fighter]) -> None:
        if len(fighters) > MAX_FIGHTERS:
            raise too_many("fighters")
        self.save(stored.write_fighters(fighters, self.draft_key))
        self.forget("side_")

    def _sided(self) -> list[Fighter]:
        return setup.with_sides(Form(self.uid, self.values, {}), self.draft)

    def on_enlist(self, _value: str) -> None:
        draft = self._sided()
        self._redraft([*draft, *self.read(lambda form: self.ask_entrants(form, draft))])
        self.forget(f"{entrants.PREFIX}_count")
        self.focus(".sk-entered")

    def on_enlist_roster(self, _value: str) -> None:
        draft = self._sided()
        for fighter in stored.read_roster(self.store, self.SYSTEM):
            draft.append(entrants.renamed(fighter, draft))
        self._redraft(draft)

    def on_drop(self, name: str) -> None:
        kept = [(place, each) for place, each in enumerate(self._sided()) if each.name != name]
        dice = [self.values.get(f"die_initiative-{place}", "") for place, _each in kept]
        self._redraft([each for _place, each in kept])
        self.forget("die_initiative")
        self.values |= {f"die_initiative-{place}": die for place, die in enumerate(dice)}

    def _begin(self, plan: setup.Plan) -> Record:
        return plan._replace(title=self.shelf.free_title(plan.title)).start(self.rulings)

    def on_start(self, _value: str) -> None:
        plan = self.read(lambda form: setup.ask_plan(form, self.SYSTEM, self.draft))
        record = self._begin(plan)
        self._redraft([])
        self.keep(record)
        self.focus(".sk-tabs")

    def on_sample(self, _value: str) -> None:
        self.keep(self._begin(setup.sample(self.SYSTEM)))
