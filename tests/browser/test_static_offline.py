"""The service worker: the book with no server, and the step from one version to the next."""

import re
import shutil
from collections import Counter

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from browser.reading import aim, calculator, fill, follow, headline, press, visit, wait_until_live
from browser.servers import Gate, Static, answer, build, hang_up
from notebooks import REWARDS, write_book
from rules.test_roster_kinds import SAMPLES
from sarkad.files.roster import export_xlsx
from sarkad.samples import CELIA
from sarkad_book.source.book import Book

CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
    async (name) => [name, (await (await caches.open(name)).keys()).map(({ url }) => url)])))"""
CHECK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    if (worker) await new Promise((done) => (worker.onstatechange = done));
}"""


def wait_until_kept(page, what="all"):
    expect(page.locator("html")).to_have_attribute("data-offline", what, timeout=90_000)


def unplug(host, page):
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def published(folder):
    """What a reader needs: all but the service worker and the hidden files."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*.*"))
    return set(names) - {"service-worker.js"}


def cached(host, page):
    (urls,) = (urls for name, urls in page.evaluate(CACHED).items() if " snapshot " not in name)
    return {url.removeprefix(host.url + "/") for url in urls}


def test_one_visit_fetches_each_file_once_and_then_all_works_offline(built, page):
    with Static(built) as host:
        page.goto(f"{host.url}/fr/index.html")
        wait_until_kept(page)
        fetched = Counter(host.requests)
        unplug(host, page)
    del fetched["service-worker.js"]
    assert fetched == Counter(published(built))
    expect(page.locator("#update")).to_be_hidden()

    page.goto(f"{host.url}/fr?from=forum")
    assert page.url == f"{host.url}/fr/?from=forum"
    expect(page.locator("h1")).to_have_text("Le livre des combats")

    page.goto(host.url + "/")
    for chapter in Book.open().chapters("fr")[1:]:
        page.locator("[rel=next]").click()
        expect(page.locator("h1")).to_have_text(chapter.title)
        wait_until_live(page)

    page.locator("#find").click()
    page.locator("#search input").fill("A9")
    page.locator("#search li a").first.click()
    fill(calculator(page, "Rewards"), grade=2)
    expect(headline(calculator(page, "Rewards"))).to_contain_text("Palier E")

    roster = calculator(visit(page, host, "roster"), "Roster")
    file = {"name": "band.xlsx", "mimeType": "", "buffer": export_xlsx([CELIA], "sarkad")}
    roster.locator("[name=file]").set_input_files(file)
    press(roster, "confirm-change")
    expect(roster.locator(".sk-card .sk-who b")).to_have_text(["Célia"])
    # Each of these needs a library that no page has imported yet.
    files = {
        "Ilse": (SAMPLES / "roster.ods").read_bytes(),
        "Zoé": "Nom;PV;Défense\nZoé;4;1\n".encode("cp1252"),
        "Tor": b"[b]Nom :[/b] Tor\n**PV :** 70\n",
    }
    for name, content in files.items():
        roster.locator("[name=file]").set_input_files(file | {"buffer": content})
        press(roster, "confirm-change")
        expect(roster.locator(".sk-card .sk-who b", has_text=name)).to_be_visible()

    table = calculator(visit(page, host, "table-arena"), "ArenaTable")
    press(table, "sample")
    expect(table.locator(".sk-whose")).to_contain_text("Ilse")
    press(table, "play")
    expect(table.locator(".sk-whose")).to_contain_text("Ogre")


def readiness(page):
    return page.locator("#readiness [data-kept]:visible")


def test_the_text_comes_before_python_and_the_rest_when_the_network_is_back(built, new_reader):
    page, gate = new_reader(1280), Gate()
    with Static(built) as host:
        host.instead["pyodide.asm.wasm"] = lambda request: (gate.wait(), hang_up(request))
        page.goto(f"{host.url}/en/index.html")
        expect(readiness(page)).to_contain_text("the text, but not yet the calculators")
        assert gate.reached.wait(60)
        later = next(n for n, path in enumerate(host.requests) if re.match("fr/|python/", path))
        assert {f"en/{path.name}" for path in built.glob("en/*")} <= set(host.requests[:later])
        host.away, host.instead = True, {}
        gate.open()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

        page.goto(f"{host.url}/fr/arena-rewards.html")
        expect(page.locator("#status p:visible")).to_contain_text("au retour du réseau")
        pages = [chapter.url for lang in ("fr", "en") for chapter in Book.open().chapters(lang)]
        opens = "paths => Promise.all(paths.map(async (path) => (await fetch(`../${path}`)).ok))"
        assert all(page.evaluate(opens, [*pages, "fr/search.json", "en/search.json"]))
        rewards = calculator(page, "Rewards")
        aim(rewards.locator("[name=grade]")).fill("2")

        host.away = False
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(headline(rewards)).to_contain_text("Palier E", timeout=90_000)
        wait_until_kept(page)
        expect(readiness(page)).to_contain_text("tout le livre")
        assert cached(host, page) == published(built)


def test_a_page_that_was_not_stored_says_so_in_the_book_s_words(built, page):
    with Static(built) as host:
        host.instead["death.html"] = host.instead["pyodide.asm.wasm"] = hang_up
        page.goto(f"{host.url}/en/index.html")
        wait_until_kept(page, "some")
        host.away = True
        follow(page, "death")
        expect(page.locator("main")).to_contain_text("This page is not stored on this device")
        page.get_by_role("link").click()
        expect(page.locator("article")).to_have_attribute("data-chapter", "index")

        # The next visit completes the text.
        host.away = False
        del host.instead["death.html"]
        page.reload()
        wait_until_kept(page, "text")


def test_an_address_with_no_service_worker_says_so_and_still_calculates(static, new_reader):
    page = new_reader(1280)
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    visit(page, static, "arena-rewards", "en")
    expect(readiness(page)).to_contain_text("cannot be kept offline")


def test_a_file_damaged_on_the_first_visit_is_fetched_again_before_it_is_kept(built, page):
    """Python starts without the spreadsheet readers, so nothing else would notice."""

    def once(request):
        del host.instead["extras.zip"]
        answer(b"PK, cut short", "application/zip")(request)

    (extras,) = built.rglob("extras.zip")
    with Static(built) as host:
        host.instead["extras.zip"] = once
        page.goto(f"{host.url}/fr/index.html")
        wait_until_kept(page)
        unplug(host, page)
    url = f"{host.url}/{extras.relative_to(built).as_posix()}"
    size = page.evaluate("async (url) => (await (await fetch(url)).blob()).size", url)
    assert size == extras.stat().st_size


@pytest.fixture(scope="module")
def second_version(built, tmp_path_factory):
    """A community's own short book, with its rulings, built over the first."""
    folder = tmp_path_factory.mktemp("second")
    table = [new_code_cell("from sarkad_widgets import table\n\ntable.ArenaTable()")]
    book = write_book(folder / "book", {**REWARDS, "table-arena": table})
    (folder / "ours.toml").write_text('grade_boundary = "lower"')
    shutil.copytree(built, folder / "site")
    return build(folder / "site", "--book", book, "--rulings", folder / "ours.toml")


