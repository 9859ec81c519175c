"""What only `sarkad serve` does: a kernel for each page, and finding another when it is lost."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser.arbiter import start
from browser.reading import (
    calculator,
    eventually,
    fill,
    headline,
    lose_kernel,
    press,
    time_stopped,
    visit,
    wait_until_live,
)
from browser.servers import Proxy, Voila

pytestmark = pytest.mark.xdist_group("voila")


@pytest.fixture(scope="module")
def socketless():
    """Two proxies that carry no WebSocket, by whether the server allows their origin."""
    with Proxy(websockets=False) as allowed, Proxy(websockets=False) as unknown:
        yield {True: allowed, False: unknown}


@pytest.fixture(scope="module")
def never_culling(socketless):
    with Voila("--allow-origin", socketless[True].origin, cull_after=0) as server:
        for proxy in socketless.values():
            proxy.target = server.port
        yield server


@pytest.fixture
def server(never_culling):
    """With no kernel yet. Any that goes is the page's own doing."""
    eventually(lambda: not never_culling.kernels())
    return never_culling


def test_a_killed_kernel_is_announced_and_replaced_with_nothing_lost(voila, clocked):
    panel = calculator(visit(clocked, voila, "arena-rewards"), "Rewards")
    fill(panel, grade=2)
    lose_kernel(clocked, voila)
    expect(panel.locator("[name=grade]")).to_have_value("2")
    expect(headline(panel)).to_contain_text("Palier E")


def test_leaving_a_page_shuts_its_kernel_down(server, page):
    visit(page, server, "death")
    assert len(server.kernels()) == 1
    page.goto(f"{server.url}/fr/index.html")
    eventually(lambda: not server.kernels())


def test_a_kernel_that_no_page_claims_is_culled(page):
    with Voila(cull_after=4) as server:
        assert page.request.get(f"{server.url}/voila/live/fr/death.ipynb").ok
        assert len(server.kernels()) == 1
        eventually(lambda: not server.kernels())


def test_pages_are_compressed_and_nothing_but_the_book_is_served(voila, page):
    assert page.request.get(f"{voila.url}/fr/attacks.html").headers["content-encoding"] == "gzip"
    for path in (
        "fr/nowhere.html",
        "voila/files/contents.toml",
        "voila/tree",
        "voila/live/x.ipynb",
    ):
        assert page.request.get(f"{voila.url}/{path}").status == 404
    assert page.request.get(f"{voila.url}/voila/render/fr/death.ipynb").url.endswith("death.html")


def test_a_taken_port_is_refused_in_one_line(voila):
    command = [sys.executable, "-m", "sarkad_book", "serve", "--lang", "en", "--no-browser"]
    run = subprocess.run([*command, "--port", str(voila.port)], capture_output=True, text=True)
    assert run.returncode == 2
    assert run.stderr == f"Port {voila.port} is taken. Choose another with --port.\n"


def test_ten_readers_at_once_keep_to_themselves_and_leave_no_kernel(server, new_reader):
    readers = [new_reader() for _ in range(10)]
    # Every other reader's table gives a grade of 16 to band B.
    lower = {"version": 1, "rulings": {"grade_boundary": "lower"}}
    for tab in readers[1::2]:
        tab.goto(f"{server.url}/fr/search.json")
        tab.evaluate("text => (localStorage['sarkad.rulings'] = text)", json.dumps(lower))
    for tab in readers:
        tab.goto(f"{server.url}/fr/table-arena.html")
    tables = [calculator(tab, "ArenaTable") for tab in readers]
    for number, (tab, table) in enumerate(zip(readers, tables, strict=True)):
        wait_until_live(tab)
        for name, strength in ((f"Reader {number}", 900), (f"Rat {number}", 1)):
            fill(table, new_name=name, new_strength=strength)
            press(table, "enlist")
    eventually(lambda: len(server.kernels()) == len(readers))
    for table in tables:
        start(table)
        press(table, "play")
        fill(table, grade_0=16)
    for number, table in enumerate(tables):
        expect(table.locator(".sk-name b")).to_have_text([f"Reader {number}", f"Rat {number}"])
        expect(table.locator(".sk-reward").first).to_contain_text(f"Palier {'AB'[number % 2]}")
        fill(table, tab="saved")
        expect(table.locator(".sk-shelf li")).to_have_count(1)
    for tab in readers:
        tab.goto("about:blank")
    eventually(lambda: not server.kernels())


