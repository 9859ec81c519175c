"""The expert and the solver on a page, and the slices that keep the page answering."""

from dataclasses import replace

import pytest

from sarkad import arena, odds
from sarkad.odds.expert import duellist
from sarkad.samples import GOLEM, ILSE, KOBOLD
from sarkad_widgets import calculators as c
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, headline, soup, text
from widgets.tables import Tab


def calls(reply):
    return [each["press"] for each in reply["effects"] if "press" in each]


@pytest.mark.slow
def test_the_ranking_shows_at_once_and_the_duel_follows():
    panel = english(c.Adviser)
    assert headline(panel).endswith(".") and "To win" not in headline(panel)
    assert soup(panel).select(".sk-figures") and soup(panel).select("progress")
    panel.finish()
    assert "To win the duel: armed, legs (" in headline(panel)
    first = text(panel, "[data-key=attacks] > li:first-child")
    assert "Sets up a certain sudden death." in first and "85% (d100 + 34 ≥ 50)" in first
    assert "19 times in 20" in text(panel, ".sk-result") and not soup(panel).select("progress")


def test_the_rest_of_the_sheets_can_be_changed_and_counts():
    panel = english(c.Adviser, attacker_sheet="Loup", target_sheet="Loup")
    panel.finish()
    before = headline(panel)
    assert "attacker_defence" not in fields(panel)
    panel.press("whole")
    panel.set(attacker_defence=40)
    panel.finish()
    assert headline(panel).partition("To win")[0] == before.partition("To win")[0]
    assert headline(panel) != before


def test_the_browser_is_called_back_once_at_a_time_and_not_while_stopped():
    duellist.planned.cache_clear()
    panel = english(c.Adviser, attacker_sheet="Célia")

    def send(kind, name="", value=""):
        return calls(panel.handle({"type": kind, "name": name, "value": value, "seq": 1}))

    assert send("draw") == ["work"]
    assert send("set", "by", "cost") == []
    assert send("press", "work") == ["work"]
    assert send("press", "stop", "1") == [] and send("press", "work") == []
    assert text(panel, "[data-press=stop]") == "Carry on"
    assert send("press", "stop", "0") == ["work"]
    assert calls(panel.handle({"type": "open", "seq": 1})) == ["work"]  # that call was lost


def test_showing_the_experts_progress_weighs_no_exchange_again(monkeypatch):
    panel, weighed = english(c.Adviser, attacker_sheet="Loup"), []
    weigh = odds.Adviser.weigh
    monkeypatch.setattr(odds.Adviser, "weigh", lambda *given: weighed.append(1) or weigh(*given))
    panel.handle({"type": "draw"})
    assert not weighed
    panel.set(target_health=37)
    assert weighed


def test_the_arena_match_up_knows_that_ilse_beats_the_golem():
    panel = english(c.ArenaMatchUp, b0_sheet="Golem")
    assert "Side B" in headline(panel)
    panel.finish()
    assert "Ilse wins in round 10, with 93 health left" in text(panel, ".sk-verdict")
    assert "This is exact" in text(panel, ".sk-result")


def test_a_large_arena_fight_is_left_to_slices():
    crowd = {
        f"{s}{n}_{k}": v
        for s in "ab"
        for n in range(6)
        for k, v in [("count", 15), ("shown", "yes")]
        if n or k != "shown"
    }
    panel = english(c.ArenaMatchUp, **crowd)
    assert headline(panel) == "Working it out…" and text(panel, "[data-press=stop]") == "Stop"
    panel.finish()
    assert headline(panel).startswith("Victory for Side A")


def test_the_rosters_creatures_are_ranked_and_one_is_scaled():
    hero, troll = replace(ILSE, name="Maëlle", player="Zoé"), replace(GOLEM, name="<b>Troll</b>")
    roster = stored.ROSTER.write([troll, hero, replace(hero, name="Yann"), KOBOLD], "arena")
    panel = english(c.ArenaOpponents, store=roster)
    panel.set(player_sheet="Maëlle")
    panel.finish()
    assert text(panel, ".sk-ratings button") == "Kobold | <b>Troll</b>"
    assert text(panel, ".sk-ratings b") == "Stalemate | Deadly"
    panel.press("creature", troll.name)
    panel.press("scale")
    panel.finish()
    assert "Maëlle wins" in headline(panel)
    assert 0 < int(text(panel, ".sk-card [data-gauge] b").partition("/")[0]) < 25
    panel.set(creature_strength=999, creature_speed=99)
    panel.finish()
    assert "<b>Troll</b> wins in round 1" in headline(panel)


def test_typing_calls_off_a_scaling():
    panel = english(c.ArenaOpponents, player_spells=False)
    panel.press("scale")
    panel.set(creature_health=7)
    panel.finish()
    assert panel.values == {"creature_health": "7"}


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sarkad", "arena"])
def test_the_expert_plays_the_creatures_without_holding_up_the_table(system):
    duellist.planned.cache_clear()
    tab = Tab(system)
    tab.press("sample")
    tab.panel.set(crowd_attack="expert", crowd_playing=True)
    if system == "sarkad":
        tab.panel.press("apart", "Travellers")
        assert "The expert is thinking…" in text(tab.panel, ".sk-turn")
    for _tap in range(12):
        tab.panel.finish()
        if buttons := soup(tab.panel).select(
            "[data-press=crowd], [data-press=play], [data-press=apart]"
        ):
            tab.panel.press(buttons[0]["data-press"], buttons[0]["value"])
    assert not soup(tab.panel).select(".sk-alert")
    played = [entry for entry in tab.panel.record.entries if entry.by_tactic]
    assert played and (system == "arena" or "legs" in {entry.location for entry in played})
    assert isinstance(tab.fight, arena.Fight) == (system == "arena")
