"""An Arena fighter, and what they can do on a turn."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal, NamedTuple, Self, get_args

from sarkad.core import bounds
from sarkad.core.arguments import check_fields, expect
from sarkad.core.errors import at
from sarkad.core.fight import BaseFighter
from sarkad.core.frozen import evolve
from sarkad.core.numbers import MAX_GRADE as MAX_GRADE
from sarkad.core.order import Timer

Stat = Literal["strength", "weapon", "endurance", "dexterity", "speed"]
Boostable = Literal["strength", "endurance", "dexterity"]
ActionKind = Literal["attack", "dodge", "guard", "spell", "boost", "pass"]
Condition = Literal["dodging", "guarding", "ko"]
STATS: tuple[Stat, ...] = get_args(Stat)
BOOSTABLE: tuple[Boostable, ...] = get_args(Boostable)
ACTIONS: tuple[ActionKind, ...] = get_args(ActionKind)
TARGETED: tuple[ActionKind, ...] = ("attack", "spell", "boost")


class Boost(NamedTuple):
    stat: Boostable
    amount: int
    timer: Timer


@dataclass(frozen=True, kw_only=True)
class Fighter(BaseFighter[Condition]):
    strength: int = 0
    weapon: int = 0
    endurance: int = 0
    dexterity: int = 0
    speed: int = 0
    grade: float | None = None
    boosts: tuple[Boost, ...] = ()

    CONDITIONS: ClassVar = get_args(Condition)

    def __post_init__(self) -> None:
        super().__post_init__()
        bounds.check_numbers(self, *STATS)
        with at("boosts"):
            for boost in self.boosts:
                expect(boost, Boost)
                bounds.one_of(boost.stat, BOOSTABLE)
        if self.grade is not None:
            with at("grade"):
                bounds.decimal(self.grade, MAX_GRADE)

    @property
    def in_play(self) -> bool:
        return not self.gone and "ko" not in self.conditions

    def dispelled(self) -> Self:
        return evolve(self, boosts=())

    def boost(self, stat: Stat) -> int:
        """What the running spells add to `stat`."""
        bounds.one_of(stat, STATS)
        return sum(boost.amount for boost in self.boosts if boost.stat == stat)


@dataclass(frozen=True)
class Action:
    """For a `boost`, `target` is the opponent and `recipient` defaults to the caster."""

    kind: ActionKind
    target: int | None = None
    _: KW_ONLY
    damage: int = 0
    stat: Boostable = "strength"
    amount: int = 0
    recipient: int | None = None

    def __post_init__(self) -> None:
        with at("action"):
            bounds.one_of(self.kind, ACTIONS)
        with at("stat"):
            bounds.one_of(self.stat, BOOSTABLE)
        bounds.check_numbers(self, "damage", "amount")
        check_fields(self, "target", "recipient")
