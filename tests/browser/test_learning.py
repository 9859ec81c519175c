"""Learning by playing, in a real browser. Every path and question is in tests/widgets/."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.reading import (
    calculator,
    fill,
    press,
    reload,
    scrolls_sideways,
    settle,
    visit,
    wait_until_live,
)
from sarkad import SWITCHES

ALL_SWITCHED = {"version": 1, "rulings": {key: values[-1] for key, values in SWITCHES.items()}}


def tab_to(page, selector, most=80):
    for _press in range(most):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"{most} presses of Tab do not reach {selector}")


def test_the_sarkad_fight_is_won_by_keyboard_alone(static, page):
    guide = calculator(visit(page, static, "first-fight"), "FirstFight")
    tab_to(page, ".skip")
    page.keyboard.press("Enter")
    for turn in range(1, 13):
        expect(guide.locator(".sk-lesson")).to_contain_text(f"Tour {turn} sur 12")
        tab_to(page, "[data-press=pick]", most=30)
        page.keyboard.press("Enter")
        settle(guide)
        expect(guide.locator(".sk-told")).to_be_focused()
        expect(guide.locator(".sk-told")).to_be_in_viewport()
    expect(guide.locator(".sk-end")).to_be_visible()
    assert not scrolls_sideways(page)


def test_the_arena_duel_is_won_across_a_reload_and_sparring_follows(voila, new_reader):
    page = new_reader(has_touch=True)
    guide = calculator(visit(page, voila, "arena-first-fight", "en"), "ArenaFirstFight")
    for turn in range(1, 10):
        if turn == 5:
            reload(page)
        expect(guide.locator(".sk-lesson")).to_contain_text(f"Turn {turn} of 9")
        guide.locator("[data-press=pick]").last.tap()
        settle(guide)
    expect(guide.locator(".sk-end")).to_have_text("You have won your first fight!")

    bout = calculator(page, "ArenaSparring")
    press(bout, "start", 2)
    for _turn in range(5):  # three blows of 20 fell the ogre
        press(bout, "move")
    expect(bout.locator(".sk-end")).to_have_text("You win!")
    assert not scrolls_sideways(page)


def test_the_diagram_takes_taps_and_keys_and_practice_takes_enter(voila, new_reader):
    page = new_reader(has_touch=True)
    diagram = calculator(visit(page, voila, "locations", "en"), "BodyDiagram")
    armour = diagram.locator(".sk-body dd").first
    for part, defence in (("legs", "3"), ("arms", "1"), ("head", "2")):
        diagram.locator(f"[data-press=part][value={part}] text").tap()
        expect(armour).to_have_text(defence)
    for key, part, defence in (("Enter", "body", "5"), ("Space", "arms", "1")):
        tab_to(page, f"[value={part}]", most=1)
        page.keyboard.press(key)
        expect(armour).to_have_text(defence)
        expect(diagram.locator("[aria-pressed=true]")).to_be_focused()

    practice = calculator(page, "Practice")
    practice.locator("[name=answer]").focus()
    page.keyboard.type("999")
    page.keyboard.press("Enter")
    expect(practice.locator(".sk-wrong")).to_be_focused()
    expect(practice.locator(".sk-wrong")).to_contain_text("not 999")
    tab_to(page, "[data-press=next]", most=12)
    page.keyboard.press("Enter")
    expect(practice.locator("[name=answer]")).to_have_value("")
    press(practice, "reset")
    expect(practice.locator(".sk-question")).to_be_focused()


def switch_to(page, lang):
    chapter = page.locator("article").get_attribute("data-chapter")
    page.click("#language")
    page.wait_for_url(f"**/{lang}/{chapter}.html*")
    expect(page.locator("html")).to_have_attribute("lang", lang)
    wait_until_live(page)


def test_the_other_edition_keeps_the_rulings_and_the_fight(static, page):
    form = calculator(visit(page, static, "rulings"), "RulingsForm")
    fill(form, rounding="up")
    switch_to(page, "en")
    expect(form.locator("[name=rounding][value=up]")).to_be_checked()

    table = visit(page, static, "table-arena", "en").locator(".sk-panel")
    press(table, "sample")
    gauges = table.locator(".sk-order [data-gauge=health] b")
    fresh = gauges.all_text_contents()
    press(table, "play")
    wounded = gauges.all_text_contents()
    assert wounded != fresh
    switch_to(page, "fr")
    expect(gauges).to_have_text(wounded)
    expect(table.locator(".sk-told").first).to_contain_text("attaque")


@pytest.mark.parametrize("lang", ["fr", "en"])
@pytest.mark.parametrize(("system", "switches"), [("sarkad", 11), ("arena", 3)])
def test_a_reference_sheet_prints_on_one_page(static, page, tmp_path, lang, system, switches):
    def pages(name):
        printed = (page.pdf(format=f, path=tmp_path / f"{name}-{f}.pdf") for f in ("A4", "Letter"))
        return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in printed]

    visit(page, static, f"reference-{system}", lang)
    assert pages("book") == [1, 1]
    other_tab = page.context.new_page()
    other_tab.goto(page.locator("link[rel=icon]").evaluate("link => link.href"))
    other_tab.evaluate("text => (localStorage['sarkad.rulings'] = text)", json.dumps(ALL_SWITCHED))
    expect(page.locator(".sk-sheet .sk-badge")).to_have_count(switches)
    assert pages("switched") == [1, 1]
