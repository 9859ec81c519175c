"""What things inflict, heal and cost, in a roster's spreadsheets and in a world's."""

import random
from dataclasses import replace

import pytest

from houses import MEND, RICH, VENOM, WARD, coated, equipped
from rules.test_roster import xlsx
from rules.test_roster_figures import ods
from rules.test_world import figures, rows, said, write
from sarkad import arena, d100, samples
from sarkad.campaign import repaired, rested
from sarkad.campaign.carryover import carried, with_carried
from sarkad.core.catalogue import speaking
from sarkad.core.house import NO_HOUSE
from sarkad.data import columns
from sarkad.files.roster import export_csv, export_xlsx, parse_roster
from sarkad.files.roster.updates.merging import edited, overwritten
from sarkad.files.roster.wording import all_remarks
from sarkad.files.world import read_world
from sarkad.text import things

DAGGER = d100.Weapon(name="Dague", attack=6, inflicts="poisoned")
WITCH = d100.Fighter("Ysa", 30, energy=10, weapon=DAGGER, spells=(VENOM, MEND, WARD))
TABLE = (
    "Nom;PV;Énergie;Arme;Inflige;Sort;Coût;Dégâts;Effet;"
    "Sort 2;Soin;Énergie;Sort 3;Coût;État infligé\n"
    "Ysa;30;10;Dague 6;Empoisonné;Venom;2;9;poisoned;Mend;12 PV;3 PE;Ward;1;protege"
)
SPELLS = "Sort;Dégâts;Soin;Énergie;Inflige\nVenom;9;;2;Empoisonné\nMend;;12;3;\nWard;;;1;Warded\n"


def one(data, house=RICH, **more):
    file = parse_roster(data, house=house, **more)
    with speaking("en"):
        return file.fighters[0], "\n".join(all_remarks(file))


@pytest.fixture
def read(tmp_path_factory):
    def reading(files, house=RICH, games=("sarkad", "arena")):
        return read_world(write(tmp_path_factory.mktemp("world"), files), games, house)

    return reading


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        lambda: xlsx(rows(TABLE)),
        lambda: ods(rows(TABLE)),
        "Name,HP,Energy,Weapon,Spells\nYsa,30,10,Dague (attack 6; inflicts Poisoned),"
        '"Venom (9 damage, costs 2, poisoned), '
        'Mend (heals 12 HP, 3 EP), Ward (cost: 1, effect: warded)"',
        "Nom : Ysa\nPV : 30\nÉnergie : 10\nArme : Dague\n - Attaque : 6\n - Inflige : empoisonné\n"
        "Sort : Venom\n - Dégâts : 9\n - Coût : 2\n - Effet : empoisonné\n"
        "Sort : Mend\nSoin : 12\nÉnergie : 3\nSort : Ward, coût : 1, effet : Protégé",
    ],
)
def test_a_sheet_is_read_in_every_form(data):
    fighter, remarks = one(data() if callable(data) else data)
    assert fighter == WITCH
    assert "not read" not in remarks


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("EMPOISONNEE", "poisoned"),
        ("Dazed", "dazed"),
        ("a terre", "grounded"),
        ("Désarmé", "disarmed"),
        ("aucun", ""),
    ],
)
def test_a_condition_is_named_as_people_type_it(text, key):
    fighter, _remarks = one(f"Nom;PV;Projectile;Inflige\nA;9;Dard 2;{text}")
    assert fighter.projectile.inflicts == key


def test_an_unknown_condition_is_named_with_its_row_and_the_nearest():
    fighter, remarks = one("Nom;PV;Arme;Inflige\nA;9;Dague 6;empoisoné")
    assert fighter.weapon == replace(DAGGER, inflicts="")
    assert (
        "Row 2, column D (Inflige): “empoisoné” is unknown. Did you mean “Empoisonné”?" in remarks
    )


@pytest.mark.parametrize("cost", ["150", "5 po", "5 €", "1d6", "#REF!", "-2"])
def test_a_price_is_no_cost_and_refuses_nothing(cost):
    fighter, remarks = one(f"Nom;PV;Sort;Coût\nA;9;Feu 9;{cost}")
    assert fighter.spells == (d100.Spell("Feu", 9),)
    assert "Coût" in remarks


