"""House rules in sentences, working and posts, and what those keep to themselves."""

import csv
import io
import json
import random
import re
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import pairwise

import pytest

from houses import MEND, RICH, VENOM, WARD, coated, equipped, random_tables
from sarkad import LANGUAGES, FixedDice, Rulings, arena, d100, disclosure, log, speaking
from sarkad.core.dice import TypedDice
from sarkad.core.frozen import evolve
from sarkad.core.house import House
from sarkad.core.steps import Step, Term
from sarkad.disclosure import Disclosure, Secrets
from sarkad.reports import log_csv, report, results
from sarkad.samples import SARKAD_SAMPLES
from sarkad.text.markup import MARKUPS
from sarkad.text.sentences import sentence, told
from sarkad.text.things import names_in

RULES = Rulings(house=RICH)
SWORD = d100.Weapon(kind="sword", attack=12)
AUDE = d100.Fighter("Aude", 40, energy=10, attack=20, weapon=SWORD, spells=(MEND, WARD, VENOM))
BRAN = d100.Fighter("Bran", 45, energy=10, attack=18)
PASS = d100.Action("pass")
HOSTILE = "<b>[i]*x* {who} @everyone :) "


def begun(aude=AUDE, bran=BRAN):
    return log.begin([aude, bran], RULES, {"initiative": [90, 1]}).fight


def struck(die, kind="armed", fight=None, **choices):
    dice = {"attack": die, "defence": 99, "adrenaline": 1}
    return log.play(fight or begun(), d100.Action(kind, 1, **choices), dice)


def cast(spell, target, fight=None):
    return log.play(fight or begun(), d100.Action("spell", target, spell=spell), {})


def hurt(fighter, health):
    return replace(fighter, health=health, max_health=fighter.max_health)


def plain(text):
    return re.sub("[\u00a0\u202f]", " ", text).replace("’", "'")


def wordings(entry, lang="en"):
    parts = entry.what, entry.actor, entry.target, entry.location, entry.steps
    with speaking(lang):
        return [plain(sentence(*parts, names=names_in(entry), variant=n)) for n in range(3)]


def lines(entry, hidden=()):
    with speaking("en"):
        return Secrets(dict.fromkeys(hidden, "nothing")).working(entry)


def test_a_house_attack_has_three_wordings():
    entry = struck(50, "charge")  # 12 + 5 + 6
    assert wordings(entry) == [
        "Aude uses “Charge” on Bran, who loses 23 health.",
        "Aude's “Charge” takes 23 health from Bran.",
        "Bran loses 23 health to Aude's “Charge”.",
    ]
    assert wordings(entry, "fr")[1] == "L'attaque « Charge » d'Aude coûte 23 PV à Bran."
    assert wordings(struck(4, "charge"))[0] == "Aude tries “Charge” on Bran but misses."


def test_a_critical_hit_is_cried_out_unless_it_is_stopped():
    assert wordings(struck(97))[0] == "Critical hit! Aude strikes Bran, who loses 34 health."
    assert wordings(struck(97, defence="dodge"))[1] == (
        "The die shows “Critical hit”. Bran dodges Aude's attack."
    )
    assert "+ 17 (Critical hit, damage × 2) = 34" in lines(struck(97))[2]


def test_a_face_that_overrules_the_total_says_so():
    entry = struck(2, fight=begun(replace(AUDE, attack=60)))
    roll, face, dropped = lines(entry)
    assert "= 74, failure on this face of the die, whatever the total" in roll
    assert roll.endswith("House rule: Fumble)")
    assert face.startswith("The attack die shows 2: “Fumble”.")
    assert dropped == "Aude drops their weapon. (House rule: Fumble)"
    assert wordings(entry, "fr")[0] == (
        "Maladresse ! Aude attaque Bran, mais manque son coup et lâche son arme."
    )


def test_conditions_that_come_together_are_told_together_unless_a_fall_clears_them():
    assert wordings(struck(90, fight=begun(coated(AUDE))))[0].endswith(
        "who loses 25 health and gains the conditions “Poisoned” and “Dazed”."
    )
    fallen = struck(50, fight=begun(coated(AUDE), hurt(BRAN, 5)))
    assert "coma" in told(fallen) and "Poisoned" not in wordings(fallen)[0]


def test_poison_on_a_pass_its_test_and_its_end():
    fight, turns = struck(50, fight=begun(coated(AUDE), hurt(BRAN, 23))).fight, []
    for _turn in range(5):
        turns.append(log.play(fight, PASS, {"own_adrenaline": 90}))
        fight = turns[-1].fight
    assert wordings(turns[0])[0] == "Bran passes and loses 2 health (Poisoned)."
    assert "Bran: health 4/45, energy 10/10, Poisoned (2 turns left)" in report(
        turns[:1], lang="en"
    )
    assert wordings(turns[4])[0] == (
        "Bran passes and loses 2 health (Poisoned), but holds on through adrenaline. "
        "For Bran, the condition “Poisoned” wears off."
    )
    assert turns[4].faces == {"own_adrenaline": (90,)}


