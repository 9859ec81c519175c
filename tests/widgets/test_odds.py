import json

import pytest

from sarkad import d100
from sarkad.odds import balance
from sarkad_widgets import calculators as c
from sarkad_widgets import show
from sarkad_widgets.kit import edition
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, headline, soup, text


@pytest.mark.parametrize(
    ("calculator", "typed", "answer"),
    [
        (c.ExchangeOdds, {}, "wound Bran: 32.3%. Average health lost: 3.88"),  # 85% × 38% × 12
        (c.ExchangeOdds, {"kind": "spell", "damage": 3}, "wound Bran: 0%"),
        (c.ExchangeOdds, {"target_sheet": "Aude", "defence": "none"}, "wound Aude 2: 85%"),
        (c.ExchangeOdds, {"kind": "knock-down", "defence": "none"}, "knock Bran down: 45%"),
        (c.Adviser, {"situation": "trapped"}, "Best attack: sudden death"),
        (c.Adviser, {"by": "cost"}, "armed, body. Best defence against it: no defence"),
        (c.Adviser, {"damage": 30}, "Best attack: spell"),
        (c.RangeChart, {}, "75% to hit the body. From 105 m"),  # 100 + 24 − 75 = 49
        (c.RangeChart, {"kind": "throw"}, "63% to hit the body. From 15 m"),  # 100 + 12 − 70
        (c.DefenceChart, {}, "no armour: block. Best with a total armour of 40: endure"),
        (c.DefenceChart, {"target_speed": 40}, "no armour: dodge"),
        (c.ArenaMatchUp, {}, "for Side A in round 3"),  # 60 health, 50 + 10 − 40 a turn
        (c.ArenaMatchUp, {"a_tactic": "dodge"}, "Stalemate"),
    ],
)
def test_panel_gives_the_rules_answer(calculator, typed, answer):
    panel = english(calculator)
    panel.set(**typed)
    assert answer in headline(panel)


@pytest.mark.parametrize(
    ("calculator", "hint"),
    [
        (c.Damage, "16 or more succeeds (85%)"),
        (c.Defence, "39 or more succeeds (62%)"),
        (c.Exchange, "16 or more succeeds (85%)"),
        (c.Adrenaline, "40 or more succeeds (61%)"),
        (c.Survival, "28 or more succeeds (73%)"),
        (c.Initiative, "Goes first with 50 or more, against these dice (51%)"),  # over 47 + 14
        (c.Outnumbering, "40 or more (61%)"),
    ],
)
def test_every_roll_shows_its_chance_and_the_die_it_needs(calculator, hint):
    assert hint in text(english(calculator), ".sk-fields")


def test_an_exchanges_bars_carry_their_figures_and_repeats_go_up_to_ten():
    panel = english(c.ExchangeOdds, kind="spell", damage=48, repeated=True)
    bars = text(panel, ".sk-chances li").split(" | ")
    assert {"Health: 1 (−44) 61%", "Coma 39%", "Within 1 attack 39%"} <= set(bars)
    assert bars[-1] == f"Within 10 attacks {1 - 0.61**10:.1%}"


def test_odds_follow_the_tables_rulings():
    rolled = {"trapped_sudden_death": "rolled"}
    for rulings, chance in ((None, "100%"), (rolled, "30%")):
        panel = english(c.ExchangeOdds, rulings, kind="sudden-death", situation="trapped")
        assert f"Bran: {chance}" in headline(panel)


@pytest.mark.parametrize("by", ["wound", "effect", "cost"])
def test_the_advisers_headline_names_the_first_row_of_each_table(by):
    panel = english(c.Adviser, by=by)
    attack, defence = (table.select_one("tbody th").contents[0] for table in soup(panel)("table"))
    expected = f"Best attack: {attack.strip()}. Best defence against it: {defence}."
    assert headline(panel).lower() == expected.lower()


def test_the_adviser_says_what_it_ranks_by():
    panel = english(c.Adviser, by="effect", against="armed/legs")
    assert "Attacks, ranked by chance of an effect" in panel.html
    assert "Defences against “Armed, legs”, ranked by chance of an effect" in panel.html


@pytest.mark.parametrize(
    ("calculator", "row"),
    [(c.RangeChart, ["36", "69%", "49%"]), (c.DefenceChart, ["4", "69%", "71%", "79%"])],
)
def test_a_line_chart_has_a_table_with_every_point(calculator, row):
    figure = soup(english(calculator)).select("figure.sk-chart")[-1]
    rows = [[cell.get_text() for cell in each] for each in figure.select("tbody tr")]
    assert row in rows
    points = [len(line["points"].split()) for line in figure.select("polyline")]
    assert points == [len(rows)] * (len(row) - 1)


