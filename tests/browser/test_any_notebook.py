"""Notebooks as authors write them for Jupyter: hidden cells, infinities, threads and more."""

import io
import lzma
import subprocess
import sys
import zipfile

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from playwright.sync_api import expect

from browser.reading import visit
from browser.servers import Static, Voila, require_node
from notebooks import REWARDS, write_book

SECRET = "zanzibar"


def hidden(cell, tag="remove-cell"):
    cell.metadata.tags = [tag]
    return cell


HIDING = [
    hidden(prose(f"# {SECRET}\n\n## S25 · {SECRET}\n\n![](repaire.png)")),
    prose(f"# Cachettes\n\n<!-- {SECRET} -->\n\n## S24 · Visible"),
    code("import ipywidgets as w"),
    hidden(code(f"factor = len('{SECRET}')\nprint('{SECRET}')\nnote = w.HTML('{SECRET}')")),
    hidden(code(f"w.VBox([w.Label('{SECRET}')])"), "remove_output"),
    code("@w.interact(dice=(0, 9))\ndef product(dice=2):\n    print('product', dice * factor)"),
    code("@w.interact(side=(0, 9))\ndef square(side=3):\n    print('square', side * side)"),
    hidden(
        code(f"from sarkad_widgets import calculators\n\ncalculators.Rewards()  # {SECRET}"),
        "remove-input",
    ),
    hidden(
        code(
            f"""
late, box = w.Label('later'), w.VBox()
one, two = w.IntText(description='One'), w.IntText(description='Two')
w.jslink((one, 'value'), (two, 'value'))

def reveal(_button):
    note.value += '!'
    box.children = [late]
    1 / 0  # {SECRET}
"""
        )
    ),
    code("go = w.Button(description='Go')\ngo.on_click(reveal)\nw.VBox([go, box, one, two])"),
]
ODD = [
    prose("# Le *grand* bazar\n\nSoit $ a + b $."),
    code("import os, threading\nfrom zoneinfo import ZoneInfo\n\nimport ipywidgets as w"),
    code("""
reach = w.BoundedFloatText(2, min=-float("inf"), max=float("inf"), description="Reach")
twice, blank = w.Label("inf"), w.FloatText(float("nan"), description="Blank")
reach.observe(lambda change: setattr(twice, "value", f"twice {2 * change.new}"), "value")
w.VBox([reach, twice, blank, w.FloatSlider(7, max=float("inf"), description="Far")])
"""),
    code("b = w.Button()\nb.on_click(lambda _: threading.Thread(target=int).start())\nb"),
    code("@w.interact(n=(0, 9))\ndef zone(n=1):\n    print(n, ZoneInfo('UTC'))"),
    code("@w.interact(n=(0, 9))\ndef read(n=1):\n    os.stat('odd.ipynb')"),
    code("""
log, added, count = w.Output(), w.Output(), w.Button(description="Count")
with log:
    1 / 0

@count.on_click
def counted(_button):
    with log:
        for share in (10, 50, 100):
            print(f"\\r{share}%", end="", flush=True)
    for share in (20, 40):
        added.append_stdout(f"\\r{share}%")

w.VBox([count, added, log])
"""),
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapters = {"hiding": HIDING, "odd": ODD, "_draft": [code(f"'{SECRET}'")]}
    folder = write_book(tmp_path_factory.mktemp("book"), {**REWARDS, **chapters})
    (folder / "fr/repaire.png").write_text(SECRET)
    return folder


@pytest.fixture(scope="module")
def made(book, tmp_path_factory):
    """The site's folder, and the build's warnings by place."""
    require_node()
    out = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "sarkad_book", "build", out, "--book", book, "--lang", "en"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    lines = (line for line in run.stderr.splitlines() if line.startswith("Warning: "))
    return out, dict(line.removeprefix("Warning: ").split(" cannot run") for line in lines)


@pytest.fixture(scope="module")
def served(book):
    with Voila("--book", book) as server:
        yield server


@pytest.fixture(scope="module")
def hosted(made):
    with Static(made[0]) as server:
        yield server


@pytest.fixture(params=["served", "hosted"])
def host(request):
    return request.getfixturevalue(request.param)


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
    paths = (path for path in made[0].rglob("*") if path.is_file())
    files = dict(file for path in paths for file in unpacked(str(path), path.read_bytes()))
    assert [name for name, data in files.items() if SECRET.encode() in data.lower()] == []
    assert any("booklets" in name and b"Visible" in data for name, data in files.items())
    assert any(name.endswith(".xz/") and b"Rewards" in data for name, data in files.items())


def test_the_build_names_each_cell_that_cannot_be_live(made):
    expected = {
        "fr/hiding.ipynb, cell 6": "the code of cell 4, which is hidden",
        "fr/hiding.ipynb, cell 8": "the code of cell 8, which is hidden",
        "fr/hiding.ipynb, cell 10": "the code of cell 9, which is hidden",
        "fr/odd.ipynb, cell 4": "threading",
        "fr/odd.ipynb, cell 5": "zoneinfo",
        "fr/odd.ipynb, cell 6": "FileNotFoundError",
    }
    assert list(made[1]) == list(expected)
    for place, cause in expected.items():
        assert cause in made[1][place]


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


def test_infinity_a_caught_error_and_a_progress_line(host, page):
    visit(page, host, "odd")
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
