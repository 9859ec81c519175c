"""House rules in the players' view, and in their lines."""

import random
from dataclasses import replace
from itertools import product

import pytest

from houses import MEND, RICH, VENOM, WARD, coated
from players.casts import DUEL, FORD, MAELLE, answerings, begun, line, seen
from players.test_replies import MANGLINGS, refused
from players.test_view import unpacked
from sarkad import LANGUAGES, SarkadError, arena, d100, log, players
from sarkad.core.house import House
from sarkad.players import tags

CAST = (replace(MAELLE, spells=(MEND, WARD, VENOM)), *FORD[1:])
RECORD = begun(CAST, house=RICH)
HEAD = line(RECORD, 0, "pass").partition(" / ")[0]
AIMED = d100.Action("aimed-shot", 2, location="legs", distance=12)


def choice(view, number, name):
    offered = seen(view, number)["choices"]
    return next(
        each for each in offered if (each["spell"] or {"name": each["kind"]})["name"] == name
    )


def targets(view, name):
    return view["fields"][choice(view, 0, name)["asks"][0]]["options"]


def with_attacks(*names, like="natural"):
    rows = [{"key": f"k{n}", "name": name, "like": like} for n, name in enumerate(names)]
    return begun([replace(MAELLE, spells=(MEND,)), *FORD[1:]], house=House(attacks=rows))


def poisoned():
    record = begun([coated(FORD[1]), *FORD[2:]], house=RICH)
    return record.then(log.play(record.fight, d100.Action("armed", 1), {"attack": [80]}))


@pytest.mark.parametrize("cast", [FORD, DUEL])
def test_a_view_with_no_house_rule_has_none_of_their_keys(cast):
    text = players.view_json(players.view(begun(cast)))
    assert not any(f'"{key}"' in text for key in ("house", "left", "said", "does"))


def test_a_condition_has_its_name_its_turns_and_its_meaning():
    view = players.view(poisoned())
    assert seen(view, 1)["left"] == {"poisoned": {"fr": "encore 3 tours", "en": "3 turns left"}}
    rule = next(each for each in view["house"] if each["key"] == "poisoned")
    assert rule["name"] == {"fr": "Empoisonné", "en": "Poisoned"}
    assert "2 health" in rule["meaning"]["en"]
    assert "Empoisonné" in view["turns"][-1]["text"]["fr"]


def test_a_long_link_keeps_the_names_of_the_rules_that_it_uses():
    chance = random.Random(1)
    names = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=30)) for _ in range(30)]
    rows = [{"key": f"k{n}", "name": name, "like": "armed"} for n, name in enumerate(names)]
    house = House(attacks=rows, conditions=[{"key": "c", "name": "C", "turns": 1}])
    view = unpacked(players.link_fragment(players.view(begun(FORD, house=house))))
    assert [each["name"]["en"] for each in view["house"]] == names


def test_a_spell_that_helps_is_offered_for_the_caster_first():
    view = players.view(RECORD)
    assert targets(view, "Mend") == targets(view, "Ward") == [0, 1, 2, 3]
    assert targets(view, "Venom") == targets(view, "spell") == [2, 3, 1]
    assert choice(view, 0, "Mend")["does"]["en"] == "heals 12, costs 3 energy"


def test_a_hidden_casters_spell_is_read_for_the_table_to_refuse():
    record = begun(CAST, {"Héros": "rough"}, house=RICH)
    assert "does" not in choice(players.view(record), 0, "Mend")
    action = players.read_reply(line(record, 0, "spell", spell="Venom", target=0), record).action
    assert record.fight.refusal(action).reason == "oneself"


def test_nobody_waits_for_their_own_defence():
    with pytest.raises(SarkadError):
        players.view(RECORD, d100.Action("spell", 0, spell="Mend"))


def test_healing_in_the_arena():
    record = begun([replace(DUEL[0], spells=(arena.Spell("Baume", heal=6),)), DUEL[1]])
    action = players.read_reply(line(record, 0, "spell", spell="Baume"), record).action
    assert action == arena.Action("spell", 0, spell="Baume", heal=6)


