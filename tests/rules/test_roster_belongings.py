"""A spreadsheet holds a whole character: what they own, who plays them, and their state."""

import csv
import datetime
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.test_roster import refusal, warnings, xlsx
from sarkad import LANGUAGES, SarkadError, arena, d100, speaking
from sarkad.files.roster import export_csv, export_xlsx, parse_roster, summary
from sarkad_book.commands.cli import main

NOTES = '=Gauchère, dite "la Rousse";\n\n- doit 3 pièces'
AUDE = d100.Fighter(
    "Aude",
    0,
    max_health=40,
    conditions={"dead"},
    energy=9,
    weapon=d100.Weapon(name="Épée longue", kind="sword", attack=12, durability=0),
    spare_weapons=(d100.Weapon(name="Arc", attack=9, range=30, durability=3, max_durability=8),),
    projectile=d100.Projectile(name="Flèche", attack=4),
    spare_projectiles=(d100.Projectile(name="Caillou", attack=1, range=5),),
    spells=(d100.Spell("Feu", 15), d100.Spell("Givre", 8)),
    extra=True,
    player="Léa",
    notes=NOTES,
)
TOR = arena.Fighter(
    "Tor",
    70,
    max_health=90,
    strength=60,
    weapon=10,
    weapon_name="Hache",
    spare_weapons=(arena.Weapon("Dague", 3),),
    spells=(arena.Spell("Feu", 20), arena.Spell("Rage", stat="strength", amount=10)),
    experience=12_500,
    copper=35,
    player="Sam",
)
# Each column's French heading, its English one, and its cell.
TYPED = {
    AUDE: [
        ("Nom", "Name", "Aude"),
        ("Joueur", "Played by", "Léa"),
        ("PV", "HP", "0/40"),
        ("État", "Status", "Morte"),
        ("PE", "Energy", "9"),
        ("Arme", "Weapon 1", "Épée longue"),
        ("Attaque de l'arme", "Weapon 1 attack", "12"),
        ("Résistance de l'arme", "Weapon durability", "cassée"),
        ("Arme 4", "Weapon #20", "Arc"),
        ("Attaque de l’arme 4", "Weapon 20 attack", "9"),
        ("Portée de l'arme 4", "Range 20", "30 m"),
        ("Résistance arme4", "Durability of weapon 20", "3/8"),
        ("Projectile", "Projectile", "Flèche (4)"),
        ("Projectile 2", "Second projectile", "Caillou"),
        ("Attaque du projectile 2", "Projectile 2 attack", "1"),
        ("Portée du projectile 2", "Throwing range 2", "5"),
        ("Sort", "Spell", "Feu"),
        ("Dégâts du sort", "Spell damage", "15"),
        ("Sort n° 2", "2nd spell", "Givre"),
        ("Dégâts", "Damage", "8"),
        ("Figurant", "Extra", "x"),
        ("Notes", "Comments", NOTES),
    ],
    TOR: [
        ("Nom du joueur", "Player", "Sam"),
        ("Personnage", "Character", "Tor"),
        ("PV", "Health", "70/90"),
        ("Force", "Strength", "60"),
        ("Arme", "Main weapon", "Hache"),
        ("Force de l'arme", "Weapon strength", "10"),
        ("Arme secondaire", "Weapon II", "Dague"),
        ("Attaque de l'arme 2", "Weapon 2 strength", "3"),
        ("Sort", "Spell", "Feu (20 dégâts)"),
        ("Sort 2", "Spell 2", "Rage"),
        ("Carac. du sort 2", "Spell 2 stat", "FOR"),
        ("Bonus du sort 2", "Spell 2 amount", "+10"),
        ("XP", "Experience", "12 500"),
        ("Pièces", "Copper", "35 pc"),
        ("État", "State", "en forme"),
    ],
}


