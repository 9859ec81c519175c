"""What holds for every panel of the book, present or future, through its real controls."""

import itertools
from collections import Counter

import pytest

from browser.dice import seed_dice
from browser.discovery import PANELS
from browser.fingers import Finger
from browser.reading import aim, answered, arrive, calculator, settle, turn_to, visit
from browser.release import restore
from browser.servers import Static

MOST_MOVES = 120
# A button that was met may be out of reach for good.
MOST_REPEATS = 8
# The walk must get this far, wherever a panel can.
DEEPEST = {
    "SarkadTable": {"play", "undo", "apply", "enlist", "enlist-roster", "drop"},
    "ArenaTable": {"play", "undo", "apply", "enlist", "enlist-roster", "drop"},
    "Roster": {"duplicate", "delete", "undo", "keep"},
    "Sparring": {"start", "move", "hint"},
    "ArenaSparring": {"start", "move"},
}
# Both sites share the code under test, and so do Back and a reload: Voila and Back get a sample.
SAMPLE = ["calculators", "table-arena"]

_MOVES = """form => {
  // The modifiers hold no button, and open over the choices.
  form.querySelectorAll("details:not(.sk-dice > *)").forEach(fold => (fold.open = true));
  const all = (selector) => [...form.querySelectorAll(selector)];
  const buttons = all("[data-press]:not(:disabled)")
    .map(each => `[data-press="${each.dataset.press}"]`);
  const tabs = all(".sk-tabs input:not(:checked)").map(each => `.sk-tabs [value="${each.value}"]`);
  const awaitsTyping = all("[data-press]:disabled").length && all("[type=text]").length;
  return [...new Set([...buttons, ...tabs, ...(awaitsTyping ? ["[type=text]"] : [])])];
}"""
# It answers in order, so the taps have had theirs by then.
_CLIPBOARD_HAS_ANSWERED = "navigator.clipboard.writeText('')"
_PAGE = """() => [location.href, document.activeElement.name || null,
  [...document.querySelectorAll("details")].map(fold => fold.open)]"""
_FIELDS = """form => Object.fromEntries(
  [...form.querySelectorAll("[name]:not([type=file]), details")]
  .filter(each => each.type !== "radio" || each.checked)
  .map((each, n) => [each.name || `fold ${n}`,
    each.open ?? (each.type === "checkbox" ? each.checked : each.value)]))"""


def chapters(site):
    """The rulings come first, as they change the fields of other panels."""
    every = sorted(PANELS, key=lambda chapter: "RulingsForm" not in PANELS[chapter])
    return [chapter for chapter in every if isinstance(site, Static) or chapter in SAMPLE]


def twice(finger, panel, button, gap, touch, slow):
    """What two taps on a button ask of Python."""
    copies = button.get_attribute("data-copied")
    finger.over(button)
    if slow:
        with finger.slow_reply():
            finger.tap(0, touch)
            finger.tap(gap, touch)
    else:
        finger.tap(0, touch)
        # Work that goes in slices is never idle, but has answered once it shows its progress.
        if not panel.locator("progress").count():
            answered(panel)
            before = panel.page.evaluate(_PAGE)
            finger.tap(gap, touch)
            assert panel.page.evaluate(_PAGE) == before
        else:
            finger.tap(gap, touch)
    if copies:
        panel.page.evaluate(_CLIPBOARD_HAS_ANSWERED)
    return finger.asked()


def walk(finger, panel, goals):
    """Make the least tried move, until every button met has had a double tap, and one has had two.

    A button's first is answered at once, since a redraw is what differs from one to the next. Its
    second meets a slow reply. Touch and mouse take turns.
    """
    tried, met, pressed = Counter(), set(), set()
    gaps, touches, repeats = itertools.cycle([100, 200, 300]), itertools.cycle([False, True]), 0
    for _move in range(MOST_MOVES):
        answered(panel)
        moves = panel.evaluate(_MOVES)
        met |= set(moves)
        if not moves or (
            goals <= pressed and repeats >= (1 if met <= set(tried) else MOST_REPEATS)
        ):
            break
        move = min(moves, key=tried.__getitem__)
        repeats = repeats + 1 if tried[move] else 0
        control = panel.locator(f"{move}:not(:disabled)").first
        name = control.get_attribute("data-press")
        if control.get_attribute("data-repeats") is not None:  # meant to count every tap
            aim(control).click()
            pressed.add(name)
        elif name:
            touch, slow = next(touches), tried[move] % 2 == 1
            asked = twice(finger, panel, control, next(gaps), touch, slow)
            # A busy machine may stretch a tap into a long press, which is no click.
            assert asked == [name] or (touch and not asked), (touch, slow)
            pressed |= set(asked)
        elif move == "[type=text]":
            control.fill(str(tried[move] + 2))
        else:
            aim(control).check()
        tried[move] += 1
    return pressed


@pytest.mark.parametrize("chapter", PANELS)
def test_a_button_pressed_twice_acts_once(static, page, chapter):
    finger = Finger(restore(page, static), touch=True)
    seed_dice(visit(page, static, chapter))
    for kind in PANELS[chapter]:
        panel, goals = calculator(page, kind), DEEPEST.get(kind, set())
        # Match-ups would play a thousand fights at each press.
        for fights in panel.locator("[name=fights]").all():
            fights.fill("3")
        assert goals <= walk(finger, panel, goals), kind


def test_a_button_pressed_twice_acts_once_on_a_kernel(voila, page):
    finger = Finger(restore(page, voila), touch=True)
    goals = DEEPEST["Roster"]
    assert goals <= walk(finger, calculator(visit(page, voila, "roster"), "Roster"), goals)


def type_into(panel):
    """Change a field of each sort, on the first screen that has a box to type in."""
    for button in ("add", "edit"):
        if not panel.locator("[type=text]:visible").count():
            for opener in panel.locator(f"[data-press={button}]").all()[:1]:
                aim(opener).click()
                settle(panel)
    for selector, change in (
        ("details:not([open]) > summary", lambda fold: fold.click()),
        ("select", lambda field: field.select_option(index=field.locator("option").count() - 1)),
        ("[type=radio]:not(:checked, .sk-tabs *)", lambda field: field.click()),
        ("[type=checkbox]", lambda field: field.click()),
        ("[type=text]", lambda field: field.fill("17")),
        ("textarea[name]", lambda field: field.fill("Nom\tPV")),
    ):
        for field in panel.locator(f"{selector}:not(:disabled):visible").all()[:1]:
            change(field)
            settle(panel)


def test_what_was_typed_survives_a_look_at_a_rule_and_a_reload(site, page):
    def fields(chapter):
        # Long work brings folds of its own.
        for kind in PANELS[chapter]:
            settle(calculator(page, kind))
        return {kind: calculator(page, kind).evaluate(_FIELDS) for kind in PANELS[chapter]}

    typed = {}
    visit(page, site, "index")
    for chapter in chapters(site):
        turn_to(page, chapter)
        opening = fields(chapter)
        for kind in opening:
            type_into(calculator(page, kind))
        typed[chapter] = fields(chapter)
        assert [kind for kind, was in opening.items() if was and typed[chapter][kind] == was] == []
        if chapter in SAMPLE:
            turn_to(page, "glossary")
            page.go_back()
            arrive(page, chapter)
            assert fields(chapter) == typed[chapter]

    # One reload empties the memory of the page, and so stands for a reload of each chapter.
    page.reload()
    for chapter in reversed(typed):
        turn_to(page, chapter)
        assert fields(chapter) == typed[chapter]
