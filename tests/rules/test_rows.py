"""Each attack, location, defence and condition is one row, with its words."""

from typing import get_args

import pytest

from rules.builders import aude, bran
from sarkad import d100, tables
from sarkad.core.catalogue import speaking
from sarkad.core.refusals import REASONS
from sarkad.core.rows import CONDITION_TYPES
from sarkad.d100.actions import DEFENCE_TYPES, LOCATION_TYPES, LocationType
from sarkad.d100.outcome import COSTS
from sarkad.text import sentences, words, working
from sarkad.text.rules import RULES
from sarkad_widgets.learning.body import PARTS


@pytest.fixture(autouse=True)
def _english():
    with speaking("en"):
        yield


@pytest.mark.parametrize(
    ("keys", "table"),
    [
        (d100.AttackKind, d100.ATTACKS),
        (d100.Location, LOCATION_TYPES),
        (d100.Defence, DEFENCE_TYPES),
        (d100.Condition, CONDITION_TYPES),
    ],
)
def test_a_table_has_the_keys_of_its_type_and_cites_known_rules(keys, table):
    assert set(get_args(keys)) == set(table)
    assert {row.rule for row in table.values() if row.rule} <= set(RULES)


@pytest.mark.parametrize("key", LOCATION_TYPES)
def test_a_location_has_its_words(key):
    row = LOCATION_TYPES[key]
    assert key in words.WORDS and key in PARTS
    assert key in sentences.AIMS or key == "body" or not row.aimed
    assert row.rule or not (row.floor or row.effect)
    assert row.cost in (None, *COSTS)
    if row.effect:
        assert row.effect in working.BECOMES and row.effect in tables.EFFECTS
    if row.limb:
        assert all(key in str(t) for t in (words.WORDS["limb"], tables.attacks(), tables.costs()))


@pytest.mark.parametrize("key", DEFENCE_TYPES)
def test_a_defence_has_its_words(key):
    assert key in words.ACTIONS
    if DEFENCE_TYPES[key].roll:
        assert key in sentences.STOPS and f"{key}-roll" in working.HEADS


@pytest.mark.parametrize("key", CONDITION_TYPES)
def test_a_condition_has_its_words(key):
    row = CONDITION_TYPES[key]
    assert key in words.WORDS
    assert key in REASONS or not row.only
    trapped = next(text for _title, text, rule in tables.sarkad_notes().rows if rule == "S4")
    assert (key in trapped.lower()) == row.trapped


def test_capping_the_head_caps_an_aimed_blow_and_not_a_sudden_death(monkeypatch):
    head = LocationType("head", "S16", floor=25, percent=True, effect="grounded")
    monkeypatch.setitem(LOCATION_TYPES, "head", head)
    # 25% of 45, rounded up, is 12.
    wound, (floor, _cap) = d100.capped_wound(bran(), "head", 70)
    assert wound == 45 - 12
    assert "25% of maximum health 45" in str(working.line(floor))
    dice = {"attack": 100, "effort": 1, "adrenaline": 100}
    result = d100.exchange(aude(), bran(), d100.Action("sudden-death"), dice)
    assert (result.wound, result.effect) == (6 * 12 - 2, None)
