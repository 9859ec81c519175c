"""House rules at the table, through its controls."""

import itertools
import json
from dataclasses import replace
from pathlib import Path

import pytest

from houses import HOUSE, MEND, RICH, VENOM, WARD, coated
from sarkad import Dice, House, Rulings, arena, d100, log, samples
from sarkad.core.house import NO_HOUSE
from sarkad.files.saves import parse_save, write_save
from sarkad.record import Record
from sarkad.world import Listing, World
from sarkad_widgets import settings
from sarkad_widgets.storage.fights import SavedFights
from widgets.panels import fields, soup
from widgets.tables import Storage, Tab
from widgets.test_campaign import edit, enlist, finish, offered, roster, table_with
from widgets.test_table_monkey import wander

SAVES = Path(__file__).parents[1] / "saves"
AUDE = replace(samples.AUDE, side="Us", spells=(MEND, WARD, VENOM))
CELIA = replace(samples.CELIA, side="Us", health=10)
BRAN, BRIGAND = (replace(each, side="Them") for each in (samples.BRAN, samples.BRIGAND))


def book(house=NO_HOUSE, *things):
    return settings.using(settings.Settings(house=house, world=World(things)))


def opened(*fighters, house=RICH):
    """They act in this order."""
    dice = {"initiative": [100, 70, 40, 1][: len(fighters)]}
    record = Record.of([log.begin(fighters, Rulings(house=house), dice)], "Test", "1")
    return Tab(record.fight.SYSTEM).fill(tab="saved").upload(write_save(record))


def chosen(tab, name):
    page = soup(tab.panel)
    found = page.select(f"[name={name}][checked], [name={name}] [selected]:not([disabled])")
    (value,) = (each["value"] for each in found)
    return value


def others_pass(tab):
    while tab.fight.active:
        tab.play(kind="pass")
    return tab


def remarks(tab, name):
    return tab.text(f'[data-fighter="{name}"] .sk-remarks')


def test_a_house_attack_is_marked_played_remembered_and_undone():
    tab = opened(coated(AUDE), BRAN)
    assert tab.text("[data-key=kind] .sk-house") == "Charge"
    tab.fill(kind="charge", defence="none")
    assert tab.text("[data-key=die_attack] small") == "26 or more succeeds (75%)"
    tab.play(die_attack=50)
    # 12 + 22 / 4 + 6, less 5 of armour.
    assert (tab.fight["Bran"].health, tab.fight["Aude"].energy) == (45 - 18, 10 - 2)
    assert "Poisoned (3 turns left)" in remarks(tab, "Bran")
    assert chosen(others_pass(tab), "kind") == "charge"
    assert "Poisoned (2 turns left)" in remarks(tab, "Bran")
    tab.press("undo").press("undo")
    assert (chosen(tab, "kind"), tab.values["die_attack"]) == ("charge", "50")
    assert "Poisoned" not in remarks(tab, "Bran")


def test_several_house_attacks_share_a_menu_and_their_names_stay_text():
    rows = [{"key": f"é{n}", "name": f"<b>{{n}} {n}", "like": "armed"} for n in range(3)]
    house = House(attacks=[*rows, {"key": "far", "name": "Far", "like": "shot"}])
    tab = opened(samples.AUDE, BRAN, house=house).fill(kind="é2")
    assert (chosen(tab, "kind"), tab.text(".sk-menu span")) == ("é2", "<b>{n} 2")
    assert tab.text(".sk-menu option[disabled]") == "House attacks | Far"
    assert "Far" in tab.text(".sk-why")
    assert tab.play(die_attack=1).record.last.what == "é2"


