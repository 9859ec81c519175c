"""Rosters as people keep them. Each layout is read from every kind of file."""

import csv
import datetime
import io
from pathlib import Path

import pytest

from rules.test_roster import refusal, rewritten, warnings, xlsx
from sarkad import LANGUAGES, d100, speaking
from sarkad.data.columns import flatten
from sarkad.files.roster import export_csv, export_xlsx, load_roster, parse_roster
from sarkad_book.commands.cli import main

SAMPLES = Path(__file__).parents[1] / "rosters"


def told(roster):
    """Each character on a line, as “Aude 40 attack=22”."""
    lines = []
    for row in map(flatten, roster.sheets):
        rest = [f"{key}={row[key]}" for key in sorted(row.keys() - {"name", "health"})]
        lines.append(" ".join([row["name"], str(row["health"]), *rest]))
    return " / ".join(lines)


def grid(text):
    rows = [line.split(";") for line in text.split("\n")]
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


def delimited(text, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(grid(text))
    return file.getvalue()


def cells(text):
    return [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in grid(text)]


def merged(text, *ranges):
    return xlsx(cells(text), edit=lambda sheet: [sheet.merge_cells(each) for each in ranges])


FORMS = {
    "semicolons": lambda text: delimited(text, ";").encode("utf-8-sig"),
    "commas": lambda text: delimited(text, ",").encode(),
    "mac": lambda text: delimited(text, ";").replace("\r\n", "\r").encode("mac_roman"),
    "windows": lambda text: delimited(text, ";").encode("cp1252"),
    "pasted": lambda text: delimited(text, "\t"),
    "xlsx": lambda text: xlsx(cells(text)),
}
SHIELD = "shield_defence=5 shield_durability=5"
RESULTS = {
    "mac-roman.csv": ("Célia 40 defence=12 energy=9", "Mac Roman"),
    "heading-above.csv": (
        f"Aude 40 {SHIELD} weapon_attack=12 weapon_range=10",
        "Column C (Arme Attaque) was read as “Weapon attack”",
    ),
    "heading-below.csv": (
        f"Aude 40 attack=22 {SHIELD} weapon_attack=12 weapon_durability=10",
        "Column G (Bouclier Résistance)",
    ),
    "one-per-column.csv": (
        "Aude 40 attack=22 defence=15 / Bran 45 attack=18 defence=20",
        "Each column",
    ),
    "current-of-maximum.csv": ("Aude 45 energy=8 max_energy=10 max_health=60", ""),
    "maximum-only.csv": ("Aude 45 attack=22", "(PV max) was read as “Health”"),
    "units.csv": ("Aude 40 attack=22 weapon_range=30", ""),
    "sections.csv": (
        "Aude 40 attack=22 / Loup 20 attack=10",
        "row 2 (Héros), row 4 (Monstres).",
    ),
    "two-tables.csv": ("Aude 40 attack=22 defence=15 / Loup 20 attack=10 defence=5", ""),
    "weapon-by-name.csv": (
        "Aude 40 weapon_attack=9 weapon_kind=weapon / Bran 45 weapon_attack=12 weapon_kind=sword",
        "“Épée longue” was read as the kind “sword”",
    ),
    "sides-spelt-twice.csv": (
        "Aude 40 side=Héros / Bran 45 side=Héros / L1 10 side=Loups / L2 10 side=Loups",
        "“Heros” was read as “Héros”",
    ),
    "two-sheets.xlsx": (
        "Aude 40 attack=22 / Loup 20 attack=10 / Ours 60 attack=18",
        "Joueurs, Monstres",
    ),
    "template-first.xlsx": ("Loup 20 attack=10", "“Modèle”: skipped"),
    "formatted-empty-row.xlsx": ("Aude 40", ""),
    "formatted-empty-column.xlsx": ("Aude 40", ""),
}


@pytest.mark.parametrize("name", RESULTS)
def test_the_samples(name, capsys):
    result, note = RESULTS[name]
    assert told(load_roster(SAMPLES / name)) == result
    said = {}
    for lang in LANGUAGES:
        assert main(["roster", str(SAMPLES / name), "--lang", lang]) == 0
        said[lang] = capsys.readouterr().err.splitlines()
    assert note in "\n".join(said["en"]) and bool(note) == bool(said["en"])
    assert len(said["fr"]) == len(said["en"]) and not {*said["fr"]} & {*said["en"]}


# The text, what it holds, and a part of what the reader says of it.
LAYOUTS = [
    (";;Weapon;\nName;HP;Strength;Strength\nTor;70;10;60", "Tor 70 strength=60 weapon=10", "C ("),
    (
        "La bande\n;;Arme;;\nNom;PV;Attaque;Portée;Vitesse\nAude;40;12;10;3",
        "Aude 40 speed=3 weapon_attack=12 weapon_range=10",
        "row 1 (La bande)",
    ),
    (
        ";Stats;;Weapon;;\nName;HP;Attack;Name;Weight;Attack\nAude;40;22;Longsword;3;12",
        "Aude 40 attack=22 weapon_attack=12 weapon_kind=sword weapon_name=Longsword",
        "(Weapon Weight) is unknown",
    ),
    ("Armes et armures\nAttaque;Nom;PV\n22;Aude;40", "Aude 40 attack=22", "row 1 (Armes"),
    ("Nom;La bande\n;Attaque;Nom;PV\n;22;Aude;40", "Aude 40 attack=22", "row 1 (Nom La"),
    (";;Bouclier\nNom;PV;Attaque\nAude;40;3", "Aude 40", "(Bouclier Attaque) is unknown"),
    (
        "Nom;PV;;Énergie\n;actuels;max;actuelle;max\nAude;45;60;8;10",
        "Aude 45 energy=8 max_energy=10 max_health=60",
        "“Maximum health”",
    ),
    ("Nom;Combat\n;PV;Attaque\nAude;40;22", "Aude 40 attack=22", ""),
    (
        "Nom;PV;Armure\n;;Tête;;Corps\n;;Déf;Rés;Déf;Rés\nAude;40;1;2;3;4",
        "Aude 40 body_defence=3 body_durability=4 head_defence=1 head_durability=2",
        "“Body durability”",
    ),
    ("Nom;PV;Portée\n;pts;m\nAude;40;30", "Aude 40 weapon_range=30", "(Portée m)"),
    (
        "The band\n\nName;Tor;Ilse\nHP;70/90;60\nStrength;60;48\nPlayer;Léa;Max",
        "Tor 70 max_health=90 player=Léa strength=60 / Ilse 60 player=Max strength=48",
        "Each column",
    ),
    (";Aude;Bran\nPV;40;45", "Aude 40 / Bran 45", "Row 1 was read as “Name”"),
    ("Nom;Aude;Remarques\nPV;40;blessée", "Aude 40", "column C (Remarques blessée)"),
    ("Stat;Aude\nPV max;40", "Aude 40", "Row 1 (Stat) was read as “Name”"),
    ("Nom;Aude\nPV;40\n\nNom;Bran\nDéf;3\nPV;45", "Aude 40 / Bran 45 defence=3", "Each column"),
    (
        "Nom;Aude\nPV;40\nArme\nAttaque;12\nPortée;10\nBouclier\nDéfense;5",
        "Aude 40 shield_defence=5 weapon_attack=12 weapon_range=10",
        "Row 4 (Arme Attaque)",
    ),
    (
        ";Nom;Aude\n;PV;40\nArme;Attaque;12\n;Portée;10",
        "Aude 40 weapon_attack=12 weapon_range=10",
        "Row 4 (Arme Portée)",
    ),
    (";PV;Attaque\nAude;40;22", "Aude 40 attack=22", "Column A was read as “Name”"),
    ("Nom;PV;;PV;Nom\nAude;40;;20;Loup\n;;;60;Ours", "Aude 40 / Loup 20 / Ours 60", ""),
    (
        "Héros;PV;Attaque\nAude;40;22\nLes autres\n;;Arme\nMonstre;PV;Attaque\nOrc;20;10",
        "Aude 40 attack=22 / Orc 20 weapon_attack=10",
        "row 3 (Les autres)",
    ),
    (
        "Name;HP\nHeroes\nA;4\nB;6\nSubtotal;10\nFoes\nC;5\nSubtotal;5\nTotal;15\nAverage;5",
        "A 4 / B 6 / C 5",
        "Row 8 (Subtotal) is a total",
    ),
    ("Nom;PV\nA;4\nTotal;9", "A 4 / Total 9", "does not add up"),
    ("N°;Nom;PV\n1;A;4\n2", "A 4", "row 3 (2)"),
    ("Nom;PV\nPersonnages\nA;4", "A 4", "row 2 (Personnages)"),
    (
        "Nom;PV\nA;45 sur 60\nB;45 of 60\nC;45 (60)\nD;45 / 60 PV",
        " / ".join(f"{name} 45 max_health=60" for name in "ABCD"),
        "",
    ),
    ("Nom;PV/PV max\nA;45/60", "A 45 max_health=60", "was read as “Health”"),
    ("Nom;PV;PV max\nA;;60", "A 60 max_health=60", "the maximum was taken"),
    ("Name;Max HP;Max energy\nA;45;9", "A 45 energy=9", "was read as “Energy”"),
    ("Nom;PV;Force\nTor;70/90;60", "Tor 70 max_health=90 strength=60", ""),
    ("Nom;PV;Rés. bouclier\nA;4;3/5", "A 4 shield_durability=3 shield_max_durability=5", ""),
    ("Name;HP;Energy;Range\nA;40 hp;9 pts;30 metres", "A 40 energy=9 weapon_range=30", ""),
    (
        "Nom;PV;PE;Arme\nA;4;1;Épée (12)\nB;4;1;arc court\nC;4;1;poings",
        "A 4 energy=1 weapon_attack=12 weapon_kind=sword / "
        "B 4 energy=1 weapon_kind=weapon weapon_name=arc court / C 4 energy=1",
        "12 was read as “Weapon attack”",
    ),
    ("Name;HP;STR;Weapon damage\nTor;70;60;9", "Tor 70 strength=60 weapon=9", "Weapon strength"),
    ("Name;HP;Weapon;Weapon strength\nTor;70;axe;9", "Tor 70 weapon=9 weapon_name=axe", ""),
    ("Nom;PV;Camp\nA;4;Les Gris\nB;4;les  gris", "A 4 side=Les Gris / B 4 side=Les Gris", "side"),
    ("Nom;PV;Force\nTor;7;6\nNom;PV;PE\nA;4;1", "A 4 energy=1", "Row 1 starts a table for the"),
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("text", "result", "note"), LAYOUTS, ids=range(len(LAYOUTS)))
def test_layouts(text, result, note, form):
    data = FORMS[form](text)
    assert told(parse_roster(data)) == result
    said = " ".join(warnings(data))
    assert note in said and bool(note) == bool(said)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nom;PV\nAude;40\n#REF!;45", "Row 3, column A (Nom): “#REF!” is a spreadsheet error"),
        ("Nom;PV\nAude;40\n#N/A", "Row 3, column A (Nom): “#N/A” is a spreadsheet error"),
        ("Nom;PV;Camp\nAude;40;#NAME?", "Row 2, column C (Camp): “#NAME?” is a spreadsheet"),
        ("Nom;Aude;Bran\nPV;40;4O", "Row 2 (PV), column C: expected a whole number"),
        ("Nom;Aude\nPV;40\nHP;4", "rows 2 (PV) and 3 (HP) mean the same"),
        ("Nom;PV;Attaque\nBran;;18", "Row 2, column B (PV): this cell must be filled in"),
        ("Nom;PV;Camp\nBran;;Héros", "Row 2, column B (PV): this cell must be filled in"),
        ("Nom;PV;Attaque\nA;1;2\nMonstres;;Défense\nB;1;2", "Row 3, column C"),
        ("Nom;PV\nA;60/45", "60 is above the maximum, 45"),
        ("Nom;PV;PV max\nA;45/60;70", "another cell gives a different “Maximum health”"),
        ("Nom;PV;Portée\nA;4;30 ft", "not “30 ft”"),
        ("Nom;PV;Attaque\nA;4;30 m", "not “30 m”"),
        ("Nom;PV;Attaque\nA;4;2/5", "not “2/5”"),
        ("Nom;PV;Type d'arme\nA;4;12", "“12” is unknown"),
        ("Classe;PV\nMage;4", "the column “Name” is missing"),
    ],
)
def test_doubtful_cells_are_refused(text, expected, form):
    assert expected in refusal(FORMS[form](text))


