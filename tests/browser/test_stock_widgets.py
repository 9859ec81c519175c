"""Ordinary ipywidgets, served and in the static site."""

import re

import pytest
from playwright.sync_api import expect

from browser.chapters import png
from browser.offline import unplug, wait_until_kept
from browser.own_books import AUTHORS
from browser.reading import arrive, fill, follow, headline, scrolls_sideways, visit
from browser.servers import Static
from sarkad_book.source.book import Book

pytestmark = AUTHORS


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def field(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def says(page, text):
    expect(page.locator("article")).to_contain_text(text)


def test_controls_links_outputs_and_errors(own_site, page):
    visit(page, own_site, "controls")
    says(page, "product 14")
    slider(page, "dice").press("ArrowRight")
    says(page, "product 21")
    expect(page.get_by_text("product 14")).to_have_count(0)

    field(page, "Second").fill("8")
    field(page, "Second").press("Enter")
    says(page, "double 16")
    expect(slider(page, "First")).to_have_attribute("aria-valuenow", "8.0")
    expect(field(page, "Third")).to_have_value("8")

    says(page, "written from below")
    for count in "12":
        page.get_by_role("button", name="Count").click()
        expect(page.locator(".widget-output strong")).to_have_text(count)
    expect(page.locator(".widget-output math msup")).to_be_visible()
    expect(page.get_by_role("textbox", name="Inner")).to_be_visible()

    page.get_by_role("button", name="Fail").click()
    expect(page.locator(".sk-widget .sk-alert")).to_have_text("KeyError: '<b>key</b>'")

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="File").click()
    chooser.value.set_files({"name": "a.bin", "mimeType": "a/b", "buffer": bytes([200, 0, 55])})
    says(page, "a.bin sums to 255")

    page.get_by_role("button", name="More").press("Enter")
    expect(page.get_by_role("checkbox", name="Armoured")).to_be_visible()
    expect(page.locator(".widget-label math mfrac")).to_be_visible()
    for control in (page.get_by_role("combobox", name="Game"), field(page, "Second")):
        assert control.bounding_box()["height"] >= 44
    expect(page.get_by_role("progressbar", name="Health")).to_be_visible()
    assert not scrolls_sideways(page)
    roles = "slider|textbox|spinbutton|combobox|listbox|checkbox|radio|button|progressbar"
    outline = page.locator("article").aria_snapshot()
    assert re.findall(rf'- (?:{roles})\b(?! ").*', outline) == []


def test_settings_outlive_reload_back_and_a_dead_kernel(own_site, page):
    def as_left():
        arrive(page, "controls")
        says(page, "product 21")
        says(page, "chosen A3")

    visit(page, own_site, "controls")
    slider(page, "dice").press("ArrowRight")
    page.get_by_role("combobox", name="Game").select_option("Arena")
    page.get_by_role("combobox", name="Rule").select_option("A3")
    as_left()
    page.reload()
    as_left()
    follow(page, "nested")
    arrive(page, "nested")
    page.go_back()
    as_left()
    page.get_by_role("button", name="Kill").click()
    expect(page.locator(".sk-widget[data-state=lost]").first).to_be_attached()
    as_left()
    slider(page, "dice").press("ArrowRight")
    says(page, "product 28")


def test_a_panel_nests_and_is_observed_under_the_books_numbers(own_site, page):
    visit(page, own_site, "nested")
    alone, nested = page.locator(".sk-panel").all()
    expect(headline(alone)).to_contain_text("500")
    page.get_by_role("tab", name="Prizes").click()
    expect(headline(nested)).to_contain_text("123")
    fill(nested, grade=12)
    says(page, re.compile("heard .*350"))
    field(page, "Set").fill("8")
    field(page, "Set").press("Enter")
    expect(headline(nested)).to_contain_text("200")
    says(page, re.compile("heard .*200"))
    fill(nested, grade=1)
    assert not scrolls_sideways(page)
    page.reload()
    arrive(page, "nested")
    expect(nested.locator("[name=grade]")).to_have_value("1")
    says(page, re.compile(r"heard .*\b50\b"))


def test_a_cell_that_needs_pandas_keeps_its_result_and_its_neighbour_lives(hosted, page):
    visit(page, hosted, "frames")
    frozen = page.locator(".sk-widget[data-state=frozen]")
    expect(frozen).to_contain_text("total 99")
    expect(frozen).to_contain_text("résultat enregistré")
    slider(page, "dice").press("ArrowRight")
    says(page, "square 16")


def test_served_widgets_may_use_pandas(served, page):
    visit(page, served, "frames")
    slider(page, "times").press("ArrowRight")
    says(page, "total 132")


def test_only_a_page_of_widgets_loads_their_front_end_and_bytes_go_both_ways(own_site, new_reader):
    page = new_reader(service_workers="block")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))

    def heavy():
        return [url for url in fetched if re.search("/widgets/|voila/(static|labext|ext)", url)]

    visit(page, own_site, "arena-rewards")
    assert heavy() == []
    visit(page, own_site, "pictures")
    assert heavy()

    picture = page.locator("img.widget-image")
    expect(picture).to_have_js_property("naturalWidth", 3)
    for side in (5, 700):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Portrait").click()
        chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": png(side)})
        expect(picture).to_have_js_property("naturalWidth", side)


def test_widgets_never_opened_work_offline(made, page):
    with Static(made.folder) as host:
        page.goto(f"{host.url}/fr/index.html")
        wait_until_kept(page)
        unplug(host, page)
    visit(page, host, "controls")
    slider(page, "dice").press("ArrowRight")
    says(page, "product 21")
    page.get_by_role("button", name="Count").click()
    expect(page.locator(".widget-output math")).to_be_visible()


def test_the_site_carries_the_licences(made):
    licences = made.folder / "licences"
    assert "Project Jupyter Contributors" in (licences / "ipywidgets.txt").read_text()
    assert "==== nouislider" in (licences / "jupyter-widgets.txt").read_text()


def test_the_what_if_chapter(static, page):
    if Book.open().rulings.numbers.changes():
        pytest.skip("its chances were worked out under the original numbers")
    visit(page, static, "what-if", "en")
    # Aude hits on 85 faces and Bran fails on 38; at a threshold of 49, she hits on 86.
    says(page, "32.3")
    slider(page, "Attack roll threshold").press("ArrowLeft")
    says(page, "32.7")
    expect(page.locator(".sk-widget .sk-alert")).to_have_count(0)
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Back to the book").first.click()
    says(page, "32.3")
    expect(slider(page, "Attack roll threshold")).to_have_attribute("aria-valuenow", "50.0")
