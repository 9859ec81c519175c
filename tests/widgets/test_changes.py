"""Nothing stored changes unseen: previews, remembered deletions, one question, and the undo."""

from dataclasses import replace
from pathlib import Path

import pytest

from sarkad import samples
from sarkad.replay.entries import override_again
from sarkad_widgets.storage import stored, undo
from widgets.panels import soup
from widgets.tables import Storage, Tab
from widgets.test_backup import back_up, holdings
from widgets.test_campaign import edit, enlist, finish, offered, roster, roster_page, table_with

SAVES = Path(__file__).parents[1] / "saves"


def lines(tab):
    """What the preview lists, by name: True or False as it is ticked, or "?" for a question."""
    return {
        card["data-character"]: box.has_attr("checked")
        if (box := card.select_one("[type=checkbox]"))
        else "?"
        for card in soup(tab.panel).select(".sk-outcomes > li")
    }


def tick(tab, name, ticked=True):
    field = soup(tab.panel).select_one(f'[data-character="{name}"] input')["name"]
    return tab.fill(**{field: ticked})


def offer(tab, file):
    tab.listen()
    return tab.upload(file, "restore")


def restore(tab, file):
    return tab.press("confirm-change") if offered(offer(tab, file), "confirm-change") else tab


def duel(tab, name="Ilse", health=60, grade=18):
    """Fought to its end against the book's ogre, and graded."""
    enlist(enlist(tab.fill(tab="fight"), f"roster:{name}"), 1).start()
    return finish(edit(tab, name, health=health)).fill(grade_0=grade).press("grade")


def on_card(page, action, name):
    card = next(c for c in soup(page.panel).select(".sk-card") if c.b.get_text() == name)
    return page.press(action, card.select_one(f"[data-press={action}]")["value"])


def set_sheet(tab, name, **values):
    page = on_card(roster_page(tab), "edit", name)
    page.fill(**{f"sheet_{key}": value for key, value in values.items()}).press("keep")
    tab.listen()


@pytest.fixture
def one():
    return table_with(samples.ILSE, replace(samples.ILSE, name="Yann"), system="arena")


@pytest.fixture
def two(one):
    return restore(Tab("arena"), back_up(one))


def test_an_older_backup_brings_back_nothing_deleted_and_no_outdated_copy(one):
    duel(one).press("write-back").fill(tab="saved").press("new").press("sample")
    sample = one.record.id
    enlist(one.fill(tab="saved").press("new"), 1).fill(title="Den").press("keep-encounter")
    old = back_up(one)
    on_card(roster_page(one), "delete", "Yann")
    one.listen()
    one.press("delete", sample).press("open").press("undo")
    one.fill(grade_0=14).press("grade").press("write-back")
    one.fill(tab="saved").press("new").press("delete-encounter")
    before = holdings(one.storage)
    assert lines(offer(one, old)) == {"Yann": False, "Den": False, "Sample duel": False}
    assert "Newer here, and left alone: Ilse, Ilse / Ogre." in one.text(".sk-change")
    assert not offered(one, "confirm-change")
    tick(one, "Yann").press("confirm-change")
    assert (list(roster(one)), holdings(one.storage)[0]) == (["Ilse", "Yann"], before[0])
    one.reload()
    one.fill(tab="saved").press("undo-change")
    assert holdings(one.storage) == before


def test_a_deletion_reaches_the_other_device_and_is_remembered_there(one, two):
    old = back_up(one)
    on_card(roster_page(one), "delete", "Yann")
    new = back_up(one)
    assert lines(offer(two, new)) == {"Yann": True}
    assert list(roster(two.press("confirm-change"))) == ["Ilse"]
    third = restore(Tab("arena"), new)
    assert lines(offer(two, old)) == lines(offer(third, old)) == {"Yann": False}


