"""A book's world, from spreadsheets as their authors lay them out."""

import os
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font

from rules.test_roster import xlsx
from rules.test_roster_figures import ods, ods_cell, ods_of
from sarkad import arena, d100, samples
from sarkad.core.catalogue import speaking
from sarkad.d100 import Armour, Item, Projectile, Weapon
from sarkad.files.roster import export_csv
from sarkad.files.world import read_world
from sarkad.world import KINDS, Detail
from sarkad_widgets import settings

BOOK = Path(__file__).parents[2] / "book"
BOTH = ("sarkad", "arena")
ARMS = "Arme;Attaque;Défense;Résistance;Prix\nHallebarde;14;3;12;60\n"
GUARDS = "Nom;PV;Attaque;Arme\nGarde;35;17;Hallebarde\n"
HALBERD = Weapon(name="Hallebarde", attack=14, defence=3, durability=12)
GUARD = d100.Fighter("Garde", 35, attack=17, weapon=HALBERD)


def write(folder, files):
    for name, data in ({"a.csv": files} if isinstance(files, str) else files).items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


@pytest.fixture
def read(tmp_path_factory):
    def reading(files, games=BOTH):
        return read_world(write(tmp_path_factory.mktemp("world"), files), games)

    return reading


def rows(text):
    return [line.split(";") for line in text.splitlines()]


def said(errors):
    return [error.explain("en") for error in errors]


def places(errors):
    return [text.partition(": ")[0] for text in said(errors)]


def figures(reading, game="sarkad"):
    assert said(reading.problems) == []
    return {each.name: each.figures for each in reading.world.listings if each.game == game}


def titled(title):
    return lambda sheet: setattr(sheet, "title", title)


