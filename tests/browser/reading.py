"""What a reader does on a page."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

_UNFOLD = "control => control.closest('details')?.setAttribute('open', '')"
# A person takes half a second between two taps. Scrolling ends a gesture too, and takes no time.
_LOOK = "dispatchEvent(new WheelEvent('wheel'))"

# Says whether the control is still behind a calculator's line, which takes a real tap.
_AIM = f"""control => {{
  if (control.parentElement.closest("details.try:not([open])")) return true;
  ({_UNFOLD})(control);
  {_LOOK};
}}"""
_ALL_LIVE = """() => !document.querySelector(
  ":is(form.sk-panel, .sk-widget):not([data-state=live], [data-state=frozen])")"""
_ANSWERED = """form => new Promise((done, fail) => {
  const look = () => form.getAttribute("aria-busy") === "false" && done(watcher.disconnect());
  const watcher = new MutationObserver(look);
  watcher.observe(form, { attributeFilter: ["aria-busy"] });
  AbortSignal.timeout(60_000).onabort = () => fail(new Error("The panel does not answer"));
  look();
})"""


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


def wait_until(page, script, arg=None):
    """Sooner than `expect`, which soon looks only twice a second."""
    page.wait_for_function(script, arg=arg, polling=25, timeout=90_000)


def wait_until_live(page):
    wait_until(page, _ALL_LIVE)


def reload(page):
    page.reload()
    wait_until_live(page)


def resize(page, width, height=740):
    page.set_viewport_size({"width": width, "height": height})
    return page


@contextmanager
def time_stopped(page):
    """For a `clocked` page. It tries nothing again until the block ends, and then does at once."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    yield
    page.clock.fast_forward(60_000)
    page.clock.resume()


def lose_kernel(page, server):
    """For a `clocked` page. It finds the loss at a heartbeat, says so, and starts another."""

    def is_announced():
        if not (announced := page.locator("#status [data-when=lost]").is_visible()):
            page.clock.fast_forward(2000)
        return announced

    with time_stopped(page):
        server.kill_kernels()
        eventually(is_announced)
    wait_until_live(page)


def unfold(inside):
    """Tap the line that hides this, if one does."""
    line = inside.locator("xpath=ancestor::details[@class='try'][not(@open)]/summary")
    if line.count():
        line.first.evaluate(f"() => {_LOOK}")
        line.first.click()
    return inside


def calculator(page, name):
    return unfold(page.locator(f"[data-panel={name}]").first)


def answered(panel):
    """Wait for the answer, without ending the gesture."""
    panel.evaluate(_ANSWERED)


def settle(panel):
    """Wait for the answer, and take it in."""
    panel.evaluate(f"form => ({_ANSWERED})(form).then(() => {_LOOK})")


def aim(control):
    """Find a control, as a new gesture and not the second half of a double tap."""
    if control.evaluate(_AIM):
        unfold(control).evaluate(_AIM)
    return control


def fill(panel, **fields):
    for name, value in fields.items():
        field = panel.locator(f'[name="{name}"]').first
        kind = field.evaluate("field => field.type")
        if kind == "radio":
            aim(panel.locator(f'[name="{name}"][value="{value}"]')).check()
        elif kind == "checkbox":
            aim(field).set_checked(value)
        elif kind == "select-one":
            aim(field).select_option(str(value))
        else:
            aim(field).fill(str(value))
        settle(panel)


def press(panel, name, value=None):
    which = "" if value is None else f'[value="{value}"]'
    aim(panel.locator(f'[data-press="{name}"]{which}').first).click()
    settle(panel)


def upload(panel, name, content, called="file", kind="application/octet-stream"):
    file = {"name": called, "mimeType": kind, "buffer": content}
    panel.locator(f"[name={name}]").set_input_files(file)


def download(panel, name, value=None):
    with panel.page.expect_download() as file:
        press(panel, name, value)
    return file.value.path().read_bytes()


def headline(panel):
    return panel.locator(".sk-headline")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
