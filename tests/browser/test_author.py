"""The author's guide, followed to the letter: a new chapter, and the book under new numbers."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from browser.own_books import AUTHORS
from browser.reading import calculator, fill, headline, scrolls_sideways, visit
from browser.servers import Voila
from sarkad_book.source.book import Book

pytestmark = AUTHORS
# None of them is a number of the original rules.
CHANGES = {"guard": 17, "a_copper": 640, "unarmoured": 37}


@pytest.fixture(scope="module")
def renumbered(tmp_path_factory):
    """A copy of the real book, served before any refresh, as the guide has the author do."""
    folder = tmp_path_factory.mktemp("renumbered") / "book"
    leave_out = shutil.ignore_patterns("sarkad_book", ".*", "__*")
    shutil.copytree(Book.open().root, folder, ignore=leave_out)
    lines = [f"{key} = {value}\n" for key, value in CHANGES.items()]
    (folder / "numbers.toml").write_text("".join(lines))
    (folder / "words.toml").write_text('[en.glossary.backlash]\nmeaning = "<b>Ouch</b>."')
    (rulings := folder.with_name("ours.toml")).write_text('grade_boundary = "lower"')
    with Voila("--book", folder, "--rulings", rulings) as server:
        yield server


def test_the_new_chapter_shows_all_that_was_written_in_both_editions(own_site, page):
    article = visit(page, own_site, "grimoire-du-test").locator("article")
    expect(article).to_contain_text("La garde ajoute 17 à")
    expect(article).to_contain_text(re.compile(r"17\spoints"))
    expect(article).to_contain_text("passe de 40 à 57")
    expect(article.locator("math mfrac")).to_be_visible()
    expect(article.get_by_role("row", name=re.compile(r"Foudre\s+8"))).to_be_visible()
    assert article.locator("img").evaluate("plot => plot.decode().then(() => plot.width)") > 200
    expect(article).not_to_contain_text("import ")

    expect(article).to_contain_text("En garde : 57")
    page.get_by_role("slider", name="endurance").press("ArrowRight")
    expect(article).to_contain_text("En garde : 58")
    page.get_by_role("slider", name="heures").press("ArrowRight")
    expect(article).to_contain_text("15 PV rendus")
    assert not scrolls_sideways(page)
    expect(page.locator("#contents [href='grimoire-du-test.html']")).to_have_count(1)

    page.goto(f"{own_site.url}/en/grimoire-du-test.html")
    expect(article).to_contain_text("La garde ajoute 17 à")
    expect(page.locator(".untranslated")).to_contain_text("not been translated")


def test_a_calculator_follows_the_house_s_numbers_and_rulings(renumbered, page):
    rewards = calculator(visit(page, renumbered, "arena-rewards"), "Rewards")
    fill(rewards, grade=19)
    expect(headline(rewards)).to_contain_text("640")
    expect(page.locator("article")).not_to_contain_text("500")
    fill(rewards, grade=11)  # in both B and C
    expect(headline(rewards)).to_contain_text("Palier C")


def test_prose_and_house_rules_follow_the_numbers(renumbered, page):
    article = page.locator("article")
    for path, number in [("en/arena-actions", "17"), ("fr/attacks", "37")]:
        page.goto(f"{renumbered.url}/{path}.html")
        expect(article.locator("p:not(.sk-panel p)").filter(has_text=number).first).to_be_visible()

    visit(page, renumbered, "house-rules", "en")
    for original, changed in [(10, 17), (500, 640), (30, 37)]:
        row = article.get_by_role("row").filter(has_text=str(changed))
        expect(row).to_contain_text(str(original))


def test_an_explanation_follows_the_house_s_numbers_and_words(renumbered, page):
    page.goto(f"{renumbered.url}/en/arena-actions.html")
    card = page.locator("#explanation")
    page.locator("article a.term[href$='#backlash']").first.click()
    expect(card).to_contain_text("<b>Ouch</b>.")
    page.keyboard.press("Escape")
    page.locator("article ul").get_by_role("link", name="A7", exact=True).first.click()
    expect(card).to_contain_text("endurance + 17")
    card.locator(".whole").click()
    expect(card).to_be_hidden()
    expect(page.locator("h2#A7")).to_be_in_viewport()
