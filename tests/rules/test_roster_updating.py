"""An export comes back as an update: only the cells that were edited change anything."""

import csv
import io
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.strategies import seeded
from rules.test_roster_belongings import AUDE as FALLEN
from rules.test_roster_belongings import TOR, characters
from sarkad import arena, d100, speaking
from sarkad.campaign import Campaign, rested
from sarkad.data.codec import pack
from sarkad.files.roster import export_csv, export_id, export_xlsx, load_roster, parse_roster
from sarkad.files.roster.updates.matching import arrivals
from sarkad.games import game_of

TODAY = date(2026, 1, 1)
KEPT = Path(__file__).parents[1] / "saves" / "exports"
SWORD = d100.Weapon(name="Épée", kind="sword", attack=12, durability=10)
BOW = d100.Weapon(name="Arc", attack=9, range=30, durability=8)
AUDE = d100.Fighter(
    "Aude",
    40,
    energy=10,
    attack=22,
    weapon=SWORD,
    spare_weapons=(BOW,),
    shield=d100.Item(defence=5, durability=6),
    notes="Doit 3 pièces",
    character="aude",
)
ILSE = arena.Fighter(
    "Ilse", 45, max_health=60, strength=30, copper=100, notes="Doit 3 pièces", character="ilse"
)


def rows_of(data):
    return [*csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))]


def exported(*cast):
    """Each row by its English headings."""
    with speaking("en"):
        return rows_of(export_csv(cast, game_of(cast[0]).key))


def saved(*rows, without=()):
    headings = [heading for heading in rows[0] if heading not in without]
    text = io.StringIO()
    csv.writer(text).writerows([headings, *([row[each] for each in headings] for row in rows)])
    return text.getvalue().encode()


def brought(cast, data, whole=False):
    system = game_of(cast[0]).key
    return arrivals(Campaign.of(cast, system, TODAY), parse_roster(data, system), whole)


def after(then, now, cells, without=(), overruled=False):
    """What a character exported `then` becomes `now`, with these cells edited."""
    (row,) = exported(then)
    assert cells.keys() | {*without} <= row.keys()
    (arrival,) = brought([now], saved(row | cells, without=without))
    assert (arrival.standing, arrival.held) == ("known", now)
    return arrival.overruled if overruled else arrival.sheet


def worn(item, left):
    return replace(item, durability=left, max_durability=item.durability)


def test_only_the_edited_cell_changes():
    fallen = replace(ILSE, health=0, conditions={"ko"})
    now = replace(rested(fallen), copper=70, notes="A payé")
    assert after(fallen, now, {"Strength": 31}) == replace(now, strength=31)


def test_a_changed_name_is_a_rename():
    assert after(ILSE, ILSE, {"Name": "Ilsa"}) == replace(ILSE, name="Ilsa", side="Ilsa")
    renamed = replace(ILSE, name="Ilsa", side="Ilsa")
    assert after(ILSE, renamed, {"Strength": 1}) == replace(renamed, strength=1)


MAXIMA = ("Maximum health", "Maximum energy", "Weapon durability (max)", "Shield durability (max)")
LOWER = {"Health": 25, "Energy": 4, "Weapon durability": 3, "Shield durability": 0}
LOWERED = replace(AUDE, health=25, energy=4, weapon=worn(SWORD, 3), shield=worn(AUDE.shield, 0))


def test_lowering_a_gauge_never_lowers_its_maximum():
    assert after(AUDE, AUDE, LOWER) == LOWERED
    assert after(AUDE, AUDE, LOWER, without=MAXIMA) == LOWERED
    assert after(AUDE, AUDE, LOWER | dict.fromkeys(MAXIMA, "")) == LOWERED
    row = exported(AUDE)[0] | LOWER
    for whole in (False, True):
        assert (
            brought([AUDE], saved(row, without=[*MAXIMA, "Export ID"]), whole)[0].sheet == LOWERED
        )
    elsewhere = [replace(AUDE, name="Bran", character="bran")]
    assert brought(elsewhere, saved(row, without=MAXIMA))[0].sheet == LOWERED


def test_a_maximum_changes_when_it_is_edited():
    assert after(ILSE, ILSE, {"Maximum health": 70}) == replace(ILSE, max_health=70)
    lower = replace(ILSE, health=50, max_health=50)
    assert after(ILSE, rested(ILSE), {"Maximum health": 50}) == lower
    assert after(ILSE, lower, {"Health": 55}) == lower


def test_a_state_goes_with_its_health():
    down = replace(AUDE, health=0, conditions={"coma"})
    assert after(AUDE, down, {"Health": 30}) == down
    assert after(AUDE, down, {"Health": 30}, overruled=True) == replace(AUDE, health=30)
    assert after(down, AUDE, {"State": "dead"}, overruled=True) == replace(
        down, conditions={"dead"}
    )
    assert after(AUDE, down, {"Speed": 3}) == replace(down, speed=3)


