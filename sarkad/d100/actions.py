"""What a Sarkad fighter can do on a turn."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, Self, get_args

from sarkad.core import bounds
from sarkad.core.actions import BaseAction
from sarkad.core.arguments import check_fields
from sarkad.core.errors import at, unknown
from sarkad.core.frozen import evolve
from sarkad.core.numbers import original
from sarkad.d100.sheet import Condition, Fighter, Piece

THRESHOLD = original("attack_threshold")


class AttackType(NamedTuple):
    """One line of the attack table.

    `roll` and `damage` name terms of `attacks.TERMS`, `needs` is a key of `legality.EQUIPMENT` and
    `cost` one of `outcome.COSTS`. One that is not `aimed` always `strikes` one piece, or none.
    Its numbers are the originals: read them through `Numbers.of`. `share` replaces its term's own.
    """

    rule: str
    roll: tuple[str, ...]
    damage: tuple[str, ...]
    threshold: int | None = THRESHOLD
    aimed: bool = True
    per_metre: int = 0
    limb_penalty: int = 0
    needs: str | None = None
    cost: str | None = None
    strikes: Piece | None = None
    bare_handed: bool = False
    share: int | None = None

    @property
    def ranged(self) -> bool:
        return self.per_metre > 0


AttackKind = Literal["natural", "armed", "shot", "throw", "spell", "sudden-death", "knock-down"]
ActionKind = Literal[AttackKind, "stance", "pick-up", "survive", "pass", "courage"]
ATTACKS: dict[ActionKind, AttackType] = {
    "natural": AttackType("S7", ("attack", "unarmoured"), ("half-attack",), bare_handed=True),
    "armed": AttackType(
        "S8", ("attack", "weapon-attack"), ("weapon-attack", "quarter-attack"), needs="weapon"
    ),
    "shot": AttackType(
        "S9",
        ("dexterity", "too-far", "limb"),
        ("weapon-attack", "projectile-attack", "quarter-attack"),
        per_metre=original("shot_per_metre"),
        limb_penalty=original("shot_at_limb"),
        needs="bow",
        share=original("shot_share"),
    ),
    "throw": AttackType(
        "S10",
        ("physique", "too-far", "limb"),
        ("projectile-attack", "half-attack"),
        per_metre=original("throw_per_metre"),
        limb_penalty=original("throw_at_limb"),
        needs="missile",
        share=original("throw_share"),
    ),
    "spell": AttackType("S11", (), ("spell-damage",), threshold=None, aimed=False),
    "sudden-death": AttackType(
        "S12",
        ("dexterity", "total-armour"),
        ("sixfold",),
        threshold=original("sudden_death_threshold"),
        aimed=False,
        cost="sudden-death",
        strikes="head",
    ),
    "knock-down": AttackType(
        "S13", ("physique", "target-physique"), (), aimed=False, cost="knock-down"
    ),
}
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
MODIFIABLE = ("attack", "defence", "adrenaline", "own_adrenaline", "survival", "courage")
_OWN_DIE = {"survive": "survival", "courage": "courage"}


@dataclass(frozen=True)
class Action(BaseAction):
    """A turn's choices, the defender's included.

    `force_wound=None` asks, by raising `AnswerNeeded`, if a forced wound is offered.
    `modifiers` holds the arbiter's additions, by the name of the die.
    `spell` is a spell's name. With no `damage` given, it is that of the caster's sheet.
    A choice that this kind of action would ignore is refused.
    """

    kind: ActionKind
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

    def _check(self) -> None:
        for place, value, choices in (
            ("action", self.kind, ACTIONS),
            ("location", self.location, LOCATIONS),
            ("defence", self.defence, DEFENCES),
            ("block_with", self.block_with or "weapon", BLOCKING_ITEMS),
        ):
            with at(place):
                bounds.one_of(value, choices)
        bounds.check_numbers(self, "distance", "damage")
        bounds.check_names(self, "spell")
        check_fields(self, "target", "from_behind", "force_wound", "side")
        for roll, modifier in self.modifiers.items():
            with at("modifiers"):
                bounds.one_of(roll, MODIFIABLE)
                with at(roll):
                    bounds.whole(modifier, -bounds.MAX_NUMBER)

    def _unread(self) -> dict[str, Any]:
        """An attack's location and defence are never ignored: the rules refuse a wrong one."""
        attack = ATTACKS.get(self.kind)
        unread: dict[str, Any] = {}
        if not attack:
            unread |= {"target": None, "location": "body", "defence": "none", "from_behind": False}
        if not (attack and self.defence_type.with_item):
            unread["block_with"] = None
        if not (attack and attack.ranged):
            unread["distance"] = 0
        if not (attack and "spell-damage" in attack.damage):
            unread |= {"damage": 0, "spell": ""}
        if self.force_wound and not (attack and self.struck):
            unread["force_wound"] = False
        if self.kind != "courage":
            unread["side"] = None
        if self.modifiers:
            given = self.modifiers.items()
            unread["modifiers"] = {die: n for die, n in given if not n or self._may_roll(die)}
        return unread

    def _may_roll(self, die: str) -> bool:
        if not (attack := ATTACKS.get(self.kind)):
            return die == _OWN_DIE.get(self.kind)
        return die not in _OWN_DIE.values() and bool(attack.roll or "adrenaline" in die)

    def cast_by(self, caster: Fighter) -> Self:
        known = (each for each in caster.spells if each.name == self.spell)
        if self.kind != "spell" or self.damage or not (spell := next(known, None)):
            return self
        return evolve(self, damage=spell.damage)

    @property
    def attack_type(self) -> AttackType:
        if self.kind not in ATTACKS:
            raise unknown(self.kind, ATTACKS)
        return ATTACKS[self.kind]

    @property
    def struck(self) -> Location | None:
        """The location hit: sudden death has the head, spells and knock-downs have none."""
        attack = self.attack_type
        return self.location if attack.aimed else attack.strikes

    @property
    def piece(self) -> Piece | None:
        """The armour that the blow meets."""
        attack = self.attack_type
        return self.location_type.piece if attack.aimed else attack.strikes

    @property
    def aim(self) -> Location | None:
        """The location whose floor and effect apply. An attack that is not aimed has neither."""
        return self.location if self.attack_type.aimed else None

    @property
    def effect(self) -> Condition | None:
        """The condition that this attack can inflict."""
        if self.kind == "knock-down":
            return "grounded"
        return self.location_type.effect if self.aim else None

    @property
    def location_type(self) -> LocationType:
        return LOCATION_TYPES[self.location]

    @property
    def defence_type(self) -> DefenceType:
        return DEFENCE_TYPES[self.defence]
