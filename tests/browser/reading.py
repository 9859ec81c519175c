"""What a reader does on a page."""

import time

from playwright.sync_api import expect


def visit(page, site, chapter, lang="fr"):
    page.goto(f"{site.url}/{lang}/{chapter}.html")
    wait_until_live(page)
    return page


def wait_until_live(page):
    expect(page.locator(".sk-panel:not([data-state=live])")).to_have_count(0, timeout=60_000)


def calculator(page, name):
    return page.locator(f"[data-panel={name}]").first


def settle(panel):
    expect(panel).to_have_attribute("aria-busy", "false")


def fill(panel, **fields):
    for name, value in fields.items():
        field = panel.locator(f'[name="{name}"]').first
        kind = field.evaluate("field => field.type")
        field.evaluate("field => field.closest('details')?.setAttribute('open', '')")
        if kind == "radio":
            panel.locator(f'[name="{name}"][value="{value}"]').check()
        elif kind == "checkbox":
            field.set_checked(value)
        elif kind == "select-one":
            field.select_option(str(value))
        else:
            field.fill(str(value))
        settle(panel)


def press(panel, name, value=None):
    which = "" if value is None else f'[value="{value}"]'
    button = panel.locator(f'[data-press="{name}"]{which}').first
    button.evaluate("button => button.closest('details')?.setAttribute('open', '')")
    button.click()
    settle(panel)


def headline(panel):
    return panel.locator(".sk-headline")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
