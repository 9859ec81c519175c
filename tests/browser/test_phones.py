"""Phones at the table, over loopback. Each reaches the server by a network that can be cut."""

import re
import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from playwright.sync_api import expect

from browser.arbiter import import_fight
from browser.legibility import audit
from browser.reading import (
    aim,
    eventually,
    fill,
    press,
    scrolls_sideways,
    visit,
    wait_until_live,
)
from browser.servers import Voila
from browser.watching import line, pick, tile
from sarkad import Rulings, d100, log
from sarkad.record import Record

pytestmark = pytest.mark.xdist_group("phones")
SEED = "5eedf00dcafe"
# With a quarter of base attack, the sword deals 3,000 and the club 8. Nobody has armour.
AUDE = d100.Fighter(
    "Aude", 40, side="Heroes", energy=10, attack=20, weapon=d100.Weapon(attack=2995, durability=9)
)
OGRE = d100.Fighter(
    "Ogre",
    5351,
    side="Ogres",
    energy=6173,
    extra=True,
    attack=20,
    weapon=d100.Weapon(attack=3, durability=4447),
)
# The ogre's numbers, with its health after one blow and its energy after each defence.
HIDDEN = re.compile(rf"{SEED}|\b(5\W?351|2\W?351|6\W?17[0-3]|4\W?44[5-7])\b")
HIT, FAILS = 90, 1


class Network:
    """Carries bytes to the port `target`. Once cut, it swallows them and closes no open socket."""

    def __init__(self):
        self.target, self.is_cut, self.only = None, False, b""

    def __enter__(self):
        network = self

        class Handler(BaseRequestHandler):
            def handle(self):
                with suppress(OSError):
                    network.carry(self.request)

        self.server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self.server.daemon_threads = True
        self.host = f"127.0.0.1:{self.server.server_address[1]}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def carry(self, browser):
        head, dead = browser.recv(4096, socket.MSG_PEEK), False
        if self.is_cut and self.only in head:
            return
        with socket.create_connection(("127.0.0.1", self.target)) as server:
            ends = [browser, server]
            while True:
                for end in select.select(ends, [], [])[0]:
                    data = end.recv(65536)
                    # A connection that has lost bytes never recovers.
                    dead |= self.is_cut and self.only in head
                    if not data and dead and end is server:
                        ends.remove(server)
                    elif not data:
                        return
                    elif not dead:
                        (server if end is browser else browser).sendall(data)

    def __exit__(self, *_error):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture(scope="module")
def networks():
    with Network() as one, Network() as other:
        yield one, other


@pytest.fixture(scope="module")
def running(networks):
    origins = [part for each in networks for part in ("--allow-origin", each.url)]
    with Voila(*origins) as own:
        for each in networks:
            each.target = own.port
        yield own


@pytest.fixture
def server(running, networks):
    for each in networks:
        each.is_cut, each.only = False, b""
    return running


def part(table, name):
    return table.locator(f"[data-phones={name}]")


def show_a_fight(page, site):
    start = log.begin([AUDE, OGRE], Rulings(), {"initiative": [100, 1]})
    # A player has the ogre, whose numbers the arbiter hides all the same.
    record = Record.of([start], "The ford", SEED, party=start.fight.sides)
    table = import_fight(page, site, record.showing({"Ogres": "rough"}), "en")
    fill(table, tab="players")
    press(table, "share")
    return table


def address(table, network):
    part(table, "root").select_option(network.host)
    expect(part(table, "address")).to_contain_text(network.url)
    return part(table, "address").text_content()


def invite(page, site):
    table = show_a_fight(page, site)
    aim(part(table, "start")).click()
    return table


def join(phone, url, frames=None):
    if frames is not None:
        phone.on("websocket", lambda each: each.on("framereceived", lambda f: frames.append(f)))
    phone.goto(url)
    is_(phone, "live")
    return phone


def is_(phone, status):
    expect(phone.locator("html")).to_have_attribute("data-status", status, timeout=60_000)


def lose_patience(page):
    """Three of the relay's heartbeats go by, for a `clocked` page."""
    for _beat in range(3):
        page.clock.fast_forward(2500)


def propose(phone, choice, outcome="accepted", **answers):
    pick(phone, choice=choice, **answers)
    phone.locator("#propose").click()
    expect(phone.locator("#answer")).to_have_attribute("data-status", outcome)


def play(table, kind, defence):
    """The arbiter only rolls: the choices must be in the form already."""
    expect(table.locator("[name=kind]:checked")).to_have_value(kind)
    expect(table.locator("[name=defence]:checked")).to_have_value(defence)
    fill(table, die_attack=HIT, die_defence=FAILS)
    press(table, "play")


def health(phone):
    return tile(phone, "Aude").locator("[data-gauge=health] b")