def test_health_edited_to_0_brings_a_state():
    assert after(ILSE, ILSE, {"Health": 0}) == replace(ILSE, health=0, conditions={"ko"})


def test_an_edit_follows_its_weapon():
    now = replace(AUDE, weapon=worn(BOW, 2), spare_weapons=(worn(SWORD, 0),))
    sharper = replace(now, spare_weapons=(replace(worn(SWORD, 0), name="Dard", attack=14),))
    assert after(AUDE, now, {"Weapon": "Dard", "Weapon attack": 14}) == sharper
    assert after(AUDE, sharper, {"Weapon": "Dard", "Weapon attack": 14}) == sharper
    axe = replace(AUDE, weapon=d100.Weapon(name="Hache", attack=15))
    assert after(AUDE, axe, {"Weapon 2 range": 40}) == replace(
        axe, spare_weapons=(replace(BOW, range=40),)
    )


def test_a_deleted_column_of_names_renames_nothing():
    mage = replace(AUDE, spells=(d100.Spell("Feu", 15), d100.Spell("Givre", 8)))
    assert after(mage, mage, {}, without=("Spell", "Spell 2", "Weapon", "Weapon 2")) == mage


def test_a_deleted_gauge_heals_and_repairs_nothing():
    assert after(LOWERED, LOWERED, {}, without=LOWER) == LOWERED


def test_an_edit_to_one_of_two_like_weapons_is_made_once():
    twins = replace(AUDE, spare_weapons=(BOW, BOW))
    edited = replace(twins, spare_weapons=(replace(BOW, name="Fronde", attack=3), BOW))
    for now in (twins, edited):
        assert after(twins, now, {"Weapon 2": "Fronde", "Weapon 2 attack": 3}) == edited


def test_things_come_and_go_on_both_sides():
    now = replace(AUDE, spells=(d100.Spell("Givre", 8),), shield=None)
    emptied = {heading: "" for heading in exported(AUDE)[0] if "eapon 2" in heading}
    edited = after(AUDE, now, emptied | {"Spell": "Feu", "Spell damage": 15})
    assert edited == replace(now, spare_weapons=(), spells=(*now.spells, d100.Spell("Feu", 15)))


def test_a_cell_changed_on_both_sides_is_a_question():
    now, (row,) = replace(ILSE, copper=70), exported(ILSE)
    (one,) = brought([now], saved(row | {"Speed": 5}))
    assert (one.sheet.copper, one.overruled, one.written.copper) == (70, None, 100)
    (both,) = brought([now], saved(row | {"Speed": 5, "Coins": 150}))
    assert (both.sheet, both.overruled) == (one.sheet, replace(one.sheet, copper=150))


def test_an_edit_that_was_imported_once_does_not_undo_what_followed():
    assert after(ILSE, ILSE, {"Coins": 150}).copper == 150
    spent = replace(ILSE, copper=120)
    assert after(ILSE, spent, {"Coins": 150, "Speed": 5}) == replace(spent, speed=5)


def test_a_copied_row_is_someone_new():
    (row,) = exported(ILSE)
    copy, original = brought([ILSE], saved(row | {"Name": "Tor"}, row | {"Speed": 5, "XP": 9}))
    assert (original.standing, original.sheet) == ("known", replace(ILSE, speed=5, experience=9))
    assert (copy.standing, copy.sheet.name) == ("new", "Tor")
    assert copy.sheet.character not in ("", "ilse")
    again = brought([ILSE, copy.sheet], saved(row, row | {"Name": "Tor"}))
    assert [each.sheet for each in again] == [ILSE, copy.sheet]


def test_twins_are_told_apart_whatever_the_order_of_the_rows():
    wolves = [d100.Fighter("Loup", 10, character=id_) for id_ in "ab"]
    first, second = exported(*wolves)
    found = brought(wolves, saved(second | {"Speed": 7}, first))
    assert [each.sheet for each in found] == [replace(wolves[1], speed=7), wolves[0]]


def test_a_name_alone_is_only_a_question():
    other = replace(ILSE, character="other", strength=1)
    for data in (saved(*exported(other)), "Nom;PV;Force\nilse;45;1"):
        (arrival,) = brought([ILSE], data)
        assert (arrival.standing, arrival.held) == ("namesake", ILSE)
        assert arrival.sheet.character == "ilse" != arrival.stranger.character


def test_one_who_was_deleted_is_not_their_namesake():
    campaign = Campaign.of([ILSE], "arena", TODAY)
    campaign = campaign.with_characters([arena.Fighter("Ilse", 9)], TODAY)
    (arrival,) = arrivals(campaign, parse_roster(saved(*exported(ILSE))))
    assert (arrival.standing, arrival.sheet, arrival.held) == ("deleted", ILSE, None)


