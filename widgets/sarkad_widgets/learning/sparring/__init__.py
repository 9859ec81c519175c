"""Free fights against an opponent who plays by themselves."""

from sarkad_widgets.learning.sparring.panel import ArenaSparring, Sparring

__all__ = ["ArenaSparring", "Sparring"]
