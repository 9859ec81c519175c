"""The odds, the adviser, the match-ups and the opponents, in a book with house rules."""

import random
from dataclasses import replace

import pytest

from houses import HOUSE, MEND, RICH, VENOM, WARD
from sarkad import arena, d100, samples
from sarkad.core.house import House
from sarkad_widgets import calculators as c
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, headline, text
from widgets.tables import Tab
from widgets.test_every_calculator import Page
from widgets.test_house_calculators import book

MAGE = replace(samples.AUDE, name="Mage", spells=(MEND, WARD, VENOM))


@pytest.fixture(autouse=True)
def _house():
    with book(HOUSE):
        yield


def opened(calculator, roster=(), system="sarkad", **typed):
    panel = english(calculator, store=stored.ROSTER.write(list(roster), system))
    panel.set(**typed)
    return panel


def test_the_odds_of_a_house_attack_name_the_rules_that_count():
    panel = opened(c.ExchangeOdds, kind="charge", defence="none", repeated=True, target_health=19)
    # +24 hits on 26 or more, for 23 − 5; five faces take all 19, and adrenaline gives 1 back.
    assert headline(panel) == "Chance to wound Bran: 75%. Average health lost: 13.52."
    assert text(panel, ".sk-result .sk-house") == "Critical hit | Fumble | Charge"
    assert "Within 10 turns" in panel.html and "picking it up" in panel.html


def test_long_repeats_follow_the_odds_of_one_exchange():
    panel = opened(c.ExchangeOdds, defence="block", repeated=True)
    assert "Chance to wound Bran" in headline(panel)
    assert "<progress" in panel.html and "Within 10 turns" not in panel.html
    panel.finish()
    assert "<progress" not in panel.html and "Within 10 turns" in panel.html


def test_a_target_who_is_already_poisoned_counts_in_the_repeats():
    panel = opened(c.ExchangeOdds, kind="spell", damage=3, repeated=True, target_health=2)
    assert "Within 1 attack 0%" in text(panel, ".sk-chances li")
    panel.set(target_is_poisoned=True)
    assert "Within 1 attack 39%" in text(panel, ".sk-chances li")  # adrenaline passes on 40


def test_a_healing_spell_is_no_blow_to_repeat():
    panel = opened(c.ExchangeOdds, kind="spell", heal=12, target_health=40)
    assert headline(panel) == "Bran regains 5 health."
    assert "repeated" not in fields(panel)


def test_the_adviser_ranks_a_spell_with_its_cost_and_never_one_that_heals():
    with book(RICH):
        panel = opened(c.Adviser, [MAGE], attacker_sheet="Mage")
        rows = text(panel, "tbody th, tbody td")
        assert "“Venom” against: no defence | 6 | 100% | 2" in rows and "Charge" in rows
        panel.set(spell="Mend")
        assert "Mend" not in text(panel, "tbody tr") and "is not ranked" in panel.html


def test_the_whole_sheets_keep_their_conditions():
    panel = opened(c.Adviser, attacker_weapon_inflicts="poisoned")
    panel.press("whole")
    assert {"attacker_weapon_inflicts", "target_is_poisoned"} <= fields(panel)


def test_a_critical_hit_has_no_range():
    # 95 + 24 − 70 = 49
    assert "From 100 m, only the faces that always hit are left: 5%" in headline(
        opened(c.RangeChart)
    )


def test_the_chart_of_defences_does_not_take_its_blow_for_a_critical_hit():
    drawn = text(opened(c.DefenceChart), ".sk-chart")
    with book(type(HOUSE)()):
        assert drawn == text(opened(c.DefenceChart), ".sk-chart")


@pytest.mark.parametrize("tactic", ["house:charge", "spell"])
def test_a_match_up_says_which_spells_it_did_without(tactic):
    with book(RICH):
        panel = opened(c.MatchUp, [MAGE], a0_sheet="Mage", a_tactic=tactic, fights=3)
        assert "Always “Charge” (house rule)" in text(panel, "[name=a_tactic] option")
        panel.press("run")
        panel.finish()
        assert "the result without “Mend”, “Ward”" in text(panel, ".sk-result")


def test_a_match_up_still_says_what_the_expert_chose_without_after_a_reload():
    rot = House(conditions=[{"key": "rot", "name": "Grave rot", "turns": 100, "health": 5}])
    witch = d100.Fighter("Witch", 40, energy=10, spells=(d100.Spell("Bolt", 30, inflicts="rot"),))
    with book(rot):
        tab = Tab(panel=c.MatchUp)
        tab.storage.write(stored.ROSTER.write([witch], "sarkad"), {}, tab)
        tab.reload()
        tab.panel.set(a0_sheet="Witch", a_tactic="expert", fights=1)
        tab.press("run")
        tab.panel.finish()
        tab.send({"type": "draw"})
        tab.reload()
        assert "without regard to “Grave rot”" in text(tab.panel, ".sk-result")


def test_an_arena_side_that_only_attacks_heals_only_with_best_play():
    healer = replace(samples.OGRE, name="Troll", spells=(arena.Spell("Cure", heal=20),))
    panel = opened(c.ArenaMatchUp, [healer], "arena", a0_sheet="Kobold", b0_sheet="Troll")
    panel.set(b_tactic="attack")
    panel.finish()
    assert "the result without “Cure”" in panel.html and "Cure (heals 20)" in panel.html
    assert "With best play" in text(panel, ".sk-verdict")


@pytest.mark.parametrize("calculator", [c.ExchangeOdds, c.Adviser, c.RangeChart, c.DefenceChart])
def test_no_control_breaks_a_panel(calculator):
    chance = random.Random(1)
    with book(RICH):
        page = Page(english(calculator), {}, {})
        for _step in range(5 if calculator is c.Adviser else 25):
            name = chance.choice(
                [n for n in (*page.controls, *page.names("radio") * 4) if n != "repeated"]
            )
            typed = name, chance.choice(page.controls[name][2] or [""])
            page.panel.handle({"type": "set", "name": typed[0], "value": typed[1]})
            page = Page(page.panel, page.panel.values, {})
            assert "<b>[i]" not in page.html and "house:" not in page.html