@pytest.mark.parametrize("take", [False, True])
def test_a_character_changed_on_two_devices_is_one_question_asked_once(one, two, take):
    set_sheet(one, "Ilse", copper=1)
    set_sheet(two, "Ilse", copper=2)
    file = back_up(two)
    assert lines(offer(one, file)) == {"Ilse": "?"}
    assert one.text(".sk-changes li") == "Copper 1 → 2"
    tick(one, "Ilse", take).press("confirm-change")
    assert lines(offer(one, file)) == {}
    assert lines(offer(two, back_up(one))) == ({} if take else {"Ilse": True})
    restore(two, back_up(one) if take else one.downloads[-1])
    assert lines(offer(one, back_up(two))) == {}
    assert roster(one) == roster(two)
    assert [each.copper for each in roster(one).values()] == [2 if take else 1, 0]


def test_one_fight_written_back_on_two_devices_counts_once(one):
    two = restore(Tab("arena"), back_up(duel(one))).fill(tab="saved").press("open")
    for tab, day in ((one.fill(tab="fight"), "04"), (two, "05")):
        tab.send({**tab.tap("write-back"), "now": f"2031-03-{day}T12:00:00.000+01:00"})
    assert lines(offer(one, back_up(two))) == {}
    roster_page(two).press("ledger").fill(entry_copper=120).press("spend")
    assert lines(offer(one, back_up(two))) == {"Ilse": True}
    assert [each.copper for each in roster(one.press("confirm-change")).values()] == [380, 0]


def test_a_namesake_from_another_device_is_someone_else(one):
    other = roster_page(Tab("arena")).press("add").fill(sheet_name="Ilse", sheet_health=7)
    assert lines(offer(other.press("keep"), back_up(one))) == {"Ilse": False, "Yann": True}
    assert roster(other.press("confirm-change"))["Ilse"].health == 7


def test_a_newcomer_gets_nothing_from_the_fights_of_a_deleted_namesake(one):
    duel(one)
    page = on_card(roster_page(one), "delete", "Ilse")
    page.press("add").fill(sheet_name="Ilse", sheet_health=100).press("keep")
    one.reload()
    assert not offered(one, "write-back")
    assert (roster(one)["Ilse"].health, roster(one)["Ilse"].copper) == (100, 0)


def test_undoing_and_redoing_an_old_write_back_leaves_what_rest_has_healed():
    tab = table_with(replace(samples.AUDE, health=50, max_health=50))
    enlist(enlist(tab, "roster:Aude", new_side="Heroes"), 3, new_side="Pack").start()
    first = finish(edit(tab, "Aude", is_coma=True)).record.id
    enlist(tab.press("next-fight").press("rest"), 3, new_side="Pack").start()
    finish(edit(tab, "Aude", health=27)).press("write-back").fill(tab="saved").press("open", first)
    for buttons in (["take-back", "confirm-change"], ["write-back"]) * 2:
        for button in buttons:
            tab.press(button)
        assert (roster(tab)["Aude"].health, roster(tab)["Aude"].conditions) == (27, set())


def test_lowering_a_value_in_the_form_leaves_its_maximum_for_rest_and_repair():
    tab = table_with(samples.AUDE)
    set_sheet(tab, "Aude", health=25, energy=4, weapon_durability=6)
    aude = roster(tab)["Aude"]
    assert (aude.gauges, aude.weapon.durability) == ({"health": (25, 40), "energy": (4, 10)}, 6)
    on_card(on_card(roster_page(tab), "rest", "Aude"), "repair", "Aude")
    assert replace(roster(tab)["Aude"], character="") == samples.AUDE


def test_undoing_a_write_back_is_previewed_and_can_leave_someone_out(one):
    enlist(enlist(one, "roster:Ilse", new_side="A"), "roster:Yann", new_side="A")
    enlist(one, 1, new_side="B").start()
    finish(edit(edit(one, "Ilse", health=60), "Yann", health=70)).press("write-back")
    assert one.press("take-back").text(".sk-changes li") == "Health 60 → 100 | Health 70 → 100"
    tick(one, "Yann", False).press("confirm-change")
    assert [each.health for each in roster(one).values()] == [100, 70]