BESIDE = (
    "Arme;Attaque;Défense;Résistance;Prix;;Nom;PV;Attaque;Arme\n"
    "Hallebarde;14;3;12;60;;Garde;35;17;Hallebarde\n"
)
LAYOUTS = {
    "two files": {"armes.csv": ARMS, "bestiaire.csv": GUARDS},
    "creatures first": {"a/gardes.csv": GUARDS, "z/b/c.CSV": ARMS.encode("cp1252")},
    "stacked": ARMS + GUARDS,
    "stacked under titles": f"Bestiaire v2\n{GUARDS}\nArmes 2024\n{ARMS}",
    "side by side": BESIDE,
    "side by side, touching": BESIDE.replace(";;", ";"),
    "side by side, staggered": "Nom;PV;Attaque;Arme\nGarde;35;17;Hallebarde;;Armes\n"
    ";;;;;Nom;Attaque;Défense;Résistance;Prix\n;;;;;Hallebarde;14;3;12;60",
    "printed side by side": BESIDE.replace(";;", " " * 8),
    "in columns": "Arme;Hallebarde\nAttaque;14\nDéfense;3\nRésistance;12\nPrix;60\n\n"
    "Nom;Garde\nPV;35\nAttaque;17\nArme;Hallebarde",
    "tabs in UTF-16": {"a.txt": (ARMS + GUARDS).replace(";", "\t").encode("utf-16")},
    "English": "Weapon,Attack,Defence,Durability,Prix\nHallebarde,14,3,12,60\n"
    "Name,HP,Attack,Weapon\nGarde,35,17,Hallebarde",
    "dashes under the headings": ARMS.replace("\n", "\n;-;-;-;-\n", 1) + GUARDS,
    "two sheets": {"a.xlsx": xlsx(rows(GUARDS), rows(ARMS))},
    "ods": {"a.ods": ods(rows(BESIDE))},
    "Markdown": {
        "a.md": "## Armes\n\n|Nom|Attaque|Défense|Résistance|Prix|\n|---|---|---|---|---|\n"
        "|**Hallebarde**|14|3|12|60|\n\n|Nom|PV|Attaque|Arme|\n|---|---|---|---|\n"
        "|Garde|35|17|Hallebarde|"
    },
    "posts": {
        "a.txt": "[b]Garde[/b]\nPV : 35\nAttaque : 17\nArme : Hallebarde",
        "b.txt": "Arme : Hallebarde\nAttaque : 14\nDéfense : 3\nRésistance : 12\nPrix : 60",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_guard_has_his_halberd_in_any_layout(read, layout):
    reading = read(LAYOUTS[layout])
    assert figures(reading) == {"Garde": GUARD, "Hallebarde": HALBERD}
    guard, halberd = reading.world.listings
    assert (guard.carries, guard.details) == ((("weapon", "Hallebarde"),), ())
    assert halberd.details == (Detail("Prix", "60"),)
    assert said(reading.remarks) == []


@pytest.mark.parametrize(
    "text",
    [
        "Nom;;PV;Attaque;Arme\nGarde;;35;17;Hallebarde",
        "Nom;PV;;Attaque;Arme\nGarde;35;;17;Hallebarde",
        "Nom;PV;Attaque;;Arme;Défense de l'arme\nGarde;35;17;;Hallebarde;3",
        "Arme;Attaque;Nom;PV\nHallebarde;17;Garde;35",
        "Nom;PV;Attaque;Arme;\n;;;Nom;Défense\nGarde;35;17;Hallebarde;3",
    ],
)
def test_a_creatures_own_columns_are_not_a_table_of_weapons(read, text):
    assert figures(read({"a.csv": ARMS, "b.csv": text})) == {"Garde": GUARD, "Hallebarde": HALBERD}


def test_a_hidden_column_does_not_part_a_table(read):
    def hide(sheet):
        sheet.column_dimensions["C"].hidden = True

    sheet = xlsx(rows("Nom;PV;Secret;Arme;Attaque\nGarde;35;x;Hallebarde;17"), edit=hide)
    assert figures(read({"a.csv": ARMS, "b.xlsx": sheet}))["Garde"] == GUARD


HEAD, PLATE = Item(defence=2, durability=6), Item(defence=5, durability=6)


@pytest.mark.parametrize(
    ("text", "kind", "thing"),
    [
        ("Arme;Attaque;Portée\nX;8;30 m", "weapon", Weapon(name="X", attack=8, range=30)),
        ("Arme;Type;Dégâts\nX;épée;8", "weapon", Weapon(name="X", attack=8, kind="sword")),
        (
            "Projectile;Attaque;Portée\nX;9;12",
            "projectile",
            Projectile(name="X", attack=9, range=12),
        ),
        ("Armes à distance;Attaque\nX;8", "weapon", Weapon(name="X", attack=8)),
        ("Bouclier;Défense;Résistance\nX;2;6", "shield", HEAD),
        ("Shield,Shield defence,Durability\nX,2,6", "shield", HEAD),
        ("Armure;Emplacement;Défense;Résistance\nX;Tête;2;6", "armour", Armour(head=HEAD)),
        ("Armour;Slot;DEF;RES\nX;body and arms;5;6", "armour", Armour(body=PLATE, arms=PLATE)),
        ("Armure;Tête;Corps;Bras;Résistance\nX;2;5;0;6", "armour", Armour(head=HEAD, body=PLATE)),
        ("Sort;Dégâts\nX;12", "spell", d100.Spell("X", 12)),
        ("Sort;Description\nX;Une lueur", "spell", d100.Spell("X")),
        ("Arme;Force\nX;12", "weapon", arena.Weapon("X", 12)),
        ("Sort;Caractéristique;Bonus\nX;Force;+9", "spell", arena.Spell("X", 0, "strength", 9)),
    ],
)
def test_headings_tell_the_kind_and_the_game(read, text, kind, thing):
    reading = read(text)
    game = "arena" if isinstance(thing, arena.Weapon | arena.Spell) else "sarkad"
    assert said((*reading.problems, *reading.remarks)) == []
    assert reading.world.find(game, kind, "x").figures == thing


def test_a_name_tells_a_sword_and_a_helmet_and_keeps_its_digits(read):
    found = figures(read("Arme;Attaque\nÉpée +1;11\nArmure;Défense\nCasque à cornes;2"))
    assert found["Épée +1"] == Weapon(name="Épée +1", kind="sword", attack=11)
    assert found["Casque à cornes"] == Armour(head=Item(defence=2))


@pytest.mark.parametrize(
    "files",
    [
        {"02-boucliers.csv": "Nom;Défense\nÉcu;4"},
        {"shields/nord.csv": "Nom;Défense\nÉcu;4"},
        {"armes.csv": "Liste des boucliers\nNom;Défense\nÉcu;4"},
        {"armes.csv": "Nom;Défense\nBoucliers\nÉcu;4"},
        {"armes.csv": "Objet;Type;Attaque;Défense\nÉcu;Bouclier;;4"},
        {"armes.xlsx": xlsx(rows("Nom;Défense\nÉcu;4"), edit=titled("Boucliers"))},
    ],
)
def test_under_a_plain_name_the_nearest_title_or_a_type_tells_the_kind(read, files):
    assert figures(read(files)) == {"Écu": Item(defence=4)}


@pytest.mark.parametrize(
    "text", ["Nom;Défense\nÉcu;4", "Nom;Attaque;Arme\nGarde;17;Pique", "PV;Arme\n3;Pique", "a;b"]
)
def test_a_table_that_could_be_anything_is_told_what_to_write(read, text):
    reading = read(text)
    (problem,) = said(reading.problems)
    assert problem.startswith("world/a.csv, row 1: ")
    assert "“Health”" in problem and "shield" in problem and not reading.world


def test_a_table_goes_to_each_game_that_it_suits_and_the_book_has(read):
    text = ARMS + "Sort;Dégâts\nFeu;9\nArme;Force\nTrident;12\nNom;PV;Arme\nRat;3;\nG;9;Hallebarde"
    both, alone = read(text), read(text, ["sarkad"])
    assert {*figures(both, "arena")} == {"Feu", "Trident", "Rat"}
    assert {*figures(both)} == {"Feu", "Hallebarde", "Rat", "G"}
    assert (figures(alone), figures(alone, "arena")) == (figures(both), {})
    assert places(alone.remarks) == ["world/a.csv, row 5"]


def test_an_unknown_armour_does_not_send_its_wearer_to_the_arena(read):
    reading = read("Nom;PV;Armure\nGarde;35;Cotte")
    assert (places(reading.problems), reading.world.listings) == (
        ["world/a.csv, row 2, column C (Armure)"],
        (),
    )


def test_other_columns_are_text_and_notes_are_not_a_secret_on_the_sheet(read):
    heads = "Nom;PV;Attaque;Niveau;Notes;XP;Description (en);Nom (en);Rang\n"
    (wolf,) = read(heads + 'Loup;10;3;2;"<b>{x}</b>\n$a$";30;Bites;Wolf;-').world.listings
    assert wolf.figures == d100.Fighter("Loup", 10, attack=3)
    assert wolf.details == (
        Detail("Niveau", "2"),
        Detail("Notes", "<b>{x}</b>\n$a$"),
        Detail("XP", "30"),
        Detail("Description", "Bites", "en"),
        Detail("Nom", "Wolf", "en"),
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Arme;Défense;Ataque\nPique;1;3", "Attack"),
        ("Arme;Attaque;Portée (cases)\nArc;1;3", "Range"),
        ("Nom;PV;Défense (mêlée)\nLoup;9;3", "Base defence"),
        ("Nom;PV;Vitese;Attaque\nLoup;9;3;1", "Speed"),
        ("Nom;PV;Dégâts;Attaque\nLoup;9;3;1", "Weapon attack"),
    ],
)
def test_figures_under_a_near_miss_do_not_become_text(read, text, meant):
    reading = read(text)
    (problem,) = said(reading.problems)
    assert "row 1, column C" in problem and f"Did you mean “{meant}”?" in problem
    assert not reading.world


def test_a_heading_that_starts_as_a_missing_one_is_a_remark(read):
    reading = read("Nom;PV;Attaque;Attaque spéciale;Vitesse de nage\nLoup;9;3;4;5")
    assert len(reading.world.listings[0].details) == 2
    assert places(reading.remarks) == ["world/a.csv, row 1, column E (Vitesse de nage)"]


# ---- Problems


def test_every_problem_is_listed_at_once_and_the_sound_rows_stay(read):
    arms = ARMS + "Pique;x;-4;;\nDague;6 (+1);;;\n;3;;;\nArc;#REF!;;;#N/A\n"
    guards = GUARDS + "A;x;y;Halebarde\nB;;3;\nC;0/9;3;\nD;5;3;Dague\n"
    reading = read({"armes.csv": arms, "x/b.xlsx": xlsx(rows(guards), edit=titled("Nord"))})
    assert places(reading.problems) == [
        "world/armes.csv, row 3, column B (Attaque)",
        "world/armes.csv, row 3, column C (Défense)",
        "world/armes.csv, row 4, column B (Attaque)",
        "world/armes.csv, row 5, column A (Arme)",
        "world/armes.csv, row 6, column B (Attaque)",
        "world/armes.csv, row 6, column E (Prix)",
        "world/x/b.xlsx, sheet “Nord”, row 3, column B (PV)",
        "world/x/b.xlsx, sheet “Nord”, row 3, column C (Attaque)",
        "world/x/b.xlsx, sheet “Nord”, row 3, column D (Arme)",
        "world/x/b.xlsx, sheet “Nord”, row 4, column B (PV)",
        "world/x/b.xlsx, sheet “Nord”, row 5, column B (PV)",
    ]
    assert said(reading.problems)[8].endswith("Did you mean “Hallebarde”?")
    assert "Vouliez-vous dire" in reading.problems[8].explain("fr")
    assert [each.figures for each in reading.world.listings] == [GUARD, HALBERD]
    assert said(reading.remarks) == ["world: Left out until what they carry can be read: D."]


def test_each_unknown_name_is_a_problem_unless_it_has_figures(read):
    heads = "Nom;PV;Arme;Projectile;Bouclier;Armure;Sorts\n"
    reading = read(heads + "A;9;Pique;Dard;Écu;Cotte;Feu, Gel\nB;9;Pique 4;Dard 2;Écu (3);;Feu (2)")
    unknown = [text.split("“")[1].split("”")[0] for text in said(reading.problems)]
    assert unknown == ["Pique", "Dard", "Écu", "Cotte", "Feu", "Gel"]
    assert ([each.name for each in reading.world.listings], reading.remarks) == (["B"], ())


def test_a_post_may_give_spells_under_their_titles(read):
    reading = read({"sorts.txt": "[b]Feu[/b]\nDégâts : 14\nCoût : 3\n\n[b]Glace[/b]\nDégâts : 9"})
    assert figures(reading) == {"Feu": d100.Spell("Feu", 14), "Glace": d100.Spell("Glace", 9)}


def test_a_weapon_with_only_a_price_is_a_remark(read):
    assert said(read(f"{ARMS}Corde;;;;1").remarks) == [
        "world/a.csv, row 3 (Corde): this has no figures, and is listed as: weapon."
    ]


def test_a_finer_weapon_needs_its_figure(read):
    reading = read(
        f"{ARMS}Nom;PV;Arme\nA;9;Hallebarde +2\nB;9;Hallebarde +2 (attaque 16)", ["sarkad"]
    )
    assert places(reading.problems) == ["world/a.csv, row 4, column C (Arme)"]
    finer = replace(HALBERD, name="Hallebarde +2", attack=16)
    assert reading.world.find("sarkad", "creature", "B").figures.weapon == finer


@pytest.mark.parametrize("none", ["Contact", "mêlée", "CàC", "Corps-à-corps", "/"])
def test_a_weapon_may_say_that_it_has_no_range(read, none):
    reading = read(f"Arme;Attaque;Portée\nDague;6;{none}")
    assert figures(reading) == {"Dague": Weapon(name="Dague", attack=6)}


@pytest.mark.parametrize("title", ["", "[b]Armes[/b]\n", "Armes :\n- "])
def test_a_list_that_cannot_be_read_is_a_problem_and_prose_is_not(read, title):
    listed = f"{title}Hallebarde : attaque 14, défense 3"
    reading = read({"armes.txt": listed, "notes.txt": "À faire : ajouter 3 dragons"})
    assert places(reading.problems) == ["world/armes.txt"]


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("General", "12.34"),
        ('0" po"', "12 po"),
        ('General" kg"', "12.34 kg"),
        ("#,##0.0\\ [$€-40C];[Red]\\-#,##0.0", "12.3 €"),
        ('_-* #,##0.00\\ "€"_-', "12.34 €"),
        ("# ?/?", "12.34"),
    ],
)
def test_a_price_is_shown_as_its_workbook_shows_it(read, form, shown):
    def formatted(sheet):
        sheet["B2"].number_format, sheet["C2"].number_format = '0" pts, au moins"', form

    reading = read(
        {"a.xlsx": xlsx([["Arme", "Attaque", "Prix"], ["Pic", 6, 12.34]], edit=formatted)}
    )
    assert figures(reading) == {"Pic": Weapon(name="Pic", attack=6)}
    assert reading.world.listings[0].details == (Detail("Prix", shown),)


