"""A book with a long title, a wide logo and the least readable of colours."""

import re

import pytest
from nbformat.v4 import new_code_cell
from PIL import Image
from playwright.sync_api import expect

from browser.legibility import audit
from browser.offline import unplug, wait_until_kept
from browser.reading import wait_until
from browser.servers import Static, Voila, build
from notebooks import REWARDS, write_book

pytestmark = pytest.mark.xdist_group("dressed-book")
TITLE = "Les Très Riches Heures des Marches du Nord et de leurs environs, seconde édition"
TABLE = "from sarkad_widgets import table\n\ntable.ArenaTable()"
DARK_YELLOW = re.compile(r"rgb\(1\d\d, 1\d\d, 0\)")
LOGOS_SHOW = "() => [...document.images].filter((each) => each.naturalWidth === 900).length === 2"
BAR_FITS = """() => document.documentElement.scrollWidth <= innerWidth &&
  [...document.querySelectorAll(".bar > :is(a, button)")].every((each) => {
    const { width, height, right } = each.getBoundingClientRect();
    return !width || (width >= 44 && height === 44 && right <= innerWidth);
  })"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapters = REWARDS | {"table-arena": [new_code_cell(TABLE)]}
    folder = write_book(tmp_path_factory.mktemp("dressed"), chapters)
    Image.new("RGB", (900, 150), "navy").save(folder / "logo.jpg")
    contents = f'inherit = false\ntitle = "{TITLE}"\ncolour = "#ffff00"\nlogo = "logo.jpg"'
    (folder / "contents.toml").write_text(contents, "utf-8")
    return folder


def test_the_bar_fits_and_a_fight_is_readable_in_both_themes(book, new_reader, axe):
    with Voila("--book", book) as server:
        page = new_reader()
        for name in ("index", "arena-rewards", "players", "table-arena"):
            page.goto(f"{server.url}/fr/{name}.html")
            assert page.evaluate(BAR_FITS)
            assert audit(page, axe) == []
        start = page.locator(".sk-primary").first
        expect(start).to_have_css("background-color", "rgb(255, 255, 0)")
        start.click()
        expect(page.locator(".sk-order .sk-bar i").first).to_be_visible()
        assert audit(page, axe) == []
        gauge = page.locator(".sk-order .sk-bar i").first
        assert "242, 160, 139" in gauge.evaluate("bar => getComputedStyle(bar).backgroundImage")


def test_the_logo_shows_offline(book, new_reader, tmp_path):
    with Static(build(tmp_path / "site", "--book", book)) as host:
        page = new_reader()
        page.goto(f"{host.url}/fr/arena-rewards.html")
        wait_until_kept(page)
        unplug(host, page)
        page.goto(f"{host.url}/fr/index.html")
        wait_until(page, LOGOS_SHOW)
        expect(page.locator(".brand")).to_have_css("color", DARK_YELLOW)