def delimited(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


FORMS = {
    "csv": lambda rows: delimited(rows, ";").encode("cp1252"),
    "pasted": lambda rows: delimited(rows, "\t"),
    "xlsx": xlsx,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("lang", [0, 1], ids=["fr", "en"])
@pytest.mark.parametrize("character", TYPED, ids=lambda each: each.name)
def test_a_character_as_a_group_types_them(character, lang, turned, form):
    rows = [(column[lang], column[2]) for column in TYPED[character]]
    data = FORMS[form](rows if turned else list(zip(*rows, strict=True)))
    assert parse_roster(data).fighters == [character]
    assert not [each for each in warnings(data) if "ignored" in each]


FIRE, RAGE = {"name": "Feu", "damage": 12}, {"name": "Rage", "stat": "strength", "amount": 5}
SWORD = {"name": "Épée", "kind": "sword"}


@pytest.mark.parametrize(
    ("headings", "cells", "expected", "said"),
    [
        ("PE;Arme", "1;épée", {"energy": 1, "weapon": {"kind": "sword"}}, ""),
        ("Force;Arme", "1;10", {"strength": 1, "weapon": 10}, ""),
        ("FOR;Arme", "1;Hache (9)", {"strength": 1, "weapon": 9, "weapon_name": "Hache"}, "9 was"),
        ("Projectile", "4", {"projectile": {"attack": 4}}, ""),
        ("Arme;Arme 2", "Épée;-", {"weapon": SWORD}, ""),
        ("Arme;Arme 2", "aucune;Épée", {"spare_weapons": [SWORD]}, ""),
        (
            "Armes",
            "Épée (12), Arc (9)",
            {
                "weapon": SWORD | {"attack": 12},
                "spare_weapons": [{"name": "Arc", "kind": "weapon", "attack": 9}],
            },
            "12 was read",
        ),
        (
            "FOR;Sorts",
            "1;Feu : 12, Rage (+5 force)",
            {"strength": 1, "spells": [FIRE, RAGE]},
            "12 was read",
        ),
        ("Sort 3;Dégâts 3", "Feu;12", {"spells": [FIRE]}, "was read as “Spell 3 damage”"),
        (
            "Sort",
            "Mur de feu, niveau 2",
            {"spells": [{"name": "Mur de feu, niveau 2"}]},
            "as a name",
        ),
        ("Sort", "3", {}, "“3” was ignored"),
        ("Sort;Dégâts du sort", "aucun;0", {}, ""),
        ("Dégâts du sort", "7", {"spells": [{"name": "Sort", "damage": 7}]}, "has no name"),
        ("FOR;Note;Notes", "1;14;vif", {"strength": 1, "grade": 14, "notes": "vif"}, ""),
        ("Notes;Remarques", "a;b", {"notes": "a"}, "Column D (Remarques)"),
        ("Joueur;Figurant;Notes", "-;non;n/a", {}, ""),
        ("État", "blessé", {}, "“blessé” was ignored"),
        ("PE;XP", "1;30", {"energy": 1}, "(XP) belongs to the other game (The Arena)"),
        ("Jouer", "Léa", {}, "Did you mean “Player”?"),
    ],
)
def test_cells(headings, cells, expected, said):
    data = f"Nom;PV;{headings}\nA;5;{cells}"
    assert parse_roster(data).sheets == [{"name": "A", "health": 5, **expected}]
    told = " ".join(warnings(data))
    assert said in told and bool(said) == bool(told)


@pytest.mark.parametrize(
    ("headings", "cells", "state"),
    [
        ("PE;État", "1;dans le coma", "coma"),
        ("PE;Conditions", "1;Inconscient(e)", "unconscious"),
        ("PE;État", "1;Mort.", "dead"),
        ("PE;État", "1;KO", "unconscious"),
        ("PE;État", "1;", "coma"),
        ("PE;Figurant", "1;oui", "unconscious"),
        ("FOR;État", "1;K.-O.", "ko"),
        ("FOR;État", "1;", "ko"),
    ],
)
def test_a_state(headings, cells, state):
    (sheet,) = parse_roster(f"Nom;PV;PV max;{headings}\nA;0;9;{cells}").sheets
    assert (sheet["health"], sheet["max_health"], sheet["conditions"]) == (0, 9, [state])


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Nom;PV\nA;0", "column B (PV): at 0 health, give the maximum"),
        ("Nom;PV;État\nA;5;mort", "column C (État): “dead” goes with 0 health"),
        ("Nom;PV;État\nA;0/5;mort, coma", "column C (État): another cell"),
        ("Nom;PV;FOR;XP\nA;5;1;beaucoup", "column D (XP): expected a whole number"),
        ("Nom;PV;Arme 2;Attaque de l'arme 2\nA;5;Arc;9x", "column D (Attaque de l'arme 2)"),
        ("Nom;PV;Résistance de l'arme 2\nA;5;9/3", "9 is above the maximum, 3"),
        ("Nom;PV;Sort;Sort 2\nA;5;Feu;Feu", "Row 2, spells: “Feu” is given twice"),
        ("Nom;PV;FOR;Sort;Bonus du sort\nA;5;1;Rage;5", "column E (Bonus du sort): a spell has"),
        ("Nom;PV;FOR;Sort;Stat du sort\nA;5;1;Rage;vitesse", "“vitesse” is unknown"),
        ("Nom;PV;Arme 2;Weapon 2\nA;5;a;b", "mean the same thing"),
    ],
)
def test_refusals(data, expected):
    assert expected in refusal(data)


