"""What an arbiter does at the table and with their files, and what may befall their storage."""

from pathlib import Path

from playwright.sync_api import expect

from browser.reading import fill, press, scrolls_sideways, settle, upload, visit
from browser.watching import names
from sarkad.files.saves import write_save

BACKUP = Path(__file__).parents[1] / "saves" / "backup-v1.json"
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, count = 0; size >= 1; ) {
    try { localStorage.setItem(`other.${count++}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
# The tab hears of no other's write while `window.behind` is set.
DEAF = 'addEventListener("storage", (event) => window.behind && event.stopImmediatePropagation())'
MAIN = ".sk-turn .sk-primary"
# All that is wrong with the screen as it stands, in words.
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (each) => each.getBoundingClientRect();
  const named = (each) => each.outerHTML.slice(0, 120);
  const top = box(document.querySelector(".bar")).bottom;
  const faults = [];
  const controls = all(".sk-screen :is(input, select, button, summary)")
    .filter((each) => each.checkVisibility());
  const words = all(".sk-whose, .sk-question, .sk-told, .sk-order [data-gauge=health] b");
  for (const each of [...controls, ...words, ...all(".sk-faces small")]) {
    const target = each.closest("label") ?? each;
    const { left, right, top: above, bottom, width, height } = box(target);
    const out = above < top - 0.5 || bottom > innerHeight + 0.5 || left < 0 || right > innerWidth;
    if (out) faults.push(`out of view: ${named(each)}`);
    if (controls.includes(each) && Math.min(width, height) < 43.5) {
      faults.push(`small: ${named(each)}`);
    }
    const owner = each.closest(".sk-vitals") ?? target;
    for (const y of [above + 2, bottom - 2]) {
      if (!owner.contains(document.elementFromPoint(left + width / 2, y))) {
        faults.push(`covered: ${named(each)}`);
      }
    }
  }
  for (const each of all(".sk-board, .sk-choices .sk-chip span, .sk-submit button")) {
    const spills = each.scrollWidth > each.clientWidth + 1;
    if (spills || each.scrollHeight > each.clientHeight + 1) faults.push(`cut: ${named(each)}`);
  }
  return faults;
}"""


def open_table(page, site, system, lang="fr"):
    return visit(page, site, f"table-{system}", lang).locator(".sk-panel")


def import_fight(page, site, record, lang="fr"):
    table = open_table(page, site, record.fight.SYSTEM, lang)
    fill(table, tab="saved")
    upload(table, "import", write_save(record))
    expect(table.locator(MAIN)).to_be_visible()
    settle(table)
    return table


def sample_duel(page, site):
    table = open_table(page, site, "arena")
    press(table, "sample")
    return table


def start(table):
    """The first side is the players'."""
    fill(table, party=table.locator("[name=party]").first.get_attribute("value"))
    press(table, "start")


def health(table, name):
    return table.locator(f'[data-fighter="{name}"] [data-gauge=health] b')


def bring(panel, content, answer, listed=None):
    upload(panel, "restore", content)
    if listed:
        expect(panel.locator(".sk-change")).to_contain_text(listed)
        assert not scrolls_sideways(panel.page)
        press(panel, "confirm-change")
    expect(panel.locator(".sk-notices, .sk-done").filter(has_text=answer).first).to_be_visible()
    settle(panel)


def share_a_duel(table):
    """Gives the players' window."""
    press(table, "sample")
    fill(table, tab="players", party="both")
    press(table, "share")
    with table.page.context.expect_page() as opened:
        table.locator("[data-players=window] button").click()
    expect(names(opened.value)).to_have_text(["Ilse", "Ogre"])
    return opened.value
