"""Inputs that once crashed a reader, or took it minutes. See docs/strain.md."""

import io
import json
import zipfile

import pytest

from rules.builders import ana, bo, duel, move
from sarkad import MalformedError, Rulings, log, odds
from sarkad.files.roster import export_xlsx, parse_roster
from sarkad.files.saves import parse_save, write_save
from sarkad.odds import duels
from sarkad.record import Record


def arena_save():
    return json.loads(write_save(Record.of([log.begin([ana(), bo()], Rulings())], "Duel")))


@pytest.mark.parametrize(
    ("wolf", "total"), [("1 200", "1240"), ("9999", "10\u202f039"), ("12,00", "52,00")]
)
def test_a_total_is_not_a_character_however_its_numbers_are_written(wolf, total):
    roster = parse_roster(f"nom;PV\nAude;40\nLoup;{wolf}\nTotal;{total}\n")
    assert [each.name for each in roster.fighters] == ["Aude", "Loup"]


def test_a_workbook_with_a_missing_style_is_refused_with_nothing_printed(capsys):
    source, file = zipfile.ZipFile(io.BytesIO(export_xlsx([ana()], "arena"))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b'xfId="0"', b'xfId="7"'))
    with pytest.raises(MalformedError):
        parse_roster(file.getvalue())
    assert capsys.readouterr().out == ""


def test_the_201st_running_boost_is_refused():
    fight = duel(ana(dexterity=9_999), bo(dexterity=0))
    for _ in range(200):
        fight = move(move(fight, "boost", "Bo", amount=1), "pass")
    assert fight["Ana"].boost("strength") == 200
    with pytest.raises(MalformedError) as caught:
        move(fight, "boost", "Bo", amount=1)
    assert caught.value.explain("en") == "A fight has at most 200 boosts running at once."


def test_a_save_holds_no_more_boosts_than_a_fight():
    document = arena_save()
    sheet = document["entries"][0]["changes"]["fighters"]["0"]
    sheet["boosts"] = [["strength", 1, [0, 5]]] * 200
    assert parse_save(json.dumps(document)).fight["Ana"].boost("strength") == 200
    sheet["boosts"].append(["strength", 1, [0, 5]])
    with pytest.raises(MalformedError):
        parse_save(json.dumps(document))


def test_the_longest_duel_of_two_is_played_out():
    # Ana takes one point a round: 50 + 10 − 59. Bo's 40 + 7 − 47 hurts nobody.
    result = odds.duel([ana(endurance=47), bo(health=9_999, endurance=59)])
    assert (result.fight.winner, result.rounds) == ("Ana", 9_999)


def test_a_duel_that_goes_on_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(duels, "MOST_TURNS", 9)
    assert odds.duel([ana(endurance=47), bo(health=5, endurance=59)]).rounds == 5
    with pytest.raises(MalformedError) as caught:
        odds.duel([ana(endurance=47), bo(health=6, endurance=59)])
    assert "more than 9 turns" in caught.value.explain("en")
