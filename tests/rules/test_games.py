"""What is said of each game agrees with its engine."""

import pytest

from sarkad import Rulings, log, overrides
from sarkad.data.sheets import read_fighter, write_fighter
from sarkad.files.saves import parse_save, write_save
from sarkad.games import ARENA, GAMES, SARKAD, game_of
from sarkad.record import Record
from sarkad.reports import report

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_a_game_knows_its_own(game):
    entry = log.begin(game.samples, Rulings())
    assert {game_of(each) for each in (*game.samples, entry.fight, game.action("pass"))} == {game}
    assert {step.rule[0] for step in entry.steps} == {game.letter}
    assert {*game.essentials} <= {*game.numbers}


@each_game
def test_a_games_keys_hold_a_whole_sheet(game):
    assert (
        tuple(read_fighter(write_fighter(each), game.key) for each in game.samples) == game.samples
    )


@pytest.mark.parametrize(
    ("game", "column", "old", "new", "detail", "told"),
    [
        (SARKAD, "energy", 10, 0, "energy:10:0", "energy 10 → 0"),
        (SARKAD, "magic_defence", 0, 2, "magic_defence:0:2", "0 → 2"),
        (SARKAD, "weapon_kind", "sword", "object", "weapon_kind:sword:object", "sword → "),
        (SARKAD, "weapon_durability", 10, None, "weapon_durability:10:", "removed"),
        (ARENA, "grade", None, 14.5, "grade::14.5", "graded 14.5 out of 20"),
        (ARENA, "grade", None, 0, "grade::0", "graded 0 out of 20"),
    ],
)
def test_a_set_value_is_typed_and_keeps_its_spelling(game, column, old, new, detail, told):
    start = log.begin(game.samples, Rulings())
    record = Record.of([start, overrides.set_values(start.fight, 0, {column: new})], "Test")
    for each in (record, parse_save(write_save(record))):
        assert each.last.steps[0].change == (column, old, new)
        assert each.last.steps[0].detail == detail
        assert told in report([each.last], lang="en")