# The page tries again at once, and notes how long it would have waited.
IMPATIENT = """const later = setTimeout;
window.waits = [];
window.setTimeout = (then, ms) => later(then, ms >= 1500 && waits.push(ms) ? 0 : ms);"""


def status(page, state):
    return page.locator(f"#status [data-when={state}]")


@pytest.mark.parametrize("strip", ["", "/jeux/sarkad"])
def test_the_book_is_live_behind_a_proxy_and_under_a_path(page, strip):
    paths = ["--base_url=/jeux/sarkad/", *(["--server_url=/"] if strip else [])]
    with Proxy(strip) as proxy, Voila(*paths, "--allow-origin", proxy.origin, cull_after=0) as own:
        proxy.target = own.port
        page.goto(f"{proxy.origin}/jeux/sarkad/fr/nope.html")
        page.get_by_role("link").click()
        expect(page).to_have_url(f"{proxy.origin}/jeux/sarkad/fr/index.html")
        page.goto(f"{proxy.origin}/jeux/sarkad/fr/arena-rewards.html")
        wait_until_live(page)
        panel = calculator(page, "Rewards")
        fill(panel, grade=2)
        expect(headline(panel)).to_contain_text("Palier E")
        page.goto(f"{proxy.origin}/jeux/sarkad/")
        eventually(lambda: not own.kernels())
        assert {path for path in proxy.requests if "/jeux/sarkad/" not in path} <= {"/favicon.ico"}


@pytest.mark.parametrize(("allowed", "tries"), [(False, 1), (True, 3)])
def test_a_proxy_that_cannot_work_is_explained_and_the_page_stops_trying(
    server, socketless, page, allowed, tries
):
    proxy = socketless[allowed]
    page.add_init_script(IMPATIENT)
    page.goto(f"{proxy.origin}/en/arena-rewards.html")
    expect(status(page, "refused")).to_contain_text("--allow-origin")
    expect(status(page, "refused")).to_be_visible(timeout=90_000)
    assert sum("/voila/live/" in path for path in proxy.requests) == tries
    eventually(lambda: not server.kernels())


def test_a_connection_that_keeps_dropping_is_retried_ever_more_slowly(voila, page):
    page.add_init_script(IMPATIENT)
    page.add_init_script("""window.WebSocket = class extends WebSocket {
      constructor(url) { super(url); this.addEventListener("message", () => this.close()); }
    };""")
    page.goto(f"{voila.url}/en/arena-rewards.html")
    page.wait_for_function("waits.length >= 3", timeout=90_000)
    assert page.evaluate("waits.slice(0, 3)") == [1500, 3000, 6000]


def test_a_page_over_the_cap_starts_when_another_closes_and_outlives_its_server(
    clocked, new_reader
):
    page = clocked
    with Voila("--max-kernels", 1) as server:
        first = visit(new_reader(), server, "death")
        page.goto(f"{server.url}/fr/arena-rewards.html")
        expect(status(page, "full")).to_be_visible()
        expect(status(page, "full")).to_contain_text("trop de pages ouvertes")
        assert len(server.kernels()) == 1
        with time_stopped(page):
            first.goto("about:blank")
            eventually(lambda: not server.kernels())
        wait_until_live(page)
        expect(status(page, "full")).to_be_hidden()
        panel = calculator(page, "Rewards")
        fill(panel, grade=2)
    expect(status(page, "lost")).to_be_visible()
    with server:
        page.clock.fast_forward(4000)  # until it asks again
        wait_until_live(page)
        expect(headline(panel)).to_contain_text("Palier E")


def test_a_busy_kernel_is_waited_for(server, clocked):
    page = clocked
    with page.expect_websocket() as socket:
        panel = calculator(visit(page, server, "arena-rewards"), "Rewards")
    (kernel,) = server.kernels()
    kernel.suspend()
    panel.locator("[name=grade]").fill("2")
    for _heartbeat in range(6):
        with socket.value.expect_event("framereceived"):
            page.clock.fast_forward(2000)
    expect(status(page, "busy")).to_be_visible()
    kernel.resume()
    expect(headline(panel)).to_contain_text("Palier E")
    expect(status(page, "busy")).to_be_hidden()
    assert server.kernels() == [kernel]
