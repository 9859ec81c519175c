"""The table as a panel: its tabs, and what it does around each of the browser's events."""

import sys
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple

from sarkad.core.catalogue import N_, _
from sarkad.games import ARENA, SARKAD, Game
from sarkad.record import Record, Reporting
from sarkad_widgets.forms.backup import Backups
from sarkad_widgets.forms.changing import refusal
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.events import Changes, Event, Reply
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Fields
from sarkad_widgets.kit.results import alert
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.archive import AwayError
from sarkad_widgets.storage.copies import Write
from sarkad_widgets.storage.fights import SavedFights
from sarkad_widgets.table.context import Context, change, press
from sarkad_widgets.table.fight import tab as fight
from sarkad_widgets.table.log import journal
from sarkad_widgets.table.players import address, audience, offers
from sarkad_widgets.table.players import tab as players
from sarkad_widgets.table.players.sharing import Sharing
from sarkad_widgets.table.report import tab as report
from sarkad_widgets.table.saved import tab as saved
from sarkad_widgets.table.setup import draft
from sarkad_widgets.table.setup import tab as setup
from sarkad_widgets.table.state import State
from sarkad_widgets.table.turn import flow


class Tab(NamedTuple):
    label: str
    show: Callable[[Form, Context], None]
    keywords: Fields
    needs_fight: bool = True


TABS = {
    # Once a fight is open, `fight.show` takes the set-up's place.
    "fight": Tab(N_("Fight"), setup.show, {**setup.KEYWORDS, **fight.KEYWORDS}, needs_fight=False),
    "log": Tab(N_("Log"), journal.show, {}),
    "report": Tab(N_("Report"), report.show, report.KEYWORDS),
    "players": Tab(N_("Players"), players.show, players.KEYWORDS),
    "saved": Tab(N_("Saved"), saved.show, saved.KEYWORDS, needs_fight=False),
}
FIELDS = {"tab": tuple(TABS), **{k: v for tab in TABS.values() for k, v in tab.keywords.items()}}


