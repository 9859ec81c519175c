"""A scaled creature, from the calculator to the ranking, the roster and the table."""

from dataclasses import replace
from datetime import date

import pytest

from sarkad import Rulings
from sarkad.campaign import Campaign
from sarkad.files.links import Shared, write_link
from sarkad.odds.solver import best_play, bounds
from sarkad.samples import AUDE, BRAN, GOLEM, ILSE, ILSE_SPELLS
from sarkad_widgets.calculators import ArenaOpponents
from sarkad_widgets.storage import stored
from widgets.panels import english, headline, soup, text
from widgets.tables import Storage, Tab

HERO = replace(ILSE, name="Maëlle", side="", player="Zoé", spells=ILSE_SPELLS, copper=70)


def with_roster(*sheets, room=float("inf")):
    storage = Storage(room)
    storage.kept = stored.write_campaign(Campaign.of(sheets, "arena", date(2026, 1, 1)))
    return storage


def roster(storage):
    return {each.name: each for each in stored.ROSTER.read(storage.kept, "arena")}


def scaled(storage, **values):
    tab = Tab("arena", storage, panel=ArenaOpponents)
    tab.page = "http://book.test/en/match-up.html"
    tab.reload()
    tab.fill(**values).press("scale").panel.finish()
    return tab


def link(tab):
    page, _hash, shared = soup(tab.panel).select_one("a.sk-button")["href"].partition("#share=")
    assert page == "table-arena.html"
    return {"type": "press", "name": "link", "value": shared.split(".", 2)[2]}


def test_the_ranking_shows_the_scaled_creature_in_the_place_of_the_unscaled():
    ratings = scaled(Storage()).text(".sk-ratings li").split(" | ")
    assert [each[:29] for each in ratings if "Golem" in each] == ["Golem, as above A close fight"]


def test_one_tap_saves_it_once_beside_the_unscaled_one_and_can_be_undone():
    storage = with_roster(HERO, GOLEM)
    tab, before = scaled(storage, player_sheet="Maëlle", creature_sheet="Golem"), roster(storage)
    tab.send(tap := tab.tap("keep"), tap).panel.finish()
    *others, saved = roster(storage).values()
    assert others == [*before.values()] and saved.name == "Golem for Maëlle"
    assert str(saved.strength) == tab.panel.values["creature_strength"] != str(GOLEM.strength)
    assert "Golem for Maëlle A close fight" in tab.text(".sk-ratings li")
    assert tab.text("[data-press=keep][disabled]") == "Saved as “Golem for Maëlle”"
    tab.press("undo-change")
    assert roster(storage) == before
    tab.press("keep").fill(creature_health=50).press("keep")
    smaller = roster(storage)["Golem for Maëlle 2"]
    assert (smaller.health, smaller.max_health, len(roster(storage))) == (50, 50, 4)


def test_a_save_that_the_browser_refuses_says_so_and_can_be_tried_again():
    tab = scaled(storage := Storage(room=10)).press("keep")
    assert "nothing was changed" in tab.notice and not storage.kept
    storage.room = float("inf")
    tab.press("keep")
    assert [*roster(storage)] == ["Golem for Ilse"]


def test_one_tap_starts_the_duel_at_the_table_and_keeps_the_open_fight():
    storage = with_roster(HERO, GOLEM)
    table = Tab("arena", storage).press("sample").press("play")
    earlier = table.panel.record
    calculator = scaled(storage, player_sheet="Maëlle", creature_sheet="Golem")
    table.send(link(calculator))
    assert "“Sample duel” is kept" in table.notice
    player, creature = table.panel.record.fight.fighters
    assert replace(player, side=HERO.side) == roster(storage)["Maëlle"]
    # It is no roster character: its wounds must not be written to the unscaled one.
    assert (creature.character, table.panel.record.party) == ("", ("Maëlle",))
    assert str(creature.strength) == calculator.panel.values["creature_strength"]
    table.send(link(calculator))
    assert len(table.panel.open_fight.saved.summaries()) == 2
    assert table.panel.open_fight.saved.take(earlier.id).fight == earlier.fight


def test_a_player_who_is_down_is_not_raised_by_the_link():
    storage = with_roster(replace(HERO, health=0, conditions={"ko"}), GOLEM)
    table = Tab("arena", storage).send(link(scaled(storage, player_sheet="Maëlle")))
    assert "Maëlle" in table.notice and not table.panel.record


@pytest.mark.parametrize("value", ["nonsense", write_link(Shared({}, Rulings(), (AUDE, BRAN)))])
def test_a_link_with_no_arena_duel_leaves_the_table_as_it_was(value):
    table = Tab("arena").press("sample")
    record = table.panel.record
    table.send({"type": "press", "name": "link", "value": value})
    assert "link" in table.notice and table.panel.record == record


def test_a_duel_that_is_not_settled_shows_no_winner(monkeypatch):
    monkeypatch.setattr(best_play, "_solving", best_play._solving.__wrapped__)
    monkeypatch.setattr(bounds, "MOST_STEPS", 2)
    panel = english(ArenaOpponents)
    panel.finish()
    assert "not settled" in headline(panel) and not soup(panel).select(".sk-card")
    assert "Golem Not settled" in text(panel, ".sk-ratings li")
