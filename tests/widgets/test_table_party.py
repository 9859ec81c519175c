"""The players' sides are said once, and the tactic, the next fight, hiding and phones read them."""

import json
from dataclasses import replace

import pytest

from sarkad import d100, players
from sarkad.campaign import Campaign
from sarkad.creatures import creatures_of
from sarkad.files.saves import parse_save
from sarkad.samples import AUDE, BRAN, BRIGAND
from sarkad_widgets.storage import stored
from sarkad_widgets.table.players.disclosing import field
from sarkad_widgets.table.setup.draft import drafted, said_party
from sarkad_widgets.table.setup.party import key
from widgets.panels import soup
from widgets.tables import Storage, Tab
from widgets.test_table_players import line, paste, propose

HEROES = [replace(each, side="Company") for each in (AUDE, BRAN)]
GOBLINS = [d100.Fighter(f"Goblin {number}", 8, "Goblins") for number in range(1, 5)]
BANDITS = [replace(BRIGAND, name=name, side="Brigands") for name in ("Rook", "Wren")]


def set_up(*fighters):
    """With this roster, all of it added to the fight."""
    storage, campaign = Storage(), Campaign.of(fighters, "sarkad", Tab().panel.today)
    storage.kept |= stored.ROSTER.write(campaign.characters, "sarkad")
    return Tab(storage=storage).press("enlist-roster")


def shown(tab):
    return tab.text("[data-key=party] :checked + span")


def said(tab, side):
    return tab.fill(party=key(side))


def playable(record):
    return [each["name"] for each in players.view(record)["fighters"] if each["playable"]]


@pytest.mark.parametrize("others", [BANDITS, GOBLINS, BANDITS + GOBLINS])
def test_a_party_that_nothing_states_is_asked_for_before_the_fight(others):
    tab = set_up(*others, *HEROES)
    assert (shown(tab), tab.text(".sk-submit p")) == ("", "Say which sides are the players'.")
    assert soup(tab.panel).select("[data-press=start][disabled]")
    assert tab.send({"type": "press", "name": "start", "value": ""}).record is None


def test_one_tap_corrects_the_party_and_everything_follows():
    tab = said(set_up(*BANDITS, *HEROES), "Brigands")
    assert (shown(tab), tab.text(".sk-submit p")) == ("Brigands", "Players: Brigands")
    said(tab, "Company").reopen()
    assert (shown(tab), tab.text(".sk-submit p")) == ("Company", "Players: Company")
    record = tab.press("start").record
    assert creatures_of(record) == {"Rook", "Wren"}
    assert record.secrets.hidden == {"Rook": "rough", "Wren": "rough"}
    assert sorted(playable(record)) == ["Aude", "Bran"]
    assert parse_save(tab.export()) == record


@pytest.mark.parametrize("side", ["Heroes", "héros", "PJ"])
def test_a_side_that_is_called_the_players_is_offered_though_listed_last(side):
    tab = set_up(*BANDITS, replace(AUDE, side=side))
    assert shown(tab) == side
    assert creatures_of(tab.press("start").record) == {"Rook", "Wren"}


def test_a_new_fight_does_not_inherit_what_the_last_one_hid_or_showed():
    tab = set_up(*HEROES, *BANDITS).start().fill(tab="report")
    tab.fill(**{field("Company"): "nothing", field("Brigands"): "exact"})
    tab.fill(tab="saved").press("new").press("enlist-roster")
    tab.fill(side_0="Guild", side_1="Guild").start()
    assert tab.record.secrets.hidden == {"Rook": "rough", "Wren": "rough"}


def test_the_next_fight_has_the_heroes_and_not_the_more_numerous_goblins():
    tab = said(set_up(*GOBLINS, *HEROES), "Company").press("start")
    for number in range(len(GOBLINS)):
        tab.press("edit", number).press("remove")
    tab.press("next-fight")
    assert [each.name for each in drafted(tab.panel.table)] == ["Aude", "Bran"]
    assert said_party(tab.panel.table, drafted(tab.panel.table)) == ("Company",)


def test_in_a_duel_between_players_both_are_and_a_newcomer_is_not():
    tab = set_up(replace(AUDE, player="Jo"), replace(BRAN, player="Al"))
    assert shown(tab) == "Both"
    assert not tab.press("start").record.secrets.hidden
    tab.press("screen").fill(new_sheet="typed", new_name="Dragon").press("join")
    assert tab.record.secrets.hidden == {"Dragon": "rough"}
    assert creatures_of(tab.record) == {"Dragon"}


