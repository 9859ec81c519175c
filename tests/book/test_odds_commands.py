"""`sarkad odds` and `sarkad duel`."""

import json
from pathlib import Path

import pytest

from duels import ARENA, FIGHTERS, TURN
from houses import HOUSE_TOML
from sarkad_book.commands.cli import main

SCENARIOS = Path(__file__).parents[1] / "scenarios"


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, text, *options):
        file = tmp_path / "fight.toml"
        file.write_text(text, encoding="utf-8")
        status = main([command, str(file), "--lang", "en", *options])
        out, err = capsys.readouterr()
        if status:
            assert (status, out, err.count("\n")) == (2, "", 1)
            return f"refused: {err}"
        return json.loads(out) if "json" in options else out

    return run


def test_odds_are_exact_fractions_without_the_zeros(run):
    assert run("odds", FIGHTERS + TURN, "--format", "json") == {
        "fighters": {
            "Aude": {"health": {"40": "1"}, "energy": {"9": "1"}, "conditions": {}},
            "Bran": {
                "health": {"45": "3/20", "33": "17/20"},
                "energy": {"10": "1"},
                "conditions": {"grounded": "17/20"},
            },
        }
    }


def test_a_typed_die_is_known_and_the_seed_rolls_none_of_the_last_turn(run):
    turn = TURN + 'defence = "dodge"\ndice = { attack = 16 }\n'
    bran = run("odds", FIGHTERS + turn, "--format", "json")["fighters"]["Bran"]
    assert bran["health"] == {"45": "23/50", "33": "27/50"}  # the dodge needs 55


@pytest.mark.parametrize("file", sorted(SCENARIOS.glob("sarkad-*.toml")), ids=lambda f: f.stem)
def test_with_every_die_typed_the_odds_are_the_scenarios_result(run, file):
    expected = json.loads((SCENARIOS / "expected.json").read_text(encoding="utf-8"))
    fighters = run("odds", file.read_text(encoding="utf-8"), "--format", "json")["fighters"]
    for name, each in expected[file.name]["fighters"].items():
        assert fighters[name] == {
            "health": {str(each["health"]): "1"},
            "energy": {str(each["energy"]): "1"},
            "conditions": dict.fromkeys(each["conditions"], "1"),
        }


def test_the_text_gives_percentages_fractions_and_repeats(run):
    text = run("odds", FIGHTERS + TURN.replace("legs", "body"))
    assert "health 28: 85% (17/20)" in text
    assert "Within 2 attacks: 0%" in text
    assert "Within 3 attacks: 24%" in text  # three hits, then adrenaline fails: 85%³ × 39%
    assert "Within 10 attacks" in text


def test_a_sarkad_duel_is_seeded_and_follows_its_tactics(run):
    def duel(tactics="", *options):
        return run("duel", FIGHTERS + tactics, "--format", "json", "--fights", "40", *options)

    plain = duel()
    assert plain["fights"] == sum(side["wins"] for side in plain["sides"]) + plain["draws"] == 40
    assert all(side["low"] <= side["rate"] <= side["high"] for side in plain["sides"])
    assert plain == duel("", "--seed", "1") != duel("", "--seed", "2")
    assert plain == duel('[tactics]\nAude = "armed"') != duel('[tactics]\nAude = "Sudden death"')
    assert plain != duel('[tactics]\nBran = { defence = "none" }')


def test_a_duel_in_words(run):
    assert run("duel", FIGHTERS, "--fights", "30").count("of 30 won (95% interval") == 2


def test_a_stalemate_is_reported(run):
    bound = FIGHTERS.replace("energy = 10", 'conditions = ["bound"]')
    assert "5 stalemates" in run("duel", bound, "--fights", "5")
    assert run("duel", ARENA + 'tactics.Bo = "dodge"').startswith("Stalemate")


def test_an_arena_duel_is_exact(run):
    assert run("duel", ARENA).splitlines()[:4] == [
        "Victory for Ana in round 4.",
        "Ana attacks Bo: 5 damage, a knock-out in 4 turns.",
        "    If Bo dodges: nobody is hurt.",
        "    If Bo guards: the attack turns back, and Ana loses 5.",
    ]
    tactics = 'tactics = { Ana = "attack", Bo = "guard" }'
    assert run("duel", ARENA + tactics, "--format", "json")["winner"] == "Bo"


