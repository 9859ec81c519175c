"""Every path of every guided fight, through the buttons on the page, shows what its text says."""

from functools import cache
from typing import NamedTuple

import pytest

from sarkad import SWITCHES, Numbers, speaking
from sarkad.text.numbers import worded
from sarkad_widgets import learning
from sarkad_widgets.learning.guide import _Guide
from widgets.panels import english, soup

GUIDES = [each for name in learning.__all__ if issubclass(each := getattr(learning, name), _Guide)]


class Turn(NamedTuple):
    """The page that asked, the button pressed, and the page that answered, as text."""

    title: str
    label: str
    said: str
    shown: str
    links: list[str]
    rules: set[str]
    won: bool


def words(elements):
    return " | ".join(" ".join(each.get_text().split()) for each in elements)


@cache
def walk(guide, switch=()):
    """Paths that reach the same fight on the same turn have the same future, and are merged."""
    panel, turns = english(guide, rulings=dict(switch)), []
    stores = [dict(panel.store)]
    while stores:
        reached = {}
        for store in stores:
            panel.handle({"type": "open", "store": store})
            before = soup(panel)
            buttons = before.select("[data-press=pick]:not([disabled])")
            assert buttons, "a dead end"
            for button in buttons:
                panel.handle({"type": "open", "store": store})
                panel.press(button["data-press"], button["value"])
                turns.append(turn := read(before, button, soup(panel)))
                if not turn.won:
                    reached[panel.replay()[0].fight] = dict(panel.store)
        stores = list(reached.values())
    return turns


def read(before, button, page):
    assert not page.select(".sk-alert")
    return Turn(
        before.select_one(".sk-lesson").contents[-1].strip(),
        button.get_text(),
        words([before.select(".sk-prose")[-1], page.select_one(".sk-prose")]),
        words(page.select(".sk-told, .sk-working li, .sk-who, .sk-note")),
        [link["href"].partition("#")[2] for link in page.select(".sk-rules a")],
        {link.get_text() for link in page.select(".sk-working a.sk-ref")},
        bool(page.select(".sk-end")),
    )


# Words of the text, and what the page must then show (or, after `!`, must not). The figures come
# from the rules and the two sheets. A new lesson or remark needs its line here.
CLAIMS = {
    "too sure of himself to defend": ["!Brigand, dodge", "!Brigand, block", "!Brigand, endure"],
    "plus 25% of your base attack": ["Damage 12 weapon attack + 5", "loses 14 health"],
    "50% of your base attack": ["Damage 11", "loses 8 health"],
    "Armour takes its share": ["− 3", "success"],
    "A dodge that succeeds": ["Aude, who dodges", "!Aude, health"],
    "A block that succeeds": ["Aude, who blocks", "Aude, durability", "!Aude, health"],
    "Enduring lets the blow land": ["Aude endures", "Aude, who loses 10 health"],  # 6 + 16 / 4
    "The defender rolls first": ["Brigand, attack roll", "!failure"],
    "his total was lower than yours": ["Brigand, who dodges", "Brigand, energy 7 before − 1"],
    "After a failed dodge": ["Aude, dodge", "Aude, who loses 10 health"],
    "After a failed block": ["Aude, block", "Aude, who loses 6 health"],  # the sword's defence is 4
    "After a failed endure": ["Aude, endure", "Aude, who loses 10 health"],
    "A failed defence also costs 1 energy": ["failure", "Aude, energy 10 before − 1"],
    "At 0, the item is broken": ["Brigand, who blocks", "Brigand's shield breaks"],
    "adds a d20 to base defence": ["Brigand: +7 to base defence"],
    "A limb costs 1 energy": ["Aude, energy 9 before − 1"],
    "A wound to the arms disarms": ["Brigand disarmed", "= 3"],
    "brings the target down": ["Brigand grounded"],
    "will not finish anyone off": ["Floor", "!adrenaline"],
    "he is no longer trapped": ["picks up", "!Brigand disarmed"],
    "still strike from the ground": ["Brigand strikes ", "Brigand grounded"],
    "While a fighter is trapped": ["!Brigand, dodge"],
    "He passed, and holds on": ["Brigand, adrenaline test", "holds on at 1 health"],
    "This time he failed it": ["Brigand, adrenaline test", "falls into a coma"],
    "You may pass": ["Aude passes"],
    "He stays down": ["Brigand, survival test", "failure", "victory for Aude"],
    "An attack is strength + weapon": ["Ilse, attack 50 strength + 10"],
    "A spell is dexterity + its damage": ["Ilse, spell 60", "Ogre, who loses"],
    "The target loses the result": ["= 20", "Ogre, who loses 20 health"],
    "your endurance was all that protected you": ["− 45", "Ilse, who loses 15 health"],
    "Your dexterity replaces": ["Ilse dodging"],
    "Your endurance goes up": ["Ilse guarding"],
    "It lasts until your next turn": ["!ends"],
    "A dodge is better if": ["Ogre attacks Ilse", "!loses 15", "!backlash"],
    "as many turns as your dexterity exceeds": ["for 10 turns", "(10 more turns of Ilse)"],
    "he has 10 more endurance": ["Ogre guarding"],
    "takes 10 off your attack's 20": ["Ogre, who loses"],
    "it is the attacker who loses": [
        "Ogre attacks Ilse, but suffers a backlash and loses",
        "!who loses",
    ],
    "it is a KO": ["and is knocked out", "victory for Ilse"],
}
RULE_OF = {
    "Strike with your sword": {"S8"},
    "Strike with your fist": {"S7"},
    "Aim at his arms": {"S15"},
    "Aim at his legs": {"S16"},
    "Dodge": {"S17", "A4"},
    "Block with your sword": {"S18"},
    "Endure": {"S19"},
    "Attack": {"A3"},
    "Cast a spell of 10 damage": {"A5"},
    "Guard": {"A7"},
    "Protection: +25 endurance": {"A6"},
    "Protection: +30 endurance": {"A6"},
}


