"""In a book with every number changed, no old one is left, and what was kept does not change."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from sarkad import LANGUAGES, Numbers, Rulings, speaking
from sarkad.core.numbers import NUMBER_KEYS, ORIGINAL_NUMBERS
from sarkad.files.links import Shared, read_link, write_link
from sarkad.tables import TABLES
from sarkad.text.numbers import MEANINGS
from sarkad.text.working import line
from sarkad_widgets import calculators, house, learning, settings, show
from sarkad_widgets.calculators.base import Calculator
from sarkad_widgets.kit import edition
from sarkad_widgets.learning.practice import CHAPTERS
from widgets.panels import english, headline, soup, text
from widgets.tables import Tab

# Close enough to the originals for the lessons' stories to hold, and equal to none that matters.
HOUSE = Numbers(
    **{key: ORIGINAL_NUMBERS[key] - 3 for key in NUMBER_KEYS if key.endswith("threshold")},
    **dict.fromkeys(("outnumbering", "outnumbering_ranged", "shot_per_metre", "block_sword"), 8),
    **{key: 2 for key in NUMBER_KEYS if key.startswith("cost_")},
    **{f"{band}_from": low for band, low in zip("abcd", (17, 13, 8, 4), strict=True)},
    **{f"{band}_experience": 45 - n for n, band in enumerate("abcde")},
    **{f"{band}_copper": 905 - n for n, band in enumerate("abcde")},
    **{"unarmoured": 33, "natural_share": 52, "armed_share": 26, "shot_share": 27},
    **{"shot_at_limb": 21, "throw_share": 53, "throw_per_metre": 12, "throw_at_limb": 28},
    **{"sudden_death_factor": 4, "arm_floor_share": 8, "leg_floor": 2, "guard": 12},
    **{"block_object": 18, "block_weapon": 14},
)
OLD = re.compile(
    r"(?<![\d,.])((50|75) (needed|requis)|(10|25|50) ?% (of|de)|6 ×|× 6|30 (no armour|sans armure)"
    r"|10 (guard|défensive)|(500|350|200) (copper|pièces))|six (times|fois)|quarter|moitié|\{\w+\}"
)
# Sentences whose numbers are no house's: the dice, the steps of S1, the original examples.
NOT_HOUSE = re.compile(
    r"\b[SAd]\d+|([Ss]teps?|étapes?) \d( (and|et) 9)?|(out of|sur|to|à) 20|60 − 50|20 − 50|= 30|−10"
    r"|spell.s 20|20 dégâts|(or|ou le) 100"
)
CALCULATORS = [
    each
    for each in (*vars(calculators).values(), learning.BodyDiagram)
    if isinstance(each, type) and issubclass(each, Calculator)
]


@pytest.fixture(autouse=True)
def _house():
    with house.using(HOUSE):
        yield


@pytest.fixture(params=LANGUAGES)
def lang(request):
    with edition.running(request.param), speaking(request.param):
        yield request.param


def plain(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def test_this_house_changes_every_number_and_each_has_its_words():
    assert tuple(HOUSE.changes()) == tuple(MEANINGS) == NUMBER_KEYS


@pytest.mark.usefixtures("lang")
def test_tables_rulings_glossary_and_reference_sheets_have_no_old_number():
    pages = [*map(show.table, TABLES), show.glossary(), calculators.RulingsForm()]
    for system in ("sarkad", "arena"):
        pages += [show.all_rulings(system), learning.QuickReference(system)]
    said = " ".join(plain(page.html) for page in pages)
    assert not OLD.search(said)
    found = set(map(int, re.findall(r"\d+", NOT_HOUSE.sub("", said))))
    assert found - {0, 1} == set(HOUSE.changes().values())


def test_the_reference_sheet_has_the_small_numbers_too():
    sheet = plain(english(lambda: learning.QuickReference("sarkad")).html)
    for words in ("Leaves at least 2 health", "− 8 per metre", "+8 at range", "Both 2"):
        assert words in sheet
    assert not re.search(r"(Attacker|Defender) 1\b", sheet)


def pages_of(calculator):
    """The opening page, then with each choice made in turn."""
    panel = calculator()
    yield plain(panel.html)
    for radio in soup(panel).select("[type=radio]:not([disabled])"):
        panel.values = {}
        panel.handle({"type": "set", "name": radio["name"], "value": radio["value"]})
        yield plain(panel.html)


@pytest.mark.slow
@pytest.mark.parametrize("calculator", CALCULATORS)
@pytest.mark.usefixtures("lang")
def test_a_calculator_neither_shows_nor_reads_an_original_number(calculator, monkeypatch):
    pages = list(pages_of(calculator))
    assert not OLD.search(" ".join(pages))
    for key, value in asdict(ORIGINAL_NUMBERS).items():
        monkeypatch.setitem(vars(ORIGINAL_NUMBERS), key, value + 300)
    assert list(pages_of(calculator)) == pages


def test_the_body_diagram_follows():
    panel = english(learning.BodyDiagram)
    assert text(panel, "dd").split(" | ")[2:4] == ["−21 to a shot, −28 to a throw", "2"]
    panel.press("part", "head")
    assert "needs 72" in text(panel, "dd")


@pytest.mark.parametrize("chapter", CHAPTERS)
@pytest.mark.usefixtures("lang")
def test_practice_has_no_old_number(chapter):
    for question in map(learning.Practice(chapter).question, range(20)):
        steps = (str(line(step)).replace("(", "") for step in question.steps)
        said = " ".join([question.text, *question.slips.values(), *steps])
        assert not OLD.search(said) and not re.search(r"(on|à) 75|(adds|ajoute) 10", said)


@pytest.mark.parametrize("chapter", CHAPTERS)
@pytest.mark.parametrize("threshold", [0, 1000])
def test_practice_asks_what_can_be_answered_under_any_threshold(chapter, threshold):
    keys = [key for key in NUMBER_KEYS if key.endswith("threshold")]
    with house.using(Numbers(**dict.fromkeys(keys, threshold))), speaking("en"):
        for question in map(learning.Practice(chapter).question, range(10)):
            assert question.steps
            assert question.answer <= 100 or "lowest d100" not in question.text


def played(panel, turns=99):
    pages = [plain(panel.html)]
    while len(pages) <= turns and (picks := soup(panel).select("[data-press=pick]")):
        panel.press("pick", picks[-1]["value"])
        pages.append(plain(panel.html))
    return " ".join(pages)


@pytest.mark.parametrize("guide", [learning.FirstFight, learning.ArenaFirstFight])
@pytest.mark.usefixtures("lang")
def test_a_lesson_whose_story_holds_plays_under_the_house_s_numbers(guide):
    panel = guide()
    said = played(panel)
    assert panel.replay()[0].fight.rulings.numbers == HOUSE and soup(panel).select(".sk-end")
    assert not OLD.search(said) and not re.search(r"(reach|needs|needing|atteindre) 50", said)


@pytest.mark.parametrize(
    ("guide", "numbers", "original"),
    [
        (learning.FirstFight, Numbers(armed_share=200), "25% of base attack"),  # one blow kills
        (learning.FirstFight, Numbers(cost_outrolled=0), "cost him 1 energy"),
        (learning.ArenaFirstFight, Numbers(guard=40), "goes up by 10"),  # attacks backfire
    ],
)
def test_a_lesson_whose_story_fails_says_that_it_uses_the_originals(guide, numbers, original):
    with house.using(numbers):
        panel = english(guide)
    said = played(panel)
    panel.press("reset")
    panel.press("pick", "0:0")
    assert original in said + plain(panel.html)
    assert "uses the original numbers" in text(panel, ".sk-note")


@pytest.mark.parametrize(("then", "now"), [(Numbers(), HOUSE), (HOUSE, Numbers())])
def test_a_lesson_and_a_bout_keep_their_numbers(then, now):
    with house.using(then):
        guide, bout = english(learning.FirstFight), english(learning.Sparring)
    played(guide, 2)
    bout.press("start", 1)
    for before, told in ((guide, lambda each: each.replay()[0]), (bout, lambda each: each.bout)):
        with house.using(now):
            after = english(before._class, store=before.store)
        assert told(after) == told(before)
        assert "not this book's" in text(after, ".sk-note")
        assert "not this book's" not in text(before, ".sk-note")


def test_a_bout_from_the_release_has_the_original_numbers():
    kept = json.dumps({"version": 1, "opponent": 1, "seed": 4, "moves": []})
    panel = english(learning.Sparring, store={"learning.Sparring": kept})
    panel.finish()
    assert panel.bout.fight.rulings == Rulings()


@pytest.mark.parametrize(("numbers", "copper"), [(Numbers(), 500), (Numbers(a_copper=7), 7)])
def test_a_link_keeps_its_numbers_even_if_its_rulings_are_declined(numbers, copper):
    panel = english(calculators.Rewards, {"rounding": "up"})
    panel.press("link", write_link(Shared({"grade": "19"}, Rulings(numbers=numbers), ())))
    panel.handle({"type": "set", "name": "link_rulings", "value": "False"})
    assert f"{copper} copper" in headline(panel)
    assert "not this book's" in text(panel, ".sk-note")
    panel.press("numbers", "own")
    panel.set(grade=19)
    assert "905 copper" in headline(panel)


def test_a_link_made_here_carries_the_book_s_numbers():
    panel = english(calculators.Rewards)
    panel.handle({"type": "open", "page": "page.html"})
    panel.press("share")
    assert read_link(text(panel, "textarea").rpartition(".")[2]).rulings.numbers == HOUSE


def test_a_fight_from_the_release_keeps_the_originals_through_a_change_of_rulings():
    tab = Tab().upload((Path(__file__).parents[1] / "saves/sarkad-v1.json").read_bytes())
    assert "not this book's" in tab.text(".sk-note")
    assert "50% of base attack" in plain(tab.panel.html)
    assert tab.press("rulings").fight.rulings == Rulings()
    assert not soup(tab.panel).select("[data-press=rulings]")


def test_house_rules_lists_what_differs_or_says_that_nothing_does():
    with house.using(Numbers()):
        panel = english(show.house_rules)
    assert text(panel, "p").startswith("Nothing differs")
    with settings.using(settings.Settings(Numbers(guard=12), switches=Rulings(rounding="up"))):
        panel = english(show.house_rules)
    assert text(panel, "td").split(" | ") == [
        *("Endurance that a guard adds for one turn.", "10", "12", "A7"),
        "Rounding shares of base attack",
        *("Shares of base attack are rounded down.", "Shares of base attack are rounded up.", "S7"),
    ]
