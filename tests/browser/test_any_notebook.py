"""Notebooks as authors write them for Jupyter: hidden cells, infinities, threads and more."""

import io
import lzma
import zipfile

from playwright.sync_api import expect

from browser.chapters import SECRET
from browser.own_books import AUTHORS
from browser.reading import visit

pytestmark = AUTHORS


def unpacked(name, data):
    """A file, and all that it holds if it is an archive."""
    yield name, data
    if name.endswith(".xz"):
        yield f"{name}/", lzma.decompress(data)
    elif name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for inner in archive.namelist():
                yield from unpacked(f"{name}/{inner}", archive.read(inner))


def test_no_byte_of_the_site_holds_the_secret(made):
    paths = (path for path in made.folder.rglob("*") if path.is_file())
    files = dict(file for path in paths for file in unpacked(str(path), path.read_bytes()))
    assert [name for name, data in files.items() if SECRET.encode() in data.lower()] == []
    assert any("booklets" in name and b"Visible" in data for name, data in files.items())
    assert any(name.endswith(".xz/") and b"Rewards" in data for name, data in files.items())


def test_the_build_names_each_cell_that_cannot_be_live(made):
    expected = {
        "fr/frames.ipynb, cell 3": "pandas",
        "fr/hiding.ipynb, cell 6": "the code of cell 4, which is hidden",
        "fr/hiding.ipynb, cell 8": "the code of cell 8, which is hidden",
        "fr/hiding.ipynb, cell 10": "the code of cell 9, which is hidden",
        "fr/odd.ipynb, cell 4": "threading",
        "fr/odd.ipynb, cell 5": "zoneinfo",
        "fr/odd.ipynb, cell 6": "FileNotFoundError",
    }
    assert list(made.warnings) == list(expected)
    for place, cause in expected.items():
        assert cause in made.warnings[place]


def test_a_widget_that_needs_hidden_code_keeps_its_result_and_its_neighbour_lives(hosted, page):
    visit(page, hosted, "hiding")
    expect(page.locator("[data-state=frozen]").first).to_contain_text("product 16")
    page.get_by_role("slider", name="side").press("ArrowRight")
    expect(page.locator("article")).to_contain_text("square 16")


def test_the_server_runs_hidden_cells_and_sends_nothing_of_them(served, page):
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: heard.append(data)))
    visit(page, served, "hiding")
    page.get_by_role("slider", name="dice").press("ArrowRight")
    expect(page.locator("article")).to_contain_text("product 24")
    expect(page.locator(".sk-widget form.sk-panel")).to_have_attribute("data-state", "live")
    page.get_by_role("spinbutton", name="One").fill("5")
    page.get_by_role("spinbutton", name="One").press("Enter")
    expect(page.get_by_role("spinbutton", name="Two")).to_have_value("5")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_text("later", exact=True)).to_be_visible()
    expect(page.locator(".sk-alert", has_text="ZeroDivisionError")).to_be_visible()
    for path in ("fr/hiding.html", "fr/search.json", "booklets/fr-sarkad.html", "fr/repaire.png"):
        heard.append(page.request.get(f"{served.url}/{path}").text())
    assert page.request.get(f"{served.url}/voila/live/fr/_draft.ipynb?whole").status == 404
    assert "product 24" in str(heard)
    assert SECRET not in str(heard)


def test_infinity_a_caught_error_and_a_progress_line(own_site, page):
    visit(page, own_site, "odd")
    expect(page).to_have_title("Le grand bazar · Sarkad")
    expect(page.locator("article math")).to_have_text("a+b")
    expect(page.get_by_text("inf", exact=True)).to_be_visible()
    page.get_by_role("spinbutton", name="Reach").fill("1000000")
    page.get_by_role("spinbutton", name="Reach").press("Enter")
    expect(page.locator("article")).to_contain_text("twice 2000000.0")
    expect(page.get_by_role("spinbutton", name="Far")).to_have_value("7")
    log = page.locator(".widget-output").last
    expect(log.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    page.get_by_role("button", name="Count").click()
    expect(log.locator("pre")).to_have_text(["100%"])
    expect(page.locator(".widget-output").nth(-2).locator("pre")).to_have_text(["40%"])
