"""Shared links and a community's own book, which both ways of publishing offer."""

import re

from playwright.sync_api import expect

from browser.reading import calculator, fill, headline, press, reload, visit
from browser.servers import Voila
from notebooks import REWARDS, write_book


def test_a_link_shows_its_authors_result_to_a_reader_with_other_rulings(site, page, new_reader):
    arbiter = page
    roster = calculator(visit(arbiter, site, "roster"), "Roster")
    fill(roster, pasted="Nom\tPV\tAttaque\tArme\nZoé\t40\t23\t20\n")
    press(roster, "paste")
    press(roster, "confirm-change")
    exchange = calculator(visit(arbiter, site, "fight"), "Exchange")
    fill(exchange, attacker_sheet="Zoé")
    press(exchange, "share")
    link = exchange.locator("textarea").input_value()

    reader = new_reader()
    fill(calculator(visit(reader, site, "rulings"), "RulingsForm"), rounding="up")
    reader.goto(link)
    reader.reload()  # an impatient reader does not lose the link
    shared = calculator(reader, "Exchange")
    # 20 + 23 ÷ 4 − 5, where this reader would round up.
    expect(headline(shared)).to_contain_text(re.compile(r"Bran,\squi\sperd\s20\sPV"))
    expect(shared.locator(".sk-who b").first).to_have_text("Zoé")
    expect(shared).to_contain_text("lien partagé")
    expect(shared).to_be_in_viewport()
    assert reader.evaluate("Object.keys(localStorage).sort()") == [
        "sarkad.rulings",
        "sarkad@rulings",
    ]

    fill(shared, attacker_weapon_attack=21)
    reload(reader)
    expect(headline(shared)).to_contain_text(re.compile(r"Bran,\squi\sperd\s21\sPV"))

    reader.goto(link[:-20])
    expect(shared.locator(".sk-alert")).to_contain_text("lien")
    expect(reader.locator("#bad-link")).to_be_hidden()
    reader.goto(link.replace("=Exchange", "=Exch"))
    expect(reader.locator("#bad-link")).to_be_visible()


def test_serve_takes_a_communitys_book_and_rulings_and_runs_what_was_never_run(page, tmp_path):
    (tmp_path / "ours.toml").write_text('grade_boundary = "lower"')
    with Voila("--book", write_book(tmp_path, REWARDS), "--rulings", tmp_path / "ours.toml") as own:
        panel = calculator(visit(page, own, "arena-rewards"), "Rewards")
        expect(page.locator("h1")).to_have_text("Nos prix")
        expect(page.locator("article pre")).to_have_text("42 pièces")
        expect(headline(panel)).to_contain_text("Palier B")
        fill(panel, grade=11)  # in both B and C
        expect(headline(panel)).to_contain_text("Palier C")
