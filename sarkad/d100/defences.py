"""Defence rolls, and the screen that each leaves (S17 to S20)."""

from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.rulings import DEFAULT_RULINGS, Rulings
from sarkad.core.steps import Check, Term
from sarkad.d100.actions import ATTACKS, BLOCKING_ITEMS, THRESHOLD, Action
from sarkad.d100.reads import ARMOUR, Reads
from sarkad.d100.sheet import Fighter

DEFENCE_RULES = {"dodge": "S17", "block": "S18", "endure": "S19"}
BLOCK_PENALTIES = {"shield": 0, "sword": 5, "weapon": 10, "object": 15}


def blocking_slot(defender: Fighter, block_with: str | None = None) -> str:
    return block_with or ("shield" if defender.unbroken("shield") else "weapon")


def blocking_kind(defender: Fighter, block_with: str | None = None) -> str:
    """The key of `BLOCK_PENALTIES` for what the defender blocks with."""
    if blocking_slot(defender, block_with) == "shield":
        return "shield"
    return defender.weapon.kind if defender.weapon else "weapon"


def defence_roll(
    defender: Fighter, defence: str, block_with: str | None = None, surprised: bool = False
) -> Check:
    """The roll for a `dodge`, a `block` or an `endure`."""
    rule = DEFENCE_RULES[bounds.one_of(defence, DEFENCE_RULES)]
    if block_with:
        bounds.one_of(block_with, BLOCKING_ITEMS)
    terms = [Term("surprised", 0) if surprised else Term("defence", defender.defence)]
    if "stance" in defender.conditions:
        terms.append(Term("stance", defender.stance))
    if defence == "dodge":
        stat = "dexterity" if defender.dexterity >= defender.speed else "speed"
        terms += [Term(stat, getattr(defender, stat)), Term("total-armour", -defender.armour.total)]
    elif defence == "block":
        kind = blocking_kind(defender, block_with)
        terms += [Term("courage", defender.courage), Term(f"with-{kind}", -BLOCK_PENALTIES[kind])]
    else:
        terms.append(Term("physique", defender.physique))
    cited = () if defence == "endure" else (defence,)
    return Check(rule, f"{defence}-roll", defender.name, tuple(terms), THRESHOLD, cited)


def defence_reads(defender: Fighter, action: Action, surprised: bool = False) -> Reads:
    """What the defence roll, and what comes of passing it, depend on."""
    if action.defence == "none":
        return Reads()
    in_hand = (
        "weapon_kind" if blocking_slot(defender, action.block_with) == "weapon" else "has_shield"
    )
    own = {
        "dodge": Reads(target=("dexterity", "speed", *ARMOUR)),
        "block": Reads(target=("courage", in_hand)),
        "endure": Reads(target=("physique",), switches=("endure_success",)),
    }[action.defence]
    return own if surprised else Reads(target=("defence",)) | own


def stops(defender: Fighter, action: Action) -> bool:
    """Whether this defence, once passed, keeps the attack from landing."""
    if action.kind == "knock-down" or action.defence == "dodge":
        return True
    return action.defence == "block" and blocking_kind(defender, action.block_with) != "object"


def shrugs_off(action: Action, rulings: Rulings = DEFAULT_RULINGS) -> bool:
    """Whether this defence, once passed, leaves no wound from a blow that lands."""
    return action.defence == "endure" and rulings.endure_success == "no-damage"


class Screen(NamedTuple):
    """What a blow's damage is reduced by."""

    key: str
    value: int
    is_armour: bool
    rulings: tuple[str, ...] = ()


def screen(defender: Fighter, action: Action, rulings: Rulings = DEFAULT_RULINGS) -> Screen:
    """The screen against a blow that has landed."""
    location = action.struck
    if location is None:
        return Screen("magic_defence", defender.magic_defence, is_armour=False)
    piece = defender.unbroken(location)
    local = Screen(f"{location}-armour", piece.defence if piece else 0, is_armour=True)
    if action.defence == "block":
        slot = blocking_slot(defender, action.block_with)
        item = defender.unbroken(slot)
        usual = Screen(f"{slot}-defence", item.defence if item else 0, is_armour=False)
    elif action.defence == "endure":
        usual = Screen("total-armour", defender.armour.total, is_armour=True)
    else:
        return local
    if action.kind != "sudden-death":
        return usual
    keep_usual = rulings.sudden_death_screen == "best" and usual.value > local.value
    return (usual if keep_usual else local)._replace(rulings=(rulings.cite("sudden_death_screen"),))


def screen_reads(defender: Fighter, action: Action, rulings: Rulings) -> Reads:
    if action.struck is None:
        return Reads(target=("magic_defence",) if ATTACKS[action.kind].damage else ())
    local = (f"{action.struck}_defence",)
    item = (f"{blocking_slot(defender, action.block_with)}_defence",)
    usual = {"block": item, "endure": ARMOUR}.get(action.defence)
    if usual is None or action.kind != "sudden-death":
        return Reads(target=usual or local)
    best = rulings.sudden_death_screen == "best"
    return Reads(target=local + usual if best else local, switches=("sudden_death_screen",))
