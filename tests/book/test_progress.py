"""Long work on the command line shows its progress, and Ctrl-C stops it."""

import json
import signal
import sys

import pytest

from duels import ARENA, FIGHTERS, TURN
from sarkad.odds import MatchUp
from sarkad_book.commands import progress
from sarkad_book.commands.cli import INTERRUPTED, main

LONG_ARENA = ARENA.replace("health = 30", "health = 3000").replace("health = 20", "health = 2000")
CASTERS = """system = "arena"
[[fighters]]
name = "Maëlle"
health = 80
strength = 30
endurance = 40
dexterity = 65
speed = 35
spells = [{ name = "Ignis", damage = 20 }, { name = "Petra", stat = "endurance", amount = 15 }]
[[fighters]]
name = "Troll"
health = 150
strength = 88
endurance = 69
dexterity = 50
"""
WORKS = [
    ("duel", FIGHTERS, "--fights", "5"),
    ("duel", LONG_ARENA),
    ("duel", CASTERS, "--solve"),
    ("odds", FIGHTERS + TURN),
]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)

    def run(command, text, *options, terminal=False):
        (file := tmp_path / "fight.toml").write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        return main([command, str(file), "--lang", "en", *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("work", WORKS)
def test_progress_goes_to_a_terminal_alone_and_is_wiped(run, work):
    status, out, err = run(*work, terminal=True)
    assert "Ctrl-C" in err and not err.split("\r")[-2].strip() and "\n" not in err
    assert run(*work) == (status, out, "")


def interrupting(monkeypatch, fights):
    playing = MatchUp.playing

    def interrupted(match, wanted):
        yield from playing(match, fights)
        signal.raise_signal(signal.SIGINT)
        yield 0
        yield from playing(match, wanted)

    monkeypatch.setattr(MatchUp, "playing", interrupted)


def test_a_match_up_that_is_stopped_reports_the_fights_that_ended(run, monkeypatch):
    three = run("duel", FIGHTERS, "--fights", "3")[1]
    usual = signal.getsignal(signal.SIGINT)
    interrupting(monkeypatch, 3)
    status, out, err = run("duel", FIGHTERS, "--fights", "50")
    assert (status, err) == (INTERRUPTED, "")
    assert out.startswith("Stopped at 3 of 50 fights.") and out.endswith(three)
    data = json.loads(run("duel", FIGHTERS, "--format", "json")[1])
    assert (data["fights"], data["stopped"]) == (3, True)
    assert signal.getsignal(signal.SIGINT) is usual


def test_one_that_is_stopped_at_once_gives_no_figures(run, monkeypatch):
    interrupting(monkeypatch, 0)
    assert run("duel", FIGHTERS) == (
        INTERRUPTED,
        "",
        "Stopped before the end of the first fight.\n",
    )
