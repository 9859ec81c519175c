import csv
import io
from dataclasses import replace
from datetime import date

import pytest

from sarkad import IllegalError, MalformedError, Rulings, arena, d100, log, overrides, speaking
from sarkad.campaign import (
    Campaign,
    Encounter,
    entry_refusal,
    gain,
    ledger_csv,
    ledger_frame,
    merged,
    outcomes,
    party,
    repaired,
    rested,
    spend,
    take_back,
    write_back,
)
from sarkad.files.saves import parse_save, write_save
from sarkad.record import Record
from sarkad.samples import BRAN, ILSE, LOUP, OGRE

DAY = date(2031, 3, 4)
SWORD = d100.Weapon(name="Sword", attack=12, durability=10)
BOW = d100.Weapon(name="Bow", attack=7, durability=4, range=30)
AUDE = d100.Fighter("Aude", 40, energy=10, weapon=SWORD, spare_weapons=(BOW,))


def begun(*fighters):
    return Record.of([log.begin(fighters, Rulings())], "The ford")


def setting(record, name, conditions=None, **values):
    number = record.fight.id_of(name)
    return record.then(overrides.set_values(record.fight, number, values, conditions))


def won(record):
    """The last fighter leaves."""
    return record.then(overrides.remove(record.fight, len(record.fight.fighters) - 1))


def fought(campaign, name="Aude", conditions=None, **values):
    foe = LOUP if campaign.system == "sarkad" else OGRE
    return won(setting(begun(campaign[name], foe), name, conditions, **values))


def edited(campaign, who, **changes):
    return campaign.changing([replace(campaign[who], **changes)], DAY)


def lines(campaign, name="Ilse"):
    return [line[1:] for line in campaign.account(campaign[name].character).lines]


@pytest.fixture
def heroes():
    return Campaign.of([AUDE, BRAN], "sarkad", DAY)


@pytest.fixture
def guild():
    return Campaign.of([ILSE], "arena", DAY)


def test_only_what_lasts_is_written_and_undo_gives_the_sheet_back(heroes):
    record = begun(heroes["Aude"], LOUP)
    values = {"health": 25, "energy": 3, "weapon_durability": 0, "attack": 99, "side": "Red"}
    record = setting(record, "Aude", {"bound", "adrenaline"}, **values)
    record = record.then(overrides.draw(record.fight, 0, "weapon", 0))
    record = won(setting(record, "Aude", weapon_durability=3))
    after = write_back(heroes, record, DAY)
    assert after["Aude"] == replace(
        heroes["Aude"],
        health=25,
        energy=3,
        weapon=replace(BOW, durability=3, max_durability=4),
        spare_weapons=(replace(SWORD, durability=0, max_durability=10),),
    )
    assert after["Bran"] == heroes["Bran"]
    assert take_back(after, record, DAY).characters == heroes.characters
    mended = repaired(rested(after["Aude"]))
    assert mended == replace(heroes["Aude"], weapon=BOW, spare_weapons=(SWORD,))


def test_namesake_weapons_keep_their_own_wear():
    good, poor = (d100.Weapon(attack=attack, durability=5) for attack in (9, 2))
    campaign = Campaign.of([replace(AUDE, weapon=good, spare_weapons=(poor,))], "sarkad", DAY)
    record = begun(campaign["Aude"], LOUP)
    record = record.then(overrides.draw(record.fight, 0, "weapon", 0))
    aude = write_back(campaign, won(setting(record, "Aude", weapon_durability=1)), DAY)["Aude"]
    assert (aude.weapon.attack, aude.weapon.durability, aude.spare_weapons) == (2, 1, (good,))


def test_armour_and_a_shield_wear_and_are_repaired(heroes):
    record = fought(heroes, "Bran", shield_durability=0, legs_durability=2)
    bran = write_back(heroes, record, DAY)["Bran"]
    assert (bran.shield.durability, bran.armour.legs.durability, bran.health) == (0, 2, 45)
    assert rested(bran) == bran != repaired(bran) == heroes["Bran"]


