"""`sarkad play`: files as people save them, refusals, limits, seeds and formats."""

import codecs
import copy
import json
import re
import subprocess
import sys
import tomllib
import unicodedata
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from sarkad import SarkadError
from sarkad.files.scenario import parse_scenario
from sarkad_book.commands.cli import main

FIGHTERS = """system = "sarkad"

[[fighters]]
name = "Éloïse"
initiative = 80
health = 40
energy = 10
attack = 22
weapon = { kind = "sword", attack = 12, durability = 10 }

[[fighters]]
name = "Bran"
initiative = 20
health = 45
energy = 10
armour = { body = { defence = 5, durability = 5 } }
"""
# The dodge fails; 12 + 5 - 5 = 12 comes off health, 1 off energy and 1 off the body armour.
DUEL = f"""{FIGHTERS}
[[turns]]
actor = "Éloïse"
action = "armed"
target = "Bran"
defence = "dodge"
dice = {{ attack = 16, defence = 49 }}
"""
RESULT = {
    "Éloïse": {"health": 40, "energy": 10, "conditions": [], "durability": {"weapon": 10}},
    "Bran": {"health": 33, "energy": 9, "conditions": [], "durability": {"body": 4}},
}
ARENA = """system = "arena"
fighters = [{ name = "Ana", health = 9, strength = 5, grade = 16 }, { name = "Bo", health = 5 }]

[[turns]]
actor = "Ana"
action = "attack"
target = "Bo"
"""


def turn(actor, action, more=""):
    return f'[[turns]]\nactor = "{actor}"\naction = "{action}"\n{more}\n'


