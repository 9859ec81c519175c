"""A chapter in French alone, with all that a notebook may hold, on a phone."""

import pytest
from playwright.sync_api import expect

from browser.own_books import AUTHORS
from browser.reading import aim

pytestmark = AUTHORS


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_all_fits_and_can_be_read(own_site, page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{own_site.url}/fr/magie.html")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    above, below = (part.bounding_box() for part in page.locator("mfrac > *").all())
    assert above["y"] + above["height"] <= below["y"]
    assert page.locator(".plot img").evaluate("img => img.naturalWidth") > 360
    marked = page.locator(".frame.lit td", has_text="5")
    expect(marked).to_have_css("background-color", "rgb(255, 255, 0)")
    expect(marked).to_have_css("color", "rgb(41, 35, 29)")
    text = page.locator("article").inner_text()
    assert "5 $ ou 10 $" in text
    assert not any(noise in text for noise in ("hum", "Axes", "Figure", "Styler", "\\"))
    page.locator("sup a").click()
    expect(page.locator("li:target")).to_contain_text("Selon le marchand.")


def test_an_english_reader_gets_the_french_chapter_with_live_calculators_in_the_book_s_words(
    own_site, page
):
    page.goto(f"{own_site.url}/en/index.html")
    page.get_by_role("link", name="S26").click()
    expect(page.locator("#explanation-text")).to_contain_text("Voyez A9")
    page.locator("#explanation .whole").click()
    expect(page.locator(".untranslated")).to_contain_text("not been translated yet")
    page.get_by_role("link", name="A9").click()
    page.locator("#explanation .whole").click()
    expect(page).to_have_url(f"{own_site.url}/en/arena-rewards.html#A9")
    expect(page.locator("h1")).to_have_text("Nos prix")
    expect(page.locator("article pre")).to_have_text("42 pièces")  # it had no saved output
    aim(page.locator(".sk-panel[data-state=live] [name=grade]")).fill("12")
    expect(page.locator(".sk-headline")).to_contain_text("Palier B")
    page.locator(".sk-panel [name=grade]").fill("11")
    expect(page.locator(".sk-panel")).to_contain_text("<b>Seuil 16")
