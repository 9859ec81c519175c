"""The expert plans on a few levels, placed so as to lose little."""

from dataclasses import replace
from math import ceil

import pytest

from sarkad import Rulings
from sarkad.core.house import House
from sarkad.core.order import Timer
from sarkad.odds.expert.grid import OWN, Grid, reduced
from sarkad.samples import AUDE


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


def test_no_level_is_more_or_fewer_casts_from_falling_than_the_health_it_stands_for():
    grid = Grid(reduced(replace(AUDE, health=95, max_health=95)), Rulings(), certain=10)
    for health in range(1, 96):
        state = grid.state(replace(grid.sheet, health=health))
        casts = {ceil(near[1] / 10) for near, _share in grid.nearest(state, True)}
        assert casts == {ceil(health / 10)}