def test_three_sides_have_a_box_each():
    tab = set_up(*HEROES, *BANDITS, *GOBLINS).fill(**{f"party_{key('Brigands')}": True})
    assert shown(tab.fill(**{f"party_{key('Company')}": True})) == "Company | Brigands"
    assert shown(tab.fill(party_none=True)) == "None of them"
    tab.fill(**{f"party_{key('Brigands')}": True})
    assert tab.press("start").record.party == ("Brigands",)


def test_the_party_follows_its_side_through_a_renaming_and_takes_in_no_enemy():
    tab = said(set_up(*BANDITS, *HEROES), "Company").fill(side_2="Guild", side_3="guild")
    assert shown(tab) == "Guild"
    record = tab.fill(side_3="brigands").press("start").record
    assert (record.party, record.fight["Bran"].side) == (("Guild",), "Brigands")
    tab.press("edit", 2).fill(edit_side="Alone").press("apply")
    assert playable(tab.record) == ["Aude"]
    assert "Aude" not in tab.record.secrets.hidden


def test_an_encounter_keeps_only_a_party_that_was_said():
    tab = said(set_up(*BANDITS, *HEROES), "Company").press("keep-encounter")
    assert shown(tab.press("use-encounter")) == "Company"
    tab = set_up(*BANDITS, *HEROES).press("keep-encounter")
    assert json.loads(tab.storage.kept["encounters.sarkad"])["encounters"][0]["party"] is None


def test_the_party_can_be_changed_during_the_fight():
    tab = set_up(*BANDITS, *HEROES).start().fill(tab="players").press("share")
    said(tab, "Company").reload()
    assert set(tab.record.secrets.hidden) == creatures_of(tab.record) == {"Rook", "Wren"}
    gauged = {each["name"] for each in tab.views[-1]["fighters"] if each["gauges"]}
    assert gauged == {"Aude", "Bran"}


@pytest.mark.parametrize("typed", ["brigands", " BRIGANDS ", "Brîgands", "Bri gands"])
def test_a_side_typed_another_way_is_the_same_side(typed):
    tab = set_up(*HEROES, *BANDITS).fill(new_name="Kit", new_side=typed).press("enlist")
    tab.fill(side_1=typed).start()
    tab.press("screen").fill(new_name="Lark", new_side=typed).press("join")
    assert tab.fight.sides == ("Company", "Brigands")
    assert tab.press("edit", 0).fill(edit_side=typed).press("apply").fight.sides == ("Brigands",)


def test_roster_characters_join_under_one_spelling():
    tab = set_up(*HEROES, BANDITS[0], replace(BANDITS[1], side="brigands"))
    assert tab.start().fight.sides == ("Company", "Brigands")


@pytest.mark.parametrize("first", ["Aude", "Rook"])
def test_nobody_sees_a_creatures_choices_or_plays_it(first):
    mage = replace(BANDITS[0], spells=(d100.Spell("Secret fire", 9),))
    dice = {"die_initiative-0": 100, "die_initiative-1": 1}
    tab = set_up(*[HEROES[0], mage][:: 1 if first == "Aude" else -1])
    said(tab, "Company").fill(**dice).press("start").fill(tab="players").press("share")
    assert tab.fight.actor.name == first
    assert "Secret" not in json.dumps(tab.views[-1])
    assert not any(e["choices"] for e in tab.views[-1]["fighters"] if e["name"] == "Rook")
    choice = "no defence" if first == "Aude" else "pass"
    assert propose(tab, "Rook", choice) == "Rook is not one of the players' fighters."
    assert "not one of" in paste(tab, line(tab, "Rook", choice)).text(".sk-refusal")


def test_a_boss_played_by_hand_is_not_the_players_nor_is_an_ally_left_to_the_tactic():
    tab = set_up(*HEROES, *BANDITS).start().fill(crowd_is_2=False, crowd_is_1=True)
    assert creatures_of(tab.record) == {"Bran", "Wren"}
    assert playable(tab.record) == ["Aude"]


def test_showing_more_is_one_tap_beside_the_post():
    tab = Tab("arena").press("sample").fill(tab="report")
    assert "Ogre: unhurt" in tab.text("textarea")
    (chip,) = (c for c in soup(tab.panel).select("[value=exact]") if not c.find_parent("details"))
    assert "Ogre: health 60/60" in tab.fill(**{chip["name"]: "exact"}).text("textarea")
