"""A sparring bout and its coach, in a real browser."""

from playwright.sync_api import expect

from browser.fingers import Finger
from browser.reading import aim, calculator, press, reload, resize, scrolls_sideways, settle, visit

THINKING = 120_000  # ms


def test_a_hint_marks_a_move_and_a_reload_shows_the_bout_as_it_stood(static, page):
    finger = Finger(page)
    resize(page, 360)
    bout = calculator(visit(page, static, "first-fight", "en"), "Sparring")
    press(bout, "start", 3)  # Bran: no one blow ends this bout, and either turn is a choice
    moves, best = bout.locator("[data-press=move]"), bout.locator("[data-press=move].sk-primary")
    with finger.slow_work():
        aim(bout.locator("[data-press=hint]")).click()
        expect(bout.locator(".sk-hint progress")).to_be_visible()
        expect(moves.first).to_be_enabled()
    expect(best).to_have_count(1, timeout=THINKING)
    hint = bout.locator(".sk-hint")
    expect(hint).to_contain_text(f"Best move: “{best.text_content()}”.")
    expect(hint).to_contain_text("Your chance of winning")
    expect(hint).to_be_focused()
    assert not scrolls_sideways(page)

    aim(best).click()
    settle(bout)
    expect(hint).to_have_count(0)
    stood = bout.locator(".sk-told, [data-gauge] b, .sk-question, [data-press=move]")
    shown = stood.all_text_contents()
    assert "The fight begins" not in shown[0]
    reload(page)
    assert stood.all_text_contents() == shown and not bout.locator("progress").count()
