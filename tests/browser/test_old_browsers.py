"""Safari 16.4 runs Pyodide, so the book must do without what came later."""

import re

import pytest
from playwright.sync_api import expect

from sarkad_book.render.pages import assets, widget_assets

# With the version of Safari that brought each.
TOO_NEW = {
    r"light-dark\(": 17.5,
    r"(?<!selector\():popover-open": 17,
    r"(?<!\"; )content: \"[^\"]*\" /": 17.4,  # unless a plain `content` comes first
    r"@starting-style|@scope": 17.4,
    r"\.checkVisibility\(|\.groupBy\(|Promise\.withResolvers|AbortSignal\.any": 17.4,
    r"URL\.canParse|\.(union|intersection|difference)\(": 17,
    r"\.(keys|values|entries)\(\)\.(map|filter|some|find|toArray)\(": 18.4,
    r"\"scrollend\"|requestIdleCallback|field-sizing": 26,
}
NO_POPOVER = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) {
  delete HTMLElement.prototype[name];
}
addEventListener("DOMContentLoaded", () => {
  for (const name of ["popover", "popovertarget"]) {
    document.querySelector(`[${name}]`)?.removeAttribute(name);
  }
});"""


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_script_or_style_needs_a_later_safari(feature):
    files = assets() | widget_assets()
    sources = {name: data for name, data in files.items() if name.endswith((".js", ".css"))}
    assert [name for name, data in sources.items() if re.search(feature, data.decode())] == []


def test_the_contents_fold_without_popover(site, page):
    page.add_init_script(NO_POPOVER)
    page.goto(f"{site.url}/fr/glossary.html")
    contents = page.locator("#contents")
    for close in (lambda: page.mouse.click(350, 400), lambda: page.keyboard.press("Escape")):
        expect(contents).to_be_hidden()
        page.locator("#menu").click()
        expect(contents).to_be_visible()
        close()
    expect(contents).to_be_hidden()
    page.locator("#menu").click()
    contents.locator("[href='index.html']").click()
    expect(page.locator("article")).to_have_attribute("data-chapter", "index")
    expect(contents).to_be_hidden()
    page.set_viewport_size({"width": 1280, "height": 740})
    expect(contents).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_colours_follow_the_device_then_the_reader(static, page, scheme):
    papers = ["rgb(250, 246, 238)", "rgb(27, 25, 23)"]
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{static.url}/fr/glossary.html")
    for paper in papers if scheme == "light" else reversed(papers):
        expect(page.locator("body")).to_have_css("background-color", paper)
        page.locator("#theme").click()
