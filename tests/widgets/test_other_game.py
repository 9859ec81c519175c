"""What a reader keeps of a game that the book does not play stays whole, and out of the way."""

import pytest

from sarkad import Numbers
from sarkad.core.catalogue import _
from sarkad.text.rulings import RULINGS
from sarkad_widgets import settings
from sarkad_widgets.calculators import RulingsForm
from sarkad_widgets.calculators.house_rules import HouseRules
from sarkad_widgets.roster import Roster
from sarkad_widgets.settings import Settings
from sarkad_widgets.storage import stored
from widgets.panels import fields, soup
from widgets.tables import Storage, Tab
from widgets.test_backup import back_up, campaign, holdings

SARKAD, ARENA = Settings(games=("sarkad",)), Settings(games=("arena",))


@pytest.mark.parametrize("book", [SARKAD, ARENA])
def test_the_roster_is_the_one_game_s_whatever_was_chosen_before(book):
    with settings.using(book):
        for chosen in ("sarkad", "arena"):
            tab = Tab(panel=lambda chosen=chosen: Roster(system=chosen))
            assert (tab.panel.system,) == book.games
            assert "system" not in fields(tab.panel)


def test_a_backup_carries_the_other_game_to_another_browser():
    storage, elsewhere = campaign().storage, Storage()
    with settings.using(SARKAD):
        file = back_up(Tab("sarkad", storage))
        tab = Tab(storage=elsewhere, panel=Roster).upload(file, "restore")
        (fold,) = soup(tab.panel).select("details:has(.sk-card):not([open])")
        assert "From a game that this book does not play" in fold.summary.text
        assert tab.panel.html.count("The Arena") == fold.text.count("The Arena") > 0
        tab.press("confirm-change")
    assert holdings(elsewhere) == holdings(storage)


def test_the_other_game_s_fight_is_refused():
    file = Tab("arena").press("sample").export()
    with settings.using(SARKAD):
        tab = Tab("sarkad").upload(file)
        assert tab.notice == "This fight is of a game that this book does not play."
        assert not tab.storage.kept


def test_the_other_game_s_options_are_neither_counted_nor_reset():
    storage = Storage()
    Tab(storage=storage, panel=RulingsForm).fill(endure_success="no-damage")
    with settings.using(ARENA):
        tab = Tab(storage=storage, panel=RulingsForm)
        assert fields(tab.panel) == {"dodge_backlash", "spell_backlash", "grade_boundary"}
        assert tab.text(".sk-headline") == "Your table follows the book's rulings."
        tab.fill(dodge_backlash=[*RULINGS["dodge_backlash"].options][1]).press("reset")
    assert stored.RULINGS.get(storage.kept) == {"endure_success": "no-damage"}


def test_the_other_game_s_numbers_are_not_house_rules():
    with settings.using(Settings(Numbers(guard=12), games=("sarkad",))):
        assert "Nothing differs" in Tab(panel=HouseRules).panel.html


def test_an_author_s_wording_comes_before_the_one_game_s():
    rest = RULINGS["rest"].title
    own = Settings(games=("arena",), words={lang: {rest: "Dodo"} for lang in ("fr", "en")})
    with settings.using(own):
        assert _(rest) == "Dodo"
