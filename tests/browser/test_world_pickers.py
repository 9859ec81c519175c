"""Choosing from a world of hundreds, with a thumb and with a keyboard."""

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from browser.reading import (
    aim,
    calculator,
    fill,
    headline,
    press,
    reload,
    scrolls_sideways,
    settle,
    visit,
)
from browser.servers import Voila, sarkad
from notebooks import write_book

pytestmark = pytest.mark.xdist_group("large-world")
CELLS = ("calculators.Damage()", "calculators.MatchUp()", "learning.Sparring()")
KINDS = ("Garde", "Écorcheur", "Loup-garou des Marches du Nord")


def write_large_book(folder):
    """Creature `n` has `n` in attack, and so has weapon `n`."""
    cells = [
        new_code_cell(f"from sarkad_widgets import calculators, learning\n\n{c}") for c in CELLS
    ]
    table = new_code_cell("from sarkad_widgets import table\n\ntable.SarkadTable()")
    write_book(folder, {"choix": cells, "partie": [table]})
    sheets = {
        "creatures": ["Nom;PV;Attaque", *(f"{KINDS[n % 3]} {n};30;{n}" for n in range(300))],
        "armes": ["Arme;Attaque;Défense", *(f"Épée {n};{n};2" for n in range(500))],
        "sorts": ["Sort;Dégâts", *(f"Foudre {n};{n}" for n in range(1, 30))],
    }
    (folder / "world").mkdir()
    for name, lines in sheets.items():
        (folder / f"world/{name}.csv").write_text("\n".join(lines), encoding="utf-8")
    sarkad("refresh", *folder.glob("fr/*.ipynb"))  # an unrun cell is not known to be a panel
    return folder


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = write_large_book(tmp_path_factory.mktemp("large"))
    with Voila("--book", folder) as server:
        yield server


def search(panel, name, words):
    aim(box := panel.locator(f'[name="search:{name}"]')).fill(words)
    settle(panel)
    return box


def test_a_thumb_finds_one_creature_and_one_weapon_among_hundreds(large, page):
    damage = calculator(visit(page, large, "choix"), "Damage")
    assert damage.locator("option").count() < 50
    opening = headline(damage).inner_text()
    search(damage, "attacker_sheet", "loup garou")
    expect(damage.locator(".sk-search [aria-live]").first).to_contain_text("sur 100")
    expect(headline(damage)).to_have_text(opening)
    expect(damage.locator("[data-press=reset]")).to_be_disabled()
    assert not scrolls_sideways(page)
    assert all(m.bounding_box()["height"] >= 44 for m in damage.locator(".sk-matches button").all())

    search(damage, "attacker_sheet", "ecorcheur 280")
    press(damage, "match")
    search(damage, "attacker_draw_weapon", "epee 431")
    press(damage, "match")
    expect(damage.locator("[name=attacker_weapon_attack]")).to_have_value("431")
    expect(headline(damage)).to_contain_text("501")  # 431 + 280 ÷ 4
    fill(damage, attacker_weapon_attack=1)
    reload(page)
    expect(headline(calculator(page, "Damage"))).to_contain_text("71")


def test_a_keyboard_goes_from_the_search_to_a_match_and_back_to_the_list(large, page):
    bout = calculator(visit(page, large, "choix"), "Sparring")
    box = search(bout, "rival", "garde 27")
    box.press("Enter")
    expect(bout.locator(".sk-matches button").first).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(bout.locator("select")).to_be_focused()
    expect(bout.locator("select")).to_have_value("world:Garde 270")
    expect(box).to_have_value("")
    press(bout, "start")
    expect(bout.locator(".sk-cards")).to_contain_text("Garde 270")


def test_the_book_s_own_world_arms_a_character_and_a_link_carries_it(static, page):
    exchange = calculator(visit(page, static, "fight"), "Exchange")
    fill(exchange, attacker_sheet="world:Lansquenet", attacker_draw_weapon="world:Poignard")
    expect(headline(exchange)).to_contain_text("Poignard")
    told = headline(exchange).inner_text()
    press(exchange, "share")
    link = exchange.locator("textarea").input_value()
    press(exchange, "reset")
    page.goto(link)
    expect(exchange).to_contain_text("lien partagé")
    expect(headline(exchange)).to_have_text(told)


def test_the_matches_of_a_search_at_the_table_are_within_reach(large, chromium):
    phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    with chromium.new_context(**phone) as context:
        table = calculator(visit(context.new_page(), large, "partie"), "SarkadTable")
        search(table, "new_sheet", "garde 27").press("Enter")
        expect(table.locator('[name=new_sheet][value="world:Garde 27"]')).to_be_focused()
        press(table, "sample")
        press(table, "play")  # the courage test
        fill(table, kind="spell")
        search(table, "spell", "foudre 29")
        match = table.locator(".sk-matches button")
        bar = table.page.locator("#menu").bounding_box()
        assert match.bounding_box()["y"] >= bar["y"] + bar["height"]
        match.tap()
        expect(table.locator("[name=damage]")).to_have_value("29")
