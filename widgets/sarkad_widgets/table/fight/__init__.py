"""The Fight tab: the board, the screen that it asks, and the arbiter's own changes."""
