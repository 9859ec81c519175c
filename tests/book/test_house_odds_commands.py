"""`sarkad odds` and `sarkad duel`, on scenarios with house rules."""

from book.test_odds_commands import ARENA, FIGHTERS, run
from houses import HOUSE_TOML

__all__ = ["run"]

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
    assert "without “Mend”" in run("duel", HEALER, "--fights", "2")
    assert run("duel", HEALER, "--fights", "2", "--format", "json")["uncast"] == ["Mend"]
    assert "uncast" not in run("duel", FIGHTERS, "--fights", "2", "--format", "json")
    arena = ARENA.replace("speed = 1", 'speed = 1, spells = [{ name = "Cure", heal = 9 }]')
    assert "without “Cure”" in run("duel", arena)
    assert "result without" not in run("duel", arena, "--solve")
