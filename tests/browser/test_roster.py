import re

from playwright.sync_api import expect

from browser.reading import (
    calculator,
    fill,
    headline,
    press,
    scrolls_sideways,
    visit,
    wait_until_live,
)
from sarkad.files.roster import parse_roster

MARKUP = "<img src=x onerror=window.ran=1>"
BAND = f"Nom;Camp;PV;Attaque;Arme\n{MARKUP};{'W' * 60};40;22;20\n=1+1;;10;4;\n"


def names(panel):
    return panel.locator(".sk-card .sk-who b")


def choose(panel, content):
    file = {"name": "band", "mimeType": "application/octet-stream", "buffer": content}
    panel.locator("[name=file]").set_input_files(file)


def test_an_imported_character_fights_in_a_calculator_and_its_name_stays_text(site, page):
    panel = calculator(visit(page, site, "roster"), "Roster")
    choose(panel, BAND.encode("cp1252"))
    expect(panel.locator(".sk-outcomes .sk-toggle")).to_have_text([MARKUP, "=1+1"])
    assert not scrolls_sideways(page)
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text([MARKUP, "=1+1"])
    expect(panel.locator("img")).to_have_count(0)
    assert not scrolls_sideways(page)

    exchange = calculator(visit(page, site, "fight"), "Exchange")
    fill(exchange, attacker_sheet=MARKUP)
    expect(headline(exchange)).to_contain_text(
        re.compile(r"Bran,\squi\sperd\s20\sPV")
    )  # 20 + 5 − 5
    expect(exchange.locator(".sk-who b").first).to_have_text(MARKUP)
    expect(exchange.locator("img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_a_workbook_goes_from_one_browser_to_another(site, new_reader):
    page = new_reader()
    panel = calculator(visit(page, site, "roster"), "Roster")
    fill(panel, pasted=BAND.replace(";", "\t"))
    press(panel, "paste")
    press(panel, "confirm-change")
    with page.expect_download() as download:
        press(panel, "export", "xlsx")
    content = download.value.path().read_bytes()
    assert parse_roster(content).fighters == parse_roster(BAND).fighters

    other = calculator(visit(new_reader(), site, "roster"), "Roster")
    choose(other, content)
    press(other, "confirm-change")
    expect(names(other)).to_have_text([MARKUP, "=1+1"])


def test_two_tabs_add_to_one_roster_which_survives_a_reload(site, page):
    tabs = page, page.context.new_page()
    first, second = (calculator(visit(tab, site, "roster"), "Roster") for tab in tabs)
    for panel, name in ((first, "Aude"), (second, "Bran")):
        press(panel, "add")
        fill(panel, sheet_name=name, sheet_health=40)
    press(first, "keep")
    expect(names(first)).to_have_text(["Aude"])
    press(second, "keep")
    expect(names(first)).to_have_text(["Aude", "Bran"])
    page.reload()
    wait_until_live(page)
    expect(names(first)).to_have_text(["Aude", "Bran"])


def test_full_storage_warns_and_a_retry_saves(site, page):
    panel = calculator(visit(page, site, "roster"), "Roster")
    page.evaluate("""() => {
        window.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    choose(panel, BAND.encode())
    press(panel, "confirm-change")
    expect(panel.locator("[data-press=rescue]")).to_be_visible()
    page.evaluate("() => { Storage.prototype.setItem = window.setItem; }")
    press(panel, "retry")
    expect(panel.locator(".sk-alert")).to_have_count(0)
    page.reload()
    wait_until_live(page)
    expect(names(panel)).to_have_text([MARKUP, "=1+1"])


def test_sheets_pasted_from_a_forum_are_imported_once_a_slip_is_mended(site, page):
    post = "[b]Ysolde[/b]\nRace : elfe\n[list][*]PV : 55/80[*]Force : 3l[/list]\n\nNom : Tor\nPV 70"
    panel = calculator(visit(page, site, "roster"), "Roster")
    fill(panel, pasted=post)
    press(panel, "paste")
    expect(panel).to_contain_text("Ligne 3 (Force)")
    expect(panel.locator("[name=pasted]")).to_have_value(post)

    fill(panel, pasted=post.replace("3l", "31"))
    press(panel, "paste")
    expect(panel.locator(".sk-change details")).to_contain_text("Race")
    assert not scrolls_sideways(page)
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text(["Ysolde", "Tor"])
