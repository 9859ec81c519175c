"""Playing the creatures and correcting a turn, on a phone."""

from dataclasses import replace

from playwright.sync_api import expect

from browser.arbiter import FAULTS, MAIN, health, import_fight
from browser.fingers import Finger
from browser.reading import aim, fill, press, reload, settle
from sarkad import Rulings, log, samples
from sarkad.record import Record

HEROES = [replace(each, side="Héros") for each in (samples.AUDE, samples.BRAN)]
GOBLINS = [replace(samples.BRIGAND, name=f"Gobelin {n}", side="Gobelins") for n in (1, 2)]


def open_fight(page, site, *fighters, party=None):
    dice = {"initiative": [100 - 30 * place for place in range(len(fighters))]}
    record = Record.of([log.begin(fighters, Rulings(), dice)], "Le gué", "1", party=party)
    return import_fight(page, site, record)


def double_tap(panel, selector):
    aim(panel.locator(selector)).dblclick()
    settle(panel)


def test_a_defence_plays_on_in_one_tap_without_scrolling(static, page):
    panel = open_fight(page, static, *GOBLINS, *HEROES)
    reload(page)
    place = panel.locator(MAIN).bounding_box()
    double_tap(panel, "[data-press=crowd]")
    expect(panel.locator(".sk-question")).to_contain_text("Gobelin 1")
    assert (page.evaluate(FAULTS), panel.locator(MAIN).bounding_box()) == ([], place)
    fill(panel, die_defence=1, die_attack=50)
    double_tap(panel, "[data-press=defend][value^=dodge]")
    reload(page)
    # 6 + 16 / 4, and Aude wears no armour.
    expect(health(panel, "Aude")).to_contain_text("30")
    expect(panel.locator(".sk-question")).to_contain_text("Gobelin 2")
    press(panel, "undo")
    expect(health(panel, "Aude")).not_to_contain_text("30")


def test_play_keeps_its_place_while_the_expert_thinks_and_the_tactic_can_be_left(static, page):
    finger = Finger(page)
    panel = open_fight(page, static, *GOBLINS, *HEROES)
    fill(panel, crowd_attack="expert")
    reload(page)
    place = panel.locator(MAIN).bounding_box()
    with finger.slow_work():
        aim(panel.locator("[data-press=crowd]")).click()
        aim(panel.locator("[data-press=stop][value='1']")).click()
    settle(panel)
    expect(panel.locator(MAIN)).to_be_disabled()
    assert (page.evaluate(FAULTS), panel.locator(MAIN).bounding_box()) == ([], place)
    press(panel, "by-hand")
    expect(panel.locator(MAIN)).to_be_enabled()
    expect(panel.locator("[data-press=undo]")).to_be_disabled()
    press(panel, "crowd")
    expect(panel.locator(".sk-waiting")).to_be_visible()
    press(panel, "stop", 0)
    expect(panel.locator(".sk-question")).to_contain_text("Gobelin 1")
    press(panel, "play")
    expect(panel.locator(".sk-told")).to_contain_text("Gobelin 1")


def test_one_undo_takes_back_all_that_a_tap_played(static, page):
    ogres = [replace(samples.OGRE, name=f"Ogre {n}", side="Ogres", speed=99) for n in (1, 2)]
    panel = open_fight(page, static, *ogres, samples.ILSE, party=["Ilse"])
    double_tap(panel, "[data-press=crowd]")
    # Each deals 55 + 5 − 45.
    expect(health(panel, "Ilse")).to_contain_text("70")
    expect(panel.locator(".sk-told")).to_contain_text("Ogre 1")
    reload(page)
    press(panel, "undo")
    expect(panel.locator("[data-press=undo]")).to_be_disabled()


def test_a_turn_is_corrected_from_the_log_and_taken_back_after_a_reload(static, page):
    panel = open_fight(page, static, samples.AUDE, samples.BRAN, party=["Aude"])
    for die in (1, 60):
        fill(panel, defence="none", die_attack=die)
        press(panel, "play")
    fill(panel, tab="log")
    press(panel, "correct", 1)
    expect(panel.locator("[name=die_attack]")).to_have_value("1")
    fill(panel, die_attack=90, location="arms")
    double_tap(panel, "[data-press=preview]")
    expect(panel.locator(".sk-stop")).to_contain_text("S15")
    double_tap(panel, "[data-press=amend]")
    # 12 + 22 / 4, less 1 of armour.
    expect(health(panel, "Bran")).to_contain_text("29")
    reload(page)
    press(panel, "undo")
    expect(health(panel, "Bran")).not_to_contain_text("29")
    expect(health(panel, "Aude")).to_contain_text("22")
