"""What a reader does on a page."""

import time

from playwright.sync_api import expect

_UNFOLD = "control => control.closest('details')?.setAttribute('open', '')"
# A person takes half a second between two taps. Scrolling ends a gesture too, and takes no time.
_LOOK = "dispatchEvent(new WheelEvent('wheel'))"


def visit(page, site, chapter, lang="fr"):
    page.goto(f"{site.url}/{lang}/{chapter}.html")
    wait_until_live(page)
    return page


def follow(page, chapter):
    """Through the contents, on a phone."""
    aim(page.locator("#menu")).click()
    page.locator(f"#contents [href='{chapter}.html']").click()


def arrive(page, chapter):
    expect(page.locator("article")).to_have_attribute("data-chapter", chapter)
    wait_until_live(page)


def turn_to(page, chapter):
    if page.locator("article").get_attribute("data-chapter") != chapter:
        follow(page, chapter)
    arrive(page, chapter)


def wait_until_live(page):
    waiting = ":is(form.sk-panel, .sk-widget):not([data-state=live], [data-state=frozen])"
    expect(page.locator(waiting)).to_have_count(0, timeout=60_000)


def unfold(inside):
    """Tap the line that hides this, if one does."""
    line = inside.locator("xpath=ancestor::details[@class='try'][not(@open)]/summary")
    if line.count():
        line.first.evaluate(f"() => {_LOOK}")
        line.first.click()
    return inside


def calculator(page, name):
    return unfold(page.locator(f"[data-panel={name}]").first)


def settle(panel):
    """Wait for the answer, and take it in."""
    expect(panel).to_have_attribute("aria-busy", "false")
    panel.page.evaluate(_LOOK)


def aim(control):
    """Find a control, as a new gesture and not the second half of a double tap."""
    control.wait_for(state="attached")
    unfold(control).evaluate(f"control => {{ ({_UNFOLD})(control); {_LOOK}; }}")
    return control


def fill(panel, **fields):
    for name, value in fields.items():
        field = panel.locator(f'[name="{name}"]').first
        kind = field.evaluate("field => field.type")
        unfold(field).evaluate(_UNFOLD)
        if kind == "radio":
            aim(panel.locator(f'[name="{name}"][value="{value}"]')).check()
        elif kind == "checkbox":
            aim(field).set_checked(value)
        elif kind == "select-one":
            field.select_option(str(value))
        else:
            field.fill(str(value))
        settle(panel)


def press(panel, name, value=None):
    which = "" if value is None else f'[value="{value}"]'
    aim(panel.locator(f'[data-press="{name}"]{which}').first).click()
    settle(panel)


def start(table):
    """The first side is the players'."""
    fill(table, party=table.locator("[name=party]").first.get_attribute("value"))
    press(table, "start")


def headline(panel):
    return panel.locator(".sk-headline")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
