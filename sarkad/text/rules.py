"""The registry of rules: each one's name, and the chapter that teaches it."""

from collections.abc import Iterable
from typing import NamedTuple

from sarkad.core.catalogue import N_
from sarkad.games import GAMES

RULE_ID = r"[A-Z]\d{1,3}"


class Rule(NamedTuple):
    title: str
    chapter: str


RULES = {
    "S1": Rule(N_("Sequence"), "fight"),
    "S2": Rule(N_("Initiative"), "starting"),
    "S3": Rule(N_("Surprise"), "starting"),
    "S4": Rule(N_("Trapped"), "starting"),
    "S5": Rule(N_("Outnumbered"), "starting"),
    "S6": Rule(N_("Cheating death"), "death"),
    "S7": Rule(N_("Natural attack"), "attacks"),
    "S8": Rule(N_("Armed attack"), "attacks"),
    "S9": Rule(N_("Shot"), "attacks"),
    "S10": Rule(N_("Throw"), "attacks"),
    "S11": Rule(N_("Spell"), "attacks"),
    "S12": Rule(N_("Sudden death"), "attacks"),
    "S13": Rule(N_("Knock-down"), "attacks"),
    "S14": Rule(N_("Defensive stance"), "attacks"),
    "S15": Rule(N_("Arms"), "locations"),
    "S16": Rule(N_("Legs"), "locations"),
    "S17": Rule(N_("Dodge"), "defences"),
    "S18": Rule(N_("Block"), "defences"),
    "S19": Rule(N_("Endure"), "defences"),
    "S20": Rule(N_("Health"), "outcome"),
    "S21": Rule(N_("Energy"), "outcome"),
    "S22": Rule(N_("Durability"), "outcome"),
    "S23": Rule(N_("Broken equipment"), "outcome"),
    "A1": Rule(N_("Initiative"), "arena-actions"),
    "A2": Rule(N_("Actions"), "arena-actions"),
    "A3": Rule(N_("Attack"), "arena-actions"),
    "A4": Rule(N_("Dodge"), "arena-actions"),
    "A5": Rule(N_("Damage spell"), "arena-spells"),
    "A6": Rule(N_("Boost or protection spell"), "arena-spells"),
    "A7": Rule(N_("Guard"), "arena-actions"),
    "A8": Rule(N_("Knock-out"), "arena-rewards"),
    "A9": Rule(N_("Rewards"), "arena-rewards"),
}
# The steps of house rules. No chapter teaches them under these ids, so no reader is shown one.
HOUSE_RULES = ("H1", "H3", "H4", "H5")


def games_of(rules: Iterable[str], game: str = "") -> set[str]:
    """`game`, else those that the rules are of. An author's own letter is neither game's."""
    letters = {rule[0] for rule in rules}
    return {game} if game else {key for key, each in GAMES.items() if each.letter in letters}
