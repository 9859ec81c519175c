"""A fight written back from two tabs at once."""

from playwright.sync_api import expect

from browser.arbiter import DEAF, start
from browser.reading import aim, fill, press, scrolls_sideways, settle, visit


def test_two_tabs_write_a_fight_back_once(static, page):
    roster = visit(page.context.new_page(), static, "roster", "en").locator(".sk-panel")
    fill(roster, system="arena")
    press(roster, "add")
    fill(roster, sheet_name="Ysolde", sheet_health=90, sheet_strength=100, sheet_speed=1)
    press(roster, "keep")
    one = visit(page, static, "table-arena", "en").locator(".sk-panel")
    press(one, "enlist")
    fill(one, new_sheet="Ogre")
    # The ogre strikes first, for 55 + 5; her 100, less its 40 of endurance, takes its 60 (A3).
    press(one, "enlist")
    start(one)
    press(one, "play")
    press(one, "play")
    fill(one, grade_0=18)
    press(one, "grade")
    late = page.context.new_page()
    late.add_init_script(DEAF)
    two = visit(late, static, "table-arena", "en").locator(".sk-panel")
    for table in (one, two):
        expect(table.locator(".sk-changes")).to_contain_text("Health 90 → 30")
    assert not scrolls_sideways(page)

    late.evaluate("window.behind = true")
    aim(one.locator("[data-press=write-back]")).dblclick()
    settle(one)
    press(two, "write-back")
    expect(two.locator(".sk-notices")).to_contain_text("Another tab wrote first")
    for table in (one, two):
        expect(table.locator("[data-press=write-back]")).to_be_disabled()
    press(roster, "ledger")
    expect(roster.locator(".sk-ledger li")).to_have_count(1)
    expect(roster.locator(".sk-balance")).to_contain_text("500 copper")

    again = visit(page, static, "table-arena", "en").locator(".sk-panel")
    press(again, "take-back")
    expect(again.locator(".sk-changes")).to_contain_text("Copper 500 → 0")
    press(again, "confirm-change")
    expect(roster.locator(".sk-balance")).to_have_text("0 XP · 0 copper")
