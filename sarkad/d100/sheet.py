"""A Sarkad fighter and their equipment."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, Self, get_args

from sarkad.core import bounds
from sarkad.core.arguments import check_fields
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at, unknown
from sarkad.core.fight import BaseFighter, swapped
from sarkad.core.frozen import evolve
from sarkad.core.house_rows import read_key
from sarkad.core.order import Timer
from sarkad.core.rows import CONDITION_TYPES

STATS = ("attack", "defence", "dexterity", "speed", "physique", "courage", "magic_defence")
Piece = Literal["head", "body", "arms", "legs"]
Slot = Literal["weapon", "shield", Piece]
PIECES: tuple[Piece, ...] = get_args(Piece)
SLOTS: tuple[Slot, ...] = get_args(Slot)
_HELD = (*SLOTS, "projectile")
DRAWN = ("weapon", "projectile")
WeaponKind = Literal["weapon", "sword", "object"]
WEAPON_KINDS: tuple[WeaponKind, ...] = get_args(WeaponKind)


Condition = Literal[
    "adrenaline", "bound", "coma", "dead", "disarmed", "grounded", "risen", "stance", "unconscious"
]


def _conditions(column: str, value: object = True) -> frozenset[str]:
    return frozenset(key for key, row in CONDITION_TYPES.items() if getattr(row, column) == value)


DOWN, TRAPPED, EMPTY_HANDED, LASTING = map(
    _conditions, ("down", "trapped", "drops_weapon", "outlasts_fall")
)
UNTIL_PICK_UP, UNTIL_OWN_TURN = (_conditions("ends", when) for when in ("pick-up", "own-turn"))
# Each running timer, after its condition.
Timers = tuple[tuple[str, Timer], ...]


def check_inflicts(owner: Any) -> None:
    """Whether the rules have that condition is known only in a fight."""
    if owner.inflicts != "":
        with at("inflicts"):
            object.__setattr__(owner, "inflicts", read_key(owner.inflicts))


def check_spell(owner: Any) -> None:
    """The figures of a spell, on a sheet or in an action (H5)."""
    bounds.check_numbers(owner, "damage", "heal", "energy")
    check_inflicts(owner)
    if owner.damage and owner.heal:
        raise MalformedError(Message("a spell has either damage or healing."))


@dataclass(frozen=True, kw_only=True)
class Item:
    """A shield or a piece of armour. With no durability it is not tracked (S23).

    `max_durability` is what a repair gives back. It is None while the item is as good as new.
    """

    defence: int = 0
    durability: int | None = None
    max_durability: int | None = None

    def __post_init__(self) -> None:
        bounds.check_numbers(self, "defence", "durability", "max_durability")
        if self.durability is None or self.durability >= (self.max_durability or 0):
            object.__setattr__(self, "max_durability", None)


@dataclass(frozen=True, kw_only=True)
class Weapon(Item):
    """It shoots if it has a range."""

    attack: int = 0
    kind: WeaponKind = "weapon"
    range: int | None = None
    name: str = ""
    inflicts: str = ""

    def __post_init__(self) -> None:
        bounds.check_names(self, "name")
        check_inflicts(self)
        super().__post_init__()
        bounds.check_numbers(self, "attack", "range")
        with at("kind"):
            bounds.one_of(self.kind, WEAPON_KINDS)


@dataclass(frozen=True, kw_only=True)
class Projectile:
    """An arrow, or something to throw if it has a range."""

    attack: int = 0
    range: int | None = None
    name: str = ""
    inflicts: str = ""

    def __post_init__(self) -> None:
        bounds.check_names(self, "name")
        check_inflicts(self)
        bounds.check_numbers(self, "attack", "range")


@dataclass(frozen=True)
class Spell:
    name: str
    damage: int = 0
    _: KW_ONLY
    heal: int = 0
    energy: int = 0
    inflicts: str = ""

    def __post_init__(self) -> None:
        with at("name"):
            bounds.name(self.name)
        check_spell(self)


@dataclass(frozen=True, kw_only=True)
class Armour:
    head: Item | None = None
    body: Item | None = None
    arms: Item | None = None
    legs: Item | None = None

    def __post_init__(self) -> None:
        check_fields(self, *PIECES)

    @property
    def unbroken(self) -> list[Item]:
        pieces = (self.head, self.body, self.arms, self.legs)
        return [piece for piece in pieces if piece is not None and piece.durability != 0]

    @property
    def total(self) -> int:
        return sum([piece.defence for piece in self.unbroken])


@dataclass(frozen=True, kw_only=True)
class Fighter(BaseFighter[str]):
    """A sheet, then what a fight has done to it. `weapon` and `projectile` are those in hand.

    A house condition is among `conditions` for as long as it has a timer.
    """

    energy: int = 0
    max_energy: int = bounds.UNSET
    attack: int = 0
    defence: int = 0
    dexterity: int = 0
    speed: int = 0
    physique: int = 0
    courage: int = 0
    magic_defence: int = 0
    weapon: Weapon | None = None
    projectile: Projectile | None = None
    shield: Item | None = None
    armour: Armour = Armour()
    spare_weapons: tuple[Weapon, ...] = ()
    spare_projectiles: tuple[Projectile, ...] = ()
    spells: tuple[Spell, ...] = ()
    extra: bool = False

    stance: int = 0
    survived: bool | None = None  # None until the survival test is taken
    ambushing: bool = False
    timers: Timers = ()

    CONDITIONS: ClassVar = tuple(CONDITION_TYPES)
    DRAWN: ClassVar = DRAWN

    def __post_init__(self) -> None:
        super().__post_init__()
        bounds.check_numbers(self, "energy", "stance", *STATS)
        bounds.check_gauge(self, "energy")
        check_fields(self, "weapon", "projectile", "shield", "armour", "survived", "ambushing")
        check_fields(self, "extra")
        self._check_owned("spare_weapons", "spare_projectiles", "spells")
        if self.timers:
            # One left behind would go on draining them, unseen.
            running = {key: timer for key, timer in self.timers if key in self.conditions}
            object.__setattr__(self, "timers", tuple(running.items()))

    @property
    def _known(self) -> Collection[str]:
        return (*self.CONDITIONS, *dict(self.timers)) if self.timers else self.CONDITIONS

    def given(self, condition: str, timer: Timer | None) -> Self:
        """With `condition` until `timer` runs out. One that they already have starts again."""
        others = [each for each in self.timers if each[0] != condition]
        timers = tuple(sorted([*others, (condition, timer)] if timer else others))
        return evolve(self, conditions=self.conditions | {condition}, timers=timers)

    def keeping(self, conditions: frozenset[str]) -> Self:
        """With these conditions alone: the others' timers and the stance's bonus go with them."""
        return evolve(
            self,
            conditions=conditions,
            timers=self.timers and tuple([each for each in self.timers if each[0] in conditions]),
            stance=self.stance if "stance" in conditions else 0,
        )

    def without(self, *conditions: str) -> Self:
        return self.keeping(super().without(*conditions).conditions)

    @property
    def is_down(self) -> bool:
        return not DOWN.isdisjoint(self.conditions)

    @property
    def is_trapped(self) -> bool:
        return not TRAPPED.isdisjoint(self.conditions)

    @property
    def is_standing(self) -> bool:
        return not self.gone and DOWN.isdisjoint(self.conditions)

    @property
    def can_take_survival_test(self) -> bool:
        return self.survived is None and "coma" in self.conditions and not self.extra

    @property
    def in_play(self) -> bool:
        return not self.gone and (DOWN.isdisjoint(self.conditions) or self.can_take_survival_test)

    @property
    def weapon_in_hand(self) -> Weapon | None:
        weapon = self.weapon
        if weapon is None or weapon.durability == 0 or EMPTY_HANDED & self.conditions:
            return None
        return weapon

    @property
    def gauges(self) -> dict[str, tuple[int, int]]:
        return {**super().gauges, "energy": (self.energy, self.max_energy)}

    @property
    def durability(self) -> dict[str, int]:
        items = {slot: self.item(slot) for slot in SLOTS}
        return {s: i.durability for s, i in items.items() if i and i.durability is not None}

    def held(self, slot: str) -> Weapon | Projectile | None:
        return self.weapon if bounds.one_of(slot, self.DRAWN) == "weapon" else self.projectile

    def drawing(self, slot: str, place: int) -> Self:
        """With that spare weapon or projectile in hand. What was in hand takes its place."""
        spares = self.spares(slot)
        drawn, left = swapped(self.held(slot), spares, place)
        changes: dict[str, Any] = {slot: drawn, f"spare_{slot}s": left}
        return evolve(self, **changes)

    def item(self, slot: Slot) -> Item | None:
        if slot not in _HELD:
            raise unknown(slot, SLOTS)
        item: Item | None = getattr(self.armour if slot in PIECES else self, slot)
        return item

    def unbroken(self, slot: Slot) -> Item | None:
        """The item in `slot`, unless it is broken: then it counts as absent (S23)."""
        item = self.item(slot)
        return None if item is None or item.durability == 0 else item

    def with_item(self, slot: Slot, item: Item | None) -> Self:
        if slot in PIECES:
            return evolve(self, armour=evolve(self.armour, **{slot: item}))
        held: dict[str, Any] = {bounds.one_of(slot, _HELD): item}
        return evolve(self, **held)
