"""The import's preview, worked as an arbiter would."""

import re

from playwright.sync_api import expect

from browser.reading import (
    aim,
    calculator,
    press,
    scrolls_sideways,
    settle,
    visit,
    wait_until_live,
)
from browser.test_roster import choose, names

BAND = "Name,Health,Strength,Coins\nIlse,20/60,30,100\nTor,70,48,5\n"


def line(panel, name):
    return panel.locator(f'.sk-change [data-character="{name}"]')


def test_an_edited_export_undoes_no_rest_and_is_undone_after_a_reload(site, page):
    panel = calculator(visit(page, site, "roster", "en"), "Roster")
    choose(panel, BAND.encode())
    press(panel, "confirm-change")
    with page.expect_download() as download:
        press(panel, "export", "csv")
    exported = download.value.path().read_bytes()
    press(panel, "rest")

    edited = exported.replace(b"Ilse,,20,60,30", b"Ilsa,,20,60,31").replace(b"Tor,,70", b"Tor,,45")
    choose(panel, edited)
    changes = line(panel, "Ilsa").locator(".sk-changes li")
    expect(changes).to_have_text(["Name Ilse → Ilsa", "Strength 30 → 31"])
    expect(line(panel, "Tor")).to_contain_text("Health 45/70")
    assert not scrolls_sideways(page)
    aim(line(panel, "Tor").get_by_role("checkbox")).uncheck()
    settle(panel)
    press(panel, "confirm-change")

    page.reload()
    wait_until_live(page)
    expect(names(panel)).to_have_text(["Ilsa", "Tor"])
    expect(panel.locator(".sk-cards")).to_contain_text(
        re.compile(r"Health 60\s+Strength 31.*Health 70\s")
    )
    press(panel, "undo")
    expect(names(panel)).to_have_text(["Ilse", "Tor"])


def test_unread_figures_and_the_encoding_are_in_view_and_the_same_file_can_come_again(site, page):
    cells = "Équipe du vendredi\nNom;PV;Force;Dextérité\nAmélie;40;30;5\nLéon;50;48 (+2);5\n"
    panel = calculator(visit(page, site, "roster"), "Roster")
    choose(panel, cells.encode("cp1252"))
    expect(panel.locator(".sk-alert li")).to_contain_text("+2")
    expect(panel.locator(".sk-alert li")).to_be_in_viewport()
    expect(panel.get_by_text("Windows-1252")).to_be_visible()
    expect(panel.locator("details li", has_text="vendredi")).to_be_hidden()
    press(panel, "cancel-change")
    expect(names(panel)).to_have_count(0)

    choose(panel, cells.encode("cp1252"))
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text(["Amélie", "Léon"])
