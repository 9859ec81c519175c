"""No figure of a sheet is dropped, joined to another or given another sign."""

import io
import re
import zipfile
from xml.sax.saxutils import escape

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment

from rules.test_roster import refusal, warnings, xlsx
from rules.test_roster_kinds import SAMPLES, cells, merged, told
from sarkad import LANGUAGES, d100, speaking
from sarkad.files.roster import export_csv, load_roster, parse_roster

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)


def ods_cell(text, attributes=""):
    """`text` is XML."""
    if text.isdigit():
        attributes += f' office:value-type="float" office:value="{text}"'
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    return f"<table:table-cell {attributes}>{paragraph}</table:table-cell>"


def ods_of(*rows):
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml",
            f'<office:document-content {_SPACES}><style:style style:name="struck">'
            '<style:text-properties style:text-line-through-style="solid"/></style:style>'
            f"<office:body><office:spreadsheet><table:table>{body}</table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods(rows):
    return ods_of(*("".join(ods_cell(escape(text)) for text in row) for row in rows))


def unread(data, lang="en"):
    with speaking(lang):
        return [str(note) for note in parse_roster(data).notes if note.unread]


def sample(name):
    return (SAMPLES / name).read_bytes()


def test_figures_in_cells():
    aude, bran = load_roster(SAMPLES / "figures-in-cells.csv").fighters
    assert [each.attack for each in (aude.weapon, *aude.spare_weapons)] == [12, 9]
    assert aude.spells == (d100.Spell("Feu", 12), d100.Spell("Glace", 8))
    assert bran.weapon == d100.Weapon(name="Hache à 2 mains", attack=14)
    assert bran.spells == (d100.Spell("Foudre", 15),)
    assert (aude.shield, unread(sample("figures-in-cells.csv"))) == (None, [])


@pytest.mark.parametrize(
    ("name", "result", "note"),
    [
        ("zeros.csv", "Aude 40 attack=22", ""),
        (
            "side-on-first-row.csv",
            "Aude 40 attack=22 side=Héros / Bran 45 attack=18 side=Héros / "
            "Gob 10 attack=8 side=Monstres / Orc 20 attack=12 side=Monstres",
            "Héros (Bran), Monstres (Orc)",
        ),
        (
            "merged-across.xlsx",
            "Tor 70 arms_defence=5 body_defence=5 head_defence=5 legs_defence=5 / "
            "Ys 60 arms_defence=3 body_defence=2 head_defence=1 legs_defence=4",
            "",
        ),
        ("struck-in-cell.xlsx", "Tor 70 strength=48", "Struck out, and left out: C2 (45)."),
    ],
)
def test_the_samples(name, result, note):
    said = " ".join(warnings(sample(name)))
    assert (told(parse_roster(sample(name))), unread(sample(name))) == (result, [])
    assert note in said and bool(note) == bool(said)


def test_a_total_under_the_books_own_headings():
    data = sample("total-row.xlsx")
    assert [each.name for each in parse_roster(data).fighters] == ["Aude", "Bran", "Loup"]
    assert (warnings(data), unread(data)) == (["Row 5 (Total) is a total and was ignored."], [])


@pytest.mark.parametrize("total", ["Gris;Total;9;3", "TOTAL;;9;3", ";Total;;3", ";Sum;=C2+C3;3"])
def test_a_total_however_it_is_written(total):
    data = f"Camp;Nom;PV;ATT\nGris;A;4;1\nGris;B;5;2\n{total}"
    assert [each.name for each in parse_roster(data).fighters] == ["A", "B"]


def test_a_vague_heading_names_what_it_could_mean():
    data = sample("wrong-hints.csv")
    assert told(parse_roster(data)) == "Aude 40 attack=22 magic_defence=3"
    armour, damage = unread(data)
    assert "Head armour, Body armour, Arm armour, Leg armour. It holds 5." in armour
    assert "Spell damage, Weapon attack, Projectile attack. It holds 9." in damage


def test_libreoffices_file_gives_what_the_same_sheet_gives_as_xlsx():
    top = "Nom;PV;PV max;Force;Force de l'arme;END;DEX;VIT;Note;Sorts;XP;Pièces"
    same = cells(
        f"{top}\nIlse;70;100;50;10;45;60;30;15,5;"
        "Ignis 10, Vigor (+10 force), Petra (+10 endurance);1200;123456789\n"
        "Ogre;60;;55;5;40;50;20;7,25\nGolem;190;;62;0;70;45;5;12.125"
    )
    assert parse_roster(sample("roster.ods")).sheets == parse_roster(xlsx(same)).sheets
    assert warnings(sample("roster.ods")) == []


