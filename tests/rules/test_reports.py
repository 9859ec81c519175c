import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.builders import ana, aude, bo, bran
from rules.strategies import seeded, stories
from sarkad import Rulings, arena, d100, log, overrides, speaking
from sarkad.frozen import evolve
from sarkad.record import Record
from sarkad.reports import discord_messages, log_csv, report, scope


def arena_log(*actions, fighters=None):
    entries = [log.begin(fighters or [ana(), bo()], Rulings())]
    for action in actions:
        entries.append(log.play(entries[-1].fight, action))
    return entries


def blow(target=None, **dice):
    start = log.begin([aude(), target or bran()], Rulings(), {"initiative": [90, 1]})
    return [start, log.play(start.fight, d100.Action("armed", 1), {"attack": 90, **dice})]


def test_a_turn_is_one_sentence_with_or_without_its_working():
    told = report(blow()[1:], lang="en", working=False).splitlines()
    assert told[:3] == ["== Round 1 ==", "", "Aude strikes Bran: Bran loses 12 health."]
    assert "= 124" not in "".join(told)
    assert "= 124" in report(blow(), lang="en")  # 90 + 22 + 12
    assert "[b]Aude strikes" in report(blow(), "bbcode", lang="en")
    assert "**Aude strikes" in report(blow(), "markdown", lang="en")


def test_scopes():
    entries = arena_log(*[arena.Action("guard")] * 4)
    entries.append(overrides.heal(entries[-1].fight, 0, 1))
    assert list(scope(entries, "turn")) == entries[4:]
    assert list(scope(entries[:5], "round")) == entries[3:5]
    assert list(scope(entries, "fight")) == entries
    assert list(scope(entries[:1], "turn")) == entries[:1]


def marked(entry, side):
    """`entry`, with every number that belongs to `side` made conspicuous."""
    names = {side, *(each.name for each in entry.fight.fighters if each.side == side)}
    opposed = ("target-", "total-armour") if entry.target in names else ()

    def step(each):
        # A wound is one side's damage less the other's screen.
        theirs = each.who in names or (each.kind == "wound" and entry.actor in names)
        terms = tuple(
            term._replace(value=term.value + 7700)
            if theirs or term.key.startswith(opposed)
            else term
            for term in each.terms
        )
        return each._replace(terms=terms, value=each.value + 7700 * theirs)

    def fighter(each):
        numbers = {key: 7700 for key, value in vars(each).items() if type(value) is int}
        return evolve(each, **numbers) if each.side == side else each

    fight = evolve(entry.fight, fighters=tuple(map(fighter, entry.fight.fighters)))
    return replace(entry, fight=fight, steps=tuple(map(step, entry.steps)))


@seeded(60)
@given(st.sampled_from(log.SYSTEMS).flatmap(stories))
def test_hiding_a_side_leaks_none_of_its_numbers(story):
    entries = [marked(entry, "Red") for entry in story.entries]
    assert "7700" in report(entries, lang="en").replace(",", "")
    assert not re.search(r"\d,?\d{3}", report(entries, lang="en", hide="Red"))


def digits(text):
    """The numbers in `text`, apart from those of rounds and rules."""
    return set(re.findall(r"\d+", re.sub(r"Round \d+|\b[SA]\d+", "", text)))


def test_a_hidden_fighters_loss_and_last_point_of_health_are_not_told():
    told = report(blow(bran(health=3), adrenaline=99), lang="en", hide="Bran", working=False)
    assert "Bran is hurt" in told
    assert digits(told) == {"40", "10"}  # Aude's health, energy and sword


def test_a_boosts_duration_does_not_give_away_a_hidden_dexterity():
    entries = arena_log(arena.Action("boost", 1, amount=15), fighters=[ana(), bo(dexterity=53)])
    assert "for 7 turns" in report(entries, lang="en")
    assert "7" not in digits(report(entries, lang="en", hide="Bo"))


def test_overrides_rewards_and_a_change_of_side_stay_hidden():
    entries = arena_log()
    for values in ({"health": 61, "strength": 77}, {"grade": 13}, {"side": "Other"}):
        entries.append(overrides.set_values(entries[-1].fight, 1, values))
    entries.append(overrides.heal(entries[-1].fight, 1, 9))
    assert digits(report(entries, lang="en", hide="Bo")) == {"100", "30"}  # Ana's health and speed


@pytest.mark.parametrize(
    ("name", "markup", "live"),
    [
        ("[url=x]a[/url][/b]", "bbcode", r"\[/?url|\[/b\]\["),
        ("@everyone <@1>", "markdown", r"@\w"),
        ("@admin", "bbcode", r"@\w"),
        ("https://a.example", "markdown", r"://"),
        ("||x|| `y` [a](b)", "markdown", r"(?<!\\)[|`\[]"),
        ("# <b>", "markdown", r"(?<!\\)<|^# "),
    ],
)
def test_a_name_stays_text_in_every_part_of_a_report(name, markup, live):
    entries = arena_log(arena.Action("attack", 1), fighters=[ana(name=name), bo(health=5)])
    entries.append(overrides.set_values(entries[-1].fight, 0, {"grade": 9}))
    assert re.search(live, name)
    assert not re.search(live, report(entries, markup), re.MULTILINE)


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2;=3", '+"x",=y'])
def test_no_cell_of_the_log_is_a_formula(name):
    entries = arena_log(arena.Action("attack", 1), fighters=[ana(name=name), bo()])
    with speaking("en"):
        rows = list(csv.reader(io.StringIO(log_csv(entries).decode("utf-8-sig"))))
    assert rows[-1][2] == f"'{name}"
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_the_frame_has_a_row_for_each_step_that_stands():
    record = Record.of(arena_log(arena.Action("attack", 1), arena.Action("pass")), "Duel").undo()
    frame = record.to_frame()
    assert list(frame["step"]) == ["initiative", "initiative", "attack-result", "health"]
    assert list(frame["value"]) == [30, 20, 5, 95]


def test_discord_parts_fit_and_lose_nothing_even_with_the_longest_names():
    crowd = [ana(name=f"{'🐺*' * 98} {number}", side=str(number % 2)) for number in range(30)]
    entries = arena_log(*[arena.Action("guard")] * 30, fighters=crowd)
    for text in (report(entries, "markdown"), "x" * 2000, "🐺" * 1000):
        parts = discord_messages(text)
        assert all(0 < len(part.encode("utf-16-le")) // 2 < 2000 for part in parts)
        assert "".join("".join(parts).split()) == "".join(text.split())


def test_the_working_says_nothing_twice():
    assert report(arena_log(arena.Action("pass")), lang="en").count("Ana passes") == 1
    start = log.begin([aude(speed=0), bran()], Rulings(), {"initiative": [90, 1]})
    assert "Aude, initiative: 90 (d100) (S2)" in report([start], lang="en")
