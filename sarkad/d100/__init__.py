"""Sarkad: d100 combat with energy, equipment wear and death (S1 to S23)."""

from sarkad.core.arguments import check_public
from sarkad.core.rows import ATTACKS
from sarkad.d100.actions import (
    ACTIONS,
    DEFENCES,
    LOCATIONS,
    Action,
    ActionKind,
    AttackKind,
    Defence,
    Location,
)
from sarkad.d100.attacks import attack_roll, automatic_success, damage, share
from sarkad.d100.death import adrenaline_test, state_at_zero_health, survival_test
from sarkad.d100.defences import Screen, defence_roll, screen
from sarkad.d100.exchanges import exchange
from sarkad.d100.fight import Fight, start
from sarkad.d100.legality import action_refusal, defence_refusal, exchange_refusal
from sarkad.d100.locations import cap, capped_wound, floor
from sarkad.d100.opening import courage_test, initiative, outnumbering_bonus, turn_order
from sarkad.d100.outcome import pay, take_wound, wear, wound
from sarkad.d100.sheet import Armour, Condition, Fighter, Item, Projectile, Slot, Spell, Weapon
from sarkad.d100.turns import Exchange

__all__ = [
    "ACTIONS",
    "ATTACKS",
    "DEFENCES",
    "LOCATIONS",
    "Action",
    "ActionKind",
    "Armour",
    "AttackKind",
    "Condition",
    "Defence",
    "Exchange",
    "Fight",
    "Fighter",
    "Item",
    "Location",
    "Projectile",
    "Screen",
    "Slot",
    "Spell",
    "Weapon",
    "action_refusal",
    "adrenaline_test",
    "attack_roll",
    "automatic_success",
    "cap",
    "capped_wound",
    "courage_test",
    "damage",
    "defence_refusal",
    "defence_roll",
    "exchange",
    "exchange_refusal",
    "floor",
    "initiative",
    "outnumbering_bonus",
    "pay",
    "screen",
    "share",
    "start",
    "state_at_zero_health",
    "survival_test",
    "take_wound",
    "turn_order",
    "wear",
    "wound",
]


check_public(globals())
