import re
import shutil
from collections import Counter
from functools import cache

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell

from notebooks import write_book
from sarkad import Rulings
from sarkad.text.glossary import GLOSSARY
from sarkad.text.rulings import RULINGS
from sarkad_book.render import pages
from sarkad_book.render.booklets import Booklet, booklets
from sarkad_book.render.printed.page import page
from sarkad_book.render.printed.rulings import IN_BOTH_GAMES
from sarkad_book.source.book import Book

BOOK = Book.open()
RULES = {"sarkad": [f"S{n}" for n in range(1, 24)], "arena": [f"A{n}" for n in range(1, 10)]}
CHAPTERS = {
    "sarkad": ["fight", "starting", "death", "attacks", "locations", "defences", "outcome"],
    "arena": ["arena-actions", "arena-spells", "arena-rewards"],
}
every_booklet = pytest.mark.parametrize(
    ("game", "lang"), [(game, lang) for game in RULES for lang in ("fr", "en")]
)


@cache
def article(book, chapter):
    return pages.article(book, book.at_home(chapter), chapter.cells)


@cache
def bound(book, game, lang="fr"):
    booklet = Booklet(game, lang)
    articles = {chapter: article(book, chapter) for chapter in booklet.sources(book)}
    return BeautifulSoup(page(book, booklet, articles, pages.Publication()), "html.parser")


def texts(soup, selector):
    return [each.get_text() for each in soup.select(selector)]


def chapters(soup):
    return [each["id"].removeprefix("chapter-") for each in soup.select("article")]


def assert_links_lead_inside(soup):
    ids = Counter(each["id"] for each in soup.select("[id]"))
    assert [name for name, count in ids.items() if count > 1] == []
    targets = {link["href"] for link in soup.select("main a:not([href^=https])")}
    targets |= set(re.findall(r"url\((#[^)]+)\)", str(soup)))
    assert targets
    assert targets - {f"#{name}" for name in ids} == set()


def prose_book(folder, contents="", **written):
    cells = {name: [new_markdown_cell(text)] for name, text in written.items()}
    write_book(folder, cells)
    if contents:
        (folder / "contents.toml").write_text(contents, "utf-8")
    return Book.open(folder)


@every_booklet
def test_it_has_the_rules_of_its_game_and_none_of_the_other(game, lang):
    soup = bound(BOOK, game, lang)
    assert chapters(soup) == [
        *CHAPTERS[game],
        "bestiary",
        "equipment",
        f"reference-{game}",
        "glossary",
    ]
    assert sorted(texts(soup, "article .rule-id")) == sorted(RULES[game])
    assert sorted(texts(soup, ".contents ul b")) == sorted(RULES[game])
    assert set(re.findall(r"\b[SA]\d+\b", " ".join(texts(soup, "article")))) <= set(RULES[game])
    terms = {key for key, word in GLOSSARY.items() if set(word.rules) & set(RULES[game])}
    assert len(soup.select(".glossary dt + dd")) == len(terms)
    assert len(soup.select(".sheet table")) == {"sarkad": 5, "arena": 2}[game]


@every_booklet
@pytest.mark.parametrize("kind", [".example > p", ".sk-working .sk-sum", "figure", "table"])
def test_it_has_all_that_its_chapters_show(game, lang, kind):
    for slug in CHAPTERS[game]:
        on_screen = texts(article(BOOK, BOOK.chapter(lang, slug)), f"{kind}:not(form *)")
        assert texts(bound(BOOK, game, lang), f"#chapter-{slug} {kind}") == on_screen


@every_booklet
def test_nothing_in_it_needs_a_screen(game, lang):
    soup = bound(BOOK, game, lang)
    assert soup.main.select("form, input, button, select, textarea, details, .sk-widget") == []
    assert not re.search("[Cc]alculat(or|eur)|Practice|Entraînez", soup.main.get_text())
    assert_links_lead_inside(soup)


@every_booklet
def test_each_ruling_is_under_its_rule_once(game, lang):
    soup = bound(BOOK, game, lang)
    assert soup.select(".sk-ruling") == []
    found = [
        (each["id"].removeprefix("ruling-"), each.find_previous(class_="rule-id").get_text())
        for each in soup.select(f"article:not(#chapter-reference-{game}) .in-force [id]")
    ]
    assert sorted(found) == sorted(
        (r.id, r.rule) for r in RULINGS.values() if r.rule in RULES[game]
    )


