"""Tabs on one storage, relaying a panel's effects as `panel.js` does."""

import base64
import json

from sarkad_widgets.kit import edition
from sarkad_widgets.storage.archive import HEADER, LOST
from sarkad_widgets.table import ArenaTable, SarkadTable
from widgets.panels import soup, text

TABLES = {"sarkad": SarkadTable, "arena": ArenaTable}


def _file(name, content):
    return {"type": "file", "name": name, "base64": base64.b64encode(content).decode()}


class Storage:
    """`room` is how many characters fit. News of a write waits until a tab listens."""

    def __init__(self, room=float("inf")):
        self.kept, self.room, self.tabs = {}, room, []

    @property
    def used(self):
        return sum(map(len, self.kept.values()))

    def entries(self, headers):
        return {key: text for key, text in self.kept.items() if key.rpartition(".")[0] in headers}

    def read(self, beside=()):
        """As the browser gives it: without fights' entries, but for those `beside`."""
        entries = {key for key in self.kept if HEADER.fullmatch(key.rpartition(".")[0])}
        return {k: v for k, v in self.kept.items() if k not in entries} | self.entries(beside)

    def write(self, changes, expect, writer):
        if any(self.kept.get(key) != value for key, value in expect.items()):
            return "conflict"
        before = self.kept
        deleted = [key for key, value in changes.items() if value is None and HEADER.fullmatch(key)]
        changes = changes | dict.fromkeys(self.entries(deleted))
        self.kept = {key: value for key, value in (before | changes).items() if value is not None}
        if self.used > self.room:
            self.kept = before
            return "storage"
        for tab in self.tabs:
            if tab is not writer:
                tab.news += [{k: v} for k, v in changes.items() if before.get(k) != v]
        return None


class Tab:
    def __init__(self, system="sarkad", storage=None, lang="en", panel=None):
        self.new_panel = panel or TABLES[system]
        self.system, self.storage, self.lang = system, storage or Storage(), lang
        self.storage.tabs.append(self)
        self.downloads, self.views, self.verdicts = [], [], []
        self.page = f"http://book.test/{lang}/table-{system}.html" if panel is None else None
        self.reopen()

    def reopen(self):
        """The tab is closed, and another opened."""
        self.values = self.memo = None
        self.reload()

    def reload(self):
        self.unsaved = None
        self.new_kernel()

    def new_kernel(self):
        with edition.running(self.lang):
            self.panel = self.new_panel()
        self.news = []
        kept = {"values": self.values, "memo": self.memo, "unsaved": self.unsaved}
        self.send({"type": "open", "store": self.storage.read(), "page": self.page, **kept})

    def send(self, *events):
        """Several events at once are all handled before the browser carries out any effect."""
        replies = [self.panel.handle(event) for event in events]
        answers = [
            self._fetched(effect["fetch"], event if effect["again"] else {"type": "draw"})
            for event, reply in zip(events, replies, strict=True)
            for effect in reply["effects"]
            if "fetch" in effect
        ]
        if not answers:
            self.values = dict(replies[-1]["values"])
            self.memo = json.loads(json.dumps(replies[-1]["memo"]))
        for effect in (effect for reply in replies for effect in reply["effects"]):
            if "download" in effect:
                self.downloads.append(base64.b64decode(effect["base64"]))
            if effect.get("press") == "restore-more":
                answers.append({"type": "press", "name": effect["press"], "value": effect["value"]})
            if "share" in effect:
                self.views.append(effect["share"]["view"])
            if "verdict" in effect:
                self.verdicts.append(effect["verdict"])
            if "gather" in effect:
                answers.append(self._gathered(effect))
            if "merge" in effect:
                answers += self._merged(effect)
            if "save" in effect:
                if reason := self.storage.write(effect["save"], effect["expect"], self):
                    store = self.storage.read(effect["expect"])
                    answers.append({"type": "store-failed", "reason": reason, "store": store})
                elif self.unsaved:
                    answers.append({"type": "saved"})
                self.unsaved = effect["save"] if reason == "storage" else None
        if answers:
            self.send(*answers)
        return self

    def _fetched(self, keys, event):
        found = self.storage.entries({".".join(key.split(".")[:3]) for key in keys})
        lost = {key: LOST for key in keys if not HEADER.fullmatch(key)}
        return {**event, "fetched": lost | found}

    def _gathered(self, effect):
        store = {k: v for k, v in self.storage.kept.items() if k.startswith(effect["gather"])}
        content = json.dumps({"store": store, "unsaved": self.unsaved or {}, "reached": True})
        return _file(effect["name"], content.encode())

    def _merged(self, effect):
        fights = effect["fights"].items()
        entries = {f"{key}.{n}": line for key, lines in fights for n, line in enumerate(lines)}
        reason = self.storage.write(entries | effect["merge"], effect["expect"], self)
        news = [] if reason else [{"type": "store", "changes": effect["merge"]}]
        told = {"type": "press", "name": effect["name"], "value": reason or ""}
        return [*news, told] if effect["name"] else news

    def heard(self):
        news, self.news = self.news, []
        return [{"type": "store", "changes": changes} for changes in news]

    def listen(self):
        for event in self.heard():
            self.send(event)

    def tap(self, name, value=None):
        """The event for a button, which must be on show and enabled."""
        which = "" if value is None else f'[value="{value}"]'
        button = soup(self.panel).select(f'[data-press="{name}"]{which}:not([disabled])')[0]
        return {"type": "press", "name": name, "value": button.get("value", "")}

    def press(self, name, value=None):
        return self.send(self.tap(name, value))

    def fill(self, **values):
        for name, value in values.items():
            assert f' name="{name}"' in self.panel.html, name
            self.send({"type": "set", "name": name, "value": str(value)})
        return self

    def start(self):
        """If nothing says which sides are the players', the first is."""
        page = soup(self.panel)
        if not page.select("[data-key=party] :checked"):
            field = page.select("[data-key=party] input")[0]
            self.fill(**{field["name"]: field["value"] if field["type"] == "radio" else True})
        return self.press("start")

    def play(self, **values):
        return self.fill(**values).press("play")

    def upload(self, content, name="import"):
        return self.send(_file(name, content))

    def export(self):
        return self.fill(tab="saved").press("export").downloads[-1]

    def text(self, selector):
        return text(self.panel, selector)

    @property
    def notice(self):
        return self.text(".sk-notices")

    @property
    def record(self):
        return self.panel.record

    @property
    def fight(self):
        return self.record.fight

    @property
    def titles(self):
        return sorted(self.fill(tab="saved").text(".sk-shelf b").split(" | "))
