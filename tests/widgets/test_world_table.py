"""The world at the table and in the roster, and the copies that they keep of it."""

from dataclasses import replace

import pytest

from sarkad import arena, d100, samples
from sarkad.files.saves import parse_save
from sarkad.world import Listing, World
from sarkad_widgets import settings
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from sarkad_widgets.table.setup.draft import drafted
from widgets.panels import soup
from widgets.tables import Tab
from widgets.test_table_party import set_up

HALBERD = d100.Weapon(name="Halberd", attack=14, defence=3, durability=12)
GUARD = d100.Fighter("Guard", 35, attack=17, weapon=HALBERD)
ARCHER = d100.Fighter("Archer", 20, attack=12)
GHOUL = d100.Fighter("Ghoul", 25, "Undead", attack=9)
TROLL = arena.Fighter("Troll", 90, strength=50, endurance=30, speed=1)
MAIL = d100.Armour(body=d100.Item(defence=6, durability=9))
HEROES = [replace(each, side="Company", player="Maud") for each in (samples.AUDE, samples.BRAN)]
GUARDS = ["Guard 1", "Guard 2", "Guard 3"]


def world(*creatures, more=0):
    """`more` is added to the figures of its things."""
    things = [
        ("sarkad", "weapon", "Halberd", replace(HALBERD, attack=14 + more)),
        ("sarkad", "projectile", "Dart", d100.Projectile(name="Dart", attack=4 + more, range=9)),
        ("sarkad", "shield", "Targe", d100.Item(defence=5 + more)),
        ("sarkad", "armour", "Mail", MAIL),
        ("sarkad", "spell", "Bolt", d100.Spell("Bolt", 11 + more)),
        ("arena", "weapon", "Club", arena.Weapon("Club", 13 + more)),
        ("arena", "spell", "Bolt", arena.Spell("Bolt", 11 + more)),
        ("arena", "spell", "Bark", arena.Spell("Bark", stat="endurance", amount=7 + more)),
    ]
    for each in creatures:
        game = "arena" if isinstance(each, arena.Fighter) else "sarkad"
        things.append((game, "creature", each.name, each))
    return settings.using(settings.Settings(world=World(tuple(Listing(*e) for e in things))))


LATER = {
    "changed": lambda: world(replace(GUARD, health=99, max_health=99), ARCHER, more=20),
    "emptied": lambda: settings.using(settings.Settings()),
}
later = pytest.mark.parametrize("republished", LATER.values(), ids=LATER)


@pytest.fixture(autouse=True)
def _world():
    with world(GUARD, ARCHER, GHOUL, TROLL):
        yield


def add(tab, name, times="", press="enlist"):
    return tab.fill(new_sheet=f"world:{name}").press(press, times)


def sides(tab):
    fighters = tab.fight.fighters if tab.record else drafted(tab.panel.table)
    return {each.name: each.side for each in fighters}


def offered(tab):
    found = soup(tab.panel).select("input[name=new_sheet], [name=new_sheet] option")
    return [each["value"] for each in found]


def duel(system="sarkad"):
    tab = Tab(system).fill(new_sheet=0).press("enlist")
    if system == "arena":
        return add(tab, "Troll").start()
    return add(tab, "Guard").fill(**{"die_initiative-0": 100, "die_initiative-1": 1}).start()


# ---- Creatures


def test_the_creatures_take_the_place_of_their_own_games_samples():
    assert offered(Tab()) == ["world:Guard", "world:Archer", "world:Ghoul", "typed"]
    with world(GUARD):
        assert offered(Tab("arena")) == ["Ilse", "Ogre", "Kobold", "Golem", "typed"]


def test_guards_and_an_archer_are_allies_against_the_players_and_hidden_from_them():
    tab = add(add(set_up(*HEROES), "Guard", 3), "Archer").press("start")
    company = dict.fromkeys(["Aude", "Bran"], "Company")
    assert sides(tab) == company | dict.fromkeys([*GUARDS, "Archer"], "Guard")
    assert tab.record.party == ("Company",) and tab.record.disclosure.of("Guard") == "rough"
    assert (tab.fight["Guard 3"].health, tab.fight["Guard 3"].weapon) == (35, HALBERD)


def test_creatures_who_come_before_the_players_are_allies_too():
    assert {*sides(add(add(Tab(), "Guard", 3), "Archer")).values()} == {"Guard"}


def test_two_lone_creatures_fight_each_other_unless_there_is_a_roster_to_come():
    assert sides(add(add(Tab(), "Guard"), "Archer"))["Archer"] == "Archer"
    tab = set_up(HEROES[0]).press("drop")
    assert sides(add(add(tab, "Guard"), "Archer"))["Archer"] == "Guard"


