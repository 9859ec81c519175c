"""What an arbiter and their readers are told of house rules, and what stays out of their way."""

import pytest

from houses import HOUSE, RICH
from sarkad import Rulings, log, overrides, reports, samples
from sarkad.core.house import NO_HOUSE
from widgets.panels import soup
from widgets.test_table_house import AUDE, BRAN, opened


def begun(house, fighters=(samples.AUDE, samples.BRAN)):
    return log.begin(fighters, Rulings(house=house))


def test_the_first_post_words_the_house_rules_in_force():
    text = reports.report([begun(HOUSE)], lang="en")
    assert "Charge: Like an armed attack, with −10 to the roll and +6 to the damage." in text
    brief = reports.report([begun(HOUSE)], lang="fr", working=False)
    assert "Règles maison\u00a0: Coup critique, Maladresse, Charge, Empoisonné\n" in brief


def test_no_other_post_does():
    later = overrides.heal(begun(HOUSE).fight, 0, 1)
    for entry in (later, begun(NO_HOUSE), begun(HOUSE, (samples.ILSE, samples.OGRE))):
        assert "House rules" not in reports.report([entry], lang="en")


@pytest.mark.parametrize("working", [True, False])
@pytest.mark.parametrize(("markup", "live"), [("bbcode", "[i]*"), ("markdown", "*Stun*")])
def test_a_rules_name_is_no_markup(markup, live, working):
    text = reports.report([begun(RICH)], markup, working=working)
    assert "Stun" in text
    assert live not in text


def test_conditions_given_by_hand_are_told_together():
    given = overrides.set_values(begun(RICH).fight, 0, {}, give=["poisoned", "dazed"])
    assert "Aude gains the conditions “Dazed” and “Poisoned”." in reports.report([given], lang="en")


def test_the_modifiers_of_a_blow_do_not_stay_open_over_its_question():
    def fold():
        return soup(tab.panel).select_one(".sk-dice details")["data-key"]

    tab = opened(AUDE, BRAN)
    tab.fill(kind="armed", defence="none", die_attack=80, modifier_damage=100)
    before = fold()
    tab.press("play")
    assert tab.text(".sk-question") == "Bran takes the adrenaline test."
    assert fold() != before
