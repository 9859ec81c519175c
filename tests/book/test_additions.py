"""The terms and rulings that a book adds in `words.toml`, and those of a book of one game."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from sarkad import Numbers, SarkadError
from sarkad.files.words import MAX_ADDED, parse_words
from sarkad_book.render import pages, search
from sarkad_book.render.booklets import Booklet
from sarkad_book.render.printed import page as printed
from sarkad_book.source.book import Book
from sarkad_widgets import settings, show
from sarkad_widgets.kit import edition
from sarkad_widgets.settings import Settings

WORDS = """
[fr.glossary.search]
word = "élan"
meaning = "<b>{guard}</b> de plus, {} ou $a$."

[fr.glossary.gradins]
word = "gradins"
meaning = "Le public."
game = "arena"
[en.glossary.gradins]
word = "stands"
meaning = "The crowd."

[fr.rulings.charge]
rule = "s8"
title = "Qui est récompensé"
statement = "Un <i>cavalier</i> frappe à {guard}."
reason = "Les montures."

[fr.rulings.demons]
rule = "S24"
title = "Démons"
statement = "Un par lune."
"""


def own(text=WORDS, **others):
    words, additions = parse_words(text)
    return Settings(Numbers(guard=17), words, additions=additions, **others)


def soup(html):
    return BeautifulSoup(html, "html.parser")


def drawn(draw, lang="fr", book=None):
    with settings.using(book or own()), edition.running(lang):
        return soup(draw().html)


def article(book, slug, lang="fr", html=None):
    """`html` stands for what the chapter's cells would show if they were run."""
    chapter = book.chapter(lang, slug)
    output = {"output_type": "display_data", "data": {"text/html": str(html)}}
    cells = [{"cell_type": "code", "source": "show", "metadata": {}, "outputs": [output]}]
    return chapter, pages.article(book, chapter, cells if html else chapter.cells)


@pytest.fixture(scope="module")
def book():
    return replace(Book.open(), settings=own())


def test_a_term_takes_its_place_in_the_alphabet_and_stays_text():
    glossary = drawn(show.glossary)
    words = [next(term.stripped_strings) for term in glossary.select("dt")]
    assert words[words.index("Écran") :][:3] == ["Écran", "Élan", "Emplacement"]
    assert glossary.select_one("#term-search + dd").text == "<b>17</b> de plus, {} ou $a$."


def test_one_language_stands_for_both_and_says_which_it_is():
    glossary = drawn(show.glossary, "en")
    assert (glossary.find(id="term-search").text, glossary.find(id="term-search")["lang"]) == (
        "Élan",
        "fr",
    )
    assert glossary.find(id="term-gradins").text == "Stands gradins"
    box = drawn(lambda: show.rulings("charge"), "en")
    assert box.select_one(".sk-kicker").text == "House ruling"
    assert box.select_one("p[lang=fr]").text == "Un <i>cavalier</i> frappe à 17."


def test_a_term_is_linked_even_from_a_page_that_names_no_rule(book):
    _chapter, text = article(book, "index", html="<p>Son élan, sa blessure, son élan.</p>")
    assert [link["href"] for link in text.select("a.term")] == ["glossary.html#term-search"]


def test_a_ruling_is_listed_in_the_order_of_the_rules():
    ids = [box["id"] for box in drawn(lambda: show.all_rulings("sarkad")).select(".sk-ruling")]
    assert ids[ids.index("ruling-charge") + 1] == "ruling-distances"
    assert ids[-1] == "ruling-demons"
    assert not drawn(lambda: show.all_rulings("arena")).select("[data-ruling]")
    assert not drawn(lambda: show.rulings("S24")).select(".sk-reason")


def test_a_ruling_is_beside_a_rule_that_had_none(book):
    page = soup(pages.page(book, *article(book, "attacks"), pages.Publication()))
    (box,) = page.select("details#ruling-charge")
    assert box.find_previous("a", class_="rule-id").text == "S8"
    assert box.summary.text.startswith("Arbitrage maison Un <i>cavalier</i> frappe à 17.")
    assert box.text.count("cavalier") == 1


