"""What only the built site does: starting Python in the tab, and turning pages around it."""

import re

import pytest
from playwright.sync_api import expect

from browser.reading import (
    aim,
    calculator,
    eventually,
    fill,
    headline,
    resize,
    visit,
    wait_until_live,
)
from browser.servers import Static, answer

WASM = "pyodide.asm.wasm"


@pytest.fixture
def host(built):
    """A server of this test's own, which may misbehave."""
    with Static(built) as server:
        yield server


def missing(request):
    request.send_error(404)


def test_the_book_is_readable_without_javascript(static, new_reader):
    page = new_reader(java_script_enabled=False)
    page.goto(static.url + "/")
    page.get_by_role("button", name="Sommaire").click()
    page.locator("#contents").get_by_role("link", name="KO et récompenses").click()
    expect(page.locator("noscript p")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("article table")).to_contain_text("350")
    expect(page.locator(".example .sk-working").first).to_be_visible()
    expect(headline(calculator(page, "Rewards"))).to_contain_text("Palier")
    expect(page.locator("[name=grade]")).to_be_disabled()


@pytest.mark.parametrize(
    ("name", "instead"),
    [
        (WASM, missing),
        (WASM, answer(b"<!doctype html><title>Not found</title>")),
        ("python_stdlib.zip", missing),
        ("book.zip", answer(b"PK, cut short", "application/zip")),
        ("worker.js", missing),
        ("static.js", missing),
    ],
)
def test_a_python_that_cannot_start_says_so(host, page, name, instead):
    host.instead[name] = instead
    page.goto(f"{host.url}/fr/arena-rewards.html")
    expect(page.locator("#status p:visible")).to_have_text([re.compile("pas pu démarrer")])
    expect(headline(calculator(page, "Rewards"))).to_be_visible()
    expect(page.locator("[name=grade]")).to_be_disabled()
    page.locator("[rel=prev]").click()
    expect(page.locator("[data-when=failed]")).to_be_visible()


def test_a_damaged_download_is_not_kept(host, page):
    host.instead[WASM] = answer(b"<!doctype html><title>Sign in</title>")
    page.goto(f"{host.url}/fr/arena-rewards.html")
    expect(page.locator("[data-when=failed]")).to_be_visible()
    # Sent with the wrong type this time, as some hosts do.
    (wasm,) = host.folder.rglob(WASM)
    host.instead[WASM] = answer(wasm.read_bytes(), "application/octet-stream")
    panel = calculator(visit(page, host, "arena-rewards"), "Rewards")
    fill(panel, grade=2)
    expect(headline(panel)).to_contain_text("Palier E")


def test_the_service_workers_own_copy_may_have_the_wrong_type(host, page):
    host.instead["book.zip"] = missing
    (wasm,) = host.folder.rglob(WASM)
    host.instead[WASM] = answer(wasm.read_bytes(), "application/octet-stream")
    page.goto(f"{host.url}/fr/arena-rewards.html")
    expect(page.locator("[data-when=failed]")).to_be_visible()
    url = f"{host.url}/{wasm.relative_to(host.folder).as_posix()}"
    kept = "async (url) => (await caches.match(url))?.headers.get('Content-Type')"
    eventually(lambda: page.evaluate(kept, url) == "application/octet-stream")
    del host.instead["book.zip"]
    panel = calculator(visit(page, host, "arena-rewards"), "Rewards")
    fill(panel, grade=2)
    expect(headline(panel)).to_contain_text("Palier E")


def test_turning_pages_keeps_python_the_history_and_the_place(static, page):
    resize(page, 1280)
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    exchange = calculator(visit(page, static, "fight"), "Exchange")
    fill(exchange, attacker_weapon_attack=20)
    link = exchange.get_by_role("link", name="S22")
    link.click()
    aim(page.locator("#explanation .whole")).click()
    expect(page).to_have_url(f"{static.url}/fr/outcome.html#S22")
    expect(page.locator("h2#S22")).to_be_in_viewport()
    wait_until_live(page)

    page.go_back()
    expect(page).to_have_url(f"{static.url}/fr/fight.html")
    expect(headline(exchange)).to_contain_text(
        re.compile(r"Bran,\squi\sperd\s20\sPV")
    )  # 20 + 5 − 5
    expect(link).to_be_in_viewport()

    page.go_forward()
    expect(page.locator("h2#S22")).to_be_in_viewport()
    page.locator("#contents").get_by_role("link", name="KO et récompenses").click()
    expect(page).to_have_title("KO et récompenses · Sarkad")
    page.locator("#contents").get_by_role("link", name="A9").click()
    expect(page).to_have_url(f"{static.url}/fr/arena-rewards.html#A9")
    rewards = calculator(page, "Rewards")
    fill(rewards, grade=2)
    expect(headline(rewards)).to_contain_text("Palier E")
    page.evaluate("history.go(-2)")
    expect(page.locator("h2#S22")).to_be_in_viewport()
    assert len(workers) == 1 and workers == page.workers

    page.reload()
    expect(page.locator("h2#S22")).to_be_in_viewport()


def test_print_keeps_the_rules_and_examples_alone(static, page):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{static.url}/fr/arena-rewards.html")
    page.emulate_media(media="print")
    for shown in ("h2#A9", "article table", ".example .sk-working", ".sk-ruling"):
        expect(page.locator(shown).first).to_be_visible()
    expect(page.locator(":is(.bar, nav, #status, [data-calculator]):visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