def test_a_fight_and_its_copies_are_written_once(heroes):
    record = fought(heroes, health=25)
    once = write_back(heroes, record, DAY)
    once = once.changing([rested(once["Aude"])], DAY)
    for copy in (record, parse_save(write_save(record)), replace(record, id="f0", title="Fork")):
        assert write_back(once, copy, DAY) == once


def test_a_fight_that_is_not_over_is_not_written(heroes):
    with pytest.raises(IllegalError):
        write_back(heroes, fought(heroes, health=25).undo(), DAY)


def test_a_new_ending_writes_only_its_difference(heroes):
    record = fought(heroes, health=25)
    once = write_back(heroes, record, DAY)
    later = write_back(once, fought(once, health=15), DAY)
    corrected = won(setting(record.undo(), "Aude", health=30))
    amended = write_back(later, corrected, DAY)
    assert amended["Aude"].health == 40 - 10 - 10
    assert take_back(amended, corrected, DAY)["Aude"].health == 40 - 10


def test_a_death_that_is_corrected_away_is_lifted(heroes):
    record = fought(heroes, conditions={"dead"})
    dead = write_back(heroes, record, DAY)
    assert (dead["Aude"].health, dead["Aude"].conditions) == (0, {"dead"})
    alive = write_back(dead, won(setting(record.undo().undo(), "Aude", health=5)), DAY)
    assert (alive["Aude"].health, alive["Aude"].conditions) == (5, set())


@pytest.mark.parametrize(
    "ending", [{"health": 5}, {"conditions": {"coma"}}, {"conditions": {"dead"}}]
)
def test_a_fight_has_no_hold_on_what_was_made_good_since(heroes, ending):
    first = fought(heroes, weapon_durability=6, **ending)
    campaign = write_back(heroes, first, DAY)
    campaign = campaign.changing([rested(campaign["Aude"], revive=True)], DAY)
    campaign = write_back(campaign, fought(campaign, health=27), DAY)
    undone = take_back(campaign, first, DAY)
    assert (undone["Aude"].health, undone["Aude"].weapon.durability) == (27, 10)
    assert write_back(undone, first, DAY)["Aude"] == campaign["Aude"]


def test_a_fight_corrected_to_end_in_a_death_is_not_cured_by_the_rest_that_followed(heroes):
    record = fought(heroes, health=5)
    campaign = write_back(heroes, record, DAY)
    campaign = campaign.changing([rested(campaign["Aude"])], DAY)
    fatal = won(setting(record.undo(), "Aude", {"dead"}))
    dead = write_back(campaign, fatal, DAY)
    assert dead["Aude"].conditions == {"dead"}
    assert take_back(dead, fatal, DAY)["Aude"] == heroes["Aude"]


def test_one_who_joined_in_an_undone_turn_gets_their_sheet_back(heroes):
    start = begun(heroes["Aude"], LOUP)
    record = start.then(overrides.add(start.fight, replace(heroes["Bran"], side="Aude")))
    record = setting(record, "Bran", health=5)
    after = write_back(heroes, record.then(overrides.remove(record.fight, 1)), DAY)
    assert after["Bran"].health == 5
    assert write_back(after, won(start), DAY)["Bran"] == heroes["Bran"]


def test_an_edit_or_a_deletion_made_meanwhile_stays(heroes):
    record = fought(heroes, health=25)
    renamed = edited(heroes, "Aude", name="Alix", attack=30, energy=2)
    assert write_back(renamed, record, DAY)["Alix"] == replace(renamed["Alix"], health=25)
    deleted = heroes.with_characters([heroes["Bran"]], DAY)
    assert write_back(deleted, record, DAY) == deleted


