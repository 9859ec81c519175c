"""The roster's page: characters that are typed, pasted, imported and exported."""

import re

from playwright.sync_api import expect

from browser.reading import (
    aim,
    calculator,
    download,
    fill,
    headline,
    press,
    reload,
    scrolls_sideways,
    settle,
    upload,
    visit,
)
from sarkad import d100
from sarkad.files.roster import parse_roster

MARKUP = "<img src=x onerror=window.ran=1>"
BAND = f"Nom;Camp;PV;Attaque;Arme\n{MARKUP};{'W' * 60};40;22;20\n=1+1;;10;4;\n"
NOTES = f"=1+1, {MARKUP}\n\nDoit 3 pièces"
DUELLISTS = "Name,Health,Strength,Coins\nIlse,20/60,30,100\nTor,70,48,5\n"


def names(panel):
    return panel.locator(".sk-card .sk-who b")


def test_an_imported_character_fights_in_a_calculator_and_its_name_stays_text(static, page):
    panel = calculator(visit(page, static, "roster"), "Roster")
    upload(panel, "file", BAND.encode("cp1252"))
    expect(panel.locator(".sk-outcomes .sk-toggle")).to_have_text([MARKUP, "=1+1"])
    assert not scrolls_sideways(page)
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text([MARKUP, "=1+1"])
    expect(panel.locator("img")).to_have_count(0)
    assert not scrolls_sideways(page)

    exchange = calculator(visit(page, static, "fight"), "Exchange")
    fill(exchange, attacker_sheet=MARKUP)
    expect(headline(exchange)).to_contain_text(
        re.compile(r"Bran,\squi\sperd\s20\sPV")
    )  # 20 + 5 − 5
    expect(exchange.locator(".sk-who b").first).to_have_text(MARKUP)
    expect(exchange.locator("img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_a_workbook_goes_from_one_browser_to_another(static, voila, page, new_reader):
    panel = calculator(visit(page, static, "roster"), "Roster")
    fill(panel, pasted=BAND.replace(";", "\t"))
    press(panel, "paste")
    press(panel, "confirm-change")
    content = download(panel, "export", "xlsx")
    assert parse_roster(content).fighters == parse_roster(BAND).fighters

    other = calculator(visit(new_reader(), voila, "roster"), "Roster")
    upload(other, "file", content)
    press(other, "confirm-change")
    expect(names(other)).to_have_text([MARKUP, "=1+1"])


def test_two_tabs_add_to_one_roster_which_survives_a_reload(static, page):
    tabs = page, page.context.new_page()
    first, second = (calculator(visit(tab, static, "roster"), "Roster") for tab in tabs)
    for panel, name in ((first, "Aude"), (second, "Bran")):
        press(panel, "add")
        fill(panel, sheet_name=name, sheet_health=40)
    press(first, "keep")
    expect(names(first)).to_have_text(["Aude"])
    press(second, "keep")
    expect(names(first)).to_have_text(["Aude", "Bran"])
    reload(page)
    expect(names(first)).to_have_text(["Aude", "Bran"])


def test_full_storage_warns_and_a_retry_saves(static, page):
    panel = calculator(visit(page, static, "roster"), "Roster")
    page.evaluate("""() => {
        window.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    upload(panel, "file", BAND.encode())
    press(panel, "confirm-change")
    expect(panel.locator("[data-press=rescue]")).to_be_visible()
    page.evaluate("() => { Storage.prototype.setItem = window.setItem; }")
    press(panel, "retry")
    expect(panel.locator(".sk-alert")).to_have_count(0)
    reload(page)
    expect(names(panel)).to_have_text([MARKUP, "=1+1"])


def test_sheets_pasted_from_a_forum_are_imported_once_a_slip_is_mended(static, page):
    post = "[b]Ysolde[/b]\nRace : elfe\n[list][*]PV : 55/80[*]Force : 3l[/list]\n\nNom : Tor\nPV 70"
    panel = calculator(visit(page, static, "roster"), "Roster")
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


def test_a_character_is_equipped_exported_and_updated(static, page):
    panel = calculator(visit(page, static, "roster"), "Roster")
    press(panel, "add")
    fill(panel, sheet_name="Aude", sheet_health=40, sheet_player="Léa", sheet_notes=NOTES)
    for name in ("Épée", "Dague", "Arc", "Feu"):
        press(panel, "add-thing", "spell" if name == "Feu" else "weapon")
        expect(panel.locator("[name$=_name]:focus")).to_have_value("")
        panel.locator(":focus").fill(name)
    fill(panel, sheet_weapon_kind="sword", sheet_3_weapon_range=30, sheet_spell_damage=15)
    press(panel, "remove-thing", "sheet_2_weapon")
    fill(panel, sheet_held_weapon=3)
    assert not scrolls_sideways(page)
    press(panel, "keep")
    expect(panel.locator(".sk-owned")).to_have_text("Arc · Épée · Feu")
    expect(panel.locator("img")).to_have_count(0)

    exported = download(panel, "export", "csv")
    assert parse_roster(exported).fighters == [
        d100.Fighter(
            "Aude",
            40,
            weapon=d100.Weapon(name="Arc", range=30),
            spare_weapons=(d100.Weapon(name="Épée", kind="sword"),),
            spells=(d100.Spell("Feu", 15),),
            player="Léa",
            notes=NOTES,
        )
    ]

    upload(panel, "file", "Nom;PV;État\nAude;0/40;coma".encode())
    aim(panel.get_by_label("Oui")).check()
    settle(panel)
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text(["Aude"])
    reload(page)
    expect(panel.locator(".sk-card .sk-badge")).to_have_text(["coma"])
    expect(panel.locator(".sk-owned")).to_have_text("Arc · Épée · Feu")
    press(panel, "edit")
    expect(panel.locator("[name=sheet_notes]")).to_have_value(NOTES)


def line(panel, name):
    return panel.locator(f'.sk-change [data-character="{name}"]')


def test_an_edited_export_undoes_no_rest_and_is_undone_after_a_reload(static, page):
    panel = calculator(visit(page, static, "roster", "en"), "Roster")
    upload(panel, "file", DUELLISTS.encode())
    press(panel, "confirm-change")
    exported = download(panel, "export", "csv")
    press(panel, "rest")

    edited = exported.replace(b"Ilse,,20,60,30", b"Ilsa,,20,60,31").replace(b"Tor,,70", b"Tor,,45")
    upload(panel, "file", edited)
    changes = line(panel, "Ilsa").locator(".sk-changes li")
    expect(changes).to_have_text(["Name Ilse → Ilsa", "Strength 30 → 31"])
    expect(line(panel, "Tor")).to_contain_text("Health 45/70")
    assert not scrolls_sideways(page)
    aim(line(panel, "Tor").get_by_role("checkbox")).uncheck()
    settle(panel)
    press(panel, "confirm-change")

    reload(page)
    expect(names(panel)).to_have_text(["Ilsa", "Tor"])
    expect(panel.locator(".sk-cards")).to_contain_text(
        re.compile(r"Health 60\s+Strength 31.*Health 70\s")
    )
    press(panel, "undo")
    expect(names(panel)).to_have_text(["Ilse", "Tor"])


def test_unread_figures_and_the_encoding_are_in_view_and_the_same_file_can_come_again(static, page):
    cells = "Équipe du vendredi\nNom;PV;Force;Dextérité\nAmélie;40;30;5\nLéon;50;48 (+2);5\n"
    panel = calculator(visit(page, static, "roster"), "Roster")
    upload(panel, "file", cells.encode("cp1252"))
    expect(panel.locator(".sk-alert li")).to_contain_text("+2")
    expect(panel.locator(".sk-alert li")).to_be_in_viewport()
    expect(panel.get_by_text("Windows-1252")).to_be_visible()
    expect(panel.locator("details li", has_text="vendredi")).to_be_hidden()
    press(panel, "cancel-change")
    expect(names(panel)).to_have_count(0)

    upload(panel, "file", cells.encode("cp1252"))
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text(["Amélie", "Léon"])
