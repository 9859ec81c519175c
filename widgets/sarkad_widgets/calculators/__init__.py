"""The calculators. Keyword arguments preset fields by name: `Damage(kind="shot", distance=40)`."""

from sarkad_widgets.calculators.arena import ArenaDamage, ArenaInitiative, Rewards, SpellDuration
from sarkad_widgets.calculators.arena_match_up import ArenaMatchUp
from sarkad_widgets.calculators.attacks import Caps, Damage
from sarkad_widgets.calculators.death import Adrenaline, Survival
from sarkad_widgets.calculators.defences import Defence
from sarkad_widgets.calculators.exchange import Exchange
from sarkad_widgets.calculators.match_up import MatchUp
from sarkad_widgets.calculators.odds import Adviser, DefenceChart, ExchangeOdds, RangeChart
from sarkad_widgets.calculators.opening import Initiative, Outnumbering
from sarkad_widgets.calculators.opponents import ArenaOpponents
from sarkad_widgets.calculators.rulings import RulingsForm

__all__ = [
    "Adrenaline",
    "Adviser",
    "ArenaDamage",
    "ArenaInitiative",
    "ArenaMatchUp",
    "ArenaOpponents",
    "Caps",
    "Damage",
    "Defence",
    "DefenceChart",
    "Exchange",
    "ExchangeOdds",
    "Initiative",
    "MatchUp",
    "Outnumbering",
    "RangeChart",
    "Rewards",
    "RulingsForm",
    "SpellDuration",
    "Survival",
]
