"""Charts, the adviser and match-ups, whose long work must leave the page alive."""

import re

from playwright.sync_api import expect

from browser.fingers import Finger
from browser.reading import (
    aim,
    calculator,
    fill,
    headline,
    reload,
    scrolls_sideways,
    settle,
    visit,
)


def test_charts_fit_a_phone_and_follow_their_fields(static, page):
    page.emulate_media(color_scheme="dark")
    visit(page, static, "odds", "en")
    fill(calculator(page, "ExchangeOdds"), defence="none", repeated=True)
    expect(headline(calculator(page, "ExchangeOdds"))).to_contain_text("85%")

    chart = calculator(page, "RangeChart")
    line = chart.locator("polyline").first
    before = line.get_attribute("points")
    fill(chart, kind="throw")
    expect(line).not_to_have_attribute("points", before)
    assert line.bounding_box()["width"] > 200
    chart.get_by_text("The figures").click()
    expect(chart.locator("tbody tr").first).to_contain_text("63%")  # 38 + 12
    assert not scrolls_sideways(page)


def test_a_long_match_up_shows_progress_leaves_the_page_alive_and_stops(voila, page):
    visit(page, voila, "match-up")
    match, arena = calculator(page, "MatchUp"), calculator(page, "ArenaMatchUp")
    run, progress = match.locator("[data-press=run]"), match.locator("progress")
    fill(match, fights=100_000)
    run.click()
    expect(progress).not_to_have_attribute("value", "0")

    fill(arena, a_tactic="dodge")
    expect(headline(arena)).to_contain_text("Impasse")
    expect(progress).not_to_have_attribute("value", progress.get_attribute("value"))

    run.click()
    expect(headline(match)).to_contain_text("Victoires")
    stopped_at = progress.get_attribute("value")
    fill(arena, a_tactic="attack")
    assert progress.get_attribute("value") == stopped_at != "100000"
    assert not scrolls_sideways(page)

    reload(page)
    expect(progress).to_have_attribute("value", stopped_at)


def test_the_adviser_ranks_at_once_then_tells_how_to_win(static, page):
    finger = Finger(page)
    adviser = calculator(visit(page, static, "odds", "en"), "Adviser")
    expect(headline(adviser)).to_contain_text("To win the duel: armed, legs")
    row = adviser.locator("[data-key=attacks] details").first
    aim(row.locator("summary")).click()
    expect(row.locator("dl")).to_contain_text("85% (d100 + 34 ≥ 50)")
    assert not scrolls_sideways(page)

    settle(adviser)
    with finger.slow_work():
        aim(adviser.locator("[name=attacker_sheet]")).select_option("Célia")
        aim(adviser.get_by_role("button", name="Stop")).click()
    expect(adviser.locator(".sk-figures").first).to_contain_text("Shot")
    aim(adviser.get_by_role("button", name="Carry on")).click()
    expect(adviser.locator(".sk-result")).to_contain_text("Célia's chance of winning")
    with finger.slow_work():  # the widest ranking is there before the expert starts
        aim(adviser.locator("[name=situation][value=trapped]")).check()
        expect(adviser.get_by_role("button", name="Stop")).to_be_visible()
        assert not scrolls_sideways(page)


def test_a_scaled_creature_survives_a_reload(static, page):
    panel = calculator(visit(page, static, "match-up", "en"), "ArenaOpponents")
    expect(headline(panel)).to_contain_text("Ilse wins in round 10, with 93 health")
    fill(panel, player_spells=False)
    aim(panel.locator(".sk-ratings").get_by_role("button", name="Ogre")).click()
    expect(headline(panel)).to_contain_text("with 70 health")
    aim(panel.get_by_role("button", name="Scale it")).dblclick()
    expect(headline(panel)).to_contain_text(re.compile(r"Ilse wins .* with (1?\d|2[0-4]) health"))
    settle(panel)
    scaled = headline(panel).inner_text()
    assert not scrolls_sideways(page)
    page.reload()
    expect(headline(panel)).to_have_text(scaled)


def test_a_scaled_creature_is_saved_and_taken_to_the_table(static, page):
    panel = calculator(visit(page, static, "match-up", "en"), "ArenaOpponents")
    aim(panel.get_by_role("button", name="Scale it")).click()
    aim(panel.get_by_role("button", name="Save it to the roster")).click()
    expect(panel.locator(".sk-ratings")).to_contain_text("Golem for Ilse A close fight")
    health = panel.locator("[name=creature_health]").input_value()
    aim(panel.get_by_role("link", name="Fight it at the table")).click()
    table = page.locator("[data-panel=ArenaTable]")
    expect(table.locator(".sk-title")).to_contain_text("Ilse / Golem")
    expect(table).to_contain_text(health)
    expect(page).not_to_have_url(re.compile("#share="))
