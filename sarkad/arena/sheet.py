"""An Arena fighter, and what they can do on a turn."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self, get_args

from sarkad.core import bounds
from sarkad.core.actions import BaseAction
from sarkad.core.arguments import check_fields, expect
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fight import BaseFighter, swapped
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
SAVINGS = ("experience", "copper")
TARGETED: tuple[ActionKind, ...] = ("attack", "spell", "boost")


class Boost(NamedTuple):
    stat: Boostable
    amount: int
    timer: Timer


@dataclass(frozen=True)
class Weapon:
    name: str = ""
    strength: int = 0

    def __post_init__(self) -> None:
        bounds.check_names(self, "name")
        bounds.check_numbers(self, "strength")


def _check_healing(spell: "Spell | Action") -> None:
    if spell.heal and (spell.damage or spell.amount):
        raise MalformedError(Message("a spell that heals does nothing else."))


@dataclass(frozen=True)
class Spell:
    """It deals `damage`, gives back `heal` (H5), or else raises `stat` by `amount`."""

    name: str
    damage: int = 0
    stat: Boostable | None = None
    amount: int = 0
    heal: int = 0

    def __post_init__(self) -> None:
        with at("name"):
            bounds.name(self.name)
        bounds.check_numbers(self, "damage", "amount", "heal")
        _check_healing(self)
        if self.stat is not None:
            with at("stat"):
                bounds.one_of(self.stat, BOOSTABLE)
        if self.damage or self.heal if self.stat else self.amount:
            raise MalformedError(Message("a spell has either damage, or a stat and an amount."))

    @property
    def kind(self) -> ActionKind:
        """The action that casts it."""
        return "boost" if self.stat else "spell"


@dataclass(frozen=True, kw_only=True)
class Fighter(BaseFighter[Condition]):
    """`weapon` is the strength of the one in hand."""

    strength: int = 0
    weapon: int = 0
    endurance: int = 0
    dexterity: int = 0
    speed: int = 0
    grade: float | None = None
    boosts: tuple[Boost, ...] = ()
    weapon_name: str = ""
    spare_weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    experience: int = 0
    copper: int = 0

    CONDITIONS: ClassVar = get_args(Condition)
    DRAWN: ClassVar = ("weapon",)

    def __post_init__(self) -> None:
        super().__post_init__()
        bounds.check_numbers(self, *STATS)
        bounds.check_names(self, "weapon_name")
        self._check_owned("spare_weapons", "spells")
        for key in SAVINGS:
            with at(key):
                bounds.whole(getattr(self, key), 0, bounds.MAX_SAVINGS)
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

    def held(self, slot: str) -> Weapon | None:
        bounds.one_of(slot, self.DRAWN)
        return Weapon(self.weapon_name, self.weapon) if self.weapon or self.weapon_name else None

    def drawing(self, slot: str, place: int) -> Self:
        """With that spare weapon in hand. What was in hand takes its place."""
        drawn, left = swapped(self.held(slot), self.spare_weapons, place)
        return evolve(self, weapon=drawn.strength, weapon_name=drawn.name, spare_weapons=left)

    def boost(self, stat: Stat) -> int:
        """What the running spells add to `stat`."""
        bounds.one_of(stat, STATS)
        return sum(boost.amount for boost in self.boosts if boost.stat == stat)


@dataclass(frozen=True)
class Action(BaseAction):
    """For a `boost`, `target` is the opponent and `recipient` defaults to the caster.

    `spell` is a spell's name. With no numbers given, they are those of the caster's sheet.
    A choice that this kind of action would ignore is refused.
    """

    kind: ActionKind
    target: int | None = None
    _: KW_ONLY
    damage: int = 0
    stat: Boostable = "strength"
    amount: int = 0
    recipient: int | None = None
    spell: str = ""
    heal: int = 0

    def _check(self) -> None:
        with at("action"):
            bounds.one_of(self.kind, ACTIONS)
        with at("stat"):
            bounds.one_of(self.stat, BOOSTABLE)
        bounds.check_numbers(self, "damage", "amount", "heal")
        _check_healing(self)
        bounds.check_names(self, "spell")
        check_fields(self, "target", "recipient")

    def _unread(self) -> dict[str, Any]:
        unread: dict[str, Any] = {}
        if self.kind not in TARGETED:
            unread["target"] = None
        if self.kind != "spell":
            unread |= {"damage": 0, "heal": 0}
        if self.kind != "boost":
            unread |= {"stat": Action.stat, "amount": 0, "recipient": None}
        if self.kind not in ("spell", "boost"):
            unread["spell"] = ""
        return unread

    def cast_by(self, caster: Fighter) -> Self:
        known = (
            each for each in caster.spells if (each.name, each.kind) == (self.spell, self.kind)
        )
        if self.damage or self.amount or self.heal or not (spell := next(known, None)):
            return self
        stat = spell.stat or self.stat
        return evolve(self, damage=spell.damage, heal=spell.heal, stat=stat, amount=spell.amount)
