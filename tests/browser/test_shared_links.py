"""A calculation that is shared as a link."""

import re

from playwright.sync_api import expect

from browser.reading import calculator, fill, headline, press, reload, visit


def test_a_link_shows_its_authors_result_to_a_reader_with_other_rulings(
    static, voila, page, new_reader
):
    roster = calculator(visit(page, static, "roster"), "Roster")
    fill(roster, pasted="Nom\tPV\tAttaque\tArme\nZoé\t40\t23\t20\n")
    press(roster, "paste")
    press(roster, "confirm-change")
    exchange = calculator(visit(page, static, "fight"), "Exchange")
    fill(exchange, attacker_sheet="Zoé")
    press(exchange, "share")
    link = exchange.locator("textarea").input_value()
    assert link.startswith(f"{static.url}/fr/fight.html#")
    link = link.replace(static.url, voila.url)  # the same book, published the other way

    reader = new_reader()
    fill(calculator(visit(reader, voila, "rulings"), "RulingsForm"), rounding="up")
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
