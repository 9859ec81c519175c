"""Steps 2, 3 and 5: the tables of a file, what their columns hold, and what is left unread."""
