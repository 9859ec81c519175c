"""Exact odds, against brute force, icepool and arithmetic by hand."""

import itertools
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
import pytest

from rules.builders import ARROW, BARE, BOW, KNIFE, STOOL, aude, begin, bran, extra, state, turn
from sarkad import SWITCHES, AnswerNeeded, IllegalError, Rulings, SarkadError, d100, odds, speaking
from sarkad.core.dice import SIDES
from sarkad.d100 import Action, Armour, Item
from sarkad.odds import balance
from sarkad.odds.explore import group_chance
from sarkad.text.chances import percent

D100 = icepool.d100


def random_case(seed, kind=None):
    """A legal exchange between fighters who may be close to exhaustion and death."""
    rng = random.Random(seed)

    def sheet(base):
        stats = {stat: rng.randrange(45) for stat in ("attack", "defence", "dexterity", "physique")}
        gauges = {"health": rng.choice([1, 4, 15, 60]), "energy": rng.choice([0, 2, 30])}
        conditions = rng.choice([set(), set(), set(), {"adrenaline"}, {"grounded"}])
        weapon = rng.choice([base().weapon, BOW, STOOL, None])
        return base(**stats, **gauges, conditions=conditions, weapon=weapon, projectile=KNIFE)

    while True:
        attacker, target = sheet(aude), sheet(bran)
        action = Action.lenient(
            kind or rng.choice(list(d100.ATTACKS)),
            location=rng.choice(d100.LOCATIONS),
            defence=rng.choice(d100.DEFENCES),
            distance=rng.choice([0, 7]),
            damage=rng.randrange(20),
            force_wound=rng.random() < 0.5,
        )
        rulings = Rulings(**{key: rng.choice(values) for key, values in SWITCHES.items()})
        contested = action.defence != "none" and not target.is_trapped
        if not d100.exchange_refusal(attacker, target, action) and (contested or not kind):
            return attacker, target, action, rulings


def summary(exchange):
    return exchange._replace(steps=())


def brute_force(case, typed):
    """Run the engine on every face of each die that it asks for and that is not in `typed`."""
    attacker, target, action, rulings = case
    try:
        return {summary(d100.exchange(attacker, target, action, typed, rulings)): Fraction(1)}
    except AnswerNeeded as needed:
        name = needed.name
    chances = Counter()
    for face in range(1, SIDES[name] + 1):
        for outcome, chance in brute_force(case, typed | {name: face}).items():
            chances[outcome] += chance / SIDES[name]
    return chances


def exact(case, typed=None):
    return odds.exchange_odds(*case, dice=typed).distribution(summary)


def test_every_distribution_adds_up_to_exactly_one():
    for seed in range(300):
        outcomes = odds.exchange_odds(*random_case(seed))
        assert sum(chance for _outcome, chance in outcomes) == 1
        for each in odds.prospects(outcomes).values():
            assert sum(each.health.values()) == sum(each.energy.values()) == 1
            assert all(each.health.values()) and all(each.conditions.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "kind"), list(enumerate(["natural", "armed", "throw", "sudden-death", "knock-down"]))
)
def test_odds_equal_the_engine_run_on_all_10_000_pairs(seed, kind):
    case = random_case(seed, kind)
    others = {"effort": 4, "force": 2, "adrenaline": 35, "own_adrenaline": 49}
    counts = Counter(
        summary(d100.exchange(*case[:3], others | {"defence": d, "attack": a}, case[3]))
        for d, a in itertools.product(range(1, 101), repeat=2)
    )
    assert len(counts) > 1
    assert exact(case, others) == {key: Fraction(count, 10_000) for key, count in counts.items()}


@pytest.mark.parametrize(
    "unknown", [("defence",), ("attack",), ("adrenaline", "force"), ("own_adrenaline", "effort")]
)
def test_odds_equal_brute_force_when_some_dice_are_typed(unknown):
    for seed in range(100, 125):
        rng, case = random.Random(seed), random_case(seed)
        typed = {name: rng.randint(1, n) for name, n in SIDES.items() if name not in unknown}
        assert exact(case, typed) == brute_force(case, typed), seed


def chances(die):
    return {outcome: Fraction(n, die.denominator()) for outcome, n in die.items() if n}


def test_a_dodged_sword_agrees_with_icepool():
    def bran_after(dodge, attack):
        if dodge >= 50:
            return 45, 10 - (dodge < attack)
        return (45 - (17 - 5), 9) if attack >= 50 else (45, 10)

    outcomes = odds.exchange_odds(aude(), bran(), Action("armed", defence="dodge"))
    expected = icepool.map(bran_after, D100 + 11, D100 + 34)
    assert outcomes.distribution(lambda each: state(each.target)) == chances(expected)


