"""A bout's hints and its review."""

import re
from dataclasses import replace

import pytest

from sarkad import arena, d100, speaking
from sarkad.odds import regrets
from sarkad.odds.forecasts import Forecast
from sarkad.odds.hints import Hint
from sarkad.samples import AUDE, GOLEM, ILSE
from sarkad.text import coaching
from sarkad_widgets.learning import ArenaSparring, Sparring
from widgets.bouts import begun, buttons, play, preferring, spar
from widgets.panels import english, soup, text

FIRST_TO_ACT = replace(AUDE, speed=999)
DUMMY = d100.Fighter("Dummy", 10, attack=10)


def against(opponent):
    return type("Sparring", (Sparring,), {"HERO": FIRST_TO_ACT, "LADDER": (opponent,)})


def ask(panel):
    panel.press("hint", soup(panel).select_one("[data-press=hint]")["value"])


def hinted(panel):
    """The key of the move that a hint marks, and names."""
    ask(panel)
    panel.finish()
    (best,) = soup(panel).select("[data-press=move].sk-primary")
    assert text(panel, ".sk-hint b") == f"Best move: “{best.get_text()}”."
    return best["value"].partition(":")[2]


def following_hints(panel):
    while moves := buttons(panel):
        play(panel, hinted(panel) if len(moves) > 1 else next(iter(moves)))
    panel.finish()
    return panel


def test_a_hint_waits_to_be_asked_blocks_nothing_and_serves_one_move():
    panel = begun(against(DUMMY), 1)
    moves, store = buttons(panel), dict(panel.store)
    assert not panel.background.due and not soup(panel).select(".sk-hint, .sk-primary")
    moment = soup(panel).select_one("[data-press=hint]")["value"]
    panel.press("hint", moment)
    assert soup(panel).select(".sk-hint progress") and buttons(panel) == moves
    assert panel.store == store
    play(panel, "stance/body")
    panel.press("hint", moment)  # a tap that arrives late
    assert not panel.background.due and not soup(panel).select(".sk-hint")


@pytest.mark.slow
def test_a_hint_takes_a_certain_sudden_death():
    panel = begun(Sparring, 3, seed=2)
    while "grounded" not in panel.bout.fight["Bran"].conditions or panel.bout.announced:
        play(panel, preferring("armed/legs", "dodge")(buttons(panel)))
    assert hinted(panel) == "sudden-death/body"
    best, plain = map(int, re.findall(r"(\d+)%", text(panel, ".sk-hint p:nth-child(2)")))
    assert best > plain and "with “Armed, body”" in text(panel, ".sk-hint")


@pytest.mark.slow
def test_a_defence_has_its_hint_with_the_players_own_chance():
    panel = begun(Sparring, 1)
    if "stance/body" in buttons(panel):
        play(panel, "stance/body")
    assert "Your defence?" in text(panel, ".sk-question") and hinted(panel) in buttons(panel)
    # The wolf needs eight bites, and one blow of Aude's takes all its health.
    chance = re.search(r"Your chance of winning: \D*(\d+)%", text(panel, ".sk-hint"))
    assert int(chance[1]) >= 80 and "from here on" in text(panel, ".sk-hint .sk-note")


@pytest.mark.slow
def test_the_player_may_force_a_wound_as_the_hints_assume():
    plate = d100.Armour(**dict.fromkeys(d100.LOCATIONS, d100.Item(defence=200)))
    plated = replace(DUMMY, health=1, armour=plate)
    kind = against(replace(plated, extra=True))
    panel = begun(kind, 1)
    while "force" not in buttons(panel):
        play(panel, preferring("armed/body", "none")(buttons(panel)))
    panel = english(kind, store=panel.store)
    assert "The armour holds." in text(panel, ".sk-question") and hinted(panel) == "force"
    declined = english(kind, store=panel.store)
    play(panel, "force"), play(declined, "spare")
    assert [each.bout.fight["Dummy"].health for each in (panel, declined)] == [0, 1]