def test_spells_that_are_no_blows():
    fight = begun(hurt(AUDE, 35), hurt(BRAN, 20))
    assert wordings(cast("Mend", 1, fight))[:2] == [
        "Aude casts “Mend” on Bran, who recovers 12 health.",
        "Aude's spell “Mend” restores 12 health to Bran.",
    ]
    own = cast("Mend", 0, fight)
    assert wordings(own)[0] == "Aude casts “Mend” and recovers 5 health."
    assert lines(own)[1:] == [
        "Aude, health: 35 (before) + 12 (healing) = 47, capped at the maximum, 40 (House rule)",
        "Aude, energy: 10 (before) − 3 (spell's cost) = 7 (S21)",
    ]
    assert wordings(cast("Ward", 0))[0] == "Aude casts “Ward” and gains the condition “Warded”."
    assert wordings(cast("Mend", 1))[0].endswith("who has no health to regain.")


def test_healing_in_the_arena():
    healer = arena.Fighter("Ana", 10, max_health=30, speed=9)
    fight = log.begin([healer, arena.Fighter("Bo", 10, max_health=12)], Rulings()).fight
    said = [wordings(log.play(fight, arena.Action("spell", n, heal=7)))[0] for n in (0, 1)]
    assert said == [
        "Ana casts a spell and recovers 7 health.",
        "Ana casts a spell on Bo, who recovers 2 health.",
    ]


@pytest.mark.parametrize("key", ["victory", "weapon", "wound", "stopped", "breaks", "hit", "charm"])
def test_a_key_that_the_wording_also_uses_is_just_a_key(key):
    def story(key):
        house = House(conditions=[{"key": key, "name": "Hex", "turns": 1, "health": 1}])
        aude = coated(replace(AUDE, spells=(), weapon=replace(SWORD, name="Dawn")), key)
        bran = replace(BRAN, weapon=replace(SWORD, name="Dusk"))
        start = log.begin([aude, bran], Rulings(house=house), {"initiative": [90, 1]})
        hit = struck(50, fight=start.fight)
        return report([hit, log.play(hit.fight, PASS, {})])

    assert story(key) == story("hex")


def any_action(fight, chance):
    pick = chance.choice
    while True:
        action = d100.Action.lenient(
            pick([*fight.rulings.actions, "spell", "spell", "armed"]),
            pick(fight.present),
            location=pick(["body", "body", "body", "arms", "legs"]),
            defence=pick(["none", "none", "none", "dodge", "block", "endure"]),
            spell=pick(["Bolt", "Mend", "Hex"]),
            modifiers={"damage": pick([0, 0, 0, -4, 5])},
            force_wound=pick([False, True]),
        )
        if not fight.refusal(action):
            return action


@cache
def story(seed, prefix=""):
    """A random fight under a random house, each of whose names starts with `prefix`."""
    chance = random.Random(seed)
    tables = random_tables(chance)
    for number, row in enumerate(row for rows in tables.values() for row in rows):
        row["name"] = f"{prefix}Name{'ABCDEFGHI'[number]}"
    house = House(**tables)
    fighters = [
        replace(equipped(each, house, chance), side=("Red", "Blue")[n % 2])
        for n, each in enumerate(chance.sample(list(SARKAD_SAMPLES), chance.randint(2, 4)))
    ]
    entries = [log.begin(fighters, Rulings(house=house), FixedDice(seed))]
    while not (fight := entries[-1].fight).over and len(entries) < 30:
        entries.append(log.play(fight, any_action(fight, chance), FixedDice(chance.random())))
    return entries


RAW = re.compile(r"house:|\b[acf]\d+\b|\bH\d\b|[{}\0]|  \.|\.\.|\b(move|charm)\b|\(\)")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_entry_of_random_fights_is_worded(lang):
    kinds = Counter()
    for entries in map(story, range(25)):
        texts = [text for entry in entries for text in wordings(entry, lang)]
        texts += [
            report(entries, markup, lang=lang, hide=side)
            for markup in MARKUPS
            for side in (None, "Red")
        ]
        with speaking(lang):
            sheet = io.StringIO(log_csv(entries).decode("utf-8-sig"))
            table = csv.DictReader(sheet, delimiter=";" if lang == "fr" else ",")
            texts += [row[column] for row in table for column in ("summary", "working")]
        assert not [text for text in texts if RAW.search(text.replace("(d100)", ""))]
        json.dumps(results(entries))
        kinds.update((step.rule, step.kind) for entry in entries for step in entry.steps)
    new = "H1 face, H1 becomes, H3 health, H3 ends, H4 becomes, H5 healed, H5 ends"
    assert all(kinds[tuple(each.split())] for each in new.split(", ")), kinds


