"""The games' vocabulary: one label for each key that the engine uses."""

from sarkad.core.catalogue import N_, _, sentence_case
from sarkad.core.house_rows import HouseKey

WORDS = {
    # Sheets
    "name": N_("name"),
    "side": N_("side"),
    "health": N_("health"),
    "max_health": N_("maximum health"),
    "energy": N_("energy"),
    "max_energy": N_("maximum energy"),
    "attack": N_("base attack"),
    "defence": N_("base defence"),
    "dexterity": N_("dexterity"),
    "speed": N_("speed"),
    "physique": N_("physique"),
    "courage": N_("courage"),
    "magic_defence": N_("magic defence"),
    "strength": N_("strength"),
    "weapon": N_("weapon"),
    "endurance": N_("endurance"),
    "grade": N_("grade"),
    # Equipment
    "sword": N_("sword"),
    "object": N_("object"),
    "shield": N_("shield"),
    "projectile": N_("projectile"),
    "durability": N_("durability"),
    "range": N_("range"),
    "head": N_("head"),
    "body": N_("body"),
    "arms": N_("arms"),
    "legs": N_("legs"),
    "head-armour": N_("head armour"),
    "body-armour": N_("body armour"),
    "arms-armour": N_("arm armour"),
    "legs-armour": N_("leg armour"),
    "total-armour": N_("total armour"),
    "weapon-attack": N_("weapon attack"),
    "weapon-defence": N_("weapon defence"),
    "shield-defence": N_("shield defence"),
    "projectile-attack": N_("projectile attack"),
    # Terms of rolls
    "d100": "d100",
    "d20": "d20",
    "modifier": N_("arbiter's modifier"),
    "unarmoured": N_("no armour worn"),
    "too-far": N_("out of range"),
    "limb": N_("arms or legs"),
    "outnumbering": N_("outnumbering"),
    "agility": N_("dexterity or speed"),
    "surprised": N_("base defence, surprised"),
    "with-shield": N_("with a shield"),
    "with-sword": N_("with a sword"),
    "with-weapon": N_("with a weapon"),
    "with-object": N_("with an object"),
    "target-physique": N_("target's physique"),
    "target-endurance": N_("target's endurance"),
    "target-dexterity": N_("target's dexterity"),
    "target-boost": N_("target's spell"),
    "boost": N_("boost spell"),
    "guard": N_("guard"),
    # Terms of damage and costs
    "spell-damage": N_("spell damage"),
    "bare-hands": N_("bare hands on armour"),
    "damage": N_("damage"),
    "backlash": N_("backlash"),
    "wound": N_("wound"),
    "healing": N_("healing"),
    "floor": N_("floor"),
    "before": N_("before"),
    "wear": N_("wear"),
    "exhaustion": N_("exhaustion"),
    "failed-defence": N_("failed defence"),
    "outrolled": N_("lower total"),
    "aimed-at-limb": N_("aiming at a limb"),
    "forced-wound": N_("forced wound"),
    "knock-down": N_("knock-down"),
    "sudden-death": N_("sudden death"),
    # Conditions
    "adrenaline": N_("adrenaline"),
    "bound": N_("bound"),
    "coma": N_("coma"),
    "dead": N_("dead"),
    "disarmed": N_("disarmed"),
    "grounded": N_("grounded"),
    "risen": N_("risen"),
    "stance": N_("defensive stance"),
    "unconscious": N_("unconscious"),
    "dodging": N_("dodging"),
    "guarding": N_("guarding"),
    "ko": N_("KO"),
}

# Terms that are worked out from another number say which.
DERIVED = {
    "half-attack": N_("{rate}% of base attack {of}"),
    "quarter-attack": N_("{rate}% of base attack {of}"),
    "sixfold-weapon": N_("{rate} × weapon attack {of}"),
    "sixfold-attack": N_("{rate} × base attack {of}"),
    "too-far": N_("{of} m out of range"),
    "outnumbering": N_("outnumbering by {of}"),
    "tenth-of-maximum": N_("{rate}% of maximum health {of}, rounded up"),
    "tenth-of-current": N_("{rate}% of current health {of}, rounded up"),
}

COLUMNS = {
    "weapon": N_("weapon strength"),
    "weapon_kind": N_("kind of weapon"),
    "weapon_attack": N_("weapon attack"),
    "weapon_defence": N_("weapon defence"),
    "weapon_durability": N_("weapon durability"),
    "weapon_range": N_("weapon range"),
    "projectile_attack": N_("projectile attack"),
    "projectile_range": N_("throwing range"),
    "shield_defence": N_("shield defence"),
    "shield_durability": N_("shield durability"),
    "head_defence": N_("head armour"),
    "body_defence": N_("body armour"),
    "arms_defence": N_("arm armour"),
    "legs_defence": N_("leg armour"),
    "head_durability": N_("head durability"),
    "body_durability": N_("body durability"),
    "arms_durability": N_("arm durability"),
    "legs_durability": N_("leg durability"),
}

ACTIONS = {
    "natural": N_("Natural"),
    "armed": N_("Armed"),
    "shot": N_("Shot"),
    "throw": N_("Throw"),
    "spell": N_("Spell"),
    "sudden-death": N_("Sudden death"),
    "knock-down": N_("Knock-down"),
    "stance": N_("Defensive stance"),
    "pick-up": N_("Pick up weapon"),
    "survive": N_("Survival test"),
    "pass": N_("Pass"),
    "courage": N_("Courage test"),
    "attack": N_("Attack"),
    "dodge": N_("Dodge"),
    "guard": N_("Guard"),
    "boost": N_("Boost or protection"),
    "none": N_("No defence"),
    "block": N_("Block"),
    "endure": N_("Endure"),
}

DICE = {
    "defence": N_("Defence die"),
    "attack": N_("Attack die"),
    "effort": N_("Sudden death's cost"),
    "force": N_("Forced wound's cost"),
    "stance": N_("Stance die"),
    "adrenaline": N_("Target's adrenaline die"),
    "own_adrenaline": N_("Attacker's adrenaline die"),
    "survival": N_("Survival die"),
    "courage": N_("Courage die"),
    "initiative": N_("Initiative die"),
}


def word(key: str) -> str:
    return str(key.name) if isinstance(key, HouseKey) else _(WORDS.get(key, key))


def quoted(key: str) -> str:
    return _("“{name}”", name=word(key))


def label(key: str) -> str:
    return sentence_case(word(key))


def column(key: str) -> str:
    return sentence_case(_(COLUMNS[key])) if key in COLUMNS else label(key)


def action(key: str) -> str:
    return word(key) if isinstance(key, HouseKey) else _(ACTIONS[key])


def item(slot: str) -> str:
    """The name of what is worn or held in `slot`."""
    return word(f"{slot}-armour" if f"{slot}-armour" in WORDS else slot)
