"""Playing one turn: its form in each game, its dice, and the creatures' tactic."""
