"""What a Sarkad fighter can do on a turn."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, Self, get_args

from sarkad.core import bounds
from sarkad.core.actions import BaseAction
from sarkad.core.arguments import check_fields
from sarkad.core.errors import at
from sarkad.core.frozen import evolve
from sarkad.core.house_rows import read_key
from sarkad.core.numbers import original
from sarkad.core.rows import ATTACKS, UNTARGETED, AttackType
from sarkad.core.rulings import Rulings
from sarkad.d100.sheet import Condition, Fighter, Piece, check_spell

AttackKind = Literal["natural", "armed", "shot", "throw", "spell", "sudden-death", "knock-down"]
ActionKind = Literal[AttackKind, "stance", "pick-up", "survive", "pass", "courage"]
ACTIONS: tuple[ActionKind, ...] = get_args(ActionKind)


class LocationType(NamedTuple):
    """One line of the location table: what comes of aiming there.

    The floor is `floor` points of health, or that percentage if `percent`. A `limb` takes the
    attack's limb penalty, and `cost` is a key of `outcome.COSTS`.
    """

    piece: Piece
    rule: str = ""
    floor: int = 0
    percent: bool = False
    effect: Condition | None = None
    limb: bool = False
    cost: str | None = None
    aimed: bool = True


Location = Literal["head", "body", "arms", "legs"]
LOCATION_TYPES: dict[Location, LocationType] = {
    "head": LocationType("head", aimed=False),
    "body": LocationType("body"),
    "arms": LocationType(
        "arms",
        "S15",
        original("arm_floor_share"),
        percent=True,
        effect="disarmed",
        limb=True,
        cost="aimed-at-limb",
    ),
    "legs": LocationType(
        "legs", "S16", original("leg_floor"), effect="grounded", limb=True, cost="aimed-at-limb"
    ),
}
LOCATIONS = tuple(key for key, row in LOCATION_TYPES.items() if row.aimed)


BlockingItem = Literal["weapon", "shield"]


class DefenceType(NamedTuple):
    """One line of the defence table. `roll` names terms of `defences.TERMS`.

    It is open to a trapped fighter only `when_trapped`, and against a shot or a throw only with
    the item `at_range`. One whose `screen` is an item needs that item, and wears it.
    """

    rule: str
    roll: tuple[str, ...]
    screen: Literal["piece", "item", "total-armour"] = "piece"
    passing: Literal["stops", "stops-unless-object", "endures"] = "stops"
    when_trapped: bool = False
    at_range: BlockingItem | None = None
    rulings: tuple[str, ...] = ()

    @property
    def with_item(self) -> bool:
        return self.screen == "item"


Defence = Literal["none", "dodge", "block", "endure"]
DEFENCE_TYPES: dict[Defence, DefenceType] = {
    "none": DefenceType("", (), when_trapped=True),
    "dodge": DefenceType("S17", ("agility", "total-armour"), rulings=("dodge",)),
    "block": DefenceType(
        "S18",
        ("courage", "item"),
        "item",
        "stops-unless-object",
        at_range="shield",
        rulings=("block",),
    ),
    "endure": DefenceType("S19", ("physique",), "total-armour", "endures", when_trapped=True),
}
DEFENCES = tuple(DEFENCE_TYPES)
BLOCKING_ITEMS: tuple[BlockingItem, ...] = get_args(BlockingItem)
MODIFIABLE = ("attack", "defence", "damage", "adrenaline", "own_adrenaline", "survival", "courage")
_OWN_DIE = {"survive": "survival", "courage": "courage"}
_UNAIMED = {kind: row.strikes for kind, row in ATTACKS.items() if not row.aimed}
# A house attack's row is not known without the rules, so it may read all that a throw reads.
_ANY_AIMED = ATTACKS["throw"]
SPELL_FIGURES = {"damage": 0, "heal": 0, "energy": 0, "inflicts": ""}


@dataclass(frozen=True)
class Action(BaseAction):
    """A turn's choices, the defender's included.

    `kind` is one of `ACTIONS`, or the key of a house attack, which the fight then has to know.
    `force_wound=None` asks, by raising `AnswerNeeded`, if a forced wound is offered.
    `modifiers` holds the arbiter's additions, by the name of the die, or to the `damage`.
    `spell` is a spell's name. Those of its figures that are not given come from the caster's sheet.
    A choice that this kind of action would ignore is refused.
    """

    kind: str
    target: int | None = None
    _: KW_ONLY
    location: Location = "body"
    defence: Defence = "none"
    block_with: BlockingItem | None = None
    distance: int = 0
    from_behind: bool = False
    damage: int = 0
    force_wound: bool | None = False
    side: str | None = None
    modifiers: Mapping[str, int] = field(default_factory=dict, hash=False)
    spell: str = ""
    heal: int = 0
    energy: int = 0
    inflicts: str = ""

    def _check(self) -> None:
        if self.kind not in ACTIONS:
            with at("action"):
                read_key(self.kind)
        for place, value, choices in (
            ("location", self.location, LOCATIONS),
            ("defence", self.defence, DEFENCES),
            ("block_with", self.block_with or "weapon", BLOCKING_ITEMS),
        ):
            with at(place):
                bounds.one_of(value, choices)
        bounds.check_numbers(self, "distance")
        check_spell(self)
        bounds.check_names(self, "spell")
        check_fields(self, "target", "from_behind", "force_wound", "side")
        for roll, modifier in self.modifiers.items():
            with at("modifiers"):
                bounds.one_of(roll, MODIFIABLE)
                with at(roll):
                    bounds.whole(modifier, -bounds.MAX_NUMBER)

    def _unread(self) -> dict[str, Any]:
        """An attack's location and defence are never ignored: the rules refuse a wrong one."""
        attack = self._shape
        unread: dict[str, Any] = {}
        if not attack:
            unread |= {"target": None, "location": "body", "defence": "none", "from_behind": False}
        if not (attack and self.defence_type.with_item):
            unread["block_with"] = None
        if not (attack and attack.ranged):
            unread["distance"] = 0
        if not (attack and attack.is_spell):
            unread |= {**SPELL_FIGURES, "spell": ""}
        if self.force_wound and not (attack and self.struck):
            unread["force_wound"] = False
        if self.kind != "courage":
            unread["side"] = None
        if self.modifiers:
            given = self.modifiers.items()
            unread["modifiers"] = {die: n for die, n in given if not n or self._may_modify(die)}
        return unread

    @property
    def _shape(self) -> AttackType | None:
        return ATTACKS.get(self.kind, _ANY_AIMED) if self.is_attack else None

    def _may_modify(self, die: str) -> bool:
        if not (attack := self._shape):
            # Any other turn may end in a test, if a condition takes the last of their health.
            return die == _OWN_DIE.get(self.kind, "own_adrenaline")
        if die == "damage":
            return attack.is_blow
        return die not in _OWN_DIE.values() and bool(attack.roll or "adrenaline" in die)

    def cast_by(self, caster: Fighter) -> Self:
        known = (each for each in caster.spells if each.name == self.spell)
        if not (self.spell and (spell := next(known, None))):
            return self
        cast = evolve(self, **{key: vars(self)[key] or vars(spell)[key] for key in SPELL_FIGURES})
        check_spell(cast)
        return cast

    def attack_type(self, rulings: Rulings) -> AttackType:
        """Its row. A spell's is made from its figures, so `cast_by` comes first (H5)."""
        row = rulings.attack(self.kind)
        if not (self.heal or self.energy or self.inflicts):
            return row
        terms = row.damage if self.damage else ()
        return row._replace(
            damage=terms, heal=self.heal, energy=self.energy, inflicts=self.inflicts
        )

    @property
    def is_attack(self) -> bool:
        """Whether it has a target. A spell is an attack, even one that heals."""
        return self.kind not in UNTARGETED

    @property
    def aim(self) -> Location | None:
        """The location whose floor and effect apply. An attack that is not aimed has neither."""
        return None if self.kind in _UNAIMED else self.location

    @property
    def struck(self) -> Location | None:
        """The location hit: sudden death has the head, spells and knock-downs have none."""
        return _UNAIMED.get(self.kind, self.location)

    @property
    def piece(self) -> Piece | None:
        """The armour that the blow meets."""
        return LOCATION_TYPES[struck].piece if (struck := self.struck) else None

    @property
    def location_type(self) -> LocationType:
        return LOCATION_TYPES[self.location]

    @property
    def defence_type(self) -> DefenceType:
        return DEFENCE_TYPES[self.defence]