def test_a_ruling_that_a_cell_shows_is_not_set_again(book):
    html = f"<h2>S24 · Invoquer</h2>{drawn(lambda: show.rulings('S24'))}"
    page = soup(pages.page(book, *article(book, "index", html=html), pages.Publication()))
    assert [box["id"] for box in page.select(".sk-ruling")] == ["ruling-demons"]


def test_search_and_the_booklets_have_them(book):
    articles = dict(
        [
            article(book, "glossary", html=drawn(show.glossary)),
            article(book, "rulings", html=drawn(lambda: show.all_rulings("sarkad"))),
        ]
    )
    found = {each["link"]: each for each in json.loads(search.index(book, articles))["entries"]}
    assert found["glossary.html#term-gradins"]["game"] == "A"
    assert "cavalier" in found["rulings.html#ruling-charge"]["text"]

    booklet = Booklet("sarkad", "fr")
    articles = {each: soup("") for each in booklet.sources(book)} | articles
    articles |= dict([article(book, "attacks", html="<h2>S8 · Attaque</h2><p>Frapper.</p>")])
    paper = soup(printed.page(book, booklet, articles, pages.Publication()))
    assert paper.find(id="term-search")
    assert not paper.find(id="term-gradins")
    assert paper.select_one("#ruling-charge .sk-badge").text == "arbitrage maison"


def test_the_house_rules_page_lists_them():
    with settings.using(replace(own(), numbers=Numbers())), edition.running("en"):
        panel = show.house_rules()
        panel.handle({"type": "open", "uid": "house", "page": ""})
    assert (
        soup(panel.html).select_one("a[href='rulings.html#ruling-demons']").text == "S24 · Démons"
    )
    assert "Nothing differs" not in panel.html


def test_a_book_of_one_game_has_only_its_terms_and_rulings():
    sarkad, arena = own(games=("sarkad",)), own(games=("arena",))
    assert not {"guard", "term-gradins"} & {*sarkad.glossary}
    assert (sarkad.glossary["health"].rules, arena.glossary["health"].rules) == (("S20",), ("A8",))
    assert "term-search" in arena.glossary
    assert {ruling.rule[0] for ruling in sarkad.ruling_entries.values()} == {"S"}
    assert {ruling.rule[0] for ruling in arena.ruling_entries.values()} == {"A"}
    assert "carry-over" in arena.ruling_entries


NEW = 'rule = "S7"\ntitle = "t"\nstatement = "s"\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[fr.glossary.gard]\nmeaning = "x"', "Did you mean “guard”.*also give: word"),
        ('[fr.glossary.xyz]\nword = "x"', "“xyz” is unknown. To add it.*also give: meaning"),
        (
            '[fr.rulings.roundin]\ntitle = "t"\nstatement = "s"\nreason = "r"',
            "Did you mean “rounding”.*also give: rule",
        ),
        (f"[fr.rulings.x]\n{NEW}raeson = 'r'", "x: “raeson” is unknown. Did you mean “reason”"),
        (f"[fr.rulings.x]\n{NEW.replace('S7', 'sept')}", "x, rule: expected the number of a rule"),
        (f"[fr.rulings.x]\n{NEW}[en.rulings.x]\n{NEW.replace('7', '8')}", "“rule” differs"),
        (f"[fr.rulings.x]\n{NEW}[en.rulings.x]\ntitle = 't'", "en, rulings.*also give: statement"),
        (f"[fr.rulings.x]\n{NEW}[fr.rulings.X]\n{NEW}", "“x” is given twice"),
        (f'[fr.rulings."a#b"]\n{NEW}', "a#b: a key is"),
        (f"[fr.rulings.x]\n{NEW}game = 'arene'", "Did you mean “arena”"),
        ("".join(f"[fr.rulings.x{n}]\n" for n in range(MAX_ADDED + 1)), "at most 500"),
    ],
    ids=range(11),
)
def test_a_mistake_is_refused_by_name(text, said):
    with pytest.raises(SarkadError) as refused:
        parse_words(text)
    assert re.search(said, refused.value.explain("en"))


def test_the_examples_of_the_file_work():
    text = (Path(__file__).parents[2] / "book/words.toml").read_text("utf-8")
    examples = "\n".join(re.findall(r"(?m)^#   (\[.*|\w+ = .*)", text))
    assert [[*each] for each in parse_words(examples).additions] == [["term-mana"], ["charge"]]
