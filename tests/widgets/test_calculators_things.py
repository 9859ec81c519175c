"""Calculators with a character who owns several things."""

from dataclasses import replace

import pytest

from rules.test_belongings import AUDE, GOBLIN, ILSE
from sarkad.files.links import read_link
from sarkad_widgets import calculators as c
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, headline, text

ZOE, INA = replace(AUDE, name="Zoé", side=""), replace(ILSE, name="Ina", side="")
STORE = stored.ROSTER.write([ZOE, GOBLIN], "sarkad") | stored.ROSTER.write([INA], "arena")


def opened(calculator, **values):
    panel = english(calculator, store=STORE)
    panel.handle({"type": "open", "page": "https://book.invalid/", "store": STORE})
    for name, value in values.items():
        assert name in fields(panel)
        panel.set(**{name: value})
    return panel


@pytest.mark.parametrize(
    ("calculator", "picks", "said"),
    [
        # 12 + 20 / 4, then 6 + 20 / 4, then 3 + 20 / 2.
        (c.Damage, {"attacker_sheet": "Zoé"}, "17 damage"),
        (c.Damage, {"attacker_sheet": "Zoé", "attacker_draw_weapon": 0}, "11 damage"),
        (
            c.Damage,
            {"kind": "throw", "attacker_sheet": "Zoé", "attacker_draw_projectile": 0},
            "13 damage",
        ),
        (c.Damage, {"kind": "spell", "attacker_sheet": "Zoé"}, "9 damage"),
        (
            c.Damage,
            {"kind": "spell", "attacker_sheet": "Zoé", "spell": "", "damage": 4},
            "4 damage",
        ),
        (c.Exchange, {"kind": "spell", "attacker_sheet": "Zoé"}, "Zoé casts “Ember” at Bran"),
        (c.Exchange, {"attacker_sheet": "Zoé", "attacker_draw_weapon": 0}, "With “Yew bow”"),
        (c.Adviser, {"attacker_sheet": "Zoé", "spell": "Ember"}, "Spell “Ember”"),
        (c.Adviser, {"attacker_sheet": "Zoé", "attacker_draw_weapon": 0}, "Shot, body"),
        (c.Adrenaline, {"target_sheet": "Goblin"}, "Goblin is alive but unconscious"),
        # 50 + 25 − 40, then 30 + 12 − 28.
        (
            c.ArenaDamage,
            {"attacker_sheet": "Ina", "attacker_draw_weapon": 0, "target_endurance": 40},
            "“Maul”, Ina attacks Ogre, who loses 35",
        ),
        (
            c.ArenaDamage,
            {"kind": "spell", "attacker_sheet": "Ina", "target_dexterity": 28},
            "“Frost” at Ogre, who loses 14",
        ),
        (c.ArenaMatchUp, {"a0_sheet": "Ina", "a0_draw_weapon": 0}, "Ina attacks Ogre: 35"),
    ],
)
def test_one_pick_uses_a_weapon_or_a_spell_and_a_link_shows_the_same(calculator, picks, said):
    panel = opened(calculator, **picks)
    result = text(panel, ".sk-headline, .sk-result")
    assert said in result
    panel.press("share")
    link = text(panel, "textarea[readonly]").rsplit(".", 1)[1]
    stranger = english(calculator)
    stranger.press("link", link)
    assert text(stranger, ".sk-headline, .sk-result") == result
    assert not any(each.notes or each.player or each.character for each in read_link(link).fighters)


def test_a_character_with_nothing_else_adds_no_field():
    assert not [name for name in fields(opened(c.Exchange)) if "draw" in name or name == "spell"]


def test_picking_a_weapon_replaces_its_numbers_and_no_others():
    typed = {"attacker_weapon_attack": 50, "attacker_attack": 40}
    panel = opened(c.Damage, attacker_sheet="Zoé", **typed, attacker_draw_weapon=0)
    assert headline(panel).startswith("16 damage")  # 6 + 40 / 4
    panel.set(attacker_sheet="Aude")
    panel.set(attacker_sheet="Zoé")
    assert headline(panel).startswith("17 damage")


def test_a_match_up_casts_the_spell_that_is_picked():
    assert "Always a spell" not in opened(c.MatchUp).html
    picks = {"a0_sheet": "Zoé", "a_tactic": "spell", "a0_spell": "Ember", "b0_sheet": "Goblin"}
    panel = opened(c.MatchUp, **picks, fights=5)
    panel.press("run")
    panel.finish()
    # 9 damage twice, against 10 health.
    assert (panel._match.tally.fights, panel._match.tally.mean_rounds) == (5, 2)


def test_a_character_who_is_down_is_tried_at_full_health():
    dead = replace(ZOE, health=0, conditions={"dead"})
    panel = english(c.Caps, store=stored.ROSTER.write([dead], "sarkad"))
    panel.set(target_sheet="Zoé", location="body", wound=1)
    assert "Zoé is left with 39 health" in headline(panel)
