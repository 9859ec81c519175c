import io
import json
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sarkad import LANGUAGES, SarkadError, d100, samples, speaking
from sarkad.data.spreadsheet import write_csv
from sarkad.files.roster import export_csv, export_xlsx, parse_roster
from sarkad.files.roster.characters.rows import character_rows
from sarkad.files.roster.characters.sheet import read_sheet
from sarkad.files.roster.tables.choosing import in_text
from sarkad.files.roster.tables.header import Header
from sarkad.games import SARKAD
from sarkad_book.commands.cli import main

CLEAN = "nom,camp,PV,énergie\nAude,Héros,40,10\nLoup,,1200,\n"
SHEETS = [
    {"name": "Aude", "side": "Héros", "health": 40, "energy": 10},
    {"name": "Loup", "health": 1200},
]


def refusal(data):
    with pytest.raises(SarkadError) as caught:
        parse_roster(data)
    return caught.value.explain("en")


def warnings(data):
    with speaking("en"):
        return [str(each) for each in sorted(parse_roster(data).notes, key=lambda n: not n.unread)]


def xlsx(*sheets, edit=None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def rewritten(data, old, new):
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("PV", '"Points\nde vie"'),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"Les Loups" ; saison 2\n\nNom,Campagne\n' + CLEAN.replace("\n", "\n,,,\n"),
        ";Énergie;Points de vie (PV);NOM;Camp\n;10,0;40\u00a0; Aude ;Héros\n;-;1\u202f200;Loup\n",
        CLEAN + "nom,camp,PV,énergie\nTotal,,1240,10\n",
        f"```csv\n{CLEAN}```\n",
        xlsx(
            [["Lisez-moi"]],
            [
                ["Titre"],
                [],
                ["nom", "camp", "PV", "PE"],
                ["Aude", "Héros", 40.0, "10"],
                ["Loup", None, 1200.0000000000002],
            ],
        ),
    ],
    ids=lambda value: "xlsx" if value[:2] == b"PK" else ascii(value[:24]),
)
def test_files_as_they_are_saved_read_like_a_clean_one(data):
    assert parse_roster(data).sheets == SHEETS


@pytest.mark.parametrize(
    ("headings", "system", "expected"),
    [
        ("PE|Points d’énergie|ENERGY", "sarkad", {"energy": 7}),
        ("ATT|attaque|Attaque de base|base attack", "sarkad", {"attack": 7}),
        ("DEF|Déf.|défense|defense|defence", "sarkad", {"defence": 7}),
        ("P.V. max|PVmax|max_health|maxHealth", "sarkad", {"max_health": 7}),
        ("DEX|dexterite", "sarkad", {"dexterity": 7}),
        ("VIT|Vitesse", "sarkad", {"speed": 7}),
        ("Défense magique|magic_defence", "sarkad", {"magic_defence": 7}),
        ("arme|weapon.attack|Attaque de l'arme", "sarkad", {"weapon": {"attack": 7}}),
        ("armure tête|armour.head.defence", "sarkad", {"armour": {"head": {"defence": 7}}}),
        ("Résistance (bras)|arm durability", "sarkad", {"armour": {"arms": {"durability": 7}}}),
        ("bouclier|shield.defence", "sarkad", {"shield": {"defence": 7}}),
        ("initiative", "sarkad", {"initiative": 7}),
        ("FOR|force|Strength", "arena", {"strength": 7}),
        ("force de l'arme|weapon strength", "arena", {"weapon": 7}),
        ("grade", "arena", {"grade": 7}),
    ],
)
def test_headings(headings, system, expected):
    for heading in headings.split("|"):
        roster = parse_roster(f"name;health;{heading}\nA;5;7")
        assert (roster.system, roster.notes) == (system, [])
        assert roster.sheets == [{"name": "A", "health": 5, **expected}]