def test_and_as_libreoffice_shows_it(read):
    price = ods_cell("1,50 po", 'office:value-type="float" office:value="1.5"')
    cells = ("".join(map(ods_cell, row)) for row in rows("Arme;Attaque;Prix\nPic;6"))
    (pick,) = read({"a.ods": ods_of(next(cells), next(cells) + price)}).world.listings
    assert pick.details == (Detail("Prix", "1,50 po"),)


def test_a_name_given_twice_names_both_places(read):
    reading = read({"a.csv": "Sort;Dégâts\nÉclair;3", "b.csv": "Sort;Dégâts\nGel;1\nECLAIR;4"})
    assert said(reading.problems) == [
        "world/b.csv, row 3: “ECLAIR” is given twice. It is also in world/a.csv, row 2."
    ]


def test_figures_with_no_heading_are_a_problem_and_a_lone_name_is_a_remark(read):
    reading = read("Pique;3\nArme;Attaque;\nDague;6;2\nLance\nArc;4")
    assert places(reading.problems) == [
        "world/a.csv, row 1 (Pique 3)",
        "world/a.csv, row 2, column C",
    ]
    assert places(reading.remarks) == ["world/a.csv, row 4 (Lance)"]


def test_a_file_that_cannot_be_read_is_named_and_the_others_are_read(read):
    bad = {
        "b.xls": b"\xd0\xcf\x11\xe0",
        "c.numbers/Index.zip": "",
        "d.pdf": "%PDF",
        "e.xlsx": b"PK\3\4",
    }
    reading = read({"a.csv": ARMS, "README.md": "Nom;PV\nx;y", "carte.PNG": b"\0", **bad})
    assert places(reading.problems) == [f"world/{name.split('/')[0]}" for name in bad]
    assert all("XLSX, ODS or CSV" in text for text in said(reading.problems))
    assert (len(reading.world.listings), reading.remarks) == (1, ())


