"""One party's campaign on a phone, from its spreadsheet to a third fight on another device."""

import re

from playwright.sync_api import expect

from browser.arbiter import bring, health, open_table, start
from browser.dice import seed_dice
from browser.reading import (
    aim,
    calculator,
    download,
    fill,
    press,
    scrolls_sideways,
    settle,
    upload,
    visit,
)

# With a quarter of base attack, the sword deals 17, the bow 14 and the club 8. Nobody has armour.
SHEETS = """Nom;Camp;Joueur;Figurant;PV;Énergie;Attaque;Arme;Attaque de l'arme;\
Résistance de l'arme;Arme 2;Attaque de l'arme 2;Portée de l'arme 2;Attaque du projectile
Aude;Héros;Léa;;40;10;20;Épée;12;2;Arc;7;30;2
Gobelin;Gobelins;;oui;14;5;20;Gourdin;3;;;;;
"""
HIT, MISS = 90, 1


def meet_two_goblins(table):
    """Aude is in the draft already, and acts between the two."""
    fill(table, new_sheet="roster:Gobelin", new_count=2)
    press(table, "enlist")
    fill(table, **{f"die_initiative-{n}": die for n, die in enumerate([50, 100, 1])})
    start(table)
    press(table, "apart")  # the courage test can wait


def attack(table, die, defence="none", **fields):
    fill(table, defence=defence, die_attack=die, **fields)
    press(table, "play")


def changes(table):
    return table.locator("[data-character=Aude] .sk-changes")


def test_three_fights_with_one_party(static, voila, page, new_reader):
    roster = calculator(visit(page, static, "roster"), "Roster")
    upload(roster, "file", SHEETS.encode())
    press(roster, "confirm-change")
    expect(roster).to_contain_text("Léa")
    settle(roster)
    table = open_table(page, static, "sarkad")
    seed_dice(page)
    fill(table, new_sheet="roster:Aude")
    press(table, "enlist")

    # A failed block costs 8 health, 1 energy and 1 of the sword's durability.
    meet_two_goblins(table)
    attack(table, HIT, "block", die_defence=1)
    attack(table, HIT)
    attack(table, MISS)
    attack(table, HIT)
    expect(changes(table)).to_contain_text(re.compile(r"40 → 32.*10 → 9.*Épée.*2 → 1"))
    expect(table.locator("[data-character]")).to_have_count(1)
    press(table, "write-back")
    press(table, "next-fight")

    # She draws her bow. The first goblin's blow turns out, at the end, to have missed.
    meet_two_goblins(table)
    expect(health(table, "Aude")).to_have_text("32/40")
    attack(table, HIT)
    expect(health(table, "Aude")).to_have_text("24/40")
    press(table, "draw")
    expect(table.locator("[name=kind]:checked")).to_have_value("shot")
    attack(table, HIT)
    expect(table.locator(".sk-told")).to_contain_text("Arc")
    attack(table, MISS)
    attack(table, HIT)
    fill(table, tab="log")
    press(table, "correct", 1)
    fill(table, die_attack=MISS)
    press(table, "preview")
    press(table, "amend")
    expect(health(table, "Aude")).to_have_text("32/40")
    expect(changes(table)).to_have_text(re.compile(r"^[^\d]*Épée → Arc$"))
    press(table, "write-back")
    fill(table, tab="saved")
    backup = download(table, "backup")

    # Another device and another way of publishing. It is given the file twice.
    other = new_reader()
    table = open_table(other, voila, "sarkad")
    fill(table, tab="saved")
    bring(table, backup, "est restaurée", "Aude")
    bring(table, backup, "rien de nouveau")
    press(table, "open")
    expect(table.locator("[data-press=write-back]")).to_be_disabled()
    press(table, "next-fight")
    meet_two_goblins(table)
    for die in (HIT, HIT, MISS, HIT):
        attack(table, die)
    expect(table.locator(".sk-told")).to_contain_text("Arc")
    expect(changes(table)).to_contain_text("32 → 24")
    press(table, "write-back")
    assert not scrolls_sideways(other)

    roster = calculator(visit(other, voila, "roster"), "Roster")
    expect(roster.locator(".sk-who b")).to_have_text(["Aude", "Gobelin"])
    aude, goblin = roster.locator(".sk-card").all()
    expect(aude).to_contain_text(re.compile(r"24/40.*9/10.*1/2"))
    expect(goblin.locator("[data-press=rest]")).to_have_count(0)
    aim(aude.locator("[data-press=rest]")).click()
    expect(roster.locator("[data-press=rest]")).to_have_count(0)
