"""A party from one fight to the next, through the table's and the roster page's controls."""

from dataclasses import replace

import pytest

from sarkad import samples
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from sarkad_widgets.table.setup.draft import drafted
from widgets.panels import soup
from widgets.tables import Storage, Tab


def table_with(*characters, system="sarkad"):
    storage = Storage()
    storage.kept = stored.ROSTER.write(characters, system)
    return Tab(system, storage)


def roster(tab):
    return {each.name: each for each in stored.ROSTER.get(tab.storage.kept, tab.system)}


def roster_page(tab):
    return Tab(tab.system, tab.storage, panel=Roster).fill(system=tab.system)


def offered(tab, name):
    return bool(soup(tab.panel).select(f"[data-press={name}]:not([disabled])"))


def enlist(tab, sheet, **fields):
    return tab.fill(new_sheet=sheet).fill(**fields).press("enlist")


def edit(tab, name, **values):
    fields = {f"edit_{key}": value for key, value in values.items()}
    return tab.press("edit", tab.fight.id_of(name)).fill(**fields).press("apply")


def finish(tab):
    return tab.press("edit", len(tab.fight.fighters) - 1).press("remove")


def wounded(**values):
    """Aude has fought the book's wolf."""
    tab = enlist(enlist(table_with(samples.AUDE), "roster:Aude"), 3).start()
    return finish(edit(tab, "Aude", **(values or {"health": 25, "weapon_durability": 0})))


def test_the_preview_is_what_is_written_and_undo_outlasts_a_reload():
    tab = wounded()
    assert tab.text(".sk-changes li") == "Health 40 → 25 | Sword 10 → 0, broken"
    assert roster(tab)["Aude"].health == 40
    tap = tab.tap("write-back")
    tab.send(tap, tap).reload()
    aude = roster(tab)["Aude"]
    assert (aude.health, aude.weapon.durability, offered(tab, "write-back")) == (25, 0, False)
    tab.press("take-back").press("confirm-change")
    assert replace(roster(tab)["Aude"], character="") == samples.AUDE


@pytest.mark.parametrize("button", ["write-back", "next-fight"])
def test_of_two_tabs_only_the_first_writes(button):
    one = wounded()
    two = Tab(storage=one.storage)
    one.press("write-back")
    roster_page(one).press("rest")
    two.press(button)
    assert "Another tab wrote first" in two.notice
    assert (roster(two)["Aude"].health, offered(two, "write-back")) == (40, False)
    assert len(two.titles) == 1


def test_nothing_is_written_that_was_not_on_show():
    tab = wounded()
    tap = tab.tap("write-back")
    roster_page(tab).press("edit").fill(sheet_health=30).press("keep")
    tab.send(*tab.heard(), tap)
    assert ("just changed" in tab.notice, roster(tab)["Aude"].health) == (True, 30)


@pytest.mark.parametrize("button", ["write-back", "next-fight"])
def test_with_storage_full_the_fight_stays_open_and_can_be_written_later(button):
    tab = wounded()
    tab.storage.room = tab.storage.used
    tab.press(button)
    assert "nothing was changed" in tab.notice and roster(tab)["Aude"].health == 40
    tab.storage.room = float("inf")
    tab.reload()
    assert roster(tab.press("write-back"))["Aude"].health == 25


def test_a_fight_taken_up_again_says_so_and_then_writes_the_difference():
    tab = wounded().press("write-back").press("undo")
    assert "earlier ending" in tab.panel.html
    finish(edit(tab, "Aude", health=20))
    assert tab.text(".sk-changes li") == "Health 25 → 20"


def test_clones_and_an_unticked_creature_leave_the_roster_alone():
    tab = table_with(samples.AUDE, samples.LOUP)
    enlist(enlist(tab, "roster:Aude"), "roster:Loup", new_side="Pack")
    enlist(enlist(tab, "roster:Loup"), "roster:Loup", new_count=2).start()
    before = roster(tab)
    edit(tab, "Aude", health=25)
    for wolf in tab.fight.fighters[1:]:
        tab.press("edit", tab.fight.id_of(wolf.name)).fill(edit_is_dead=True).press("apply")
    assert tab.text(".sk-outcomes .sk-toggle") == "Aude | Loup"
    assert "Untick a creature" in tab.text("[data-character=Loup]")
    tab.fill(**{f"write_{before['Loup'].character}": False}).press("write-back").reopen()
    assert (roster(tab)["Loup"], roster(tab)["Aude"].health) == (before["Loup"], 25)
    assert not offered(tab, "write-back")


