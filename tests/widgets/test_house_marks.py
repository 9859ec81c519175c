"""A house rule's name is marked as one, and links only to the very rule that the book has."""

from dataclasses import replace

import pytest

from houses import HOUSE, HOUSE_TOML, MEND
from sarkad import Rulings, d100, log, speaking
from sarkad.core.house import NO_HOUSE
from sarkad.files.house import parse_house
from sarkad.samples import AUDE, BRAN
from sarkad_widgets import settings
from sarkad_widgets.kit import results

STRONGER = parse_house(HOUSE_TOML.replace("damage = 6", "damage = 7"))
RENAMED = parse_house(HOUSE_TOML.replace('"Charge"', '"<Rush>"'))


def played(house, action):
    fighters = [replace(AUDE, spells=(MEND,)), BRAN]
    start = log.begin(fighters, Rulings(house=house), {"initiative": [100, 1]})
    return log.play(start.fight, action, {"attack": 60})


def drawn(entry, book):
    with settings.using(settings.Settings(house=book)), speaking("en"):
        note = results.other_numbers(entry.fight, Rulings(house=book))
        return results.working(entry.steps, house=entry.fight.rulings.house), note or ""


@pytest.mark.parametrize("book", [HOUSE, STRONGER, RENAMED, NO_HOUSE])
def test_a_link_needs_the_same_rule_in_the_book(book):
    working, note = drawn(played(HOUSE, d100.Action("charge", 1)), book)
    assert "House rule: Charge" in working
    assert ('href="house-rules.html#house-charge"' in working) == (book is HOUSE)
    assert ("keeps the house rules it began with" in note) == (book is not HOUSE)


def test_two_houses_that_share_a_key_keep_their_own_names():
    entries = (played(house, d100.Action("charge", 1)) for house in (HOUSE, RENAMED))
    one, other = (drawn(entry, NO_HOUSE)[0] for entry in entries)
    assert other == str(one).replace("Charge", "&lt;Rush&gt;")


def test_healing_in_a_book_with_no_house_rules_is_marked_and_leads_nowhere():
    working, note = drawn(played(NO_HOUSE, d100.Action("spell", 1, spell="Mend")), NO_HOUSE)
    assert '<span class="sk-house">House rule</span>' in working
    assert "house-rules" not in working and "H5" not in working and not note
