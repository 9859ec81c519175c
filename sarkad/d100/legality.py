"""What the rules forbid, and why. The engine refuses with this and the widgets grey out with it."""

from collections.abc import Callable
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.frozen import evolve
from sarkad.core.steps import Refusal
from sarkad.d100.actions import ACTIONS, ATTACKS, BLOCKING_ITEMS, LIMBS, Action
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


def equipment_reads(kind: str) -> Reads:
    need = ATTACKS[kind].needs
    return Reads(EQUIPMENT[need].columns if need else ())


def action_refusal(actor: Fighter, kind: str) -> Refusal | None:
    """Why `actor` cannot take this kind of action, whoever the target is."""
    name, conditions = actor.name, actor.conditions
    if bounds.one_of(kind, ACTIONS) == "survive":
        return None if actor.can_take_survival_test else Refusal("no-survival", "S6", name)
    if actor.is_down:
        return None if kind == "pass" else Refusal("in-coma", "S6", name)
    if "bound" in conditions:
        return None if kind == "pass" else Refusal("bound", "S4", name)
    if "disarmed" in conditions:
        return None if kind == "pick-up" else Refusal("disarmed", "S15", name)
    if kind == "pick-up":
        return Refusal("not-disarmed", "S15", name)
    attack = ATTACKS.get(kind)
    if attack and attack.needs and not EQUIPMENT[attack.needs].met(actor):
        return Refusal(f"no-{attack.needs}", attack.rule, name)
    return None


def aim_refusal(target: Fighter, action: Action) -> Refusal | None:
    """Why this attack cannot be made on `target`, or at that location."""
    if "dead" in target.conditions:
        return Refusal("dead", "S6", target.name)
    if action.kind == "knock-down" and target.is_down:
        return Refusal("already-down", "S6", target.name)
    if action.location in LIMBS and not ATTACKS[action.kind].aimed:
        return Refusal("no-location", ATTACKS[action.kind].rule)
    return None


def defence_refusal(target: Fighter, action: Action, surprised: bool = False) -> Refusal | None:
    """Why `target` cannot meet this attack with `action.defence`."""
    name, defence = target.name, action.defence
    if defence == "none":
        return None
    if target.is_down:
        return Refusal("defenceless", "S6", name)
    if action.kind == "spell":
        return Refusal("spell", "S11")
    if surprised and action.from_behind:
        return Refusal("from-behind", "S3", name)
    if target.is_trapped and defence != "endure":
        return Refusal("trapped", "S4", name)
    slot = blocking_slot(target, action.block_with)
    if ATTACKS[action.kind].ranged and (defence, slot) != ("block", "shield"):
        return Refusal("ranged", "S18")
    if defence == "block" and not target.unbroken(slot):
        reasons = {"shield": "no-shield", "weapon": "no-weapon", None: "nothing-to-block"}
        return Refusal(reasons[action.block_with], "S18", name)
    return None


def could_block_with(target: Fighter, action: Action, surprised: bool = False) -> list[str]:
    """The items that `target` could block this attack with, if they had them."""
    equipped = evolve(target, weapon=Weapon(), shield=Item())
    blocks = {slot: evolve(action, defence="block", block_with=slot) for slot in BLOCKING_ITEMS}
    return [s for s, block in blocks.items() if not defence_refusal(equipped, block, surprised)]


def exchange_refusal(attacker: Fighter, target: Fighter, action: Action) -> Refusal | None:
    return (
        action_refusal(attacker, action.kind)
        or aim_refusal(target, action)
        or defence_refusal(target, action, attacker.ambushing)
    )
