"""The guided fights and free sparring."""

import json
from random import Random

import pytest

from sarkad import FixedDice, Rulings, log
from sarkad.core.work import finish
from sarkad_widgets.learning import ArenaFirstFight, ArenaSparring, FirstFight, Sparring
from sarkad_widgets.learning.sparring.bout import Bout
from sarkad_widgets.learning.sparring.moves import on_offer
from sarkad_widgets.learning.sparring.partners import carried_on
from widgets.bouts import begun, buttons, play, preferring, spar
from widgets.panels import english, soup, text

GUIDES = [FirstFight, ArenaFirstFight]
CELIA = 4  # her place on the ladder


def offered(panel, name):
    return {b.get_text(): b["value"] for b in soup(panel).select(f"[data-press={name}]")}


def pick(panel, *labels):
    for label in labels:
        panel.press("pick", offered(panel, "pick")[label])


def test_the_arena_duel_has_the_figures_of_the_rules():
    panel = english(ArenaFirstFight)
    pick(panel, "Attack", "Go on", "Guard", "Go on")  # 60 − 40; 60 − 45; 60 − 55
    assert text(panel, "[data-gauge=health] b") == "80/100 | 40/60"
    pick(panel, "Protection: +25 endurance", "Go on", "Attack", "Go on")  # 60 − 50; 60 − 70
    assert text(panel, "[data-gauge=health] b") == "80/100 | 20/60"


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
    [
        *("", "{", "[]", "null"),
        '{"version": 1, "picks": 3, "opponent": 99, "moves": []}',
        '{"version": 1, "picks": ["9", {}], "moves": [1]}',
        '{"version": 2, "fight": {"format": "sarkad-fight", "version": 3}}',
    ],
)
def test_damaged_progress_starts_afresh(panel_class, kept):
    panel = english(panel_class, store={f"learning.{panel_class.__name__}": kept})
    assert text(panel, ".sk-fields") == text(english(panel_class), ".sk-fields")


@pytest.mark.slow
@pytest.mark.parametrize("opponent", range(1, len(Sparring.LADDER) + 1))
def test_each_sarkad_opponent_can_be_beaten(opponent):
    bold = preferring("survive", "sudden-death/body", "block", "dodge")
    ends = (text(spar(Sparring, opponent, seed, bold), ".sk-end") for seed in range(1, 20))
    assert "You win!" in ends


@pytest.mark.slow
@pytest.mark.parametrize(
    ("panel_class", "opponent"),
    [(each, n) for each in (Sparring, ArenaSparring) for n in range(1, len(each.LADDER) + 1)],
)
def test_a_bout_played_at_random_ends_and_offers_another(panel_class, opponent):
    panel = spar(panel_class, opponent, opponent, Random(opponent).choice)
    assert len(offered(panel, "start")) == len(panel_class.LADDER)
    reloaded = english(panel_class, store=panel.store)
    assert text(reloaded, ".sk-told") == text(panel, ".sk-told")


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
    assert panel.bout.fight.rulings == Rulings(rounding="up")


SWITCHED = {"rounding": "up", "energy_test": "maximum"}
# As release 505e075 kept them, with no rulings; then who fought, and the health that it showed.
RELEASED = [
    (
        2,
        5,
        ["dodge", "armed/body"] * 15 + ["dodge", "survive/body", "armed/body", "on"],
        "Brigand",
        "0/40 | 0/30",
    ),
    (3, 1, ["armed/body", "none"] * 5 + ["survive/body"], "Célia", "0/40 | 17/32"),
    (
        4,
        1,
        ["armed/body", "dodge"] * 10 + ["armed/body", "on", "dodge", "armed/body"],
        "Bran",
        "22/40 | 0/45",
    ),
]


@pytest.mark.parametrize(("opponent", "seed", "moves", "name", "health"), RELEASED)
def test_a_released_bout_opens_whole_and_then_keeps_its_rulings(
    opponent, seed, moves, name, health
):
    kept = json.dumps({"version": 1, "opponent": opponent, "seed": seed, "moves": moves})
    first = english(Sparring, store={"learning.Sparring": kept})
    first.finish()
    for panel in (first, english(Sparring, SWITCHED, first.store)):
        assert text(panel, ".sk-who b") == f"Aude | {name}"
        assert text(panel, "[data-gauge=health] b") == health
        assert text(panel, ".sk-end")


def test_a_bout_keeps_the_rulings_that_it_began_with_and_says_so():
    panel = english(Sparring, SWITCHED, begun(Sparring, CELIA, seed=2).store)
    assert "keeps the rulings" in text(panel, ".sk-note")
    while panel.bout.fight["Célia"].health == 32:
        play(panel, preferring("armed/body", "none")(buttons(panel)))
    assert panel.bout.fight["Célia"].health == 17  # 12 + 5 − 2, not 12 + 6 − 2
    assert "keeps the rulings" not in text(
        english(Sparring, {"spell_backlash": "yes"}, panel.store), ".sk-note"
    )
    panel.press("start", 3)
    assert panel.bout.fight.rulings == Rulings(**SWITCHED)
    assert "keeps the rulings" not in text(panel, ".sk-note")


@pytest.mark.parametrize("rulings", [3, [], {"rounding": "sideways"}, {"later": "yes"}])
def test_a_bout_with_damaged_rulings_takes_the_tables(rulings):
    kept = json.dumps({"version": 1, "opponent": 1, "seed": 1, "moves": [], "rulings": rulings})
    panel = english(Sparring, SWITCHED, {"learning.Sparring": kept})
    panel.finish()
    assert panel.bout.fight.rulings == Rulings(**SWITCHED)


@pytest.mark.slow
@pytest.mark.parametrize(("panel_class", "bouts"), [(Sparring, 20), (ArenaSparring, 1)])
def test_opponents_are_listed_from_the_weakest_up(panel_class, bouts):
    panel, plain = english(panel_class), preferring("survive/body", "armed/body", "attack", "dodge")

    def health_left(number, seed):
        fighters = [panel.HERO, panel.LADDER[int(number) - 1]]
        bout = Bout.begun(log.begin(fighters, Rulings(), FixedDice(seed)), seed)
        while moves := on_offer(bout := finish(carried_on(bout))):
            bout = bout.chosen(moves[plain(moves)].action)
        return bout.fight.fighters[0].health

    # The expert comes last by its play: its sheet is the player's own.
    *listed, expert = offered(panel, "start").values()
    assert panel.LADDER[int(expert) - 1].name == "Alter ego"
    left = [sum(health_left(number, seed) for seed in range(bouts)) for number in listed]
    assert left == sorted(set(left), reverse=True)
    assert len(left) + 1 == len(panel.LADDER)


def test_a_defence_that_is_not_offered_has_its_reason():
    panel = begun(Sparring, CELIA)
    play(panel, "armed/body")
    assert list(offered(panel, "move").values()) == ["1:none"]
    assert text(panel, ".sk-note") == (
        "Only a block with a shield opposes a shot or a throw. (S18) | "
        "Aude has no unbroken shield. (S18)"
    )


def test_sparring_shows_a_boost_until_it_ends():
    panel = english(ArenaSparring)
    panel.press("start", 1)
    shown = []
    for turn, move in enumerate(["on", "strength", "on", "guard"]):
        panel.press("move", f"{turn}:{move}")
        shown.append(text(panel, ".sk-note"))
    # The Kobold's dexterity is the higher, so it lasts to the end of Ilse's next turn.
    assert shown == ["", *["Ilse: +10 strength (1 more turn of Ilse)"] * 2, ""]
