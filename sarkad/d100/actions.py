"""What a Sarkad fighter can do on a turn."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.arguments import check_fields
from sarkad.core.errors import at, unknown

THRESHOLD = 50


class AttackType(NamedTuple):
    """One line of the attack table.

    `roll` and `damage` name terms of `attacks.TERMS`, `needs` is a key of `legality.EQUIPMENT` and
    `cost` one of `outcome.COSTS`. One that is not `aimed` always `strikes` one place, or none.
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
    strikes: str | None = None
    bare_handed: bool = False

    @property
    def ranged(self) -> bool:
        return self.per_metre > 0


ATTACKS = {
    "natural": AttackType("S7", ("attack", "unarmoured"), ("half-attack",), bare_handed=True),
    "armed": AttackType(
        "S8", ("attack", "weapon-attack"), ("weapon-attack", "quarter-attack"), needs="weapon"
    ),
    "shot": AttackType(
        "S9",
        ("dexterity", "too-far", "limb"),
        ("weapon-attack", "projectile-attack", "quarter-attack"),
        per_metre=1,
        limb_penalty=20,
        needs="bow",
    ),
    "throw": AttackType(
        "S10",
        ("physique", "too-far", "limb"),
        ("projectile-attack", "half-attack"),
        per_metre=10,
        limb_penalty=25,
        needs="missile",
    ),
    "spell": AttackType("S11", (), ("spell-damage",), threshold=None, aimed=False),
    "sudden-death": AttackType(
        "S12",
        ("dexterity", "total-armour"),
        ("sixfold",),
        threshold=75,
        aimed=False,
        cost="sudden-death",
        strikes="head",
    ),
    "knock-down": AttackType(
        "S13", ("physique", "target-physique"), (), aimed=False, cost="knock-down"
    ),
}
ACTIONS = (*ATTACKS, "stance", "pick-up", "survive", "pass", "courage")
LOCATIONS = ("body", "arms", "legs")
LIMBS = ("arms", "legs")
DEFENCES = ("none", "dodge", "block", "endure")
BLOCKING_ITEMS = ("weapon", "shield")
MODIFIABLE = ("attack", "defence", "adrenaline", "own_adrenaline", "survival", "courage")


@dataclass(frozen=True)
class Action:
    """A turn's choices, the defender's included.

    `force_wound=None` asks, by raising `AnswerNeeded`, if a forced wound is offered.
    `modifiers` holds the arbiter's additions, by the name of the die.
    """

    kind: str
    target: int | None = None
    _: KW_ONLY
    location: str = "body"
    defence: str = "none"
    block_with: str | None = None
    distance: int = 0
    from_behind: bool = False
    damage: int = 0
    force_wound: bool | None = False
    side: str | None = None
    modifiers: Mapping[str, int] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for place, value, choices in (
            ("action", self.kind, ACTIONS),
            ("location", self.location, LOCATIONS),
            ("defence", self.defence, DEFENCES),
            ("block_with", self.block_with or "weapon", BLOCKING_ITEMS),
        ):
            with at(place):
                bounds.one_of(value, choices)
        bounds.check_numbers(self, "distance", "damage")
        check_fields(self, "target", "from_behind", "force_wound", "side")
        for roll, modifier in self.modifiers.items():
            with at("modifiers"):
                bounds.one_of(roll, MODIFIABLE)
                with at(roll):
                    bounds.whole(modifier, -bounds.MAX_NUMBER)

    @property
    def attack_type(self) -> AttackType:
        if self.kind not in ATTACKS:
            raise unknown(self.kind, ATTACKS)
        return ATTACKS[self.kind]

    @property
    def struck(self) -> str | None:
        """The location hit: sudden death has the head, spells and knock-downs have none."""
        attack = self.attack_type
        return self.location if attack.aimed else attack.strikes