def test_an_ods_cell_may_be_struck_merged_or_repeated():
    top = "".join(map(ods_cell, ("Nom", "PV", "ATT", "Tête", "Corps", "Bras", "Jambes")))
    row = (
        ods_cell("Tor")
        + ods_cell("70")
        + ods_cell('<text:span text:style-name="struck">45</text:span>48')
        + ods_cell("5", 'table:number-columns-spanned="2"')
        + "<table:covered-table-cell/>"
        + ods_cell("1", 'table:number-columns-repeated="2"')
        + ods_cell("", 'table:number-columns-repeated="1000000"')
    )
    assert told(parse_roster(ods_of(top, row))) == (
        "Tor 70 arms_defence=1 attack=48 body_defence=5 head_defence=5 legs_defence=1"
    )
    endless = ods_cell("1", 'table:number-columns-repeated="1000000000"')
    assert "goes past" in refusal(ods_of(top, ods_cell("Tor") + endless))
    assert "cannot be read" in refusal(sample("roster.ods")[:5000])


def test_a_footnotes_mark_does_not_join_its_figure():
    def note(sheet):
        sheet["C2"] = CellRichText("48", TextBlock(InlineFont(vertAlign="superscript"), "2"))

    data = xlsx(cells("Nom;PV;FOR\nTor;70"), edit=note)
    assert told(parse_roster(data)) == "Tor 70 strength=48"
    assert unread(data) == ["Row 2, column C (FOR): “[2]” was ignored."]


def test_a_figure_in_a_cells_comment_is_named():
    def comment(sheet):
        sheet["B2"].comment = Comment("+5 la nuit", "Léa")

    said = "<office:annotation><text:p>+5 la nuit</text:p></office:annotation><text:p>"
    row = ods_cell("Tor") + ods_cell("70").replace("<text:p>", said)
    for data in (
        xlsx(cells("Nom;PV\nTor;70"), edit=comment),
        ods_of(ods_cell("Nom") + ods_cell("PV"), row),
    ):
        assert told(parse_roster(data)) == "Tor 70"
        assert unread(data) == ["The comment on cell B2 was ignored: “+5 la nuit”."]


def test_a_title_merged_across_is_no_stat():
    data = merged("Nom;PV;ATT\n2e vague\nA;4;1", "A2:C2")
    assert told(parse_roster(data)) == "A 4 attack=1"
    assert unread(data) == ["Figures outside any character: row 2 (2e vague)."]


SWORD = "weapon_attack=12 weapon_defence=6"
WORN = "weapon_durability=18 weapon_kind=sword weapon_max_durability=20"
BOW = "weapon_attack=9 weapon_kind=weapon weapon_name=Arc"


@pytest.mark.parametrize(
    ("heading", "cell", "result", "lost"),
    [
        ("Arme", "Épée (attaque 12, défense 6, durabilité 18/20)", f"{SWORD} {WORN}", ""),
        ("Weapon", "Sword: 12 ATK / 6 DEF / durability 18 of 20", f"{SWORD} {WORN}", ""),
        ("Arme", "Épée (+12 en attaque et +6 en défense)", f"{SWORD} weapon_kind=sword", ""),
        ("Arme", "Épée, attaque 12, défense (6)", f"{SWORD} weapon_kind=sword", ""),
        ("Arme", "Arc 9 (30 m)", f"{BOW} weapon_range=30", ""),
        ("Arme", "Arc (9, portée 30 ft)", BOW, "portée 30 ft"),
        ("Arme", "Arc 9, poids 3", BOW, "poids 3"),
        ("Arme", "Arc 1d6", "weapon_kind=weapon weapon_name=Arc 1d6", "Arc 1d6"),
        ("Arme", "Arc (9, 6)", "weapon_kind=weapon weapon_name=Arc (9, 6)", "9, 6"),
        ("Arme;Attaque de l'arme", "Arc (portée 30);9", f"{BOW} weapon_range=30", ""),
        ("Arme;Attaque de l'arme", "Arc (7);9", f"{BOW} (7)", "Arc (7)"),
        ("Bouclier", "Écu (défense 8, résistance 9)", "shield_defence=8 shield_durability=9", ""),
        ("Shield;Shield defence", "Buckler;8", "shield_defence=8", ""),
        ("Shield;Shield durability;Head", "no;none;0", "", ""),
        ("Arme;Type d'arme;Portée;Sort;Dégâts du sort", "0;0;0;0;0", "", ""),
        ("Attaque de l'arme;Bouclier", "12 ATT;8 pts", "shield_defence=8 weapon_attack=12", ""),
        ("Arme", "Arc 2M 9", f"{BOW} 2M", ""),
        ("Armure", "Tête 2, Corps 5", "body_defence=5 head_defence=2", ""),
        ("Armour", "Leather (head: 2, cloak: 3)", "head_defence=2", "cloak: 3"),
        ("Armure", "Casque (défense 2, résistance 9)", "head_defence=2 head_durability=9", ""),
        ("Attaque", "48 (+2)", "attack=48", "(+2)"),
        ("État", "blessé depuis 3 jours", "", "3 jours"),
        ("Âge", "24 ans", "", "24 ans"),
        ("Histoire", "Elle a longtemps marché, seule, pendant près de 12 ans", "", "[12]"),
    ],
)
def test_a_cell_is_read_or_its_figures_are_named(heading, cell, result, lost):
    data = f"Nom;PV;{heading}\nA;5;{cell}"
    assert told(parse_roster(data)) == f"A 5 {result}".strip()
    for lang in LANGUAGES:
        said = re.sub(r"\s+", " ", " ".join(unread(data, lang))).replace(" :", ":")
        assert lost in said and bool(lost) == bool(said)


