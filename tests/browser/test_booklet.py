import re

import pytest
from playwright.sync_api import expect

from browser.reading import resize, visit

POINTS = {"A4": (595, 842), "Letter": (612, 792)}
# Links to both ends of whatever must stay on one page, so that the PDF says where they fell.
MARK_ENDS = """() => {
  const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
  const last = (box) => [...box.querySelectorAll("li, td, p, figcaption")].at(-1);
  const pairs = [
    ...all(".example > p + .sk-working").map((sums) => [sums.previousElementSibling, last(sums)]),
    ...all(":is(h2, h3)").map((heading) => [heading, heading.nextElementSibling]),
    ...all(":is(table, .in-force, figure)").map((box) => [box, last(box)]),
  ];
  return pairs.map((pair, n) => pair.map((end, side) => {
    end.id ||= `end-${n}-${side}`;
    document.querySelector(".imprint").innerHTML += `<a href="#${end.id}">.</a> `;
    return end.id;
  }));
}"""


def destinations(pdf):
    """The page's object for each place that a link leads to."""
    return dict(re.findall(rb"/([\w-]+) \[(\d+) 0 R /XYZ", pdf))


def test_the_contents_and_the_reference_sheet_lead_to_a_booklet(site, page):
    page.goto(f"{site.url}/en/reference-arena.html")
    page.get_by_role("link", name="as a booklet to print").click()
    expect(page).to_have_title("The Arena · The rules of combat")
    page.wait_for_load_state()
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


def test_it_states_the_reading_that_the_table_chose(static, page):
    page.goto(f"{static.url}/booklets/en-arena.html")
    ruling = page.locator("#ruling-grade_boundary")
    expect(ruling.locator("em:visible")).to_contain_text("higher band")
    options = page.context.new_page()
    visit(options, static, "rulings", "en")
    options.get_by_role("radio", name="lower band").check()
    expect(ruling.locator("em:visible")).to_contain_text("lower band")
    page.reload()
    expect(page.locator(".in-force .sk-badge:visible")).to_have_text(["your table"])
    expect(page.locator("#own-rulings")).to_be_visible()

    page.evaluate("localStorage['sarkad.rulings'] = '{\"rulings\": {\"grade_boundary\": 7}}'")
    page.reload()
    expect(ruling.locator("em:visible")).to_contain_text("higher band")
    expect(page.locator("#own-rulings")).to_be_hidden()


def test_its_quick_reference_follows_the_table_s_rulings(voila, page):
    page.goto(f"{voila.url}/booklets/en-sarkad.html")
    sheet = page.locator("#chapter-reference-sarkad")
    assert "10% of maximum health" in sheet.inner_text()
    own = {"arm_floor": "current", "at_floor": "lifts", "energy_test": 7}
    page.evaluate("own => localStorage['sarkad.rulings'] = JSON.stringify({ rulings: own })", own)
    page.reload()
    said = sheet.inner_text()
    assert "10% of current health" in said
    assert "10% of maximum health" not in said
    assert said.count("No floor for a target already at it.") == 2
    assert said.count("At 0 health, d100 + energy") == 1


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_nothing_reaches_the_edge_of_the_paper(voila, page, lang):
    resize(page, 627)  # A4, less its margins
    page.goto(f"{voila.url}/booklets/{lang}-sarkad.html")
    page.emulate_media(media="print")
    over = """all => all.filter((each) => {
      const edge = each.closest(".sheet")?.getBoundingClientRect().right ?? innerWidth - 1;
      return each.getBoundingClientRect().right > edge + 0.1;
    }).map((each) => each.outerHTML.slice(0, 80))"""
    assert page.locator("article :is(table, li, blockquote, .in-force)").evaluate_all(over) == []


@pytest.mark.parametrize("paper", POINTS)
def test_it_prints_black_on_white_with_links_that_work(voila, page, paper):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{voila.url}/booklets/fr-arena.html")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("h2#A1 .rule-id")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(":is(.bar, .advice):visible")).to_have_count(0)

    pdf = page.pdf(format=paper)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert tuple(map(float, sizes[0])) == pytest.approx(POINTS[paper], abs=2)
    page_of = destinations(pdf)
    assert set(re.findall(rb"/Dest /([\w-]+)", pdf)) <= set(page_of)
    assert b"/URI" not in pdf
    starts = [int(place) for name, place in page_of.items() if name.startswith(b"chapter-")]
    assert len(set(starts)) == 7
    assert page_of[b"A8"] == page_of[b"chapter-arena-rewards"]


@pytest.mark.parametrize(("lang", "paper"), [("fr", "Letter"), ("en", "A4")])
def test_no_page_ends_inside_an_example_or_after_a_heading(voila, page, lang, paper):
    page.goto(f"{voila.url}/booklets/{lang}-sarkad.html")
    pairs = page.evaluate(MARK_ENDS)
    page_of = destinations(page.pdf(format=paper))
    assert len(pairs) > 2 * 23
    assert [(a, b) for a, b in pairs if page_of[a.encode()] != page_of[b.encode()]] == []


def test_a_chapter_prints_without_its_folds(static, page):
    page.goto(f"{static.url}/en/arena-rewards.html")
    page.get_by_text("Try your own numbers").first.click()
    page.locator(".sk-ruling:has(fieldset) summary").click()
    page.emulate_media(media="print")
    expect(page.locator("article :is(form, input, .try):visible")).to_have_count(0)
    expect(page.locator("h2:visible")).to_have_text(["A8 The knock-out", "A9 Rewards"])
    expect(page.get_by_text("A grade on a boundary earns the higher band.").first).to_be_visible()
