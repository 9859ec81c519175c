"""The table during a fight: its screens and its buttons."""

from dataclasses import replace
from typing import Any

from sarkad import SarkadError, arena, d100, overrides
from sarkad.catalogue import N_, _
from sarkad.exports import log_csv
from sarkad.log import Entry, Fight
from sarkad.record import Record
from sarkad_widgets import stored
from sarkad_widgets.controls import button, row
from sarkad_widgets.form import Form, Option
from sarkad_widgets.html import Content, tag
from sarkad_widgets.results import alert, note
from sarkad_widgets.table import arena_turn, board, editor, report_form, sarkad_turn
from sarkad_widgets.table.preparation import Preparation

TABS = {"fight": N_("Fight"), "report": N_("Report"), "saved": N_("Saved")}
# Buttons that take their own screen away, so that the second tap of a double tap finds it gone.
_ONE_TAP = ("apply", "dispel", "grade", "join", "move", "remove", "sample", "start")


class Table(Preparation):
    """`values["screen"]` is what replaces the turn's form: `edit`, `join` or `courage`."""

    TITLE = N_("The arbiter's table")

    def handle(self, event: dict[str, Any]) -> dict[str, Any]:
        name = event["name"] if event["type"] == "press" else None
        if name in _ONE_TAP and f'data-press="{name}"' not in self.html:
            event = {**event, "type": "draw"}
        notice, worked = self.notice, self.storage_works
        reply = super().handle(event)
        # On a phone, the top of the panel is usually out of sight.
        if (self.notice and self.notice is not notice) or (worked and not self.storage_works):
            reply["effects"].append({"focus": [".sk-notices"]})
        return reply

    def tools(self) -> Content:
        if not (record := self.record):
            return None
        return (
            button(_("↶ Undo"), "undo", style="sk-quiet", disabled=not record.can_undo),
            button(_("↷ Redo"), "redo", style="sk-quiet", disabled=not record.can_redo),
        )

    def title(self) -> str:
        return self.record.title if self.record else super().title()

    def view(self, form: Form) -> None:
        record = self.record
        with form.box("div.sk-tabs", tabindex=-1):
            tabs = [
                Option(key, _(label)) for key, label in TABS.items() if record or key != "report"
            ]
            tab = form.choice("tab", _("Show"), tabs)
        if record and tab == "fight":
            self._show_fight(form, record)
            return
        with form.box("div.sk-fields", data_key=tab):
            if tab == "saved":
                report_form.show_shelf(form, self.shelf, record)
            elif record:
                report_form.show_report(form, record)
            else:
                self.show_setup(form)

    def _show_fight(self, form: Form, record: Record) -> None:
        fight = record.fight
        with form.box("div.sk-table"):
            form.add(tag("div.sk-board", board.order(fight)))
            with form.box("div.sk-fields.sk-turn", board.last_entry(record)):
                try:
                    self._show_screen(form, record)
                except SarkadError as error:
                    form.add(alert(str(error)))
            form.add(tag("div.sk-fields.sk-more", self._more(fight), board.journal(record)))

    def _show_screen(self, form: Form, record: Record) -> None:
        fight, screen = record.fight, self.values.get("screen")
        if screen == "edit":
            editor.ask_edit(form, fight, self._edited)
        elif screen == "join":
            form.add(tag("h3.sk-question", _("Add fighters"), tabindex=-1))
            self._ask_join(form, fight)
            add = button(_("Add"), "join", style="sk-primary", disabled=bool(form.errors))
            form.add(row(add, button(_("Cancel"), "back")))
        elif fight.over:
            won = fight.winner and _("Victory for {who}.", who=fight.winner)
            form.add(tag("h3.sk-question.sk-end", won or _("The fight is over."), tabindex=-1))
            if isinstance(fight, arena.Fight):
                arena_turn.ask_grades(form, record)
        else:
            form.add(board.whose_turn(fight))
            with form.footnotes():
                self._ask_turn(form, record)

    def _courage_side(self, record: Record) -> str | None:
        fight = record.fight
        if not isinstance(fight, d100.Fight) or "started" in self.values:
            return None
        if self.values.get("screen") == "courage":
            return self.values["courage_side"]
        due = sarkad_turn.courage_due(record, fight)
        return None if f"keep_apart_{record.id}_{due}" in self.values else due

    def _ask_turn(self, form: Form, record: Record) -> Entry | None:
        fight = record.fight
        if isinstance(fight, arena.Fight):
            return arena_turn.ask_turn(form, record, fight)
        if (side := self._courage_side(record)) is None:
            return sarkad_turn.ask_turn(form, record, fight)
        text = _("“{side}” is outnumbered. If the sides are near, it tests its courage.", side=side)
        form.add(tag("p.sk-question", text, tabindex=-1))
        entry = sarkad_turn.ask_courage(form, record, fight, side)
        take = button(_("Take the test"), "play", record.played, "sk-primary", disabled=not entry)
        form.add(row(take, button(_("Not now"), "apart", side)))
        return entry

    def _ask_join(self, form: Form, fight: Fight) -> list[Entry]:
        newcomers = self.ask_entrants(form, fight.fighters)
        places = [
            Option(str(n), _("Before {who}", who=fight.fighters[n].name)) for n in fight.present
        ]
        before = form.select("place", _("Place in the order"), [Option("", _("Last")), *places])
        entries = []
        for newcomer in newcomers:
            entries.append(overrides.add(fight, newcomer, int(before) if before else None))
            fight = entries[-1].fight
        return entries

    def _more(self, fight: Fight) -> Content:
        buttons = [button(_("Add fighters"), "screen", "join")]
        if fight.over:
            buttons.insert(0, button(_("New fight"), "new"))
        if isinstance(fight, d100.Fight):
            buttons += [
                button(_("Courage test for {actor}", actor=side), "courage", side)
                for side in fight.sides
                if not fight.refusal(d100.Action("courage", side=side))
            ]
        if fight.rulings != self.rulings:
            buttons.append(button(_("Switch this fight to your table's rulings"), "rulings"))
        return row(buttons), note(_("Tap a name to change that fighter."))

    @property
    def _edited(self) -> int:
        return int(self.values["edited"])

    def _log(self, *entries: Entry) -> None:
        """One tap is one entry, so that one undo takes it back."""
        record = self.open_record
        if changes := [entry for entry in entries if entry.steps]:
            record = record.then(overrides.combined(changes))
        self.keep(record)

    def _advance(self) -> None:
        record = self.open_record
        entry = self._ask_turn(Form(self.uid, self.values, {}), record)
        if entry:
            self._log(entry)
        self.focus(".sk-question", ".sk-whose")

    def on_play(self, played: str) -> None:
        # The second tap of a double tap names a turn that has already been played.
        record = self.open_record
        if int(played) == record.played and not record.fight.over:
            if self._courage_side(record) is None:
                self.values["started"] = "yes"
            try:
                self._advance()
            except SarkadError:
                self.values.pop("started", None)
                raise

    def on_answer(self, answer: str) -> None:
        if "started" in self.values:
            question, _equals, value = answer.partition("=")
            self.values[f"answered_{question}"] = value
            self._advance()

    def on_back(self, _value: str) -> None:
        self.forget(
            "started", "answered_", "screen", "edit", "die_force", "die_adrenaline", "die_own"
        )
        self.focus(".sk-whose")

    def on_screen(self, screen: str) -> None:
        self.on_back("")
        self.values["screen"] = screen
        self.focus(".sk-question")

    def on_edit(self, number: str) -> None:
        self.on_screen("edit")
        self.values["edited"] = number

    def on_courage(self, side: str) -> None:
        self.on_screen("courage")
        self.values["courage_side"] = side

    def on_apart(self, side: str) -> None:
        self.values[f"keep_apart_{self.open_record.id}_{side}"] = "yes"
        self.on_back("")

    def on_undo(self, _value: str) -> None:
        self.keep(self.open_record.undo())

    def on_redo(self, _value: str) -> None:
        self.keep(self.open_record.redo())

    def on_apply(self, _value: str) -> None:
        fight, number = self.open_record.fight, self._edited
        values, conditions, healing = self.read(lambda form: editor.ask_edit(form, fight, number))
        entry = overrides.set_values(fight, number, values, conditions)
        self._log(entry, *([overrides.heal(entry.fight, number, healing)] if healing else []))
        self.focus(".sk-question", ".sk-whose")

    def on_move(self, by: str) -> None:
        fight, number = self.open_record.fight, self._edited
        order = fight.present
        place = max(0, order.index(number) + int(by))
        order.remove(number)
        editing = {key: value for key, value in self.values.items() if key.startswith("edit")}
        self._log(overrides.reorder(fight, [*order[:place], number, *order[place:]]))
        self.values |= {**editing, "screen": "edit"}

    def on_remove(self, _value: str) -> None:
        self._log(overrides.remove(self.open_record.fight, self._edited))
        self.focus(".sk-question", ".sk-whose")

    def on_dispel(self, _value: str) -> None:
        self._log(overrides.dispel(self.open_record.fight, self._edited))

    def on_join(self, _value: str) -> None:
        self._log(*self.read(lambda form: self._ask_join(form, self.open_record.fight)))
        self.focus(".sk-question", ".sk-whose")

    def on_rulings(self, _value: str) -> None:
        self._log(overrides.set_rulings(self.open_record.fight, self.rulings))

    def on_grade(self, _value: str) -> None:
        record, entries = self.open_record, []
        fight = record.fight
        for number, grade in self.read(lambda form: arena_turn.ask_grades(form, record)).items():
            entries.append(overrides.set_values(fight, number, {"grade": grade}))
            fight = entries[-1].fight
        self._log(*entries)

    def on_rename(self, _value: str) -> None:
        record = self.open_record
        self.keep(
            replace(record, title=self.read(lambda form: report_form.ask_title(form, record)))
        )
        self.values["tab"] = "saved"

    def on_deleting(self, id_: str) -> None:
        self.values["deleting"] = id_

    def on_csv(self, _value: str) -> None:
        self.download(self.file_name(".csv"), log_csv(self.open_record.history))


def _watches(system: str) -> tuple[str, ...]:
    return stored.RULINGS, *(
        f"{key}.{system}" for key in (stored.ROSTER, "draft", "table", "fight")
    )


class SarkadTable(Table):
    """Runs a whole Sarkad fight."""

    SYSTEM = "sarkad"
    WATCHES = _watches(SYSTEM)


class ArenaTable(Table):
    """Runs a whole Arena fight, through to its rewards."""

    SYSTEM = "arena"
    WATCHES = _watches(SYSTEM)
