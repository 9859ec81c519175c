"""The bestiary and the lists of equipment, as a notebook shows them."""

import pytest
from bs4 import BeautifulSoup

from sarkad import arena, d100, samples
from sarkad.world import Detail, Listing, World
from sarkad_widgets import settings
from sarkad_widgets.kit import edition
from sarkad_widgets.world import bestiary, equipment
from sarkad_widgets.world.facts import anchor

HALBERD = d100.Weapon(name="Hallebarde", attack=14, defence=3, durability=12)
MAIL = d100.Armour(body=d100.Item(defence=5, durability=8), arms=d100.Item(defence=1))
GUARD = d100.Fighter(
    "Garde",
    35,
    attack=17,
    weapon=HALBERD,
    spare_weapons=(d100.Weapon(name="Couteau", attack=2),),
    shield=d100.Item(defence=4),
    armour=MAIL,
    spells=(d100.Spell("Éclair", 9),),
)


def weapon(name, *details, **figures):
    thing = d100.Weapon(name=name, **figures)
    return Listing("sarkad", "weapon", name, thing, tuple(Detail(*each) for each in details))


def shown(draw, *listings, lang="en"):
    with settings.using(settings.Settings(world=World(listings))), edition.running(lang):
        return BeautifulSoup(draw().html, "html.parser")


def texts(soup, selector):
    return [" ".join(each.get_text().split()) for each in soup.select(selector)]


def test_a_stat_block_has_its_figures_and_links_what_it_carries_to_its_row():
    carries = (("weapon", "Hallebarde"), ("shield", "Écu"), ("armour", "Cotte"))
    world = (
        Listing("sarkad", "creature", "Garde", GUARD, carries=carries),
        Listing("sarkad", "weapon", "Hallebarde", HALBERD),
        Listing("sarkad", "shield", "Écu", d100.Item(defence=6)),
        Listing("sarkad", "armour", "Cotte", MAIL),
    )
    block = shown(bestiary, *world).find(id="sarkad-creature-garde")
    assert texts(block, "h3, li") == ["Garde", "Health 35", "Attack 17"]
    assert texts(block, "dt, dd") == [
        *("Weapon", "Hallebarde attack 14, defence 3, durability 12", "Couteau attack 2"),
        *("Shield", "Écu defence 4"),
        *("Armour", "Cotte body 5, arms 1, durability body 8"),
        *("Spell", "Éclair damage 9"),
    ]
    rows = [f"equipment.html#{row['id']}" for row in shown(equipment, *world).select(".sk-entry")]
    assert [link["href"] for link in block.select("a")] == rows


def test_a_stat_that_one_creature_has_is_shown_for_all():
    wolf = Listing("sarkad", "creature", "Loup", d100.Fighter("Loup", 4, max_health=10, speed=9))
    page = shown(bestiary, wolf, Listing("sarkad", "creature", "Garde", GUARD))
    assert texts(page, "#sarkad-creature-loup li") == ["Health 4/10", "Attack 0", "Speed 9"]


def test_a_list_has_only_the_columns_that_it_uses():
    bow = weapon("Arc", ("Prix", "1 200"), ("Dés", "2d6"), attack=9, range=30)
    page = shown(equipment, bow, weapon("Épée", ("Poids", "1/2"), attack=12, kind="sword"))
    assert texts(page, "h2") == ["Weapons"]
    assert [texts(row, "th, td") for row in page.select("tr")] == [
        ["Name", "Attack", "Range", "Counts as", "Prix", "Dés", "Poids"],
        ["Arc", "9", "30 m", "", "1 200", "2d6", ""],
        ["Épée", "12", "", "sword", "", "", "1/2"],
    ]
    assert texts(page, "option")[1:] == texts(page, "thead th")


def test_a_sentence_goes_under_its_row_however_short():
    details = ("Description", "Un arc."), ("Effet", "Il tire loin."), ("Prix", "5 p.o.")
    assert texts(shown(equipment, weapon("Arc", *details)), "td p") == [
        "Un arc.",
        "Effet Il tire loin.",
    ]


def test_details_past_the_width_of_a_page_go_under_the_row():
    page = shown(equipment, weapon("Arc", *((f"C{n}", "x") for n in range(10)), attack=9))
    assert len(page.select("thead th")) == 9
    assert texts(page, "td p") == ["C7 x", "C8 x", "C9 x"]


@pytest.mark.parametrize(("lang", "text"), [("fr", "Long.\nTrès long."), ("en", "Very tall.")])
def test_an_edition_has_its_own_details_and_those_of_neither(lang, text):
    details = ("Description", "Long.\nTrès long.", "fr"), ("Description", "Very tall.", "en")
    page = shown(equipment, weapon("Arc", *details, ("Prix", "9")), lang=lang)
    assert [cell.get_text() for cell in page.select("[data-label]")] == ["9", text]


def test_what_every_row_says_is_said_once_unless_it_is_a_figure():
    page = shown(equipment, *(weapon(n, ("Source", "Inventée"), ("Prix", "60")) for n in "ABC"))
    assert page.get_text().count("Inventée") == 1
    assert texts(page, "thead th") == ["Name", "Prix"]


def test_games_are_named_only_if_both_have_something():
    spells = [Listing("arena", "spell", each.name, each) for each in samples.ILSE_SPELLS[:2]]
    page = shown(equipment, *spells, weapon("Arc"))
    assert texts(page, "h2") == ["Weapons · Sarkad", "Spells · The Arena"]
    assert texts(page, "[data-game=arena] td") == ["10", "", "", "+10 strength"]
    assert "Arena" not in shown(equipment, *spells).get_text()
    assert not shown(bestiary, *spells).contents


def test_an_arena_creature_s_weapon_has_a_line_only_if_it_has_a_name():
    armed = arena.Fighter("Troll", 80, weapon=7, weapon_name="Massue")
    page = shown(
        bestiary, *(Listing("arena", "creature", f.name, f) for f in (samples.OGRE, armed))
    )
    assert texts(page, "dd") == ["Massue strength 7"]


def test_anchors_tell_apart_names_that_have_the_same_letters():
    names = ["Épée 1", "Épée +1", "Épée -1", "Épée-1", "Меч", "Лук", "?", "!"]
    anchors = [anchor(weapon(name)) for name in names]
    assert len({*anchors}) == len(names)
    assert anchors[0] == anchor(weapon("EPEE  1")) == "sarkad-weapon-epee-1"
    assert all(each.isascii() and each.replace("-", "").isalnum() for each in anchors)
