"""The expert keeps a plan under house rules small by following less, and its margin says so."""

from dataclasses import replace

import pytest

from sarkad import Rulings, odds
from sarkad.core.house import House
from sarkad.core.order import Timer
from sarkad.d100 import Fighter, Spell, Weapon
from sarkad.odds.expert.grid import OWN, Grid, reduced
from sarkad.samples import AUDE, BRAN
from tests.houses import HOUSE, RICH, coated


def poison(turns):
    row = {"key": "poisoned", "name": "Poisoned", "turns": turns, "health": 1}
    return Rulings(house=House(conditions=[row]))


@pytest.mark.parametrize("left", range(1, 8))
def test_a_timer_between_two_levels_keeps_its_mean(left):
    grid = Grid(reduced(AUDE), poison(7))
    modes = grid.modes(grid.state(grid.sheet.given("poisoned", Timer(OWN, left)))[0])
    assert sum(share for _mode, share in modes) == pytest.approx(1)
    mean = sum(timer.turns * share for mode, share in modes for _key, timer in mode.timers)
    assert mean == pytest.approx(left)
    assert all(("poisoned" in mode.conditions) == bool(mode.timers) for mode, _share in modes)


def test_only_house_rules_cost_levels():
    def levels(first, second, **house):
        expert = odds.Expert(first, second, Rulings(**house))
        assert not expert.ignored
        return expert._scope.levels

    healer = replace(AUDE, spells=tuple(Spell(f"Mend {n}", heal=n) for n in range(1, 40)))
    assert levels(healer, BRAN) == levels(AUDE, BRAN, house=HOUSE) == 21
    assert levels(coated(AUDE), BRAN, house=HOUSE) == 15
    assert levels(coated(AUDE), coated(BRAN), house=HOUSE) == levels(AUDE, BRAN, house=RICH) == 12


def test_timers_that_skip_turns_widen_the_margin():
    first = Fighter("A", 70, attack=30, extra=True, weapon=Weapon(attack=9, inflicts="poisoned"))
    second = Fighter("B", 70, attack=30, extra=True)
    margins = [odds.Expert(first, second, poison(turns)).margin for turns in (1, 3)]
    assert margins == pytest.approx([0.04, 0.055])
