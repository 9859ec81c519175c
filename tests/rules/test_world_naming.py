"""A sheet that names a thing of the world gets its figures, but for those that it writes."""

import json
from dataclasses import replace

import pytest

from rules.test_roster_updating import TODAY
from rules.test_world import ARMS, GUARDS, HALBERD, write
from sarkad import arena, d100
from sarkad.campaign import Campaign
from sarkad.core.catalogue import speaking
from sarkad.d100 import Armour, Item, Projectile, Spell, Weapon
from sarkad.files.roster import export_csv, export_xlsx, parse_roster
from sarkad.files.roster.updates.matching import arrivals
from sarkad.world import Listing, World
from sarkad_book.commands.cli import main
from sarkad_widgets import settings
from sarkad_widgets.roster import Roster
from widgets.panels import english, soup

DAGGER = Weapon(name="Dague", attack=6, durability=6)
BOW = Weapon(name="Arc", attack=8, range=25)
SWORD = Weapon(name="Épée", kind="sword", attack=10, defence=4)
MAGIC = Weapon(name="Épée +1", kind="sword", attack=11)
TOY = Weapon(name="Sabre de bois", kind="object", attack=2)
JAVELIN = Projectile(name="Javelot", attack=9, range=12)
SHIELD, HELMET = Item(defence=5, durability=8), Item(defence=2, durability=6)
MAIL, PLATE = Item(defence=4, durability=10), Item(defence=6)
FIRE, FIRE_2 = Spell("Boule de feu", 18), Spell("Boule de feu 2", 30)
VIGOR = arena.Spell("Vigor", stat="strength", amount=10)
WORLD = World(
    (
        *(
            Listing("sarkad", "weapon", e.name, e)
            for e in (HALBERD, DAGGER, BOW, SWORD, MAGIC, TOY)
        ),
        *(Listing("sarkad", "spell", each.name, each) for each in (FIRE, FIRE_2)),
        Listing("sarkad", "projectile", "Javelot", JAVELIN),
        Listing("sarkad", "shield", "Rondache", SHIELD),
        Listing("sarkad", "armour", "Casque", Armour(head=HELMET)),
        Listing("sarkad", "armour", "Cotte de mailles", Armour(body=MAIL, arms=MAIL)),
        Listing("sarkad", "armour", "Harnois", Armour(head=PLATE, body=PLATE)),
        Listing("arena", "weapon", "Trident", arena.Weapon("Trident", 12)),
        Listing("arena", "spell", "Vigor", VIGOR),
    )
)


def read(data, game="sarkad", **more):
    roster = parse_roster(data, game, world=WORLD, **more)
    with speaking("en"):
        return roster.fighters[0], [str(note) for note in roster.notes]


def row(headings, cells, game="sarkad"):
    return read(f"Nom;PV;{headings}\nA;9;{cells}", game)


NAMED = [
    ("Arme", "Hallebarde", {"weapon": HALBERD}),
    ("Arme", "HALLEBARDES", {"weapon": HALBERD}),
    ("Arme", "une epee", {"weapon": SWORD}),
    ("Arme", "Épée +1", {"weapon": MAGIC}),
    ("Arme", "Sabre de bois", {"weapon": TOY}),
    ("Arme", "Hallebarde (attaque 16)", {"weapon": replace(HALBERD, attack=16)}),
    ("Arme", "Épée +1 (défense 2)", {"weapon": replace(MAGIC, defence=2)}),
    ("Arme", "Hallebarde, défense 0", {"weapon": replace(HALBERD, defence=0)}),
    ("Arme", "Dague (cassée)", {"weapon": replace(DAGGER, durability=0, max_durability=6)}),
    ("Arme", "Arc et dague", {"weapon": BOW, "spare_weapons": (DAGGER,)}),
    ("Armes", "Épée +1, Arc", {"weapon": MAGIC, "spare_weapons": (BOW,)}),
    ("Projectile", "Javelots", {"projectile": JAVELIN}),
    ("Bouclier", "Rondache", {"shield": SHIELD}),
    ("Bouclier", "Rondache (résistance 3)", {"shield": replace(SHIELD, durability=3)}),
    ("Armure", "Casque, Cotte de mailles", {"armour": Armour(head=HELMET, body=MAIL, arms=MAIL)}),
    ("Armure", "Harnois (tête 1)", {"armour": Armour(head=Item(defence=1), body=PLATE)}),
    ("Armure", "Harnois (1)", {"armour": Armour(head=Item(defence=1), body=Item(defence=1))}),
    ("Tête", "Casque", {"armour": Armour(head=HELMET)}),
    ("Sorts", "Boule de feu, Boule de feu 2", {"spells": (FIRE, FIRE_2)}),
    ("Sort", "Boule de feu (dégâts 3)", {"spells": (Spell("Boule de feu", 3),)}),
]