@pytest.mark.parametrize(
    ("elsewhere", "health", "conditions"),
    [
        ({"health": 30}, 15, set()),
        ({"health": 5}, 1, set()),
        ({"conditions": {"dead"}}, 0, {"dead"}),
    ],
)
def test_the_wounds_of_two_fights_add_up_but_fell_and_raise_nobody(
    heroes, elsewhere, health, conditions
):
    record, other = fought(heroes, health=25), write_back(heroes, fought(heroes, **elsewhere), DAY)
    assert outcomes(other, record)[0].moved
    aude = write_back(other, record, DAY)["Aude"]
    assert (aude.health, aude.conditions) == (health, conditions)


def test_health_typed_for_the_fight_ends_as_the_board_shows_it(heroes):
    record = won(setting(begun(replace(heroes["Aude"], health=30), LOUP), "Aude", health=22))
    assert write_back(heroes, record, DAY)["Aude"].health == 22


def test_a_namesake_or_an_extra_is_written_only_when_asked(heroes):
    extras = edited(heroes, "Aude", extra=True)
    stranger = won(setting(begun(AUDE, LOUP), "Aude", health=25))
    for campaign, record in ((heroes, stranger), (extras, fought(extras, health=25))):
        assert write_back(campaign, record, DAY) == campaign
        after = write_back(campaign, record, DAY, [campaign["Aude"].character])
        assert take_back(edited(after, "Aude", name="Alix"), record, DAY)["Alix"].health == 40
        assert after["Aude"].health == 25


def test_rest_wakes_the_fallen_but_not_the_dead():
    fallen, dead = (replace(AUDE, health=0, energy=0, conditions={c}) for c in ("coma", "dead"))
    with speaking("en"):
        assert entry_refusal(fallen) == "Aude (coma) cannot fight until healed."
    assert (rested(fallen), rested(dead), rested(dead, revive=True)) == (AUDE, dead, AUDE)
    assert entry_refusal(AUDE) is None


def test_the_next_party_is_the_fights_whichever_side_is_larger():
    campaign = Campaign.of([LOUP, AUDE, BRAN], "sarkad", DAY)
    allies = [replace(campaign[name], side="Heroes") for name in ("Aude", "Bran")]
    record = begun(campaign["Loup"], *allies)
    assert party(campaign, record.with_party(["Heroes"])) == allies
    assert party(campaign, record.with_party(["Loup"])) == [campaign["Loup"]]


# ---- The ledger. A grade of 16 or more earns 500 copper (A9).

A, B = arena.reward(18), arena.reward(14)


def test_a_reward_is_entered_once_and_a_new_grade_corrects_it(guild):
    record = fought(guild, "Ilse", health=60)
    graded = setting(record, "Ilse", grade=18)
    paid = write_back(write_back(guild, record, DAY), graded, DAY)
    paid = write_back(paid, graded, DAY)
    assert (paid["Ilse"].health, paid["Ilse"].copper, paid["Ilse"].grade) == (60, 500, None)
    lowered = write_back(paid, setting(graded, "Ilse", grade=14), DAY)
    assert lines(lowered) == [
        ("reward", "The ford", A.experience, 500),
        ("correction", "The ford", B.experience - A.experience, B.copper - 500),
    ]
    assert take_back(lowered, record, DAY)["Ilse"] == guild["Ilse"]


def test_nothing_overdraws(guild):
    record, ilse = setting(fought(guild, "Ilse"), "Ilse", grade=18), guild["Ilse"].character
    paid = write_back(guild, record, DAY)
    with pytest.raises(IllegalError):
        spend(paid, ilse, DAY, "Horse", copper=501)
    for amount in (-5, 0):
        with pytest.raises(MalformedError):
            spend(paid, ilse, DAY, "Trick", copper=amount)
    spent = spend(paid, ilse, DAY, "Horse", copper=500)
    with pytest.raises(IllegalError):
        take_back(spent, record, DAY)
    with pytest.raises(IllegalError):
        write_back(spent, setting(record, "Ilse", grade=14), DAY)


