"""The machine of `test_saves`, played by roster characters, with two tabs and a roster page."""

from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from rules import strategies
from rules.strategies import seeded, seeds
from rules.test_saves import Table, picks
from sarkad import FixedDice, Rulings, log, overrides
from sarkad.campaign import Campaign, merged, rested
from sarkad.campaign.accounts import savings
from sarkad.data.sheets import read_character, write_character
from sarkad.files.saves import write_save
from sarkad.record import Record
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from widgets.panels import soup
from widgets.tables import Storage, Tab

DAY = date(2031, 3, 4)
tabs = st.integers(0, 1)


def attempt(tab, name, pick=0):
    """Tap one of the buttons of that name, twice over, if there is any."""
    if buttons := soup(tab.panel).select(f"[data-press={name}]:not([disabled])"):
        tap = {
            "type": "press",
            "name": name,
            "value": buttons[pick % len(buttons)].get("value", ""),
        }
        tab.send(tap, tap)
    assert "Something went wrong" not in tab.panel.html


class Campaigning(Table):
    """A tab hears the others only when it is told to, so it often acts on old news."""

    @property
    def campaign(self):
        return stored.read_campaign(self.storage.kept, self.system)

    @property
    def books(self):
        return {key: self.storage.kept.get(key, "") for key in stored.campaign_keys(self.system)}

    def begin(self, fighters):
        self.count += 1
        start = log.begin(fighters, Rulings(), FixedDice(self.count))
        self.record = Record.of([start], f"Fight {self.count}", str(self.count))
        self.record = replace(self.record, id=str(self.count))
        self.fights, self.place = [start.fight], 0

    @initialize(data=st.data())
    def start(self, data):
        fighters = data.draw(strategies.entrants(self.system))
        sheets = [read_character(write_character(each), self.system) for each in fighters]
        self.storage, self.count = Storage(), 0
        self.storage.kept = stored.write_campaign(Campaign.of(sheets, self.system, DAY))
        self.tabs = [Tab(self.system, self.storage) for _tab in range(2)]
        self.page = Tab(self.system, self.storage, panel=lambda: Roster(system=self.system))
        self.backup, self.cast = self.campaign, self.campaign.characters
        self.begin(self.cast)

    @rule()
    def next_fight(self):
        now = [self.campaign.by_id.get(each.character, each) for each in self.cast]
        able = [each if each.health else rested(each, revive=True) for each in now]
        self.begin([replace(a, side=b.side) for a, b in zip(able, self.cast, strict=True)])

    def show(self, tab):
        """Open the fight there, from a file: whatever the tab had of it gives way."""
        tab.upload(write_save(self.record))
        attempt(tab, "confirm-change")
        if (tab.record.lines, tab.record.played) != (self.record.lines, self.record.played):
            tab.panel.open_fight.keep(self.record)
            tab.send({"type": "draw"})
        assert tab.fight == self.fight

    @rule(which=tabs, fresh=st.booleans(), grade=st.integers(0, 20), pick=picks)
    def end_and_write_back(self, which, fresh, grade, pick):
        while not self.fight.over:
            standing = [n for n in self.fight.present if self.fight.fighters[n].in_play]
            number = standing[pick % len(standing)]
            self.log(overrides.set_values(self.fight, number, {"health": 0}, self.fallen))
        for number in self.fight.present if self.system == "arena" else ():
            self.log(overrides.set_values(self.fight, number, {"grade": grade}))
        tab, other, before = self.tabs[which], self.tabs[1 - which], self.campaign
        if fresh:
            tab.reload()
        self.show(tab)
        attempt(tab, "write-back")
        after, books = self.campaign, self.books
        if after == before:
            return
        for entered, left in zip(self.fights[0].fighters, self.fight.fighters, strict=False):
            id_ = entered.character
            marked = len(after.account(id_).marks) > len(before.account(id_).marks)
            if marked and before.by_id[id_].health == entered.health:
                assert after.by_id[id_].health == min(left.health, after.by_id[id_].max_health)
        # Neither on old news nor after a reload does the other tab write it again.
        for _time in range(2):
            self.show(other)
            attempt(other, "write-back")
            assert self.books == books
            other.reload()

    @property
    def fallen(self):
        return {"ko" if self.system == "arena" else "unconscious"}

    @rule(which=tabs)
    def take_back(self, which):
        attempt(self.tabs[which], "take-back")
        attempt(self.tabs[which], "confirm-change")
        attempt(self.tabs[which], "cancel-change")

    @rule(button=st.sampled_from(["rest", "repair", "revive", "undo"]), pick=picks)
    def care(self, button, pick):
        self.page.listen()
        attempt(self.page, button, pick)
        attempt(self.page, "cancel-change")

    @rule(button=st.sampled_from(["spend", "gain"]), pick=picks, copper=st.integers(1, 300))
    def trade(self, button, pick, copper):
        attempt(self.page, "ledger", pick)
        if self.system == "arena":
            attempt(self.page.fill(entry_label="Trade", entry_copper=copper), button)
            attempt(self.page, "close-ledger")

    @rule(pick=picks, seed=seeds)
    def edit(self, pick, seed):
        self.page.listen()
        attempt(self.page, "edit", pick)
        fields = {"sheet_copper": seed % 900} if self.system == "arena" else {}
        attempt(self.page.fill(sheet_name=f"Renamed {pick}-{seed}", **fields), "keep")
        attempt(self.page, "cancel")

    @rule()
    def back_up(self):
        self.backup = self.campaign

    @rule()
    def restore(self):
        """The backup is of this very campaign, earlier on: it adds nothing, and catches up."""
        assert merged(self.campaign, self.backup, DAY) == self.campaign
        assert merged(self.backup, self.campaign, DAY) == self.campaign

    @invariant()
    def each_ledger_adds_up(self):
        campaign = self.campaign
        for id_, character in campaign.by_id.items():
            lines = campaign.account(id_).lines
            totals = sum(line.experience for line in lines), sum(line.copper for line in lines)
            assert totals == savings(character)

    @invariant()
    def no_fight_pays_twice(self):
        for account in self.campaign.accounts.values():
            paid = Counter()
            for line in account.lines:
                if line.kind in ("reward", "correction"):
                    paid[line.label.split()[1]] += line.copper
            assert all(0 <= copper <= 500 for copper in paid.values())  # the top band's (A9)


@pytest.mark.slow
@pytest.mark.parametrize("system", log.SYSTEMS)
def test_a_campaign_adds_up_and_nothing_applies_twice(system):
    chosen = settings(seeded(10), stateful_step_count=40)
    run_state_machine_as_test(lambda: Campaigning(system), settings=chosen)