# ---- What is never published


def leaks(reading):
    told = " ".join(said((*reading.problems, *reading.remarks)))
    return b"ecret" in pickle.dumps(reading.world) or "ecret" in told


def test_private_files_and_folders_are_not_read(read):
    names = "_a.csv", ".a.csv", "~$a.xlsx", ".~lock.a.ods#", "_mj/a.csv", "x/.git/a.csv", "a.csv~"
    reading = read({"Thumbs.db": b"\0", **dict.fromkeys(names, "Nom;PV\nSecret;9")})
    assert (reading.world.listings, reading.problems, reading.remarks) == ((), (), ())


def test_what_a_workbook_does_not_show_is_not_published(read):
    def hide(sheet):
        sheet.column_dimensions["F"].hidden = sheet.row_dimensions[3].hidden = True
        sheet["A2"].comment = Comment("Secret 12", "")
        for cell in sheet[4]:
            cell.font = Font(strike=True)
        sheet.parent.worksheets[1].sheet_state = "hidden"
        sheet.parent.worksheets[2].title = "_MJ"

    shown = ARMS.replace("Prix", "Prix;Secret").replace("60", "60;Secret") + "Secret;1\nSecret 2;2"
    other = rows("Nom;PV\nSecret;9")
    reading = read({"a.xlsx": xlsx(rows(shown), other, other, edit=hide)})
    assert figures(reading) == {"Hallebarde": HALBERD} and not leaks(reading)
    assert said(reading.remarks)[0].endswith("Hidden, and left out: column F, row 3.")


