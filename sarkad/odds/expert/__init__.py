"""Playing a Sarkad duel to win it. It holds no rule: every transition comes from the engine."""

from sarkad.odds.expert.outlooks import Expert, Outlook

__all__ = ["Expert", "Outlook"]
