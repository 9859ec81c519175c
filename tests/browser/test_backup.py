"""Many fights in one browser, and the file that carries them to another."""

import json

import pytest
from playwright.sync_api import expect

from browser.arbiter import BACKUP, FILL_STORAGE, bring, health
from browser.reading import calculator, download, fill, press, scrolls_sideways, visit
from browser.release import SHOWN, restore

DUEL = SHOWN["fights"]["arena"]
# Copies of the release's duel, as it would have stored them. Answers how many fitted.
COPY_DUEL = """most => {
  const id = localStorage["sarkad.table.arena"];
  const duel = Object.entries(localStorage).filter(([key]) => key.includes(id)).sort().reverse();
  for (let count = 0; count < most; count++) {
    const title = JSON.stringify(`Copie ${count}`);
    for (const [key, text] of duel) {
      const copy = text.replace(id, `c${count}`).replace(/"title": "[^"]*"/, `"title": ${title}`);
      // JSON may end in spaces: these make it as heavy as a real fight.
      const weight = key.endsWith(id) ? 0 : 6000;
      try {
        localStorage[key.replace(id, `c${count}`)] = copy.padEnd(weight);
      } catch {
        return count;
      }
    }
  }
  return most;
}"""
MOVED = "n => !Array.from({length: n}).some((_, c) => `sarkad.fight.arena.c${c}.5` in localStorage)"
ALL_KEPT = "({ ...localStorage })"
SPY_ON_PERSIST = "(navigator.storage ?? {}).persist = async () => (window.persisted = true)"
BREAKS = {
    "the copy": """const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        const request = put.call(this, value, key);
        if (key.endsWith(".c5")) window.broke = !this.transaction.abort();
        return request;
      };""",
    "the removal": """const { removeItem } = Storage.prototype;
      Storage.prototype.removeItem = function (key) {
        if (!(window.broke ||= key.endsWith(".c5.3"))) removeItem.call(this, key);
      };""",
}


def saved_tab(page, site):
    table = visit(page, site, "table-arena").locator(".sk-panel")
    fill(table, tab="saved")
    return table


def open_copy(table, number):
    fill(table, tab="saved")
    if table.locator("[name=find]").count():
        fill(table, find=f"copie {number}")
    press(table, "open", f"c{number}")
    expect(table.locator(".sk-title")).to_contain_text(f"Copie {number}")
    expect(health(table, "Ilse")).to_have_text(DUEL["board"]["Ilse"])


def test_the_releases_full_storage_opens_whole_and_moves_to_a_new_profile(
    static, voila, page, new_reader
):
    count = restore(page, static).evaluate(COPY_DUEL, 1000)
    assert 100 < count < 1000
    page.evaluate(FILL_STORAGE)
    table = saved_tab(page, static)
    page.wait_for_function(MOVED, arg=count)
    expect(table.locator(".sk-shelf li")).to_have_count(20)
    expect(table.locator(".sk-shelf small").first).to_contain_text("Manche 2")
    assert not scrolls_sideways(page)
    open_copy(table, count - 1)
    press(table, "redo")
    expect(table.locator(".sk-alert")).to_have_count(0)
    fill(table, tab="saved")
    file = download(table, "backup")
    expect(table.locator(".sk-backup")).to_contain_text("Dernière sauvegarde")

    other = new_reader()
    other.add_init_script(SPY_ON_PERSIST)
    roster = calculator(visit(other, voila, "roster"), "Roster")
    empty = other.evaluate(ALL_KEPT)
    bring(roster, file[:-100], "Rien n’a été restauré")
    assert (other.evaluate(ALL_KEPT), other.evaluate("window.persisted")) == (empty, None)
    bring(roster, file, "est restaurée", f"{count + 3} nouveaux combats")
    expect(roster.locator(".sk-who b")).to_have_text(SHOWN["rosters"]["sarkad"])
    assert other.evaluate("window.persisted")
    restored = other.evaluate(ALL_KEPT)
    bring(roster, file, "rien de nouveau")
    assert other.evaluate(ALL_KEPT) == restored
    open_copy(saved_tab(other, voila), count - 2)


@pytest.mark.parametrize("step", BREAKS)
def test_a_move_that_is_cut_short_loses_nothing(static, page, step):
    restore(page, static).evaluate(COPY_DUEL, 10)
    broken = page.context.new_page()
    broken.add_init_script(BREAKS[step])
    broken.goto(f"{static.url}/fr/glossary.html")
    broken.wait_for_function("window.broke")
    broken.close()
    table = saved_tab(page, static)
    fights = json.loads(download(table, "backup"))["games"]["arena"]["fights"]
    assert [each["entries"] for each in fights] == [fights[0]["entries"]] * 11
    open_copy(table, 5)


def test_a_tab_plays_on_in_a_fight_that_another_has_put_away(static, page):
    restore(page, static)
    one = visit(page, static, "table-arena").locator(".sk-panel")
    entry = f"sarkad.fight.arena.{page.evaluate('localStorage[`sarkad.table.arena`]')}.0"
    page.evaluate(COPY_DUEL, 10)
    two = saved_tab(page.context.new_page(), static)
    page.wait_for_function(MOVED, arg=10)
    two.page.evaluate("entry => (localStorage[entry] = localStorage[entry].padEnd(3e5))", entry)
    open_copy(two, 3)
    page.wait_for_function("entry => !(entry in localStorage)", arg=entry)
    press(one, "undo")
    fill(one, kind="guard")
    press(one, "play")
    expect(one.locator(".sk-notices")).to_be_empty()
    page.reload()
    expect(health(one, "Ogre")).to_have_text("40/60")  # her second blow of 20 was undone
    expect(one.locator("[data-press=redo]")).to_be_disabled()


def test_full_storage_takes_nothing_of_a_backup_and_the_day_is_the_readers(voila, new_reader):
    page = new_reader(timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time("2031-12-31T12:00:00Z")
    table = visit(page, voila, "table-arena").locator(".sk-panel")
    press(table, "sample")
    fill(table, tab="saved")
    expect(table.locator(".sk-shelf time")).to_have_text("1 janv. 2032")
    page.evaluate(FILL_STORAGE)
    before = page.evaluate(ALL_KEPT)
    bring(table, BACKUP.read_bytes(), "plein ou bloqué", "The pit")
    assert page.evaluate(ALL_KEPT) == before
