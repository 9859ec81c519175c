"""Playing the creatures in one tap, and correcting an earlier turn, at the table."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from sarkad import Rulings, log
from sarkad.files.saves import write_save
from sarkad.record import Record
from sarkad.samples import AUDE, BRAN, ILSE, OGRE
from widgets.panels import soup
from widgets.tables import Tab

GOBLINS = [replace(BRAN, name=f"Goblin {n}", side="Goblins", attack=99) for n in (1, 2)]
OGRES = [replace(OGRE, name=f"Ogre {n}", side="Ogres") for n in (1, 2)]
HEROES = [replace(AUDE, side="Heroes", health=500, max_health=500), replace(BRAN, side="Heroes")]


def opened(*fighters, party=None):
    dice = {"initiative": [100 - 30 * place for place in range(len(fighters))]}
    record = Record.of([log.begin(fighters, Rulings(), dice)], "Test", "seed", party=party)
    return Tab(record.fight.SYSTEM).fill(tab="saved").upload(write_save(record))


def offered(tab, press):
    return [each["value"] for each in soup(tab.panel).select(f'[data-press="{press}"]')]


def shown(tab, name):
    return soup(tab.panel).select_one(f'[name="{name}"]:is([checked], [type=text])')["value"]


def test_a_defence_is_one_tap_that_plays_on_and_one_undo():
    tab = opened(*GOBLINS, *HEROES).press("crowd")
    assert tab.text(".sk-question") == "Goblin 1 strikes Bran. Which defence?"
    tab.fill(die_defence=1, die_attack=50)
    tap = tab.tap("defend", "block:shield:1")
    tab.send(tap, tap)
    # 14 + 99 / 4, less the shield's 6.
    assert (tab.record.played, tab.fight["Bran"].health) == (2, 13)
    tab.reload()
    assert tab.text(".sk-question") == "Goblin 2 strikes Bran. Which defence?"
    assert shown(tab.press("undo"), "die_defence") == "1"


def test_a_heros_turn_plays_the_creatures_that_follow_and_tells_it_all():
    tab = opened(ILSE, *OGRES, party=["Ilse"]).fill(crowd_playing=True)
    assert not offered(tab, "crowd")
    tab.play(kind="guard")
    assert (tab.fight["Ilse"].health, tab.fight.actor.name) == (90, "Ilse")
    for told in (tab.text(".sk-told"), tab.fill(tab="report").text("textarea")):
        assert all(part in told for part in ("Ilse", "Ogre 1", "Ogre 2"))
        assert told.count("5 health") == 2
    tab.reopen()
    assert tab.press("undo").record.played == 1
    tab.reopen()
    assert tab.press("redo").record.played == 4


def test_the_tactic_and_the_creatures_belong_to_the_fight():
    tab = opened(ILSE, *OGRES).play(kind="pass").fill(crowd_attack="guard", crowd_is_2=False)
    other = Tab("arena").fill(tab="saved").upload(tab.export())
    tap = other.tap("crowd")
    other.send(tap, tap)
    assert ([e.what for e in other.record.history[2:]], other.fight.actor.name) == (
        ["guard"],
        "Ogre 2",
    )


def test_a_creature_defends_by_the_tactic_unless_the_arbiter_says_otherwise():
    tab = opened(*HEROES, *GOBLINS).fill(crowd_playing=True, crowd_defence="endure")
    assert tab.play().record.last.action.defence == "endure"
    assert tab.play(defence="dodge").record.entries[2].action.defence == "dodge"


def test_by_hand_opens_the_usual_form_on_the_tactics_attack():
    tab = opened(*GOBLINS, *HEROES).fill(crowd_attack="leg-then-sudden-death").press("crowd")
    tab.press("by-hand")
    assert (shown(tab, "location"), shown(tab, "target")) == ("legs", "3")
    assert not offered(tab, "defend")


def test_an_adrenaline_test_is_asked_for_only_when_dice_are_typed():
    frail = [replace(each, health=1) for each in HEROES]
    tab = opened(*GOBLINS, *frail).press("crowd").press("defend", "none::1")
    assert "adrenaline-roll" in [step.kind for step in tab.record.last.steps]
    tab.press("undo").fill(die_attack=50).press("defend", "none::1")
    assert tab.text(".sk-question") == "Aude takes the adrenaline test."
    assert tab.fill(die_adrenaline=1).press("answer").fight["Aude"].conditions == {"coma"}


def test_the_creatures_wait_for_a_courage_test_that_is_due():
    tab = opened(AUDE, *GOBLINS).fill(crowd_playing=True).play(kind="pass")
    assert "outnumbered" in tab.text(".sk-question")
    assert offered(tab.press("apart"), "defend")


def test_a_creature_is_marked_as_an_extra_when_it_is_added():
    tab = Tab().press("enlist").fill(new_sheet=3, new_count=2, new_extra=True).press("enlist")
    assert [each.extra for each in tab.start().fight.fighters] == [False, True, True]


# ---- Correcting


def two_blows():
    tab = opened(AUDE, BRAN).play(defence="none", die_attack=1)
    return tab.play(defence="none", die_attack=60)


def test_a_correction_is_shown_then_made_then_taken_back():
    tab = two_blows()
    before = tab.record.lines
    tab.fill(tab="log").press("correct", 1)
    assert (shown(tab, "die_attack"), shown(tab, "defence")) == ("1", "none")
    tab.fill(die_attack=90).press("preview").reload()
    assert "health 45, energy 10 → health 33" in tab.text("ul.sk-replayed")
    assert tab.record.lines == before
    assert shown(tab.press("back"), "die_attack") == "90"
    tap = tab.press("preview").tap("amend")
    tab.send(tap, tap).reopen()
    assert (tab.fight["Bran"].health, tab.fight["Aude"].health) == (33, 22)
    assert tab.press("undo").record.lines == before
    assert tab.press("redo").fight["Bran"].health == 33


def test_the_table_says_where_and_why_the_replay_stops():
    tab = two_blows().press("correct", 1).fill(die_attack=90, location="arms").press("preview")
    for said in (tab.text(".sk-stop"), tab.press("amend").notice):
        assert "round 1, at “Bran's attack takes 18 health from Aude" in said
        assert "Bran is disarmed" in said
    assert (tab.record.played, shown(tab, "kind")) == (2, "pick-up")


def test_cancelling_keeps_the_turn_that_was_being_filled_in():
    tab = two_blows().fill(die_attack=7).press("correct", 2).fill(die_attack=9).press("back")
    assert (shown(tab, "die_attack"), tab.record.played) == ("7", 3)


def resent(tab, place):
    """Send a turn's form as it opens, with the answers that the turn had."""
    forced = any(step.kind == "forced-wound" for step in tab.record.entries[place].steps)
    tab.panel.press("correct", place)
    tab.press("preview")
    while answers := offered(tab, "answer"):
        tab.press("answer", answers[0 if forced else -1])
    said = tab.text(".sk-turn")
    tab.press("back").press("back")
    return said