def test_help_goes_to_an_ally_and_harm_to_an_enemy():
    tab = opened(AUDE, BRAN, CELIA, BRIGAND)
    spells = {"spell:Mend": "2", "spell:Ward": "0", "spell:Venom": "1", "armed": "1"}
    assert {kind: chosen(tab.fill(kind=kind), "target") for kind in spells} == spells
    others_pass(tab.play(target=3, die_attack=4)).play(kind="spell:Mend")
    assert (tab.fight["Célia"].health, tab.fight["Aude"].energy) == (10 + 12, 10 - 3)
    assert chosen(others_pass(tab), "kind") == "spell:Mend"
    assert chosen(tab.fill(kind="armed"), "target") == "3"
    assert "Warded (2 turns left)" in remarks(tab.play(kind="spell:Ward", target=0), "Aude")


@pytest.mark.parametrize(
    ("first", "tapped", "then", "target"),
    [
        ("armed", BRIGAND, {"kind": "spell:Mend"}, CELIA),
        ("spell", BRIGAND, {"heal": 5}, CELIA),
        ("spell:Mend", CELIA, {"kind": "armed"}, BRAN),
        ("armed", CELIA, {"kind": "spell:Ward"}, CELIA),
        ("spell:Mend", BRIGAND, {"kind": "armed"}, BRIGAND),
        ("armed", CELIA, {"kind": "natural"}, CELIA),
        ("spell:Mend", BRIGAND, {"kind": "spell:Ward"}, BRIGAND),
    ],
)
def test_a_change_of_mind_heals_no_enemy_and_strikes_no_ally(first, tapped, then, target):
    cast = AUDE, BRAN, CELIA, BRIGAND
    tab = opened(*cast).fill(kind=first).fill(target=cast.index(tapped)).fill(**then)
    assert chosen(tab, "target") == str(cast.index(target))
    assert tab.play().record.last.target == target.name


def test_an_enemy_who_is_tapped_again_is_healed():
    tab = opened(AUDE, replace(BRAN, health=5)).fill(target=1).fill(kind="spell:Mend")
    assert tab.play(target=1).fight["Bran"].health == 5 + 12


def test_a_typed_spell_has_every_figure_and_is_corrected_with_them():
    tab = opened(replace(samples.AUDE, health=20), BRAN).fill(kind="spell", damage=3, heal=5)
    assert "either damage or healing" in tab.text(".sk-problem")
    assert not offered(tab, "play")
    others_pass(tab.play(damage="", energy=2, inflicts="warded"))
    assert (tab.fight["Aude"].health, tab.fight["Aude"].conditions) == (25, {"warded"})
    tab.play(damage=9, heal=0, energy=0, inflicts="")
    for place in (1, 3):
        tab.press("correct", place).press("preview")
        assert "nothing would change" in tab.panel.html
    tab.press("correct", 1).fill(heal=7).press("preview").press("amend")
    assert (tab.fight["Aude"].health, tab.fight["Bran"].health) == (27, 45 - (9 - 3))


def test_a_book_with_no_house_rules_asks_for_nothing_more():
    tab = opened(samples.AUDE, BRAN, house=NO_HOUSE).fill(kind="spell")
    assert {"damage", "defence"} <= fields(tab.panel)
    assert not {"heal", "energy", "inflicts"} & fields(tab.panel)
    assert not [name for name in fields(tab.press("edit", 0).panel) if "inflicts" in name]


def test_a_spell_of_the_world_cannot_inflict_what_the_fight_lacks():
    with book(HOUSE, Listing("sarkad", "spell", "Venom", VENOM)):
        tab = opened(samples.AUDE, BRAN, house=NO_HOUSE).fill(kind="spell", spell="world:Venom")
        assert "without this book's house rules" in tab.text(".sk-more").replace("’", "'")
        assert ("poisoned" in tab.text(".sk-problem"), offered(tab, "play")) == (True, False)
        assert tab.play(inflicts="").fight["Aude"].energy == 10 - 2


def test_healing_in_the_arena():
    ilse = replace(samples.ILSE, health=50, spells=(arena.Spell("Mend", heal=12),))
    tab = opened(ilse, samples.OGRE, house=NO_HOUSE).play(kind="spell:Mend")
    assert chosen(others_pass(tab).fill(kind="attack"), "target") == "1"
    tab.play(kind="spell", heal=5)
    assert [each.health for each in tab.fight.fighters] == [50 + 12 + 5, 60]


