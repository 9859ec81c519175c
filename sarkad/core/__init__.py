"""What both games are made of: dice, steps, turn order, bounds, errors and rulings."""