def test_nor_is_what_libreoffice_strikes_out(read):
    struck = 'Rusé<text:span text:style-name="struck"> et secret</text:span>'
    lines = ("Nom", "PV", "Notes"), ("Loup", "9", struck)
    reading = read({"a.ods": ods_of(*("".join(map(ods_cell, line)) for line in lines))})
    assert reading.world.listings[0].details == (Detail("Notes", "Rusé"),)


def test_a_rosters_export_gives_its_figures_and_keeps_its_secrets(read):
    bran = replace(samples.BRAN, player="Secret", notes="Un secret", character="secret")
    reading = read({"a.csv": export_csv([bran], "sarkad")})
    assert figures(reading) == {"Bran": samples.BRAN} and not leaks(reading)
    assert (reading.world.listings[0].details, len(reading.remarks)) == ((), 2)


# ---- Limits


def many(heads, count):
    return heads + "".join(f"\nN{n};9;3" for n in range(count))


def test_a_world_holds_more_creatures_than_a_roster(read):
    assert len(figures(read(many("Nom;PV;Attaque", 300)))) == 300


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"a.csv": many("Nom;PV;DEX", 500), "b.csv": many("Nom;PV;DEX", 501)}, "1000 creatures"),
        (many("Arme;Attaque;Défense", 2_001), "2000 things"),
        (dict.fromkeys(map("{}.csv".format, range(501)), ""), "500 files"),
        ("Sort;Notes" + "".join(f"\nS{n};{'x' * 5_000}" for n in range(201)), "1000000 characters"),
        (ARMS.replace("60", "x" * 5_001), "5000 characters"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 30 else "",
)
def test_past_a_limit_it_is_refused(read, files, limit):
    reading = read(files)
    (problem,) = said(reading.problems)
    assert limit in problem and not reading.world


