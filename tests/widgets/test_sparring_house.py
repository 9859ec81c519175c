"""Sparring and the expert's advice in a book that has house rules."""

import json
from dataclasses import replace

import pytest

from sarkad import Rulings, d100
from sarkad.core.house import House
from sarkad.samples import AUDE
from sarkad_widgets import settings
from sarkad_widgets.learning import Sparring
from tests.houses import HOUSE, MEND, RICH, VENOM, WARD, coated
from widgets.panels import english, soup, text

SLOW = House(conditions=[{"key": "poisoned", "name": "<i>Slow", "turns": 100, "health": 1}])
RAT = d100.Fighter("Rat", 30, attack=2, extra=True)


class Caster(Sparring):
    HERO = replace(AUDE, speed=999, spells=(MEND, WARD, VENOM))
    LADDER = (RAT,)


class Poisoner(Sparring):
    HERO = coated(AUDE)
    LADDER = (replace(RAT, health=1),)


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _bits: 1)


def book(house):
    return settings.using(replace(settings.current(), house=house))


def offered(panel):
    return {b.get_text(): b["value"] for b in soup(panel).select("[data-press=move]")}


def begun(kind, house):
    with book(house):
        panel = english(kind)
    panel.press("start", 1)
    while "Your turn" not in text(panel, ".sk-question"):
        panel.press("move", next(iter(offered(panel).values())))
    return panel


def test_a_bout_offers_house_attacks_and_keeps_them_in_another_book():
    panel = begun(Sparring, HOUSE)
    panel.press("move", offered(panel)["Charge, body"])
    elsewhere = english(Sparring, store=panel.store)
    assert elsewhere.bout == panel.bout
    assert elsewhere.bout.fight.fighters[0].energy <= AUDE.energy - 2
    assert "keeps the house rules it began with" in text(elsewhere, ".sk-note")


@pytest.mark.parametrize("rulings", [{}, {"rulings": Rulings().as_table()}])
def test_a_bout_from_before_goes_as_it_did(rulings):
    kept = {"version": 1, "opponent": 4, "seed": 1, "moves": ["armed/body", "dodge"], **rulings}
    store = {"learning.Sparring": json.dumps(kept)}
    before = english(Sparring, store=store)
    with book(RICH):
        after = english(Sparring, store=store)
    before.finish(), after.finish()
    assert after.bout.record.history == before.bout.record.history
    assert len(after.bout.record.history) == 3
    assert offered(after) == offered(before)


def test_a_sheet_s_spells_are_offered_and_conditions_show_their_turns():
    panel = begun(Caster, RICH)
    spells = {label.split(" (")[0]: move for label, move in offered(panel).items() if "“" in label}
    assert [*spells] == ["Spell “Mend”, on yourself", "Spell “Ward”, on yourself", "Spell “Venom”"]
    panel.press("move", spells["Spell “Venom”"])
    assert "Rat: Poisoned (3 turns left)" in text(panel, ".sk-note")


@pytest.mark.slow
def test_a_hint_names_the_rule_that_the_expert_cannot_choose_with():
    panel = begun(Poisoner, SLOW)
    panel.press("hint", soup(panel).select_one("[data-press=hint]")["value"])
    panel.finish()
    assert "“<i>Slow”" in text(panel, ".sk-hint .sk-note") and "%" in text(panel, ".sk-hint")