@pytest.mark.parametrize(
    "cell", ["Mal (-10 force)", "Mal (force − 10)", "Mal : - 10 force", "Mal –10 STR", "Feu -10"]
)
def test_a_negative_figure_is_refused(cell):
    assert "column D (Sort): expected a whole number" in refusal(f"Nom;PV;FOR;Sort\nA;5;1;{cell}")
    assert "not “-10”" in refusal(sample("negative-spell.csv"))


@pytest.mark.parametrize(
    "cell",
    ["Mal - 10 force", "Réduit la force de 10", "Feu niveau 10", "Drain (10 PV)", "Feu (10 s)"],
)
def test_a_doubtful_figure_makes_no_effect(cell):
    data = f"Nom;PV;FOR;Sort\nA;5;1;{cell}"
    assert parse_roster(data).sheets[0]["spells"] == [{"name": cell}]
    assert cell in unread(data)[0]


@pytest.mark.parametrize(
    "headings",
    ["PV de base;PV actuels", "Base HP;Current HP", "PV;PV restants", "PV totaux;PV", "Base HP;HP"],
)
def test_a_maximum_beside_a_current_value(headings):
    top, current = headings.split(";")
    for data in (f"Nom;{headings}\nA;60;45", f"Nom;{current};{top}\nA;45;60"):
        assert told(parse_roster(data)) == "A 45 max_health=60"


def test_a_side_goes_down_only_from_the_top_of_its_group():
    def sides(text):
        return [each.side for each in parse_roster(text).fighters]

    assert sides("Side;Name;HP\nReds\n;A;1\n;B;1\nBlues\n;C;1") == ["Reds", "Reds", "Blues"]
    assert sides("Name;Side;HP\nA;Reds;1\nB;;1\nC;Blues;1\nD;;1") == ["Reds"] * 2 + ["Blues"] * 2
    assert sides("Side;Name;HP\nReds;A;1\nReds;B;1\n;C;1") == ["Reds", "Reds", "C"]
    cast = [d100.Fighter("A", 1, "Reds"), d100.Fighter("B", 1), d100.Fighter("C", 1, "Blues")]
    assert sides(export_csv(cast, "sarkad")) == ["Reds", "B", "Blues"]


def test_each_note_says_whose_it_is_and_whether_it_matters():
    rows = "".join(f"Loup {n};9;Crocs (3);{n + 100}\n" for n in range(60))
    data = f"Nom;PV;Arme;Niveau\n{rows}Ours;9;Griffes (4, poids 2)"
    own, column = (note for note in parse_roster(data).notes if note.unread)
    assert (own.owner, column.owner) == (60, None)
    assert all(f"{n + 100} (Loup {n})" in str(column) for n in range(60))


def test_a_sheet_that_is_skipped_with_its_figures_is_not_harmless():
    data = xlsx(cells("Nom;PV\nA;4"), cells("Butin;12"), cells("Lisez-moi"), cells("Nom;PV;Arme 2"))
    (note,) = unread(data)
    assert note.startswith("Sheet “Sheet1”: skipped.")
