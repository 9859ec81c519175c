"""What the rules forbid, and why. The engine refuses with this and the widgets grey out with it."""

from collections.abc import Callable
from typing import NamedTuple

from sarkad.core.frozen import evolve
from sarkad.core.rows import CONDITION_TYPES, UNTARGETED
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Refusal
from sarkad.d100.actions import (
    BLOCKING_ITEMS,
    DEFENCE_TYPES,
    Action,
    BlockingItem,
)
from sarkad.d100.defences import blocking_slot
from sarkad.d100.reads import Reads
from sarkad.d100.sheet import Fighter, Item, Weapon


class Need(NamedTuple):
    """Equipment that an attack needs: whether a fighter has it, and the columns that tell."""

    met: Callable[[Fighter], object]
    columns: tuple[str, ...]


EQUIPMENT = {
    "weapon": Need(lambda f: f.weapon_in_hand, ("weapon_kind",)),
    "bow": Need(
        lambda f: f.projectile and f.weapon_in_hand and f.weapon_in_hand.range is not None,
        ("weapon_range", "has_projectile"),
    ),
    "missile": Need(
        lambda f: f.projectile and f.projectile.range is not None, ("projectile_range",)
    ),
}
_RESTRICTING = [(key, row) for key, row in CONDITION_TYPES.items() if row.only]


def equipment_reads(kind: str, rulings: Rulings) -> Reads:
    need = rulings.attack(kind).needs
    return Reads(EQUIPMENT[need].columns if need else ())


def action_refusal(actor: Fighter, kind: str, rulings: Rulings = DEFAULT_RULINGS) -> Refusal | None:
    """Why `actor` cannot take this kind of action, whoever the target is."""
    name, conditions = actor.name, actor.conditions
    attack = None if kind in UNTARGETED else rulings.attack(kind)
    if kind == "survive":
        return None if actor.can_take_survival_test else Refusal("no-survival", "S6", name)
    if actor.is_down:
        return None if kind == "pass" else Refusal("in-coma", "S6", name)
    for condition, row in _RESTRICTING:
        if condition in conditions:
            return None if kind == row.only else Refusal(condition, row.rule, name)
    if kind == "pick-up":
        return Refusal("not-disarmed", "S15", name)
    if attack and attack.needs and not EQUIPMENT[attack.needs].met(actor):
        return Refusal(f"no-{attack.needs}", attack.rule, name)
    return None


def aim_refusal(target: Fighter, action: Action, rulings: Rulings) -> Refusal | None:
    """Why this attack cannot be made on `target`, or at that location."""
    attack = rulings.attack(action.kind)
    if "dead" in target.conditions:
        return Refusal("dead", "S6", target.name)
    if target.is_down and not attack.is_blow:
        return Refusal("already-down", "S6", target.name)
    if action.location != Action.location and not attack.aimed:
        return Refusal("no-location", attack.rule)
    return None


def defence_refusal(
    target: Fighter, action: Action, surprised: bool = False, rulings: Rulings = DEFAULT_RULINGS
) -> Refusal | None:
    """Why `target` cannot meet this attack with `action.defence`."""
    name, row = target.name, action.defence_type
    if not row.roll:
        return None
    if target.is_down:
        return Refusal("defenceless", "S6", name)
    attack = rulings.attack(action.kind)
    if attack.is_spell:
        return Refusal("spell", attack.rule)
    if surprised and action.from_behind:
        return Refusal("from-behind", "S3", name)
    if target.is_trapped and not row.when_trapped:
        return Refusal("trapped", "S4", name)
    slot = blocking_slot(target, action.block_with)
    if attack.ranged and slot != row.at_range:
        return Refusal("ranged", "S18")
    if row.with_item and not target.unbroken(slot):
        reasons = {"shield": "no-shield", "weapon": "no-weapon", None: "nothing-to-block"}
        return Refusal(reasons[action.block_with], row.rule, name)
    return None


def defence_options(action: Action) -> list[Action]:
    """This attack against each defence, with each item if it takes one, legal or not."""
    return [
        evolve(action, defence=defence, block_with=slot)
        for defence, row in DEFENCE_TYPES.items()
        for slot in (BLOCKING_ITEMS if row.with_item else [None])
    ]


def could_defend(
    target: Fighter, action: Action, surprised: bool, rulings: Rulings
) -> list[Action]:
    """The options that `target` would have, were they given any item that they lack."""
    equipped = evolve(target, weapon=Weapon(), shield=Item())
    return [
        a for a in defence_options(action) if not defence_refusal(equipped, a, surprised, rulings)
    ]


def could_block_with(
    target: Fighter, action: Action, surprised: bool, rulings: Rulings
) -> list[BlockingItem]:
    slots = {each.block_with for each in could_defend(target, action, surprised, rulings)}
    return [slot for slot in BLOCKING_ITEMS if slot in slots]


def exchange_refusal(
    attacker: Fighter, target: Fighter, action: Action, rulings: Rulings = DEFAULT_RULINGS
) -> Refusal | None:
    return (
        action_refusal(attacker, action.kind, rulings)
        or aim_refusal(target, action, rulings)
        or defence_refusal(target, action, attacker.ambushing, rulings)
    )
