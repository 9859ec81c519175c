"""Writing a forum post at the table, on a phone."""

from playwright.sync_api import expect

from browser.arbiter import sample_duel
from browser.reading import (
    aim,
    fill,
    press,
    reload,
    scrolls_sideways,
    settle,
)

STORY = "La poussière retombe. <img src=x onerror='throw 1'>\n\nLa foule se tait. " + "O" * 80
REFUSE_TO_COPY = "navigator.clipboard.writeText = null; document.execCommand = () => false; 0"


def copy(panel):
    aim(panel.locator("[data-copied]")).click()
    expect(panel.locator("[data-key=mark]")).to_contain_text("✓")
    settle(panel)
    return panel.page.evaluate("navigator.clipboard.readText()")


def test_a_narrated_post_is_copied_and_the_next_starts_after_it(static, page):
    panel = sample_duel(page, static)
    press(panel, "play")
    fill(panel, tab="report")
    box, draft = panel.locator("textarea[readonly]"), panel.get_by_label("Récit")
    press(panel, "narrate")
    expect(draft).to_be_focused()
    draft.fill("x" * 4_001)
    press(panel, "keep-narration")
    expect(panel.locator(".sk-notices")).to_contain_text("retirez-en 1")
    expect(draft).to_have_value("x" * 4_001)
    draft.fill(STORY)
    press(panel, "keep-narration")

    first = copy(panel)
    assert all(part in first for part in ("La foule se tait.", "blessures légères", "100/100"))
    assert "/60" not in first
    assert box.input_value() == first == copy(panel)
    assert not scrolls_sideways(page)

    reload(page)
    fill(panel, tab="fight")
    press(panel, "play")
    fill(panel, tab="report")
    assert "La foule" not in box.input_value()
    press(panel, "unposted")
    assert "La foule" in box.input_value()

    # A copy that the browser refuses is no post.
    page.evaluate(REFUSE_TO_COPY)
    aim(panel.locator("[data-copied]")).click()
    fill(panel, keep_working=False)
    expect(panel.locator("[data-key=mark]")).to_be_empty()

    fill(panel, tab="log")
    expect(panel.locator(".sk-narration")).to_have_text(STORY)
    assert not panel.locator("img").count()
    assert not scrolls_sideways(page)
    aim(panel.locator("li:has(.sk-narration) [data-press=narrate]")).click()
    draft.fill("")
    press(panel, "keep-narration")
    expect(panel.locator(".sk-narration")).to_have_count(0)