def test_a_sudden_death_agrees_with_icepool_through_to_both_adrenaline_tests():
    def cheats_death(energy):
        return (D100 + energy >= 50).if_else(f"1 {energy} adrenaline", f"0 {energy} coma")

    def bran_after(block, attack):
        if block >= 50:
            return f"45 {10 - (block < attack)}"
        return cheats_death(9) if attack >= 75 else "45 10"

    def aude_after(cost):  # 2 energy, then 3 health
        return cheats_death(0) if cost >= 5 else f"{min(3, 5 - cost)} {max(0, 2 - cost)}"

    action = Action("sudden-death", defence="block")
    outcomes = odds.exchange_odds(aude(health=3, energy=2), bran(), action)
    found = [
        outcomes.distribution(lambda each, who=who: " ".join(map(str, state(each[who]))))
        for who in (0, 1)
    ]
    assert found[0] == chances(icepool.d6.map(aude_after))
    assert found[1] == chances(icepool.map(bran_after, D100 + 20, D100 + 15 - 11))


@pytest.mark.parametrize(("count", "needed"), [(1, 41), (2, 2), (2, 201), (3, 123), (5, 260)])
def test_the_sum_of_several_dice_agrees_with_icepool(count, needed):
    assert group_chance(count, needed) == (count @ D100).probability(">=", needed)


def test_a_courage_test_with_one_die_typed():
    pack = (extra(f"Loup {n}", "pack") for n in range(3))
    fight = begin(aude(side="us"), bran(side="us"), *pack)
    outcomes = odds.turn_odds(fight, Action("courage", side="us"), {"courage": [30]})
    assert outcomes.chance(lambda after: after.shaken) == Fraction(48, 100)  # 30 + 9 + 49 + 12


def test_twins_of_one_name_keep_their_own_prospects():
    after = odds.prospects(odds.exchange_odds(aude(), aude(), Action("armed")))
    assert [each.health for each in after.values()] == [
        {40: 1},
        {40: Fraction(15, 100), 23: Fraction(85, 100)},
    ]


def test_an_illegal_exchange_has_no_odds():
    with pytest.raises(IllegalError):
        odds.exchange_odds(aude(), bran(), Action("shot"))


def followed(fight, action, repeats):
    """`down_within` with no shortcut: every state of the real fight, turn by turn."""
    attacker, target = fight.active, action.target

    @cache
    def down(fight, left):
        if fight.fighters[target].is_down:
            return 1
        if not left or fight.fighters[attacker].is_down:
            return 0
        if fight.active != attacker:
            disarmed = "disarmed" in fight.actor.conditions
            return down(fight.play(Action("pick-up" if disarmed else "pass"))[0], left)
        choices = {"location": action.location, "force_wound": action.force_wound}
        attempts = (
            Action(action.kind, target, defence=defence, **choices)
            for defence in (action.defence, "endure", "none")
        )
        legal = next(each for each in attempts if not fight.refusal(each))
        return sum(p * down(after, left - 1) for after, p in odds.turn_odds(fight, legal))

    return [down(fight, n) for n in range(1, repeats + 1)]


RISEN = {"health": 0, "max_health": 40, "conditions": {"risen"}, "survived": True}
SPLINTERS = {"weapon": None, "shield": Item(defence=6, durability=1)}


@pytest.mark.parametrize(
    ("attacker", "target", "kind", "choices"),
    [
        ({}, {"health": 20}, "armed", {"defence": "dodge"}),
        ({}, {"health": 14, **SPLINTERS}, "armed", {"defence": "block"}),
        ({}, {"health": 9, "energy": 1}, "armed", {"defence": "dodge", "location": "legs"}),
        ({}, {"health": 2, "energy": 0}, "armed", {"defence": "block", "location": "arms"}),
        ({"health": 2, "energy": 3}, {}, "sudden-death", {"defence": "dodge"}),
        ({"health": 1, "energy": 1}, {"health": 2, "energy": 0}, "knock-down", {}),
        ({"health": 1, "conditions": {"adrenaline"}}, {"health": 20}, "armed", {}),
        (RISEN | {"energy": 4}, {}, "sudden-death", {}),
        (
            {"health": 2, "energy": 2},
            {"health": 2, "energy": 1},
            "natural",
            {"defence": "endure", "force_wound": True},
        ),
    ],
)
@pytest.mark.parametrize("bystanders", [(), (extra("Loup", "pack"),)])
def test_repeats_equal_the_fight_followed_turn_by_turn(attacker, target, kind, choices, bystanders):
    fight = begin(aude(), bran(**target), *bystanders).with_fighter(0, aude(**attacker))
    action = Action.lenient(kind, 1, **choices)
    expected = followed(fight, action, 3)
    assert 0 < expected[1] < expected[2] < 1
    assert odds.down_within(fight, action, 3) == expected


def test_repeats_of_a_spell_by_hand():
    # 20 − 3 a time: the third is lethal, and so is each one after it. Adrenaline passes on 40.
    down = odds.down_within(begin(), Action("spell", 1, damage=20))
    assert down == [0, 0, *(1 - Fraction(61, 100) ** n for n in range(1, 9))]


