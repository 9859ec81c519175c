"""The players' window, beside a real table."""

import json

from playwright.sync_api import expect

from browser.arbiter import health, open_table, share_a_duel
from browser.reading import arrive, fill, follow, press, reload
from browser.watching import duel, names, watch
from sarkad.players import view

WAITING = "En attente de la table de l’arbitre…"
OVERHEAR = """() => {
  window.heard = [];
  window.ear = new BroadcastChannel(`sarkad${new URL("..", location.href).pathname}#players.arena`);
  ear.onmessage = ({ data }) => heard.push(data);
}"""
AS_A_TABLE = """([book, at, view]) => new BroadcastChannel(`sarkad${book}#players.arena`)
  .postMessage({ from: at, at, view: JSON.parse(view) })"""


def play(table):
    fill(table, tab="fight")
    press(table, "play")


def test_the_window_follows_the_table_through_reloads_and_a_look_at_the_rules(site, page):
    table = open_table(page, site, "arena")
    window = share_a_duel(table)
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
    reload(page)
    play(table)
    expect(health(window, "Ilse")).to_have_text("85")  # 55 + 5 − 45 lost
    expect(other_game.locator("#notice")).to_have_text(WAITING)
    expect(names(other_game)).to_have_count(0)

    fill(table, tab="players")
    press(table, "unshare")
    expect(names(window)).to_have_count(0)
    expect(window.locator("#notice")).to_have_text(WAITING)


def test_the_window_heeds_neither_another_book_nor_an_idle_tab(voila, page):
    expect(watch(page, voila, "w=arena").locator("#notice")).to_have_text(WAITING)
    for book, at, title in (("/", 2, "Ours"), ("/other/", 3, "Theirs"), ("/", 1, "Idle")):
        page.evaluate(AS_A_TABLE, [book, at, json.dumps({**view(duel()), "title": title})])
    # Messages keep their order: once this one is heard, so were the others.
    page.evaluate("new BroadcastChannel('sarkad/#players.arena').postMessage({from: 2, away: 1})")
    expect(names(page)).to_have_count(2)
    expect(page.locator("#notice")).to_have_text(WAITING)
    expect(page.locator("#title")).to_contain_text("Ours")


def test_a_page_without_a_table_loads_nothing_for_players(static, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{static.url}/fr/arena-rewards.html")
    assert [url for url in asked if "players" in url] == []
    assert page.locator("template").count() == 0
