"""The service worker: the book with no server."""

import re
from collections import Counter

from playwright.sync_api import expect

from browser.arbiter import health, share_a_duel
from browser.legibility import OFF_SCREEN
from browser.offline import cached, published, unplug, wait_until_kept
from browser.reading import (
    aim,
    arrive,
    calculator,
    fill,
    follow,
    headline,
    press,
    resize,
    upload,
    visit,
    wait_until_live,
)
from browser.servers import Gate, Static, answer, hang_up
from rules.test_roster_kinds import SAMPLES
from sarkad.files.roster import export_xlsx
from sarkad.samples import CELIA
from sarkad_book.source.book import Book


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
    upload(roster, "file", export_xlsx([CELIA], "sarkad"))
    press(roster, "confirm-change")
    expect(roster.locator(".sk-card .sk-who b")).to_have_text(["Célia"])
    # Each of these needs a library that no page has imported yet.
    files = {
        "Ilse": (SAMPLES / "roster.ods").read_bytes(),
        "Zoé": "Nom;PV;Défense\nZoé;4;1\n".encode("cp1252"),
        "Tor": b"[b]Nom :[/b] Tor\n**PV :** 70\n",
    }
    for name, content in files.items():
        upload(roster, "file", content)
        press(roster, "confirm-change")
        expect(roster.locator(".sk-card .sk-who b", has_text=name)).to_be_visible()

    table = calculator(visit(page, host, "table-arena"), "ArenaTable")
    window = share_a_duel(table)
    fill(table, tab="fight")
    expect(table.locator(".sk-whose")).to_contain_text("Ilse")
    press(table, "play")
    expect(table.locator(".sk-whose")).to_contain_text("Ogre")
    expect(health(window, "Ogre")).to_have_text("40")

    # On a laptop, a rule of the log explains itself.
    resize(page, 1280)
    aim(table.get_by_role("link", name="A3", exact=True).first).click()
    card = page.locator("#explanation")
    expect(card).to_contain_text("endurance")
    assert not card.evaluate(OFF_SCREEN)
    aim(card.locator(".whole")).click()
    arrive(page, "arena-actions")


def readiness(page):
    return page.locator("#readiness [data-kept]:visible")


def test_the_text_comes_before_python_and_the_rest_when_the_network_is_back(built, page):
    page, gate = resize(page, 1280), Gate()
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


def test_an_address_with_no_service_worker_says_so_and_still_calculates(built, page):
    resize(page, 1280)
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    with Static(built) as host:
        visit(page, host, "arena-rewards", "en")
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