def test_errors_of_any_spreadsheet_are_refused():
    assert "Row 3" in refusal((SAMPLES / "spreadsheet-error.csv").read_bytes())
    for error in ("#VALEUR!", "#NOM?", "#DIV/0!", "Err:502", "#ERROR!"):
        assert "spreadsheet error" in refusal(f"Nom;PV\n{error};4")
    assert "Row 2, column A (Nom): the formula" in refusal(xlsx([["Nom", "PV"], ["=B9", 4]]))
    day = datetime.date(2024, 10, 8)
    assert "made a date" in refusal(xlsx([["Nom", "PV", "PE"], ["A", 4, day]]))
    assert told(parse_roster(xlsx([["Nom", "PV"], ["A", 4], [day]]))) == "A 4"


@pytest.mark.parametrize(
    ("codec", "label"),
    [("cp1252", "Windows-1252"), ("mac_roman", "Mac Roman"), ("cp850", "MS-DOS (CP850)")],
)
@pytest.mark.parametrize("name", ["Célia", "Zoé", "Élodie", "Maëlle", "François", "Jérôme"])
def test_an_encoding_that_is_not_unicode_is_named(name, codec, label):
    roster = parse_roster(f"Name,HP\n{name},4\n".encode(codec))
    assert (told(roster), roster.encoding) == (f"{name} 4", label)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_goes_without_saying(codec):
    roster = parse_roster("Name,HP\nL’Œil,4\n".encode(codec))
    assert (told(roster), roster.encoding) == ("L’Œil 4", None)


