"""Each house number changes the result that its rule names. Both results are worked by hand."""

import json

import pytest

from rules.builders import (
    ARROW,
    BOW,
    KNIFE,
    STOOL,
    SWORD,
    ana,
    aude,
    begin,
    bo,
    bran,
    comatose,
    extra,
    step,
    strike,
    turn,
)
from sarkad import MalformedError, Numbers, Rulings, arena, d100, odds, reports
from sarkad.core.numbers import NUMBER_KEYS
from sarkad.files.saves import parse_save, write_save
from sarkad.files.scenario import parse_scenario
from sarkad.record import Record

ARCHER, THROWER = aude(weapon=BOW, projectile=ARROW), aude(projectile=KNIFE)


def blow(read, *args, **choices):
    return lambda numbers: read(strike(*args, rulings={"numbers": numbers}, **choices))


def value(kind, *args, **choices):
    return blow(lambda result: step(result, kind).value, *args, **choices)


def energy(*args, **choices):
    return blow(lambda result: (result.attacker.energy, result.target.energy), *args, **choices)


def left(location):
    strong = aude(attack=400)
    return blow(lambda result: result.target.health, by=strong, location=location)


def block(weapon):
    choices = {"defence": "block", "block_with": "weapon", "dice": {"defence": 50}}
    return value("block-roll", on=bran(weapon=weapon), **choices)


def after_courage(numbers, die):
    """Two against Bran, after his courage test."""
    pair = aude(side="Two", weapon=BOW, projectile=ARROW), extra("Cyr", "Two")
    fight = begin(*pair, bran(), numbers=numbers)
    return fight.play(d100.Action("courage", side="Bran"), {"courage": [die]})[0]


def outnumbering(kind):
    def attack_roll(numbers):
        return step(
            after_courage(numbers, 1).play(d100.Action.lenient(kind, 2), {"attack": 50})[1],
            "attack-roll",
        )

    return lambda numbers: attack_roll(numbers).value


def rises(numbers):
    fight = begin(bran(), aude(), numbers=numbers).with_fighter(0, comatose())
    return "risen" in turn(fight, "survive", dice={"survival": 30})["Bran"].conditions


def reward(grade, what):
    return lambda numbers: getattr(arena.reward(grade, Rulings(numbers=numbers)), what)


def guarded(numbers):
    return arena.attack(ana(), bo(endurance=30).having("guarding"), Rulings(numbers=numbers)).result


def landed(result):
    return result.landed


# By key: a house's value, a situation, and its result under the originals and under the house's.
CASES = {
    "courage_threshold": (
        53,
        lambda n: set(after_courage(n, 40).shaken),
        set(),
        {"Bran"},
    ),  # 40 + 12
    "outnumbering": (5, outnumbering("natural"), 50 + 52 + 2, 50 + 52 + 5),
    "outnumbering_ranged": (4, outnumbering("shot"), 50 + 15 + 1, 50 + 15 + 4),
    "adrenaline_threshold": (
        56,
        blow(lambda r: r.target.health, on=bran(health=1), dice={"adrenaline": 45}),  # 45 + 10
        1,
        0,
    ),
    "survival_threshold": (53, rises, True, False),  # 30 + 10 + 12
    "attack_threshold": (55, blow(landed, dice={"attack": 20}), True, False),  # 20 + 34
    "unarmoured": (12, value("attack-roll", "natural"), 90 + 22 + 30, 90 + 22 + 12),
    "natural_share": (80, value("damage", "natural"), 11, 17),
    "armed_share": (40, value("damage"), 12 + 5, 12 + 8),
    "shot_share": (60, value("damage", "shot", ARCHER), 8 + 3 + 5, 8 + 3 + 13),
    "shot_per_metre": (0, value("attack-roll", "shot", ARCHER, distance=34), 105 - 4, 105),
    "shot_at_limb": (7, value("attack-roll", "shot", ARCHER, location="arms"), 105 - 20, 105 - 7),
    "throw_share": (10, value("damage", "throw", THROWER), 6 + 11, 6 + 2),
    "throw_per_metre": (3, value("attack-roll", "throw", THROWER, distance=7), 103 - 20, 103 - 6),
    "throw_at_limb": (9, value("attack-roll", "throw", THROWER, location="legs"), 78, 103 - 9),
    "sudden_death_threshold": (
        64,
        blow(landed, "sudden-death", dice={"attack": 60, "effort": 1, "adrenaline": 1}),  # + 4
        False,
        True,
    ),
    "sudden_death_factor": (
        2,
        value("damage", "sudden-death", dice={"effort": 1, "adrenaline": 1}),
        72,
        24,
    ),
    "arm_floor_share": (30, left("arms"), 5, 14),  # of 45, rounded up
    "leg_floor": (8, left("legs"), 1, 8),
    "defence_threshold": (52, blow(landed, defence="dodge", dice={"defence": 40}), False, True),
    "block_object": (21, block(STOOL), 70 - 15, 70 - 21),
    "block_weapon": (2, block(bran().weapon), 70 - 10, 70 - 2),
    "block_sword": (0, block(SWORD), 70 - 5, 70),
    "cost_failed_defence": (3, energy(defence="dodge", dice={"defence": 1}), (10, 9), (10, 7)),
    "cost_outrolled": (4, energy(defence="dodge", dice={"defence": 60}), (10, 9), (10, 6)),
    "cost_knock_down": (2, energy("knock-down"), (9, 9), (8, 8)),
    "cost_limb": (0, energy(location="legs"), (9, 10), (10, 10)),
    "guard": (17, guarded, 60 - 30 - 10, 60 - 30 - 17),
    "a_from": (18, reward(17, "band"), "A", "B"),
    "b_from": (9, reward(10, "band"), "C", "B"),
    "c_from": (8, reward(7, "band"), "C", "D"),
    "d_from": (2, reward(2.5, "band"), "E", "D"),
    "a_experience": (19, reward(20, "experience"), 9, 19),
    "b_experience": (17, reward(12, "experience"), 7, 17),
    "c_experience": (15, reward(8, "experience"), 5, 15),
    "d_experience": (13, reward(4, "experience"), 3, 13),
    "e_experience": (0, reward(0, "experience"), 1, 0),
    "a_copper": (600, reward(20, "copper"), 500, 600),
    "b_copper": (400, reward(12, "copper"), 350, 400),
    "c_copper": (250, reward(8, "copper"), 200, 250),
    "d_copper": (120, reward(4, "copper"), 100, 120),
    "e_copper": (40, reward(0, "copper"), 50, 40),
}


