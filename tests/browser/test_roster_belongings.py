from playwright.sync_api import expect

from browser.reading import (
    aim,
    calculator,
    fill,
    press,
    scrolls_sideways,
    settle,
    visit,
    wait_until_live,
)
from browser.test_roster import MARKUP, choose, names
from sarkad import d100
from sarkad.files.roster import parse_roster

NOTES = f"=1+1, {MARKUP}\n\nDoit 3 pièces"


def test_a_character_is_equipped_exported_and_updated(site, page):
    panel = calculator(visit(page, site, "roster"), "Roster")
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

    with page.expect_download() as download:
        press(panel, "export", "csv")
    exported = download.value.path().read_bytes()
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

    choose(panel, "Nom;PV;État\nAude;0/40;coma".encode())
    aim(panel.get_by_label("Oui")).check()
    settle(panel)
    press(panel, "confirm-change")
    expect(names(panel)).to_have_text(["Aude"])
    page.reload()
    wait_until_live(page)
    expect(panel.locator(".sk-card .sk-badge")).to_have_text(["coma"])
    expect(panel.locator(".sk-owned")).to_have_text("Arc · Épée · Feu")
    press(panel, "edit")
    expect(panel.locator("[name=sheet_notes]")).to_have_value(NOTES)
