"""What the text of one cell means, in French or English, wherever it stands."""
