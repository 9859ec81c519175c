"""What a fight is in either game: fighters, sides, a turn order and an end."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from sarkad.core import bounds
from sarkad.core.arguments import check_fields, expect
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at, unknown
from sarkad.core.frozen import evolve
from sarkad.core.order import TurnOrder
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Refusal, Step, Term

T = TypeVar("T")
C = TypeVar("C", bound=str)  # a game's conditions


@dataclass(frozen=True)
class BaseFighter(ABC, Generic[C]):
    """`gone` marks one who has left. They keep their place, so effects timed on them still end.

    `character` is the id of the roster character that they are. A clone or a stranger has none.
    """

    name: str
    health: int
    side: str = ""
    max_health: int = bounds.UNSET
    conditions: frozenset[C] = frozenset()
    gone: bool = False
    player: str = field(default="", kw_only=True)
    notes: str = field(default="", kw_only=True)
    character: str = field(default="", kw_only=True)

    CONDITIONS: ClassVar[tuple[Any, ...]]
    DRAWN: ClassVar[tuple[str, ...]] = ()  # the slots that they can have spares for

    def __post_init__(self) -> None:
        with at("name"):
            bounds.name(self.name)
        with at("side"):
            object.__setattr__(self, "side", bounds.name(self.side or self.name))
        bounds.check_numbers(self, "health")
        bounds.check_gauge(self, "health")
        with at("conditions"):
            known = frozenset(bounds.one_of(each, self._known) for each in self.conditions)
            object.__setattr__(self, "conditions", known)
        bounds.check_names(self, "player", "character")
        if self.notes != "":
            with at("notes"):
                object.__setattr__(self, "notes", bounds.notes(self.notes))

    @property
    def _known(self) -> Collection[Any]:
        """The conditions that they can have."""
        return self.CONDITIONS

    def _check_owned(self, *keys: str) -> None:
        """Each of these fields lists things. A spell is picked by its name, so none is shared."""
        for key in keys:
            if (things := getattr(self, key)) == ():
                continue
            check_fields(self, key)
            object.__setattr__(self, key, things := tuple(things))
            with at(key):
                bounds.check_owned(len(things))
                names = [spell.name for spell in things] if key == "spells" else []
                if twice := [name for name in names if names.count(name) > 1]:
                    raise MalformedError(Message("“{key}” is given twice.", key=twice[0]))

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether they still take turns and keep their side in the fight."""

    @property
    def gauges(self) -> dict[str, tuple[int, int]]:
        """Each gauge's value and maximum."""
        return {"health": (self.health, self.max_health)}

    @property
    def durability(self) -> dict[str, int]:
        """What is left of each tracked item."""
        return {}

    def held(self, slot: str) -> Any:
        """What is in that slot of `DRAWN`, if anything."""
        return None

    def spares(self, slot: str) -> tuple[Any, ...]:
        spares: tuple[Any, ...] = getattr(self, f"spare_{bounds.one_of(slot, self.DRAWN)}s")
        return spares

    def name_of(self, slot: str) -> str:
        """The name of what is in `slot`, if it has one."""
        held = self.held(slot) if slot in self.DRAWN else None
        return held.name if held else ""

    def healing(self, points: int) -> Step:
        """Their health once they have regained that much, up to the maximum (H5)."""
        terms = Term("before", self.health), Term("healing", points)
        return Step("H5", "healed", self.name, min(self.max_health, self.health + points), terms)

    def dispelled(self) -> Self:
        """With no spell running."""
        return self

    def having(self, condition: C) -> Self:
        return evolve(self, conditions=self.conditions | {bounds.one_of(condition, self._known)})

    def without(self, *conditions: C) -> Self:
        for condition in conditions:
            bounds.one_of(condition, self._known)
        return evolve(self, conditions=self.conditions.difference(conditions))


def swapped(held: T | None, spares: tuple[T, ...], place: int) -> tuple[T, tuple[T, ...]]:
    """The spare at `place`, and the spares with `held` there instead."""
    if not spares:
        raise MalformedError(Message("there is nothing else to draw."))
    bounds.whole(place, 0, len(spares) - 1)
    return spares[place], (*spares[:place], *([held] if held else []), *spares[place + 1 :])


F = TypeVar("F", bound=BaseFighter[Any])


