"""A panel: typed values in, HTML out. Python does all the work; the browser only relays."""

import base64
import itertools
import json
import sys
from contextlib import ExitStack
from datetime import date, datetime
from typing import Any, ClassVar

from sarkad import Rulings, SarkadError, speaking
from sarkad.core.catalogue import _
from sarkad.core.dice import SIDES, Dice
from sarkad_widgets import house, settings
from sarkad_widgets.kit import edition
from sarkad_widgets.kit.background import PRESS, Background
from sarkad_widgets.kit.events import Changes, Effect, Event, Failure, Reply
from sarkad_widgets.kit.form import SEARCH, Form, Pickers
from sarkad_widgets.kit.html import Content, join, tag
from sarkad_widgets.kit.presets import Fields, as_typed
from sarkad_widgets.kit.results import alert, without_links
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.archive import HEADER, AwayError

if sys.platform != "emscripten":
    from sarkad_widgets.kit.host import Host
elif "ipywidgets" in sys.modules:
    from sarkad_widgets.kit.widget import PanelWidget as Host
else:

    class Host:
        """A static site's worker calls `handle` itself, and is spared loading ipywidgets."""

        def _answered(self, event: Event, reply: Reply) -> None:
            pass


# A phone names a download after its type. `mimetypes` would depend on the machine.
MEDIA_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_serial = itertools.count(1)