def test_weapon_and_note_follow_the_game():
    arena = parse_roster("nom;PV;force;arme;Note /20\nIlse;100;50;10;6,5")
    assert arena.sheets == [
        {"name": "Ilse", "health": 100, "strength": 50, "weapon": 10, "grade": 6.5}
    ]
    sarkad = "nom;PV;PE;arme;note\nAude;40;1;ÉPÉE;gauchère\nLoup;9;1;aucune;"
    assert [each.get("weapon") for each in parse_roster(sarkad).sheets] == [{"kind": "sword"}, None]
    assert (parse_roster(sarkad).sheets[0]["notes"], warnings(sarkad)) == ("gauchère", [])
    assert parse_roster("nom;PV;arme\nA;1;2", "arena").sheets[0]["weapon"] == 2


def test_unknown_columns_are_named():
    assert warnings("nom;PV;vitese;;Classe\nA;1;2;3;Léa") == [
        "Column C (vitese) is unknown and was ignored. Did you mean “Speed”? It holds 2.",
        "Column D has no heading and was ignored. It holds 3.",
        "Column E (Classe) is unknown and was ignored.",
    ]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ('Titre\n\nnom;PV;x\nA;1;"a\nb"\n\nB;4O', "Row 6, column B (PV): expected a whole number"),
        ("sep=;\nnom;PV\nA;0", "Row 2, column B (PV)"),
        ('nom;PV\n"Aude;40\nBran";45', "Row 2, column A (nom): a name fits on one line"),
        ("nom;PV\nA;12,5", "Row 2, column B (PV)"),
        ("nom;PV\n;12", "Row 2, column A (nom): this cell must be filled in"),
        ("nom;PV;PV max\nA;12;10", "Row 2, column B (PV): 12 is above the maximum, 10"),
        ("nom;PV;type d'arme\nA;1;epe", "Row 2, column C (type d'arme): “epe” is unknown"),
        ("nom;PV;arme;weapon.attack\nA;1;aucune;3", "column D (weapon.attack): this character"),
        ("nom,PV,grade\nA,1,6,5", "Row 2, column D: this row is longer than the header"),
        ("nom;PV;énergie;force\n", "C (énergie) is Sarkad's and column D (force) is the Arena's"),
        ("nom;PV;HP\n", "columns B (PV) and C (HP) mean the same thing"),
        ("Titre\nnom;force\nA;1", "Row 2: the column “Health” is missing"),
        ("", "No row of headings"),
        ("nom;PV\n" + "x" * 201 + ";1", "at most 200 characters"),
        ("nom;PV\n" + "A;1\n" * 201, "A roster has at most 200"),
        ("nom;PV" + "\n" * 10_000 + "A;1", "past row 10000"),
        (b"a" * 5_000_001, "larger than 5 MB"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (xlsx([["nom", "PV"], ["A", "=2*20"]]), "column B (PV): the formula “=2*20” has no saved"),
        (xlsx([["nom", "PV"]], edit=lambda sheet: sheet.cell(1_048_576, 1, "x")), "past row"),
        (xlsx([["nom", "PV"]], edit=lambda sheet: sheet.cell(2, 16_384, "x")), "past row"),
        (rewritten(xlsx([]), b"<sheetData>", b"<sheetData>" + b" " * 21_000_000), "too much"),
        (rewritten(xlsx([]), b"<sheetData>", b"<sheetData>" + b"<row/>" * 300_000), "too much"),
    ],
    ids=lambda value: "xlsx" if value[:2] == b"PK" else ascii(value[:24]),
)
def test_refusals(data, expected):
    assert expected in refusal(data)


def test_identical_names_are_all_kept():
    names = ["Loup"] * 197 + ["Loup gris", '"Rouge" Bran', "Total"]
    roster = parse_roster("nom\tPV\n" + "".join(f"{name}\t10\n" for name in names))
    assert [each.name for each in roster.fighters] == names


