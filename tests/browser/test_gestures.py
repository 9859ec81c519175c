"""Where a double tap ends and a deliberate repeat begins."""

import pytest
from playwright.sync_api import expect

from browser.dice import seed_dice
from browser.fingers import Finger
from browser.reading import answered, calculator, fill, headline, visit

ROLL = "[data-press=roll]"
SLIDE_UNDER = """([html, { x, y }]) => {
  const box = Object.assign(document.createElement("div"), { id: "slid", innerHTML: html });
  box.style = `position: fixed; z-index: 9; left: ${x - 8}px; top: ${y - 8}px`;
  document.querySelector("main").append(box);
}"""


@pytest.fixture
def finger(page):
    return Finger(page)


def test_repeats_count_when_they_are_meant(static, page, finger):
    panel = calculator(seed_dice(visit(page, static, "starting")), "Initiative")
    first, second = panel.locator(ROLL).first, panel.locator(ROLL).nth(1)

    def counted(*times):
        finger.over(first)
        for ms in times:
            finger.tap(ms)
            answered(panel)
        return len(finger.asked())

    assert counted(0, 390) == 1
    assert counted(0, 500) == 2
    assert counted(0, 250, 500, 750, 1000) == 4  # only the second could be a slip

    counted(0)
    finger.spot["y"] += second.bounding_box()["y"] - first.bounding_box()["y"]
    finger.tap(150)
    assert finger.asked() == ["roll"]

    counted(0)
    panel.locator("[name=die_initiative-0]").fill("12")
    finger.tap(300)
    assert finger.asked() == ["die_initiative-0", "roll"]

    for _press in range(3):
        answered(panel)
        first.press("Enter")
    assert finger.asked() == ["roll"] * 3

    answered(panel)
    finger.over(first)
    with finger.slow_reply():
        finger.tap(0)
        finger.tap(2000)
        first.press("Enter")
    assert finger.asked() == ["roll"]


def test_what_slides_under_the_finger_is_not_pressed(static, page, finger):
    panel = calculator(seed_dice(visit(page, static, "starting")), "Initiative")
    for html, pressed in (
        ("<a href='#pressed'>link</a>", "location.hash === '#pressed'"),
        ("<input type=radio>", "slid.firstChild.checked"),
        ("<details><summary>fold</summary></details>", "slid.firstChild.open"),
        ("<input type=text>", "document.activeElement === slid.firstChild"),
    ):
        finger.over(panel.locator(ROLL).first)
        finger.tap(0)
        answered(panel)
        page.evaluate(SLIDE_UNDER, [html, finger.spot])
        finger.tap(200)
        assert not page.evaluate(pressed), html
        finger.tap(900)
        assert page.evaluate(pressed), html
        page.evaluate("slid.remove()")


def test_stop_counts_while_the_work_goes_on(static, page, finger):
    match = calculator(visit(page, static, "match-up"), "MatchUp")
    fill(match, fights=100_000)
    finger.over(match.locator(".sk-primary"))
    finger.tap(0)
    expect(match.locator("progress")).not_to_have_attribute("value", "0")
    finger.tap(200)
    assert len(finger.asked()) == 1
    finger.over(match.locator(".sk-primary"))
    with finger.slow_reply():
        finger.tap(0)
    expect(headline(match)).to_contain_text("Victoires")
    assert int(match.locator("progress").get_attribute("value")) < 100_000
