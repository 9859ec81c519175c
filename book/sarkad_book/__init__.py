"""Publishing the book: commands > serve | site > render | run > source."""
