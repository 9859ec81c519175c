"""Practice: each answer is worked out again here, from the rules and from what is shown."""

import json
import math
import re
from random import Random

import pytest

from sarkad import SWITCHES, Rulings, speaking
from sarkad.text.rules import RULES
from sarkad_widgets.forms.sheet_form import row_of
from sarkad_widgets.learning import Practice
from sarkad_widgets.learning.practice import CHAPTERS
from widgets.panels import english, soup, text

PIECES = ("head", "body", "arms", "legs")


def armour(fighter):
    return sum(fighter[f"{piece}_defence"] for piece in PIECES)


def share(attack, divisor, rulings):
    rounded = {"down": math.floor, "up": math.ceil, "nearest": lambda x: math.floor(x + 0.5)}
    return rounded[rulings.rounding](attack / divisor)


def damage(says, maud, rulings):
    if "sudden death" in says:
        held = maud["weapon_attack"]
        return 6 * (held if rulings.sudden_death_damage == "held" else max(held, maud["attack"]))
    quarter, half = (share(maud["attack"], divisor, rulings) for divisor in (4, 2))
    if "natural" in says:
        return half
    if "throw" in says:
        return maud["projectile_attack"] + half
    return maud["weapon_attack"] + quarter + (maud["projectile_attack"] if "shot" in says else 0)


def lowest_attack_die(says, numbers, maud, odon, rulings):
    if "sudden death" in says:
        worn = armour(odon) if rulings.sudden_death_armour == "target" else 0
        return 75 - maud["dexterity"] + worn
    if "knock-down" in says:
        return 50 - maud["physique"] + odon["physique"]
    if "shot" in says:
        return 50 - maud["dexterity"] + max(0, numbers[0] - maud["weapon_range"])
    if "throw" in says:
        return 50 - maud["physique"] + 10 * max(0, numbers[0] - maud["projectile_range"])
    return 50 - maud["attack"] - maud["weapon_attack"]


def lowest_own_die(says, odon, rulings):
    if " test" in says:
        energy = odon["energy" if rulings.energy_test == "current" else "max_energy"]
        return 50 - energy - (odon["courage"] if "survival" in says else 0)
    needed = 50 - (0 if "ambushed" in says else odon["defence"])
    if "dodges" in says:
        return needed - max(odon["dexterity"], odon["speed"]) + armour(odon)
    return needed - (odon["courage"] - 5 if "his sword" in says else odon["physique"])


def after_limb_hit(says, wound, odon, rulings):
    health = odon["health"]
    of = odon["max_health"] if rulings.arm_floor == "maximum" else health
    floor = math.ceil(of / 10) if "arms" in says else 1
    if health > floor:
        return max(floor, health - wound)
    return health if rulings.at_floor == "holds" else max(0, health - wound)


def after_failed_defence(says, maud, odon, rulings):
    screens = {"dodge": odon["body_defence"], "block": odon["shield_defence"]}
    screen = next((screens[key] for key in screens if key in says), armour(odon))
    return odon["health"] - max(0, damage("", maud, rulings) - screen)


def sarkad(says, numbers, maud, odon, rulings):
    if "lowest d100" in says:
        if "maud" in says:
            return lowest_attack_die(says, numbers, maud, odon, rulings)
        return lowest_own_die(says, odon, rulings)
    if "what is the damage" in says:
        return damage(says, maud, rulings)
    if "initiative" in says:
        return numbers[0] + maud["speed"]
    if "courage test" in says:
        return (numbers[0] - numbers[1]) * (1 if "shot" in says else 2)
    if "takes a wound" in says:
        return after_limb_hit(says, numbers[0], odon, rulings)
    if "misses a sudden death" in says:
        return maud["health"] - max(0, numbers[0] - maud["energy"])
    return after_failed_defence(says, maud, odon, rulings)


def arena(says, numbers, maud, odon, rulings):
    if "graded" in says:
        grade, on_edge = numbers[0], rulings.grade_boundary == "higher"
        bands = [(16, 500), (11, 350), (7, 200), (3, 100)]
        return next((c for low, c in bands if grade > low or (grade == low and on_edge)), 50)
    if "boost" in says:
        return max(1, maud["dexterity"] - odon["dexterity"])
    if "spell" in says:
        return odon["health"] - max(0, maud["dexterity"] + numbers[0] - odon["dexterity"])
    stat = odon["dexterity"] if "dodging" in says else odon["endurance"] + 10 * ("guard" in says)
    result = maud["strength"] + maud["weapon"] - stat
    if "has odon left" in says:
        return odon["health"] - max(0, result)
    spared = "dodging" in says and rulings.dodge_backlash == "no"
    return maud["health"] - (0 if spared else max(0, -result))


