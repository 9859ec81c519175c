"""The Arena's grade from a book's criteria: the formula, the file, the calculator and the table."""

import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from sarkad import Rulings, SarkadError, arena, log, replay
from sarkad.arena.marks import Criterion, Mark, grade
from sarkad.files.grade import parse_criteria
from sarkad.files.links import Shared, write_link
from sarkad.files.saves import parse_save
from sarkad_widgets import calculators, settings, show
from sarkad_widgets.forms.marks import field_name
from sarkad_widgets.kit import edition
from sarkad_widgets.settings import Settings
from widgets.panels import english, fields, headline, soup, text
from widgets.tables import Tab

FILE = """
[[criteria]]
name = { fr = "Tactique", en = "Tactics" }
weight = 15
hint = "A plan?"

[[criteria]]
name = "[b]<i>{x}"
weight = 5
out_of = 10
"""
CRITERIA = parse_criteria(FILE)
OTHERS = parse_criteria('[[criteria]]\nname = "Panache"\nweight = 1')
BAND_A = "Band A (grades 16 to 20): 9 experience points and 500 copper coins."


@pytest.fixture(autouse=True)
def _book_with_criteria():
    with settings.using(Settings(criteria=CRITERIA)):
        yield


def marks(*rows):
    return [Mark(Criterion({}, weight, out_of), value) for weight, out_of, value in rows]


def typed(prefix, *values):
    return {field_name(prefix, c): value for c, value in zip(CRITERIA, values, strict=False)}


@pytest.mark.parametrize(
    ("rows", "expected", "higher", "lower"),
    [
        ([(8, 8, 6.5), (12, 12, 7)], 13.5, "B", "B"),
        ([(1, 10, 5), (3, 10, 10)], 17.5, "A", "A"),
        ([(1, 3, 1), (1, 3, 1), (1, 3, 2)], 8.89, "C", "C"),
        # As floats, these add up to just under 16 and just over 11.
        ([(5, 5, 2.2), (10, 10, 9.2), (5, 5, 4.6)], 16, "A", "B"),
        ([(5, 5, 2.2), (10, 10, 5.9), (5, 5, 2.9)], 11, "B", "C"),
        ([(20, 20, 15.996)], 15.99, "B", "B"),
        ([(20, 20, 16.004)], 16.01, "A", "A"),
        ([(0.1, 7, 7), (0.2, 3, 3)], 20, "A", "A"),
        ([(1, 5, 0)], 0, "E", "E"),
    ],
)
def test_the_grade_is_exact_and_never_rounded_into_another_band(rows, expected, higher, lower):
    assert grade(marks(*rows)) == expected
    for reading, band in (("higher", higher), ("lower", lower)):
        assert arena.reward(grade(marks(*rows)), Rulings(grade_boundary=reading)).band == band


ONE = '[[criteria]]\nname = "Style"\n'


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (ONE, "criterion 1: “weight” is missing"),
        (f"{ONE}{ONE}weight = 0", "criterion 1.*\n.*criterion 2, weight"),
        (ONE + "weight = 0", "weight: expected more than 0"),
        (ONE + "weight = -2", "weight: expected more than 0"),
        (ONE + "weight = nan", "weight: expected more than 0"),
        (ONE + 'weight = "2"', "without quotes"),
        (ONE + "weight = 2\nout_of = 0", "out_of: expected more than 0"),
        (ONE + "wieght = 2", "Did you mean “weight”"),
        (f"{ONE}weight = 1\n{ONE.lower()}weight = 2", "“style” is given twice"),
        (f"{ONE}weight = 1\n" * 21, "at most 20 criteria"),
        ('[criteria]\nname = "Style"\nweight = 1', r"\[\[criteria\]\]"),
    ],
    ids=range(11),
)
def test_a_mistake_in_the_file_is_named(tmp_path, written, said):
    (tmp_path / "grade.toml").write_text(written)
    with pytest.raises(SarkadError) as refused:
        settings.read(tmp_path)
    assert re.search(f"grade.toml.*{said}", refused.value.explain("en"))


def test_the_books_file_gives_none_until_its_examples_are_taken(tmp_path):
    offered = (Path(__file__).parents[2] / "book/grade.toml").read_text("utf-8")
    assert parse_criteria(offered) == ()
    taken = re.sub(r"(?m)^# (?=\[\[|[a-z_]+ = )", "", offered)
    (tmp_path / "grade.toml").write_text(taken, "utf-8")
    book = settings.read(tmp_path)
    assert [(each.weight, each.out_of) for each in book.criteria] == [(8, 8), (7, 7), (5, 10)]
    assert "criteria" in book.features
    (tmp_path / "contents.toml").write_text('games = ["sarkad"]')
    assert "criteria" not in settings.read(tmp_path).features


def test_the_book_shows_them_as_its_own():
    with edition.running("en"):
        rows = BeautifulSoup(show.criteria().html, "html.parser").select("tbody tr")
        assert [[*row.stripped_strings] for row in rows] == [
            ["Tactics", "A plan?", "15", "15"],
            ["[b]<i>{x}", "10", "5"],
        ]
        assert 'data-ruling="grade-criteria"' in show.rulings("A9").html
        assert "Tactics" in show.house_rules().html
        with settings.using(Settings()):
            assert "criteria" not in show.rulings("A9").html + calculators.Rewards().html


def test_the_calculator_adds_the_marks_up():
    panel = english(calculators.Rewards)
    panel.set(**typed("mark", "12,5", 7))
    assert headline(panel) == f"16 out of 20. {BAND_A}"
    assert text(panel, ".sk-term") == "12.5 Tactics 12.5/15 | + 3.5 [b]<i>{x} 7/10 | = 16 out of 20"
    panel.set(**typed("mark", 15.5))
    assert headline(panel) == "Tactics: expected a number from 0 to 15, not “15.5”."
    panel.set(**typed("mark", ""))
    assert headline(panel) == "1 mark still to give. No grade yet."


