"""Each game, described once. What serves both asks a `Game`, and not which game it is."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sarkad import arena, d100, samples
from sarkad.core import bounds
from sarkad.core.catalogue import N_
from sarkad.core.steps import Step
from sarkad.d100.sheet import PIECES

Fight = d100.Fight | arena.Fight
Fighter = d100.Fighter | arena.Fighter
Action = d100.Action | arena.Action

# Each column of equipment, and where it goes in a scenario's fighter.
EQUIPMENT: dict[str, tuple[str, ...]] = {
    **{f"weapon_{k}": ("weapon", k) for k in ("kind", "attack", "defence", "durability", "range")},
    **{f"projectile_{key}": ("projectile", key) for key in ("attack", "range")},
    **{f"shield_{key}": ("shield", key) for key in ("defence", "durability")},
    **{f"{p}_{key}": ("armour", p, key) for p in PIECES for key in ("defence", "durability")},
}


@dataclass(frozen=True, eq=False)
class Game:
    key: str  # as files, storage and public functions spell it
    name: str
    letter: str  # that its rules' ids start with
    fighter: type[Fighter]
    fight: type[Fight]
    action: type[Action]
    start: Callable[..., tuple[Fight, tuple[Step, ...]]]  # takes what `d100.start` takes
    play: Callable[[Any, Any, Any], tuple[Fight, tuple[Step, ...]]]
    targeted: Collection[str]  # the actions that are aimed at someone
    stats: tuple[str, ...]
    essentials: tuple[str, ...]  # the columns that are enough for a passing creature
    samples: tuple[Fighter, ...]
    belongings: tuple[str, ...]  # the keys that a sheet leaves out when they are empty
    lasting: tuple[str, ...]  # the conditions that outlast a fight, all of them at 0 health
    gauges: tuple[str, ...] = ()  # the columns, besides health, that hold a gauge or its maximum
    equipment: tuple[str, ...] = ()  # its columns
    fight_keys: tuple[str, ...] = ()  # a scenario's, for one fight rather than for a character
    has_dice: bool = False
    has_ambush: bool = False
    has_grades: bool = False

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        """The columns that a form asks for."""
        return ("health", *self.gauges, *self.stats, *self.equipment)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """A sheet as one flat row."""
        return ("name", "side", *self.numbers, *(["grade"] if self.has_grades else []))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """A sheet as a scenario has it, with a table for each item."""
        tables = (EQUIPMENT[c][0] if c in EQUIPMENT else c for c in self.columns)
        return tuple(dict.fromkeys((*tables, "max_health", *self.belongings)))


_OWNED = ("spare_weapons", "spells", "player", "notes", "character")


SARKAD = Game(
    key=d100.Fight.SYSTEM,
    name=N_("Sarkad"),
    letter="S",
    fighter=d100.Fighter,
    fight=d100.Fight,
    action=d100.Action,
    start=d100.start,
    play=lambda fight, action, dice: fight.play(action, dice),
    targeted=d100.ATTACKS,
    stats=d100.sheet.STATS,
    essentials=("health", "energy", "attack", "defence", "weapon_kind", "weapon_attack"),
    samples=samples.SARKAD_SAMPLES,
    belongings=("extra", "spare_projectiles", *_OWNED),
    lasting=("coma", "unconscious", "dead"),
    gauges=("max_health", "energy", "max_energy"),
    equipment=tuple(EQUIPMENT),
    fight_keys=("conditions", "initiative"),
    has_dice=True,
    has_ambush=True,
)
ARENA = Game(
    key=arena.Fight.SYSTEM,
    name=N_("The Arena"),
    letter="A",
    fighter=arena.Fighter,
    fight=arena.Fight,
    action=arena.Action,
    start=lambda fighters, _dice, ambush, rulings: arena.start(fighters, rulings=rulings),
    play=lambda fight, action, _dice: fight.play(action),
    targeted=arena.sheet.TARGETED,
    stats=arena.sheet.STATS,
    essentials=("health", *arena.sheet.STATS),
    samples=samples.ARENA_SAMPLES,
    belongings=("weapon_name", *arena.sheet.SAVINGS, *_OWNED),
    lasting=("ko",),
    has_grades=True,
)
GAMES = {game.key: game for game in (SARKAD, ARENA)}


def game_named(key: str) -> Game:
    return GAMES[bounds.one_of(key, GAMES)]


def game_of(part: Fighter | Fight | Action) -> Game:
    return next(g for g in GAMES.values() if isinstance(part, (g.fighter, g.fight, g.action)))