def test_a_range_beyond_the_chart_claims_no_limit():
    assert "no chance" not in headline(english(c.RangeChart, attacker_weapon_range=9999))


@pytest.fixture
def match(monkeypatch):
    """A match-up of five fights, which is drawn after each stage of its work."""
    monkeypatch.setattr("sarkad_widgets.kit.background.SLICE_SECONDS", 0)
    monkeypatch.setattr("sarkad_widgets.kit.background.REDRAW_SECONDS", -1)
    return english(c.MatchUp, fights=5)


def played(panel):
    return int(soup(panel).progress["value"])


def play_two(panel):
    panel.press("run")
    while panel.background.due and played(panel) < 2:
        panel.press("work")


def finish(panel):
    panel.press("run")
    panel.finish()
    return text(panel, ".sk-result")


def test_a_match_up_stops_and_carries_on_to_the_same_result(match):
    play_two(match)
    assert (played(match), text(match, "[data-press=run]")) == (2, "Stop")
    match.press("run")
    match.finish()
    assert (played(match), text(match, "[data-press=run]")) == (2, "Carry on")
    assert finish(match) == finish(english(c.MatchUp, fights=5))
    assert "of 5 won (95% interval" in text(match, ".sk-result")


def test_a_slice_left_over_from_before_a_stop_starts_no_second_run(match):
    run = {"type": "press", "name": "run", "value": ""}
    replies = [match.handle({**run, "seq": seq}) for seq in range(3)]
    assert [each["effects"] for each in replies] == [[{"press": "work", "value": ""}], [], []]


@pytest.mark.parametrize("typed", [{"a_tactic": "best"}, {"seed": 2}, {"fights": "x"}])
def test_changing_an_input_stops_the_run_and_drops_its_tally(match, typed):
    play_two(match)
    match.set(**typed)
    assert (match.background.due, played(match)) == (None, 0)


def test_a_stalemate_is_said_plainly():
    plate = d100.Armour(body=d100.Item(defence=50))
    store = stored.ROSTER.write([d100.Fighter("Golem", 9, armour=plate)], "sarkad")
    panel = english(c.MatchUp, store=store, fights=3)
    panel.set(a0_sheet="Golem", b0_sheet="Golem")
    finish(panel)
    assert headline(panel).startswith("Stalemate")


@pytest.mark.parametrize("calculator", [c.MatchUp, c.ArenaMatchUp])
def test_characters_are_added_to_a_side_and_removed(calculator):
    panel = english(calculator)
    panel.press("more", "b1")
    assert "b1_count" in fields(panel)
    panel.press("fewer", "b1")
    assert "b1_count" not in fields(panel)


@pytest.mark.parametrize(
    ("calculator", "party"),
    [(c.MatchUp, ["Bran", "Célia", "Loup"]), (c.ArenaMatchUp, ["Golem", "Kobold", "Ogre"])],
)
def test_a_mixed_party_is_built_row_by_row(calculator, party):
    panel = english(calculator)
    for place, name in enumerate(party):
        panel.set(**{f"a{place}_count": place + 2, f"a{place}_sheet": name})
        panel.press("more", soup(panel).select_one("[data-press=more]")["value"])
    side = soup(panel).select_one("[data-key=a]")
    assert [each.text for each in side.select("[name$=_sheet] [selected]")][:3] == party
    assert [each["value"] for each in side.select("[name$=_count]")] == ["2", "3", "4", "1"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_stopped_tally_comes_back_after_a_reload_and_carries_on(match, lang):
    play_two(match)
    kept = json.loads(json.dumps(match.press("run")))
    with edition.running(lang):
        reloaded, fresh = c.MatchUp(fights=5), c.MatchUp(fights=5)
    reloaded.handle({"type": "open", "values": kept["values"], "memo": kept["memo"]})
    assert played(reloaded) == 2
    assert finish(reloaded) == finish(fresh)


def test_a_tally_comes_back_with_its_inputs_and_with_no_others(match):
    finish(match)
    match.set(seed=12)
    assert played(match) == 0
    match.set(seed=1)
    assert played(match) == 5


def test_clones_all_fight_but_are_listed_once():
    panel = english(c.ArenaMatchUp, b0_count=3)
    assert "Victory for Side B" in headline(panel)
    assert len(soup(panel).select(".sk-bouts li")) == 2 * 3


def test_a_frame_is_drawn_in_the_editions_language():
    with edition.running("en"):
        html = show.frame(lambda: balance.switch_frame("arena"), titles=2).html
    assert html.count("<table") == 3
    assert "<small>The copper coins for a grade of 16</small>" in html