@pytest.mark.slow
@pytest.mark.parametrize("guide", GUIDES)
def test_every_turn_shows_what_its_text_says(guide):
    wrong = {
        (turn.title, turn.label, fact): turn.shown
        for turn in walk(guide)
        for said, facts in CLAIMS.items()
        if said in turn.said
        for fact in facts
        if (fact.removeprefix("!") in turn.shown) == fact.startswith("!")
    }
    assert wrong == {}


def test_every_explanation_has_a_claim_and_every_claim_is_met():
    lessons = [lesson for guide in GUIDES for lesson in guide.LESSONS]
    texts = {each.moral for each in lessons} | {c.remark for each in lessons for c in each.choices}
    with speaking("en"):
        texts = {worded(text, Numbers()) for text in texts}
    assert [text for text in texts if text and not any(said in text for said in CLAIMS)] == []
    read = " ".join({turn.said for guide in GUIDES for turn in walk(guide)})
    assert [text for text in (*texts, *CLAIMS) if text not in read] == []


@pytest.mark.parametrize("guide", GUIDES)
def test_the_first_link_is_the_rule_of_what_was_picked(guide):
    asking = {lesson.title for lesson in guide.LESSONS if len(lesson.choices) > 1}
    for turn in walk(guide):
        assert turn.links
        if turn.title in asking and turn.label != "Go on":
            assert turn.links[0] in RULE_OF[turn.label] & turn.rules, turn


@pytest.mark.parametrize("guide", GUIDES)
def test_every_path_is_won_on_its_last_turn(guide):
    for turn in walk(guide):
        assert turn.won == (turn.title == guide.LESSONS[-1].title)
        assert turn.won == (f"victory for {guide.CAST[0].side}" in turn.shown)


def test_the_blow_that_gets_past_a_guard_is_the_bigger_on_every_path():
    turns = [t for t in walk(learning.ArenaFirstFight) if t.title == "Getting past a guard"]
    assert {(turn.label, turn.shown.partition(", ")[2].partition(".")[0]) for turn in turns} == {
        ("Attack", "who loses 10 health"),  # 50 + 10 − (40 + 10)
        ("Cast a spell of 10 damage", "who loses 20 health"),  # 60 + 10 − 50
    }


@pytest.mark.parametrize("guide", GUIDES)
@pytest.mark.slow
def test_neither_the_tables_rulings_nor_chance_reach_a_guided_fight(guide):
    assert walk(guide, tuple((key, values[-1]) for key, values in SWITCHES.items())) == walk(guide)