@pytest.mark.parametrize(
    ("command", "text", "options", "cause"),
    [
        ("odds", ARENA, (), "no dice"),
        ("odds", FIGHTERS, (), "must end with the turn"),
        ("odds", FIGHTERS + TURN + TURN, (), "Turn 2"),
        ("odds", FIGHTERS + TURN + 'defence = "block"', (), "Turn 1"),
        ("odds", FIGHTERS + TURN + "dice.attack = 101", (), "attack"),
        ("duel", FIGHTERS, ("--fights", "0"), "--fights"),
        ("duel", FIGHTERS + '[tactics]\nAud = "best"', (), "Aude"),
        ("duel", FIGHTERS + '[tactics]\nAude = "bset"', (), "tactics, Aude"),
        ("duel", FIGHTERS + "[tactics]\nAude = 3", (), "tactics, Aude"),
        ("duel", FIGHTERS + '[tactics]\nAude.guard = "best"', (), "guard"),
        ("duel", "tactics = 3\n" + FIGHTERS, (), "tactics"),
        ("duel", ARENA + 'tactics.Bo = { attack = "best" }', (), "tactics, Bo"),
    ],
)
def test_a_mistake_is_refused_with_its_place(run, command, text, options, cause):
    answer = run(command, text, *options)
    assert answer.startswith("refused") and cause in answer


def test_the_expert_is_a_tactic(run):
    tactics = '[tactics]\nAude = "expert"\n'
    tally = run("duel", FIGHTERS + tactics, "--format", "json", "--fights", "20")
    assert tally["sides"][0]["wins"] == 20  # Bran has no attack and no weapon


def test_an_arena_duel_is_solved_and_a_sarkad_one_is_not(run):
    solved = run("duel", ARENA, "--solve", "--format", "json")
    # Bo would need 15 blows to her 4, but a guard of 55 + 10 stops her 60.
    assert (solved["stalemate"], solved["exact"]) == (True, True)
    assert [each["action"] for each in solved["line"] if each["actor"] == "Bo"][-1] == "guard"
    assert "And so on" in run("duel", ARENA, "--solve")
    assert "Try the tactic “expert”" in run("duel", FIGHTERS, "--solve")


# ---- Under house rules

POISONER = FIGHTERS.replace("attack = 12 }", 'attack = 12, inflicts = "poisoned" }') + HOUSE_TOML
HEALER = FIGHTERS + 'spells = [{ name = "Mend", heal = 5 }]\n'
CHARGE = '[[turns]]\nactor = "Aude"\naction = "charge"\ntarget = "Bran"\n'


def test_odds_name_conditions_in_text_and_key_them_in_json(run):
    # +24 hits on 26 or more. A critical hit takes all 45, and a coma clears the poison.
    fighters = run("odds", POISONER + CHARGE, "--format", "json")["fighters"]
    assert fighters["Bran"]["conditions"]["poisoned"] == "1461/2000"  # 70% + 5% × 61%
    assert fighters["Aude"]["conditions"] == {"disarmed": "3/100"}
    told = run("odds", POISONER + CHARGE)
    assert "Poisoned" in told and "Within 2 turns" in told and "picking it up" in told


def test_a_spell_that_heals_is_not_repeated(run):
    turns = '[[turns]]\nactor = "Aude"\naction = "pass"\n[[turns]]\nactor = "Bran"\n'
    for target in ("Aude", "Bran"):
        told = run("odds", f'{HEALER}{turns}action = "spell"\nspell = "Mend"\ntarget = "{target}"')
        assert "health 45: 100%" in told and "repeated" not in told


def test_a_side_can_always_make_a_house_attack(run):
    def duel(tactic):
        return run("duel", f"{POISONER}[tactics]\nAude = {tactic}", "--fights", "20")

    assert duel('"Charge"') == duel('{ attack = "house:charge" }') != duel('"armed"')
    assert "charge" in duel('"charg"') and duel('"charg"').startswith("refused")


def test_a_duel_says_which_spells_it_did_without(run):
    armed = HEALER + '[tactics]\nBran = "armed"'
    assert "without “Mend”" in run("duel", armed, "--fights", "2")
    assert run("duel", armed, "--fights", "2", "--format", "json")["uncast"] == ["Mend"]
    assert "uncast" not in run("duel", HEALER, "--fights", "2", "--format", "json")
    arena = ARENA.replace("speed = 1", 'speed = 1, spells = [{ name = "Cure", heal = 9 }]')
    assert "without “Cure”" in run("duel", arena + 'tactics.Ana = "attack"')
    assert "result without" not in run("duel", arena, "--solve")
