"""Storage that is full or blocked, or shared with another tab or another book."""

import json

import pytest
from playwright.sync_api import expect

from browser.arbiter import DEAF, FILL_STORAGE, health, sample_duel
from browser.reading import (
    aim,
    arrive,
    calculator,
    download,
    fill,
    follow,
    press,
    reload,
    settle,
    turn_to,
    visit,
)
from browser.release import SHOWN, STORAGE, restore
from browser.servers import Static

BLOCK = """for (const area of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""
# As a tab in another process is, for a moment: it reads what was there, and has heard nothing.
FALL_BEHIND = """() => {
  const [seen, { getItem }] = [{ ...localStorage }, Storage.prototype];
  Storage.prototype.getItem = function (key) {
    window.looked = true;
    return window.behind ? seen[key] ?? null : getItem.call(this, key);
  };
  window.behind = true;
}"""


def prompts(page, accept):
    kinds = []
    page.on("dialog", lambda d: (kinds.append(d.type), d.accept() if accept() else d.dismiss()))
    return kinds


def test_with_storage_full_a_fight_and_a_roster_outlive_links_back_and_a_reload(site, page):
    asked = prompts(page, lambda: True)
    table = sample_duel(page, site)
    page.evaluate(FILL_STORAGE)
    press(table, "play")
    turn_to(page, "roster")
    roster = calculator(page, "Roster")
    fill(roster, pasted="Nom\tPV\nZoé\t40\n")
    press(roster, "paste")
    press(roster, "confirm-change")
    assert asked == []
    page.reload()
    assert asked == ["beforeunload"]  # it could be the tab closing
    arrive(page, "roster")
    expect(roster.locator(".sk-card")).to_contain_text("Zoé")
    page.go_back()
    arrive(page, "table-arena")
    expect(health(table, "Ogre")).to_have_text("40/60")  # 50 + 10 − 40
    expect(table.locator(".sk-notices [data-press=export]")).to_be_visible()


def test_an_unsaved_fight_comes_back_as_a_copy_if_another_tab_has_played_on(static, page):
    table = sample_duel(page, static)
    page.evaluate(FILL_STORAGE)
    press(table, "play")
    turn_to(page, "glossary")

    other = visit(page.context.new_page(), static, "table-arena").locator(".sk-panel")
    other.page.evaluate("""Object.keys(localStorage).filter(key => key.startsWith("other."))
      .forEach(key => localStorage.removeItem(key))""")
    fill(other, kind="guard")
    press(other, "play")
    page.wait_for_function("Object.values(localStorage).some(text => text.includes('guard'))")
    page.go_back()
    expect(table.locator(".sk-notices")).to_contain_text("(copie)")
    expect(health(table, "Ogre")).to_have_text("40/60")
    expect(health(other, "Ogre")).to_have_text("60/60")


def test_with_storage_blocked_a_fight_is_kept_or_the_reader_is_asked(site, page):
    staying = True
    page.add_init_script(BLOCK)
    asked = prompts(page, lambda: not staying)
    table = sample_duel(page, site)
    press(table, "play")
    follow(page, "glossary")
    if isinstance(site, Static):
        arrive(page, "glossary")
        page.go_back()
        arrive(page, "table-arena")
    else:
        assert asked.pop() == "confirm"
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    expect(health(table, "Ogre")).to_have_text("40/60")
    assert asked == ["beforeunload"]
    staying = False


def test_a_tab_that_has_yet_to_see_anothers_write_does_not_win_too(static, page):
    one = sample_duel(page, static)
    late = page.context.new_page()
    late.add_init_script(DEAF)
    two = visit(late, static, "table-arena").locator(".sk-panel")
    fill(two, kind="guard")
    # The clock stands still, so that the other tab's write stays recent however slow the machine.
    for tab in (page, late):
        tab.evaluate("() => { Date.now = () => 1e12; }")
    late.evaluate(FALL_BEHIND)
    press(one, "play")
    aim(two.locator("[data-press=play]")).click()
    late.wait_for_function("window.looked && !(window.behind = false)")
    settle(two)
    expect(two.locator(".sk-notices")).to_contain_text("(copie)")
    expect(health(two, "Ogre")).to_have_text("60/60")
    page.reload()
    expect(health(one, "Ogre")).to_have_text("40/60")


@pytest.fixture
def two_books(built, tmp_path):
    class Book:
        def __init__(self, name):
            (tmp_path / name).symlink_to(built, target_is_directory=True)
            self.url = f"{host.url}/{name}"

    with Static(tmp_path) as host:
        yield Book("one"), Book("two")


def test_two_books_on_one_host_keep_apart_what_each_changes(two_books, page):
    one, two = two_books
    other = restore(page, one).context.new_page()
    for tab in (page, other):
        tab.add_init_script("delete Navigator.prototype.serviceWorker")  # no copy is needed
    fight = SHOWN["fights"]["arena"]
    first = visit(page, one, "table-arena").locator(".sk-panel")
    second = visit(other, two, "table-arena").locator(".sk-panel")
    for table in (first, second):
        expect(health(table, "Ilse")).to_have_text(fight["board"]["Ilse"])

    press(first, "redo")
    expect(second.locator(".sk-alert")).to_be_visible()
    press(second, "undo")
    press(second, "undo")
    expect(health(second, "Ilse")).to_have_text("85/100")
    expect(health(first, "Ilse")).to_have_text(fight["redone"]["Ilse"])
    expect(first.locator(".sk-notices")).to_be_empty()

    for tab in (page, other):
        turn_to(tab, "rulings")
    first, second = (calculator(tab, "RulingsForm") for tab in (page, other))
    fill(second, rounding="down")
    expect(first.locator("[name=grade_boundary][value=lower]")).not_to_be_checked()
    fill(first, rounding="up")
    reload(other)
    expect(second.locator("[name=rounding][value=down]")).to_be_checked()
    expect(second.locator("[name=grade_boundary][value=lower]")).to_be_checked()
    # What neither book changed was not copied.
    kept = page.evaluate("Object.values(localStorage)")
    assert kept.count(STORAGE["localStorage"]["sarkad.roster.sarkad"]) == 1


def test_a_download_has_its_type_and_opens_again_renamed_as_text(static, page):
    table = sample_duel(page, static)
    fill(table, tab="saved")
    page.evaluate("""() => {
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => ((window.type = blob.type), createObjectURL(blob));
    }""")
    file = download(table, "export")
    assert page.evaluate("window.type") == "application/json"
    picker = table.locator("[name=import]")
    assert ".txt" in picker.get_attribute("accept").split(",")
    saved = json.loads(file) | {"id": "sent", "title": "Reçu"}
    content = json.dumps(saved).encode()
    picker.set_input_files({"name": "a.json.txt", "mimeType": "text/plain", "buffer": content})
    expect(table.locator(".sk-title")).to_contain_text("Reçu")
