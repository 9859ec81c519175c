"""Match-ups: simulated Sarkad fights against exact values, and the Arena's exact results."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from rules.builders import ARROW, BOW, ana, aude, begin, bo, bran, extra, turn
from sarkad import Rulings, SarkadError, speaking
from sarkad.d100 import Armour, Item, Weapon
from sarkad.odds import MatchUp, Tactic, Tally, duel
from sarkad.odds.captain import Captain
from sarkad.odds.duels import bout
from sarkad.odds.simulation import Rate
from sarkad.odds.tactics import GUARDS, PLANS
from sarkad.samples import AUDE, BRAN, BRIGAND
from sarkad.text import wording

WALL = Armour(**dict.fromkeys(("head", "body", "arms", "legs"), Item(defence=200)))


def frail(name, **changes):
    """Lands a lethal blow with a chance of 52% + `attack`; fails adrenaline 49% of the time."""
    return extra(name, name, **{"health": 1, "energy": 0, "weapon": Weapon(attack=1)} | changes)


def exact_win(*hits):
    """The first of two `frail`, undefended fighters' chance to win, from S6 alone.

    With no energy nobody rises, so the first to fall loses; if both fall, the target is out first.
    """

    @cache
    def wins(turns, hit, other_hit, my_adrenaline, their_adrenaline):
        if not turns:
            return 0

        def goes_on(theirs):
            stands = 0.51 if my_adrenaline else 1
            return stands * (1 - wins(turns - 1, other_hit, hit, theirs, my_adrenaline))

        return hit * (0.49 + 0.51 * goes_on(True)) + (1 - hit) * goes_on(their_adrenaline)

    return wins(60, *hits, False, False)


@pytest.mark.parametrize(("attack_a", "attack_b"), [(0, 0), (30, 0), (0, 40)])
def test_a_simulated_rate_falls_within_its_interval_of_the_exact_value(attack_a, attack_b):
    fighters = frail("A", attack=attack_a, speed=100), frail("B", attack=attack_b)
    tactics = dict.fromkeys("AB", Tactic("armed", "none"))
    rate = MatchUp(fighters, tactics, seed=1).run(2_000).win_rate("A")
    hits = ((52 + attack) / 100 for attack in (attack_a, attack_b))
    assert rate.low < exact_win(*hits) < rate.high < rate.low + 0.05


def test_twins_win_half_their_fights_each():
    tally = MatchUp([aude(), aude(name="Twin")], seed=1).run(400)
    assert tally.win_rate("Aude").low < 0.5 < tally.win_rate("Aude").high
    assert tally.wins.total() + tally.draws == 400


def test_length_and_deaths_against_a_helpless_target():
    # Every blow is lethal and 49% fail adrenaline; the survival test then kills 49% of the fallen.
    tally = MatchUp([aude(speed=100), frail("B", conditions={"bound"})], seed=1).run(2_000)
    deaths = Rate.of(tally.deaths["B"], tally.fights)
    assert (tally.wins, tally.downs["B"], tally.downs["Aude"]) == ({"Aude": 2_000}, 2_000, 0)
    assert deaths.low < 0.49 < deaths.high
    assert tally.mean_rounds == pytest.approx(1 / 0.49, abs=0.1)


def test_wilson_intervals():
    assert Rate.of(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert Rate.of(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert Rate.of(10, 10) == pytest.approx((1, 0.7225, 1), abs=1e-4)


def test_a_counted_share_is_never_shown_as_certain():
    tally = Tally(("A", "B"), fights=10, wins=Counter(A=10))
    with speaking("en"):
        assert [wording.wins(tally, side) for side in "AB"] == ["10/10", "0/10"]
        spans = [wording.span(tally.win_rate(side)) for side in "AB"]
    assert spans == ["at least 72.2%", "at most 27.8%"]


def test_a_run_can_be_carried_on_and_another_seed_gives_other_fights():
    sliced = MatchUp([aude(), bran()], seed=3)
    sliced.run(7)
    assert sliced.run(13) == MatchUp([aude(), bran()], seed=3).run(20)
    assert sliced.tally != MatchUp([aude(), bran()], seed=4).run(20)


@pytest.mark.parametrize("changes", [{"armour": WALL}, {"conditions": {"bound"}}])
def test_a_fight_that_cannot_end_is_a_stalemate_and_is_soon_given_up(changes):
    tally = MatchUp([aude(**changes), bran(**changes)]).run(3)
    assert (tally.stalemates, tally.wins, tally.mean_rounds) == (3, {}, None)
    assert tally.turns < 100


def test_adrenaline_that_cannot_fail_is_a_stalemate():
    tactics = dict.fromkeys(("Aude", "Bran"), Tactic("armed", "none"))
    tally = MatchUp([aude(energy=60), bran(energy=60)], tactics).run(3)
    assert (tally.stalemates, tally.turns < 300) == (3, True)


def test_armour_that_wears_out_is_no_stalemate():
    mail = Armour(body=Item(defence=200, durability=30))
    assert MatchUp([aude(armour=mail), bran(armour=mail)]).run(3).stalemates == 0


@pytest.mark.parametrize(
    "attack", [pytest.param(k, marks=[pytest.mark.slow] * (k == "expert")) for k in PLANS]
)
def test_every_tactic_plays_legal_fights_to_their_end(attack):
    archer = aude(name="Célia", side="Aude", weapon=BOW, projectile=replace(ARROW, range=5))
    for guard in GUARDS:
        tactics = dict.fromkeys(("Aude", "Bran"), Tactic(attack, guard))
        tally = MatchUp([aude(), archer, bran()], tactics, ambush="Bran").run(2)
        assert tally.wins.total() + tally.draws == 2


def chosen(fight, attack="armed", defence="best"):
    action = Captain({"Aude": Tactic(attack), "Bran": Tactic(defence=defence)}).choose(fight)
    return action.kind, action.location, action.defence


def test_tactics_choose_what_they_say():
    felled = turn(turn(begin(), "armed", "Bran", location="legs"), "pass")
    assert chosen(begin(), "leg-then-sudden-death") == ("armed", "legs", "block")
    assert chosen(felled, "leg-then-sudden-death")[0] == "sudden-death"
    assert chosen(felled, "best")[0] == "sudden-death"
    assert chosen(begin(), "shot", "dodge") == ("armed", "body", "dodge")
    assert chosen(begin(aude(weapon=None), bran()))[0] == "natural"
    assert chosen(felled, "armed", "dodge") == ("armed", "body", "endure")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Tactic("flee"),
        lambda: Tactic(defence="parry"),
        lambda: MatchUp([aude(), bran()], {"Nobody": Tactic()}),
        lambda: MatchUp([aude()]),
        lambda: duel([ana(), bo()], {"Ana": "shot"}),
    ],
)
def test_mistakes_are_refused(mistake):
    with pytest.raises(SarkadError):
        mistake()


@pytest.mark.parametrize(
    ("posture", "target", "expected"),
    [
        ("none", {}, (5, 0, 20)),  # 50 + 10 − 55
        ("none", {"health": 101}, (5, 0, 21)),
        ("dodging", {}, (10, 0, 10)),
        ("dodging", {"dexterity": 70}, (0, 10, None)),
        ("guarding", {}, (0, 5, None)),
        ("guarding", {"endurance": 50}, (0, 0, None)),
    ],
)
def test_an_arena_bout(posture, target, expected):
    assert bout(ana(), bo(**target), posture)[3:] == expected


def test_an_arena_duel_is_played_to_its_knock_out():
    result = duel([ana(), bo()])
    assert (result.fight.winner, result.rounds) == ("Ana", 20)
    assert result.fight.fighters[0].health == 100 - 19 * 2
    assert result.to_frame().query("posture == 'none'")["turns"].tolist() == [20, 50]


def test_a_guard_wins_by_backlash_alone():
    # Ana's first attack comes before the guard is up; each of the next 20 costs her 5.
    result = duel([ana(), bo()], {"Ana": "attack", "Bo": "guard"})
    assert (result.fight.winner, result.rounds) == ("Bo", 21)


def test_an_arena_duel_in_which_nobody_is_hurt_is_a_stalemate():
    fighters, tactics = [ana(), bo(dexterity=70)], {"Ana": "attack", "Bo": "dodge"}
    assert not duel(fighters, tactics).is_stalemate
    assert duel(fighters, tactics, rulings=Rulings(dodge_backlash="no")).is_stalemate


def test_a_tally_as_a_frame():
    frame = MatchUp([aude(), frail("B", conditions={"bound"})]).run(10).to_frame()
    assert frame[["side", "wins", "down"]].to_numpy().tolist() == [["Aude", 10, 0], ["B", 0, 1]]


@pytest.mark.parametrize(
    ("tactics", "turns", "wins"),
    [({}, 8_600, 68), ({"a": Tactic("best"), "b": Tactic("leg-then-sudden-death")}, 3_706, 92)],
)
def test_seeded_fights_are_those_of_the_first_release(tactics, turns, wins):
    heroes = [replace(each, side="a") for each in (AUDE, BRAN)]
    band = [replace(BRIGAND, name=f"B{n}", side="b") for n in range(4)]
    tally = MatchUp([*heroes, *band], tactics, seed=1).run(100)
    assert (tally.turns, tally.wins["b"]) == (turns, wins)


def test_a_run_that_is_left_in_the_middle_of_a_fight_counts_none_of_it():
    match = MatchUp([AUDE, BRAN], seed=1)
    next(match.playing(5))
    assert match.run(20) == MatchUp([AUDE, BRAN], seed=1).run(20)


def test_a_remembered_expert_is_not_used_for_one_who_is_on_adrenaline():
    captain, fight = Captain({"Aude": Tactic("expert")}), begin(aude(health=1), bran())
    spurred = fight.with_fighter(0, fight.actor.having("adrenaline"))
    assert captain.expert(fight) is captain.expert(fight)
    assert captain.expert(spurred) is not captain.expert(fight)