@pytest.mark.parametrize(("answer", "copper"), [("write", 500), ("untick", 0), ("cancel", 0)])
def test_a_new_fight_first_offers_to_write_the_finished_one(one, answer, copper):
    assert lines(duel(one).press("new")) == {"Ilse": True}
    tick(one, "Ilse", answer == "write")
    one.press("cancel-change" if answer == "cancel" else "confirm-change")
    assert (roster(one)["Ilse"].copper, bool(one.record)) == (copper, answer == "cancel")


def test_a_removed_fighter_rejoins_as_they_were(one):
    entered = enlist(enlist(one, "roster:Ilse"), 1).start().fight["Ilse"]
    assert edit(one, "Ilse", health=60).press("edit", 0).press("remove").fight.over
    one.press("screen", "join").press("rejoin").reload()
    assert (one.fight["Ilse"], one.fight.over) == (replace(entered, health=60), False)
    assert len(one.fight.fighters) == 2
    again = override_again(one.record.last, *[one.record.entries[-2].fight] * 2)
    assert again.fight == one.fight


def test_a_deleted_fight_comes_back_after_a_reload_and_one_tap_undoes_one_change(one):
    record = duel(one).press("write-back").record
    one.fill(tab="saved").press("delete").reopen()
    assert not [key for key in one.storage.kept if record.id in key]
    tap = one.fill(tab="saved").tap("undo-change")
    one.send(tap, tap)
    assert (one.panel.open_fight.saved.take(record.id), roster(one)["Ilse"].copper) == (record, 500)


def test_undoing_a_restore_asks_before_it_loses_what_was_played_since(one):
    two = restore(Tab("arena"), back_up(one.press("sample")))
    two.fill(tab="saved").press("open").play().fill(tab="saved").press("undo-change")
    assert lines(two) == {"Ilse": True, "Yann": True, "Sample duel": False}
    assert (roster(two.press("confirm-change")), two.titles) == ({}, ["Sample duel"])


def test_a_preview_that_another_tab_has_overtaken_writes_nothing(one):
    two = offer(Tab("arena"), back_up(one))
    roster_page(two).press("add").fill(sheet_name="Zoé", sheet_health=7).press("keep")
    assert "Another tab wrote first" in two.press("confirm-change").notice
    assert list(roster(two)) == ["Zoé"]


def test_the_set_up_offers_no_undo_of_what_was_done_on_another_page(one):
    set_sheet(one, "Ilse", health=50)
    assert not offered(one, "undo-change")
    assert offered(enlist(one, "roster:Ilse").press("rest"), "undo-change")
    one.reload()
    one.fill(tab="saved").press("undo-change")
    assert roster(one)["Ilse"].health == 50


def test_only_the_latest_changes_are_kept(one):
    page = roster_page(one).press("ledger")
    for _time in range(undo.MOST + 3):
        page.fill(entry_copper=1).press("gain")
    while offered(page, "undo"):
        page.press("undo")
    assert roster(one)["Ilse"].copper == 3


@pytest.mark.parametrize("junk", ["", "[]", '{"version": 9}', '{"version": 1, "changes": [{}]}'])
def test_an_unreadable_undo_or_trail_stops_nothing(one, junk):
    one.storage.kept |= {stored.UNDO: junk, stored.TRAILS.key("arena"): junk}
    one.reload()
    one.press("sample").fill(tab="saved").press("delete").press("undo-change")
    assert one.titles == ["Sample duel"]


def test_the_kept_sample_of_an_undo_still_undoes():
    storage = Storage()
    storage.kept = {stored.UNDO: (SAVES / "campaign/undo-v1.json").read_text("utf-8")}
    tab = Tab("arena", storage).fill(tab="saved").press("undo-change").press("undo-change")
    assert (roster(tab)["Ilse"].health, tab.titles) == (100, ["Sample duel"])
