"""The body diagram, the reference sheets and the links to the glossary."""

import pytest

from sarkad import SWITCHES
from sarkad.text.glossary import GLOSSARY
from sarkad.text.rulings import RULINGS
from sarkad_book.render import pages, prose
from sarkad_book.source import markup
from sarkad_book.source.book import Book
from sarkad_book.source.cells import source
from sarkad_widgets.learning import BodyDiagram, QuickReference
from widgets.panels import english, soup, text

BOOK = Book.open()
AIMED = "−20 to a shot, −25 to a throw"


@pytest.mark.parametrize(
    ("part", "facts"),
    [
        ("body", "5 | no limit | none | 0 | none"),
        ("arms", f"1 | 40 | {AIMED} | 1 | disarmed"),  # 45 − 5, a tenth rounded up
        ("legs", f"3 | 44 | {AIMED} | 1 | grounded"),
        ("head", "2 | no limit | sudden death only: it needs 75, less total armour | d6 | none"),
    ],
)
def test_the_diagram_gives_each_part_its_figures(part, facts):
    panel = english(BodyDiagram)
    panel.press("part", part)
    assert text(panel, ".sk-body dd") == facts
    assert [each["value"] for each in soup(panel).select("[aria-pressed=true]")] == [part]


@pytest.mark.parametrize(
    ("rulings", "cap"),
    [({}, "0"), ({"at_floor": "lifts"}, "no limit"), ({"arm_floor": "current"}, "3")],
)
def test_the_diagram_follows_the_rulings(rulings, cap):
    panel = english(BodyDiagram, rulings=rulings)
    panel.set(target_health=4)
    assert text(panel, ".sk-body dd").split(" | ")[1] == cap


@pytest.mark.parametrize(("key", "value"), [(k, v) for k in SWITCHES for v in SWITCHES[k][1:]])
def test_a_switch_shows_on_its_own_game_s_sheet(key, value):
    own, other = ("sarkad", "arena")[:: 1 if RULINGS[key].rule[0] == "S" else -1]
    panel = english(QuickReference, rulings={key: value}, system=own)
    assert text(panel, "li:has(.sk-badge)").endswith(f"{RULINGS[key].options[value]} your table")
    assert RULINGS[key].options[SWITCHES[key][0]] not in text(panel, "li")
    assert not text(english(QuickReference, rulings={key: value}, system=other), ".sk-badge")


# By switch: what the tables say the book's way, and the other way. None of them rounds a share.
ROWS = {
    "trapped_sudden_death": ("attacks succeed with no roll", "only a sudden death needs a roll"),
    "energy_test": ("d100 + energy", "d100 + maximum energy"),
    "unarmoured_bonus": ("+ 30 if one wears no armour", "+ 30 if the target wears no armour"),
    "bare_hands_on_armour": ("50% of base attack | S7", "or 0 on armour | S7"),
    "sudden_death_armour": ("target's total armour", "one's own total armour"),
    "sudden_death_damage": ("6 × weapon attack (unarmed", "6 × the higher"),
    "arm_floor": ("10% of maximum health", "10% of current health"),
    "at_floor": ("next turn. | S16", "already at it. | S16"),
    "endure_success": ("total armour absorbs the blow", "physique | 50 | no damage"),
    "sudden_death_screen": ("head armour only", "head armour, if higher"),
    "dodge_backlash": ("next turn. | A4", "no backlash. | A4"),
    "spell_backlash": ("it is deflected", "the caster loses that much"),
    "grade_boundary": ("B | 11 to under 16", "B | over 11, up to 16"),
}


@pytest.mark.parametrize("key", [key for key in SWITCHES if key != "rounding"])
def test_the_tables_follow_every_ruling(key):
    system = "sarkad" if RULINGS[key].rule[0] == "S" else "arena"
    for value, said, overruled in zip(SWITCHES[key], ROWS[key], ROWS[key][::-1], strict=True):
        cells = text(english(QuickReference, rulings={key: value}, system=system), "td")
        assert said in cells and overruled not in cells


def test_a_sheet_drawn_ahead_of_time_does_not_claim_to_be_the_tables():
    chapter = BOOK.chapter("en", "reference-sarkad")
    drawn = pages.article(BOOK, chapter, chapter.cells).select_one(".sk-sheet").get_text()
    assert "The book's rulings" in drawn and "Your table's rulings" not in drawn
    live = text(english(QuickReference, system="sarkad"), ".sk-sheet")
    assert "Your table's rulings" in live and "book's rulings" not in live


def linked(markdown, lang="en"):
    page = prose.polish(markup.markdown(markdown), lang, with_glossary=True)
    return [(link.get_text(), link["href"].partition("#")[2]) for link in page.select("a.term")]


@pytest.mark.parametrize("lang", BOOK.editions)
def test_every_term_is_linked_from_some_chapter(lang):
    found = set()
    for chapter in BOOK.chapters(lang):
        cells = [source(cell) for cell in chapter.cells if cell["cell_type"] == "markdown"]
        keys = [key for _word, key in linked("\n\n".join(cells), lang)]
        assert len(keys) == len(set(keys))
        found.update(keys)
    assert found == set(GLOSSARY)


def test_only_the_first_use_is_linked():
    assert linked("## S20 · Health\n\nWounds hurt. A wound.") == [("Wounds", "wound")]


def test_a_word_is_not_linked_inside_a_longer_term():
    chapter = "## S21 · Costs\n\nA forced wound, then another forced wound."
    assert linked(chapter) == [("forced wound", "forced-wound")]
    assert linked("## A7 · Garde\n\nIci, pas d'action défensive.", "fr") == []


def test_a_word_is_not_linked_to_the_other_game_s_sense():
    assert linked("## S14 · Stance\n\nHe lowers his guard.") == []
    assert linked("## A8 · The end\n\nHe hits the floor.") == []


def test_a_chapter_with_no_rule_of_its_own_follows_the_rules_that_it_cites():
    assert linked("# Odds\n\nMind the floor (S15), and your guard.") == [("floor", "floor")]


def test_a_word_in_its_everyday_sense_can_be_left_unlinked():
    chapter = '## S20 · Health\n\nYour <span class="sk-plain">home screen</span>. Two screens.'
    assert linked(chapter) == [("screens", "screen")]