def test_a_workbook_gives_saved_results_numeric_names_and_merged_cells():
    rows = [["nom", "PV", "camp"], [47, "=2*20", "Meute"], ["B", 1], ["C", 1]]
    data = xlsx(rows, edit=lambda sheet: sheet.merge_cells("C2:C3"))
    for empty in (b"<v />", b"<v/>", b"<v></v>"):
        data = rewritten(data, empty, b"<v>40</v>")
    assert parse_roster(data).sheets == [
        {"name": "47", "side": "Meute", "health": 40},
        {"name": "B", "side": "Meute", "health": 1},
        {"name": "C", "health": 1},
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("export", [export_csv, export_xlsx])
def test_exports_and_templates_import_back(export, lang):
    hurt = replace(samples.AUDE, health=3, side="=Héros")
    graded = replace(samples.ILSE, grade=6.5)
    casts = {"sarkad": [*samples.SARKAD_SAMPLES, hurt], "arena": [*samples.ARENA_SAMPLES, graded]}
    for system, cast in casts.items():
        for fighters in (cast, []):
            with speaking(lang):
                roster = parse_roster(export(fighters, system))
            assert (roster.system, roster.fighters, roster.notes) == (system, fighters, [])


PIECES = [*"=+-@'\",;| a7é", "#N/A", "_x0041_", "\uffff", "---", "nom", "<b>"]
NAMES = st.lists(st.sampled_from(PIECES), max_size=5).map("".join).map(str.strip).filter(bool)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(NAMES, min_size=5, max_size=20), st.sampled_from(LANGUAGES))
def test_any_name_survives_an_export(names, lang):
    for export in (export_csv, export_xlsx):
        with speaking(lang):
            data = export([d100.Fighter(name, 1) for name in names], "sarkad")
        assert [sheet["name"] for sheet in parse_roster(data).sheets] == names


def test_formulas_stay_text():
    row = ["=1+1", "+a", "-a", " @a", "'=a", "a,=b", -3, 6.5, None]
    assert write_csv([row]).decode() == "\ufeff'=1+1;'+a;'-a;' @a;''=a;\"a,=b\";-3;6,5;\r\n"
    with speaking("en"):
        assert write_csv([["a", 6.5]]).decode("utf-8-sig") == "a,6.5\r\n"
    book = openpyxl.load_workbook(io.BytesIO(export_xlsx([d100.Fighter("=1+1", 1)], "sarkad")))
    assert (book.active["A2"].value, book.active["A2"].data_type) == ("=1+1", "s")


def test_the_command(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "band.csv").write_text(text, encoding="utf-8")
        return main(["roster", str(path), "--lang", "en", *options]), *capsys.readouterr()

    status, out, err = run(CLEAN.replace("énergie", "énergie,âge"), "--format", "json")
    assert (status, json.loads(out)) == (0, {"system": "sarkad", "fighters": SHEETS})
    assert "Column E (âge) is unknown" in err
    assert "Sarkad: 2 characters\n\nAude (Héros)\n    Health 40\n" in run(CLEAN)[1]
    assert "called “Loup”" in run(CLEAN + "Loup,,5,", "--format", "json")[2]
    status, out, err = run(CLEAN.replace("énergie", "énergie,âge") + "Bran,,x,")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "band.csv, Row 4, column C (PV)" in err


def test_the_steps_of_a_reading_can_be_taken_one_by_one():
    (table,) = in_text("La bande\nNom;PV;Prix\nGarde;35;60\n")
    header = Header(table, SARKAD)
    assert header.places == {"name": 0, "health": 1}
    (row,) = character_rows(header, earlier=0)
    sheet = read_sheet(header, row)
    assert sheet == {"name": "Garde", "health": 35}
    notes = header.leftovers.notes({row.number: sheet}, 0, header.ignored([row]))
    with speaking("en"):
        assert [str(note) for note in notes if note.unread] == [
            "Column C (Prix) is unknown and was ignored. It holds 60."
        ]


@pytest.mark.parametrize(("item", "key"), [("Arme", "weapon"), ("Bouclier", "shield")])
def test_a_durability_may_have_its_unit_on_any_item(item, key):
    (sheet,) = parse_roster(f"Nom;PV;{item} défense;{item} résistance\nAude;40;3;18 PR").sheets
    assert sheet[key] == {"defence": 3, "durability": 18}
