"""Nothing is lost: reloads, new kernels, two tabs, full storage and files."""

import json

import pytest

from sarkad.files.saves import parse_save
from sarkad_widgets.storage.fights import SavedFights
from widgets.tables import Storage, Tab

NOT_SAVED = "the fight is not being saved"


def duel(storage=None):
    """Ilse's attack takes 20 of the Ogre's 60."""
    return Tab("arena", storage).press("sample")


@pytest.mark.parametrize("mishap", [Tab.reload, Tab.reopen, Tab.new_kernel])
def test_the_fight_comes_back_with_what_was_undone(mishap):
    tab = duel().play().play().press("undo")
    before = tab.record
    mishap(tab)
    assert tab.record == before
    assert tab.press("redo").fight["Ilse"].health == 85


def test_a_set_up_survives_a_reload_although_an_earlier_fight_is_saved():
    tab = duel().fill(tab="saved").press("new").press("enlist")
    tab.reload()
    assert tab.text(".sk-entrant legend") == "Ilse"


def test_fights_are_kept_apart_renamed_and_deleted():
    tab = duel().play()
    first = tab.record.id
    tab.fill(tab="saved").press("new").press("sample")
    assert tab.titles == ["Sample duel", "Sample duel 2"]
    assert tab.fill(title="Final").press("rename").titles == ["Final", "Sample duel"]
    assert tab.press("open", first).fight["Ogre"].health == 40
    assert tab.fill(tab="saved").press("delete", first).titles == ["Final"]
    assert not [key for key in tab.storage.kept if first in key]


def test_a_fight_brought_back_by_an_undo_waits_on_the_shelf_in_every_tab():
    tab = duel().fill(tab="saved").press("delete").press("undo-change")
    assert (tab.record, tab.titles) == (None, ["Sample duel"])
    assert Tab("arena", tab.storage).record is None


def test_a_second_tab_follows_the_first():
    one = duel()
    two = Tab("arena", one.storage)
    one.play()
    two.listen()
    assert two.fight["Ogre"].health == 40
    assert "Another tab played on" in two.notice


@pytest.mark.parametrize("taps", [1, 2])
@pytest.mark.parametrize("news_comes_first", [False, True])
def test_two_tabs_that_act_at_once_both_keep_their_fight(news_comes_first, taps):
    one = duel().play(kind="pass").play(kind="pass").play(kind="pass")
    two = Tab("arena", one.storage)
    one.play(kind="guard")
    two.send(*[two.tap("undo")] * taps, *(two.heard() if news_comes_first else ()))
    assert "Yours is now “Sample duel (copy)”" in two.notice
    assert two.titles == ["Sample duel", "Sample duel (copy)"]
    stored = SavedFights(one.storage.kept, "arena")
    assert stored.take(two.record.id).played == 4 - taps
    assert stored.take(one.record.id) == one.record


def test_a_question_left_open_does_not_answer_for_a_later_turn():
    one = duel()
    two = Tab("arena", one.storage).press("edit", 1)
    one.press("edit", 1).press("remove")
    two.new_kernel()
    assert two.text(".sk-question") == "Victory for Ilse."


def test_a_fight_that_another_tab_wipes_stays_on_the_table():
    tab = duel().play()
    tab.storage.kept = {}
    tab.send({"type": "open", "store": {}, "values": tab.values})
    assert "Play on to keep it" in tab.notice
    tab.play().reload()
    assert tab.record.played == 3


def test_with_no_storage_a_fight_is_set_up_played_and_downloaded():
    tab = Tab("arena", Storage(room=-1)).press("enlist")
    tab.new_kernel()
    tab.fill(new_sheet=1).press("enlist").start().play()
    tab.new_kernel()
    assert NOT_SAVED in tab.notice
    assert parse_save(tab.press("export").downloads[-1]).fight["Ogre"].health == 40


def full():
    """A table whose last action did not fit, and the id of an older fight."""
    tab = duel()
    older = tab.record.id
    tab.fill(tab="saved").press("new").press("sample")
    tab.storage.room = tab.storage.used
    assert NOT_SAVED in tab.play().notice
    return tab, older


def test_making_room_saves_the_fight():
    tab, older = full()
    assert tab.fill(tab="saved").press("delete", older).press("erase").notice == ""
    tab.reload()
    assert tab.fight["Ogre"].health == 40


def test_a_deletion_whose_undo_does_not_fit_is_confirmed_first():
    tab = duel().fill(tab="saved")
    tab.storage.room, kept = 0, dict(tab.storage.kept)
    assert "too full to keep an undo" in tab.press("delete").notice
    assert (tab.storage.kept, tab.record.title) == (kept, "Sample duel")
    tab.storage.room = tab.storage.used
    assert tab.press("erase").text(".sk-shelf b") == ""


def test_an_unsaved_fight_is_not_given_up_in_one_tap():
    tab, older = full()
    assert "This fight is not saved" in tab.fill(tab="saved").press("open", older).notice
    assert tab.fight["Ogre"].health == 40
    assert tab.press("open", older).record.id == older


def test_quick_taps_on_full_storage_blame_no_other_tab():
    tab, _older = full()
    tab.play().play()
    tab.send(tab.tap("undo"), tab.tap("undo"))
    assert NOT_SAVED in tab.notice
    assert tab.record.title == "Sample duel 2"


def test_the_warning_is_brought_into_view():
    panel = duel().panel
    reply = panel.handle({"type": "store-failed", "reason": "storage", "store": {}})
    assert {"focus": [".sk-notices"]} in reply["effects"]


def test_importing_never_doubles_a_fight_and_never_loses_a_turn():
    mine = duel().play()
    early, late = mine.export(), mine.fill(tab="fight").play().export()
    other = mine.fill(tab="fight").press("undo").play(kind="guard").export()
    tab = Tab("arena")
    assert tab.upload(early).upload(early).upload(late).record.played == 3
    assert "gone further here" in tab.upload(early).notice
    assert (tab.record.played, tab.titles) == (3, ["Sample duel"])
    assert "Which one do you keep?" in tab.upload(other).text(".sk-change")
    kept = tab.press("confirm-change").record
    assert (tab.upload(other).record, tab.titles) == (kept, ["Sample duel"])
    assert kept.lines == parse_save(late).lines


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file[:-40], "damaged"),
        (lambda file: file.replace(b'"version": ', b'"version": 9'), "newer version"),
        (lambda file: b"\x89PNG", "not a saved fight"),
        (lambda file: Tab().press("sample").export(), "the other table"),
    ],
)
def test_a_refused_file_leaves_the_running_fight(spoil, complaint):
    tab = duel().play()
    before, kept = tab.record, dict(tab.storage.kept)
    assert complaint in tab.upload(spoil(tab.export())).notice
    assert (tab.record, tab.storage.kept) == (before, kept)


@pytest.mark.parametrize("junk", ["", "[]", "null", json.dumps({"played": [], "count": 1e999})])
def test_a_fight_damaged_in_storage_is_named_and_can_be_deleted(junk):
    tab = duel()
    id_ = tab.record.id
    tab.storage.kept[f"fight.arena.{id_}"] = junk
    tab.reload()
    assert "damaged" in tab.notice
    tab.fill(tab="saved").press("delete", id_)
    assert f"fight.arena.{id_}" not in tab.storage.kept
