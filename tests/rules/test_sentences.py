"""Turns read as French and English do, whoever is fighting."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from rules.test_replay import any_turn
from sarkad import LANGUAGES, FixedDice, Rulings, d100, log, speaking
from sarkad.core.steps import Step, Term
from sarkad.record import Record
from sarkad.reports import report
from sarkad.samples import ARENA_SAMPLES, AUDE, BRAN, SARKAD_SAMPLES
from sarkad.text.facts import facts
from sarkad.text.sentences import NO_NAMES, WORDINGS, sentence, told, variant_of
from sarkad.text.things import Names

NAMES = "Maëlle", "Éloi", "Gobelin", "Le Borgne"
SPOKEN = pytest.mark.parametrize("lang", LANGUAGES)
GENDERED = {
    "en": r"\b(he|she|him|his|her|hers|himself|herself)\b",
    # A pronoun, or a participle or an adjective that would agree with a fighter.
    "fr": r"\b(il(?! ne reste)|elle|lui|celui|celle)\b|\bl[ea] (manque|rate|blesse|touche)\b|"
    r"(?<!personne n’)\b(est|reste|tombe) \w+(é|ée|ent|ente|ort|orte)\b",
}


def loss(who, points):
    return Step("S20", "health", who, 50 - points, (Term("before", 50), Term("wound", -points)))


def wordings(lang, what, steps, actor="Aude", target="Bran", location="", **more):
    with speaking(lang):
        said = (sentence(what, actor, target, location, steps, variant=n, **more) for n in range(3))
        return [text.replace("\u00a0", " ").replace("’", "'") for text in said]


@cache
def fights():
    """Of two to four, some of them tired and with a weapon about to break."""
    records = []
    for seed in range(60):
        chance = random.Random(seed)
        cast = list(SARKAD_SAMPLES if seed % 3 else ARENA_SAMPLES)[: chance.randint(2, 4)]
        cast = [
            replace(each, name=n, side=f"S{n[0]}") for each, n in zip(cast, NAMES, strict=False)
        ]
        if seed % 3 == 1:
            worn = {"name": "Aube", "durability": 2}
            cast = [
                replace(f, energy=1, weapon=f.weapon and replace(f.weapon, **worn)) for f in cast
            ]
        record = Record.of([log.begin(cast, Rulings(), FixedDice(seed))], "Test", str(seed))
        while not record.fight.over and len(record.entries) < 40:
            record = record.then(any_turn(record.fight, chance)(record))
        records.append(record)
    return records


def entries():
    return [entry for record in fights() for entry in record.entries]


def test_a_hit_has_three_wordings():
    steps = [loss("Bran", 12), Step("S6", "becomes", "Bran", detail="coma")]
    assert wordings("fr", "shot", steps) == [
        "Aude tire sur Bran, qui perd 12 PV et tombe dans le coma.",
        "Le tir d'Aude coûte 12 PV à Bran, qui tombe dans le coma.",
        "Bran perd 12 PV sous le tir d'Aude et tombe dans le coma.",
    ]
    assert wordings("en", "shot", steps) == [
        "Aude shoots Bran, who loses 12 health and falls into a coma.",
        "Aude's shot takes 12 health from Bran, who falls into a coma.",
        "Bran loses 12 health to Aude's shot and falls into a coma.",
    ]
    with speaking("en"):
        assert [*map(str, facts(steps, (), NO_NAMES))] == [
            "Bran loses 12 health",
            "Bran falls into a coma",
        ]


def test_who_follows_the_target_and_not_the_weapon_or_the_limb():
    steps = [loss("Bran", 9), Step("S6", "becomes", "Bran", detail="adrenaline")]
    assert wordings("fr", "armed", steps, location="legs", names=Names("« Aube »"))[0] == (
        "Visant les jambes avec « Aube », Aude frappe Bran, "
        "qui perd 9 PV mais tient debout grâce à l'adrénaline."
    )


@pytest.mark.parametrize(
    ("actor", "expected"),
    [
        ("Éloi", "L'attaque d'Éloi coûte"),
        ("Yves", "L'attaque d'Yves coûte"),
        ("Yann", "L'attaque de Yann coûte"),
        ("Le Borgne", "Le Borgne s'en prend à Bran"),
        ("{target}", "L'attaque de {target} coûte"),
    ],
)
def test_french_elides_and_never_respells_a_name(actor, expected):
    assert wordings("fr", "armed", [loss("Bran", 3)], actor)[1].startswith(expected)


@SPOKEN
def test_a_hidden_loss_reads_the_same_whatever_its_size(lang):
    small, large = (wordings(lang, "armed", [loss("Bran", n)], hidden={"Bran"}) for n in (1, 49))
    assert small == large and not re.search(r"\d", "".join(small))


@SPOKEN
def test_no_sentence_repeats_a_name_or_gives_a_gender(lang):
    with speaking(lang):
        for entry in entries():
            text = told(entry)
            assert not re.search(GENDERED[lang], text, re.I), text
            assert not re.search(r"\bde [AEIOUÉ]|\b(de|à) Le |[\0{}]|  ", text), text
            assert all(
                name in text for name in (entry.actor, entry.target) if entry.what != "boost"
            )
            for part in text.split(". "):
                assert all(part.count(name) <= 1 for name in NAMES), text
                assert len(re.findall(r"\b(mais|but)\b", part)) <= 1, text


@SPOKEN
def test_every_loss_is_told_with_its_number_and_no_other_number_is(lang):
    checked = 0
    for entry in (each for each in entries() if each.target and each.what != "boost"):
        expected, hurt = [], set()
        for step in (step for step in entry.steps if len(step.terms) > 1):
            counts = step.kind == "health" or (step.kind, step.terms[1].key) == ("energy", "wound")
            if counts and (lost := step.terms[0].value - step.value):
                expected.append(lost)
                hurt.add(step.who)
        # “At 1 health” is said only of one who has not just lost some.
        held = (s.who for s in entry.steps if (s.kind, s.detail) == ("becomes", "adrenaline"))
        expected += [1 for who in held if who not in hurt]
        with speaking(lang):
            assert sorted(map(int, re.findall(r"\d+", told(entry)))) == sorted(expected), told(
                entry
            )
        checked += len(expected)
    assert checked > 300


@pytest.mark.parametrize("count", range(2, 8))
def test_a_turn_is_worded_unlike_the_one_before_and_unlike_its_fighters_last(count):
    cast = [replace(AUDE if n % 2 else BRAN, name=f"F{n}") for n in range(count)]
    played = [log.begin(cast, Rulings(), FixedDice(1))]
    for _turn in range(4 * count):
        played.append(log.play(played[-1].fight, d100.Action("pass")))
    variants = [variant_of(entry) % WORDINGS for entry in played[1:]]
    assert all(one != other for one, other in pairwise(variants))
    assert all(one != other for one, other in zip(variants, variants[count:], strict=False))


@SPOKEN
def test_the_report_has_the_sentences_of_the_log(lang):
    for record in fights()[:6]:
        lines = report(record.entries, lang=lang, working=False).splitlines()
        with speaking(lang):
            assert all(told(entry) in lines for entry in record.entries)