class TablePanel(Backups):
    TITLE = N_("The arbiter's table")
    FETCHES_FIGHTS = True
    GAME: ClassVar[Game]

    def __init__(self, **presets: object) -> None:
        tab = "saved" if presets.get("tab") == "saved" else "fight"
        state = State(tab, reporting=report.restyled(Reporting(), presets))
        self.table = Context(self, self.GAME, state)
        self.open_fight, self.sharing = self.table.open_fight, self.table.own(Sharing)
        self._replaced: Changes = {}  # by the last press's change, in case the browser refuses it
        super().__init__(**presets)

    @property
    def record(self) -> Record | None:
        return self.open_fight.record

    @property
    def values(self) -> dict[str, str]:
        return self.table.values

    @values.setter
    def values(self, values: dict[str, str]) -> None:
        self.table.values = values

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
            if self.sharing.admits(event):
                super()._dispatch(event)
        finally:
            # An event that will be sent again must find the table as it was.
            if not isinstance(sys.exception(), AwayError):
                draft.follow(self.table)
                flow.follow(self.table)
                self.sharing.follow(event)

    def pressed(self, name: str, value: str | bytes) -> None:
        self._replaced, self.table.if_refused = {}, None
        if not press(self.table, name, value):
            super().pressed(name, value)

    def changed(self, name: str) -> None:
        if name != "tab":
            change(self.table, name)
        elif (tab := self.values.pop(name)) in TABS:
            self.table.state.tab = tab if tab in self._tabs() else "fight"

    def memo(self) -> object:
        return vars(self.table.state) | {
            "audience": audience.FORMAT.document(self.sharing.audience)
        }

    def recall(self, memo: Any) -> None:
        kept = memo if isinstance(memo, dict) else {}
        self.sharing.audience = audience.Audience.recalled(kept.get("audience"))
        latest, self.table.state = self.values, State.from_json(kept)
        self.values = latest
        if self.table.state.tab not in TABS:
            self.table.state.tab = "fight"

    def opened(self, unsaved: Changes) -> None:
        state = self.table.state
        typed = state.fields("setup")
        setting_up = draft.NAMES in typed or (state.page == "setup" and typed)
        self.open_fight.connect(state.fight or ("" if setting_up else None), unsaved)

    # ---- Storage

    def store_changed(self) -> None:
        self.open_fight.follow()

    def follows(self, touched: str) -> bool:
        return touched.endswith(f"/{self.GAME.key}")

    def write(self, made: Write) -> None:
        self._replaced = {key: self.store.get(key) for key in made.changes}
        super().write(made)
        self.open_fight.follow(quietly=True)

    def on_merged(self, failure: str) -> None:
        super().on_merged(failure)
        if self.record and self.open_fight.saved.key(self.record.id) not in self.store:
            self.open_fight.deleted(self.record.id)

    def save_failed(self, reason: str, store: dict[str, str]) -> None:
        """A change is never held back, unlike the fight that is being played."""
        if not self._replaced:
            self.open_fight.refused(reason, store)
            return
        shared = stored.UNDO, *stored.campaign_keys(self.GAME.key)
        held = self._replaced | {key: store.get(key) for key in shared}
        self.store = stored.with_changes(self.store, held)
        self._replaced = {}
        self.open_fight.follow(quietly=True)
        self.notice = alert(str(refusal(reason)))
        if self.table.if_refused:
            self.table.if_refused(reason)

    def unstored(self, store: Mapping[str, str]) -> Changes:
        unsaved = None if self.storage_works else self.record
        return SavedFights(store, self.GAME.key).put(unsaved) if unsaved else {}

    def storage_warning(self) -> Content:
        text = _("This browser's storage is full or blocked: the fight is not being saved.")
        download = button(_("Download the fight"), "export") if self.record else None
        return alert(tag("p", text), download)

    # ---- The view

    def title(self) -> str:
        return self.record.title if self.record else super().title()

    def tools(self) -> Content:
        return flow.undo_buttons(self.record) if self.record and not self.proposal else None

    def _frame(self, form: Form) -> Content:
        """`view` draws the title and the notices, since they share the screen with the turn."""
        return form.html()

    def view(self, form: Form) -> None:
        is_open, around = bool(self.record and not self.proposal), None
        whole = is_open and fight.is_playing(self.table)
        with form.box("div.sk-screen", self._top(), data_open=is_open, data_whole=whole):
            with form.box("div.sk-fields", data_key="proposal"):
                self.show_proposal(form)
            if not self.proposal:
                around = self._show_tab(form)
        form.add(around)

    def _tabs(self) -> list[str]:
        return [key for key, tab in TABS.items() if self.record or not tab.needs_fight]

    def _show_tab(self, form: Form) -> Content:
        table, shared = self.table, self.sharing.is_on
        proposed = self.sharing.said.has_offers and table.state.page != "turn"
        with form.box("div.sk-tabs", tabindex=-1, data_sharing=shared, data_proposed=proposed):
            form.values["tab"] = table.state.tab
            tab = form.choice("tab", _("Show"), [Option(k, _(TABS[k].label)) for k in self._tabs()])
        if self.record and tab == "fight":
            return fight.show(form, table)
        with form.box("div.sk-fields", offers.show(table) if self.record else None, data_key=tab):
            TABS[tab].show(form, table)
        return None


def _watches(game: Game) -> tuple[str, ...]:
    own = (f"{key}.{game.key}" for key in ("draft", "table", "fight"))
    shared = stored.RULINGS.prefix, stored.BACKUP, stored.UNDO, address.PUBLISHED.prefix
    return *shared, *stored.campaign_keys(game.key), audience.AUDIENCE.key(game.key), *own


class SarkadTable(TablePanel):
    """Runs a whole Sarkad fight."""

    GAME, FIELDS, WATCHES = SARKAD, FIELDS, _watches(SARKAD)


class ArenaTable(TablePanel):
    """Runs a whole Arena fight, through to its rewards."""

    GAME, FIELDS, WATCHES = ARENA, FIELDS, _watches(ARENA)
