"""What an author meets on adding house rules: their slips, and a working that stays readable."""

import re
from dataclasses import replace

import pytest

from houses import HOUSE, HOUSE_TOML, RICH, coated
from sarkad import MalformedError, samples
from sarkad.files.house import parse_house
from sarkad_widgets import settings
from sarkad_widgets.calculators import Damage, Exchange
from sarkad_widgets.storage import stored
from widgets.panels import english, headline, text


@pytest.mark.parametrize("count", [0, 1])
def test_single_brackets_give_the_same_rules(count):
    typed = re.sub(r"\[(\[.+?\])\]", r"\1", HOUSE_TOML, count=count)
    assert typed != HOUSE_TOML and parse_house(typed.encode("cp1252")) == HOUSE


def test_a_heading_left_as_a_comment_is_one_mistake():
    with pytest.raises(MalformedError) as raised:
        parse_house(HOUSE_TOML.replace("[[", "# [[", 1))
    assert raised.value.explain("en").startswith("the first rule lacks its heading")


def test_a_working_cites_each_house_rule_once_and_marks_its_terms():
    with settings.using(settings.Settings(house=RICH)):
        panel = english(Exchange, kind="charge", die_defence=1, die_attack=97)
        fumbled = english(Exchange, die_attack=1)
    cites = text(panel, ".sk-working .sk-cites .sk-house")
    assert cites == "House rule: Charge | House rule: Critical hit"
    # It changes the roll, the damage and the cost.
    assert text(panel, ".sk-term .sk-house").count("Charge") == 3
    # “Aude drops their weapon” does not say why.
    assert text(fumbled, "[data-step=becomes] .sk-house") == "House rule: Fumble"


@pytest.mark.parametrize(("calculator", "more"), [(Damage, {}), (Exchange, {"defence": "none"})])
def test_another_books_condition_on_the_targets_weapon_has_no_bearing(calculator, more):
    zoe = replace(coated(samples.BRAN), name="Zoé")
    panel = english(calculator, store=stored.ROSTER.write([zoe], "sarkad"))
    panel.set(target_sheet="Zoé", die_attack=60, **more)
    # Aude's sword does 12 + 5, less 5 of armour.
    assert not text(panel, ".sk-refused") and "12" in headline(panel)