@pytest.mark.parametrize(
    "data",
    [
        "Nom;PV;Sort;Énergie\nA;9;Feu 9;12",
        "Nom : A\nPV : 9\nSort : Feu 9 | Énergie : 12",
        "Nom;PV;Énergie;Sort;Mana\nA;9;12;Feu 9;20",
    ],
)
def test_a_characters_energy_is_no_cost(data):
    fighter, _remarks = one(data)
    assert (fighter.energy, fighter.spells) == (12, (d100.Spell("Feu", 9),))


def test_a_book_with_no_house_rules_reads_free_text_as_before():
    fighter, remarks = one("Nom;PV;Arme;Effet;Sort\nA;9;Dague 6;à terre;Soin (12)", NO_HOUSE)
    assert (fighter.weapon.inflicts, fighter.spells) == ("", (d100.Spell("Soin", 12),))
    assert "(Effet) is unknown and was ignored" in remarks


def test_dice_after_an_effects_column_refuse_nothing():
    fighter, remarks = one("Nom;PV;Sort;Inflige;Dégâts\nA;9;Feu;brûlure;1d6", NO_HOUSE)
    assert fighter.spells == (d100.Spell("Feu"),)
    assert "1d6" in remarks


def test_healing_beside_damage_is_reported():
    fighter, remarks = one("Nom;PV;Sort;Dégâts;Soin\nA;9;Drain;5;3")
    assert fighter.spells == (d100.Spell("Drain", 5),)
    assert "not read: A — Row 2, column E (Soin)" in remarks


def test_the_arena_takes_healing_and_names_the_rest():
    fighter, remarks = one("Nom;PV;Force;Sort;Soin;Coût;Inflige\nA;9;5;Baume;12;3;à terre")
    assert fighter.spells == (arena.Spell("Baume", heal=12),)
    assert "(Coût) belongs to the other game" in remarks
    assert "(Inflige) belongs to the other game" in remarks


@pytest.mark.parametrize("lang", ["fr", "en"])
@pytest.mark.parametrize("export", [export_csv, export_xlsx])
@pytest.mark.parametrize("house", [RICH, NO_HOUSE])
def test_an_export_comes_back_whole_in_any_book(lang, export, house):
    chance = random.Random(1)
    cast = [equipped(each, RICH, chance) for each in samples.SARKAD_SAMPLES]
    cast.append(replace(WITCH, spare_weapons=(replace(DAGGER, inflicts="disarmed"),)))
    healer = arena.Fighter("Tor", 9, spells=(arena.Spell("Soin (3, 2 PE)", heal=4),))
    for fighters, system in ((cast, "sarkad"), ([healer], "arena")):
        with speaking(lang):
            data = export(fighters, system, house=RICH)
        assert parse_roster(data, system, house=house).fighters == fighters


def test_only_a_house_books_template_has_empty_columns_for_them():
    with speaking("en"):
        assert b"Spell healing,Spell energy cost" in export_csv([], "sarkad", house=RICH)
        assert b"inflicts" not in export_csv([], "sarkad")
        assert b"inflicts" not in export_csv(samples.SARKAD_SAMPLES, "sarkad", house=RICH)


def updated(character, data):
    file = parse_roster(data, house=RICH)
    return overwritten(character, file.sheets[0], file.columns[0])


def test_an_update_keeps_what_it_has_no_column_for():
    data = "Nom;PV;Arme;Sorts\nYsa;30;Dague 7;Venom 10, Mend, Ward"
    spells = replace(VENOM, damage=10), MEND, WARD
    assert updated(WITCH, data) == replace(WITCH, weapon=replace(DAGGER, attack=7), spells=spells)
    assert updated(WITCH, "Nom;PV;Inflige\nYsa;30;") == WITCH
    assert not updated(WITCH, "Nom;PV;Arme;Inflige\nYsa;30;Dague 6;").weapon.inflicts


def test_an_update_may_turn_healing_into_damage():
    healer = replace(WITCH, spells=(MEND,))
    after = updated(healer, "Nom;PV;Sort\nYsa;30;Mend 4")
    assert after.spells == (d100.Spell("Mend", 4, energy=3),)


def test_an_older_export_leaves_what_was_added_since():
    before = replace(WITCH, character="id", spells=(d100.Spell("Mend", 5),))
    before = coated(before, "")
    now = replace(coated(before), spells=(MEND,))
    file = parse_roster(export_csv([before], "sarkad").replace(b"Mend;5", b"Mend;7"))
    kept, overruled, _written = edited(now, file.origins[0], file.sheets[0], file.columns[0])
    assert (kept, overruled.weapon, overruled.spells[0].damage) == (now, DAGGER, 7)


