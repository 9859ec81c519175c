"""Character sheets as players post them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.test_roster_kinds import told
from sarkad import speaking
from sarkad.core.errors import MalformedError
from sarkad.files.roster import load_roster, parse_roster
from sarkad_book.commands.cli import main

TOR = "Tor 70 endurance=40 strength=48"
STATS = "PV : 70\nForce : 48\nEndurance : 40"
THREAD = """Re: Inscriptions au tournoi
Bonjour à tous, voici mes 2 personnages !

[center][size=150][color=#a00]Ysolde de Brume[/color][/size][/center]
[img]https://example.org/y.png[/img]
[i]Née en 1204, elle a tenu 3 jours sur la muraille.[/i]
Le garde : Halte, qui va là à cette heure ?
[b]Âge :[/b] 27 ans
[b]Physique :[/b] grande et rousse
[spoiler=Caractéristiques][list]
[*][b]PV :[/b] 55/80
[*][b]Force :[/b] 31 (+2)
[*][b]Endurence :[/b] 44
[/list][/spoiler]

[b]Tor[/b]
PV 70 | Force 48 | Endurance 40
_________________
« La force : 1 % de muscle, 99 % de mauvaise foi. »
"""


SAMPLES = {
    "arena-post": "Ysolde Valombre 55 max_health=80 "
    "spells=[{'name': 'Boule de feu', 'damage': 20}] strength=45 weapon=10 "
    "weapon_name=Épée bâtarde / Tor Valombre 100 speed=20 strength=50 weapon=12 weapon_name=Hache",
    "sarkad-post": "Maëlle 45 arms_defence=1 attack=22 body_defence=5 head_defence=2 "
    "legs_defence=1 max_health=60 shield_defence=8 shield_durability=10 shield_max_durability=10 "
    "weapon_attack=12 weapon_defence=6 weapon_durability=18 weapon_kind=sword "
    "weapon_max_durability=20 weapon_name=Épée longue / Aldric 38 attack=15 weapon_attack=8 "
    "weapon_defence=3 weapon_kind=sword weapon_name=Épée courte",
    "html-post": "Maëlle 70 endurance=40 speed=20 strength=48",
    "stats-in-a-row": "Tor 70 dexterity=31 endurance=40 speed=25 strength=48",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_in_a_file_and_pasted(name):
    path = Path(__file__).parents[1] / "rosters" / f"{name}.txt"
    pasted = path.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert told(load_roster(path)) == told(parse_roster(pasted)) == SAMPLES[name]


@pytest.mark.parametrize(
    ("lines", "expected", "unread"),
    [
        ("Arme :\nHache (attaque 12)\nAttaque : 22", "attack=22 weapon_attack=12", ""),
        ("Sorts :\nFeu (12)\nGel (8)", "{'name': 'Gel', 'damage': 8}", ""),
        ("Attaque Défense Défense magique\n4 5 6", "attack=4 defence=5 magic_defence=6", ""),
        ("Attaque : 4\nRapière : attaque 11, défense 5", "Aude 40 attack=4$", "défense 5"),
        ("FOR END DEX\n48 40", "Aude 40$", "48 40"),
        ("Force : 48\n\nLéa a écrit :\nForce : 12", "strength=48", "12"),
    ],
)
def test_a_figure_goes_to_its_own_field_or_is_unread(lines, expected, unread):
    roster = parse_roster(f"Nom : Aude\nPV : 40\n{lines}")
    assert expected in told(roster) + "$"
    notes = [str(note) for note in roster.notes if note.unread]
    assert [unread in note for note in notes] == [True] * bool(unread)


@pytest.mark.parametrize("story", ["Il marche, il court, ", "[b]a[/b]\n"])
@pytest.mark.parametrize("top", ["Nom : Tor\nPV : 70\n", "[b]PV[/b] : 70\n"])
def test_a_post_that_is_too_long_is_told_so(top, story):
    with pytest.raises(MalformedError) as refused:
        parse_roster(top + story * 15_000)
    assert "is too long" in refused.value.explain("en")


def warnings(text):
    with speaking("en"):
        return [str(each) for each in sorted(parse_roster(text).notes, key=lambda n: not n.unread)]


@pytest.mark.parametrize(
    "post",
    [
        f"Nom : Tor\n{STATS}",
        f"{STATS}\nNom : Tor",
        f"Nom :\nTor\n{STATS.replace(': ', ':' + chr(10))}",
        "Name: Tor\r\nHP: 70\r\nSTR: 48\r\nEND: 40\r\n",
        "NOM\u00a0: Tor\nPoints de vie\u202f: 70 PV\nForce = 48.\nEndurance=40",
        "Nom : Tor, PV : 70, Force : 48, Endurance : 40",
        "Nom : Tor PV : 70 Force : 48 Endurance : 40",
        "Nom : Tor / PV : 70 / Force : 48 / Endurance : 40",
        "Nom : Tor\nPV 70 Force 48 Endurance 40",
        "Nom : Tor\n70 PV, 48 Force, 40 Endurance",
        "Nom - Tor\nPV - 70\nForce ....... 48\nEndurance → 40",
        "Nom : Tor\n❤️ PV : 70 • 💪 Force : 48 • 🛡️ Endurance : 40",
        "Nom : Tor\n1. PV : 70\n2. Force : 48\n3. Endurance : 40",
        "[B]Nom[/B] : [color=red]Tor[/color]\n[list][*]PV : 70[*]Force : 48[*]END : 40[/list]",
        "[b:1x9]Nom :[/b:1x9] Tor\nPV : 70\nForce : [s]45[/s] 48\nEndurance : ~~38~~ 40",
        "<b>Nom :</b> Tor<br>PV : 70<br />Force :&nbsp;48<br>Endurance : 40",
        "**Name:** Tor\n* **HP**: `70`\n* __Strength:__ *48*\n* _Endurance_: ||40||",
        f"## Tor\n\n### Caractéristiques\n{STATS}",
        f"# La bande du Nord\n## Tor\n{STATS}",
        f"**Tor**\n*Le Brave*\n\nIl a 3 frères et 12 chèvres.\n\n{STATS}",
        f"Salut !\n\nTor\n{STATS}\n\nMerci",
        f"Tor :\n{STATS}",
        f"~~~ ⚔ Tor ⚔ ~~~\n{STATS}",
        f"[u]Fiche de Tor[/u]\n{STATS}",
        f"Tor's character sheet\n{STATS}",
        f"Prénom : Tor\n{STATS}",
        f"```ansi\n\x1b[1;31mNom\x1b[0m : Tor\n{STATS}\x1b[0m\n```",
        f"Nom / Prénom ~ Tor\n{STATS}",
        "𝐍𝐨𝐦 : 𝐓𝐨𝐫\n𝐏𝐕 : 𝟕𝟎\nForce ~48\nEndurance >> 40",
        "Tor\nHP\tSTR\tEND\tCHA\n70\t48\t40\t9",
        "| **Nom** | PV | FOR | END |\n|---|---|---|---|\n| **Tor** | 70 | ~~45~~48 | *40* |",
        f'[spoiler="Tor"]{STATS}[/spoiler]',
        "Tor : PV 70, Force 48, Endurance 40",
        "**Tor** — PV : 70 — Force : 48 — Endurance : 40",
        "**Tor**\n\n| PV | Force | END |\n|---|---|---|\n| 70 | 48 | 40 |\n\nVoilà.",
        f"Nom : Tor\n{STATS}\nAnneau : Vitesse 3",
        "Tor (PV 70, FOR 48, END 40)",
        "Nom : Tor\nStats : PV 70 / FOR 48 / END 40",
        "Nom : Tor\nRace : nain | PV : 70 | Niveau 3 | Force : 48 | Endurance : 40",
        "[b]Tor[/b]\n[table][tr][td]PV[/td][td]70[/td][/tr][tr][td]Force :[/td][td]48[/td]"
        "[td]Endurance[/td][td]40[/td][/tr][/table]",
        "[table]\n[tr]\n[th]Nom[/th]\n[th]PV[/th]\n[th]FOR[/th]\n[th]END[/th]\n[/tr]\n"
        "[tr]\n[td]Tor[/td]\n[td]70[/td]\n[td]48[/td]\n[td]40[/td]\n[/tr]\n[/table]",
        f'[quote="Léa"]Nom : Tor\n{STATS}[/quote]\nValidé !',
        f"[quote]Nom : Tor\nPV : 60\nForce : 12[/quote]\nCorrigé :\nNom : Tor\n{STATS}",
        f"> **Tor**\n> PV : 60\n> Force : 12\n\n**Tor**\n{STATS}",
        f"Nom : Tor\n{STATS}\n--\nPV : 70 | Force : 48",
        f"Nom : Tor\n{STATS}\nFor 3 days he walked.\n12 PV, c'est peu.\n— Vitesse : 90 ?",
        f"Nom : Tor\n{STATS}\nHistoire : il gagna tout ce qu'il put, vitesse : 3 nœuds",
        f"Nom : Tor\nPhysique : 1m80, brun\nCourage : à revendre\n{STATS}",
        f"Nom : Tor\n{STATS}\nLéa : Vitesse 12, vraiment\nLéa : Vitesse 12 !",
    ],
)
def test_one_sheet_however_it_is_posted(post):
    roster = parse_roster(post)
    assert (roster.system, told(roster)) == ("arena", TOR)


@pytest.mark.parametrize(
    "post",
    [
        "Nom : Aude\nPV : 40\nNom : Bran\nForce : 9\nPV : 50",
        "Nom :   Aude\nPV :    40\n\nNom :   Bran\nPV :    50\nForce :  9",
        "**Aude**\nPV : 40\n\n**Bran**\nForce : 9\nPV : 50",
        "Aude\nPV : 40\n\nNom : Bran\nForce : 9\nPV : 50",
        "Nom : Aude\nPV : 40\n[hr]\n[b]Bran[/b]\nRace : nain\n[b]Stats[/b]\nForce 9, PV 50",
        "- Aude : PV 40\n- Bran : PV 50, Force 9",
        "Monstre : Aude\nPV : 40\nMonstre : Bran\nPV : 50\nForce : 9",
    ],
)
def test_each_sheet_keeps_its_own_stats(post):
    assert told(parse_roster(post)) == "Aude 40 / Bran 50 strength=9"


def test_a_thread_reports_each_guess_and_each_line_left_out():
    assert told(parse_roster(THREAD)) == f"Ysolde de Brume 55 max_health=80 strength=31 / {TOR}"
    said = "\n".join(warnings(THREAD))
    for expected in (
        "Line 4 (Ysolde de Brume) was read as “Name”.",
        "Line 8 (Âge) is unknown and was ignored.",
        "Line 12 (Force): “(+2)” was ignored.",
        "Line 13 (Endurence) is unknown and was ignored. Did you mean “Endurance”?",
        "Line 16 (Tor) was read as “Name”.",
        *(f"line {number} (" for number in (2, 6, 7, 9, 19)),
    ):
        assert expected in said


def test_a_thousand_is_not_cut_at_its_space():
    assert told(parse_roster("Nom : Tor\nPV : 1 200 Force : 7")) == "Tor 1200 strength=7"


def test_a_tidy_sheet_has_no_warning():
    assert warnings(f"[b]Nom :[/b] Tor\n\n{STATS}") == []


def test_a_stat_far_from_its_sheet_or_a_quoted_sheet_is_pointed_out():
    apart = warnings(f"Nom : Tor\n{STATS}\n\nEt voici son cheval.\nVitesse : 90")
    assert "Line 7 (Vitesse) stands apart, and was read as part of the sheet “Tor”." in apart
    quoted = warnings("> Nom : Tor\n> PV : 70")
    assert quoted == ["Line 1 (Tor) is in a quotation, and was read all the same."]


def test_a_sarkad_sheet_with_its_belongings():
    post = """Name: Aude, the Red
    Side: Heroes | Player: Léa
    HP: 30/40, Energy: 12 (20)
    Attack 22 / Defence 15
    Weapon: Longsword
      - Attack: 12
      - Durability: 3/10
    Weapon: Bow
      - Attack: 9
      - Range: 30 m
    **Armour**
    - Head: 2
    - Body: 5
    Spells:
    - Fire (15)
    - Frost: 8
    Notes: owes 3 coins, speed: none"""
    table = (
        "Name;Side;Player;HP;Energy;Attack;Defence;Weapon;Weapon attack;Weapon durability;"
        "Weapon 2;Weapon 2 attack;Weapon 2 range;Head;Body;Spells;Notes\n"
        "Aude, the Red;Heroes;Léa;30/40;12/20;22;15;Longsword;12;3/10;Bow;9;30;2;5;"
        "Fire (15), Frost (8);owes 3 coins, speed: none"
    )
    assert parse_roster(post).sheets == parse_roster(table).sheets


def test_a_post_for_both_games_gives_the_one_on_show():
    post = "Nom : Aude\nPV : 40\nAttaque : 22\n\nNom : Tor\nPV : 70\nForce : 48"
    assert told(parse_roster(post)) == "Aude 40 attack=22"
    assert told(parse_roster(post, "arena")) == "Tor 70 strength=48"
    assert warnings(post)[0].startswith("Line 5 starts a table for the other game")


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("Nom : Tor\nPV : 70\nForce : 4O", "Line 3 (Force): expected a whole number"),
        ("Nom : Tor\nPV : 70\nForce : 48 + 2", "Line 3 (Force): expected a whole number"),
        ("Nom : Tor\nPV : 70\nForce : 48 -> 50", "Line 3 (Force): expected a whole number"),
        ("Nom : Tor\nPV : 70\nForce : 48 | 50", "Line 3 (Force): expected a whole number"),
        ("Nom : Tor\nPV : 70\nForce : -48", "Line 3 (Force): expected a whole number"),
        ("Nom : Tor\nPV : 90/70", "Line 2 (PV): 90 is above the maximum"),
        ("Nom : Tor\nPV : 70\n\nPV : 50", "lines 2 (PV) and 4 (PV) give the same thing"),
        ("Bonjour !\nPV : 70\nForce : 48", "Line 2: this sheet has no name"),
        ("Nom : Aude\nPV : 4\nNom : Tor\nForce : 48", "Line 3 (Tor): this sheet has no health"),
        ("Nom : Tor\nPV : 70\nForce : 4\nAttaque : 3", "line 4 (Attaque) is Sarkad’s"),
        ("Il était une fois : 3 ours.", "No row of headings"),
        ("Nom;PV;Notes\nAude;4O;PV : 3", "Row 2, column B (PV)"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line(post, cause):
    with speaking("en"), pytest.raises(MalformedError) as refused:
        parse_roster(post)
    with speaking("en"):
        assert cause.replace("’", "'") in str(refused.value).replace("’", "'")


PIECES = "Nom|PV|Force|Arme|Sorts|Note|Tor|48|7/9|:|:|=|,|(|)|- |**|> |[*]|[quote]|[/td]|\n|\n"


@given(st.lists(st.sampled_from([*PIECES.split("|"), "|"]), max_size=30), st.booleans())
def test_any_jumble_is_read_or_refused(pieces, named):
    try:
        roster = parse_roster("Nom : A\nPV : 5\n" * named + " ".join(pieces))
    except MalformedError as error:
        assert str(error)
    else:
        assert all(fighter.name for fighter in roster.fighters) and all(map(str, roster.notes))


def test_the_command_reads_a_post(tmp_path, capsys):
    (path := tmp_path / "post.txt").write_text(THREAD, encoding="utf-8")
    assert not main(["roster", str(path), "--format", "json", "--lang", "en"])
    out, err = capsys.readouterr()
    assert [each["health"] for each in json.loads(out)["fighters"]] == [55, 70]
    assert "Line 13 (Endurence)" in err