@pytest.mark.parametrize("kind", ["pass", "stance"])
@pytest.mark.parametrize(("die", "state"), [(1, "coma"), (100, "adrenaline"), ("", None)])
def test_poison_can_bring_a_test_on_a_turn_with_no_attack(kind, die, state):
    tab = edit(opened(replace(AUDE, health=2), BRAN), "Aude", is_poisoned=True).play(kind=kind)
    assert tab.text(".sk-question") == "Aude takes the adrenaline test."
    tab.fill(die_own_adrenaline=die, modifier_own_adrenaline=1).press("answer")
    assert tab.record.last.action.modifiers == {"own_adrenaline": 1}
    assert state in (None, *tab.fight["Aude"].conditions)
    tab.press("correct", 2).press("preview").press("answer")
    assert "nothing would change" in tab.panel.html


def test_an_addition_to_damage_is_for_one_blow_in_any_book():
    tab = opened(samples.AUDE, BRAN, house=NO_HOUSE)
    others_pass(tab.play(defence="none", die_attack=90, modifier_damage=4))
    assert tab.fight["Bran"].health == 45 - (17 + 4 - 5)
    assert "modifier_damage" not in fields(tab.fill(kind="knock-down").panel)
    tab.play(kind="armed", defence="none", die_attack=90)
    assert tab.fight["Bran"].health == 45 - (17 + 4 - 5) - (17 - 5)


def test_the_editor_gives_restarts_and_takes_a_condition():
    tab = others_pass(edit(opened(AUDE, BRAN), "Aude", is_poisoned=True).play(kind="pass"))
    assert "Poisoned (2 turns left)" in remarks(edit(tab, "Aude", attack=1), "Aude")
    assert "Poisoned (3 turns left)" in remarks(edit(tab, "Aude", again_poisoned=True), "Aude")
    assert "Poisoned (2 turns left)" in remarks(tab.press("undo"), "Aude")
    assert not edit(tab, "Aude", is_poisoned=False).fight["Aude"].timers


def test_the_editor_keeps_and_sets_what_a_weapon_inflicts():
    club, fang = d100.Weapon(name="Club"), d100.Weapon(name="Fang", inflicts="cursed")
    with book(RICH, *(Listing("sarkad", "weapon", each.name, each) for each in (club, fang))):
        tab = opened(coated(AUDE), BRAN)
        for values, inflicts in [
            ({"weapon_attack": 3, "health": 5}, "poisoned"),
            ({"weapon_inflicts": "dazed"}, "dazed"),
            ({"weapon_from": "world:Club"}, ""),
            ({"weapon_from": "world:Fang"}, ""),
        ]:
            assert edit(tab, "Aude", **values).fight["Aude"].weapon.inflicts == inflicts
        assert "cursed" in tab.notice
        tab.fill(edit_weapon_inflicts="grounded").press("apply")
        assert tab.fight["Aude"].weapon.inflicts == "grounded"
        assert edit(tab, "Aude", weapon_kind="none").fight["Aude"].weapon is None


def test_a_fight_keeps_its_house_rules_when_its_rulings_are_switched():
    tab = opened(AUDE, BRAN)
    assert "keeps the house rules it began with" in tab.text(".sk-more")
    assert not offered(tab, "rulings")
    with book(RICH):
        assert "house rules" not in opened(AUDE, BRAN).text(".sk-more")


FANGED = replace(samples.AUDE, weapon=d100.Weapon(name="Fang", inflicts="poisoned"))