def test_every_key_has_its_case():
    assert tuple(CASES) == NUMBER_KEYS


@pytest.mark.parametrize("key", CASES)
def test_a_number_changes_the_result_that_its_rule_names(key):
    own, result, original, changed = CASES[key]
    assert (result(Numbers()), result(Numbers(**{key: own}))) == (original, changed)


@pytest.mark.parametrize("key", CASES)
def test_a_number_changes_no_other_rule_s_result(key):
    numbers = Numbers(**{key: CASES[key][0]})
    moved = {k for k, (_own, result, original, _) in CASES.items() if result(numbers) != original}
    # The two cases that look at a whole natural attack's roll share its bonus.
    assert moved == {key} | ({"outnumbering"} if key == "unarmoured" else set())


def test_odds_are_not_remembered_across_numbers():
    def chance(threshold):
        rulings = Rulings(numbers=Numbers(attack_threshold=threshold))
        return odds.exchange_odds(aude(), bran(), d100.Action("armed"), rulings).chance(landed)

    assert [chance(threshold) * 100 for threshold in (50, 80, 0, 500)] == [85, 55, 100, 0]


SCENARIO = """
system = "sarkad"
[rulings]
rounding = "up"
[numbers]
armed_share = 40
arm_floor_share = 20
sudden_death_factor = 2
[[fighters]]
name = "Aude"
health = 40
energy = 9
attack = 22
initiative = 90
weapon = { attack = 12 }
[[fighters]]
name = "Bran"
health = 90
initiative = 10
[[turns]]
actor = "Aude"
action = "armed"
target = "Bran"
location = "arms"
dice = { attack = 16 }
[[turns]]
actor = "Bran"
action = "pass"
[[turns]]
actor = "Aude"
action = "sudden-death"
target = "Bran"
dice = { attack = 80, effort = 1 }
"""


def test_a_scenario_s_numbers_are_played_saved_and_worded():
    record = parse_save(write_save(Record.of(parse_scenario(SCENARIO).play(), "House")))
    assert record.fight["Bran"].health == 90 - (12 + 9) - 2 * 12
    changed = Numbers(armed_share=40, arm_floor_share=20, sudden_death_factor=2)
    assert record.fight.rulings == Rulings("up", numbers=changed)
    told = reports.report(record.entries, lang="en", working=True)
    for label in ("40% of base attack 22", "20% of maximum health 90", "2 × weapon attack 12"):
        assert label in told
    damage = reports.results(record.entries)["log"][1]["steps"][1]
    assert damage["terms"][1] == {"key": "quarter-attack", "value": 9, "of": 22}


@pytest.mark.parametrize(
    ("line", "named"),
    [("gaurd = 3", "gaurd"), ("guard = -1", "guard"), ("c_from = 12", "c_from (12)")],
)
@pytest.mark.parametrize("lang", ["fr", "en"])
def test_a_scenario_s_bad_number_is_refused_by_name(line, named, lang):
    with pytest.raises(MalformedError) as refusal:
        parse_scenario(SCENARIO.replace("armed_share = 40", line))
    assert refusal.value.explain(lang).startswith("numbers")
    assert named in refusal.value.explain(lang)


def test_a_save_with_an_absurd_number_is_refused():
    saved = json.loads(write_save(Record.of(parse_scenario(SCENARIO).play(), "House")))
    saved["entries"][0]["changes"]["rulings"]["numbers"]["armed_share"] = -4
    with pytest.raises(MalformedError, match="armed_share"):
        parse_save(json.dumps(saved))