def edited(old, new, text=DUEL):
    assert old in text
    return text.replace(old, new, 1)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *options):
        Path("fight.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["play", "fight.toml", "--lang", "en", *options]), *capsys.readouterr()

    return run


@pytest.fixture
def play(run):
    def play(content, form="json"):
        status, out, err = run(content, "--format", form)
        assert (status, err) == (0, "")
        return json.loads(out) if form == "json" else out

    return play


@pytest.fixture
def refuse(run):
    """The one line that a refusal prints."""

    def refuse(content, *options):
        status, out, err = run(content, *options)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert err.startswith("fight.toml")
        assert len(err) < 500
        assert err[:-1].replace("\u00a0", " ").replace("\u202f", " ").isprintable()
        return err

    return refuse


def test_the_command_prints_utf8_json_and_exits_2_on_a_refusal(tmp_path):
    path = tmp_path / "duel.toml"
    options = ["--format", "JSON", "--lang", "en"]
    command = [sys.executable, "-m", "sarkad_book", "play", path, *options]
    missing = subprocess.run(command, capture_output=True)
    assert (missing.returncode, missing.stdout) == (2, b"")
    assert missing.stderr.decode().strip() == f"{path}: There is no such file."
    path.write_text(DUEL, encoding="utf-8")
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (result["fighters"], result["next"], result["winner"]) == (RESULT, "Bran", None)


def test_a_folder_is_refused(tmp_path, capsys):
    assert main(["play", str(tmp_path), "--lang", "en"]) == 2
    assert "not a file that can be read" in capsys.readouterr().err


def test_the_json_log_holds_each_step(play):
    start, attack = play(DUEL)["log"]
    assert [start[key] for key in ("action", "actor", "target")] == ["start", None, None]
    assert [attack[key] for key in ("round", "action", "actor")] == [1, "armed", "Éloïse"]
    assert attack["steps"][2] == {
        **{"rule": "S8", "kind": "damage", "who": "Éloïse", "value": 17, "detail": ""},
        **{"threshold": None, "rulings": ["rounding=down"]},
        "terms": [
            {"key": "weapon-attack", "value": 12, "of": None},
            {"key": "quarter-attack", "value": 5, "of": 22},
        ],
    }


def test_the_report_tells_the_turn_its_working_and_the_state(play):
    lines = [line.strip() for line in play(DUEL, "text").splitlines()]
    assert {
        "== Round 1 ==",
        "Éloïse strikes Bran, who loses 12 health.",
        "Wound: 17 (damage) − 5 (body armour) = 12 (S20)",
        "Bran: health 33/45, energy 9/10, durability (body armour 4)",
        "Bran is next.",
    } <= set(lines)
    assert "9 experience points and 500 copper coins" in play(ARENA, "text")


def test_french_is_the_default(run, capsys):
    french = run(DUEL, "--lang", "FR")[1]
    assert main(["play", "fight.toml"]) == 0
    assert capsys.readouterr().out == french


def test_rulings_and_modifiers_are_read(play):
    assert play(DUEL + '[rulings]\nrounding = "up"')["fighters"]["Bran"]["health"] == 32
    assert play(DUEL + "modifiers = { attack = -1 }")["fighters"]["Bran"]["health"] == 45
    assert play(DUEL + "modifiers.defence = 6")["fighters"]["Bran"]["health"] == 45


SAVED = {
    "BOM": DUEL.encode("utf-8-sig"),
    "CRLF": DUEL.replace("\n", "\r\n"),
    "CR": DUEL.replace("\n", "\r"),
    "Windows-1252": ("# l’épée\n" + DUEL).replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 LE, BOM": codecs.BOM_UTF16_LE + DUEL.encode("utf-16-le"),
    "UTF-16 BE, BOM": codecs.BOM_UTF16_BE + DUEL.encode("utf-16-be"),
    "UTF-16 LE": DUEL.encode("utf-16-le"),
    "UTF-16 BE": DUEL.encode("utf-16-be"),
    "end-of-file mark": DUEL + "\x1a",
    "capitals": DUEL.upper().replace("ÉLOÏSE", "Éloïse").replace("BRAN", "Bran"),
    "mixed sections": edited("[[fighters]]", "[[Fighters]]"),
    "loose keywords": edited('"armed"', '" Armed "') + "Force-Wound = false",
    "stray spaces": edited('target = "Bran"', 'target = " Bran "'),
    "decomposed accents": edited('r = "Éloïse"', unicodedata.normalize("NFD", 'r = "Éloïse"')),
    "no-break spaces": DUEL.replace(" = ", "\u00a0=\u202f"),
    "code fence": f"\n```toml\n{DUEL}```\n",
    "unused dice": edited("attack = 16", "attack = 16, effort = 6, courage = [1]"),
    "brackets in text": f'# {"[" * 40}\nseed = """{"[.a" * 40}"""\n{DUEL}',
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_is_read_as_people_save_and_type_it(play, content):
    assert play(content)["fighters"] == RESULT


def test_a_no_break_space_in_a_name_is_kept_and_matches_a_plain_one(play):
    content = edited("Bran II", "Bran\u00a0II", DUEL.replace("Bran", "Bran II"))
    assert play(content)["fighters"]["Bran\u00a0II"] == RESULT["Bran"]


TURN = "Turn 1 (Éloïse)"
REFUSALS = {
    "empty": ("", "“system” is missing."),
    "no fighters": ('system = "arena"', "“fighters” is missing."),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\x81", "This is not a text file."),
    "NUL": (DUEL + "\0", "This is not a text file."),
    "syntax": (edited('"sarkad"', "“sarkad”"), "Line 1 is not valid TOML", "straight quotes"),
    "fenced syntax": ("```\nsystem\n```", "Line 2 ", "one key = value"),
    "unclosed": (DUEL + "x = [1", "Line 24 ", "brackets"),
    "key twice": (edited("health = 40", "health = 40\nhealth = 4"), "Line 7 ", "given twice"),
    "key twice, by case": (edited("health = 40", "health = 40\nHealth = 4"), "“health” is given"),
    "section like a place": (f'["at line {"9" * 5000}"]\n' * 2, "Line 2 ", "given twice"),
    "system": (edited("sarkad", "sarkd"), "system: “sarkd” is unknown. Did you mean “sarkad”?"),
    "top key": ("sead = 1\n" + DUEL, "Did you mean “seed”?"),
    "fighter key": (edited("energy", "enrgy"), "Fighter Éloïse: “enrgy”", "mean “energy”?"),
    "item key": (edited("defence = 5", "defense = 5"), "Bran, armour, body:", "mean “defence”?"),
    "kind": (edited("sword", "axe"), "weapon, kind:", "Choose from: weapon, sword, object."),
    "other game's key": (edited("grade", "energy", ARENA), "Fighter Ana: “energy” is unknown."),
    "switch": (DUEL + '[rulings]\nroundng = "up"', "rulings:", "mean “rounding”?"),
    "switch value": (DUEL + '[rulings]\nat_floor = "lift"', "at_floor:", "mean “lifts”?"),
    "no name": (edited('name = "Bran"', ""), "Fighter 2: “name” is missing."),
    "blank name": (edited('"Bran"', '" "'), "Fighter 2, name: expected a name"),
    "two lines": (edited('"Bran"', r'"B\n\u001b[2J"'), "name: a name fits on one line"),
    "reversed name": (edited('"Bran"', r'"B\u202e"'), "name: a name fits on one line"),
    "long name": (edited("Bran", "B" * 201), "at most 200 characters"),
    "long seed": (f'seed = "{"s" * 201}"\n{DUEL}', "seed: a seed has at most 200 characters."),
    "same name": (edited("Bran", "Éloïse"), "Éloïse: two fighters have this name."),
    "one side": (edited("health = 45", 'health = 45\nside = "Éloïse"'), "at least two sides"),
    "no health": (edited("health = 40", ""), "Fighter Éloïse: “health” is missing."),
    "health 0": (edited("= 40", "= 0"), "Éloïse, health:", "from 1 to 9999, not “0”"),
    "negative": (edited("= 22", "= -1"), "Éloïse, attack:", "from 0 to 9999, not “-1”"),
    "too large": (edited("= 22", "= 10000"), "attack:", "not “10000”"),
    "decimal": (edited("= 22", "= 2.5"), "attack: expected a whole number"),
    "quoted": (edited("= 22", '= "22"'), "attack: write the number 22 without quotes."),
    "endless number": (edited("= 22", "= " + "9" * 5000), "far too long"),
    "above maximum": (edited("= 40", "= 40\nmax_health = 39"), "health: 40 is above the maximum"),
    "initiative": (edited("= 80", "= 101"), "initiative:", "from 1 to 100"),
    "condition": (edited("= 40", '= 40\nconditions = ["dead"]'), "conditions:", "from: bound."),
    "grade": (edited("16", "20.5", ARENA), "Ana, grade: expected a number from 0 to 20"),
    "ambush": ('ambush = "Bram"\n' + DUEL, "ambush:", "mean “Bran”?"),
    "Arena ambush": ('ambush = "Bo"\n' + ARENA, "The Arena has no ambush."),
    "action": (edited("armed", "armd"), f"{TURN}, action:", "mean “armed”?"),
    "no action": (edited('action = "armed"', ""), f"{TURN}: “action” is missing."),
    "no actor": (edited('actor = "Éloïse"', ""), "Turn 1: “actor” is missing."),
    "target": (edited('target = "Bran"', 'target = "bran"'), f"{TURN}, target:", "mean “Bran”?"),
    "no target": (edited('target = "Bran"', ""), f"{TURN}: This action needs a target."),
    "oneself": (edited('target = "Bran"', 'target = "Éloïse"'), TURN, "their own target"),
    "die 0": (edited("= 16", "= 0"), f"{TURN}, dice, attack:", "from 1 to 100"),
    "d6": (edited("= 16", "= 16, effort = 7"), "dice, effort:", "from 1 to 6"),
    "d20": (edited("= 16", "= 16, stance = 21"), "dice, stance:", "from 1 to 20"),
    "courage dice": (edited("= 16", "= 16, courage = 5"), "dice, courage: expected a list."),
    "modifier": (DUEL + "modifiers.attack = -10000", f"{TURN}, modifiers, attack:"),
    "flag": (DUEL + 'from_behind = "yes"', "from_behind: expected true or false."),
    "out of turn": (DUEL + turn("Éloïse", "pass"), "Turn 2 (Éloïse): It is Bran's turn. (S1)"),
    "forbidden attack": (edited("armed", "shot"), TURN, "with a range", "(S9)"),
    "forbidden defence": (edited("dodge", "block"), TURN, "to block with. (S18)"),
    "courage": (DUEL + '[[turns]]\naction = "courage"\nside = "Bran"', "Turn 2: No side outnum"),
    "no side": (DUEL + '[[turns]]\naction = "courage"', "Turn 2: “side” is missing."),
    "no stat": (edited('"attack"', '"boost"', ARENA), "Turn 1 (Ana): “stat” is missing."),
    "after the end": (ARENA + turn("Bo", "pass"), "Turn 2 (Bo): The fight is over. (A8)"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_names_the_place_and_the_cause(refuse, case):
    content, *parts = REFUSALS[case]
    message = refuse(content)
    assert [part for part in parts if part not in message] == [], message
    refuse(content, "--lang", "fr", "--format", "json")


WRONG = ["true", "-1", "1.5", "nan", '""', '"x"', "[]", "[[1]]", "[{}]", "{}", "{ a = 1 }"]
WRONG += ["1979-05-27", "0x" + "f" * 4000, f"[0x{'f' * 4000}]"]
EVERY_KEY = """seed = 1
ambush = "B"
rulings.rounding = "up"
system = "sarkad"
fighters = [
  { name = "A", health = 9, initiative = 1, conditions = ["bound"], armour.arms.defence = 1 },
  { name = "B", side = "B", health = 9, weapon.kind = "sword", projectile.range = 1, shield = {} }]
turns = [
  { actor = "B", action = "throw", target = "A", location = "arms", distance = 1, damage = 1 },
  { actor = "A", action = "pass", defence = "none", block_with = "shield", from_behind = true },
  { actor = "B", action = "stance", dice = { stance = 1, courage = [1] }, modifiers.attack = 1 }]
"""
BOOST = edited('"attack"', '"boost"\nstat = "strength"\namount = 1\nrecipient = "Bo"', ARENA)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def with_a_hole(value):
    """`value`, once for each thing in it, with that thing replaced by "HOLE"."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for part in ("HOLE", *with_a_hole(value[key])):
                holed = copy.copy(value)
                holed[key] = part
                yield holed


@pytest.mark.parametrize("content", [EVERY_KEY, BOOST], ids=["sarkad", "arena"])
def test_a_wrong_type_anywhere_is_played_or_refused_and_never_crashes(content):
    parse_scenario(content).play()
    for table in with_a_hole(tomllib.loads(content)):
        text = "\n".join(f"{key} = {as_toml(value)}" for key, value in table.items())
        for wrong in WRONG:
            try:
                parse_scenario(text.replace('"HOLE"', wrong)).play()
            except SarkadError as error:
                assert len(error.explain("en").splitlines()) == 1
            else:
                assert wrong not in ("nan", "1979-05-27", "[[1]]", "{ a = 1 }"), text


def crowd(count):
    fighters = "".join(f'[[fighters]]\nname = "F{n}"\nhealth = 9999\n' for n in range(count))
    return f'system = "arena"\n{fighters}'


def padded(size):
    return (DUEL + "#").encode().ljust(size, b"x")


def test_each_limit_can_be_reached(play):
    assert play(padded(5_000_000))["fighters"] == RESULT
    assert len(play(crowd(200))["fighters"]) == 200
    turns = (turn("F0", "pass") + turn("F1", "pass")) * 5000
    assert len(parse_scenario(crowd(2) + turns).play()) == 10_001


PAST_A_LIMIT = {
    "size": (lambda: padded(5_000_001), "larger than 5 MB"),
    "fighters": (lambda: crowd(201), "at most 200 fighters"),
    "inline fighters": (lambda: f'system = "arena"\nfighters = [{"{}," * 201}]', "200 fighters"),
    "turns": (lambda: FIGHTERS + "[[turns]]\n" * 10_001, "at most 10000 turns"),
    "inline turns": (lambda: f"turns = [{'{},' * 10_001}]\n{FIGHTERS}", "at most 10000 turns"),
    "17 lists": (lambda: "x = " + "[" * 17 + "]" * 17, "nested more than 16 deep"),
    "16 lists": (lambda: "x = " + "[" * 16 + "]" * 16, "“x” is unknown"),
    "lists": (lambda: "x = " + "[" * 1_000_000, "nested more than 16 deep"),
    "tables": (lambda: "x = " + "{a=" * 5000, "nested more than 16 deep"),
    "dotted keys": (lambda: "a" + '."b"' * 5000 + " = 1", "nested more than 16 deep"),
    "after a quote": (lambda: 'x = ["""a"""", ' + "[" * 5000, "nested more than 16 deep"),
    "after an apostrophe": (lambda: "x = ['''a'''', " + "[" * 5000, "nested more than 16 deep"),
    "endless list": (lambda: f"x = [{'1,' * 2_000_000}]", "more values than 10000 turns"),
    "endless tables": (lambda: "[a.b.c]\n" * 100_000, "more values than 10000 turns"),
    "endless string": (lambda: '"""\n' + '\\"""\n' * 100_000 + "\\", "not valid TOML"),
}


@pytest.mark.parametrize(("content", "cause"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_past_a_limit(refuse, content, cause):
    assert cause in refuse(content())


ROLLED = FIGHTERS + (turn("Éloïse", "stance") + turn("Bran", "stance")) * 10


def stance_dice(result):
    return [entry["steps"][0]["terms"][0]["value"] for entry in result["log"][1:]]


@pytest.mark.parametrize("seed", ["0", "-7", '"thread 12"'])
def test_a_seed_repeats_its_dice_and_a_new_turn_rerolls_nothing(play, seed):
    dice = stance_dice(play(f"seed = {seed}\n{ROLLED}"))
    assert len(set(dice)) > 5
    assert stance_dice(play(f"seed = {seed}\n{ROLLED}{turn('Éloïse', 'stance')}"))[:-1] == dice
    assert stance_dice(play(f"seed = 99\n{ROLLED}")) != dice


def test_without_a_seed_the_dice_change(play):
    assert stance_dice(play(ROLLED)) != stance_dice(play(ROLLED))


HOSTILE = [
    *("**x** _y_ ~~z~~", "[a](b) ![c](d)", "<img src=x onerror=y>", "`x`", "a\\", "&amp;", "a|b"),
    *("# x", "> x", "- x", "+ x", "1. x", "2) x", "---", "{who} {0} %s", "[/b][url=x]y[/url]"),
    *("@everyone", "https://example.com", "www.example.com"),
]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text(play, name):
    def with_name(name):
        return DUEL.replace('"Bran"', json.dumps(name))

    def markdown(name):
        html = MarkdownIt("commonmark").enable(["strikethrough", "table"])
        return html.render(play(with_name(name), "markdown")).replace("\u200b", "")

    def bbcode_tags(name):
        return re.findall(r"\[/?\w[^]]*\]", play(with_name(name), "bbcode"))

    as_html = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert markdown(name) == markdown("Bran").replace("Bran", as_html)
    assert bbcode_tags(name) == bbcode_tags("Bran")
    for form in ("markdown", "bbcode"):
        assert not re.search(r"@\w|://|www\.\w", play(with_name(name), form))
    inert = name.replace("@everyone", "@\u200beveryone")
    assert play(with_name(name), "text") == play(DUEL, "text").replace("Bran", inert)
    assert name in play(with_name(name))["fighters"]
