"""Two devices play, edit, delete, back up and restore in any order, through their controls."""

import random

import pytest

from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.fights import SavedFights
from widgets.panels import soup
from widgets.tables import Tab
from widgets.test_backup import back_up
from widgets.test_campaign import edit, enlist, finish, offered, table_with
from widgets.test_changes import lines, restore, tick


def things(storage):
    """By name, which is how a preview lists them. No two share a name here."""
    campaign, shelf = (
        stored.read_campaign(storage.kept, "arena"),
        SavedFights(storage.kept, "arena"),
    )
    held = [
        *((c.name, (c, campaign.account(c.character)[2:])) for c in campaign.characters),
        *((each.title, each) for each in stored.ENCOUNTERS.read(storage.kept, "arena")),
        *((each.title, list(shelf.lines(each.id))) for each in shelf.summaries()),
    ]
    assert len(dict(held)) == len(held), "a copy has multiplied"
    for character in campaign.characters:
        ledger = campaign.account(character.character).lines
        assert sum(line.copper for line in ledger) == character.copper
    return dict(held)


def coins(held, name):
    return held[name][0].copper if name in held and name.startswith("Hero") else 0


class Device:
    def __init__(self, table, dice, files, names):
        self.table, self.dice, self.files, self.names = table, dice, files, names
        self.page = Tab("arena", table.storage, panel=lambda: Roster(system="arena"))

    @property
    def held(self):
        return things(self.table.storage)

    def any_of(self, tab, name):
        buttons = soup(tab.panel).select(f"[data-press={name}]:not([disabled])")
        return bool(buttons) and tab.press(name, self.dice.choice(buttons)["value"])

    def saved(self):
        return self.table.fill(tab="saved")

    def set_up(self):
        self.saved().press("new")
        if self.table.panel.proposal:
            for name in lines(self.table):
                tick(self.table, name, False)
            self.table.press("confirm-change")
        return self.table

    def confirm(self, button):
        """With any ticks. What changes is what was ticked, and coins move as they were shown."""
        tab, before = self.table, self.held
        for name, ticked in lines(tab).items():
            if ticked == "?" or self.dice.random() < 0.2:
                tick(tab, name, self.dice.random() < 0.5)
        shown = {}
        for card in soup(tab.panel).select(".sk-outcomes > li:has([checked])"):
            if card.select_one("[checked]").get("value", "True") != "False":
                shown[card["data-character"]] = card.get_text(" ").split()
        if not offered(tab, button):
            return
        tab.press(button)
        after = self.held
        assert {name for name in before | after if before.get(name) != after.get(name)} <= {*shown}
        for name, words in shown.items():
            old, new = coins(before, name), coins(after, name)
            if old != new:
                said = " ".join(words).replace(",", "").replace("—", "0")
                assert f"Copper {old} → {new}" in said

    # ---- Changes, each of which can be undone

    def add(self):
        self.page.press("add").fill(sheet_name=f"Hero {next(self.names)}", sheet_health=100)
        self.page.fill(sheet_copper=self.dice.randrange(50)).press("keep")

    def change_a_sheet(self):
        if self.any_of(self.page, "edit"):
            self.page.fill(sheet_strength=self.dice.randrange(99)).press("keep")

    def trade(self):
        if self.any_of(self.page, "ledger"):
            self.page.fill(entry_copper=self.dice.randint(1, 99))
            self.page.press(self.dice.choice(["gain", "spend"])).press("close-ledger")

    def rest(self):
        self.any_of(self.page, "rest")

    def delete_a_character(self):
        self.any_of(self.page, "delete")

    def delete_a_fight(self):
        self.any_of(self.saved(), "delete")

    def keep_an_encounter(self):
        enlist(self.set_up(), 1, new_count=self.dice.randint(1, 3))
        self.table.fill(title=self.dice.choice(["Den", "Pit"])).press("keep-encounter")

    def delete_an_encounter(self):
        self.any_of(self.set_up(), "delete-encounter")

    def write_back(self):
        if self.any_of(self.saved(), "open"):
            self.confirm("write-back")

    def take_back(self):
        if self.any_of(self.saved(), "open") and self.any_of(self.table, "take-back"):
            self.confirm("confirm-change")

    def restore(self):
        file = self.dice.choice(self.files[-3:] if self.dice.random() < 0.7 else self.files)
        self.table.upload(file, "restore")
        questions = "?" in lines(self.table).values()
        self.confirm("confirm-change")
        if questions:
            assert "?" not in lines(self.table.upload(file, "restore")).values()

    # ---- The rest

    def fight(self):
        if heroes := [name for name in self.held if name.startswith("Hero")]:
            name, tab = self.dice.choice(heroes), self.set_up()
            enlist(enlist(tab, f"roster:{name}"), 1, new_count=1)
            tab.fill(title=f"Duel {next(self.names)}").start()
            finish(edit(tab, name, health=self.dice.randint(1, 99)))
            tab.fill(grade_0=self.dice.randint(0, 20)).press("grade")

    def correct_a_grade(self):
        if self.any_of(self.saved(), "open"):
            self.table.press("undo").fill(grade_0=self.dice.randint(0, 20)).press("grade")

    def back_up(self):
        self.files.append(back_up(self.table))

    def act(self, action):
        self.table.reload()
        self.page.reload()
        before, last = self.held, self.table.panel.last_change
        getattr(self, action)()
        assert "Something went wrong" not in self.table.panel.html + self.page.panel.html
        self.table.reload()
        if action in CHANGES and self.held != before:
            assert self.table.panel.last_change != last
            if self.dice.random() < 0.3:
                self.saved().press("undo-change")
                assert self.held == before


CHANGES = [
    *("add", "change_a_sheet", "trade", "rest", "delete_a_character", "delete_a_fight"),
    *("keep_an_encounter", "delete_an_encounter", "write_back", "write_back", "take_back"),
    *["restore"] * 4,
]
OTHERS = ["fight", "fight", "correct_a_grade", *["back_up"] * 3]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_nothing_changes_unseen_each_undo_undoes_and_the_devices_end_up_agreeing(seed):
    dice, files, names = random.Random(seed), [], iter(range(1000))
    first = table_with(system="arena")
    one = Device(first, dice, files, names)
    one.page.press("add").fill(sheet_name="Hero", sheet_health=100).press("keep")
    for action in ("add", "fight", "back_up"):
        one.act(action)
    two = Device(restore(Tab("arena"), files[0]), dice, files, names)
    for _step in range(50):
        dice.choice([one, two]).act(dice.choice(CHANGES + OTHERS))
    for giver, taker in ((one, two), (two, one)):
        taker.table.reload()
        restore(taker.table, back_up(giver.table))
        taker.table.reload()
    sheets = [
        {k: v[0] if k.startswith("Hero") else v for k, v in d.held.items()} for d in (one, two)
    ]
    assert sheets[0] == sheets[1]
