"""Defence rolls, and the screen that each leaves (S17 to S20)."""

from collections.abc import Callable
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.numbers import Numbers, original
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Term, house_cited
from sarkad.d100.actions import (
    BLOCKING_ITEMS,
    DEFENCE_TYPES,
    Action,
    BlockingItem,
    Defence,
)
from sarkad.d100.conditions import added_by_conditions, condition_columns
from sarkad.d100.reads import ARMOUR, Reads
from sarkad.d100.sheet import STATS, Fighter

DEFENCE_RULES = {key: row.rule for key, row in DEFENCE_TYPES.items() if row.roll}
BLOCK_PENALTIES = {
    "shield": 0,
    **{kind: original(f"block_{kind}") for kind in ("sword", "weapon", "object")},
}


def blocking_slot(defender: Fighter, block_with: BlockingItem | None = None) -> BlockingItem:
    return block_with or ("shield" if defender.unbroken("shield") else "weapon")


def blocking_kind(defender: Fighter, block_with: BlockingItem | None = None) -> str:
    """The key of `BLOCK_PENALTIES` for what the defender blocks with."""
    if blocking_slot(defender, block_with) == "shield":
        return "shield"
    return defender.weapon.kind if defender.weapon else "weapon"


class Formula(NamedTuple):
    """A term, and the columns that it reads, given the defender and what they block with."""

    term: Callable[[Fighter, BlockingItem | None, Numbers], Term]
    reads: tuple[str, ...] | Callable[[Fighter, BlockingItem | None], tuple[str, ...]]


def _best(*stats: str) -> Formula:
    def term(defender: Fighter, _slot: BlockingItem | None, _numbers: Numbers) -> Term:
        stat = stats[0] if len(stats) == 1 else max(stats, key=defender.__getattribute__)
        return Term(stat, getattr(defender, stat))

    return Formula(term, stats)


def _item(defender: Fighter, slot: BlockingItem | None, numbers: Numbers) -> Term:
    kind = blocking_kind(defender, slot)
    return Term(f"with-{kind}", -numbers.of(BLOCK_PENALTIES[kind]))


def _item_reads(defender: Fighter, slot: BlockingItem | None) -> tuple[str, ...]:
    return ("weapon_kind" if blocking_slot(defender, slot) == "weapon" else "has_shield",)


TERMS = {
    **{stat: _best(stat) for stat in STATS},
    "agility": _best("dexterity", "speed"),
    "total-armour": Formula(lambda f, *_: Term("total-armour", -f.armour.total), ARMOUR),
    "item": Formula(_item, _item_reads),
}


def defence_roll(
    defender: Fighter,
    defence: Defence,
    block_with: BlockingItem | None = None,
    surprised: bool = False,
    rulings: Rulings = DEFAULT_RULINGS,
) -> Check:
    """The roll for a `dodge`, a `block` or an `endure`."""
    row = DEFENCE_TYPES[bounds.one_of(defence, DEFENCE_RULES)]
    if block_with:
        bounds.one_of(block_with, BLOCKING_ITEMS)
    terms = [Term("surprised", 0) if surprised else Term("defence", defender.defence)]
    if "stance" in defender.conditions:
        terms.append(Term("stance", defender.stance))
    terms += [TERMS[key].term(defender, block_with, rulings.numbers) for key in row.roll]
    added = added_by_conditions(defender, "defence_roll", rulings)
    threshold, cited = rulings.numbers.defence_threshold, row.rulings + house_cited(added)
    return Check(row.rule, f"{defence}-roll", defender.name, (*terms, *added), threshold, cited)


def defence_reads(
    defender: Fighter, action: Action, surprised: bool = False, rulings: Rulings = DEFAULT_RULINGS
) -> Reads:
    """What the defence roll, and what comes of passing it, depend on."""
    row = action.defence_type
    columns: tuple[str, ...] = ("defence",) if row.roll and not surprised else ()
    for reads in (TERMS[key].reads for key in row.roll):
        columns += reads(defender, action.block_with) if callable(reads) else reads
    columns += condition_columns("defence_roll", rulings) if row.roll else ()
    return Reads(target=columns, switches=("endure_success",) if row.passing == "endures" else ())


def stops(defender: Fighter, action: Action, rulings: Rulings) -> bool:
    """Whether this defence, once passed, keeps the attack from landing."""
    passing = action.defence_type.passing
    if passing == "stops" or not rulings.attack(action.kind).is_blow:
        return True
    return passing != "endures" and blocking_kind(defender, action.block_with) != "object"


def shrugs_off(action: Action, rulings: Rulings = DEFAULT_RULINGS) -> bool:
    """Whether this defence, once passed, leaves no wound from a blow that lands."""
    return action.defence_type.passing == "endures" and rulings.endure_success == "no-damage"


class Screen(NamedTuple):
    """What a blow's damage is reduced by."""

    key: str
    value: int
    is_armour: bool
    rulings: tuple[str, ...] = ()


def screen(defender: Fighter, action: Action, rulings: Rulings = DEFAULT_RULINGS) -> Screen:
    """The screen against a blow that has landed."""
    location, behind = action.piece, action.defence_type.screen
    if location is None:
        return Screen("magic_defence", defender.magic_defence, is_armour=False)
    piece = defender.unbroken(location)
    local = Screen(f"{location}-armour", piece.defence if piece else 0, is_armour=True)
    if behind == "item":
        slot = blocking_slot(defender, action.block_with)
        item = defender.unbroken(slot)
        usual = Screen(f"{slot}-defence", item.defence if item else 0, is_armour=False)
    elif behind == "total-armour":
        usual = Screen("total-armour", defender.armour.total, is_armour=True)
    else:
        return local
    if not (switch := rulings.attack(action.kind).screen_switch):
        return usual
    keep_usual = getattr(rulings, switch) == "best" and usual.value > local.value
    return (usual if keep_usual else local)._replace(rulings=(rulings.cite(switch),))


def screen_reads(defender: Fighter, action: Action, rulings: Rulings) -> Reads:
    attack = action.attack_type(rulings)
    if action.piece is None:
        return Reads(target=("magic_defence",) if attack.is_blow else ())
    local = (f"{action.piece}_defence",)
    item = (f"{blocking_slot(defender, action.block_with)}_defence",)
    usual = {"item": item, "total-armour": ARMOUR}.get(action.defence_type.screen)
    if usual is None or not (switch := attack.screen_switch):
        return Reads(target=usual or local)
    best = getattr(rulings, switch) == "best"
    return Reads(target=local + usual if best else local, switches=(switch,))
