"""The world on its pages, in search and in the booklets."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import ask
from browser.servers import require_node
from sarkad import d100, samples
from sarkad.world import NO_WORLD, Detail, Listing, World
from sarkad_book.render import pages, search
from sarkad_book.render.booklets import Booklet
from sarkad_book.render.printed.page import page as booklet_page
from sarkad_book.site.versions import HEAVY_BOOKLET_BYTES, versioned
from sarkad_book.source.book import Book
from sarkad_widgets import settings
from sarkad_widgets import world as lists
from sarkad_widgets.kit import edition
from sarkad_widgets.world.facts import anchor

BOOK = Book.open()
TRAPS = ["<b>x</b>", "$a$", "S12", "[^1]", "*x*", "{x}", "l'arme : esquive", "https://example.org"]


def weapon(name, text=""):
    thing = d100.Weapon(name=name, attack=14, defence=3)
    return Listing("sarkad", "weapon", name, thing, (Detail("Description", text),))


def creature(name, text=""):
    fighter = d100.Fighter(name, 35, attack=17, weapon=d100.Weapon(name="Hallebarde", attack=14))
    return Listing("sarkad", "creature", name, fighter, (Detail("Description", text),))


def with_world(*listings):
    return replace(BOOK, settings=replace(BOOK.settings, world=World(listings)))


def article(book, chapter):
    """With the world's chapters as a run would leave them."""
    cells = chapter.cells
    if chapter.slug in lists.__all__:
        with settings.using(book.settings), edition.running(chapter.lang):
            data = {"text/html": getattr(lists, chapter.slug)().html}
        cells = [cells[0], cells[1] | {"outputs": [{"output_type": "display_data", "data": data}]}]
    return pages.article(book, chapter, cells)


def booklet(book, game):
    wanted = Booklet(game, "en")
    articles = {chapter: article(book, chapter) for chapter in wanted.sources(book)}
    return BeautifulSoup(booklet_page(book, wanted, articles, pages.Publication()), "html.parser")


def texts(soup, selector):
    return [each.get_text() for each in soup.select(selector)]


@pytest.mark.parametrize(("slug", "make"), [("bestiary", creature), ("equipment", weapon)])
def test_an_author_s_text_stays_text(slug, make):
    book = with_world(*(make(text, text) for text in TRAPS))
    page = article(book, book.chapter("fr", slug))
    assert texts(page, ".sk-entry :is(h3, th)") == TRAPS
    assert texts(page, "[data-label=Description]") == TRAPS
    assert not page.select(".sk-world :is(a, math, sup)")


def test_a_booklet_has_its_own_game_s_lists_and_no_control():
    ogre = Listing("arena", "creature", "Ogre", samples.OGRE)
    book = with_world(creature("Garde"), weapon("Hallebarde"), ogre)
    sarkad, arena = booklet(book, "sarkad"), booklet(book, "arena")
    assert texts(sarkad, ".sk-world :is(h2, h3, .sk-entry th)") == [
        *("Creatures", "Garde", "Weapons", "Hallebarde")
    ]
    assert sarkad.select_one(".sk-world a")["href"] == "#sarkad-weapon-hallebarde"
    contents = {link["href"] for link in sarkad.select(".contents a")}
    assert {"#chapter-bestiary", "#chapter-equipment", "#sarkad-weapons"} <= contents
    assert not sarkad.select("main :is(sk-sift, input, select, button)")
    assert texts(arena, ".sk-world h3") == ["Ogre"]
    assert not arena.select("#chapter-equipment")


def test_the_book_s_own_booklet_is_light_enough_to_be_stored_at_once():
    assert len(booklet(BOOK, "sarkad").encode()) < HEAVY_BOOKLET_BYTES * 0.8


def test_a_booklet_that_a_large_world_makes_heavy_is_stored_only_once_opened():
    files = {"booklets/fr-sarkad.html": b"x" * 400_001, "booklets/fr-arena.html": b"x"}
    worker = versioned(BOOK, files | {"fr/bestiary.html": b"x" * 400_001}, [])["service-worker.js"]
    site = json.JSONDecoder().raw_decode(worker.decode().removeprefix("const SITE = "))[0]
    assert site["onDemand"] == ["booklets/fr-sarkad.html"]


@pytest.fixture(scope="module")
def indexes():
    """With no world, and with 800 listings that are made of the rules' own words."""
    require_node()
    bare = ask.indexes(replace(BOOK, settings=replace(BOOK.settings, world=NO_WORLD)))
    dice, crowded = random.Random(1), {}
    for lang, index in bare.items():
        rules = [entry for entry in index["entries"] if entry["kind"] == "rule"]
        names = [word for rule in rules for each in rule["everyday"] for word in each.split()]
        prose = " ".join(rule["text"] for rule in rules).split()
        made = [
            make(" ".join(dice.sample(names, 2)), " ".join(dice.sample(prose, 25)))
            for make in [creature] * 300 + [weapon] * 500
        ]
        own = (
            weapon("Vouge ébréchée", "Forgée jadis dans les mines de Kharzoul."),
            creature("S12"),
            creature("Garde"),
        )
        book = with_world(*made, *own)
        chapters = (book.chapter(lang, slug) for slug in lists.__all__)
        entries = json.loads(search.index(book, {c: article(book, c) for c in chapters}))["entries"]
        # A browser adds each one's details, from its page.
        details = {anchor(each): each.details[0].text for each in book.settings.world.listings}
        listed = [
            entry | {"more": details[entry["link"].partition("#")[2]]}
            for entry in entries
            if entry["kind"] == "listing"
        ]
        crowded[lang] = index | {"entries": index["entries"] + listed}
    return bare, crowded


@pytest.mark.slow
def test_a_listing_is_found_by_its_name_or_its_description(indexes):
    typed = ["vouge ébréchée", "EBRECHEE vouge", "voug", "vouges", "vouge ebrechie", "kharzoul"]
    *found, cited, guard = ask.ask(indexes[1], [("fr", q) for q in (*typed, "S12", "garde")])
    assert {each[0]["link"] for each in found} == {"equipment.html#sarkad-weapon-vouge-ebrechee"}
    first = found[-1][0]
    assert (first["title"], first["place"]) == ("Vouge ébréchée", "Sarkad · Équipement et sorts")
    assert first["excerpt"] == [
        "Arme\u00a0: attaque\u00a014, défense\u00a03. Forgée jadis dans les mines de ",
        "Kharzoul",
        ".",
    ]
    assert cited[0]["link"] == "attacks.html#S12"
    assert "bestiary.html#sarkad-creature-s12" in [each["link"] for each in cited[:4]]
    assert guard[0]["link"] == "bestiary.html#sarkad-creature-garde"
    assert "arena-actions.html#A7" in [each["link"] for each in guard[:3]]


@pytest.mark.slow
def test_a_question_that_mentions_a_listing_finds_it(indexes):
    [found] = ask.ask(indexes[1], [("fr", "quelle est l’attaque de la vouge ébréchée ?")])
    assert "Vouge ébréchée" in [each["title"] for each in found[:4]]


@pytest.mark.slow
def test_a_large_world_takes_no_rule_s_place(indexes):
    rows = json.loads((Path(__file__).parent / "search/tuning.json").read_bytes())
    bare, crowded = (ask.ask(index, [row[:2] for row in rows]) for index in indexes)
    listed = {
        entry["link"]
        for index in indexes[1].values()
        for entry in index["entries"]
        if entry["kind"] == "listing"
    }
    assert [[each for each in results if each["link"] not in listed] for results in crowded] == bare
    assert len(ask.misses(indexes[1], rows)) <= len(rows) / 5
