"""Steps 2 and 3: the tables in a grid, and what each of their columns holds."""