@pytest.mark.slow
@pytest.mark.parametrize("system", log.SYSTEMS)
def test_every_turn_opens_as_it_was_played(system):
    tab, chance = Tab(system).press("sample"), random.Random(0)
    while tab.record.played < 10 and not tab.fight.over:
        page = soup(tab.panel)
        if radios := page.select(".sk-table [type=radio]:not([disabled])"):
            radio = chance.choice(radios)
            tab.fill(**{radio["name"]: radio["value"]})
        buttons = soup(tab.panel).select(":is([data-press=play], [data-press=answer])")
        button = chance.choice(buttons)
        tab.press(button["data-press"], button["value"])
    for place in range(1, tab.record.played):
        assert "nothing would change" in resent(tab, place), tab.record.entries[place]


@pytest.mark.parametrize("system", log.SYSTEMS)
def test_so_does_each_turn_of_a_fight_saved_by_the_release(system):
    saved = Path(__file__).parents[1] / "saves" / f"{system}-v1.json"
    tab = Tab(system).fill(tab="saved").upload(saved.read_bytes())
    places = offered(tab, "correct")
    assert places
    for place in places:
        assert "nothing would change" in resent(tab, int(place))


def test_the_creatures_attack_names_its_weapon():
    armed = replace(GOBLINS[0], weapon=replace(BRAN.weapon, name="Cleaver"))
    assert "Cleaver" in opened(armed, HEROES[1]).press("crowd").text(".sk-question")