def questions(chapter, count=400):
    """Each with its text in lower case, the columns shown for Maud and Odon, and its rulings."""
    panel, dice = english(Practice, chapter=chapter), Random(chapter)
    for number in range(count):
        chosen = {key: dice.choice(values) for key, values in SWITCHES.items()}
        panel.store["rulings"] = json.dumps({"version": 1, "rulings": chosen})
        with speaking("en"):
            question = panel.question(number)
        shown = {f.name: {k: int(row_of(f)[k]) for k in keys} for f, keys in question.given}
        says = " ".join(question.text.lower().split())
        yield question, says, shown.get("Maud"), shown.get("Odon"), Rulings(**chosen)


def test_every_chapter_of_rules_has_questions():
    assert set(CHAPTERS) == {rule.chapter for rule in RULES.values()}


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_answers_follow_from_the_rules_and_the_numbers_shown(chapter):
    solve = arena if chapter.startswith("arena") else sarkad
    for question, says, maud, odon, rulings in questions(chapter):
        numbers = [float(each) for each in re.findall(r"\b\d+(?:\.\d+)?", says)]
        assert question.answer == solve(says, numbers, maud, odon, rulings), says
        assert question.answer >= 0
        assert question.steps
        if "lowest d100" in says:
            assert 1 <= question.answer <= 100, says


def slips(chapter, about, mistake):
    """What is said to `mistake`, each time that it gives a wrong answer."""
    said = [
        question.slips.get(wrong, "")
        for question, says, maud, odon, rulings in questions(chapter)
        if about in says
        and (wrong := mistake(question, says, maud, odon, rulings)) != question.answer
    ]
    assert len(said) > 20
    return said


def test_a_forgotten_screen_is_named():
    said = slips("outcome", "fails", lambda q, s, m, o, r: o["health"] - damage("", m, r))
    assert all("forgot the screen" in each for each in said)


def test_a_forgotten_term_is_named_as_the_working_gives_it():
    said = slips("defences", "blocks with his sword", lambda q, *_rest: q.answer - 5)
    assert set(said) == {"You may have left out the −5 (with a sword)."}


def test_fifty_for_a_sudden_death_is_named():
    said = slips("attacks", "odon (sudden death", lambda q, *_rest: q.answer - 25)
    assert all("75, not 50" in each for each in said)


def test_an_ignored_floor_is_named():
    def uncapped(_question, says, _maud, odon, _rulings):
        return max(0, odon["health"] - int(re.search(r"\d+", says)[0]))

    assert all("ignored the floor" in each for each in slips("locations", "wound", uncapped))


def answer(panel, value):
    panel.set(answer=value)
    panel.press("check")


def speed(panel):
    return int(text(panel, ".sk-card .sk-term b").split(" | ")[1])


def test_a_question_is_marked_once_and_progress_is_kept_until_reset():
    panel = english(Practice, chapter="fight")
    total = int(re.search(r"\d+", text(panel, ".sk-question"))[0]) + speed(panel)
    answer(panel, total)
    panel.press("check")
    assert text(panel, ".sk-right") == f"✓ Yes, it is {total}."
    panel.press("next")
    answer(panel, 999)
    assert "not 999" in text(panel, ".sk-wrong")
    assert soup(panel).select(".sk-working li")

    assert not text(english(Practice, store=panel.store, chapter="death"), ".sk-note")
    panel = english(Practice, store=panel.store, chapter="fight")
    assert text(panel, ".sk-note") == "Right answers: 1 of 2."
    panel.press("reset")
    assert panel.store == {}
    assert not text(panel, ".sk-note")


@pytest.mark.parametrize("typed", ["", "abc", "-3", "1.5", "<b>"])
def test_what_is_no_answer_is_not_marked(typed):
    panel = english(Practice, chapter="fight")
    answer(panel, typed)
    assert panel.store == {}
    assert soup(panel).select_one("[name=answer]")["value"] == typed


@pytest.mark.parametrize(
    ("kept", "score"),
    [
        ("{", ""),
        ("[1]", ""),
        ('{"version": 1, "asked": -1, "right": "x"}', ""),
        ('{"version": 1, "asked": true}', ""),
        ('{"version": 1, "asked": 2, "right": 9}', "Right answers: 2 of 2."),
    ],
)
def test_damaged_progress_still_asks_a_question(kept, score):
    panel = english(Practice, store={"learning.Practice.fight": kept}, chapter="fight")
    assert text(panel, ".sk-question")
    assert text(panel, ".sk-note") == score


@pytest.mark.slow
@pytest.mark.parametrize("asked", [0, 10**12 + 5])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_question_comes_back_within_ten(chapter, asked):
    kept = {f"learning.Practice.{chapter}": json.dumps({"version": 1, "asked": asked})}
    panel, seen = english(Practice, store=kept, chapter=chapter), []
    for _question in range(45):
        seen.append(text(panel, ".sk-question, .sk-card"))
        assert seen[-1] not in seen[-11:-1]
        answer(panel, 1)
        panel.press("next")


def test_a_marked_answer_is_not_marked_again_under_another_ruling():
    panel = english(Practice, chapter="death")
    answer(panel, panel.question(0).answer)
    panel.handle(
        {"type": "store", "changes": {"rulings": '{"rulings": {"energy_test": "maximum"}}'}}
    )
    assert text(panel, ".sk-right")