def test_the_player_names_the_character_only_when_nothing_else_does():
    assert parse_roster("Joueur;PV\nLéa;4").sheets == [{"name": "Léa", "health": 4}]
    for data in ("Joueur;PJ;PV\nLéa;Aude;4", ";Aude\nJoueur;Léa\nPV;4"):
        assert parse_roster(data).sheets == [{"name": "Aude", "health": 4, "player": "Léa"}]


def test_notes_make_no_character_and_may_be_a_date():
    rows = [
        ["Nom", "PV", "Notes"],
        ["Héros", None, "à revoir"],
        ["A", 4, datetime.date(2024, 1, 2)],
    ]
    assert parse_roster(xlsx(rows)).sheets == [{"name": "A", "health": 4, "notes": "2024-01-02"}]


PIECES = [*"=+-@'\",;|() a7é", "#N/A", "_x0041_", "n/a", "aucune", "épée", "Nom", "PV", "(12)"]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=4).map("".join).map(str.strip)


def several(things, **more):
    return st.lists(things, max_size=3, **more).map(tuple)


TEXT, NUMBER = texts(PIECES), st.sampled_from([0, 1, 20, 9999])
NAME, MAYBE = TEXT.filter(bool), st.none() | NUMBER
WEAR = {"defence": NUMBER, "durability": MAYBE, "max_durability": MAYBE}
ITEM = st.none() | st.builds(d100.Item, **WEAR)
KINDS = st.sampled_from(["weapon", "sword", "object"])
WEAPON = st.builds(d100.Weapon, name=TEXT, kind=KINDS, attack=NUMBER, range=MAYBE, **WEAR)
PROJECTILE = st.builds(d100.Projectile, name=TEXT, attack=NUMBER, range=MAYBE)
STATS = st.sampled_from(["strength", "endurance", "dexterity"])
BOOST = st.builds(arena.Spell, NAME, stat=STATS, amount=NUMBER)
SHARED = {
    "name": NAME,
    "side": NAME,
    "health": st.sampled_from([1, 40]),
    "max_health": st.sampled_from([40, 90]),
    "speed": NUMBER,
    "player": TEXT,
    "notes": texts([*PIECES, "\n", "\t", "\nNom;PV\nA;1\n", "\nName\tHP\nA\t1\n"]),
}
CHARACTERS = {
    "sarkad": st.builds(
        d100.Fighter,
        energy=st.sampled_from([0, 9]),
        max_energy=st.sampled_from([9, 12]),
        weapon=st.none() | WEAPON,
        spare_weapons=several(WEAPON),
        projectile=st.none() | PROJECTILE,
        spare_projectiles=several(PROJECTILE),
        spells=several(st.builds(d100.Spell, NAME, NUMBER), unique_by=lambda each: each.name),
        shield=ITEM,
        armour=st.builds(d100.Armour, head=ITEM, legs=ITEM),
        extra=st.booleans(),
        **SHARED,
    ),
    "arena": st.builds(
        arena.Fighter,
        weapon=NUMBER,
        weapon_name=TEXT,
        spare_weapons=several(st.builds(arena.Weapon, TEXT, NUMBER)),
        spells=several(BOOST | st.builds(arena.Spell, NAME, NUMBER), unique_by=lambda s: s.name),
        grade=st.sampled_from([None, 0, 6.5]),
        experience=st.integers(0, 999_999_999),
        copper=NUMBER,
        **SHARED,
    ),
}
STATES = {"sarkad": ["coma", "unconscious", "dead"], "arena": ["ko"]}


