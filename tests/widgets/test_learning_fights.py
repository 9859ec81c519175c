"""The guided fights and free sparring."""

import json
from random import Random

import pytest

from sarkad import Rulings, log
from sarkad_widgets.learning import ArenaFirstFight, ArenaSparring, FirstFight, Sparring
from widgets.panels import english, soup, text

GUIDES = [FirstFight, ArenaFirstFight]


def tree(guide):
    """For each turn, every (choice, entry) that some path leads to. Paths that meet are merged."""
    fights, turns = [english(guide).replay()[0].fight], []
    for lesson in guide.LESSONS:
        turns.append([])
        for fight in fights:
            legal = [each for each in lesson.choices if not log.refusal(fight, each.action)]
            assert legal, lesson.title
            turns[-1] += [(each, log.play(fight, each.action, lesson.dice)) for each in legal]
        fights = list({entry.fight for _choice, entry in turns[-1]})
    return turns


def happened(entry):
    """Each step as `kind` and `kind:detail`; a roll as `kind+` or `kind-`."""
    found = set()
    for step in entry.steps:
        mark = "" if step.threshold is None else "+" if step.passed else "-"
        found |= {step.kind + mark, f"{step.kind}:{step.detail}"}
    return found


def offered(panel, name):
    return {b.get_text(): b["value"] for b in soup(panel).select(f"[data-press={name}]")}


def pick(panel, *labels):
    for label in labels:
        panel.press("pick", offered(panel, "pick")[label])


@pytest.mark.parametrize("guide", GUIDES)
def test_every_path_is_won_on_its_last_turn(guide):
    *earlier, last = tree(guide)
    assert not any(entry.fight.over for turn in earlier for _choice, entry in turn)
    assert {entry.fight.winner for _choice, entry in last} == {guide.CAST[0].side}


@pytest.mark.parametrize("guide", GUIDES)
def test_no_die_is_left_to_chance(guide):
    assert tree(guide) == tree(guide)


# What each Sarkad lesson says has happened, whatever was picked.
CLAIMS = {
    "Your first blow": {"attack-roll+", "wound", "health"},
    "He dodges": {"dodge-roll+", "stopped:dodge", "energy"},
    "When a defence fails": {"attack-roll+", "health", "energy"},
    "He blocks, and things wear out": {"block-roll+", "wear:shield", "breaks:shield"},
    "Playing for time": {"stance"},
    "Aiming at a limb": {"floor", "health", "energy", "becomes"},
    "Cheating death": {"adrenaline-roll+", "becomes:adrenaline"},
    "His last effort": {"adrenaline-roll-", "becomes:coma"},
    "The survival test": {"survival-roll-", "victory"},
}
REMARKS = {
    ("Defending yourself", "Dodge"): {"stopped:dodge"},
    ("Defending yourself", "Block with your sword"): {"stopped:block", "wear:weapon"},
    ("Defending yourself", "Endure"): {"endure-roll+", "health"},
    ("When a defence fails", "Dodge"): {"dodge-roll-"},
    ("When a defence fails", "Block with your sword"): {"block-roll-"},
    ("When a defence fails", "Endure"): {"endure-roll-"},
    ("Aiming at a limb", "Aim at his arms"): {"becomes:disarmed"},
    ("Aiming at a limb", "Aim at his legs"): {"becomes:grounded"},
    ("Trapped", "Go on"): {"pick-up"},
}


def test_every_sarkad_path_does_what_its_lessons_say():
    met = set()
    for lesson, turn in zip(FirstFight.LESSONS, tree(FirstFight), strict=True):
        for choice, entry in turn:
            key = lesson.title, choice.label
            assert CLAIMS.get(lesson.title, set()) | REMARKS.get(key, set()) <= happened(entry)
            met |= {lesson.title, key}
    assert met >= {*CLAIMS, *REMARKS}


def test_the_arena_duel_has_the_figures_of_the_rules():
    panel = english(ArenaFirstFight)
    pick(panel, "Attack", "Go on", "Guard", "Go on")  # 60 − 40; 60 − 45; 60 − 55
    assert text(panel, "[data-gauge=health] b") == "80/100 | 40/60"
    pick(panel, "Protection: +25 endurance", "Go on", "Attack", "Go on")  # 60 − 50; 60 − 70
    assert text(panel, "[data-gauge=health] b") == "80/100 | 20/60"


