"""What a chapter's page folds away, and what each fold opens on."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose

from notebooks import write_book
from sarkad import SWITCHES, Rulings
from sarkad.text.rulings import RULINGS
from sarkad.text.rulings.gists import GISTS
from sarkad_book.commands.cli import main
from sarkad_book.render import pages
from sarkad_book.source.book import Book
from sarkad_widgets import calculators

BOOK = Book.open()
RULES_CHAPTERS = [chapter.slug for chapter in BOOK.chapters("en") if chapter.outline.rules]


def page(book, slug, lang="en"):
    chapter = book.chapter(lang, slug)
    html = pages.page(
        book, chapter, pages.article(book, chapter, chapter.cells), pages.Publication()
    )
    return BeautifulSoup(html, "html.parser")


def test_every_ruling_has_its_line():
    assert set(GISTS) == set(RULINGS) - set(SWITCHES)
    for lang in BOOK.editions:
        lines = page(BOOK, "rulings", lang).select("details.sk-ruling")
        assert {each["id"] for each in lines} == {f"ruling-{key}" for key in RULINGS}


def test_a_line_states_the_default_of_the_book():
    book = BOOK.with_switches(Rulings(grade_boundary="lower"))
    ruling = page(book, "arena-rewards").select_one("#ruling-grade_boundary")
    assert "lower band" in ruling.summary.text
    assert [each["value"] for each in ruling.select("[checked]")] == ["lower"]


@pytest.fixture(scope="module")
def authored(tmp_path_factory):
    def panel(*tags):
        source = "from sarkad_widgets import calculators\ncalculators.Rewards()"
        return code(source, metadata={"tags": list(tags)})

    cells = [
        prose("# Prix"),
        panel(),
        panel("folded"),
        prose("## S24 · La prime"),
        panel(),
        panel("open"),
        code("import ipywidgets\nipywidgets.IntSlider()"),
        code("ipywidgets.IntSlider()", metadata={"tags": ["folded"]}),
        code("from sarkad_widgets import show\nshow.rulings('arena-zero')"),
    ]
    folder = write_book(tmp_path_factory.mktemp("book"), {"prix": cells})
    (folder / "words.toml").write_text(
        '[fr.rulings.arena-zero]\nstatement = "Zéro blesse."', "utf-8"
    )
    assert main(["refresh", str(folder)]) == 0
    return page(Book.open(folder), "prix", "fr")


@pytest.mark.slow
def test_panels_fold_after_a_rule_unless_a_tag_says_otherwise(authored):
    slots = authored.select("form.sk-panel, .sk-widget")
    folded = [bool(slot.find_parent("details")) for slot in slots]
    assert folded == [False, True, True, False, False, True]


@pytest.mark.slow
def test_a_reworded_ruling_is_not_summed_up_in_the_old_words(authored):
    assert authored.select_one(".sk-ruling .reading").text == "Zéro blesse."


@pytest.mark.slow
def test_a_book_without_the_calculators_has_no_link_to_them(authored):
    assert not authored.select("[href*=calculators]")
    assert page(BOOK, "glossary").select(".bar [href='calculators.html']")


def sums(block):
    steps = block.select("[data-step]:has(.sk-sum)")
    return [(step["data-step"], [b.text for b in step.select(".sk-sum b")]) for step in steps]


@pytest.mark.parametrize("slug", RULES_CHAPTERS)
def test_a_calculator_opens_on_its_example(slug):
    for form in page(BOOK, slug).select(".try > form[data-calculator]"):
        worked, heads = [], []
        for block in form.parent.find_previous_siblings():
            if block.name in ("h2", "h3"):
                break
            worked += sums(block)
            heads += [head.text for head in block.select(".sk-head")]
        # It may show steps that the example leaves out.
        shared = [step for step in sums(form) if step[0] in dict(worked)]
        assert shared or form.select_one(".sk-headline").text in heads, form["data-source"]
        assert [step for step in shared if step not in worked] == [], form["data-source"]


def test_an_example_gives_way_to_a_loaded_character_and_comes_back():
    def health():
        return BeautifulSoup(caps.html, "html.parser").select_one("[name=target_health]")["value"]

    caps = calculators.Caps().on(target_sheet="Aude", target_health=15)
    assert (health(), caps.preview) == ("15", caps.html)
    caps.set(target_sheet="Bran")
    assert health() == "45"
    caps.press("reset")
    assert health() == "15"
