"""Running notebooks in a kernel."""
