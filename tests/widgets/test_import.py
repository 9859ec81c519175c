"""The import's preview: what it shows, and that nothing else is written."""

from dataclasses import replace
from pathlib import Path

import pytest

from rules.test_roster_updating import AUDE, ILSE, KEPT, exported, saved
from sarkad import arena, d100
from sarkad_book.commands.cli import main
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from widgets.panels import english, soup, text
from widgets.test_roster import confirm, effect, names, tap

TOR = arena.Fighter("Tor", 70, strength=48, character="tor")
RICHER = b"Nom;PV;Force;Cuivre\nIlse;45/60;30;150"


def holding(*cast, system="arena"):
    return english(Roster, system=system, store=stored.ROSTER.write(cast, system))


def roster(panel):
    return list(stored.ROSTER.get(panel.store, panel.system))


def card(panel, name):
    return soup(panel).select_one(f'.sk-change [data-character="{name}"]')


def said(element):
    return " ".join(element.get_text().split())


def changes(panel, name):
    return [said(each) for each in card(panel, name).select(".sk-changes li")]


def answer(panel, name, value):
    """Tick or untick a character's line, or give one of its answers."""
    which = "[type=checkbox]" if isinstance(value, bool) else f"[value={value}]"
    panel.set(**{card(panel, name).select_one(f"input{which}")["name"]: value})


def can_confirm(panel):
    return not soup(panel).select_one("[data-press=confirm-change]").has_attr("disabled")


def test_a_character_is_shown_whole_and_nothing_is_written_before_the_tap():
    panel = english(Roster)
    assert not effect(panel.upload("file", saved(*exported(replace(AUDE, health=25)))), "save")
    for figure in (
        "Health 25/40",
        "Weapon attack 12",
        "Weapon 2 Arc",
        "range 30",
        "durability 6/6",
    ):
        assert figure in said(card(panel, "Aude"))
    panel.press("cancel-change")
    assert (names(panel), panel.store) == ([], {})


def test_an_export_updates_in_one_write_and_is_undone_after_a_reload():
    ilse, tor = exported(ILSE, TOR)
    now = replace(ILSE, health=60, copper=70)
    panel = holding(now, TOR)
    panel.upload("file", saved(ilse | {"Strength": 31}, tor | {"Health": 45, "Speed": 3}))
    assert changes(panel, "Ilse") == ["Strength 30 → 31"]
    assert changes(panel, "Tor") == ["Health 70 → 45", "Speed 0 → 3"]
    assert "kept: Health 60 (was 45), Copper 70 (was 100)" in said(card(panel, "Ilse"))
    assert sum("save" in each for each in confirm(panel)["effects"]) == 1
    hurt = replace(TOR, health=45, max_health=70, speed=3)
    assert roster(panel) == [replace(now, strength=31), hurt]
    reloaded = english(Roster, system="arena", store=panel.store)
    assert "Updated from the file: Ilse, Tor." in text(reloaded, ".sk-done")
    tap(reloaded, "undo")
    assert roster(reloaded) == [now, TOR]


def test_lines_are_unticked_one_by_one_or_all_at_once():
    panel = english(Roster)
    panel.upload("file", b"Nom;PV\nA;1\nB;2\nC;3\nD;4")
    tap(panel, "tick-all", 1)
    assert not can_confirm(panel)
    tap(panel, "tick-all")
    answer(panel, "B", False)
    confirm(panel)
    assert names(panel) == ["A", "C", "D"]
    assert text(panel, ".sk-done span") == "Imported: A, C, D. Left out: B."


@pytest.mark.parametrize(("who", "purses"), [("same", [150]), ("other", [100, 150])])
def test_a_namesake_waits_for_an_answer(who, purses):
    panel = holding(ILSE)
    panel.upload("file", RICHER)
    assert changes(panel, "Ilse") == ["Copper 100 → 150"] and not can_confirm(panel)
    answer(panel, "Ilse", who)
    confirm(panel)
    assert [each.copper for each in roster(panel)] == purses
    assert (roster(panel)[0].character, roster(panel)[0].notes) == ("ilse", ILSE.notes)


def test_all_the_namesakes_are_answered_at_once_but_an_answer_stands():
    panel = holding(ILSE, TOR)
    panel.upload("file", RICHER + b"\nTor;70;50;0")
    answer(panel, "Tor", "other")
    tap(panel, "all-the-same")
    confirm(panel)
    assert (names(panel), roster(panel)[0].copper) == (["Ilse", "Tor", "Tor"], 150)


def test_an_export_of_the_last_release_asks_and_keeps_the_maximum():
    panel = holding(AUDE, system="sarkad")
    panel.upload("file", (KEPT / "sarkad-v0.csv").read_bytes().replace(b"Aude;;40;", b"Aude;;25;"))
    assert changes(panel, "Aude") == ["Health 40 → 25"]
    answer(panel, "Aude", "same")
    confirm(panel)
    assert roster(panel) == [replace(AUDE, health=25, max_health=40)]