@pytest.mark.parametrize(("heading", "cell", "has"), NAMED)
def test_in_a_spreadsheet_and_in_a_post(heading, cell, has):
    expected = d100.Fighter("A", 9, **has), []
    assert row(heading, cell) == expected
    assert read(f"Nom : A\nPV : 9\n{heading} : {cell}") == expected


@pytest.mark.parametrize("bullet", ["- ", ""])
def test_a_post_may_list_them_one_to_a_line(bullet):
    post = "Nom : A\nPV : 9\nArmes :\n*Arc\n*Dague\nArmure :\n*Casque\n*Cotte de mailles"
    armour = Armour(head=HELMET, body=MAIL, arms=MAIL)
    fighter = d100.Fighter("A", 9, weapon=BOW, spare_weapons=(DAGGER,), armour=armour)
    assert read(post.replace("*", bullet)) == (fighter, [])


@pytest.mark.parametrize(
    ("headings", "cells", "has"),
    [
        ("Arme;Attaque de l'arme", "Hallebarde;0", {"weapon": replace(HALBERD, attack=0)}),
        ("Arme;Type d'arme", "Dague;épée", {"weapon": replace(DAGGER, kind="sword")}),
        ("Arme;Arme 2;Portée de l'arme 2", ";Arc;9", {"spare_weapons": (replace(BOW, range=9),)}),
        ("Bouclier;Défense du bouclier", "Rondache;0", {"shield": replace(SHIELD, defence=0)}),
        ("Armure;Corps", "Harnois;1", {"armour": Armour(head=PLATE, body=Item(defence=1))}),
    ],
)
def test_a_figure_in_its_own_column_wins(headings, cells, has):
    assert row(headings, cells) == (d100.Fighter("A", 9, **has), [])


def test_of_two_armours_the_smaller_is_worn_and_that_is_said():
    fighter, (note,) = row("Armure", "Casque, Harnois")
    assert fighter.armour == Armour(head=HELMET, body=PLATE)
    assert note.endswith("“Casque” is worn in place of “Harnois” (head).")


@pytest.mark.parametrize(
    ("cell", "spell"),
    [
        ("vigor", VIGOR),
        ("Vigor (15)", replace(VIGOR, amount=15)),
        ("Vigor (+3 endurance)", replace(VIGOR, stat="endurance", amount=3)),
        ("Vigor (dégâts 4)", arena.Spell("Vigor", 4)),
    ],
)
def test_in_the_arena(cell, spell):
    fighter = arena.Fighter("A", 9, weapon=12, weapon_name="Trident", spells=(spell,))
    assert row("Arme;Sort", f"Trident;{cell}", "arena") == (fighter, [])


def test_an_unknown_name_is_imported_with_a_note():
    fighter, notes = row("Arme;Bouclier", "Halebarde;Rondach")
    assert fighter == d100.Fighter("A", 9, weapon=Weapon(name="Halebarde"))
    assert [note.rpartition("mean ")[2] for note in notes[1:]] == ["“Hallebarde”?", "“Rondache”?"]


@pytest.mark.parametrize("plus", [" +2", "+2", " (+2)"])
def test_a_finer_thing_keeps_its_figures_and_its_plus_is_named_as_unread(plus):
    roster = parse_roster(f"Nom;PV;Arme;Bouclier\nA;9;Épée{plus};Rondache{plus}", world=WORLD)
    sword = replace(SWORD, name=f"Épée{plus}")
    assert roster.fighters[0] == d100.Fighter("A", 9, weapon=sword, shield=SHIELD)
    assert sum(note.unread for note in roster.notes) == 2


