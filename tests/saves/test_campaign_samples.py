"""A stored campaign of each version opens whole. The files are never written again."""

import json
from datetime import date
from pathlib import Path

import pytest

from sarkad import MalformedError, Rulings, log, samples
from sarkad.campaign import Campaign, repaired, rested, take_back
from sarkad.campaign.formats import ACCOUNTS, ENCOUNTERS, ROSTER, TRAILS
from sarkad.data.sheets import write_character
from sarkad.record import Record

HERE = Path(__file__).parent / "campaign"
FORMATS = {"roster": ROSTER, "campaign": ACCOUNTS, "encounters": ENCOUNTERS}


def text(key, system, version):
    return (HERE / f"{key}.{system}-v{version}.json").read_text(encoding="utf-8")


def kept(system):
    characters = ROSTER.parse(text("roster", system, 2), system)
    return Campaign(system, characters, ACCOUNTS.parse(text("campaign", system, 1), system))


@pytest.mark.parametrize("system", log.SYSTEMS)
@pytest.mark.parametrize("key", FORMATS)
def test_each_version_has_a_sample_and_a_damaged_or_newer_one_is_refused(key, system):
    read, latest = FORMATS[key].parse, FORMATS[key].version
    assert all(read(text(key, system, version), system) for version in range(1, latest + 1))
    whole = text(key, system, latest)
    newer = json.dumps({**json.loads(whole), "version": latest + 1})
    for damaged in (whole[:-9], newer, whole.replace('"name": "', '"name": 7, "x": "'), "[]"):
        with pytest.raises(MalformedError):
            read(damaged, system)


@pytest.mark.parametrize("system", log.SYSTEMS)
def test_a_released_roster_opens_whole_with_ids_that_stay(system):
    released = text("roster", system, 1)
    characters = ROSTER.parse(released, system)
    sheets = [write_character(each) for each in characters]
    ids = [sheet.pop("character") for sheet in sheets]
    assert sheets == json.loads(released)["fighters"] and len(set(ids)) == len(sheets)
    assert ROSTER.parse(released, system) == characters
    assert ROSTER.load(ROSTER.document(characters), system) == characters


def test_a_released_rosters_ids_are_those_that_fights_already_carry():
    twins = json.dumps({"version": 1, "fighters": [{"name": "Aude", "health": 9}] * 2})
    first, second = ROSTER.parse(twins, "sarkad")
    assert first.character == kept("sarkad")["Aude"].character != second.character


def test_a_kept_write_back_can_still_be_undone_or_mended():
    campaign = kept("sarkad")
    aude = campaign["Aude"]
    assert (aude.health, aude.weapon.durability) == (25, 0)
    record = Record.of([log.begin([aude, samples.LOUP], Rulings())], "Le gué", "sample")
    undone = take_back(campaign, record, date(2031, 3, 6))["Aude"]
    assert (undone.health, undone.weapon) == (40, samples.AUDE.weapon)
    assert repaired(rested(aude)) == undone


def test_a_kept_account_says_what_was_healed_and_a_kept_trail_what_was_deleted():
    (mark,) = ACCOUNTS.parse(text("campaign", "sarkad", 2), "sarkad")[
        kept("sarkad")["Aude"].character
    ].marks.values()
    assert (mark.healed["health"], "health" in mark.written) == (25, False)
    assert list(TRAILS.parse(text("trails", "arena", 1), "arena")["encounter"]) == ["The pit"]


@pytest.mark.parametrize("key", ["trail", "lines", "marks"])
def test_an_account_that_lacks_a_part_is_refused_and_not_emptied(key):
    document = json.loads(text("campaign", "arena", 2))
    del next(iter(document["accounts"].values()))[key]
    with pytest.raises(MalformedError, match=key):
        ACCOUNTS.load(document, "arena")


def test_a_kept_ledger_and_encounter():
    campaign = kept("arena")
    ilse = campaign["Ilse"]
    lines = campaign.account(ilse.character).lines
    assert [(line.day.day, line.label, line.copper) for line in lines] == [
        *[(4, "Le gué", 500), (5, "Un cheval", -120)]
    ]
    assert (ilse.copper, ilse.conditions, ilse.max_health) == (380, {"ko"}, 100)
    (encounter,) = ENCOUNTERS.parse(text("encounters", "arena", 1), "arena")
    fighters = [(each.side, each.health) for each in encounter.fighters(campaign)]
    assert (encounter.title, fighters) == ("La tanière", [("Héros", 0), ("Ogre", 60)])