def test_a_camp_in_the_world_counts_and_a_typed_side_wins():
    tab = add(add(set_up(*HEROES), "Guard"), "Ghoul")
    add(tab.fill(new_side="Watch"), "Archer")
    add(tab, "Guard")
    wanted = {"Ghoul": "Undead", "Archer": "Watch", "Guard 2": "Watch"}
    assert sides(tab).items() >= wanted.items()


def test_the_side_that_was_typed_for_the_players_is_not_the_guards():
    tab = Tab().fill(new_sheet="typed", new_side="Company").press("enlist").press("enlist")
    assert sides(add(tab, "Guard", 3))["Guard 1"] == "Guard"


def test_three_guards_join_the_foes_mid_fight_and_one_undo_takes_them_back():
    tab = add(Tab().press("sample").press("screen"), "Guard", 3, "join")
    assert [sides(tab)[name] for name in GUARDS] == ["Wolves"] * 3
    assert len(tab.press("undo").fight.fighters) == 6


def test_a_slip_at_set_up_is_undone_in_one_tap_and_a_fourth_guard_follows_the_three():
    tab = add(add(set_up(*HEROES), "Guard", 3), "Archer", 4).press("unlist")
    assert [*sides(add(tab, "Guard"))] == ["Aude", "Bran", *GUARDS, "Guard 4"]


def test_a_long_list_says_so_and_a_search_lists_its_matches_before_the_one_chosen():
    with world(ARCHER, GHOUL, *(replace(GUARD, name=f"Rat {n}") for n in range(20)), GUARD):
        tab = Tab()
        assert tab.text(".sk-search small") == "8 of 23: search for others"
        tab.fill(new_sheet="world:Ghoul").fill(**{"search:new_sheet": "guard"})
        assert offered(tab) == ["world:Guard", "world:Ghoul", "typed"]
        assert offered(tab.fill(new_sheet="world:Guard")) == ["world:Guard", "typed"]


def test_numbers_can_be_changed_before_adding():
    tab = Tab().fill(new_sheet="world:Guard", new_attack=20).press("enlist", 2)
    assert [each.attack for each in drafted(tab.panel.table)] == [20, 20]
    assert len(soup(tab.fill(new_count=7).panel).select("[data-press=enlist]")) == 1


@pytest.mark.parametrize("name", ["<b>x</b>", "{x}", "a/b: c=d", "roster:Aude", "typed", "3"])
def test_a_name_is_text(name):
    with world(replace(GUARD, name=name, side=name)):
        tab = add(set_up(*HEROES), name, 2)
        assert f"{name} 1, {name} 2" in tab.text(".sk-done")
        tab = add(tab.press("start").press("screen"), name, "", "join")
        assert tab.fight[f"{name} 3"].attack == 17
        assert "<b>x</b>" not in tab.panel.html + tab.fill(tab="report").panel.html


def test_the_sample_fight_says_when_it_is_not_of_the_world():
    assert "not the world's creatures" in Tab().text("[data-key=sample]")
    with world(GUARD, *samples.SARKAD_SAMPLES):
        assert Tab().text("[data-key=sample]") == "Start a sample fight"


# ---- Things


def test_a_fighter_is_given_things_mid_fight():
    taken = {"weapon": "Halberd", "projectile": "Dart", "shield": "Targe", "armour": "Mail"}
    tab = duel().press("edit", 0).fill(**{f"edit_{k}_from": f"world:{n}" for k, n in taken.items()})
    aude = tab.press("apply").fight["Aude"]
    assert (aude.weapon, aude.armour, aude.shield) == (HALBERD, MAIL, d100.Item(defence=5))
    assert aude.projectile == d100.Projectile(name="Dart", attack=4, range=9)
    tab = duel("arena").press("edit", 0).fill(edit_weapon_from="world:Club").press("apply")
    assert tab.fight["Ilse"].held("weapon") == arena.Weapon("Club", 13)


SPELLS = pytest.mark.parametrize(
    ("system", "kind", "name", "figures"),
    [
        ("sarkad", "spell", "Bolt", {"damage": 11}),
        ("arena", "spell", "Bolt", {"damage": 11}),
        ("arena", "boost", "Bark", {"stat": "endurance", "amount": 7}),
    ],
)


@SPELLS
@later
def test_a_spell_that_was_cast_keeps_its_name_and_figures(system, kind, name, figures, republished):
    tab = duel(system).fill(kind=kind).play(**{kind: f"world:{name}"})
    cast = tab.record.entries[1].action
    assert vars(cast).items() >= {"spell": name, **figures}.items()
    with republished():
        tab.reload()
        assert tab.press("undo").press("play").record.entries[1].action == cast
        tab.press("correct", 1)
        assert tab.text(f"[name={kind}] [selected]").startswith(name)
        for field in figures.keys() - {"stat"}:
            assert soup(tab.panel).select(f"[name={field}]")[0]["value"] == str(figures[field])


