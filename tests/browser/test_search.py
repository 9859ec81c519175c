"""The search dialog. tests/book/test_search.py judges the ranking."""

import re

import pytest
from playwright.sync_api import expect

FETCHED_ON_OPENING = re.compile(r"search\.json|search-\w+\.js|minisearch|stemmer")


@pytest.fixture
def page(new_reader):
    return new_reader(service_workers="block")


def open_search(page):
    page.locator("#find").click()
    return page.locator("#search input"), page.locator("#search li a")


def test_a_question_leads_to_its_entry_in_each_edition(site, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/fr/questions.html")
    assert not list(filter(FETCHED_ON_OPENING.search, asked))
    box, results = open_search(page)
    for typed, found in (("degats", "dégâts"), ("manoeuvre", "manœuvre"), ("CŒUR", "cœur")):
        box.fill(typed)
        expect(page.locator("#search mark", has_text=found).first).to_be_visible()
    box.fill("<zzz> qqq")
    expect(page.locator("#search [data-when=nothing]")).to_be_visible()
    expect(results).to_have_count(0)
    box.fill("puis-je m'enfuir ?")
    box.press("Enter")
    expect(page.locator("#search")).to_be_hidden()
    expect(page).to_have_url(re.compile("#peut-on-fuir-un-combat$"))

    page.locator("#language").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    box, results = open_search(page)
    box.fill("rounding shares")
    expect(results.first).to_contain_text("Sarkad · Ruling S7")
    assert page.locator("#search").evaluate("list => list.scrollWidth <= list.clientWidth")
    results.first.click()
    expect(page.locator("#ruling-rounding .sk-reason")).to_be_in_viewport()


def test_the_arrows_choose_and_typing_carries_on(voila, page):
    page.goto(f"{voila.url}/en/questions.html")
    box, results = open_search(page)
    box.fill("backlash")
    expect(results.first).to_be_visible()
    page.keyboard.press("ArrowUp")
    expect(results.last).to_be_focused()
    expect(results.last).to_be_in_viewport()
    page.keyboard.type("e")
    expect(box).to_have_value("backlashe")
    box.fill("what is a forced wound")
    term = page.locator("#search a[href='glossary.html#forced-wound']")
    expect(term).to_be_visible()
    for _ in range(term.evaluate("a => [...a.closest('ol').children].indexOf(a.parentNode)") + 1):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("dt#forced-wound")).to_be_in_viewport()


def test_a_search_that_is_loading_says_so_and_keeps_an_early_enter(voila, page):
    held = []
    page.route("**/search.json", lambda route: held.append(route))
    page.goto(f"{voila.url}/en/questions.html")
    with page.expect_request("**/search.json"):
        box, _results = open_search(page)
    box.fill("s22")
    box.press("Enter")
    expect(page.locator("#search [data-when=loading]")).to_be_visible()
    expect(page.locator("#search [data-when=nothing]")).to_be_hidden()
    held.pop().continue_()
    expect(page.locator("h2#S22")).to_be_in_viewport()


@pytest.mark.parametrize("lost", ["search.json", "minisearch.js"])
def test_a_search_that_cannot_load_says_so_and_tries_again(voila, page, lost):
    page.route(re.compile(lost), lambda route: route.abort(), times=1)
    page.goto(f"{voila.url}/fr/questions.html")
    box, results = open_search(page)
    expect(page.locator("#search [data-when=unreachable]")).to_be_visible()
    box.fill("esquive")
    expect(results.first).to_be_visible()
    expect(page.locator("#search [data-when=unreachable]")).to_be_hidden()