def test_a_fight_rest_and_repairs_tell_a_coated_weapon_from_its_twin():
    plain = replace(DAGGER, inflicts="", durability=5)
    armed = replace(WITCH, weapon=plain, spare_weapons=(replace(plain, inflicts="poisoned"),))
    after = repaired(rested(with_carried(armed, carried(armed.drawing("weapon", 0)))))
    assert (after.weapon.inflicts, after.spells) == ("poisoned", WITCH.spells)


def test_a_condition_alone_makes_no_weapon():
    assert columns.nest({"weapon_inflicts": "poisoned"}) == {}


def test_what_a_spell_does_in_words():
    with speaking("en"):
        assert things.does(VENOM, RICH) == "damage 9, inflicts Poisoned, costs 2 energy"
        assert things.does(WARD) == "inflicts warded, costs 1 energy"
    assert things.used("charge", WITCH, house=RICH) == ["Dague"]


# ---- The world


def test_a_worlds_things_have_them_and_give_them_to_those_who_name_them(read):
    creature = "Nom;PV;Énergie;Arme;Sorts\nYsa;30;10;Dague;Venom, Mend, Ward"
    reading = read(
        {"a.csv": SPELLS, "b.csv": "Arme;Attaque;État\nDague;6;poisoned", "c.csv": creature}
    )
    assert figures(reading)["Ysa"] == WITCH == one(creature, world=reading.world)[0]
    fighter, _remarks = one("Nom;PV;Sort;Coût\nA;9;Mend (15);0", world=reading.world)
    assert fighter.spells == (d100.Spell("Mend", heal=15),)


def test_the_arenas_world_takes_healing_and_names_the_rest(read):
    reading = read(SPELLS)
    spells = {"Venom": arena.Spell("Venom", 9), "Mend": arena.Spell("Mend", heal=12)}
    assert figures(reading, "arena") == spells
    assert [each.count("the Arena has no energy") for each in said(reading.remarks)] == [1, 1]


@pytest.mark.parametrize(
    "data",
    [
        "Sort;Dégâts;Inflige\nVenin;9;poisonned",
        "Sort;Dégâts;Effet\nVenin;9;poisonned",
        "Nom;PV;Sort\nAraignée;9;Venin (9, inflige poisonned)",
    ],
)
def test_an_unknown_condition_is_a_problem_in_a_world(read, data):
    (problem,) = said(read(data).problems)
    assert "row 2, column C" in problem
    assert "Did you mean “poisoned”?" in problem


@pytest.mark.parametrize(
    ("data", "house", "energy"),
    [
        ("Sort;Dégâts;Coût\nFeu;9;3", RICH, 3),
        ("Sort;Dégâts;Coût\nFeu;9;150", RICH, 0),
        ("Sort;Dégâts;Coût\nFeu;9;3 po", RICH, 0),
        ("Sort;Dégâts;Coût\nFeu;9;3", NO_HOUSE, 0),
        ("Sort;Dégâts;Coût\nFeu;9;3 PE", NO_HOUSE, 3),
        ("Sort;Dégâts;Coût;Prix\nFeu;9;3;20", NO_HOUSE, 3),
        ("Sort;Dégâts;Coût;Énergie\nFeu;9;20;3", RICH, 3),
    ],
)
def test_a_worlds_cost_is_told_from_its_price(read, data, house, energy):
    assert figures(read(data, house))["Feu"] == d100.Spell("Feu", 9, energy=energy)


@pytest.mark.parametrize("house", [RICH, NO_HOUSE])
def test_a_sentence_under_effect_stays_text(read, house):
    reading = read("Sort;Dégâts;Effet\nFeu;9;Brûle sa cible.\nVenin;9;Empoisonné", house)
    assert figures(reading)["Venin"].inflicts == ("poisoned" if house else "")
    assert reading.world.find("sarkad", "spell", "Feu").details[0].text == "Brûle sa cible."


def test_spells_under_titles_in_a_post_stay_apart(read):
    post = (
        "[b]Mend[/b]\nSoin : 12\nÉnergie : 3\n\n[b]Ward[/b]\nEffet : protégé\nÉnergie : 1\n\n"
        "[b]Venom[/b]\nDégâts : 9\nÉnergie : 2\nInflige : empoisonné\n"
    )
    assert figures(read({"sorts.txt": post})) == {"Mend": MEND, "Ward": WARD, "Venom": VENOM}