def test_a_casters_last_spell_is_offered_again():
    tab = duel("arena").fill(kind="spell").play(spell="world:Bolt").play(kind="pass").play()
    assert (tab.record.last.spell, tab.record.last.action.damage) == ("Bolt", 11)


# ---- The roster


def kept(tab, system="sarkad"):
    return stored.ROSTER.get(tab.storage.kept, system)


def new_character():
    return Tab(panel=Roster).press("add")


def test_a_character_starts_from_a_creature_and_is_someone_of_their_own():
    tab = new_character().fill(sheet_model="world:Ghoul").fill(sheet_model="world:Guard")
    tab.press("keep").press("add").fill(sheet_name="Edda", sheet_model="world:Guard").press("keep")
    guard, edda = kept(tab)
    assert replace(guard, character="") == GUARD and (edda.name, edda.weapon) == ("Edda", HALBERD)
    assert len({"", guard.character, edda.character}) == 3


def test_each_thing_of_a_character_can_come_from_the_world():
    tab = new_character().fill(sheet_name="Edda", sheet_health=9, sheet_weapon_from="world:Halberd")
    for family in ("weapon", "projectile", "spell"):
        tab.press("add-thing", family)
    tab.fill(sheet_2_weapon_from="world:Halberd", sheet_projectile_from="world:Dart")
    tab.fill(sheet_spell_from="world:Bolt", sheet_shield_from="world:Targe")
    [edda] = kept(tab.fill(sheet_armour_from="world:Mail").press("keep"))
    assert (edda.weapon, edda.spare_weapons, edda.armour) == (HALBERD, (HALBERD,), MAIL)
    assert (edda.projectile.attack, edda.shield.defence) == (4, 5)
    assert edda.spells == (d100.Spell("Bolt", 11),)


def test_an_arena_character_takes_a_weapon_and_a_boost():
    tab = Tab(panel=Roster).fill(system="arena").press("add").fill(sheet_model="world:Troll")
    tab.fill(sheet_weapon_from="world:Club").press("add-thing", "spell")
    [troll] = kept(tab.fill(sheet_spell_name="bark").press("fill-thing").press("keep"), "arena")
    assert (troll.weapon_name, troll.weapon) == ("Club", 13)
    assert troll.spells == (arena.Spell("bark", stat="endurance", amount=7),)


def test_a_typed_name_fills_only_the_figures_that_were_not_typed():
    tab = new_character().fill(sheet_name="Edda", sheet_health=9).press("add-thing", "weapon")
    tab.fill(sheet_weapon_attack=16, sheet_weapon_name="Halberd").press("fill-thing")
    assert not soup(tab.panel).select("[data-press=fill-thing]")
    assert kept(tab.press("keep"))[0].weapon == replace(HALBERD, attack=16)


# ---- Copies


@later
def test_republishing_the_world_changes_nothing_stored(republished):
    roster = new_character().fill(sheet_model="world:Guard").press("keep")
    tab = add(Tab(storage=roster.storage).press("enlist-roster"), "Guard", 3)
    tab.fill(side_0="Heroes", title="Gate").press("keep-encounter").press("use-encounter")
    draft, saved = drafted(tab.panel.table), tab.press("start").export()
    tab.press("new").press("use-encounter")
    roster.reload()
    before, backup = dict(tab.storage.kept), roster.press("backup").downloads[-1]
    with republished():
        tab.reload()
        assert drafted(tab.panel.table) == draft
        assert tab.storage.kept.items() >= before.items()
        assert Tab().fill(tab="saved").upload(saved).fight == parse_save(saved).fight
        other = Tab(panel=Roster).upload(backup, "restore").press("confirm-change")
        assert kept(other) == kept(roster) and kept(other)[0].weapon == HALBERD
        again = Tab(storage=other.storage)
        again.fill(tab="saved").press("new").press("use-encounter")
        assert {(e.health, e.weapon) for e in drafted(again.panel.table)} == {(35, HALBERD)}


def test_a_sample_that_was_picked_by_its_place_stays_that_sample():
    tab = Tab()
    tab.values = {"new_sheet": "1", "new_attack": "30"}
    tab.reload()
    assert drafted(tab.press("enlist").panel.table) == (replace(samples.BRAN, attack=30),)


def test_a_creature_that_has_left_the_world_does_not_become_another():
    tab = Tab().fill(new_sheet="world:Guard")
    with world(ARCHER):
        tab.reload()
        assert "“Guard” is no longer on offer" in tab.text(".sk-alert")
        assert not soup(tab.panel).select("[data-press=enlist]:not([disabled])")


@later
def test_a_character_who_is_being_typed_keeps_the_figures_copied(republished):
    tab = new_character().fill(sheet_model="world:Guard", sheet_weapon_from="world:Halberd")
    with republished():
        tab.reload()
        assert replace(kept(tab.press("keep"))[0], character="") == GUARD