@st.composite
def characters(draw, system):
    character = draw(CHARACTERS[system])
    state = draw(st.none() | st.sampled_from(STATES[system]))
    return replace(character, health=0, conditions={state}) if state else character


@pytest.mark.slow
@pytest.mark.parametrize("system", CHARACTERS)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(data=st.data())
def test_whole_characters_come_back(system, data):
    cast = data.draw(st.lists(characters(system), min_size=1, max_size=4))
    stored = [replace(each, character=f"id{n}") for n, each in enumerate(cast)]
    for lang in LANGUAGES:
        with speaking(lang):
            text, workbook = export_csv(stored, system), export_xlsx(stored, system)
        separator = ";" if lang == "fr" else ","
        rows = [*csv.reader(io.StringIO(text.decode("utf-8-sig")), delimiter=separator)]
        for file in (text, workbook, delimited(rows, "\t")):
            roster = parse_roster(file)
            assert (roster.system, roster.fighters) == (system, cast)


def test_an_export_has_the_headings_that_a_group_would_write():
    with speaking("fr"):
        headings = export_csv([TOR], "arena").decode("utf-8-sig").splitlines()[0].split(";")
    assert {"Joueur", "Notes", "XP", "Pièces", "Arme", "Arme 2", "Sort", "Dégâts du sort"} < {
        *headings
    }


def test_the_command_prints_them(tmp_path, capsys):
    def run(character, system, *options):
        (path := tmp_path / "band.csv").write_bytes(export_csv([character], system))
        assert main(["roster", str(path), "--lang", "en", *options]) == 0
        return capsys.readouterr()

    lines = run(AUDE, "sarkad").out.splitlines()
    for line in ("Health 0", "State dead", "Weapon Épée longue", "Weapon 2 range 30", "Extra yes"):
        assert f"    {line}" in lines
    assert lines[-1] == "        - doit 3 pièces"
    assert "Spell 2 stat strength\n    Spell 2 bonus 10\n    XP 12500\n" in run(TOR, "arena").out
    out, err = run(AUDE, "sarkad", "--format", "json")
    (sheet,) = json.loads(out)["fighters"]
    assert (sheet["notes"], sheet["spells"][1]) == (NOTES, {"name": "Givre", "damage": 8})
    assert "Aude (dead) cannot fight" in err


def test_a_roster_with_nothing_new_prints_as_it_did_in_release_1():
    roster = parse_roster("name;weapon;conditions;health;initiative\nA;sword;bound;4;50")
    with speaking("en"):
        lines = [each.strip() for each in summary(roster).splitlines()[3:]]
    assert lines == ["Health 4", "Bound", "Initiative die 50", "Kind of weapon sword"]


def test_no_fight_takes_one_who_is_down():
    cast = parse_roster("Nom;PV\nBran;5\nAude;0/40").fighters
    with pytest.raises(SarkadError, match="Aude"):
        d100.start(cast)