def test_a_weapon_whose_condition_the_book_lacks_is_named_and_loses_nothing():
    tab = enlist(enlist(table_with(FANGED), "roster:Aude"), 3)
    told = "Aude: “Fang” inflicts “poisoned”"
    assert (told in tab.text(".sk-note"), offered(tab, "start")) == (True, False)
    tab.fill(without_conditions=True).start()
    assert tab.fight["Aude"].weapon == d100.Weapon(name="Fang")
    tab.press("screen").fill(new_sheet="roster:Aude")
    assert ("Aude 2: “Fang”" in tab.text(".sk-note"), offered(tab, "join")) == (True, False)
    finish(edit(tab.press("back"), "Aude", health=7)).press("write-back")
    assert replace(roster(tab)["Aude"], character="") == replace(FANGED, health=7)


def test_no_house_condition_leaves_a_fight():
    with book(RICH):
        tab = enlist(enlist(table_with(FANGED), "roster:Aude"), 3).start()
        finish(edit(tab, "Aude", health=7, is_poisoned=True))
        edit(tab, "Aude", is_warded=True).press("write-back").press("new")
        assert replace(roster(tab)["Aude"], character="") == replace(FANGED, health=7)
        assert not [k for k, v in tab.storage.kept.items() if "warded" in v and "fight." not in k]


def stored_before_timers():
    document = json.loads((SAVES / "sarkad-v3.json").read_bytes())
    lines = [json.dumps(each, separators=(",", ":")) for each in document.pop("entries")]
    storage, key = Storage(), f"fight.sarkad.{document['id']}"
    storage.kept = {f"{key}.{place}": line for place, line in enumerate(lines)}
    storage.kept |= {key: json.dumps(document | {"count": len(lines)})}
    storage.kept["table.sarkad"] = document["id"]
    assert "grounded_until" in lines[0]
    return storage, document["id"]


def test_a_fight_stored_before_timers_plays_on():
    storage, id_ = stored_before_timers()
    with book(RICH):
        tab = Tab(storage=storage).press("undo").press("redo")
        assert not tab.fight.rulings.house
        copy = SavedFights(storage.kept, "sarkad").copy(id_)
        assert "timers" in copy.value[0]
        record = edit(tab, tab.fight.actor.name, attack=99).record
        assert (
            tab.fill(tab="saved").upload((SAVES / "sarkad-v3.json").read_bytes()).record == record
        )
        assert parse_save(tab.export()).history == record.history


def test_a_fight_of_the_first_release_plays_on_without_the_books_house_rules():
    left = json.loads((SAVES.parent / "browser/release-505e075/storage.json").read_bytes())
    storage = Storage()
    storage.kept = {key.removeprefix("sarkad."): v for key, v in left["localStorage"].items()}
    with book(RICH):
        tab = Tab(storage=storage)
        backup, played = tab.fill(tab="saved").press("backup").downloads[-1], tab.record.played
        tab.fill(tab="fight").press("redo").play(kind="pass")
        assert (tab.record.played, tab.text(".sk-house")) == (played + 2, "")
        assert "goes on without them" in tab.text(".sk-more")
        assert "nothing new" in tab.fill(tab="saved").upload(backup, "restore").notice


def test_a_fight_deleted_before_timers_is_not_taken_for_a_changed_one():
    storage, id_ = stored_before_timers()
    tab = Tab(storage=storage).fill(tab="saved")
    backup = tab.press("backup").downloads[-1]
    tab.press("delete", id_)
    assert "You deleted it" in tab.upload(backup, "restore").text(".sk-change")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_no_run_of_taps_breaks_a_table_with_house_rules(seed, monkeypatch):
    casters = [coated(AUDE), replace(BRAN, spells=AUDE.spells), CELIA, BRIGAND]
    monkeypatch.setattr("widgets.test_table_monkey.Tab", lambda _system: opened(*casters))
    ids = itertools.count()
    monkeypatch.setattr("secrets.token_hex", lambda _size: f"x{next(ids)}")
    monkeypatch.setattr("sarkad_widgets.table.setup.plan.Dice", lambda: Dice(seed))
    with book(RICH):
        wander("sarkad", seed, 250)
