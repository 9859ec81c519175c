"""`sarkad build`: the book as a folder that any static host can serve."""