def test_a_fall_that_has_begun_ends_during_the_repeats():
    fight = turn(turn(begin(), "armed", "Bran", location="legs"), "pass")
    # The first sudden death is automatic, the second has 30%; adrenaline fails 39% of the time.
    first = Fraction(39, 100)
    second = first + (1 - first) * Fraction(30, 100) * first
    assert odds.down_within(fight, Action("sudden-death", 1), 2) == [first, second]


@pytest.mark.parametrize("repeats", [0, 11])
def test_repeats_go_from_one_to_ten(repeats):
    with pytest.raises(SarkadError):
        odds.down_within(begin(), Action("armed", 1), repeats)


def choices(ranking, *keys):
    return [tuple(getattr(advice.action, key) for key in keys) for advice in ranking]


def test_the_adviser_ranks_every_legal_defence_by_its_wound():
    ranking = odds.Adviser(aude(), bran()).defences(Action("armed"))
    # 85% to hit × the chance that the defence lets it land × what passes the screen.
    assert [(a.action.defence, a.action.block_with, a.wound * 10_000) for a in ranking] == [
        ("block", "shield", 85 * 29 * 11),
        ("dodge", None, 85 * 38 * 12),
        ("block", "weapon", 85 * 39 * 14),
        ("endure", None, 85 * 100 * 6),
        ("none", None, 85 * 100 * 12),
    ]


def test_the_adviser_lists_every_legal_attack_once():
    adviser = odds.Adviser(aude(weapon=BOW, projectile=ARROW), bran())
    aimed = itertools.product(["natural", "armed", "shot"], ["body", "arms", "legs"])
    expected = [*aimed, ("sudden-death", "body"), ("knock-down", "body")]
    assert sorted(choices(adviser.attacks(), "kind", "location")) == sorted(expected)
    assert ("spell",) in choices(adviser.attacks(like=Action("spell", damage=9)), "kind")
    assert odds.Adviser(aude(conditions={"bound"}), bran()).attacks() == []


@pytest.mark.parametrize(
    ("by", "key"),
    [("wound", lambda a: -a.wound), ("effect", lambda a: -a.effect), ("cost", lambda a: a[3])],
)
def test_the_adviser_ranks_by_what_it_is_asked(by, key):
    figures = [key(advice) for advice in odds.Adviser(aude(), bran(armour=BARE)).attacks(by)]
    assert figures == sorted(figures) and len(set(figures)) > 1


def test_the_adviser_reads_the_live_fight():
    fight = turn(turn(begin(), "armed", "Bran", location="legs"), "pass")
    best = odds.Adviser.at(fight, 1).attacks()[0]
    assert (best.action.kind, best.wound, best.attacker_cost) == ("sudden-death", 45 - 14, 3.5)


def test_the_adviser_knows_that_thick_armour_is_best_endured():
    plated = bran(armour=Armour(head=Item(defence=20)))
    assert choices(odds.Adviser(aude(), plated).defences(Action("armed")), "defence")[0] == (
        "endure",
    )


def test_frames():
    frame = odds.prospects_frame(odds.exchange_odds(aude(), bran(), Action("armed")))
    assert ["Bran", "health", 33, Fraction(85, 100)] in frame.to_numpy().tolist()
    frame = odds.advice_frame(odds.Adviser(aude(), bran()).defences(Action("armed")))
    assert frame.iloc[-1][["defence", "wound"]].tolist() == ["none", 10.2]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (Fraction(1, 10**30), "< 0.1%"),
        (Fraction(1, 1000), "0.1%"),
        (Fraction(999, 1000), "99.9%"),
        (Fraction(9996, 10_000), "> 99.9%"),
        (1 - Fraction(1, 10**30), "> 99.9%"),
        (1, "100%"),
    ],
)
def test_0_and_100_percent_are_shown_only_when_exact(chance, shown):
    with speaking("en"):
        assert percent(chance) == shown


def test_each_switch_is_probed_where_it_matters():
    assert {key: list(balance.measure(key).values()) for key in SWITCHES} == {
        "rounding": [12 + 5, 12 + 6, 12 + 6],
        "trapped_sudden_death": [1, Fraction("0.30")],  # 71 + 15 − 11
        "energy_test": [Fraction("0.53"), Fraction("0.61")],
        "unarmoured_bonus": [1, Fraction("0.73")],
        "bare_hands_on_armour": [11 - 5, 0],
        "sudden_death_armour": [Fraction("0.30"), Fraction("0.41")],
        "sudden_death_damage": [6 * 12, 6 * 22],
        "arm_floor": [5, 2],
        "at_floor": [0, Fraction("0.85") * Fraction("0.39")],
        "endure_success": [Fraction("0.85") * 6, Fraction("0.85") * Fraction("0.21") * 6],
        "sudden_death_screen": [72 - 2, 72 - 11],
        "dodge_backlash": [70 - 60, 0],
        "spell_backlash": [0, 60 - 55],
        "grade_boundary": [500, 350],
    }
    with speaking("en"):
        assert balance.switch_frame("arena")["Result"].tolist()[-2:] == ["500", "350"]
