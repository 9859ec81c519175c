"""The characters that this browser keeps for calculators and tables."""

from sarkad_widgets.roster.panel import Roster

__all__ = ["Roster"]