@pytest.mark.parametrize("markup", MARKUPS)
def test_a_house_rules_name_stays_text(markup):
    """Wherever a harmless name stands, a hostile one stands escaped, and nothing else changes."""
    style = MARKUPS[markup]
    inert = style.finish(style.escape(HOSTILE))
    for seed in range(12):
        harmless, hostile = (report(story(seed, each), markup) for each in ("", HOSTILE))
        assert hostile == harmless.replace("Name", f"{inert}Name")


def nudged(thing, chance):
    """Other numbers, on a sheet and on all that it owns. What is at 0 stays so."""
    if type(thing) is tuple and all(map(is_dataclass, thing)):
        return tuple(nudged(each, chance) for each in thing)
    if type(thing) is int and thing and chance.random() < 0.4:
        return thing + chance.randint(1, 3)
    if not is_dataclass(thing):
        return thing
    values = {each.name: nudged(getattr(thing, each.name), chance) for each in fields(thing)}
    for gauge in {"health", "energy"} if "max_health" in values else ():
        values[f"max_{gauge}"] = max(values[gauge], values[f"max_{gauge}"])
    return replace(thing, **values)


def witnessed(entry, hidden):
    """What happened, as the table sees it: no hidden number, and nothing of their healing."""

    def happening(step):
        changed = step.kind in ("health", "energy") and step.value != step.terms[0].value
        harmless = step.kind == "wound" and not step.value
        return step.kind, step.who, step.detail, step.passed, changed, harmless

    fight = entry.fight
    seen = [(f.conditions, f.timers) if f.name in hidden else f for f in fight.fighters]
    return [*map(happening, entry.steps)], seen, fight.turns


def compare_twins(counts):
    for seed in range(60):
        chance, entries = random.Random(seed), story(seed)
        hidden = {each.name for each in entries[0].fight.fighters if each.side == "Red"}
        secrets = Disclosure({"Red": "nothing"}).secrets(entries)
        for before, one in pairwise(entries):
            sheets = (nudged(f, chance) if f.name in hidden else f for f in before.fight.fighters)
            fight = evolve(before.fight, fighters=tuple(sheets))
            # The twin's spell takes its figures from the twin's sheet.
            action = evolve(one.action, damage=0, heal=0, energy=0, inflicts="")
            dice = {die: faces[0] for die, faces in one.faces.items()}
            if one.actor in hidden and "attack" in dice:
                dice["attack"] = max(1, dice["attack"] - 1)
            if fight.refusal(action):
                continue
            two = log.play(fight, action, TypedDice(dice, FixedDice(seed)))
            if witnessed(one, hidden) == witnessed(two, hidden):
                posts = {report([each], lang="en", secrets=secrets) for each in (one, two)}
                assert len(posts) == 1, "a leak"
                for step in set(one.steps) - set(two.steps):
                    own = [term.key for term in step.terms if term.key.startswith("house:")]
                    counts[step.kind, step.who in hidden, bool(own)] += 1


def test_hidden_numbers_change_no_byte_of_a_post():
    compare_twins(counts := Counter())
    # Each of these differed in the two fights: by kind, whether its fighter is hidden, and
    # whether it has a house rule's term.
    differed = [("healed", True, False), ("healed", False, False), ("face", True, False)]
    differed += [(kind, True, True) for kind in ("attack-roll", "damage", "health", "energy")]
    assert all(counts[each] for each in differed), counts


@pytest.mark.parametrize("kind", ["healed", "face"])
def test_the_comparison_finds_a_leak(kind, monkeypatch):
    may_show = disclosure._may_show
    monkeypatch.setattr(disclosure, "_may_show", lambda s, *a: s.kind == kind or may_show(s, *a))
    with pytest.raises(AssertionError, match="a leak"):
        compare_twins(Counter())


@pytest.mark.parametrize(
    "step",
    [
        Step("S8", "riposte", "Aude", 777),
        Step("S8", "riposte", "Aude", 777, (Term("d100", 777),), threshold=50),
        Step("S8", "damage", "Aude", 777, (Term("target-courage", 777),)),
        Step("S8", "attack-roll", "Aude", 777, (Term("target-courage", 777),), threshold=50),
        Step("S8", "becomes", "Bran", 777, (Term("before", 777),), detail="coma"),
    ],
)
def test_a_step_or_a_term_that_is_not_known_is_hidden(step):
    entry = replace(struck(50), steps=(step,))
    assert lines(entry)
    assert lines(entry, ["Bran"]) in ([], ["Aude, attack roll: success (S8)"])
