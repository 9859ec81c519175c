"""The author's guide, followed to the letter on a copy of the book, then served and built."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from browser.reading import calculator, fill, headline, scrolls_sideways, visit
from browser.servers import Static, Voila, build
from sarkad_book.source.book import Book

REAL = Book.open().root
# None of them is a number of the original rules.
CHANGES = {"guard": 17, "a_copper": 640, "unarmoured": 37}
EXAMPLE = {"metadata": {"tags": ["example"]}}


def sarkad(*arguments):
    command = [sys.executable, "-m", "sarkad_book", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr


def from_the_guide():
    """The cells that the guide gives to copy, so that it cannot drift from the product."""
    guide = "\n".join(c.source for c in nbformat.read(REAL / "fr/writing.ipynb", 4).cells)
    blocks = re.findall(r"^```\w*\n(.*?)\n```", guide, re.DOTALL | re.MULTILINE)

    def block(holding):
        return next(each for each in blocks if holding in each)

    return [
        new_markdown_cell(block("{eval}`guard`")),
        new_markdown_cell(re.search(r"`(\$.+?\$)`", guide)[1]),
        *(new_code_cell(block(each)) for each in ("DataFrame", ".plot", "@interact")),
        new_markdown_cell(block("**Exemple.**"), **EXAMPLE),
        new_code_cell(block("assert"), **EXAMPLE),
    ]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("author") / "book"
    shutil.copytree(REAL, folder, ignore=shutil.ignore_patterns("sarkad_book", ".*", "__*"))
    lines = [f"{key} = {value}\n" for key, value in CHANGES.items()]
    (folder / "numbers.toml").write_text("".join(lines))
    sarkad("new", "grimoire-du-test", "--book", folder, "--lang", "fr")
    chapter = nbformat.read(path := folder / "fr/grimoire-du-test.ipynb", 4)
    chapter.cells += from_the_guide()
    nbformat.write(chapter, path)
    return folder


@pytest.fixture(scope="module", params=["served", "built"])
def published(request, book):
    # The guide has the author read the served book before any refresh.
    if request.param == "served":
        server = Voila("--book", book)
    else:
        sarkad("refresh", book / "fr/grimoire-du-test.ipynb")
        server = Static(build(book.parent / "site", "--book", book))
    with server:
        yield server


def test_the_new_chapter_shows_all_that_was_written(published, page):
    article = visit(page, published, "grimoire-du-test").locator("article")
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


def test_the_english_edition_shows_it_in_french_and_says_so(published, page):
    article = visit(page, published, "grimoire-du-test", "en").locator("article")
    expect(article).to_contain_text("La garde ajoute 17 à")
    expect(page.locator(".untranslated")).to_contain_text("not been translated")


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_prose_calculators_and_house_rules_follow_the_three_numbers(published, page, lang):
    article = page.locator("article")
    rewards = calculator(visit(page, published, "arena-rewards", lang), "Rewards")
    fill(rewards, grade=19)
    expect(headline(rewards)).to_contain_text("640")
    expect(article).not_to_contain_text("500")

    for chapter, number in [("arena-actions", "17"), ("attacks", "37")]:
        visit(page, published, chapter, lang)
        expect(article.locator("p:not(.sk-panel p)").filter(has_text=number).first).to_be_visible()

    visit(page, published, "house-rules", lang)
    for original, changed in [(10, 17), (500, 640), (30, 37)]:
        row = article.get_by_role("row").filter(has_text=str(changed))
        expect(row).to_contain_text(str(original))
