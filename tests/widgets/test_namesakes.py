"""Characters whose names are alike can be told apart."""

from dataclasses import replace

import pytest

from sarkad.samples import AUDE
from sarkad_widgets import calculators
from sarkad_widgets.storage import stored
from sarkad_widgets.table import SarkadTable
from widgets.panels import english, soup


@pytest.mark.parametrize(
    ("panel", "field"), [(SarkadTable, "new_sheet"), (calculators.Damage, "attacker_sheet")]
)
def test_no_two_characters_on_offer_have_one_label(panel, field):
    store = stored.ROSTER.write([replace(AUDE, attack=30), replace(AUDE, attack=31)], "sarkad")
    options = soup(english(panel, store=store)).select(f"[name={field}] option")
    labels = [each.text for each in options]
    assert labels[:4] == ["Aude", "Aude 2", "Aude (the book's example)", "Bran"]
