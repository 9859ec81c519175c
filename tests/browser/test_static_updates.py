"""The step from one version of the static site to the next."""

import re
import shutil

import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from browser.offline import cached, published, unplug, wait_until_kept
from browser.own_books import PANELS_ONLY
from browser.reading import calculator, fill, headline, press, turn_to, visit, wait_until
from browser.servers import Static, answer, build, hang_up
from notebooks import write_book

pytestmark = PANELS_ONLY
CHECK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    if (worker) await new Promise((done) => (worker.onstatechange = done));
}"""


@pytest.fixture(scope="module")
def second_version(panels_site, tmp_path_factory):
    """With another home page, a chapter less and rulings of its own, built over the first."""
    folder = tmp_path_factory.mktemp("second")
    book = write_book(panels_site.with_name("book"), {"index": [new_markdown_cell("# Chez vous")]})
    (book / "fr/news.ipynb").unlink()
    (folder / "ours.toml").write_text('grade_boundary = "lower"')
    shutil.copytree(panels_site, folder / "site")
    return build(folder / "site", "--book", book, "--rulings", folder / "ours.toml")


def test_a_new_version_waits_for_a_yes_replaces_all_and_keeps_the_fight(
    panels_site, second_version, page
):
    with Static(panels_site) as host:
        table = calculator(visit(page, host, "table-arena"), "ArenaTable")
        press(table, "sample")
        press(table, "play")
        wait_until_kept(page)
        host.folder = second_version
        host.requests.clear()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator("#update")).to_be_visible()
        assert not [path for path in host.requests if path.startswith("python/")]
        unplug(host, page)

    # Until the reader agrees, the old version is whole, and "later" means later.
    page.locator("#update [data-close]").click()
    page.locator("a.brand").click()
    expect(page).to_have_url(re.compile("index.html"))
    expect(page.locator("h1")).to_have_text("Chez nous")
    expect(page.locator("#update")).to_be_hidden()

    page.reload()
    page.locator("#update [data-update]").click()
    expect(page.locator("h1")).to_have_text("Chez vous")
    assert cached(host, page) == published(second_version)
    expect(page.locator("#update")).to_be_hidden()
    turn_to(page, "arena-rewards")
    rewards = calculator(page, "Rewards")
    fill(rewards, grade=11)  # in both B and C
    expect(headline(rewards)).to_contain_text("Palier C")
    turn_to(page, "table-arena")
    expect(table.locator(".sk-whose")).to_contain_text("Ogre")


def test_a_half_published_version_is_not_offered(panels_site, second_version, page):
    with Static(panels_site) as host:
        page.goto(f"{host.url}/fr/index.html")
        wait_until_kept(page)
        host.folder = second_version
        host.instead["rulings.html"] = answer((panels_site / "fr/rulings.html").read_bytes())
        page.evaluate(CHECK_FOR_UPDATE)
        expect(page.locator("#update")).to_be_hidden()

        # A host that adds something to each page is no obstacle.
        new = (second_version / "fr/rulings.html").read_bytes()
        host.instead["rulings.html"] = answer(new + b"<!-- served with pride -->")
        page.evaluate(CHECK_FOR_UPDATE)
        expect(page.locator("#update")).to_be_visible()


def test_a_half_stored_version_makes_way_for_the_one_now_published(
    panels_site, second_version, page
):
    with Static(panels_site) as host:
        host.instead["rulings.html"] = host.instead["pyodide.asm.wasm"] = hang_up
        page.goto(f"{host.url}/fr/index.html")
        expect(page.locator("html")).to_have_attribute("data-offline", "some")
        page.goto("about:blank")
        host.folder, host.instead = second_version, {}
        page.goto(f"{host.url}/fr/rulings.html")
        wait_until_kept(page)
        # It answers the page while it is still deleting the old version.
        wait_until(page, "navigator.serviceWorker.controller.state === 'activated'")
        assert cached(host, page) == published(second_version)
        expect(page.locator("#update")).to_be_hidden()
        page.locator("a.brand").click()
        expect(page.locator("h1")).to_have_text("Chez vous")