def test_the_next_fight_writes_and_gathers_the_party_who_can_rest_there():
    tab = wounded().press("next-fight")
    assert tab.text(".sk-entrant [data-gauge=health] b") == "25/40"
    tab.press("rest", "all").press("repair")
    assert replace(roster(tab)["Aude"], character="") == samples.AUDE
    tab.press("undo-change").press("undo-change").press("repair", "all")
    aude = enlist(tab, 3).start().fight["Aude"]
    assert (aude.health, aude.weapon.durability) == (25, 10)


@pytest.mark.parametrize(("state", "cure"), [("coma", "rest"), ("dead", "revive")])
def test_one_who_is_down_enters_no_fight_until_healed(state, cure):
    fallen = replace(samples.AUDE, health=0, conditions={state})
    refusal = f"Aude ({state}) cannot fight until healed."
    tab = table_with(fallen)
    assert refusal in tab.panel.html and not offered(tab, "enlist")
    enlist(tab.press("enlist-roster"), 3)
    assert refusal in tab.panel.html and not offered(tab, "start")
    tab.send({"type": "press", "name": "start", "value": ""})
    assert (tab.record, tab.notice) == (None, refusal)
    assert tab.press(cure).start().fight["Aude"].health == 40
    tab = table_with(fallen).press("sample").press("screen")
    assert refusal in tab.panel.html and not offered(tab, "join")
    assert tab.press(cure).press("join").fight["Aude 2"].health == 40


def test_the_roster_page_rests_everyone_but_the_dead_and_undoes_it():
    dead = replace(samples.BRAN, health=0, conditions={"dead"})
    page = roster_page(table_with(replace(samples.AUDE, health=3), dead))
    before = roster(page)
    page.press("rest", "all")
    assert [each.health for each in roster(page).values()] == [40, 0]
    assert "does not raise the dead: Bran" in page.notice and "Ruling" in page.notice
    assert roster(page.press("revive"))["Bran"].health == 45
    assert roster(page.press("undo").press("undo")) == before


def test_an_edit_keeps_what_a_rest_and_a_repair_need():
    page = roster_page(wounded().press("write-back"))
    page.press("edit").fill(sheet_name="Alix").press("keep").press("rest").press("repair")
    alix = roster(page)["Alix"]
    assert (alix.health, alix.weapon.durability) == (40, 10)


def test_an_encounter_starts_any_number_of_times_with_the_party_of_the_day():
    tab = enlist(table_with(samples.AUDE), "roster:Aude")
    enlist(tab, 3, new_side="Pack").fill(ambush="Pack", title="Den <b>")
    tab.press("keep-encounter").reopen()
    for health in (40, 30):
        tap = tab.tap("use-encounter")
        tab.send(tap, tap).start()
        assert [(f.name, f.health, f.ambushing) for f in tab.fight.fighters] == [
            *[("Aude", health, False), ("Loup", 10, True)]
        ]
        finish(edit(tab, "Aude", health=health - 10)).press("next-fight")
    assert roster(tab)["Aude"].health == 20
    assert not offered(tab.press("delete-encounter"), "use-encounter")
    assert tab.press("undo-change").text(".sk-encounters b") == "Den <b>"


def test_an_encounter_that_does_not_fit_leaves_the_draft():
    tab = enlist(table_with(samples.AUDE), 3, new_count=2)
    tab.storage.room = tab.storage.used
    tab.press("keep-encounter")
    assert "nothing was changed" in tab.notice and len(drafted(tab.panel.table)) == 2


def test_a_reward_reaches_the_ledger_on_the_readers_day_and_is_spent():
    tab = enlist(enlist(table_with(samples.ILSE, system="arena"), "roster:Ilse"), 1).start()
    finish(tab).fill(grade_0=18)
    assert not offered(tab, "next-fight")
    tab.press("grade").send({**tab.tap("write-back"), "now": "2031-03-04T23:30:00.000-10:00"})
    page = roster_page(tab).press("ledger").fill(entry_label="<i>Horse", entry_copper=501)
    assert "has only" in page.press("spend").notice
    tap = page.fill(entry_copper=120).tap("spend")
    page.send(tap, tap)
    assert (roster(page)["Ilse"].copper, page.text(".sk-balance")[-10:]) == (380, "380 copper")
    assert page.text(".sk-ledger li").startswith("<i>Horse")
    assert b"2031-03-04,Ilse,Reward" in page.press("export-ledger").downloads[-1]
    assert roster(page.press("undo"))["Ilse"].copper == 500


def test_damaged_accounts_are_not_written_over_and_are_erased_alone():
    tab = wounded()
    tab.storage.kept["campaign.sarkad"] = '{"version": 9}'
    tab.reload()
    assert "newer version" in tab.text(".sk-alert") and not offered(tab, "write-back")
    page = roster_page(tab).press("copy-unreadable").press("erase")
    assert "campaign.sarkad" not in page.storage.kept and list(roster(page)) == ["Aude"]