def test_mixed_and_garbled_encodings_lose_no_figure_in_silence():
    mixed = "Nom;PV;Défense\nZoé;4;1\n".encode("utf-8-sig") + "Célia;5;2\n".encode("cp1252")
    assert refusal(mixed).startswith("Text read as Windows-1252, Row 1")
    assert "cut short" in refusal("Nom;PV\nZoé;4".encode("utf-16")[:-1])
    garbled = "Nom;PV;Défense\nA;4;1\nB;5;2\n".encode().decode("cp1252").encode()
    assert "It holds 1 (A), 2 (B)." in warnings(garbled)[0]


@pytest.mark.parametrize("form", FORMS)
def test_lines_that_were_saved_in_one_cell(form):
    data = FORMS[form]('Nom,PV\n\n"Aude, la rousse",40')
    assert told(parse_roster(data)) == "Aude, la rousse 40"
    assert "Row 3, column B" in refusal(FORMS[form]("Nom,PV\n\nAude,4O"))


def test_columns_lined_up_with_spaces():
    text = "Nom        PV  Attaque  Défense\nLoup gris  20  10       -\n"
    assert told(parse_roster(text)) == "Loup gris 20 attack=10"
    assert "spaces" in warnings(text)[0]
    assert "Row 3: a cell is missing" in refusal(text + "Ours       60           5")


