import re

import pytest
from playwright.sync_api import expect

from browser.reading import visit

POINTS = {"A4": (595, 842), "Letter": (612, 792)}


def test_the_contents_and_the_reference_sheet_lead_to_a_booklet(site, page):
    page.goto(f"{site.url}/en/reference-arena.html")
    page.get_by_role("link", name="as a booklet to print").click()
    expect(page).to_have_title("The Arena · The rules of combat")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator(".contents").get_by_role("link", name="Guarding").click()
    expect(page.locator("h2#A7")).to_be_in_viewport()
    page.evaluate("() => { window.print = () => (document.title = 'printed') }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")

    page.get_by_role("link", name="The book").click()
    page.locator("#menu").click()
    page.get_by_role("link", name="Sarkad: the booklet").click()
    expect(page.locator("h2#S23")).to_be_attached()


def test_it_states_the_reading_that_the_table_chose(voila, page):
    page.goto(f"{voila.url}/booklets/en-arena.html")
    ruling = page.locator("#ruling-grade_boundary")
    expect(ruling.locator("em:visible")).to_contain_text("higher band")
    options = page.context.new_page()
    visit(options, voila, "rulings", "en")
    options.get_by_role("radio", name="lower band").check()
    expect(ruling.locator("em:visible")).to_contain_text("lower band")
    page.reload()
    expect(page.locator(".in-force .sk-badge:visible")).to_have_text(["your table"])
    expect(page.locator("#own-rulings")).to_be_visible()

    page.evaluate("localStorage['sarkad.rulings'] = '{\"rulings\": {\"grade_boundary\": 7}}'")
    page.reload()
    expect(ruling.locator("em:visible")).to_contain_text("higher band")
    expect(page.locator("#own-rulings")).to_be_hidden()


@pytest.mark.parametrize("paper", POINTS)
def test_it_prints_black_on_white_with_links_that_work(voila, new_reader, paper):
    page = new_reader(color_scheme="dark")
    page.goto(f"{voila.url}/booklets/fr-arena.html")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("h2#A1 .rule-id")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(":is(.bar, .advice):visible")).to_have_count(0)

    pdf = page.pdf(format=paper)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert tuple(map(float, sizes[0])) == pytest.approx(POINTS[paper], abs=2)
    # Each destination is a name, then the object of its page.
    page_of = dict(re.findall(rb"/([\w-]+) \[(\d+) 0 R /XYZ", pdf))
    assert set(re.findall(rb"/Dest /([\w-]+)", pdf)) <= set(page_of)
    assert b"/URI" not in pdf
    starts = [int(place) for name, place in page_of.items() if name.startswith(b"chapter-")]
    assert len(set(starts)) == 5
    assert page_of[b"A8"] == page_of[b"chapter-arena-rewards"]
