"""The table's buttons. Each one moves the state, or gives the keeper a changed fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, ClassVar, TypeVar

from sarkad import SarkadError, overrides
from sarkad.core.catalogue import N_, _
from sarkad.games import ARENA, SARKAD, Game
from sarkad.log import Entry, Fight, Fighter
from sarkad.record import Record, Reporting
from sarkad.text.exports import log_csv
from sarkad_widgets.kit import stored
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.events import Event, Reply
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert
from sarkad_widgets.panel import Panel
from sarkad_widgets.table import arena_turn, editor, entrants, report_form, screens, setup
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.fields import FIELDS
from sarkad_widgets.table.keeper import Keeper
from sarkad_widgets.table.shelf import Shelf
from sarkad_widgets.table.state import Move, Page, Screen, State, Tab, reduce

T = TypeVar("T")
Press = Callable[["Table", str], None]
TABS: dict[Tab, str] = {"fight": N_("Fight"), "report": N_("Report"), "saved": N_("Saved")}


def _only_on(*pages: Page) -> Callable[[Press], Press]:
    """A press that arrives after its page has gone does nothing."""

    def guard(press: Press) -> Press:
        @wraps(press)
        def guarded(table: "Table", value: str) -> None:
            if table.state.page in pages:
                press(table, value)

        return guarded

    return guard


class Table(Panel):
    """`values` are the fields of the page on show; those of the other pages wait in `state`."""

    TITLE = N_("The arbiter's table")
    GAME: ClassVar[Game]
    SYSTEM: ClassVar[str]
    sample: Callable[[], setup.Plan]

    def __init__(self, **presets: object) -> None:
        self.keeper = Keeper(self, self.SYSTEM)
        tab: Tab = "saved" if presets.get("tab") == "saved" else "fight"
        self.state = State(tab, reporting=report_form.restyled(Reporting(), presets))
        super().__init__(**presets)

    @property
    def record(self) -> Record | None:
        return self.keeper.record

    @property
    def shelf(self) -> Shelf:
        return self.keeper.shelf

    @property
    def _fight(self) -> Fight:
        return self.keeper.open_record.fight

    @property
    def _roster(self) -> Sequence[Fighter]:
        return stored.read_roster(self.store, self.SYSTEM)

    def _move(self, *made: Move) -> None:
        for move in (moves.Type(self.values), *made):
            self.state = reduce(self.state, move, self.record)
        self.values = dict(self.state.typed.get(self.state.page, {}))

    def _follow(self, *then: Move, stay: bool = False) -> None:
        self._move(moves.Follow(tuple(each.name for each in self.keeper.draft), stay), *then)

    def _read(self, ask: Callable[[Form], T]) -> T:
        """What a part of the form holds now. A wrong field refuses the button that asked."""
        form = Form(self.uid, self.values, self.presets)
        answer = ask(form)
        if form.errors:
            raise SarkadError(" ".join(form.errors))
        return answer

    # ---- The browser

    def handle(self, event: Event) -> Reply:
        notice, worked = self.notice, self.storage_works
        reply = super().handle(event)
        # On a phone, the top of the panel is usually out of sight.
        if (self.notice and self.notice is not notice) or (worked and not self.storage_works):
            reply["effects"].append({"focus": [".sk-notices"]})
        return reply

    def _dispatch(self, event: Event) -> None:
        try:
            super()._dispatch(event)
        finally:
            self._follow()

    def memo(self) -> object:
        return self.state.to_json()

    def recall(self, memo: Any) -> None:
        self.state = State.from_json(memo)

    def opened(self, unsaved: dict[str, str | None]) -> None:
        setting_up = self.state.entrants or (self.state.page == "setup" and self.values)
        self.keeper.connect(self.state.fight or ("" if setting_up else None), unsaved)

    def store_changed(self) -> None:
        self.keeper.follow()

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        self.keeper.refused(reason, store)

    def changed(self, name: str) -> None:
        if name == "tab":
            chosen = self.values.pop(name)
            self._move(*(moves.Show(tab) for tab in TABS if tab == chosen))
        elif name == "ambush":
            self._move(moves.Ambush(setup.members(self._sided(), self.values[name])))
        elif name in report_form.SETTINGS and (record := self.record):
            reporting = report_form.restyled(record.reporting, {name: self.values.pop(name)})
            self.keeper.keep(replace(record, reporting=reporting))
        else:
            self.values = entrants.after_typing(self.values, name, self._roster)

    # ---- The view

    def title(self) -> str:
        return self.record.title if self.record else super().title()

    def tools(self) -> Content:
        if not (record := self.record):
            return None
        return (
            button(_("↶ Undo"), "undo", style="sk-quiet", disabled=not record.can_undo),
            button(_("↷ Redo"), "redo", style="sk-quiet", disabled=not record.can_redo),
        )

    def storage_warning(self) -> Content:
        text = _("This browser's storage is full or blocked: the fight is not being saved.")
        return alert(
            tag("p", text), button(_("Download the fight"), "export") if self.record else None
        )

    def view(self, form: Form) -> None:
        record, state = self.record, self.state
        with form.box("div.sk-tabs", tabindex=-1):
            tabs = [Option(k, _(label)) for k, label in TABS.items() if record or k != "report"]
            form.values["tab"] = state.tab
            form.choice("tab", _("Show"), tabs)
        if record and state.tab == "fight":
            screens.show_fight(form, record, state, self._roster, self.rulings)
            return
        with form.box("div.sk-fields", data_key=state.tab):
            if state.tab == "saved":
                report_form.show_shelf(form, self.shelf, record, state.deleting)
            elif record:
                report_form.show_report(form, record)
            else:
                setup.show(form, self.GAME, self._roster, self.keeper.draft, state.ambushers)

    # ---- Setting up

    def _sided(self) -> list[Fighter]:
        return setup.with_sides(Form(self.uid, self.values, {}), self.keeper.draft)

    @_only_on("setup")
    def on_enlist(self, _value: str) -> None:
        draft = self._sided()
        new = self._read(lambda f: entrants.ask_entrants(f, self.GAME, self._roster, draft))
        self.keeper.redraft([*draft, *new])
        self.values = {k: v for k, v in self.values.items() if k not in entrants.ONCE}
        self.focus(".sk-entered")

    @_only_on("setup")
    def on_enlist_roster(self, _value: str) -> None:
        draft = self._sided()
        for fighter in self._roster:
            draft.append(entrants.renamed(fighter, draft))
        self.keeper.redraft(draft)

    @_only_on("setup")
    def on_drop(self, name: str) -> None:
        self.keeper.redraft([each for each in self._sided() if each.name != name])

    def _begin(self, plan: setup.Plan) -> None:
        record = plan._replace(title=self.shelf.free_title(plan.title)).start(self.rulings)
        self.keeper.keep(replace(record, reporting=self.state.reporting._replace(hide=None)))

    @_only_on("setup")
    def on_start(self, _value: str) -> None:
        draft, ambushers = self.keeper.draft, self.state.ambushers
        self._begin(self._read(lambda form: setup.ask_plan(form, self.GAME, draft, ambushers)))
        self.keeper.redraft([])
        self.values = {}
        self.focus(".sk-tabs")

    @_only_on("setup")
    def on_sample(self, _value: str) -> None:
        self._begin(self.sample())

    # ---- Playing

    def _log(self, *entries: Entry, stay: bool = False) -> None:
        """One tap is one entry, so that one undo takes it back."""
        if changes := [entry for entry in entries if entry.steps]:
            self.keeper.keep(self.keeper.open_record.then(overrides.combined(changes)))
        self._follow(stay=stay)
        if not stay:
            self.on_back("")

    def _advance(self, answers: dict[str, str]) -> None:
        state = reduce(self.state, moves.Answer(answers), self.record)
        form = Form(self.uid, self.values, self.presets)
        if entry := screens.ask_turn(form, self.keeper.open_record, state):
            self._log(entry)
        else:
            self._move(moves.Answer(answers))
            self.focus(".sk-question", ".sk-whose")

    @_only_on("turn", "courage")
    def on_play(self, played: str) -> None:
        # A late press names a turn that has already been played.
        if int(played) == self.keeper.open_record.played and not self._fight.over:
            self._advance({})

    def on_answer(self, answer: str) -> None:
        if self.state.answers is not None:
            question, _equals, value = answer.partition("=")
            self._advance({question: value})

    def on_back(self, _value: str) -> None:
        self._move(moves.Back())
        self.focus(".sk-question", ".sk-whose")

    def on_apart(self, side: str) -> None:
        self._move(moves.Back(apart=side))
        self.focus(".sk-question", ".sk-whose")

    def _ask(self, screen: Screen) -> None:
        self._move(screen)
        self.focus(".sk-question")

    def on_screen(self, _value: str) -> None:
        self._ask(Screen("join"))

    def on_edit(self, number: str) -> None:
        self._ask(Screen("edit", int(number)))

    def on_courage(self, side: str) -> None:
        self._ask(Screen("courage", side=side))

    def on_undo(self, _value: str) -> None:
        self.keeper.keep(self.keeper.open_record.undo())
        self._follow(moves.Show("fight"))

    def on_redo(self, _value: str) -> None:
        self.keeper.keep(self.keeper.open_record.redo())
        self._follow(moves.Show("fight"))

    # ---- Overrides

    @_only_on("edit")
    def on_apply(self, _value: str) -> None:
        fight, number = self._fight, self.state.screen.fighter
        values, conditions, healing = self._read(lambda form: editor.ask_edit(form, fight, number))
        entry = overrides.set_values(fight, number, values, conditions)
        self._log(entry, *([overrides.heal(entry.fight, number, healing)] if healing else []))

    @_only_on("edit")
    def on_move(self, by: str) -> None:
        order, number = self._fight.present, self.state.screen.fighter
        place = max(0, order.index(number) + int(by))
        order.remove(number)
        order.insert(place, number)
        self._log(overrides.reorder(self._fight, order), stay=True)

    @_only_on("edit")
    def on_remove(self, _value: str) -> None:
        self._log(overrides.remove(self._fight, self.state.screen.fighter))

    @_only_on("edit")
    def on_dispel(self, _value: str) -> None:
        self._log(overrides.dispel(self._fight, self.state.screen.fighter), stay=True)

    @_only_on("join")
    def on_join(self, _value: str) -> None:
        self._log(*self._read(lambda form: screens.ask_join(form, self._fight, self._roster)))

    def on_rulings(self, _value: str) -> None:
        rulings = self.rulings.under(self._fight.rulings.numbers)
        self._log(overrides.set_rulings(self._fight, rulings), stay=True)

    @_only_on("turn")
    def on_grade(self, _value: str) -> None:
        record, fight, entries = self.keeper.open_record, self._fight, []
        for number, grade in self._read(lambda form: arena_turn.ask_grades(form, record)).items():
            entries.append(overrides.set_values(fight, number, {"grade": grade}))
            fight = entries[-1].fight
        self._log(*entries, stay=True)

    # ---- Saved fights

    def on_rename(self, _value: str) -> None:
        record = self.keeper.open_record
        title = self._read(lambda form: report_form.ask_title(form, self.shelf, record))
        self.keeper.keep(replace(record, title=title))
        self.values.pop("title", None)

    def on_open(self, id_: str) -> None:
        self.keeper.open(id_)
        self._follow(moves.Show("fight"))

    def on_import(self, content: bytes) -> None:
        self.keeper.open_file(content)
        self._follow(moves.Show("fight"))

    def on_new(self, _value: str) -> None:
        self.keeper.close()
        self._follow(moves.Show("fight"))
        self.focus(".sk-tabs")

    def on_deleting(self, id_: str) -> None:
        self._move(moves.AskToDelete(id_))

    def on_delete(self, id_: str) -> None:
        self.keeper.delete(id_)
        self._follow(moves.AskToDelete(""), moves.Show("saved"))

    def on_export(self, _value: str) -> None:
        self.keeper.export()

    def on_csv(self, _value: str) -> None:
        self.download(self.keeper.file_name(".csv"), log_csv(self.keeper.open_record.history))


def _watches(system: str) -> tuple[str, ...]:
    return stored.RULINGS, *(
        f"{key}.{system}" for key in (stored.ROSTER, "draft", "table", "fight")
    )


class SarkadTable(Table):
    """Runs a whole Sarkad fight."""

    FIELDS = FIELDS
    GAME, SYSTEM = SARKAD, SARKAD.key
    sample = staticmethod(setup.sample_ambush)
    WATCHES = _watches(SYSTEM)


class ArenaTable(Table):
    """Runs a whole Arena fight, through to its rewards."""

    FIELDS = FIELDS
    GAME, SYSTEM = ARENA, ARENA.key
    sample = staticmethod(setup.sample_duel)
    WATCHES = _watches(SYSTEM)