def test_an_edit_or_an_import_is_a_line_of_the_ledger():
    campaign = edited(Campaign.of([replace(ILSE, copper=30)], "arena", DAY), "Ilse", copper=20)
    again = replace(campaign["Ilse"], copper=25)
    campaign = campaign.with_characters([], DAY).with_characters([again], DAY)
    assert lines(campaign) == [
        *[("opening", "", 0, 30), ("adjustment", "", 0, -10), ("adjustment", "", 0, 5)]
    ]


def test_a_new_character_does_not_inherit_from_one_who_had_their_name(guild):
    rich = edited(edited(guild, "Ilse", copper=9), "Ilse", name="Ysolde")
    assert lines(rich.with_characters([ILSE], DAY)) == []
    deleted = edited(guild, "Ilse", copper=9).with_characters([], DAY)
    assert lines(deleted.with_characters([ILSE], DAY)) == []


def test_the_ledger_exports_with_its_balances_and_text_as_text(guild):
    ilse = guild["Ilse"].character
    campaign = gain(guild, ilse, DAY, "=1+1", experience=7, copper=30)
    campaign = spend(campaign, ilse, date(2031, 3, 5), 'Ale, "strong"', copper=4)
    with speaking("en"):
        rows = list(csv.reader(io.StringIO(ledger_csv(campaign).decode("utf-8-sig"))))
    assert rows[1:] == [
        ["2031-03-04", "Ilse", "Gain", "'=1+1", "7", "30", "7", "30"],
        ["2031-03-05", "Ilse", "Spending", 'Ale, "strong"', "0", "-4", "7", "26"],
    ]
    frame = ledger_frame(campaign)
    assert (frame["copper"].sum(), frame["date"].dt.day.tolist()) == (26, [4, 5])
    assert frame["label"][0] == "=1+1"
    assert ledger_frame(guild).empty


# ---- Encounters and backups


def test_an_encounter_takes_the_party_as_it_stands(heroes):
    fighters = [replace(heroes["Aude"], side="Red", speed=50), heroes["Bran"], LOUP]
    encounter = Encounter.of("Den", fighters, heroes)
    later = edited(heroes, "Aude", name="Alix", side="Alix", health=12)
    later = later.with_characters([later["Alix"]], DAY)
    assert encounter.fighters(later) == [replace(later["Alix"], side="Red", speed=50), LOUP]
    assert encounter.missing(later) == [BRAN]


def test_merging_keeps_whichever_copy_has_gone_further(guild):
    record = setting(fought(guild, "Ilse", health=60), "Ilse", grade=18)
    later = write_back(guild, record, DAY)
    assert merged(guild, later, DAY) == merged(later, guild, DAY) == later
    assert write_back(merged(Campaign("arena"), later, DAY), record, DAY) == later


def test_merging_doubles_nobody_and_brings_back_nobody(guild):
    ours, theirs = (edited(guild, "Ilse", copper=copper) for copper in (1, 2))
    assert merged(ours, theirs, DAY).characters == ours.characters
    deleted = guild.with_characters([], DAY)
    assert merged(deleted, guild, DAY) == merged(guild, deleted, DAY) == deleted


def test_an_item_that_was_replaced_keeps_only_its_own_wear(heroes):
    record = setting(begun(heroes["Bran"], LOUP), "Bran", body_durability=4, shield_durability=7)
    record = setting(record, "Bran", body_defence=1, body_durability=2)
    record = setting(record, "Bran", shield_defence=None, shield_durability=None)
    bran = write_back(heroes, won(setting(record, "Bran", body_durability=1)), DAY)["Bran"]
    assert bran.armour.body == d100.Item(defence=5, durability=4, max_durability=5)
    assert bran.shield == d100.Item(defence=6, durability=7, max_durability=8)
