"""A chapter in French alone, with all that a notebook may hold, on a phone."""

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from playwright.sync_api import expect

from browser.reading import aim
from browser.servers import Static, Voila, build
from notebooks import REWARDS, write_book

LONG = " + ".join(f"x_{{{n}}}^2" for n in range(20))
CHAPTER = [
    prose("# Magie\n\nUn sort coûte 5 $ ou 10 $, ~~jamais~~ rarement plus[^prix]."),
    prose(
        "## S24 · Le rituel\n\nIl rend $\\lceil 1,5 \\times n \\rceil$ PV. Voyez A9.\n\n"
        "$$P = \\sum_{k=1}^{n} \\frac{\\text{dégâts}}{\\sqrt{k}}$$\n\n"
        f"$${LONG}$$\n\n[^prix]: Selon le marchand."
    ),
    code(
        "import warnings\nimport pandas as pd\nfrom IPython.display import Math\n"
        "warnings.warn('hum')\nMath(r'\\begin{cases} 1 & x > 0 \\\\ 0 & x \\le 0 \\end{cases}')"
    ),
    code("pd.DataFrame({f'colonne {n}': [n / 4, n] for n in range(9)})"),
    code("frame = pd.DataFrame({'feu': [1, 5], 'eau': [4, 2]})\nframe.style.highlight_max()"),
    code("frame.plot.bar()"),
]


@pytest.fixture(scope="module", params=["voila", "static"])
def site(request, tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("book"), {"magie": CHAPTER, **REWARDS})
    write_book(book, {"index": [prose("# Home\n\nSee S24.")]}, "en")
    (book / "words.toml").write_text('[fr.rulings.grade_boundary]\ntitle = "<b>Seuil {a_from}"')
    if request.param == "voila":
        server = Voila("--book", str(book))
    else:
        server = Static(build(tmp_path_factory.mktemp("site"), "--book", book))
    with server:
        yield server


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_all_fits_and_can_be_read(site, new_reader, scheme):
    page = new_reader(color_scheme=scheme)
    page.goto(f"{site.url}/fr/magie.html")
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


def test_an_english_reader_gets_the_french_chapter_with_live_calculators(site, new_reader):
    page = new_reader()
    page.goto(f"{site.url}/en/index.html")
    page.get_by_role("link", name="S24").click()
    expect(page.locator("#explanation-text")).to_contain_text("Voyez A9")
    page.locator("#explanation .whole").click()
    expect(page.locator(".untranslated")).to_contain_text("not been translated yet")
    page.get_by_role("link", name="A9").click()
    page.locator("#explanation .whole").click()
    expect(page).to_have_url(f"{site.url}/en/arena-rewards.html#A9")
    aim(page.locator(".sk-panel[data-state=live] [name=grade]")).fill("12")
    expect(page.locator(".sk-headline")).to_contain_text("Palier B")


def test_a_live_calculator_cites_a_ruling_in_the_book_s_own_words(site, new_reader):
    page = new_reader()
    page.goto(f"{site.url}/fr/arena-rewards.html")
    aim(page.locator(".sk-panel[data-state=live] [name=grade]")).fill("11")
    expect(page.locator(".sk-headline")).to_contain_text("Palier B")
    expect(page.locator(".sk-panel")).to_contain_text("<b>Seuil 16")