@pytest.mark.parametrize(
    ("mark", "said"),
    [
        (export_id.write_origin(ILSE)[:-9], "was changed"),
        (pack({"version": 1, "sheet": []}), "was changed"),
        (pack({"version": export_id.FORMAT.version + 1}), "newer version"),
    ],
    ids=["cut short", "no sheet", "newer"],
)
def test_a_spoilt_id_is_named_and_the_row_is_still_read(mark, said):
    data = saved(exported(ILSE)[0] | {"Export ID": mark, "Speed": 5})
    with speaking("en"):
        assert said in str(*parse_roster(data).notes)
    assert brought([ILSE], data)[0].standing == "namesake"


def test_the_id_does_not_hold_the_notes():
    assert "pièces" not in export_id.FORMAT.unpacked(export_id.write_origin(ILSE), "arena").notes


def test_a_workbook_saved_again_keeps_its_ids():
    with speaking("fr"):
        book = openpyxl.load_workbook(io.BytesIO(export_xlsx([ILSE], "arena")))
    book.active["C2"] = 20
    book.save(file := io.BytesIO())
    now = replace(ILSE, copper=1)
    assert brought([now], file.getvalue())[0].sheet == replace(now, health=20)


@pytest.mark.parametrize("then", [AUDE, ILSE], ids=["sarkad", "arena"])
def test_kept_exports_come_back(then):
    """Version 0 is from before exports had IDs. The files are never written again."""
    system, now = game_of(then).key, replace(then, health=12)
    campaign = Campaign.of([now], system, TODAY)
    files = [load_roster(KEPT / f"{system}-v{n}.csv") for n in range(export_id.FORMAT.version + 1)]
    old, *later = (arrivals(campaign, file)[0] for file in files)
    assert (old.standing, old.sheet) == ("namesake", then)
    assert [(each.standing, each.sheet) for each in later] == [
        ("known", now)
    ] * export_id.FORMAT.version


def updated(character, data):
    (arrival,) = brought([replace(character, character="id")], data)
    return replace(arrival.sheet, character="")


def test_a_namesake_takes_only_what_the_file_has_a_column_for():
    assert updated(TOR, "Nom;PV;FOR;Pièces;Joueur\nTor;80;61;40;") == replace(
        TOR, health=80, strength=61, copper=40, player=""
    )
    assert updated(TOR, "Nom;PV;FOR;Arme\nTor;70;60;11") == replace(TOR, weapon=11)
    assert updated(FALLEN, "Nom;PV\nAude;0/40") == FALLEN
    assert updated(FALLEN, "Nom;PV\nAude;50") == replace(
        FALLEN, health=50, max_health=50, conditions=frozenset()
    )
    drawn = updated(FALLEN, "Nom;PV;Arme;Attaque de l'arme\nAude;0/40;Arc;10")
    assert drawn.weapon == replace(FALLEN.spare_weapons[0], attack=10)
    assert drawn.spare_weapons == (FALLEN.weapon,)


def two_of(system):
    return st.tuples(*[characters(system).map(lambda each: replace(each, character="id"))] * 2)


PAIRS = two_of("sarkad") | two_of("arena")


@pytest.mark.slow
@seeded(50)
@given(PAIRS, st.integers(0, 999))
def test_whatever_has_happened_since_one_edit_changes_one_stat(both, seed):
    """The columns are shuffled too, and some are deleted."""
    (then, now), chance = both, random.Random(seed)
    assume(then.speed != 77)
    row = exported(then)[0] | {"Speed": "77"}
    needed = ("Name", "Health", "Speed", "Export ID", *([] if then.health else ["Maximum health"]))
    if any(not spell.damage for spell in then.spells):  # with no name, a spell of 0 is absent
        needed += tuple(heading for heading in row if heading.startswith("Spell"))
    # A bare heading reads its cell another way once the figure beside it has gone.
    figures = ("attack", "strength", "damage", "stat", "bonus")
    kept = [h for h in row if h in needed or h.endswith(figures) or chance.random() < 0.8]
    chance.shuffle(kept)
    data = saved({heading: row[heading] for heading in kept})
    (arrival,) = brought([now], data)
    assert (arrival.overruled or arrival.sheet) == replace(now, speed=77)
    assert arrival.sheet == (replace(now, speed=77) if now.speed == then.speed else now)


@pytest.mark.slow
@seeded(40)
@given(PAIRS)
def test_every_cell_can_be_edited_and_a_second_import_changes_nothing(both):
    old, new = both
    was, row = exported(old, new)
    data = saved(row | {"Export ID": was["Export ID"]})
    assume(parse_roster(data).fighters == [replace(new, character="")])  # zeros make no new item
    (arrival,) = brought([old], data)
    assert exported(arrival.sheet, old, new)[0].items() >= {
        (heading, cell) for heading, cell in row.items() if cell and heading != "Export ID"
    }
    assert brought([arrival.sheet], data)[0].sheet == arrival.sheet