@pytest.mark.parametrize("how", MANGLINGS)
def test_a_house_attack_is_read_by_either_name_or_its_key(how):
    for name in ("Tir ajusté", "Aimed shot", "aimed-shot", "Aimed shot (house rule)"):
        text = f"{HEAD} / Maëlle / {name} / cible Brigand / legs / à 12 m."
        assert players.read_reply(MANGLINGS[how](text), RECORD).action == AIMED


def test_a_house_attack_is_met_as_the_one_that_it_is_like():
    view = players.view(RECORD, AIMED)
    assert [each["kind"] for each in seen(view, 2)["choices"]] == ["none", "block"]
    assert "Aimed shot" in view["declared"]["text"]["en"]
    text = players.write_line(view, 2, choice(view, 2, "block"))
    assert players.read_reply(text, RECORD, AIMED).defences == ((2, "block", "shield"),)
    assert "has changed" in refused(text, RECORD, replace(AIMED, kind="shot"))


def test_no_two_blows_share_a_seal_in_the_fullest_house():
    record = with_attacks(*map(str, range(30)))
    kinds = ["natural", *(f"k{n}" for n in range(30))]
    blows = [d100.Action(k, 2, location=aim) for k, aim in product(kinds, d100.LOCATIONS)]
    assert len({tags.seal(record), *(tags.attack_seal(record, b) for b in blows)}) == 94


ALIKE = [
    *("Tir", "SHOT", "Armed", "Esquive", "Block", "Pass", "Pass by", "Dodge this", "Jambes"),
    *("Mend", "Brigand", "target Brigand", "Maëlle", "Charge", "chargé", "k0", "🐺", "a / b."),
    *("<b>[i]*Stun* {who}", "Tir, règle maison", "tir règle d'origine", "x" * 60, "x" * 61),
    {"fr": "Estoc", "en": "Taille"},
    {"fr": "Taille", "en": "Estoc"},
]


@pytest.mark.parametrize("how", ["upper case", "wrapped", "Markdown"])
def test_names_like_anything_else_read_back(how):
    record = with_attacks(*ALIKE)
    view = players.view(record)
    for number, lang in product((0, 2), LANGUAGES):
        for each in seen(view, number)["choices"]:
            text = players.write_line(view, number, each, next(answerings(view, each)), lang)
            proposal = players.read_reply(MANGLINGS[how](text), record)
            kind = proposal.defences[0].defence if number else proposal.action.kind
            assert kind == each["kind"], text


@pytest.mark.parametrize(
    ("name", "typed", "advice"),
    [
        ("Tir", "Maëlle / tir / cible Loup / corps / à 3 m", "“shot” or “Tir, house rule”"),
        ("Shot", "Maëlle / shot / cible Loup / corps / à 3 m", "“shot, original rule” or"),
        ("Armed", "Maëlle / armed / cible Loup / corps", "“armed attack” or “Armed, house rule”"),
        ("Dodge", "Loup / dodge", "“Dodge, house rule” or “dodge, original rule”"),
        ("Dodge", "Maëlle / dodge / cible Loup / corps", "“Dodge, house rule” or"),
    ],
)
def test_words_that_two_kinds_share_are_refused_with_what_to_write(name, typed, advice):
    record = with_attacks(name, like="shot")
    assert advice in refused(f"{HEAD} / {typed}.", record)
    assert players.read_reply(
        f"{HEAD} / {typed}.\n{HEAD} / Maëlle / pass.\n{HEAD} / Loup / no defence.", record
    )


def test_a_wrapped_name_is_not_read_as_its_first_word():
    text = f"{HEAD} / Maëlle / pass\nby / target Nobody / legs."
    assert "target nobody" in refused(text, with_attacks("Pass by"))


@pytest.mark.parametrize(
    "more", ["damage 99", "heal 99", "heals 99", "energy 0", "inflicts poisoned", "modifier 20"]
)
def test_a_line_sets_no_figure_of_a_spell_nor_any_modifier(more):
    charge = "charge / target Loup / body"
    for start in ("spell / casts Mend / target Bran", charge):
        assert "cannot be read" in refused(f"{HEAD} / Maëlle / {start} / {more}.", RECORD)
    assert "cannot be read" in refused(
        f"{HEAD} / Maëlle / spell / target Loup / damage 1 / {more}.", RECORD
    )
