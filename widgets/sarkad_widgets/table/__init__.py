"""The arbiter's table, for each game."""

from sarkad_widgets.table.panel import ArenaTable, SarkadTable

__all__ = ["ArenaTable", "SarkadTable"]
