"""The table: its state, its keeper, and what its buttons may do with them."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from sarkad import SarkadError, overrides
from sarkad.core.catalogue import N_, _
from sarkad.games import ARENA, SARKAD, Game
from sarkad.log import Entry, Fight, Fighter
from sarkad.record import Record, Reporting
from sarkad_widgets.forms.backup import Backups
from sarkad_widgets.forms.changing import refusal
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.events import Changes, Event, Reply
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.archive import ArchivedError
from sarkad_widgets.storage.copies import Write
from sarkad_widgets.storage.fights import SavedFights
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.bookkeeper import Bookkeeper
from sarkad_widgets.table.buttons import (
    campaigning,
    correcting,
    crowding,
    filing,
    narrating,
    overriding,
    playing,
    pressed_in,
    reporting,
    setting_up,
    sharing,
)
from sarkad_widgets.table.fields import FIELDS
from sarkad_widgets.table.fight import tab as screens
from sarkad_widgets.table.log import journal
from sarkad_widgets.table.open_fight import Keeper
from sarkad_widgets.table.players import address, audience
from sarkad_widgets.table.players import tab as players_tab
from sarkad_widgets.table.players.sharing import Liaison
from sarkad_widgets.table.report import tab as report_form
from sarkad_widgets.table.saved import tab as saved
from sarkad_widgets.table.setup import entrants, party
from sarkad_widgets.table.setup import tab as setup
from sarkad_widgets.table.state import Move, Screen, State, Tab, reduce
from sarkad_widgets.table.turn import belongings
from sarkad_widgets.table.turn import tactic as crowd

T = TypeVar("T")
TABS: dict[Tab, str] = {
    "fight": N_("Fight"),
    "log": N_("Log"),
    "report": N_("Report"),
    "players": N_("Players"),
    "saved": N_("Saved"),
}


@pressed_in(narrating, reporting, sharing)
@pressed_in(setting_up, campaigning, playing, crowding, correcting, overriding, filing)
class Table(Backups):
    """`values` are the fields of the page on show; those of the other pages wait in `state`."""

    TITLE = N_("The arbiter's table")
    FETCHES_FIGHTS = True
    GAME: ClassVar[Game]
    SYSTEM: ClassVar[str]
    sample: Callable[[], setup.Plan]

    def __init__(self, **presets: object) -> None:
        self.keeper = Keeper(self, self.SYSTEM)
        self.books = Bookkeeper(self, self.keeper)
        # In case the browser refuses the last press's change: what it replaced, the fight that
        # was put away with it, and the id of the one that it deleted.
        self._replaced: Changes = {}
        self.leaving: Record | None = None
        self.deleting = ""
        self.liaison = Liaison(self)
        tab: Tab = "saved" if presets.get("tab") == "saved" else "fight"
        self.state = State(tab, reporting=report_form.restyled(Reporting(), presets))
        super().__init__(**presets)

    @property
    def record(self) -> Record | None:
        return self.keeper.record

    @property
    def shelf(self) -> SavedFights:
        return self.keeper.shelf

    @property
    def fight(self) -> Fight:
        return self.keeper.open_record.fight

    @property
    def staged(self) -> Record:
        """What the turn is played on: the fight, with any spare that a player proposed in hand."""
        fields = self.values if self.state.page == "turn" else {}
        return belongings.drawn(self.keeper.open_record, fields)

    @property
    def roster(self) -> Sequence[Fighter]:
        return stored.ROSTER.get(self.store, self.SYSTEM)

    # ---- For the buttons

    def move(self, *made: Move) -> None:
        for move in (moves.Type(self.values), *made):
            self.state = reduce(self.state, move, self.record)
        self.values = dict(self.state.typed.get(self.state.page, {}))

    def follow(self, *then: Move, stay: bool = False) -> None:
        self.move(moves.Follow(tuple(each.name for each in self.keeper.draft), stay), *then)

    def read(self, ask: Callable[[Form], T]) -> T:
        """What a part of the form holds now. A wrong field refuses the button that asked."""
        form = Form(self.uid, self.values, self.presets)
        answer = ask(form)
        if form.errors:
            raise SarkadError(" ".join(form.errors))
        return answer

    def sided(self) -> list[Fighter]:
        return setup.with_sides(Form(self.uid, self.values, {}), self.keeper.draft)

    def plan(self) -> setup.Plan:
        given = self.keeper.draft, self.state.ambushers, self.keeper.party
        return self.read(lambda form: setup.ask_plan(form, self.GAME, *given))

    def begin(self, plan: setup.Plan) -> None:
        record = plan._replace(title=self.shelf.free_title(plan.title)).start(self.rulings)
        self.keeper.keep(reporting.begun(self, record))
        self.focus(".sk-question", ".sk-whose")

    def enter(self, *entries: Entry, stay: bool = False, after: Record | None = None) -> None:
        """What one tap did, and the creatures' turns that follow a turn: one undo takes it back."""
        if changes := [entry for entry in entries if entry.steps]:
            record = (after or self.keeper.open_record).then(overrides.combined(changes))
            if record.crowd.playing and record.last.what != "override":
                record = crowd.play_on(record, self.state.apart, follows=True)
            self.keeper.keep(record)
        self.follow(stay=stay)
        if not stay:
            playing.on_back(self, "")

    def ask(self, screen: Screen) -> None:
        self.move(screen)
        self.focus(".sk-question")

    # ---- The browser

    def handle(self, event: Event) -> Reply:
        notice, worked = self.notice, self.storage_works
        reply = super().handle(event)
        # On a phone, the top of the panel is usually out of sight.
        if (self.notice and self.notice is not notice) or (worked and not self.storage_works):
            reply["effects"].append({"focus": [".sk-notices"]})
        return reply

    def _dispatch(self, event: Event) -> None:
        if event["type"] in ("press", "file"):
            self._replaced, self.leaving, self.deleting = {}, None, ""
        try:
            if self.liaison.admits(event):
                super()._dispatch(event)
        finally:
            # An event that will be sent again must find the table as it was.
            if not isinstance(sys.exception(), ArchivedError):
                self.follow()
                self.liaison.follow(event)

    def memo(self) -> object:
        return self.state.to_json() | {"audience": self.liaison.audience.to_json()}

    def recall(self, memo: Any) -> None:
        kept = dict(memo) if isinstance(memo, dict) else {}
        self.liaison.audience = audience.Audience.from_json(kept.pop("audience", None))
        self.state = State.from_json(kept)

    def opened(self, unsaved: dict[str, str | None]) -> None:
        setting_up = self.state.entrants or (self.state.page == "setup" and self.values)
        self.keeper.connect(self.state.fight or ("" if setting_up else None), unsaved)

    def store_changed(self) -> None:
        self.keeper.follow()

    def follows(self, touched: str) -> bool:
        return touched.endswith(f"/{self.SYSTEM}")

    def write(self, made: Write) -> None:
        self._replaced = {key: self.store.get(key) for key in made.changes}
        super().write(made)
        self.keeper.follow(quietly=True)

    def on_merged(self, failure: str) -> None:
        super().on_merged(failure)
        if self.record and self.shelf.key(self.record.id) not in self.store:
            self.keeper.deleted(self.record.id)

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        """A change is never held back, unlike the fight that is being played."""
        if not self._replaced:
            self.keeper.refused(reason, store)
            return
        shared = stored.UNDO, *stored.campaign_keys(self.SYSTEM)
        held = self.store | self._replaced | {key: store.get(key) for key in shared}
        self.store = {key: text for key, text in held.items() if text is not None}
        self._replaced = {}
        if self.leaving and (self.deleting or not self.books.has_written(self.leaving)):
            self.keeper.connect(self.leaving.id, {})
        self.keeper.follow(quietly=True)
        self.notice = alert(str(refusal(reason)))
        if self.deleting and reason == "storage":
            self.follow(moves.AskToDelete(self.deleting), moves.Show("saved"))
            self.notice = alert(
                _("Storage is too full to keep an undo. You can delete it for good.")
            )

    def unstored(self, store: Mapping[str, str]) -> dict[str, str | None]:
        unsaved = self.record and not self.storage_works
        return SavedFights(store, self.SYSTEM).put(self.keeper.open_record) if unsaved else {}

    def changed(self, name: str) -> None:
        if name == "tab":
            chosen = self.values.pop(name)
            self.move(*(moves.Show(tab) for tab in TABS if tab == chosen))
        elif name.startswith(crowd.PREFIX) and (record := self.record):
            settled = crowd.resettled(record, name, self.values.pop(name))
            self.keeper.keep(replace(record, crowd=settled))
            if self.state.page == "turn":  # a courage test keeps its dice
                self.move(moves.Back())
        elif name.startswith(party.FIELD):
            setting_up.party_changed(self, name)
        elif name == "ambush":
            self.move(moves.Ambush(setup.members(self.sided(), self.values[name])))
        elif reporting.owns(name) and (record := self.record):
            reporting.changed(self, record, name)
        else:
            self.values = entrants.after_typing(self.values, name, self.roster)

    # ---- The view

    def title(self) -> str:
        return self.record.title if self.record else super().title()

    def tools(self) -> Content:
        if self.proposal or not (record := self.record):
            return None
        return [
            button(
                sign,
                name,
                style="sk-quiet",
                aria_label=label,
                title=label,
                disabled=not able,
                data_repeats=True,
            )
            for sign, name, label, able in (
                ("↶", "undo", _("Undo"), record.can_undo),
                ("↷", "redo", _("Redo"), record.can_redo),
            )
        ]

    def storage_warning(self) -> Content:
        text = _("This browser's storage is full or blocked: the fight is not being saved.")
        return alert(
            tag("p", text), button(_("Download the fight"), "export") if self.record else None
        )

    def _frame(self, form: Form) -> Content:
        """`view` draws the title and the notices, since they share the screen with the turn."""
        return form.html()

    def view(self, form: Form) -> None:
        record = None if self.proposal else self.record
        whole = bool(record and screens.is_playing(record, self.state))
        with form.box("div.sk-screen", self._top(), data_open=bool(record), data_whole=whole):
            around = self._show_proposal(form) if self.proposal else self._show_tab(form)
        form.add(around)

    def _show_proposal(self, form: Form) -> Content:
        with form.box("div.sk-fields", data_key="proposal"):
            self.show_proposal(form)
        return None

    def _show_tab(self, form: Form) -> Content:
        record, state = self.record, self.state
        shared, said = self.liaison.sharing, self.liaison.said
        proposed = said.has_offers and state.page != "turn"
        with form.box("div.sk-tabs", tabindex=-1, data_sharing=shared, data_proposed=proposed):
            tabs = [Option(k, _(TABS[k])) for k in TABS if record or k not in moves.OF_A_FIGHT]
            form.values["tab"] = state.tab
            form.choice("tab", _("Show"), tabs)
        proposals = players_tab.proposed(self) if record else None
        if record and state.tab == "fight":
            playing = screens.is_playing(record, state)
            asking = players_tab.ask_defence_button(self) if shared and playing else None
            campaign = self.roster, self.rulings, self.books
            return screens.show_fight(form, record, state, *campaign, proposals, asking)
        with form.box("div.sk-fields", proposals, data_key=state.tab):
            if state.tab == "saved":
                controls = self.backup_controls(), self.undo_line()
                saved.show(form, self.shelf, record, state.deleting, controls)
            elif record and state.tab == "log":
                journal.show_tab(form, record, state.log_page)
            elif record and state.tab == "players":
                players_tab.show(form, self)
            elif record:
                report_form.show_report(form, self)
            else:
                setup.show(form, self.GAME, self.roster, self.books, state.ambushers)
        return None


def _watches(system: str) -> tuple[str, ...]:
    return (
        stored.RULINGS.prefix,
        stored.BACKUP,
        stored.UNDO,
        stored.TRAILS.key(system),
        audience.key(system),
        address.KEY,
        *(
            f"{key}.{system}"
            for key in (
                stored.ROSTER.prefix,
                stored.ACCOUNTS.prefix,
                "encounters",
                "draft",
                "table",
                "fight",
            )
        ),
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
