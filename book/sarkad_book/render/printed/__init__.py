"""A game's chapters on one page, set for the browser to print."""