@pytest.mark.parametrize(("who", "cast"), [(None, ["Ilsa"]), ("other", ["Ilse", "Ilsa"])])
def test_an_edited_name_is_a_rename_unless_it_is_someone_else(who, cast):
    panel = holding(ILSE)
    panel.upload("file", saved(exported(ILSE)[0] | {"Name": "Ilsa"}))
    assert changes(panel, "Ilsa") == ["Name Ilse → Ilsa"]
    if who:
        answer(panel, "Ilsa", who)
    confirm(panel)
    assert (names(panel), roster(panel)[0].character) == (cast, "ilse")


@pytest.mark.parametrize(("side", "copper"), [(None, 70), ("file", 150)])
def test_a_cell_changed_on_both_sides_stays_unless_the_files_is_chosen(side, copper):
    panel = holding(replace(ILSE, copper=70))
    panel.upload("file", saved(exported(ILSE)[0] | {"Coins": 150, "Speed": 5}))
    offered = [said(each) for each in card(panel, "Ilse").select("fieldset small")]
    assert (offered, changes(panel, "Ilse")) == (["Copper 70", "Copper 150"], ["Speed 0 → 5"])
    if side:
        answer(panel, "Ilse", side)
        assert changes(panel, "Ilse") == ["Speed 0 → 5", "Copper 70 → 150"]
    confirm(panel)
    assert roster(panel) == [replace(ILSE, copper=copper, speed=5)]


def test_one_who_was_deleted_comes_back_only_if_ticked():
    panel = holding(ILSE)
    tap(panel, "delete")
    panel.upload("file", saved(*exported(ILSE)))
    assert not can_confirm(panel)
    answer(panel, "Ilse", True)
    confirm(panel)
    assert roster(panel) == [ILSE]


def test_replacing_lists_each_deletion_and_takes_every_cell():
    ogre = arena.Fighter("Ogre", 90, character="ogre")
    panel = holding(replace(ILSE, copper=70), TOR, ogre)
    panel.upload("file", saved(*exported(ILSE)))
    assert "1 is already up to date" in text(panel, "summary") and not can_confirm(panel)
    panel.set(change_replace=True)
    assert "To delete" in said(card(panel, "Tor"))
    answer(panel, "Ogre", False)
    confirm(panel)
    assert roster(panel) == [ILSE, ogre]
    panel.upload("file", b"Nom;PV;Force\nLoup;5;5")
    assert not card(panel, "Ogre")


def test_the_preview_follows_another_tab_and_a_late_tap_writes_nothing():
    panel = holding(ILSE)
    panel.upload("file", saved(exported(ILSE)[0] | {"Speed": 5}))
    seen = soup(panel).select_one("[data-press=confirm-change]")["value"]
    spent = replace(ILSE, copper=1)
    panel.handle({"type": "store", "changes": stored.ROSTER.write([spent], "arena")})
    assert not effect(panel.press("confirm-change", seen), "save")
    confirm(panel)
    assert roster(panel) == [replace(spent, speed=5)]


def test_a_full_roster_takes_those_who_fit():
    panel = holding(d100.Fighter("Aude", 40), system="sarkad")
    panel.upload("file", ("Nom;PV\n" + "".join(f"L{n};1\n" for n in range(200))).encode())
    assert "Leave out 1 more" in text(panel, ".sk-import-verdict") and not can_confirm(panel)
    answer(panel, "L7", False)
    confirm(panel)
    assert len(roster(panel)) == 200


def test_pasted_text_outlasts_a_change_of_mind():
    panel = english(Roster)
    panel.set(pasted="Nom\tPV\nZoé\t40")
    panel.press("paste")
    panel.press("cancel-change")
    assert soup(panel).select_one("details[open] textarea").get_text().strip() == "Nom\tPV\nZoé\t40"
    panel.press("paste")
    confirm(panel)
    assert (names(panel), "pasted" in panel.values) == (["Zoé"], False)


def test_the_page_and_the_command_put_unread_figures_first(tmp_path: Path, capsys):
    cells = "Équipe du vendredi\nNom;PV;Force;Dextérité\nAmélie;40;30;5\nLéon;50;48 (+2);5\n"
    (path := tmp_path / "band.csv").write_bytes(cells.encode("cp1252"))
    panel = english(Roster)
    panel.upload("file", path.read_bytes())
    page = soup(panel)
    (unread,), (harmless,) = page.select(".sk-alert li"), page.select("details:not([open]) li")
    assert said(unread).startswith("Léon") and "+2" in said(unread) and "vendredi" in said(harmless)
    assert [each["data-character"] for each in page.select("[data-character]")] == [
        "Léon",
        "Amélie",
    ]
    assert main(["roster", str(path), "--lang", "en"]) == 0
    first, encoding, last = capsys.readouterr().err.splitlines()
    assert first.endswith(f"not read: {unread.get_text()}") and last.endswith(harmless.get_text())
    assert "Windows-1252" in encoding and encoding.split(": ", 1)[1] in page.get_text()


def test_an_initiative_is_named_as_left_out():
    panel = english(Roster)
    panel.upload("file", b"name;health;initiative\nA;4;57")
    assert "57" in text(panel, ".sk-alert")


def test_a_namesake_who_is_replaced_keeps_only_their_identity():
    panel = holding(ILSE)
    panel.upload("file", RICHER)
    panel.set(change_replace=True)
    answer(panel, "Ilse", "same")
    confirm(panel)
    assert roster(panel) == [replace(ILSE, copper=150, notes="")]
