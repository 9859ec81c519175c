"""A book's `world/` folder: spreadsheets of creatures, arms and spells."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sarkad.core.errors import SarkadError
from sarkad.world import NO_WORLD, World

FOLDER = "world"


class Reading(NamedTuple):
    """A row with a problem is not in the `world`. A remark is a guess, and stops nothing."""

    world: World = NO_WORLD
    problems: tuple[SarkadError, ...] = ()
    remarks: tuple[object, ...] = ()


def read_world(folder: Path, games: Sequence[str]) -> Reading:
    return Reading()