def test_a_preset_is_a_grade_and_an_example_opens_the_marks():
    assert headline(english(calculators.Rewards, grade=16)) == BAND_A
    panel = english(lambda: calculators.Rewards().on(grade=13))
    assert headline(panel).startswith("13 out of 20. Band B")
    assert "grade" not in fields(panel)
    panel.set(direct=True, grade=16)
    assert headline(panel) == BAND_A


@pytest.mark.parametrize("elsewhere", [CRITERIA, OTHERS, ()])
def test_a_link_keeps_its_result_in_any_book(elsewhere):
    author = english(calculators.Rewards)
    author.page = "http://book.test/en/arena-rewards.html"
    author.set(**typed("mark", 12.5, 7))
    author.press("share")
    with settings.using(Settings(criteria=elsewhere)):
        reader = english(calculators.Rewards)
        reader.press("link", text(author, "textarea").rpartition(".")[2])
        assert headline(reader) == f"16 out of 20. {BAND_A}"
        assert ("keep the criteria" in reader.html) == (elsewhere != CRITERIA)


def test_a_link_that_has_only_a_grade_shows_it_and_a_damaged_one_says_so():
    reader = english(calculators.Rewards)
    reader.press("link", write_link(Shared({"grade": "16"}, Rulings(), ())))
    assert headline(reader) == BAND_A
    reader.press("link", write_link(Shared({"criteria": "[{"}, Rulings(), ())))
    assert "damaged" in headline(reader)


def won():
    tab = Tab("arena").press("sample")
    for _turn in range(5):  # Ilse takes 20 of the Ogre's 60 each time.
        tab.play()
    return tab


def graded():
    return won().fill(**typed("grade_0", "12,5", 7)).press("grade")


def status(tab):
    return tab.text("[data-key=grade-0] [aria-live]")


def can_record(tab):
    return bool(soup(tab.panel).select("[data-press=grade]:not([disabled])"))


def test_the_table_asks_each_player_for_every_mark():
    tab = won().fill(**typed("grade_0", 12.5))
    assert tab.text("details[data-key^=grade][open] > summary") == "Ilse"
    assert (status(tab), can_record(tab)) == ("1 mark still to give. No grade yet.", False)
    tab.reload()
    assert not can_record(tab.fill(**typed("grade_0", 12.5, 11)))
    tab.fill(**typed("grade_0", 12.5, 7))
    assert (status(tab), can_record(tab)) == (f"16 out of 20. {BAND_A}", True)


def test_marks_are_saved_undone_and_posted():
    tab = graded()
    tab.reopen()
    assert (status(tab), can_record(tab)) == (f"16 out of 20. {BAND_A}", False)
    assert status(tab.press("undo")) == ""
    assert "Tactics 12.5/15" in tab.press("redo").text("[data-key=grade-0] .sk-sum")
    post = tab.fill(tab="report").text("textarea")
    assert "Ilse: Tactics 12.5/15; " in post
    assert "7/10 (weight 5)" in post
    assert "[b]<i>" not in post
    saved = parse_save(tab.export())
    assert [mark.value for mark in log.given_marks(saved.history)[0]] == [12.5, 7]
    assert not saved.showing({"Ilse": "rough"}).secrets.working(saved.last)


@pytest.mark.parametrize("later", [OTHERS, ()])
def test_changing_the_criteria_changes_nothing_stored(later):
    tab = graded()
    before = tab.export()
    with settings.using(Settings(criteria=later)):
        tab.reopen()
        assert (status(tab), can_record(tab)) == (f"16 out of 20. {BAND_A}", False)
        assert "Tactics" in tab.text("[data-key=grade-0] label")
        assert tab.export() == before


def test_marks_follow_a_correction():
    record = parse_save(graded().export())
    before = record.before(record.played - 1)
    again = replay.again(record.last, before.fight, before)
    assert again.overrides == record.last.overrides
    assert again.overrides[0].marks


def test_a_grade_given_directly_stays_until_every_mark_is_given():
    with settings.using(Settings()):
        tab = won().fill(grade_0=14).press("grade")
    tab.reopen()
    assert soup(tab.panel).select_one("[name=grade_0]")["value"] == "14"
    assert not can_record(tab.fill(grade_0_direct=False))
    tab.fill(**typed("grade_0", 3))
    assert status(tab) == "1 mark still to give. Until then, the grade stays 14."
    tab.fill(**typed("grade_1", 1, 1)).press("grade")
    assert [each.grade for each in parse_save(tab.export()).fight.fighters] == [14, 1.5]


def test_a_direct_grade_replaces_the_marks_and_erasing_them_takes_the_grade_back():
    saved = parse_save(graded().fill(grade_0_direct=True, grade_0=9).press("grade").export())
    assert (saved.fight["Ilse"].grade, log.given_marks(saved.history)[0]) == (9, ())
    erased = graded().fill(**typed("grade_0", "", "")).press("grade")
    assert parse_save(erased.export()).fight["Ilse"].grade is None


@pytest.mark.parametrize("damage", [[[{}, 1]], "x", [[{"name": "a", "weight": 1}, 2]], [1]])
def test_damaged_marks_are_refused(damage):
    document = json.loads(graded().export())
    document["entries"][-1]["overrides"][0]["marks"] = damage
    with pytest.raises(SarkadError):
        parse_save(json.dumps(document))
