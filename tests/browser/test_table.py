"""The table on a phone. What needs no real browser is in tests/widgets/."""

import json
from pathlib import Path

from playwright.sync_api import expect

from browser.arbiter import FILL_STORAGE, health, open_table, start
from browser.dice import seed_dice
from browser.reading import (
    download,
    fill,
    lose_kernel,
    press,
    reload,
    scrolls_sideways,
    settle,
    upload,
)
from sarkad.files.saves import load_save, parse_save
from sarkad_widgets.table.players import disclosing

SAMPLE = Path(__file__).parents[1] / "saves" / "arena-v1.json"
HOSTILE = '<img src=x onerror="throw 1">[b]@everyone'
NOT_SAVED = "n’est plus enregistré"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
})"""
HEAR_NO_OTHER_TAB = 'addEventListener("storage", (event) => event.stopImmediatePropagation())'


class Table:
    def __init__(self, page, site, system):
        self.page, self.site = page, site
        self.panel = open_table(page, site, system)
        self.notices = self.panel.locator(".sk-notices")

    def reload(self):
        reload(self.page)

    def kill_kernel(self):
        lose_kernel(self.page, self.site)

    def survives(self, mishap):
        shown = self.panel.locator(".sk-order, .sk-told, .sk-whose")
        before = shown.all_text_contents()
        mishap()
        assert shown.all_text_contents() == before

    def do(self, name, value=None, **fields):
        fill(self.panel, **fields)
        press(self.panel, name, value)

    def health(self, name):
        return health(self.panel, name)

    def download(self, name="export"):
        return download(self.panel, name)

    def upload(self, content):
        fill(self.panel, tab="saved")
        upload(self.panel, "import", content)


def test_an_ambush_of_four_against_two_is_played_to_its_end(static, page):
    table = Table(page, static, "sarkad")
    seed_dice(page)
    table.do("enlist", new_side="Voyageurs")
    table.do("enlist", new_sheet="Bran")
    table.do("enlist", new_sheet="Loup", new_side="Loups", new_count=4)
    fill(table.panel, ambush="Loups", **{"die_initiative-2": 100})
    start(table.panel)
    table.do("play")  # the travellers' courage
    expect(table.panel.locator(".sk-whose")).to_contain_text("Loup 1")

    # The most that a routine attack takes: action, target, location, defence, play.
    for choice in ("kind][value=natural", "target][value='1'", "location][value=arms"):
        table.panel.locator(f"[name={choice}]").click()
    table.panel.locator("[name=defence][value=none]").click()
    table.panel.locator("[data-press=play]").click()
    settle(table.panel)
    # The table rolls the die, and words a hit and a miss in different orders.
    told = table.panel.locator(".sk-told")
    expect(told).to_contain_text("Loup 1 lance une attaque naturelle contre Bran")
    expect(told).to_contain_text("visant les bras", ignore_case=True)

    for tap in range(400):
        if table.panel.locator(".sk-end").count():
            break
        if tap == 2:
            table.survives(table.reload)
        table.panel.locator(".sk-turn .sk-primary").click()
        settle(table.panel)
        if table.panel.locator("p.sk-question").count():
            expect(table.panel.locator(".sk-turn .sk-primary")).to_be_in_viewport(ratio=1)
    expect(table.panel.locator(".sk-end")).to_be_in_viewport()
    expect(table.notices).to_be_empty()
    assert not scrolls_sideways(page)


def test_an_arena_duel_goes_to_its_reward_and_its_report_to_the_clipboard(voila, clocked):
    page = clocked
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = Table(page, voila, "arena")
    table.do("enlist")
    table.do("enlist", new_sheet="Ogre", new_name=HOSTILE)
    start(table.panel)
    for mishap in (None, table.reload, None, table.kill_kernel, None):
        table.do("play")
        if mishap:
            table.survives(mishap)
    # Three blows of 50 + 10 − 40 fell the ogre; two of 55 + 5 − 45 came back.
    expect(table.health("Ilse")).to_have_text("70/100")
    table.do("grade", grade_0="15,5")
    expect(table.panel.locator(".sk-reward").first).to_contain_text("350 pièces")
    expect(table.panel.locator(".sk-name b").last).to_have_text(HOSTILE)
    assert not table.panel.locator("img").count()
    assert not scrolls_sideways(page)

    fill(table.panel, tab="report", keep_scope="fight", **{disclosing.field(HOSTILE): "nothing"})
    table.panel.locator("[data-copied]").click()
    expect(table.panel.locator("[data-key=mark]")).to_contain_text("✓")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "350 pièces" in copied
    assert not [leak for leak in ("@everyone", "[b]@", "55", "/60") if leak in copied]
    assert "Ilse;attack" in table.download("csv").decode("utf-8-sig")


def test_files_two_tabs_and_full_storage(voila, new_reader):
    page = new_reader()  # whose tabs have a process each
    one = Table(page, voila, "arena")
    one.upload(SAMPLE.read_bytes())
    expect(one.health("Ilse")).to_have_text("85/100")
    fill(one.panel, tab="saved")
    file = one.download()
    assert parse_save(file).entries == load_save(SAMPLE).entries
    for content, notice in (
        (file[:-99], "abîmé"),
        (file, "est ouvert"),
        (file.replace(b'"version": ', b'"version": 9'), "plus récente"),
    ):
        one.upload(content)
        expect(one.notices).to_contain_text(notice)
    expect(one.panel.locator(".sk-shelf li")).to_have_count(1)

    one.do("new")
    one.do("sample")
    slow = page.context.new_page()
    slow.add_init_script(HEAR_NO_OTHER_TAB)
    two = Table(slow, voila, "arena")
    two.do("play")
    expect(one.health("Ogre")).to_have_text("40/60")
    expect(one.notices).to_contain_text("autre onglet")

    # The second tab has not heard of this action, and plays another in its place.
    one.do("play")
    two.do("play", kind="guard")
    expect(two.notices).to_contain_text("(copie)")
    expect(one.health("Ilse")).to_have_text("85/100")
    expect(two.health("Ilse")).to_have_text("100/100")

    one.page.evaluate(FILL_STORAGE)
    one.do("play")
    expect(one.notices.locator("[data-press=export]")).to_be_in_viewport()
    assert json.loads(one.download())["played"] == 4


def test_with_storage_blocked_a_fight_is_still_played_and_downloaded(voila, clocked):
    clocked.add_init_script(BLOCK_STORAGE)
    table = Table(clocked, voila, "arena")
    table.do("enlist")
    table.do("enlist", new_sheet="Ogre")
    start(table.panel)
    table.do("play")
    table.survives(table.kill_kernel)
    expect(table.notices).to_contain_text(NOT_SAVED)
    assert json.loads(table.download())["played"] == 2
