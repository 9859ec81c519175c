"""Before Python answers: what is typed is kept, buttons wait, and the notice covers nothing."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from browser.reading import (
    aim,
    calculator,
    fill,
    follow,
    headline,
    press,
    resize,
    scrolls_sideways,
    visit,
    wait_until_live,
)
from browser.servers import Gate, Proxy, Static
from sarkad import Rulings
from sarkad.files.links import Shared, write_link

WAITING = re.compile("En attente")
CARET = """() => {
    const { name, selectionStart, selectionEnd } = document.activeElement;
    return [name, selectionStart, selectionEnd];
}"""


@pytest.fixture
def gated(voila):
    with Proxy(gate=Gate()) as proxy:
        proxy.target = voila.port
        yield SimpleNamespace(url=proxy.origin, gate=proxy.gate, kill=voila.kill_kernels)
        proxy.gate.open()


@pytest.fixture
def published(built):
    with Static(built) as host:
        host.gate = host.instead["pyodide.asm.wasm"] = Gate()
        yield host
        host.gate.open()


@pytest.fixture(params=["gated", "published"])
def held(request):
    """The book, whose Python comes only once its `gate` is opened."""
    return request.getfixturevalue(request.param)


def weight(site, *names):
    return sum(path.stat().st_size for name in names for path in site.folder.rglob(name))


def field(panel, name):
    return panel.locator(f"[name={name}]")


def type_over(panel, name, text):
    aim(field(panel, name)).click()
    panel.page.keyboard.press("Control+a")
    panel.page.keyboard.type(text)


def release(site, page):
    site.gate.open()
    wait_until_live(page)


def test_typing_outlasts_another_chapter_back_and_a_reload_with_its_caret(held, page):
    page.goto(f"{held.url}/fr/arena-rewards.html")
    rewards = calculator(page, "Rewards")
    expect(headline(rewards)).to_contain_text("Palier")
    type_over(rewards, "grade", "2")
    expect(headline(rewards)).to_have_text(WAITING)
    assert not rewards.locator(".sk-result:not([inert])").count()

    follow(page, "fight")
    expect(page.locator("article")).to_have_attribute("data-chapter", "fight")
    exchange = calculator(page, "Exchange")
    type_over(exchange, "attacker_weapon_attack", "20")
    page.go_back()
    expect(field(rewards, "grade")).to_have_value("2")
    expect(headline(rewards)).to_have_text(WAITING)
    page.go_forward()
    aim(field(exchange, "attacker_weapon_attack")).click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(field(exchange, "attacker_weapon_attack")).to_be_focused()

    release(held, page)
    assert page.evaluate(CARET) == ["attacker_weapon_attack", 1, 1]
    expect(headline(exchange)).to_contain_text(re.compile(r"perd\s20\sPV"))  # 20 + 5 − 5
    page.keyboard.press("Delete")
    page.keyboard.type("1")
    expect(headline(exchange)).to_contain_text(re.compile(r"perd\s21\sPV"))
    expect(page.locator("#status p:visible")).to_have_count(0)
    page.go_back()
    expect(headline(rewards)).to_contain_text("Palier E")
    assert not rewards.locator("[inert], [aria-disabled], .sk-stale").count()


def test_each_field_of_each_panel_keeps_its_own_text(gated, page):
    page.goto(f"{gated.url}/fr/attacks.html")
    panels = page.locator("[data-calculator]").all()
    boxes = [box for panel in panels[:3] for box in panel.locator("[type=text]").all()[:2]]
    typed = {}
    for number, box in enumerate(boxes, 31):
        aim(box).fill(str(number))
        typed[box.get_attribute("id")] = str(number)
    assert len(typed) == 6
    expect(headline(panels[-1])).not_to_have_text(WAITING)
    release(gated, page)
    assert {id: page.locator(f"[id='{id}']").input_value() for id in typed} == typed
    expect(page.locator(".sk-stale")).to_have_count(0)


@pytest.mark.parametrize("link_first", [True, False])
def test_a_shared_link_and_typing_count_in_the_order_that_they_came(gated, page, link_first):
    address = f"{gated.url}/fr/arena-rewards.html"
    link = f"{address}#share=Rewards.1.{write_link(Shared({'grade': '20'}, Rulings(), ()))}"
    page.goto(link if link_first else address)
    rewards = calculator(page, "Rewards")
    type_over(rewards, "grade", "2")
    if not link_first:
        page.goto(link)
    page.reload()
    release(gated, page)
    expect(rewards).to_contain_text("lien partagé")
    if link_first:
        expect(field(rewards, "grade")).to_be_focused()
    else:
        expect(field(rewards, "grade")).to_have_value("20")
        press(rewards, "numbers", "own")
    expect(headline(rewards)).to_contain_text("Palier E")


def test_the_table_s_preview_does_nothing_to_a_stored_fight(gated, page):
    gated.gate.open()
    table = calculator(visit(page, gated, "table-arena"), "ArenaTable")
    press(table, "sample")
    press(table, "play")
    before = page.evaluate("({ ...localStorage })")

    gated.gate.close()
    page.reload()
    type_over(table, "new_name", "Zoé")
    page.keyboard.press("Enter")
    sample = table.locator("[data-press=sample]")
    expect(sample).to_have_attribute("aria-disabled", "true")
    aim(sample).click(force=True)
    release(gated, page)
    expect(table.locator(".sk-whose")).to_contain_text("Ogre")
    assert page.evaluate("({ ...localStorage })") == before

    fill(table, tab="saved")
    press(table, "new")
    expect(field(table, "new_name")).to_have_value("Zoé")


def test_typing_goes_on_while_a_lost_kernel_is_replaced(gated, page):
    gated.gate.open()
    rewards = calculator(visit(page, gated, "arena-rewards"), "Rewards")
    type_over(rewards, "grade", "2")
    expect(headline(rewards)).to_contain_text("Palier E")
    gated.gate.close()
    gated.kill()
    expect(page.locator("[data-when=lost]")).to_be_visible()
    expect(headline(rewards)).to_contain_text("Palier E")
    page.keyboard.type("0")
    expect(headline(rewards)).to_have_text(WAITING)

    sentence = page.locator("[data-when=lost] .sentence")
    page.get_by_role("button", name="Reconnexion…").click()
    assert sentence.bounding_box()["width"] == 360
    page.keyboard.press("Escape")
    assert sentence.bounding_box()["width"] == 1
    release(gated, page)
    expect(field(rewards, "grade")).to_have_value("20")
    expect(headline(rewards)).to_contain_text("Palier A")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_notice_counts_what_has_come_within_the_bar_and_moves_nothing(published, page, width):
    resize(page, width)
    page.goto(f"{published.url}/fr/arena-rewards.html")
    stages = page.locator("[data-when=starting] .stages")
    # The interpreter is held back, and the book's own packages wait for it. The rest has come.
    come = weight(published, "pyodide*.mjs", "pyodide-lock.json", "python_stdlib.zip")
    share = come / (come + weight(published, "pyodide.asm.wasm", "book.zip"))
    expect(stages).to_have_text(
        re.compile(rf"Chargement.*\s{100 * share:.0f}\s%"), use_inner_text=True
    )
    expect(stages).to_have_attribute("aria-hidden", "true")
    assert 0.1 < page.locator("#status progress").evaluate("bar => bar.value") < 0.9

    def places():
        parts = page.locator(".bar, .bar > button:visible, #language, h1").all()
        return [part.bounding_box() for part in parts]

    page.evaluate("scrollTo(0, 400)")
    box, before = stages.bounding_box(), places()
    assert 0 <= box["y"] < box["y"] + box["height"] <= before[0]["height"]
    assert not [b for b in before[1:-1] if -b["width"] < b["x"] - box["x"] < box["width"]]
    assert not scrolls_sideways(page)
    release(published, page)
    expect(stages).to_be_hidden()
    assert places() == before