def test_an_opponent_draws_a_spare_and_the_bout_says_so():
    broken, spare = d100.Weapon(attack=5, durability=0), d100.Weapon(name="Axe", attack=30)
    panel = begun(against(replace(DUMMY, weapon=broken, spare_weapons=(spare,))), 1)
    play(panel, "stance/body")
    told = text(panel, ".sk-told").split(" | ")
    assert told[0].startswith("Aude") and told[1] == "Dummy draws another weapon."
    assert "(armed" in text(panel, ".sk-question")
    assert text(english(type(panel), store=panel.store), ".sk-fields") == text(panel, ".sk-fields")


@pytest.mark.slow
@pytest.mark.parametrize("opponent", range(1, len(ArenaSparring.LADDER) + 1))
def test_the_arenas_hints_win_as_they_promise(opponent):
    panel = begun(ArenaSparring, opponent)
    if "on" in buttons(panel):
        play(panel, "on")
    play(panel, (hinted(panel), promise := text(panel, ".sk-hint"))[0])
    health = int(re.search(r"It leads to a win, with (?:at least )?(\d+)", promise)[1])
    assert following_hints(panel).bout.fight["Ilse"].health >= health > 0
    assert "no choice of yours" in text(panel, ".sk-regret")


def test_an_arena_hint_says_what_a_protection_spares():
    panel = begun(ArenaSparring, 3)
    assert hinted(panel) == "endurance"
    told = text(panel, ".sk-hint")
    # The Golem's 62 meets 45, then 55. Ilse's dexterity is 60 and its own 45.
    assert "falls from 17 to 7" in told and "15 more turns" in told


@pytest.mark.slow
def test_the_arenas_twin_punishes_a_wasted_turn_and_the_review_finds_it():
    # Ilse is first, and both need seven blows of 15.
    plan = iter(["attack", "guard"])
    panel = spar(ArenaSparring, 4, 1, lambda m: "on" if "on" in m else next(plan, "attack"))
    panel.finish()
    assert text(panel, ".sk-end") == "You have lost this one."
    review = text(panel, ".sk-regret")
    assert "round 2" in review and "“Guard” led to a defeat" in review and "to a win" in review


@pytest.mark.parametrize(
    ("least", "most", "outcome"),
    [
        (0.4, 0.4, "a win, with 40 health left"),
        (0.4, 0.7, "a win, with at least 40 health left"),
        (0, 0.7, "a stalemate at worst"),
        (0, 0, "a stalemate"),
        (-0.5, 0.7, "an end that is not settled"),
        (-0.5, 0, "a stalemate at best"),
        (-0.5, -0.1, "a defeat"),
        (-0.1, -0.1, "a defeat, leaving your opponent 19 health"),
    ],
)
def test_an_arena_hint_claims_only_what_is_proved(least, most, outcome):
    fight = arena.start([ILSE, GOLEM])[0]
    hint = Hint(
        Forecast(arena.Action("guard"), least, most), Forecast(arena.Action("dodge"), -1, -1)
    )
    with speaking("en"):
        assert coaching.hint_stakes(fight, hint, 0).startswith(f"It leads to {outcome}. ")


@pytest.mark.slow
def test_a_review_measures_one_turn_and_is_kept(monkeypatch):
    measured, at = [], regrets.Expert.at
    monkeypatch.setattr(regrets.Expert, "at", lambda *given: measured.append(given) or at(*given))
    panel = spar(Sparring, 5, 1, lambda moves: moves[-1])
    panel.finish()
    assert text(panel, ".sk-end") == "You have lost this one." and len(measured) == 1
    assert "Your costliest choice was in round" in text(panel, ".sk-regret")
    again = english(Sparring, store=panel.store)
    assert text(again, ".sk-fields") == text(panel, ".sk-fields") and not again.background.due
