"""Browsing the bestiary and the lists of equipment."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.reading import arrive, resize, scrolls_sideways
from sarkad import d100
from sarkad.world import Detail, Listing, World
from sarkad_book.render import pages, prose
from sarkad_book.source.book import Book
from sarkad_widgets import settings, world
from sarkad_widgets.kit import edition

GUARD = "#sarkad-creature-lansquenet"


def names(page):
    return page.locator(".sk-entry:visible :is(h3, th)").all_text_contents()


def weapon(name, attack=1, **details):
    thing = d100.Weapon(name=name, attack=attack)
    return Listing("sarkad", "weapon", name, thing, tuple(Detail(*d) for d in details.items()))


@pytest.fixture
def listing(voila, page):
    """Opens the equipment of a book that has only these things."""

    def open_list(*things, lang="fr"):
        book = Book.open()
        with settings.using(replace(book.settings, world=World(things))), edition.running(lang):
            text = prose.polish(world.equipment().html, lang)
        html = pages.page(book, book.chapter(lang, "equipment"), text, pages.Publication())
        page.route(
            "**/equipment.html", lambda ask: ask.fulfill(body=html, content_type="text/html")
        )
        page.goto(f"{voila.url}/{lang}/equipment.html")
        return page.locator("sk-sift")

    return open_list


def test_a_filter_outlasts_a_visit_to_a_weapon_s_row(site, page):
    page.goto(f"{site.url}/fr/bestiary.html")
    page.get_by_label("Filtrer").fill("guisarme LANSQUENET")
    assert names(page) == ["Lansquenet"]
    page.locator(GUARD).get_by_role("link", name="Guisarme").click()
    arrive(page, "equipment")
    expect(page.locator("#sarkad-weapon-guisarme.sk-sought")).to_be_in_viewport()
    page.get_by_label("Filtrer").fill("casque crete")
    assert names(page) == ["Morion"]
    page.go_back()
    arrive(page, "bestiary")
    expect(page.get_by_label("Filtrer")).to_have_value("guisarme LANSQUENET")
    assert names(page) == ["Lansquenet"]
    # The list's own filter would hide the row.
    page.locator(GUARD).get_by_role("link", name="Guisarme").click()
    expect(page.locator("#sarkad-weapon-guisarme")).to_be_in_viewport()


def test_search_leads_to_a_creature_that_the_filter_had_hidden(site, page):
    page.goto(f"{site.url}/fr/bestiary.html")
    page.get_by_label("Filtrer").fill("loup")
    page.locator("#find").click()
    page.locator("#search input").fill("hampe")
    first = page.locator("#search li a").first
    expect(first).to_contain_text(re.compile("Guisarme.*attaque.14.*hampe"))
    page.locator("#search input").fill("prix guisarme")
    expect(first).to_contain_text("Prix 60")
    page.locator("#search input").fill("centurion")
    expect(first).to_contain_text(re.compile("Centurion.*Bestiaire.*Créature"))
    first.click()
    expect(page.locator("#sarkad-creature-centurion")).to_be_in_viewport()
    expect(page.get_by_label("Filtrer")).to_have_value("")


def test_the_filter_reads_names_and_details_and_says_what_it_found(listing, page):
    sift = listing(weapon("Œil d’acier", Origine="Forêt noire"), weapon("Arc"), weapon("<b>"))
    field, status = sift.get_by_label("Filtrer"), sift.get_by_role("status")
    for typed, found in {"FORET oeil": "Œil d’acier", "d'ac": "Œil d’acier", "<b": "<b>"}.items():
        field.fill(typed)
        assert names(page) == [found]
        expect(status).to_contain_text("1 sur 3")
    field.fill("attaque")
    expect(status).to_have_text("Rien ne correspond à ce filtre.")
    expect(page.locator(".sk-world h2")).to_be_hidden()
    sift.get_by_role("button", name="Tout afficher").click()
    assert len(names(page)) == 3
    expect(field).to_be_focused()


@pytest.mark.parametrize(
    ("lang", "prices"),
    [
        ("fr", ["0,125", "1/2", "2,5 po", "9", "60", "1 200", "1.300", "12\u202f000 po"]),
        ("en", ["−3", "$2.50", "9", "60 gp", "1,200", "1 300"]),
    ],
)
def test_prices_sort_as_numbers_then_words_then_blanks(listing, page, lang, prices):
    priced = [weapon(price, Prix=price) for price in [*prices[1::2], "rare", *prices[::2]]]
    sift = listing(weapon("blank"), *priced, lang=lang)
    sift.locator("select").select_option("Prix")
    assert names(page) == [*prices, "rare", "blank"]
    sift.locator("[name=reverse]").click()
    assert names(page) == [*reversed(prices), "rare", "blank"]


def test_a_column_s_heading_sorts_it_and_the_author_s_order_comes_back(listing, page):
    resize(page, 1280)
    sift = listing(
        weapon("Fléau", 9), weapon("épée 10", 14), weapon("Épée 9", 2), weapon("Arc", 10)
    )
    page.get_by_role("button", name="Nom").click()
    assert names(page) == ["Arc", "Épée 9", "épée 10", "Fléau"]
    page.get_by_role("button", name="Attaque").dblclick()
    assert names(page) == ["épée 10", "Arc", "Fléau", "Épée 9"]
    expect(page.locator("[aria-sort=descending]")).to_have_text("Attaque")
    sift.locator("select").select_option("")
    assert names(page) == ["Fléau", "épée 10", "Épée 9", "Arc"]


def test_long_words_and_many_columns_do_not_scroll_sideways(listing, page):
    details = {f"Caractéristique{n}": "Anticonstitutionnel" for n in range(12)}
    listing(weapon("W" * 40, **details, Description="x" * 300, **{"y" * 80: "1"}))
    for width in (360, 740, 1024, 1280):
        assert not scrolls_sideways(resize(page, width))


def test_without_javascript_it_is_all_there_and_has_no_dead_control(static, new_reader):
    page = new_reader(java_script_enabled=False)
    page.goto(f"{static.url}/en/bestiary.html{GUARD}")
    expect(page.locator(GUARD)).to_be_in_viewport()
    expect(page.locator("sk-sift")).to_be_hidden()