def test_the_arena_has_the_rulings_that_speak_of_both_games():
    both = {key for key, ruling in RULINGS.items() if "both games" in ruling.statement}
    assert set(IN_BOTH_GAMES) == both
    assert all(bound(BOOK, "arena").select(f"#ruling-{key}") for key in both)


def test_a_running_head_names_the_chapter_and_its_rules():
    assert texts(bound(BOOK, "arena"), ".contents ol > li > a b") == ["A1–A4, A7", "A5–A6", "A8–A9"]


def test_it_follows_the_books_rulings_and_numbers(tmp_path):
    for name in ("index", "arena-actions", "attacks"):
        (tmp_path / "en").mkdir(exist_ok=True)
        shutil.copy(BOOK.root / f"en/{name}.ipynb", tmp_path / "en")
    (tmp_path / "numbers.toml").write_text("guard = 17")
    book = Book.open(tmp_path).with_switches(Rulings(rounding="up"))
    sarkad, arena = bound(book, "sarkad", "en"), bound(book, "arena", "en")
    assert texts(sarkad, "#ruling-rounding em:not([hidden])") == [
        " Shares of base attack are rounded up."
    ]
    assert "+17 to endurance" in arena.select_one("#ruling-arena-guard").get_text()
    assert texts(arena, "#chapter-house-rules td")[1:] == ["10", "17", "A7"]
    assert chapters(sarkad) == ["attacks"]
    assert_links_lead_inside(arena)


def test_an_authors_chapter_joins_by_its_rules_or_by_its_part(tmp_path):
    contents = """
        [[parts]]
        title = { fr = "Sarkad" }
        chapters = ["attacks", "lore"]
        [[parts]]
        title = { fr = "Annexes" }
        chapters = ["credits"]
    """
    book = prose_book(
        tmp_path,
        contents,
        attacks="# Attaques\n## S7 · Poings\nUn coup.",
        lore="# Légendes",
        credits="# Merci",
        magic="# Magie\n## S24 · Feu\nIl brûle.\n## A10 · Glace\nElle gèle.",
    )
    assert chapters(bound(book, "sarkad")) == ["attacks", "lore", "magic"]
    assert texts(bound(book, "sarkad"), "#chapter-magic p") == ["Il brûle."]
    assert texts(bound(book, "arena"), "article p") == ["Elle gèle."]


def test_a_book_offers_only_the_games_that_it_states(tmp_path):
    book = prose_book(tmp_path, duel="# Duel\n## A1 · Vitesse")
    assert booklets(book, "fr") == [Booklet("arena", "fr")]


def test_what_an_author_writes_keeps_its_meaning(tmp_path):
    drawing = '<svg><clipPath id="c"></clipPath><g clip-path="url(#c)"></g></svg>'
    same = f"## Notes\nVoir[^1].\n\n[^1]: Une note.\n\n{drawing}\n\n"
    book = prose_book(
        tmp_path,
        one=f"# Un\n## S24 · Feu\n{same}[là](two.ipynb#notes) [accueil](index.ipynb) ![](a.png)",
        two=f'# "Deux" &lt;/style&gt;\n## S25 · Eau\n{same}<p class="screen-only">Touchez</p>\n'
        '<div class="sk-ruling">Le nôtre</div><details><summary>Plus</summary>Caché</details>',
    )
    soup = bound(book, "sarkad")
    assert_links_lead_inside(soup)
    one, two = soup.select("article")
    assert two.select(one.find("a", string="là")["href"])
    assert two.select(two.select_one("sup a")["href"])
    assert two.select(two.g["clip-path"][4:-1])
    assert "accueil" in one.get_text()
    assert one.img["src"] == "../fr/a.png"
    assert "Touchez" not in two.get_text()
    assert texts(two, ".sk-ruling, details[open]") == ["Le nôtre", "PlusCaché"]
    assert "\\3c \\2f style\\3e " in soup.style.string


def test_a_cell_of_the_quick_reference_holds_each_reading_and_shows_the_book_s():
    cell = bound(BOOK, "sarkad", "en").select_one(".sheet [data-switch='arm_floor at_floor']")
    readings = {each["data-reading"]: each.text for each in cell.select("[data-reading]")}
    assert len(readings) == 4
    assert "of current health" in readings["current lifts"]
    assert "No floor" in readings["current lifts"]
    assert texts(cell, "span:not([hidden])") == [readings["maximum holds"]]
