"""What the text of a heading or a cell means, in French or English, wherever it stands."""
