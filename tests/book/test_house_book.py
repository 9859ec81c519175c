"""A book with a `house.toml`: what its pages say, and what an edit of that file makes stale."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import nbformat
import pytest
from bs4 import BeautifulSoup

from houses import HOUSE, HOUSE_TOML, RICH, RICH_TOML
from sarkad import Numbers, Rulings, speaking, tables
from sarkad.core.house import House
from sarkad.files.house import parse_house
from sarkad.odds import house_balance
from sarkad.text.house import meaning
from sarkad_book.check.findings import check
from sarkad_book.commands.cli import main
from sarkad_book.render import folds, pages, search
from sarkad_book.render.booklets import Booklet
from sarkad_book.render.printed.page import page
from sarkad_book.source.book import Book
from sarkad_book.source.cells import is_calculator, is_code, source
from sarkad_book.source.dependencies import changed_settings
from sarkad_book.source.freshness import is_stale
from sarkad_book.source.standard import STANDARD
from sarkad_widgets import house, settings, show
from sarkad_widgets.kit import edition
from sarkad_widgets.settings import Settings

ALWAYS_MISS = '[[faces]]\nkey = "m"\nname = "M"\nfrom = 1\nto = 100\nresult = "miss"'
NO_FACE_DECIDES = "No face of the die|no face of the die|[Aa]ucune face du dé"


def small(folder, rules=RICH_TOML, contents=""):
    (folder / "contents.toml").write_text(contents, "utf-8")
    (folder / "house.toml").write_text(rules, "utf-8")
    return Book.open(folder)


def ran(book, chapter):
    """Its cells, with what `show` draws in this book."""
    names, cells = {}, []
    for cell in chapter.cells:
        if is_code(cell) and source(cell) and not is_calculator(cell):
            head, found, last = f"\n{source(cell)}".rpartition("\nshow.")
            with settings.using(book.settings), edition.running(chapter.lang):
                exec(f"{head}\n_shown = show.{last}" if found else last, names)
            data = {"text/html": names.pop("_shown").html} if found else {}
            cell = {**cell, "outputs": [{"output_type": "display_data", "data": data}][: len(data)]}
        cells.append(cell)
    return cells


def article(book, lang, slug):
    chapter = book.chapter(lang, slug)
    return pages.article(book, chapter, ran(book, chapter))


@pytest.fixture(autouse=True)
def few_duels(monkeypatch):
    monkeypatch.setattr(house_balance, "MOST_DUELS", 5)


def test_a_rule_is_worded_from_its_figures():
    with speaking("en"):
        told = {row.key: meaning(row, RICH) for row in RICH}
    assert told["critical"] == (
        "When the attack die shows 96 to 100, the attack succeeds whatever the total "
        "and the damage is 200% of the usual."
    )
    assert told["charge"] == (
        "Like an armed attack, with −10 to the roll and +6 to the damage. "
        "The attempt costs 2 energy."
    )
    assert told["dazed"].endswith("has −20 to attack rolls and −10 to defence rolls.")


def test_the_odds_of_each_rule_are_those_worked_out_by_hand():
    """Aude hits on 16 for 17 damage, against a screen of 5. Bran fails to dodge on 1 to 38."""
    effects = {row.key: effect for row, effect in house_balance.effects(Rulings(house=RICH))}
    dodge = Fraction(38, 10_000)
    without, with_it = effects["critical"].blow
    assert without.lands == with_it.lands == 85 * dodge
    assert (without.worst, with_it.worst) == (17 * 150 // 100 - 5, 2 * 17 - 5)
    assert with_it.wound - without.wound == 5 * 17 * dodge
    assert [each.suffers for each in effects["fumble"].blow] == [{}, {"disarmed": Fraction(3, 100)}]
    assert [(e.lands, e.cost) for e in effects["charge"].blow] == [(85 * dodge, 0), (75 * dodge, 2)]
    assert effects["dazed"].blow[1].lands == 65 * dodge
    # Bran hits on 18, and Aude fails to dodge on 1 to 24, or to 9 when warded.
    assert [e.lands * 10_000 for e in effects["warded"].received] == [83 * 24, 83 * 9]


def test_duels_bear_the_rule_and_share_a_budget(monkeypatch):
    monkeypatch.setattr(house_balance, "MOST_DUELS", 20)
    deadly = House(
        attacks=[{"key": "best", "name": "Useless", "like": "armed", "roll": -500}],
        conditions=[{"key": "doomed", "name": "Doomed", "turns": 9, "health": 99}],
    )
    for _row, effect in house_balance.effects(Rulings(house=deadly)):
        assert effect.duels[0].played == 20 and effect.duels[0].wins.value <= 0.1
    assert all(e.duels[0].played == 1 for _, e in house_balance.effects(Rulings(house=HOUSE), 5))
    monkeypatch.setattr(house_balance, "MOST_SIMULATED", 1)
    with house.using(Numbers(), deadly), edition.running("en"):
        assert "The blow lands" in (html := show.house_list().html) and "wins" not in html


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_chapter_has_each_rule_at_its_anchor_and_search_finds_it(tmp_path, lang):
    book = small(tmp_path)
    text = article(book, lang, "house-rules")
    names = {f"house-{row.key}": getattr(row.key.name, lang) for row in RICH}
    assert {h["id"]: h.get_text() for h in text.select(".sk-house-rule h3")} == names
    assert text.select_one("#house-dazed ~ div a")["href"] == "house-rules.html#house-stunning"
    assert len(text.select(".sk-ruling")) == 5
    asked = re.findall(r"house-rules.ipynb#([\w-]+)", str([c.cells for c in book.chapters(lang)]))
    assert len({*asked}) == 3 and all(text.find(id=each) for each in asked)
    entries = json.loads(search.index(book, {book.chapter(lang, "house-rules"): text}))["entries"]
    (found,) = (each for each in entries if each["link"] == "house-rules.html#house-critical")
    assert {*found["everyday"], *found["foreign"]} == {"coup critique", "critical hit"}


def test_a_condition_names_what_inflicts_it_in_the_world(tmp_path):
    (tmp_path / "world").mkdir()
    (tmp_path / "world/arms.csv").write_text("Weapon,Attack,Inflicts\nFang,5,poisoned\nClub,6,\n")
    told = article(small(tmp_path), "en", "house-rules").select_one("#house-poisoned ~ div p")
    assert told.get_text() == "It comes from: Fang. Over its whole course, it takes up to 6 health."


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_no_page_denies_the_faces_that_a_book_has(tmp_path, lang):
    for rules, denied in ((RICH_TOML, False), (HOUSE_TOML.replace("result", "# result"), True)):
        book = small(tmp_path, rules)
        for slug in ("questions", "fight", "rulings"):
            text = folds.folded(book, book.chapter(lang, slug), article(book, lang, slug))
            assert bool(re.search(NO_FACE_DECIDES, text.get_text())) == denied, slug
        assert article(book, lang, "questions").select("a[href*='house-rules.html#faces']")


@pytest.mark.parametrize("rules", [RICH_TOML, ALWAYS_MISS])
def test_no_house_rule_belies_a_worked_example(tmp_path, rules):
    book = small(tmp_path, rules)
    told = (c for c in book.chapters("en") if "house_rules=False" in str(c.cells))
    for chapter in told:
        ran(book, chapter)
        assert chapter.slug.startswith("arena") or "house rules" in source(chapter.cells[0])


def test_the_booklet_has_the_rules_and_every_link_leads_inside(tmp_path):
    (tmp_path / "numbers.toml").write_text("unarmoured = 25")
    book, booklet = small(tmp_path), Booklet("sarkad", "en")
    articles = {each: article(book, "en", each.slug) for each in booklet.sources(book)}
    text = BeautifulSoup(page(book, booklet, articles, pages.Publication()), "html.parser")
    (own,) = text.select("#chapter-house-rules")
    assert own.select("#house-charge") and not own.select(".sk-effect")
    assert [cell.get_text() for cell in own.select("td")][1:] == ["30", "25", "S7"]
    assert text.select(".sheet a[href='#house-poisoned']") and text.select("#ruling-added-damage")
    ids = {f"#{each['id']}" for each in text.select("[id]")}
    assert {link["href"] for link in text.select("article a[href^='#']")} <= ids
    assert "house-rules" not in [each.slug for each in Booklet("arena", "en").sources(book)]


def test_a_house_attack_is_a_marked_row_of_the_tables():
    punch = {"key": "punch", "name": "Punch", "like": "natural", "damage": -1}
    rulings = Rulings(bare_hands_on_armour="no-damage", house=House(attacks=[punch]))
    with speaking("en"):
        assert tables.attacks(rulings).rows[-1][3] == "50% of base attack − 1, or 0 on armour"
    with house.using(Numbers(), HOUSE), edition.running("en"):
        attacks, costs = (
            BeautifulSoup(show.table(n).html, "html.parser") for n in ("attacks", "costs")
        )
    assert [cell.get_text() for cell in attacks.select("tr:last-child td")] == [
        "Charge",
        "d100 − 10 + base attack + weapon attack",
        "50",
        "weapon attack + 25% of base attack + 6",
        "House rule",
    ]
    assert [cell.get_text() for cell in costs.select("tr:last-child td")] == [
        "Charge",
        "Attacker",
        "2",
    ]


def test_a_book_with_house_rules_is_not_the_original():
    with settings.using(Settings(house=HOUSE)):
        assert house.is_original("guard") and not house.is_original()
        assert (house.rulings().house, house.rulings(house_rules=False)) == (HOUSE, Rulings())
        with house.using(Numbers()):
            assert house.is_original()


def test_an_edit_is_felt_only_where_a_row_can_show(tmp_path):
    book = small(tmp_path, HOUSE_TOML)
    assert all(is_stale(book.chapter("fr", s), book.settings) for s in ("house-rules", "rulings"))
    edited = replace(book.settings, house=parse_house(HOUSE_TOML.replace("= 6", "= 7")))
    felt = {
        c.slug
        for c in book.chapters("fr")
        if changed_settings(c.written, edited) != changed_settings(c.written, book.settings)
    }
    assert {"house-rules", "attacks", "outcome", "what-if"} <= felt
    assert felt.isdisjoint(["balance", "fight", "odds", "arena-actions", "arena-rewards"])


@pytest.mark.parametrize(
    "code", ["house.rulings()", "from sarkad_widgets.house import rulings", "show.table(name)"]
)
def test_an_author_s_code_may_read_the_rows(code):
    cells = [nbformat.v4.new_code_cell(code)]
    assert "charge" in str(changed_settings(cells, Settings(house=HOUSE)))


def test_check_names_every_bad_row(tmp_path):
    small(tmp_path)
    bad = RICH_TOML.replace("to = 92", "to = 96").replace('"aimed-shot"', '"shot"')
    bad = bad.replace('suffers = "disarmed"', 'suffers = "x"').replace("turns = 3", "turns = 101")
    (tmp_path / "house.toml").write_text(bad, "utf-8")
    places = [each.explain("en").partition("”")[0] for each in check(tmp_path).problems]
    rows = ["faces “fumble", "faces “stunning", "attacks “shot", "conditions “poisoned"]
    assert places == [f"house.toml, {row}" for row in rows]


def test_check_says_when_the_rules_go_unheard(tmp_path):
    small(tmp_path)
    assert check(tmp_path) == ([], [])
    (tmp_path / "en").mkdir()
    old = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# No critical hits")])
    nbformat.write(old, tmp_path / "en/questions.ipynb")
    assert [each.places for each in check(tmp_path).remarks] == [["en/questions.ipynb"]]
    small(tmp_path, contents='games = ["arena"]')
    assert [each.places for each in check(tmp_path).remarks] == [["house.toml"]]


def test_a_new_book_offers_the_examples_and_a_copy_follows_later_rules(tmp_path):
    assert (
        main(["init", str(tmp_path)]) == main(["copy", "questions", "--book", str(tmp_path)]) == 0
    )
    path = tmp_path / "house.toml"
    assert not Book.open(tmp_path).settings.house
    path.write_text(re.sub(r"(?m)^# (?=\[\[\S+]]$|\w+ = )", "", path.read_text("utf-8")), "utf-8")
    book = Book.open(tmp_path)
    assert [*book.settings.house.rows] == ["critical", "charge", "poisoned"]
    assert not re.search(NO_FACE_DECIDES, str(book.chapter("en", "questions").cells))


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_guide_computes_the_very_rule_that_it_shows(lang):
    text = "\n".join(map(source, nbformat.read(STANDARD / lang / "own-book.ipynb", 4).cells))
    shown, run = re.findall(r'(?s)(\[\[house\.faces]].*?)(?:```|""")', text)
    assert shown == run
