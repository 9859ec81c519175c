"""Steps 1 and 2 for a forum post: each sheet in it becomes a table of one row."""