@dataclass(frozen=True)
class BaseFight(ABC, Generic[F]):
    """A fighter's id is their place in `fighters`, which never changes.

    `displaced` is whoever was about to act when a change of order put someone before them. That
    someone's turn opens only if they play it, so that changing the order back costs nothing.
    """

    fighters: tuple[F, ...]
    turns: TurnOrder
    rulings: Rulings = DEFAULT_RULINGS
    over: bool = False
    winner: str | None = None
    displaced: int | None = field(default=None, kw_only=True)

    SYSTEM: ClassVar[str]
    ORDER_RULE: ClassVar[str]
    END_RULE: ClassVar[str]

    @property
    def active(self) -> int:
        """The id of the fighter whose turn it is."""
        return self.turns.waiting[0]

    @property
    def actor(self) -> F:
        return self.fighters[self.turns.waiting[0]]

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.side for each in self.fighters if not each.gone))

    @property
    def sides_in_play(self) -> set[str]:
        return {fighter.side for fighter in self.fighters if fighter.in_play}

    @property
    def present(self) -> list[int]:
        """The ids of those who have not left, in turn order."""
        return [number for number in self.turns.order if not self.fighters[number].gone]

    @property
    def rewards(self) -> dict[str, Any]:
        """By name, for each fighter who has a grade, win or lose."""
        return {}

    def check_sheet(self, fighter: F) -> None:
        """Refuse a sheet that names what these rules lack."""

    def id_of(self, name: str) -> int:
        for number, fighter in enumerate(self.fighters):
            if fighter.name == name:
                return number
        raise unknown(name, [fighter.name for fighter in self.fighters])

    def __getitem__(self, name: str) -> F:
        return self.fighters[self.id_of(name)]

    def with_fighter(self, number: int, fighter: F) -> Self:
        fighters = self.fighters
        if fighter.CONDITIONS is not fighters[0].CONDITIONS:
            expect(fighter, type(fighters[0]))
        return evolve(self, fighters=(*fighters[:number], fighter, *fighters[number + 1 :]))

    def target_refusal(self, target: int | None, oneself: bool = False) -> Refusal | None:
        if target is None or not 0 <= target < len(self.fighters):
            return Refusal("no-target", self.ORDER_RULE)
        if target == self.active and not oneself:
            return Refusal("oneself", self.ORDER_RULE, self.actor.name)
        if self.fighters[target].gone:
            return Refusal("gone", self.ORDER_RULE, self.fighters[target].name)
        return None

    def end_turn(self, steps: list[Step], fighters: tuple[F, ...] = ()) -> Self:
        """Close the turn, which left these `fighters`, and open the next one or end the fight."""
        turns = self.turns
        fight = evolve(self, fighters=fighters or self.fighters, turns=turns.advanced())
        return fight._after_turn(turns.waiting[0], steps).resume(steps)

    def resume(self, steps: list[Step]) -> Self:
        """End the fight if one side is left; otherwise find who can act and open their turn."""
        if self.displaced is not None:
            return evolve(self, displaced=None).resume(steps)
        if not self._is_contested():
            winner = next(iter(self.sides_in_play), None)
            fight = evolve(self._after_fight(steps), over=True, winner=winner)
            steps.append(Step(self.END_RULE, "victory" if winner else "no-winner", winner or ""))
            return fight
        fight = evolve(self, over=False, winner=None) if self.over else self
        can_act = self.fighters[self.turns.waiting[0]].in_play
        return (fight if can_act else fight._skip_turns(steps))._before_turn(steps)

    def _is_contested(self) -> bool:
        """Whether two sides are in play. It is asked at every turn, so it stops at the second."""
        first = None
        for fighter in self.fighters:
            if fighter.side != first and fighter.in_play:
                if first is not None:
                    return True
                first = fighter.side
        return False

    def reordered(self, order: tuple[int, ...], steps: list[Step]) -> Self:
        fight = evolve(self, turns=self.turns.reordered(order))
        if self.over:
            return fight
        fight = fight._skip_turns(steps)
        opened = self.active if self.displaced is None else self.displaced
        return evolve(fight, displaced=None if fight.active == opened else opened)

    def _opened(self, steps: list[Step]) -> Self:
        """The fight in which the active fighter acts."""
        return self if self.displaced is None else self.resume(steps)

    def _skip_turns(self, steps: list[Step]) -> Self:
        """Move on to someone who can act. A skipped turn still ends what was timed on it."""
        fight, turns, timed = self, self.turns, self._timed()
        while not self.fighters[turns.waiting[0]].in_play:
            if turns.waiting[0] in timed:
                fight = fight._after_turn(turns.waiting[0], steps)
            turns = turns.advanced()
        return evolve(fight, turns=turns)

    @abstractmethod
    def _timed(self) -> set[int]:
        """The fighters at the end of whose turn `_after_turn` has something to do."""

    @abstractmethod
    def _before_turn(self, steps: list[Step]) -> Self:
        """Drop what lasts until the start of the active fighter's turn."""

    @abstractmethod
    def _after_turn(self, ended: int, steps: list[Step]) -> Self:
        """Drop what lasts until the end of that fighter's turn."""

    @abstractmethod
    def _after_fight(self, steps: list[Step]) -> Self:
        """Drop what lasts no longer than the fight."""


def kinds_of(fighters: Sequence[BaseFighter[Any]]) -> list[int]:
    """A number for each fighter, which clones share."""
    kinds: dict[BaseFighter[Any], int] = {}
    return [kinds.setdefault(evolve(each, name=""), len(kinds)) for each in fighters]


def unique_name(name: str, taken: Collection[str]) -> str:
    return next(free_names(name, taken))


def free_names(name: str, taken: Collection[str]) -> Iterator[str]:
    """Those of `name`, "name 2", "name 3"… that are free."""
    stem = name[: bounds.MAX_NAME - len(f" {bounds.MAX_FIGHTERS}")]
    numbered = (f"{stem} {number}" for number in itertools.count(2))
    return (each for each in itertools.chain([name], numbered) if each not in taken)


def check_name(name: str, taken: Collection[str]) -> None:
    if name in taken:
        with at(name):
            raise MalformedError(Message("two fighters have this name."))


def check_entrants(fighters: Sequence[BaseFighter[Any]]) -> None:
    bounds.check_size(fighters=len(fighters))
    names = set[str]()
    for fighter in fighters:
        check_name(fighter.name, names)
        with at(fighter.name), at("health"):
            bounds.whole(fighter.health, 1)
        names.add(fighter.name)
    if len({fighter.side for fighter in fighters}) < 2:
        raise MalformedError(Message("A fight needs at least two sides."))
