from playwright.sync_api import expect

from browser.reading import calculator, fill, headline, scrolls_sideways, visit, wait_until_live


def test_charts_fit_a_phone_and_follow_their_fields(site, new_reader):
    page = visit(new_reader(color_scheme="dark"), site, "odds")
    fill(calculator(page, "ExchangeOdds"), defence="none", repeated=True)
    expect(headline(calculator(page, "ExchangeOdds"))).to_contain_text("85 %")

    chart = calculator(page, "RangeChart")
    line = chart.locator("polyline").first
    before = line.get_attribute("points")
    fill(chart, kind="throw")
    expect(line).not_to_have_attribute("points", before)
    assert line.bounding_box()["width"] > 200
    chart.get_by_text("Les chiffres").click()
    expect(chart.locator("tbody tr").first).to_contain_text("63 %")  # 38 + 12

    fill(calculator(page, "Adviser"), attacker_sheet="Célia", situation="trapped")
    assert not scrolls_sideways(page)


def test_a_long_match_up_shows_progress_leaves_the_page_alive_and_stops(site, page):
    visit(page, site, "match-up")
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

    page.reload()
    wait_until_live(page)
    expect(progress).to_have_attribute("value", stopped_at)