@pytest.mark.parametrize("guide", GUIDES)
def test_each_turn_is_explained_and_links_to_its_rule(guide):
    panel = english(guide, rulings={"rounding": "up", "at_floor": "lifts"})
    for lesson in guide.LESSONS:
        panel.press("pick", list(offered(panel, "pick").values())[-1])
        assert text(panel, ".sk-told")
        rule = lesson.choices[-1].rule or lesson.rule
        assert soup(panel).select_one(".sk-prose a")["href"].endswith(f".html#{rule}")
    assert "You have won" in text(panel, ".sk-end")


def test_a_guided_fight_is_kept_taken_back_and_reset():
    panel = english(FirstFight)
    pick(panel, "Strike with your fist", "Dodge")
    panel = english(FirstFight, store=panel.store)
    assert "Turn 3 of 12" in text(panel, ".sk-lesson")
    panel.press("back")
    assert "Turn 2 of 12" in text(panel, ".sk-lesson")
    reply = panel.press("reset")
    assert "Turn 1 of 12" in text(panel, ".sk-lesson")
    assert panel.store == {}
    assert any("focus" in effect for effect in reply["effects"])  # the button is now disabled


def test_a_double_tap_plays_one_turn():
    panel = english(FirstFight)
    panel.press("pick", "0:0")
    panel.press("pick", "0:0")
    assert "Turn 2 of 12" in text(panel, ".sk-lesson")


@pytest.mark.parametrize("panel_class", [*GUIDES, Sparring, ArenaSparring])
@pytest.mark.parametrize(
    "kept",
    ["", "{", "[]", "null", '{"picks": 3, "opponent": 99}', '{"picks": ["9", {}], "moves": [1]}'],
)
def test_damaged_progress_starts_afresh(panel_class, kept):
    panel = english(panel_class, store={f"learning.{panel_class.__name__}": kept})
    assert text(panel, ".sk-fields") == text(english(panel_class), ".sk-fields")


def spar(panel_class, opponent, seed, choose):
    """The panel at the end of a bout where `choose` picks among the moves' keys."""
    kept = json.dumps({"opponent": opponent, "seed": seed, "moves": []})
    panel = english(panel_class, store={f"learning.{panel_class.__name__}": kept})
    for _turn in range(200):
        moves = {value.partition(":")[2]: value for value in offered(panel, "move").values()}
        if not moves:
            break
        panel.press("move", moves[choose(list(moves))])
        assert not text(panel, ".sk-alert")
    assert text(panel, ".sk-end")
    return panel


def preferring(*wanted):
    return lambda moves: next(move for move in (*wanted, *moves) if move in moves)


@pytest.mark.parametrize("opponent", range(1, len(Sparring.OPPONENTS) + 1))
def test_each_sarkad_opponent_can_be_beaten(opponent):
    bold = preferring("survive", "sudden-death/body", "block", "dodge")
    ends = (text(spar(Sparring, opponent, seed, bold), ".sk-end") for seed in range(1, 20))
    assert "You win!" in ends


@pytest.mark.parametrize(
    ("panel_class", "opponent"),
    [(each, n) for each in (Sparring, ArenaSparring) for n in range(1, len(each.OPPONENTS) + 1)],
)
def test_a_bout_played_at_random_ends_and_offers_another(panel_class, opponent):
    panel = spar(panel_class, opponent, opponent, Random(opponent).choice)
    assert len(offered(panel, "start")) == len(panel_class.OPPONENTS)
    assert text(english(panel_class, store=panel.store), ".sk-told") == text(panel, ".sk-told")


@pytest.mark.parametrize(
    ("opponent", "opening", "then", "end"),
    [
        (1, [], "attack", "You win!"),
        (2, [], "attack", "You win!"),
        (3, [], "attack", "You have lost this one."),  # 50 + 10 − 70 is a backlash
        (3, [], "spell", "You have lost this one."),  # 8 spells of 25, but 6 blows of 17 come first
        (3, ["endurance"], "spell", "You win!"),
    ],
)
def test_arena_opponents_can_be_beaten_and_the_golem_takes_thought(opponent, opening, then, end):
    plan = iter(opening)
    panel = spar(ArenaSparring, opponent, 1, lambda m: "on" if "on" in m else next(plan, then))
    assert text(panel, ".sk-end") == end


def test_sparring_follows_the_rulings():
    panel = english(Sparring, rulings={"rounding": "up"})
    panel.press("start", 1)
    assert panel.replay()[0].fight.rulings == Rulings(rounding="up")
