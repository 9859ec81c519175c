"""How the built site's Python starts: what it fetches and when, and its snapshot."""

import marshal
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler
from threading import Event

import pytest
from playwright.sync_api import expect

from browser.offline import SNAPSHOT, on_snapshot, wait_for_snapshot, wait_until_kept
from browser.own_books import PANELS_ONLY
from browser.reading import calculator, eventually, fill, headline, press, upload, visit
from browser.servers import Static
from sarkad.files.roster import export_xlsx
from sarkad.samples import CELIA
from sarkad_book.site.compile import bytecode

pytestmark = PANELS_ONLY
HEAR_WORKERS = """window.heard = [];
window.Worker = class extends Worker {
  constructor(...all) {
    super(...all);
    this.addEventListener("message", ({ data }) => heard.push(data));
  }
};"""


@pytest.fixture
def host(panels_site):
    with Static(panels_site) as server:
        yield server


def facts(page, host):
    probe = calculator(visit(page, host, "probe"), "Probe")
    return dict(
        probe.locator("p").evaluate_all("all => all.map((p) => [p.className, p.innerText])")
    )


def ask(page):
    press(calculator(page, "Probe"), "ask")
    return calculator(page, "Probe").locator(".asked")


def test_a_return_visit_restores_python_with_new_dice_and_nothing_of_the_readers(host, page):
    roster = calculator(visit(page, host, "roster"), "Roster")
    file = export_xlsx([replace(CELIA, name="Zorglub")], "sarkad")
    upload(roster, "file", file)
    press(roster, "confirm-change")
    expect(roster.locator(".sk-card .sk-who b")).to_have_text(["Zorglub"])
    wait_for_snapshot(page)
    assert on_snapshot(page) < 25e6  # blank memory and imported code are left out
    holds = "new TextDecoder('latin1').decode(bytes).includes('%s')"
    assert on_snapshot(page, holds % "ArenaTable")
    assert not on_snapshot(page, holds % "Zorglub")
    wait_until_kept(page)
    host.stop()

    before = page.evaluate("Date.now() / 1000")
    one, other = (facts(tab, host) for tab in (page, page.context.new_page()))
    assert one["start"] == other["start"] == "restored"
    for name in ("random", "dice", "id"):
        assert one[name] != other[name]
    assert float(one["clock"]) >= before
    assert one["kept"] == "True True"  # this book reads a docstring
    expect(ask(page)).to_have_text("5 d6 sarkad.files.scenario")
    rewards = calculator(visit(page, host, "arena-rewards"), "Rewards")
    fill(rewards, grade=2)
    expect(headline(rewards)).to_contain_text("Palier E")


def test_a_damaged_snapshot_is_replaced_and_an_unusable_one_is_given_up(host, page):
    assert facts(page, host)["start"] == "plain"
    wait_for_snapshot(page)
    on_snapshot(page, "(bytes[bytes.length >> 1] ^= 1, put(bytes))")
    assert facts(page, host)["start"] == "plain"
    wait_for_snapshot(page)
    assert facts(page, host)["start"] == "restored"

    # Sound by its checksum, and no snapshot at all.
    on_snapshot(
        page, "cache.put(key, new Response(new Int32Array(4), {headers: {'X-Checksum': '4 1 4'}}))"
    )
    assert facts(page, host)["start"] == "plain"
    assert on_snapshot(page) == 0


def test_a_full_device_starts_plainly_and_keeps_its_room_for_the_reader(host, new_reader):
    page = new_reader()
    origin = host.url.removesuffix(host.PATH)
    quota = {"origin": origin, "quotaSize": 30e6}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    assert facts(page, host)["start"] == "plain"
    wait_until_kept(page)
    eventually(lambda: not page.evaluate("navigator.locks.query()")["held"])
    assert on_snapshot(page) is None
    host.stop()
    assert facts(page, host)["start"] == "plain"


def test_bytecode_loses_its_docstrings_and_keeps_its_asserts():
    names = {}
    source = b'def check(n):\n    "Positive."\n    assert n > 0\ndef empty():\n    "Nothing."'
    exec(marshal.loads(bytecode("check.py", source, docstrings=False)), names)
    assert names["check"].__doc__ is names["empty"]() is None
    with pytest.raises(AssertionError):
        names["check"](0)


def test_progress_is_real_and_the_rest_comes_on_demand_even_after_a_failure(host, page):
    reachable = Event()

    def extras(request):
        if not reachable.is_set():
            return request.send_error(503)
        return SimpleHTTPRequestHandler.do_GET(request)

    host.instead["extras.zip"] = extras
    page.add_init_script(HEAR_WORKERS)
    visit(page, host, "probe")
    steps = page.evaluate("heard.filter((each) => each.progress).map((each) => each.progress)")
    first = [*host.folder.glob("python/*/py*"), *host.folder.rglob("book.zip")]
    total = sum(path.stat().st_size for path in first)
    received = [step["received"] for step in steps]
    assert {step["total"] for step in steps} == {total}
    assert received == sorted(received)
    assert received[0] < received[-1] == total

    page.wait_for_function("heard.some((each) => each.fetched)")
    expect(ask(page)).to_be_empty()
    expect(calculator(page, "Probe")).to_contain_text("Une erreur")
    reachable.set()
    expect(ask(page)).to_have_text("5 d6 sarkad.files.scenario")


def test_firefox_fetches_on_demand_and_restores_python(host, firefox):
    def run(script):
        return firefox.call("ExecuteScript", script=f"return {script}", args=[])

    live, seen = "[data-panel=Probe][data-state=live]", set()
    host.instead["extras.zip"] = lambda request: request.send_error(503)
    for start in ("plain", "restored", "restored"):
        firefox.call("Navigate", url=f"{host.url}/fr/probe.html?{len(seen)}")
        firefox.expect(f"{live} .start", start)
        seen.add(run("document.querySelector('.random').textContent"))
        eventually(lambda: run(f"({SNAPSHOT % 'bytes.length'})()"))
        host.instead.clear()
        firefox.click("[data-press=ask]")
        firefox.expect(".asked", "5 d6 sarkad.files.scenario")
    assert len(seen) == 3