class Panel(Host):
    """Subclasses write `view`, and an `on_<name>` method for each button."""

    TITLE: ClassVar[str]
    # The names that `presets` and `set` take. A class that lists none of its own takes any.
    FIELDS: ClassVar[Fields]
    # Prefixes of the keys in the browser's storage that this panel follows.
    WATCHES: ClassVar[tuple[str, ...]] = (stored.RULINGS.prefix, stored.ROSTER.prefix)
    # Whether it raises `AwayError` for a saved fight's entries, or expects them all on opening.
    FETCHES_FIGHTS: ClassVar[bool] = False

    def __init__(self, **presets: object) -> None:
        """`presets` are the values that fields open with, by field name."""
        self._class = type(self)  # anywidget is about to swap it for a subclass of its own
        super().__init__()
        self.lang = edition.current()
        self.uid = f"panel-{next(_serial)}"
        self.page: str | None = None  # the address of the page, which JupyterLab does not have
        self.html = ""
        self.presets = self._as_fields(presets)
        self.values: dict[str, str] = {}
        self.store: dict[str, str] = {}
        self.default_rulings = house.rulings()
        self.effects: list[Effect] = []
        self.notice: Content = None
        self.storage_works = True
        self.background = Background()
        self.pickers = Pickers()
        self._reader_time = ""
        self._event_parts: list[str] = []
        self.handle({"type": "draw"})
        self.preview, self.watches = self.html, list(self.WATCHES)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    @property
    def rulings(self) -> Rulings:
        return stored.read_rulings(self.store, self.default_rulings)

    @property
    def now(self) -> str:
        """The reader's time at the last event, in ISO 8601 with its offset."""
        return self._reader_time or datetime.now().astimezone().isoformat(timespec="milliseconds")

    @property
    def today(self) -> date:
        return date.fromisoformat(self.now[:10])

    def _as_fields(self, values: dict[str, object]) -> dict[str, str]:
        """Values given from Python, as the text of fields."""
        return as_typed(self._class, values, self.html)

    def set(self, **values: object) -> None:
        """Type into fields, from Python."""
        for name, value in self._as_fields(values).items():
            self.handle({"type": "set", "name": name, "value": value})

    def press(self, name: str, value: object = "") -> Reply:
        """Press a button, from Python."""
        return self.handle({"type": "press", "name": name, "value": str(value)})

    def finish(self) -> None:
        """Do the long work that the panel is waiting for, from Python."""
        while self.background.due:
            self.press(PRESS)

    def handle(self, event: Event) -> Reply:
        """The one place where errors are caught: left to ipywidgets, they would show nothing."""
        self.effects = []
        self._reader_time = event.get("now", self._reader_time)
        working = event["type"] == "press" and event["name"] == PRESS
        if working or event["type"] == "open":
            self.background.called = False
        with speaking(self.lang), ExitStack() as during:
            try:
                # Once: in JupyterLab, each asking reads the book's folder.
                during.enter_context(settings.using(settings.current()))
                if working and not self.background.advance():
                    return self._reply(event)
                self._dispatch({"type": "draw"} if working else event)
            except AwayError as away:
                self.effects.append({"fetch": away.keys, "again": True})
            except Exception as error:
                self.notice = self._explain(error)
                if working:
                    self.background.stop()  # or it would fail again, for ever
            self.background.new_drawing()
            form = Form(self.uid, self.values, self.presets, self.background, self.pickers)
            try:
                self.view(form)
            except AwayError as away:
                if not any("fetch" in effect for effect in self.effects):
                    self.effects.append({"fetch": away.keys, "again": False})
            except Exception as error:
                form.add(self._explain(error))
            self.html = without_links(str(self._frame(form)), settings.current().left_out)
        return self._reply(event)

    def _reply(self, event: Event) -> Reply:
        # One call at a time: with two, every reply would be out of date, and none be drawn.
        if self.background.due and not self.background.called and "seq" in event:
            self.background.called = True
            self.call_back(PRESS, "")
        reply: Reply = {
            "seq": event.get("seq"),
            "html": self.html,
            "values": self.values,
            "memo": self.memo(),
            "effects": self.effects,
        }
        self._answered(event, reply)
        return reply

    def _explain(self, error: Exception) -> Content:
        if isinstance(error, SarkadError):
            return alert(str(error))
        sys.excepthook(type(error), error, error.__traceback__)
        return alert(_("Something went wrong here. What you entered is kept."))

    def _dispatch(self, event: Event) -> None:
        for key, line in (event.get("fetched") or {}).items():
            self.store.setdefault(key, line)
        if event["type"] == "set" and event["name"].startswith(SEARCH):
            self.pickers.searches[event["name"].removeprefix(SEARCH)] = event["value"]
            return
        if event["type"] in ("set", "press", "file"):
            self.notice = None
        if event["type"] == "open":
            self.uid = event.get("uid") or self.uid
            self.page = event.get("page")
            # Only once a reader has it: in a worked example, it keeps the book's switches.
            self.default_rulings = settings.current().switches.under(self.default_rulings)
            self.store = {**(event.get("store") or {}), **(event.get("fetched") or {})}
            self._await_fights(event)
            if (values := event.get("values")) is not None:
                self.values = {k: v for k, v in values.items() if not k.startswith(SEARCH)}
            if event.get("memo") is not None:
                self.recall(event["memo"])
            self.opened(event.get("unsaved") or {})
        elif event["type"] == "set":
            self._enter(event["name"], event["value"])
        elif event["type"] == "press":
            self.pickers.searches.clear()
            self.pressed(event["name"], event.get("value", ""))
        elif event["type"] == "file":
            self.pressed(event["name"], base64.b64decode(event["base64"]))
        elif event["type"] == "saved":
            self.storage_works = True
        elif event["type"] == "store":
            self._remember(event["changes"])
            self.store_changed()
        elif event["type"] == "store-failed":
            self.save_failed(event["reason"], event.get("store") or {})
        elif event["type"] == "part":
            self._event_parts = (
                [event["text"]] if event["first"] else [*self._event_parts, event["text"]]
            )
            if event["last"]:
                text, self._event_parts = "".join(self._event_parts), []
                self._dispatch(json.loads(text))

    def _enter(self, name: str, value: str) -> None:
        self.values[name] = value
        if fill := self.pickers.fills.get(name):
            self.values.update(fill(value))
        self.changed(name)

    def _await_fights(self, opening: Event) -> None:
        if self.FETCHES_FIGHTS or opening.get("fetched") is not None:
            return
        headers = [key for key in self.store if HEADER.fullmatch(key)]
        if away := [key for key in headers if f"{key}.0" not in self.store]:
            raise AwayError(*away)

    def _frame(self, form: Form) -> Content:
        return join(self._top(), form.html())

    def _top(self) -> Content:
        header = tag("header.sk-title", tag("strong", self.title()), self.tools())
        warning = None if self.storage_works else self.storage_warning()
        notices = tag("div.sk-notices", warning, self.notice, self.reminder(), aria_live="polite")
        return header, notices

    def _remember(self, changes: Changes) -> None:
        for key, value in changes.items():
            if value is None:
                self.store.pop(key, None)
                if HEADER.fullmatch(key):  # a fight's entries go with its header
                    for entry in [each for each in self.store if each.startswith(f"{key}.")]:
                        del self.store[entry]
            else:
                self.store[key] = value

    def save(self, changes: Changes, expect: tuple[str, ...] = ()) -> None:
        """Write to the browser, all or nothing, unless another tab changed a key in `expect`."""
        before = {key: self.store.get(key) for key in expect}
        self.effects.append({"save": changes, "expect": before})
        self._remember(changes)

    def call_back(self, name: str, value: str) -> None:
        """Have the browser press `name` next: long work goes in slices, with input in between."""
        self.effects.append({"press": name, "value": value})

    def focus(self, *selectors: str) -> None:
        """Go to the first of these that is drawn, for when what had the focus may have gone."""
        self.effects.append({"focus": selectors})

    def download(self, name: str, content: bytes) -> None:
        kind = MEDIA_TYPES.get(name.rpartition(".")[2].lower(), "application/octet-stream")
        encoded = base64.b64encode(content).decode()
        self.effects.append({"download": name, "type": kind, "base64": encoded})

    def upload(self, name: str, content: bytes) -> Reply:
        """Choose a file, from Python."""
        encoded = base64.b64encode(content).decode()
        return self.handle({"type": "file", "name": name, "base64": encoded})

    def forget(self, *prefixes: str, but: tuple[str, ...] = ()) -> None:
        """Put the fields whose names start with any of `prefixes` back as they opened."""
        self.values = {
            k: v for k, v in self.values.items() if k in but or not k.startswith(prefixes)
        }

    def on_stop(self, stopping: str) -> None:
        self.background.stop(stopping == "1")
        self.focus("[data-press=stop]")

    def on_match(self, found: str) -> None:
        """A search has `found` this `field=key`."""
        name, _is, key = found.partition("=")
        self._enter(name, key)
        self.focus(f'[name="{name}"]')

    def on_roll(self, field: str) -> None:
        """`field` is `die_<name>`, with `-<index>` if there is one for each fighter."""
        name = field.removeprefix("die_").partition("-")[0]
        if name in SIDES:
            self.values[field] = str(Dice().roll(name))

    def view(self, form: Form) -> None:
        raise NotImplementedError

    def title(self) -> str:
        return _(self.TITLE)

    def tools(self) -> Content:
        """Buttons for the title bar."""
        return None

    def reminder(self) -> Content:
        """What stays under the notices."""
        return None

    def memo(self) -> object:
        """What the panel must remember besides its fields, as JSON."""
        return None

    def recall(self, memo: Any) -> None:
        """Take back what `memo` gave, before `opened`."""

    def opened(self, unsaved: Changes) -> None:
        """The browser has connected and filled `store`. It had failed to write `unsaved`."""
        if unsaved:
            self.save(unsaved)

    def pressed(self, name: str, value: str | bytes) -> None:
        getattr(self, "on_" + name.replace("-", "_"))(value)

    def changed(self, name: str) -> None:
        """The reader has changed the field `name`."""

    def store_changed(self) -> None:
        """Another panel or another tab has written to `store`."""

    def save_failed(self, reason: Failure, store: dict[str, str]) -> None:
        """`store` is what is really kept."""
        self.storage_works = False

    def storage_warning(self) -> Content:
        return alert(_("This browser's storage is full or blocked: changes last until you leave."))
