"""The default tactic at the table and in the match-ups: spares, spells, and what was stored."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from sarkad import arena, d100, log
from sarkad.files.saves import parse_save, write_save
from sarkad.replay import correct
from sarkad.samples import AUDE, BRAN, ILSE, OGRE
from sarkad_widgets import calculators as c
from sarkad_widgets.table.turn import flow
from widgets.panels import english, headline, soup, text
from widgets.test_house_odds_panels import opened as calculator
from widgets.test_table_crowd import OGRES, offered, opened

HERO = replace(AUDE, side="Heroes", health=500, max_health=500)
AXE = d100.Weapon(name="Axe", attack=9)
ORC = replace(BRAN, name="Orc", side="Orcs", weapon=d100.Weapon(durability=0), spare_weapons=(AXE,))
# Made by version 1.1, with no field touched. Never write them again.
OLD_LINKS = json.loads(Path(__file__).with_name("match_up_links.json").read_text("utf-8"))


def tap(tab):
    return [entry.what for entry in tab.record.last_tap]


def chosen(panel, name):
    return soup(panel).select_one(f"[name={name}] [selected], [name={name}][checked]")["value"]


@pytest.mark.parametrize("tactic", ["own-means", "expert"])
def test_a_creature_draws_its_spare_in_the_same_tap_and_undo(tactic):
    tab = opened(HERO, ORC).fill(crowd_playing=True, crowd_attack=tactic)
    tab.panel.finish()
    tab.play(kind="pass")
    assert (tap(tab)[:2], tab.fight["Orc"].weapon) == (["pass", "override"], AXE)
    assert "Axe" in tab.text(".sk-told")
    played = tab.record.played
    tab.reopen()
    assert (tab.press("undo").record.played, tab.fight["Orc"].weapon) == (1, ORC.weapon)
    assert tab.press("redo").record.played == played


def test_no_defence_is_asked_for_until_the_spare_is_drawn():
    tab = opened(ORC, HERO).fill(crowd_playing=True)
    assert not offered(tab, "defend")
    press = tab.tap("crowd")
    tab.send(press, press)
    assert tap(tab) == ["override"] and "Axe" in tab.text(".sk-question")
    assert tab.press("defend", "none::2").record.last.what == "armed"


def test_a_correction_keeps_the_drawing_in_its_tap():
    tab = opened(HERO, ORC).fill(crowd_playing=True).play(kind="pass").press("defend", "none::3")
    record = tab.record
    stance = log.play(record.entries[0].fight, d100.Action("stance"), {"stance": 5})
    after, stop = correct(record, 1, stance)
    after = parse_save(write_save(after))
    assert (stop, after.fight["Orc"].weapon) == (None, AXE)
    assert [(e.what, e.follows) for e in after.history[1:3]] == [
        *(("stance", False), ("override", True))
    ]


def test_a_tactic_that_was_named_stays_and_draws_nothing():
    tab = opened(ORC, HERO).fill(crowd_attack="armed")
    tab.reopen()
    assert chosen(tab.panel, "crowd_attack") == "armed"
    assert tab.press("crowd").press("defend", "none::1").record.last.what == "natural"


def test_a_shaman_heals_and_then_casts():
    spells = d100.Spell("Bolt", 9), d100.Spell("Mend", heal=20)
    shaman = replace(BRAN, name="Shaman", side="Orcs", weapon=None, attack=1, spells=spells)
    hurt = replace(shaman, name="Apprentice", health=5, spells=spells[:1])
    tab = opened(shaman, hurt, HERO).press("apart").press("crowd")
    casts = [(e.spell, e.target) for e in tab.record.history if e.spell]
    assert casts == [("Mend", "Apprentice"), ("Bolt", "Aude")]


def test_an_arena_creature_draws_casts_or_covers_itself():
    def played(ogre, kind="pass"):
        return tap(opened(ILSE, ogre, party=["Ilse"]).fill(crowd_playing=True).play(kind=kind))[1:]

    assert played(replace(OGRE, spare_weapons=(arena.Weapon("Maul", 9),))) == ["override", "attack"]
    assert played(replace(OGRE, spells=(arena.Spell("Ignis", 30),))) == ["spell"]
    assert played(replace(OGRE, weapon=0), "dodge") == ["guard"]


def test_a_tap_that_takes_too_long_hands_back_and_the_next_carries_on(monkeypatch):
    monkeypatch.setattr(flow, "TAP_SECONDS", -1)
    tab = opened(ILSE, *OGRES, party=["Ilse"]).fill(crowd_playing=True).play(kind="pass")
    assert (tap(tab), tab.fight.actor.name) == (["pass", "attack"], "Ogre 2")
    assert tab.press("crowd").fight.actor.name == "Ilse"


def test_a_link_from_before_the_default_changed_keeps_its_tactics():
    for kind, tactic in ((c.MatchUp, "armed"), (c.ArenaMatchUp, "attack")):
        panel = english(kind)
        panel.press("link", OLD_LINKS[kind.__name__])
        assert chosen(panel, "a_tactic") == chosen(panel, "b_tactic") == tactic


def test_the_arena_match_up_says_what_each_chose():
    witch = replace(OGRE, name="Witch", spells=(arena.Spell("Ignis", 60),))
    panel = calculator(c.ArenaMatchUp, [witch], "arena", b0_sheet="Witch")
    panel.finish()
    assert chosen(panel, "b_tactic") == "own-means"
    # 50 + 60 − 60 takes half of Ilse's health.
    assert headline(panel) == "Victory for Side B in round 2."
    assert "Witch: “Ignis” × 2." in text(panel, ".sk-result").replace("\xa0", " ")


def test_the_sample_ilse_casts_the_spells_that_best_play_gives_her():
    # Ignis takes 60 + 10 − 45 of the Golem's 190 a turn, but its sixth blow of 17 comes first.
    panel = calculator(c.ArenaMatchUp, system="arena", b0_sheet="Golem")
    assert "Ilse: “Ignis” × 6." in text(panel, ".sk-result").replace("\xa0", " ")


def test_a_weapon_that_the_reader_hands_over_is_the_one_that_is_tried():
    ogre = replace(OGRE, name="Brute", weapon=45, spare_weapons=(arena.Weapon("Twig", 0),))
    panel = calculator(c.ArenaMatchUp, [ogre], "arena", b0_sheet="Brute", b0_draw_weapon="0")
    assert "Brute attacks Ilse: 10 damage" in text(panel, ".sk-bouts")