def test_it_is_read_again_only_when_a_file_changes(tmp_path):
    first = read_world(write(tmp_path, ARMS), BOTH)
    assert read_world(tmp_path, [*BOTH]) is first
    os.utime(write(tmp_path, ARMS.replace("14", "15")) / "a.csv", (0, 0))
    assert figures(read_world(tmp_path, BOTH))["Hallebarde"].attack == 15
    assert not read_world(tmp_path / "none", BOTH).world


def test_jupyterlab_reads_the_world_of_the_book_that_it_is_in(tmp_path, monkeypatch):
    write(tmp_path, {"fr/x": "", "world/a.csv": ARMS + GUARDS})
    monkeypatch.delenv(settings.VARIABLE)
    monkeypatch.chdir(tmp_path / "fr")
    assert settings.current().world.find("sarkad", "creature", "garde").figures == GUARD


def test_it_is_the_same_in_every_language(read):
    worlds = []
    for lang in ("fr", "en"):
        with speaking(lang):
            worlds.append(read("Nom;PV;Dégâts du sort\nMage;9;4").world)
    assert worlds[0] == worlds[1] and worlds[0]


# ---- The worlds that come with the package


def test_the_books_own_has_the_samples_and_says_that_it_is_invented():
    reading = read_world(BOOK / "world", BOTH)
    assert (reading.problems, reading.remarks) == ((), ())
    for game, cast in (("sarkad", samples.SARKAD_SAMPLES), ("arena", samples.ARENA_SAMPLES)):
        assert [figures(reading, game)[each.name] for each in cast] == [*cast]
    assert {each.kind for each in reading.world.listings} == {*KINDS}
    for each in reading.world.listings:
        assert Detail("Source", "Invented example", "en") in each.details


@pytest.mark.parametrize("game", BOTH)
@pytest.mark.parametrize("lang", ["fr", "en"])
def test_each_games_starter_files_stand_alone(read, lang, game):
    paths = (BOOK / "sarkad_book/starter/world" / lang).glob(f"{game}-*.csv")
    reading = read({path.name: path.read_bytes() for path in paths}, [game])
    assert (reading.problems, reading.remarks) == ((), ())
    assert any(each.carries for each in reading.world.listings)


def test_a_post_with_hidden_text_is_not_published(read):
    post = "Nom : Dragon\nPV : 300\n[{0}]Attaque : 60[/{0}]\n"
    hidden = read({"dragon.txt": post.format("HIDE")})
    (problem,) = said(hidden.problems)
    assert not hidden.world and problem.startswith("world/dragon.txt, row 3: the world is public")
    folded = read({"dragon.txt": post.format("spoiler")})
    assert folded.world.find("sarkad", "creature", "Dragon").figures.attack == 60
