"""The Saved tab: naming, opening, importing and deleting fights."""
