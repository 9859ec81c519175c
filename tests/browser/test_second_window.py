"""The players' window, beside a real table."""

import json

from playwright.sync_api import expect

from browser.reading import arrive, fill, follow, press, visit, wait_until_live
from browser.servers import Static
from browser.test_static_offline import unplug, wait_until_kept
from browser.watching import duel, names, tile, watch
from sarkad.players import view

WAITING = "En attente de la table de l’arbitre…"
OVERHEAR = """() => {
  window.heard = [];
  window.ear = new BroadcastChannel(`sarkad${new URL("..", location.href).pathname}#players.arena`);
  ear.onmessage = ({ data }) => heard.push(data);
}"""
AS_A_TABLE = """([book, at, view]) => new BroadcastChannel(`sarkad${book}#players.arena`)
  .postMessage({ from: at, at, view: JSON.parse(view) })"""


def share_a_duel(page):
    table = page.locator(".sk-panel")
    press(table, "sample")
    fill(table, tab="players", party="both")
    press(table, "share")
    with page.context.expect_page() as opened:
        table.locator("[data-players=window] button").click()
    expect(names(opened.value)).to_have_text(["Ilse", "Ogre"])
    return table, opened.value


def play(table):
    fill(table, tab="fight")
    press(table, "play")


def health(window, name):
    return tile(window, name).locator("[data-gauge=health] b")


def test_the_window_follows_the_table_through_reloads_and_a_look_at_the_rules(site, page):
    table, window = share_a_duel(visit(page, site, "table-arena"))
    assert window.evaluate("[opener, sessionStorage.length]") == [None, 0]
    other_game = watch(page.context.new_page(), site, "w=sarkad")
    window.evaluate(OVERHEAR)
    play(table)
    expect(health(window, "Ogre")).to_have_text("40")  # 50 + 10 − 40 lost (A3)
    expect(window.locator("#news")).to_contain_text("20 PV")
    expect(window.locator("#choose")).to_be_hidden()
    (message,) = window.evaluate("heard.slice(-1)")
    assert (set(message), set(message["view"])) == ({"from", "at", "view"}, set(view(duel())))

    window.reload()
    expect(health(window, "Ogre")).to_have_text("40")
    follow(page, "glossary")
    arrive(page, "glossary")
    expect(window.locator("#notice")).to_have_text(WAITING)
    expect(health(window, "Ogre")).to_have_text("40")
    page.go_back()
    arrive(page, "table-arena")
    expect(window.locator("#notice")).to_be_empty()
    page.reload()
    wait_until_live(page)
    play(table)
    expect(health(window, "Ilse")).to_have_text("85")  # 55 + 5 − 45 lost
    expect(other_game.locator("#notice")).to_have_text(WAITING)
    expect(names(other_game)).to_have_count(0)

    fill(table, tab="players")
    press(table, "unshare")
    expect(names(window)).to_have_count(0)
    expect(window.locator("#notice")).to_have_text(WAITING)


def test_the_window_opens_offline(built, page):
    with Static(built) as host:
        visit(page, host, "table-arena")
        wait_until_kept(page)
        unplug(host, page)
        table, window = share_a_duel(page)
        play(table)
        expect(health(window, "Ogre")).to_have_text("40")


def test_the_window_heeds_neither_another_book_nor_an_idle_tab(voila, page):
    expect(watch(page, voila, "w=arena").locator("#notice")).to_have_text(WAITING)
    for book, at, title in (("/", 2, "Ours"), ("/other/", 3, "Theirs"), ("/", 1, "Idle")):
        page.evaluate(AS_A_TABLE, [book, at, json.dumps({**view(duel()), "title": title})])
    # Messages keep their order: once this one is heard, so were the others.
    page.evaluate("new BroadcastChannel('sarkad/#players.arena').postMessage({from: 2, away: 1})")
    expect(names(page)).to_have_count(2)
    expect(page.locator("#notice")).to_have_text(WAITING)
    expect(page.locator("#title")).to_contain_text("Ours")


def test_a_page_without_a_table_loads_nothing_for_players(site, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/fr/arena-rewards.html")
    assert [url for url in asked if "players" in url] == []
    assert page.locator("template").count() == 0