def test_a_merged_heading_reaches_no_further_than_its_cells():
    text = "Nom;PV;Arme\n;;Attaque;Portée;Défense\nAude;40;12;10;15"
    data = merged(text, "A1:A2", "B1:B2", "C1:D1")
    assert told(parse_roster(data)) == "Aude 40 defence=15 weapon_attack=12 weapon_range=10"
    turned = merged("Nom;A;B\nCamp;Gris\nPV;4;5", "B2:C2")
    assert told(parse_roster(turned)) == "A 4 side=Gris / B 5 side=Gris"
    assert "merged name" in warnings(merged("Nom;PV\nLoup;4\n;5", "A2:A3"))[0]


def test_sheets():
    def hide(sheet):
        sheet.parent.active, sheet.sheet_state = 1, "hidden"

    old, new = cells("Nom;PV\nVieux;1"), cells("Nom;A;B\nPV;4;5")
    data = xlsx(old, new, [["Lisez-moi"]], edit=hide)
    assert told(parse_roster(data)) == "A 4 / B 5"
    assert "“Sheet”: skipped, because it is hidden" in warnings(data)[0]
    assert "“Sheet2”: skipped. No row of headings" in warnings(data)[2]
    assert told(parse_roster(xlsx(old, [["Lisez-moi"]], edit=hide))) == "Vieux 1"
    assert "Sheet “Sheet1”, Row 2" in refusal(xlsx(old, cells("Nom;PV\nA;x")))
    both = xlsx(cells("Nom;PV;PE\nA;4;1"), cells("Nom;PV;Force\nTor;7;6"))
    assert told(parse_roster(both, "arena")) == "Tor 7 strength=6"
    assert "other game" in warnings(both)[0]


def test_hidden_rows_and_columns_are_read_and_named():
    def hide(sheet):
        for each in (
            sheet.row_dimensions[3],
            sheet.row_dimensions[9],
            sheet.column_dimensions["C"],
        ):
            each.hidden = True

    data = xlsx(cells("Nom;PV;PE\nA;4;1\nB;5;2"), edit=hide)
    assert told(parse_roster(data)) == "A 4 energy=1 / B 5 energy=2"
    assert warnings(data) == ["Hidden, and read all the same: column C, row 3."]


def test_formatting_counts_toward_no_limit():
    rows = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (n, n) for n in range(3, 160_000))
    data = rewritten(xlsx(cells("Nom;PV\nA;4")), b"</sheetData>", rows + b"</sheetData>")
    assert told(parse_roster(data)) == "A 4"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("export", [export_csv, export_xlsx])
def test_no_guess_touches_an_export(export, lang):
    cast = [("A", 1, "Loups"), ("B", 1, "loups"), ("#REF!", 1, "Nom"), ("Nom", 1, "PV")]
    fighters = [d100.Fighter(*each) for each in (*cast, ("Total", 4, "Ã©"))]
    with speaking(lang):
        assert parse_roster(export(fighters, "sarkad")).fighters == fighters
