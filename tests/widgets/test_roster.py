import base64
from dataclasses import replace

import pytest

from sarkad import arena, d100, samples
from sarkad.files.roster import parse_roster
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from widgets.panels import english, fields, soup, text

PACK = b"nom;PV;PE\nLoup;10;3\nLoup;10;3\nLoup gris;12;3\n"
KEY = "roster.sarkad"
NO_ACCOUNTS = {"campaign.sarkad": None, "undo": None}


def holding(*fighters):
    return stored.ROSTER.write(fighters, "sarkad")


def kept(panel, system="sarkad"):
    return [replace(each, character="") for each in stored.ROSTER.get(panel.store, system)]


def names(panel):
    return [each.get_text() for each in soup(panel).select(".sk-card .sk-who b")]


def tap(panel, action, place=0):
    return panel.press(action, soup(panel).select(f"[data-press={action}]")[place]["value"])


def confirm(panel):
    return tap(panel, "confirm-change")


def effect(reply, kind):
    return next((each for each in reply["effects"] if kind in each), None)


def downloaded(reply):
    return base64.b64decode(effect(reply, "download")["base64"])


def test_a_character_is_added_by_hand():
    panel = english(Roster)
    panel.press("add")
    assert not soup(panel).select("[aria-invalid]")
    assert effect(panel.press("keep"), "save") is None
    faulty = [each["name"] for each in soup(panel).select("[aria-invalid]")]
    assert faulty == ["sheet_name", "sheet_health"]
    panel.set(sheet_name=" Aude ", sheet_health=40, sheet_weapon_kind="sword")
    panel.set(sheet_weapon_attack=12, sheet_has_shield=True, sheet_shield_durability=4)
    panel.press("keep")
    weapon, shield = d100.Weapon(kind="sword", attack=12), d100.Item(durability=4)
    assert kept(panel) == [d100.Fighter("Aude", 40, weapon=weapon, shield=shield)]


def test_an_arena_grade_is_optional_and_takes_decimals():
    panel = english(Roster, system="arena")
    for grade in ("6,5", ""):
        panel.press("add")
        panel.set(sheet_name="Ilse", sheet_health=9, sheet_grade=grade)
        panel.press("keep")
    assert kept(panel, "arena") == [arena.Fighter("Ilse", 9, grade=6.5), arena.Fighter("Ilse", 9)]


def test_an_edit_changes_only_what_was_typed():
    panel = english(Roster, store=holding(samples.BRAN, samples.LOUP))
    tap(panel, "edit")
    panel.set(sheet_name="Brann", sheet_health=30)
    panel.press("keep")
    edited = replace(samples.BRAN, name="Brann", side="Brann", health=30)
    assert kept(panel) == [edited, samples.LOUP]


def test_duplicate_delete_and_undo():
    panel = english(Roster, store=holding(samples.LOUP, samples.AUDE))
    tap(panel, "duplicate")
    tap(panel, "duplicate", 1)
    tap(panel, "delete")
    assert names(panel) == ["Loup 2", "Loup 3", "Aude"]
    for _ in range(4):
        panel.press("undo")
    assert kept(panel) == [samples.LOUP, samples.AUDE]


def test_importing_twice_duplicates_nothing():
    panel = english(Roster)
    panel.upload("file", PACK)
    confirm(panel)
    for again in (PACK.replace(b";", b"\t"), downloaded(panel.press("export", "xlsx"))):
        panel.upload("file", again)
        assert text(panel, "summary") == "3 are already up to date"
        confirm(panel)
    assert names(panel) == ["Loup", "Loup", "Loup gris"]


def test_an_import_goes_to_its_own_game():
    panel = english(Roster, store=holding(samples.AUDE))
    panel.upload("file", b"name,health,strength,class\nOgre,60,55,Sam")
    assert "(class)" in text(panel, ".sk-remarks")
    confirm(panel)
    assert (names(panel), kept(panel)) == (["Ogre"], [samples.AUDE])
    assert parse_roster(downloaded(panel.press("template", "csv"))).system == "arena"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [("nom;PV\nA;1\nB;x", "Row 3, column B (PV)"), ("nom;PV\n" + "A;1\n" * 201, "at most 200")],
    ids=["bad cell", "too many"],
)
def test_a_refused_import_changes_nothing(cells, cause):
    panel = english(Roster, store=holding(samples.AUDE))
    panel.set(pasted=cells)
    assert effect(panel.press("paste"), "save") is None
    assert cause in text(panel, ".sk-alert")
    assert (names(panel), panel.values["pasted"]) == (["Aude"], cells)


def test_a_conflict_keeps_the_other_tabs_roster_and_what_was_typed():
    before, theirs = holding(samples.AUDE), holding(samples.BRAN)
    panel = english(Roster, store=before)
    tap(panel, "edit")
    panel.set(sheet_speed=99)
    assert effect(panel.press("keep"), "save")["expect"] == before | NO_ACCOUNTS
    panel.handle({"type": "store-failed", "reason": "conflict", "store": theirs})
    assert "Another tab" in text(panel, ".sk-alert")
    assert effect(panel.press("keep"), "save")["expect"] == theirs | NO_ACCOUNTS
    assert kept(panel) == [samples.BRAN, replace(samples.AUDE, speed=99)]


def test_undo_keeps_what_another_tab_has_done_since():
    panel = english(Roster, store=holding(samples.AUDE))
    tap(panel, "delete")
    panel.handle({"type": "store", "changes": holding(samples.BRAN)})
    panel.press("undo")
    assert names(panel) == ["Aude", "Bran"]


def test_full_storage_loses_nobody():
    before, theirs = holding(samples.AUDE), holding(samples.AUDE, samples.BRAN)
    panel = english(Roster, store=before)
    panel.upload("file", PACK)
    confirm(panel)
    panel.handle({"type": "store-failed", "reason": "storage", "store": before})
    assert "full or blocked" in text(panel, ".sk-alert")
    assert len(parse_roster(downloaded(tap(panel, "rescue"))).sheets) == 4
    panel.handle({"type": "store", "changes": theirs})
    assert effect(panel.press("retry"), "save")["expect"] == theirs | NO_ACCOUNTS
    assert [each.name for each in kept(panel)] == ["Aude", "Loup", "Loup", "Loup gris", "Bran"]
    assert text(panel, ".sk-alert") == ""


def test_a_new_kernel_takes_over_what_was_unsaved():
    panel = english(Roster)
    event = {"type": "open", "store": holding(samples.BRAN), "unsaved": holding(samples.AUDE)}
    assert effect(panel.handle(event), "save") is None
    assert names(panel) == ["Aude", "Bran"]


@pytest.mark.parametrize(
    "damaged", ['{"version": 1, "figh', '{"version": 3, "fighters": [{"name": "A", "health": 1}]}']
)
def test_an_unreadable_roster_is_downloaded_before_it_is_erased(damaged):
    panel = english(Roster, store={KEY: damaged})
    assert "file" not in fields(panel)
    panel.upload("file", PACK)
    panel.press("erase")
    assert panel.store[KEY] == damaged
    assert downloaded(panel.press("copy-unreadable")).decode() == damaged
    assert effect(panel.press("erase"), "save") == {"save": {KEY: None}, "expect": {KEY: damaged}}