def test_two_players_finish_a_fight_though_one_loses_the_network(
    server, networks, new_reader, clocked
):
    table, frames, asked = invite(new_reader(), server), [], []
    aude, ogre = phones = clocked, new_reader()
    for phone, network, name in zip(phones, networks, ("Aude", "Ogre"), strict=True):
        phone.on("request", lambda request: asked.append(request.url))
        pick(join(phone, address(table, network), frames), name)
    expect(part(table, "count")).to_have_text("2")
    fill(table, tab="fight")

    propose(aude, "armed")
    first_line = line(aude)
    expect(ogre.locator("#declared")).to_contain_text("Aude")
    propose(ogre, "dodge")
    expect(health(ogre)).to_have_text("40")
    play(table, "armed", "dodge")

    expect(ogre.locator("#turns .told")).to_contain_text(["Aude"])
    propose(ogre, "armed")
    expect(aude.locator("#declared")).to_contain_text("Ogre")
    propose(aude, "block")
    networks[0].is_cut = True
    play(table, "armed", "block")
    expect(health(ogre)).to_have_text("32")
    # Nothing closed her socket: only its silence tells her page.
    lose_patience(aude)
    is_(aude, "offline")
    expect(health(aude)).to_have_text("40")
    propose(aude, "dodge", "offline")
    networks[0].is_cut = False
    is_(aude, "live")
    expect(health(aude)).to_have_text("32")

    late = """async ([address, line]) => {
      const { open } = await import("../assets/players-socket.js");
      return new Promise((done) => {
        const show = () => done(source.propose(line).finally(source.close));
        const source = open(address, { status() {}, show });
      });
    }"""
    verdict = aude.evaluate(late, [aude.url.partition("#t=")[2], first_line])
    assert verdict["status"] == "refused" and "turn 1" in verdict["reason"]["en"]

    propose(aude, "armed")
    expect(ogre.locator("#declared")).to_contain_text("Aude")
    propose(ogre, "block")
    play(table, "armed", "block")
    for phone in phones:
        expect(phone.locator("#whose")).to_contain_text("Heroes")
        expect(phone.locator("#choose")).to_be_hidden()

    assert asked and not [url for url in asked if "/voila/" in url or "/api/" in url]
    eventually(lambda: len(server.kernels()) == 1)
    assert any('"value":32' in frame for frame in frames)
    assert not [frame for frame in frames if HIDDEN.search(frame)]


def test_a_revoked_address_stays_dead_and_the_new_one_outlives_a_restart(
    server, networks, new_reader, clocked
):
    arbiters, players = networks
    table = invite(clocked, arbiters)
    old, frames = address(table, players), []
    ousted = join(new_reader(), old, frames)

    arbiters.only, arbiters.is_cut = b"/relay/", True
    aim(part(table, "revoke")).click()
    lose_patience(table.page)
    expect(table.locator("[data-when=lost]")).to_be_visible()
    fill(table, tab="fight")
    fill(table, kind="pass")
    press(table, "play")
    fill(table, tab="players")
    arbiters.is_cut = False
    is_(ousted, "revoked")
    expect(ousted.locator("#fight")).to_be_hidden()

    new = address(table, players)
    assert new != old
    phone = join(new_reader(), new)
    expect(phone.locator("#whose")).to_contain_text("Ogre")
    server.__exit__()
    is_(phone, "offline")
    expect(table).to_have_attribute("data-state", "lost")
    server.__enter__()
    is_(phone, "live")
    ousted.reload()
    is_(ousted, "revoked")
    views = [frame for frame in frames if '"view"' in frame]
    assert views and all('"turn":1,' in frame for frame in views)

    table.page.clock.fast_forward(4000)  # until it asks for a kernel again
    wait_until_live(table.page)
    pick(phone, "Ogre")
    propose(phone, "pass")
    assert address(table, players) == new
    aim(part(table, "stop")).click()
    is_(phone, "stopped")
    expect(part(table, "start")).to_be_visible()


def test_of_two_tabs_one_answers_and_the_other_takes_over(server, networks, new_reader, axe):
    first = invite(new_reader(), server)
    phone = join(new_reader(), address(first, networks[0]))
    assert not scrolls_sideways(first.page)
    assert audit(first.page, axe) == []
    second = visit(first.page.context.new_page(), server, "table-sarkad", "en").locator(".sk-panel")
    count = "form => { heard = 0; form.addEventListener('sarkad-proposal', () => heard++) }"
    for table in (first, second):
        table.evaluate(count)
    fill(second, kind="pass")
    press(second, "play")
    expect(phone.locator("#whose")).to_contain_text("Ogre")
    pick(phone, "Ogre")
    propose(phone, "armed")
    assert [table.page.evaluate("window.heard") for table in (first, second)] == [0, 1]

    second.page.goto("about:blank")
    fill(first, tab="fight")
    fill(first, kind="pass")
    press(first, "play")
    expect(phone.locator("#whose")).to_contain_text("Aude")
    first.page.goto("about:blank")
    is_(phone, "waiting")
    pick(phone, "Aude")
    propose(phone, "pass", "refused")
    expect(phone.locator("#answer")).to_contain_text("not open")


def test_where_phones_cannot_come_the_tab_says_what_to_run(site, page):
    island = show_a_fight(page, site).locator("[data-players=phones]")
    expect(island.locator("code:visible")).to_have_text("sarkad serve --host")
    expect(island.locator("button:visible")).to_have_count(0)
