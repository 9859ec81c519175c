"""The figures say what the rules do, under the book's numbers."""

import re

import pytest
from bs4 import BeautifulSoup

from sarkad import LANGUAGES, Numbers, SarkadError
from sarkad.core.numbers import NUMBER_KEYS
from sarkad_book.source.book import Book
from sarkad_book.source.cells import source
from sarkad_widgets import house, show
from sarkad_widgets.figures import FIGURES
from sarkad_widgets.kit import edition

BOUNDS = {
    key: Numbers.__dataclass_fields__[key].metadata["bounds"]
    for key in NUMBER_KEYS
    if not key.endswith("_from")
}


def drawn(name, lang="en", **changes):
    with edition.running(lang), house.using(Numbers(**changes)):
        return BeautifulSoup(show.figure(name).html.replace("\u00a0", " "), "html.parser")


def labels(figure, pattern):
    return [each.text for each in figure.select("text") if re.search(pattern, each.text)]


def test_each_defence_screens_a_blow_with_what_the_rules_say():
    # 12 + 22 // 4 damage, against a breastplate of 5, a shield of 6 and 2 + 5 + 1 + 3 of armour.
    figure = drawn("blow")
    assert labels(figure, r"^\d+ damage|^(screen|wound) \d") == [
        "17 damage − screen = wound",
        *("screen 5", "wound 12", "screen 6", "wound 11", "screen 11", "wound 6"),
    ]
    parts = [float(each["width"]) for each in figure.select("rect[rx='0']")]
    shares = [17 * part / sum(parts[:2]) for part in parts]
    assert shares == pytest.approx([5, 12, 6, 11, 11, 6], abs=0.01)


def test_the_blow_follows_house_numbers():
    figure = drawn("blow", armed_share=100, attack_threshold=61, defence_threshold=47)
    assert [text.split()[-1] for text in labels(figure, "≥")] == ["61", "47"]
    assert labels(figure, r"^wound \d") == ["wound 29", "wound 28", "wound 23"]
    assert "misses under 61" in figure.svg["aria-label"]


def test_the_survival_test_leads_where_the_ruling_says():
    figure = drawn("death", adrenaline_threshold=41, survival_threshold=72)
    assert labels(figure, "≥") == ["d100 + energy ≥ 41*", "d100 + energy + courage ≥ 72*"]
    words = {text.text: (float(text["x"]), float(text["y"])) for text in figure.select("text")}

    def under(outcome):
        x, y = words[outcome]
        below = (text for text in figure.select("text[font-weight]") if float(text["y"]) > y)
        return [text.text for text in below if 0 < float(text["x"]) - x < 100]

    assert (under("success"), under("failure")) == (["Risen", "Unconscious"], ["Coma*", "Dead*"])
    assert "failure: coma with energy left, dead with none" in figure.svg["aria-label"]


@pytest.mark.parametrize(
    ("changes", "lost", "floors"),
    [
        ({}, [15, 11, 14], [4, 1]),
        # 19% of 40 is 7.6, which is rounded up.
        ({"arm_floor_share": 19, "leg_floor": 3}, [15, 7, 12], [8, 3]),
        # The axe alone deals 14, and a floor never heals.
        ({"armed_share": 0, "leg_floor": 30}, [14, 11, 0], [4, 30]),
    ],
)
def test_the_floors_stop_a_blow_on_15_health_out_of_40(changes, lost, floors):
    figure = drawn("floors", **changes)
    assert labels(figure, "left") == [f"{15 - each} left" for each in lost]
    assert labels(figure, "floor") == ["no floor", *(f"floor {each}" for each in floors)]
    heights = [float(each["height"]) for each in figure.select("rect.sk-harm")]
    whole = float(figure.select_one("rect.sk-soft")["height"])
    assert [15 * each / whole for each in heights] == pytest.approx(lost, abs=0.02)
    assert labels(figure, "effect|disarmed|grounded") == ["no effect", "disarmed", "grounded"]


@pytest.mark.parametrize(
    ("changes", "rates", "limbs"),
    [
        ({}, (1, 10), (20, 25)),
        ({"shot_per_metre": 7, "throw_per_metre": 3, "throw_at_limb": 9}, (7, 3), (20, 9)),
    ],
)
def test_each_metre_beyond_the_range_costs_its_penalty(changes, rates, limbs):
    figure = drawn("range", **changes)
    penalties = [rate * metres for rate in rates for metres in (1, 2, 3, 4, 5)]
    assert [each.text for each in figure.select("text[font-weight]") if "−" in each.text] == [
        f"−{each}" for each in penalties
    ]
    heights = [float(each["height"]) for each in figure.select("rect")]
    scale = max(penalties) / max(heights)
    assert [each * scale for each in heights] == pytest.approx(penalties, abs=0.1)
    text = " ".join(labels(figure, ""))
    assert re.findall(r"legs: −(\d+)", text) == [str(each) for each in limbs]


def test_a_boost_ends_with_its_casters_last_turn():
    figure = drawn("boost")
    assert labels(figure, "dexterity") == [
        "5 turns (dexterity 70 − 65 = 5)",
        "1 turn (dexterity 20 − 65 = −45)",
    ]
    assert "".join(labels(figure, "^.$")) == "+12345+1"
    # The casting, then a turn of the opponent's and one of the caster's for each turn it lasts.
    assert len(figure.select("rect.sk-good[stroke]")) == (1 + 2 * 5) + (1 + 2 * 1)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("end", [0, 1], ids=["lowest", "highest"])
def test_extreme_numbers_stay_on_the_sheet(name, lang, end):
    figure = drawn(name, lang, **{key: bounds[end] for key, bounds in BOUNDS.items()})
    width, height = int(figure.svg["width"]), int(figure.svg["height"])
    assert height <= 400
    for box in figure.select("rect"):
        x, y, wide, tall = (float(box[key]) for key in ("x", "y", "width", "height"))
        assert 0 <= x <= x + wide <= width + 0.1
        assert 0 <= y <= y + tall <= height
    assert all(0 < float(text["y"]) <= height for text in figure.select("text"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_figure_is_in_one_chapter(lang):
    code = " ".join(source(cell) for each in Book.open().chapters(lang) for cell in each.cells)
    assert sorted(re.findall(r'show\.figure\("(\w+)"\)(?!`)', code)) == sorted(FIGURES)


def test_an_unknown_figure_is_refused_with_a_suggestion():
    with pytest.raises(SarkadError, match="floors"):
        show.figure("floor")
