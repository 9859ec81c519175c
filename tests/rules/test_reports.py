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
from sarkad.core.frozen import evolve
from sarkad.record import Record
from sarkad.reports import log_csv, messages, report, scope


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
    assert told[:3] == ["== Round 1 ==", "", "Aude strikes Bran, who loses 12 health."]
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


@pytest.mark.slow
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
    assert "Bran, who is hurt" in told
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


def bare(text):
    """`text` without its spaces and its bold."""
    return re.sub(r"\s|\*\*|\[/?b\]", "", text)


def test_discord_parts_fit_and_lose_nothing_even_with_the_longest_names():
    crowd = [ana(name=f"{'🐺*' * 98} {number}", side=str(number % 2)) for number in range(30)]
    entries = arena_log(*[arena.Action("guard")] * 30, fighters=crowd)
    for text in (report(entries, "markdown"), "x" * 2000, "🐺" * 1000):
        parts = messages(text, "markdown")
        assert all(0 < len(part.encode("utf-16-le")) // 2 < 2000 for part in parts)
        assert bare("".join(parts)) == bare(text)


def test_the_working_says_nothing_twice():
    assert report(arena_log(arena.Action("pass")), lang="en").count("Ana passes") == 1
    start = log.begin([aude(speed=0), bran()], Rulings(), {"initiative": [90, 1]})
    assert "Aude, initiative: 90 (d100) (S2)" in report([start], lang="en")


def standing(entries, **options):
    return report(entries, lang="en", **options).partition("Where things stand")[2]


def test_the_standing_has_the_boosts_that_still_run():
    boost = arena.Action("boost", 1, amount=15)
    wait = arena.Action("pass")
    entries = arena_log(boost, *[wait] * 4, fighters=[ana(), bo(dexterity=58)])  # 60 − 58 turns
    assert "Ana: health 100/100, +15 strength (2 more turns of Ana)" in standing(entries[:2])
    assert "+15 strength (1 more turn of Ana)" in standing(entries[:4])
    assert "strength" not in standing(entries)
    assert "Ana: health 100/100, +15 strength\n" in standing(entries[:2], hide="Bo")
    assert "Ana: boosted strength\n" in standing(entries[:2], hide="Ana")


def test_the_standing_has_a_stances_bonus():
    start = blow()[0]
    entries = [start, log.play(start.fight, d100.Action("stance"), {"stance": 17})]
    assert "+17 to base defence" in standing(entries)
    assert "17" not in standing(entries, hide="Aude")


def test_a_grade_on_the_sheet_is_rewarded_only_when_the_fight_is_over():
    attack = arena.Action("attack", 1)
    entries = arena_log(attack, fighters=[ana(grade=17), bo()])
    entries.append(overrides.add(entries[-1].fight, bo(name="Cy", grade=17)))
    assert "copper" not in report(entries, lang="en")
    assert "500 copper" in standing(arena_log(attack, fighters=[ana(grade=17), bo(health=5)]))


SMILEYS = (
    ":D :-D :grin: :) :-) :smile: ;) ;-) :wink: :( :-( :sad: :o :-o :eek: :shock: :? :-? :???: "
    "8) 8-) 8O :cool: :lol: :x :-x :mad: :P :-P :razz: :oops: :cry: :evil: :twisted: :roll: :!: "
    ":?: :idea: :arrow: :| :-| :mrgreen: :geek: :ugeek:"
)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("name", ["Ana", f"A {SMILEYS} "[:99], SMILEYS[98:], "Orc 8", "A ;", "A :"])
def test_a_forum_post_has_no_smiley_and_reads_like_the_plain_text(name, lang):
    boost = arena.Action("boost", 1, amount=8)
    duel = arena_log(boost, arena.Action("attack", 0), fighters=[ana(name=name), bo()])
    for entries in (duel, blow(bran(name=name))):
        post = report(entries, "bbcode", lang=lang)
        assert [smiley for smiley in SMILEYS.split() if smiley in post] == []
        read = re.sub(r"\[/?[bu]\]|•|\u200b", "", post)
        assert read.split() == report(entries, lang=lang).replace("==", "").split()


@pytest.mark.parametrize(("markup", "limit"), [("markdown", 2_000), ("bbcode", 60_000)])
def test_no_part_ends_on_a_heading_wherever_the_limit_falls(markup, limit):
    text = report(arena_log(*[arena.Action("guard")] * 3), markup, lang="en")
    for room in range(0, len(text), 7):
        padded = "x" * (limit - 1 - room) + "\n\n" + text
        parts = messages(padded, markup)
        assert len(parts) == 2 and max(map(len, parts)) < limit
        assert "\n\n".join(parts) == padded.strip()
        assert not re.search("Round|Where things stand", parts[0].splitlines()[-1])


@pytest.mark.parametrize(
    ("markup", "limit", "tag"), [("markdown", 2_000, r"\*\*"), ("bbcode", 60_000, r"\[/?[bu]\]")]
)
def test_every_part_closes_its_tags_even_when_one_sentence_is_too_long(markup, limit, tag):
    crowd = [ana(name=f"{'&' * 190} {number}", side=str(number % 2)) for number in range(70)]
    text = report(arena_log(*[arena.Action("guard")] * 80, fighters=crowd), markup, lang="en")
    parts = messages(text, markup)
    assert "the order is" in parts[0] and " 69" not in parts[0]
    assert bare("".join(parts)) == bare(text)
    for part in parts:
        assert len(part.replace("&", "&amp;") if markup == "bbcode" else part) < limit
        assert re.fullmatch(r"(\*{4}|\[b\](\[u\]\[/u\])?\[/b\])*", "".join(re.findall(tag, part)))
        assert not re.search("Round|Where things stand", part.splitlines()[-1])
