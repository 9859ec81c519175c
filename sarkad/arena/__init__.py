"""The Arena: diceless duels that end in a knock-out and a graded reward (A1 to A9)."""

from sarkad.arena.exchanges import Exchange, attack, duration, spell
from sarkad.arena.fight import Fight, start
from sarkad.arena.rewards import BANDS, Reward, bands, reward
from sarkad.arena.sheet import ACTIONS, Action, ActionKind, Boost, Condition, Fighter, Spell, Weapon
from sarkad.core.arguments import check_public

__all__ = [
    "ACTIONS",
    "BANDS",
    "Action",
    "ActionKind",
    "Boost",
    "Condition",
    "Exchange",
    "Fight",
    "Fighter",
    "Reward",
    "Spell",
    "Weapon",
    "attack",
    "bands",
    "duration",
    "reward",
    "spell",
    "start",
]


check_public(globals())
