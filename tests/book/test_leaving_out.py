"""A link to a chapter that a book leaves out, or replaces, is never dead."""

import re
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell as prose

from notebooks import without_pyodide, write_book
from sarkad_book.commands.cli import main
from sarkad_book.render import pages
from sarkad_book.site import build as building
from sarkad_book.source.book import Book
from sarkad_widgets import calculators, settings
from sarkad_widgets.settings import Settings


def article(folder, contents, slug):
    (folder / "contents.toml").write_text(contents)
    book = Book.open(folder)
    chapter = book.chapter("en", slug)
    return pages.article(book, chapter, chapter.cells)


def targets(html):
    return set(re.findall(r'href="([\w-]+)\.html', str(html)))


def test_prose_working_and_panels_keep_their_words_and_lose_their_links(tmp_path):
    gone = {"attacks", "rulings", "outcome"}
    whole = article(tmp_path, "", "defences")
    less = article(tmp_path, f"leave_out = {[*gone]}", "defences")
    assert gone <= targets(whole)
    assert targets(less) == targets(whole) - gone
    assert "Set it for your table" in whole.text
    assert less.text == whole.text.replace("Set it for your table", "")


def test_a_live_panel_does_not_link_to_them():
    whole = calculators.Damage().html
    with settings.using(Settings(left_out=("attacks",))):
        panel = calculators.Damage()
    assert targets(whole) - targets(panel.html) == {"attacks"}
    assert re.sub("<.*?>", "", panel.html) == re.sub("<.*?>", "", whole)


def test_a_button_to_one_goes(tmp_path):
    buttons = prose("[Odds](odds.ipynb) [Fight](fight.ipynb)", metadata={"tags": ["shortcuts"]})
    card = prose("### A\n\nSee [the odds](odds.ipynb).\n\n[Go](odds.ipynb)")
    card.metadata.tags = ["cards"]
    write_book(tmp_path, {"own": [buttons, card]}, "en")
    text = article(tmp_path, 'leave_out = ["odds"]', "own")
    assert text.text.split() == ["Fight", "A", "See", "the", "odds."]
    assert len(text.select("a")) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("contents", "replaced"),
    [
        ('leave_out = ["attacks", "rulings", "glossary", "calculators", "reference-arena"]', []),
        ("", ["index", "attacks", "rulings", "glossary"]),
    ],
)
def test_a_book_builds_without_chapters_that_others_cite(tmp_path, monkeypatch, contents, replaced):
    book, site = tmp_path / "book", tmp_path / "site"
    write_book(book, {slug: [prose("# À nous")] for slug in replaced})
    (book / "contents.toml").write_text(f'editions = ["fr"]\n{contents}')
    without_pyodide(monkeypatch, tmp_path)
    monkeypatch.setattr(building, "execute", lambda each, _: SimpleNamespace(cells=each.written))
    monkeypatch.setattr(building.widgets, "prepare", lambda *_pages: {})
    assert main(["build", str(site), "--book", str(book)]) == 0
    page = BeautifulSoup((site / "fr/defences.html").read_bytes(), "html.parser")
    assert ("attacks" in targets(page)) == bool(replaced)
    assert not (site / "en").exists() and not page.select("#language")
