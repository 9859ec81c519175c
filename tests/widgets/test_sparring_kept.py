"""A bout is kept as its results: across a reload, a second tab, a backup and a better expert."""

import json

import pytest

from sarkad.core.work import Work
from sarkad.creatures import MOMENT
from sarkad.odds.adviser import Adviser
from sarkad.odds.captain import Captain
from sarkad.odds.expert import Duellist
from sarkad_widgets.learning import ArenaSparring, Sparring
from sarkad_widgets.learning.sparring import partners
from widgets.bouts import begun, buttons, play, preferring
from widgets.panels import english, soup, text
from widgets.tables import Storage, Tab

KEY = "learning.Sparring"
BRIGAND, TWIN = 2, 5
OLD = {"version": 1, "opponent": 2, "seed": 5, "moves": ["dodge", "armed/body"] * 3}
plain = preferring("armed/body", "attack", "dodge")


def with_nobody_to_consult(monkeypatch):
    def refuse(*_given):
        raise AssertionError("consulted")

    for owner, name in ((Duellist, "__init__"), (Adviser, "weigh"), (Captain, "__init__")):
        monkeypatch.setattr(owner, name, refuse)
    monkeypatch.setattr(partners, "carried_on", refuse)


@pytest.fixture
def slow_opponent(monkeypatch):
    """Nothing is decided in the moment that follows a tap."""
    advance = Work.advance
    monkeypatch.setattr(Work, "advance", lambda work, s: s > MOMENT and advance(work, s))


@pytest.mark.parametrize(
    ("kind", "opponent"),
    [
        (Sparring, BRIGAND),
        (ArenaSparring, 2),
        pytest.param(Sparring, TWIN, marks=pytest.mark.slow),
        pytest.param(ArenaSparring, 4, marks=pytest.mark.slow),
    ],
)
def test_a_reload_shows_each_turn_at_once_and_consults_nobody(monkeypatch, kind, opponent):
    panel, pages = begun(kind, opponent), []
    for _turn in range(4):
        play(panel, plain(buttons(panel)))
        pages.append((dict(panel.store), text(panel, ".sk-fields"), panel.bout))
    with_nobody_to_consult(monkeypatch)
    for store, shown, bout in pages:
        again = english(kind, store=store)
        assert text(again, ".sk-fields") == shown and again.bout == bout
        assert buttons(again) and not again.background.due and not again.effects


def test_a_second_tap_plays_nothing():
    panel = begun(Sparring, BRIGAND)
    for _turn in range(2):
        value, before = buttons(panel)[plain(buttons(panel))], panel.bout.record.played
        for _tap in range(2):
            panel.press("move", value)
            panel.finish()
        assert panel.bout.record.played == before + 1


@pytest.mark.usefixtures("slow_opponent")
def test_an_attack_that_awaits_its_defence_is_kept_and_cannot_be_changed():
    panel = begun(Sparring, 1)
    while "armed/body" not in buttons(panel):
        play(panel, "none")
    values = buttons(panel)
    panel.press("move", values["armed/legs"])
    panel.press("move", values["armed/body"])
    again = english(Sparring, store=panel.store)
    assert soup(again).select("progress") and not buttons(again)
    again.finish()
    assert [e.location for e in again.bout.record.history if e.actor == "Aude"] == ["legs"]


def test_an_interrupted_migration_loses_nothing_and_shows_no_earlier_turn(monkeypatch):
    monkeypatch.setattr("sarkad_widgets.kit.background.SLICE_SECONDS", 0)
    store = {KEY: json.dumps(OLD)}
    panel = english(Sparring, store=store)
    for _slice in range(3):
        panel.press("work")
    panel.press("stop", 1)
    assert panel.store == store and soup(panel).select("progress")
    assert not soup(panel).select(".sk-told, [data-gauge]")
    panel.press("stop", 0)
    panel.finish()
    assert panel.bout.record.played == 1 + len(OLD["moves"])
    assert json.loads(panel.store[KEY])["version"] == 2


def tabs(kept=None, room=float("inf")):
    storage = Storage(room)
    storage.kept = {KEY: json.dumps(kept)} if kept else {}
    return Tab(storage=storage, panel=Sparring), Tab(storage=storage, panel=Sparring)


def finish(tab):
    while tab.panel.background.due:
        tab.send({"type": "press", "name": "work", "value": ""})


def move(tab):
    values = buttons(tab.panel)
    tab.send({"type": "press", "name": "move", "value": values[plain(values)]})
    finish(tab)


def test_a_tab_that_migrates_late_does_not_undo_what_the_other_has_played():
    first, late = tabs(OLD)
    finish(first)
    move(first)
    kept = dict(first.storage.kept)
    finish(late)
    assert first.storage.kept == kept and late.panel.bout == first.panel.bout
    assert not text(late.panel, ".sk-alert")


def test_with_no_room_the_old_bout_stays_and_play_goes_on():
    tab, _other = tabs(OLD, room=200)
    finish(tab)
    move(tab), move(tab)
    assert tab.panel.bout.record.played == 3 + len(OLD["moves"])
    assert json.loads(tab.storage.kept[KEY]) == OLD and "full" in text(tab.panel, ".sk-alert")


@pytest.mark.parametrize("migrated", [False, True])
def test_a_backup_brings_a_bout_back(migrated):
    tab, _other = tabs(OLD)
    if migrated:
        finish(tab)
    file = Tab(storage=tab.storage).fill(tab="saved").press("backup").downloads[-1]
    elsewhere = Tab().fill(tab="saved").upload(file, "restore").press("confirm-change")
    restored = Tab(storage=elsewhere.storage, panel=Sparring)
    finish(tab), finish(restored)
    assert restored.panel.bout.record.history == tab.panel.bout.record.history
    assert buttons(restored.panel) == buttons(tab.panel) != {}


@pytest.mark.parametrize(
    "damage",
    [
        {"announced": [{"what": "shot", "action": {"target": 0}}]},
        {"announced": [{"what": "armed", "action": {"target": 7}}]},
        {"announced": 3},
        {"declared": {"what": "stance", "action": {}}},
        {"fight": json.loads(begun(ArenaSparring, 1).store["learning.ArenaSparring"])["fight"]},
    ],
)
def test_a_damaged_bout_starts_afresh(damage):
    kept = json.loads(begun(Sparring, BRIGAND).store[KEY]) | damage
    panel = english(Sparring, store={KEY: json.dumps(kept)})
    assert text(panel, ".sk-fields") == text(english(Sparring), ".sk-fields")
