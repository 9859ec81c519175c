"""Sarkad's attacks and conditions, as the rows of two tables. House rules add rows to both."""

from typing import Literal, NamedTuple

from sarkad.core.numbers import original
from sarkad.core.order import Timer

THRESHOLD = original("attack_threshold")


class AttackType(NamedTuple):
    """One line of the attack table.

    `roll` and `damage` name terms of `attacks.TERMS`, `needs` is a key of `legality.EQUIPMENT` and
    `cost` one of `outcome.COSTS`. One that is not `aimed` always `strikes` one piece, or none.
    Its numbers are the originals: read them through `Numbers.of`. `share` replaces its term's own.

    It `inflicts` its own condition, and that of the item that it is made `with_item`. Two switches
    may bear on it: one keeps its roll against a trapped target, and one gives it its screen.
    What it adds and the `energy` that it costs are terms named after its `source`.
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
    strikes: Literal["head"] | None = None
    bare_handed: bool = False
    share: int | None = None
    inflicts: str = ""
    with_item: Literal["weapon", "projectile"] | None = None
    trapped_switch: str = ""
    screen_switch: str = ""
    source: str = ""
    adds_to_roll: int = 0
    adds_to_damage: int = 0
    energy: int = 0
    heal: int = 0

    @property
    def ranged(self) -> bool:
        return self.per_metre > 0

    @property
    def is_blow(self) -> bool:
        """What is not a blow meets no screen: any defence stops it, or else it takes effect."""
        return bool(self.damage)

    @property
    def is_spell(self) -> bool:
        """A spell needs no roll, and meets no defence action."""
        return self.threshold is None


ATTACKS: dict[str, AttackType] = {
    "natural": AttackType("S7", ("attack", "unarmoured"), ("half-attack",), bare_handed=True),
    "armed": AttackType(
        "S8",
        ("attack", "weapon-attack"),
        ("weapon-attack", "quarter-attack"),
        needs="weapon",
        with_item="weapon",
    ),
    "shot": AttackType(
        "S9",
        ("dexterity", "too-far", "limb"),
        ("weapon-attack", "projectile-attack", "quarter-attack"),
        per_metre=original("shot_per_metre"),
        limb_penalty=original("shot_at_limb"),
        needs="bow",
        share=original("shot_share"),
        with_item="projectile",
    ),
    "throw": AttackType(
        "S10",
        ("physique", "too-far", "limb"),
        ("projectile-attack", "half-attack"),
        per_metre=original("throw_per_metre"),
        limb_penalty=original("throw_at_limb"),
        needs="missile",
        share=original("throw_share"),
        with_item="projectile",
    ),
    "spell": AttackType("S11", (), ("spell-damage",), threshold=None, aimed=False, source="spell"),
    "sudden-death": AttackType(
        "S12",
        ("dexterity", "total-armour"),
        ("sixfold",),
        threshold=original("sudden_death_threshold"),
        aimed=False,
        cost="sudden-death",
        strikes="head",
        with_item="weapon",
        trapped_switch="trapped_sudden_death",
        screen_switch="sudden_death_screen",
    ),
    "knock-down": AttackType(
        "S13",
        ("physique", "target-physique"),
        (),
        aimed=False,
        cost="knock-down",
        inflicts="grounded",
        source="knock-down",
    ),
}
# The actions that are aimed at nobody.
UNTARGETED = ("stance", "pick-up", "survive", "pass", "courage")


class ConditionType(NamedTuple):
    """One line of the condition table.

    It leaves its bearer the `only` action, if it names one. It `ends` when they pick up their
    weapon, when their own turn opens, or after `turns` more of its striker's or its bearer's turns,
    and cites `rulings` then. Each of its bearer's turns takes `health`, and it adds to their rolls.
    """

    rule: str
    down: bool = False
    trapped: bool = False
    only: Literal["pass", "pick-up"] | None = None
    drops_weapon: bool = False
    outlasts_fall: bool = False
    ends: Literal["pick-up", "own-turn", "striker-turns", "bearer-turns"] | None = None
    rulings: tuple[str, ...] = ()
    turns: int = 0
    health: int = 0
    attack_roll: int = 0
    defence_roll: int = 0

    def timer(self, striker: int, bearer: int) -> Timer | None:
        """Its timer when it is given during `striker`'s turn, which does not count."""
        if not self.turns:
            return None
        owner = striker if self.ends == "striker-turns" else bearer
        return Timer.following(owner, self.turns) if owner == striker else Timer(owner, self.turns)


CONDITION_TYPES: dict[str, ConditionType] = {
    "adrenaline": ConditionType("S6"),
    "bound": ConditionType("S4", trapped=True, only="pass", outlasts_fall=True),
    "coma": ConditionType("S6", down=True),
    "dead": ConditionType("S6", down=True),
    "disarmed": ConditionType(
        "S15", trapped=True, only="pick-up", drops_weapon=True, ends="pick-up"
    ),
    "grounded": ConditionType(
        "S16", trapped=True, ends="striker-turns", rulings=("limb-effect",), turns=1
    ),
    "risen": ConditionType("S6"),
    "stance": ConditionType("S14", ends="own-turn", rulings=("stance",)),
    "unconscious": ConditionType("S6", down=True),
}
# The original conditions that a blow or a spell can be made to give (H4).
INFLICTABLE = ("grounded", "disarmed")