def test_a_new_version_waits_for_a_yes_replaces_all_and_keeps_the_fight(
    built, second_version, page
):
    with Static(built) as host:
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
    expect(page.locator("h1")).not_to_have_text("Chez nous")
    expect(page.locator("#update")).to_be_hidden()

    page.reload()
    page.locator("#update [data-update]").click()
    expect(page.locator("h1")).to_have_text("Chez nous")
    assert cached(host, page) == published(second_version)
    expect(page.locator("#update")).to_be_hidden()
    page.locator("[rel=next]").click()
    rewards = calculator(page, "Rewards")
    fill(rewards, grade=11)  # in both B and C
    expect(headline(rewards)).to_contain_text("Palier C")
    page.locator("[rel=next]").click()
    expect(table.locator(".sk-whose")).to_contain_text("Ogre")


def test_a_half_published_version_is_not_offered(built, second_version, page):
    with Static(built) as host:
        page.goto(f"{host.url}/fr/index.html")
        wait_until_kept(page)
        host.folder = second_version
        host.instead["rulings.html"] = answer((built / "fr/rulings.html").read_bytes())
        page.evaluate(CHECK_FOR_UPDATE)
        expect(page.locator("#update")).to_be_hidden()

        # A host that adds something to each page is no obstacle.
        new = (second_version / "fr/rulings.html").read_bytes()
        host.instead["rulings.html"] = answer(new + b"<!-- served with pride -->")
        page.evaluate(CHECK_FOR_UPDATE)
        expect(page.locator("#update")).to_be_visible()


def test_a_half_stored_version_makes_way_for_the_one_now_published(built, second_version, page):
    with Static(built) as host:
        host.instead["rulings.html"] = host.instead["pyodide.asm.wasm"] = hang_up
        page.goto(f"{host.url}/fr/index.html")
        expect(page.locator("html")).to_have_attribute("data-offline", "some")
        page.goto("about:blank")
        host.folder, host.instead = second_version, {}
        page.goto(f"{host.url}/fr/rulings.html")
        wait_until_kept(page)
        assert cached(host, page) == published(second_version)
        page.locator("a.brand").click()
        expect(page.locator("h1")).to_have_text("Chez nous")
