"""The end of a fight: grades, the write-back to the roster, and the next fight."""