def test_a_signed_attack_wins_and_that_is_said():
    fighter, (note,) = row("Arme", "Épée (attaque +2)")
    assert fighter.weapon == replace(SWORD, attack=2)
    assert note.endswith("2 was read as “Weapon attack”.")
    assert row("Arme", "Trident +15", "arena")[0].weapon == 15


def test_a_plural_that_two_things_share_names_neither():
    world = World(tuple(Listing("sarkad", "spell", n, Spell(n, 3)) for n in ("Dard", "Les dards")))
    assert world.meant("sarkad", "spell", "DARD").name == "Dard"
    assert world.meant("sarkad", "spell", "Dards") is None


@pytest.mark.parametrize("export", [export_csv, export_xlsx])
@pytest.mark.parametrize("character", ["", "id"])
def test_an_export_comes_back_unchanged_whatever_the_world_now_says(export, character):
    sarkad = d100.Fighter(
        "A", 9, weapon=Weapon(name="arcs", attack=1), spare_weapons=(Weapon(name="Hallebarde"),),
        projectile=Projectile(name="Javelot"), spells=(Spell("boule de feu"),), character=character,
    )  # fmt: skip
    other = arena.Fighter("A", 9, weapon_name="Trident", spells=(arena.Spell("Vigor"),))
    for game, fighter in (("sarkad", sarkad), ("arena", replace(other, character=character))):
        assert read(export([fighter], game), game) == (replace(fighter, character=""), [])


def test_naming_its_things_again_does_not_repair_a_character():
    def worn(item, left):
        return replace(item, durability=left, max_durability=item.durability)

    def updated(cells):
        file = parse_roster(f"Nom;PV;Armes;Bouclier;Armure\nA;9;{cells}", world=WORLD)
        return arrivals(Campaign.of([held], "sarkad", TODAY), file)[0].sheet

    held = d100.Fighter(
        "A", 9, weapon=worn(HALBERD, 5), spare_weapons=(worn(DAGGER, 0), DAGGER), character="a",
        shield=worn(SHIELD, 3), armour=Armour(head=worn(Item(defence=9, durability=20), 1)),
    )  # fmt: skip
    # The helmet is another one.
    assert updated("Hallebarde, Dague, Dague;Rondache;Casque") == replace(
        held, armour=Armour(head=HELMET)
    )
    assert updated("Hallebarde (résistance 12);;").weapon == HALBERD


def test_a_name_typed_in_the_blank_template_gets_its_figures():
    with speaking("en"):
        headings = export_csv([], "sarkad").decode("utf-8-sig").strip()
    cells = {"Name": "A", "Health": "9", "Weapon": "Hallebarde", "Weapon attack": "16"}
    filled = ",".join(cells.get(heading, "") for heading in headings.split(","))
    assert read(f"{headings}\n{filled}")[0].weapon == replace(HALBERD, attack=16)


def test_in_a_book_of_one_game_the_others_columns_are_only_unknown():
    fighter, notes = read("Nom;PV;Attaque;Endurance\nA;9;3;4", games=["sarkad"])
    assert fighter == d100.Fighter("A", 9, attack=3)
    assert notes == ["Column D (Endurance) is unknown and was ignored. It holds 4."]


def test_the_roster_page_uses_the_books_world():
    with settings.using(settings.Settings(world=WORLD)):
        panel = english(Roster)
        panel.upload("file", GUARDS.encode())
        assert "Weapon attack 14" in " ".join(soup(panel).get_text().split())
        panel.upload("file", GUARDS.replace("Hallebarde", "Halebarde").encode())
        (warning,) = (e for e in soup(panel).select(".sk-remarks li") if "you mean" in e.get_text())
        assert not warning.find_parent("details")


def test_the_command_uses_a_world_only_if_given_a_book(tmp_path, capsys):
    write(tmp_path, {"contents.toml": "", "world/a.csv": ARMS, "b.csv": GUARDS})
    attacks = []
    for book in ([], ["--book", str(tmp_path)]):
        main(["roster", str(tmp_path / "b.csv"), "--format", "json", *book])
        attacks.append(json.loads(capsys.readouterr().out)["fighters"][0]["weapon"].get("attack"))
    assert attacks == [None, 14]
