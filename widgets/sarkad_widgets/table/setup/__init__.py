"""Setting a fight up: who fights, on which side, and in what order."""
