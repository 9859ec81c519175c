"""Step 4: from a table's rows to characters' sheets."""
