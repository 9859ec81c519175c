"""Playing a Sarkad duel to win it. It holds no rule: every transition comes from the engine."""

from sarkad.odds.expert.chances import Expert
from sarkad.odds.expert.duellist import Duellist
from sarkad.odds.expert.lookahead import Outlook

__all__ = ["Duellist", "Expert", "Outlook"]
