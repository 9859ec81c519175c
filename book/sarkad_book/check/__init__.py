"""`sarkad check`: all that can be found wrong with a book without running a notebook."""
